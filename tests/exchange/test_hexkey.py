import csv

import pytest

from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.drawing import Caption, Numbering, Spot
from acks_desktop.campaign.records.maps.drawing_actions import paint_terrain, set_site, write_hex_note
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.store.tables.maps import HexMap, HexNote
from tests.exchange.files import HEX_KEY, TEXT_MAPPER, workbook
from tests.support import ask, do

ROWS = list(csv.reader(HEX_KEY.splitlines()))


def joined(rows, mark):
    return "".join(mark.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "content",
    [
        HEX_KEY,
        HEX_KEY.partition("\n")[2],
        "My key,,,\nKeep it sorted.,,,\n" + HEX_KEY.replace("Hex,", "HEX #,"),
        joined(ROWS, ";"),
        joined(ROWS, "\t").encode("utf-16"),
        joined(ROWS[1:], "\t"),
        joined([["X_index", "Y_index", *ROWS[0][1:]], *([row[0][1], row[0][3], *row[1:]] for row in ROWS[1:])], ";"),
        joined(([row[0][:2], row[0][2:], *row[1:]] for row in ROWS[1:]), ";"),
        workbook([["Read me first"]], ROWS),
        workbook([ROWS[0], *([int(row[0]), *row[1:]] for row in ROWS[1:])]),
    ],
    ids=[
        "plain",
        "no header",
        "title",
        "semicolons",
        "tabs",
        "bare tabs",
        "x and y",
        "bare x and y",
        "xlsx",
        "no zeros",
    ],
)
def test_a_key_reads_the_same_however_it_was_saved(read, content):
    reading = read(content)
    drawing = reading.drawing
    assert drawing.terrain == {(1, 1): "forested_hills", (1, 2): "swamp", (2, 2): "hills", (3, 1): ""}
    assert drawing.sites == [Spot((1, 1), "ruin", "Ruined abbey", True), Spot((2, 2), "landmark", "The Long Man", True)]
    assert drawing.notes == {(1, 1): "Bells at dusk, see [[0202]].", (1, 2): "Leeches.\n\nA sunken boat."}
    assert (reading.is_key, reading.unmapped) == (True, {"Shimmer": 1})


@pytest.mark.parametrize(
    ("number", "cell", "numbering"),
    [
        ("1210", (12, 10), Numbering(2, "")),
        ("1210.0", (12, 10), Numbering(2, "")),
        ("'0007", (0, 7), Numbering(2, "")),
        ("Hex 0304", (3, 4), Numbering(2, "")),
        ("03.14", (3, 14), Numbering(2, ".")),
        ("003104", (3, 104), Numbering(3, "")),
    ],
)
def test_forms_of_a_hex_number(read, number, cell, numbering):
    drawing = read(f"hex,terrain\n{number},forest\n").drawing
    assert (drawing.terrain, drawing.numbering) == ({cell: "forest"}, numbering)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("hex,terrain\n1.09,bog\n1.1,bog\n", "row 3, column “hex”: “1.1” could be row 1 or row 10"),
        ('hex,terrain\n901,bog\n"1,001",bog\n', "row 3, column “hex”: “1,001” could be hex 1001"),
        ("x,y,hex,terrain\n1,2,0201,bog\n", "row 2, column “hex”: “0201” is not the hex that x and y give"),
        ("hex,terrain\nA1,bog\n", "row 2, column “hex”: no row has a hex number"),
        ("hex,feature,secret\n0101,Cave,maybe\n", "row 2, column “secret”: “maybe” is neither yes nor no"),
    ],
)
def test_a_doubtful_cell_is_refused_by_row_and_column(refused, content, cause):
    assert cause in refused("map", content)


def test_names_kinds_and_the_secret_column(read):
    reading = read(
        "hex,name,feature,secret,weather\n0101,Ur,City,no\n0102,Grey Waste,,no\n0103,,Den,yes\nlater,,Cave,\n"
    )
    assert reading.drawing.sites == [Spot((1, 1), "city", "Ur"), Spot((1, 3), "lair", "Den", True)]
    assert reading.drawing.labels == [Caption((1, 2), "Grey Waste")]
    assert reading.report == [
        "The column “weather” is not one that is imported.",
        "Skipped row 5, for want of a hex number.",
    ]


def test_a_key_takes_the_grid_that_it_is_given(acks, campaign, empty_file, saved):
    acks("import", "map", empty_file, saved(HEX_KEY), "--grid", "odd-rows")
    with campaign.read() as view:
        assert (view.get(HexMap, 1).pointy, view.get(HexMap, 1).shift_even) == (True, False)


def test_a_key_adds_to_a_map_and_replaces_nothing(acks, campaign, empty_file, saved):
    map_id = do(campaign, create_map, "Home", 2, 2)
    do(campaign, paint_terrain, map_id, [(1, 2)], "desert")
    do(campaign, write_hex_note, map_id, (1, 2), "Dry.", secret=False)
    do(campaign, set_site, map_id, (2, 2), "town", "Fenby")
    before = acks("dump", empty_file).stdout
    for _ in range(2):  # the second time adds nothing
        warnings = acks("import", "map", empty_file, saved(HEX_KEY), "--into", "home").stderr
        abbey, dry, town = (ask(campaign, hex_report, map_id, cell) for cell in ((1, 1), (1, 2), (2, 2)))
        assert (abbey.terrain, [site.name for site in abbey.sites]) == ("forested_hills", ["Ruined abbey"])
        assert (dry.terrain, dry.note) == ("desert", "Dry.\n\nLeeches.\n\nA sunken boat.")
        assert [(site.name, site.secret) for site in town.sites] == [("Fenby", True), ("The Long Man", True)]
        assert ask(campaign, lambda view: view.first(HexNote, col=1, row=2).secret)
        assert "Skipped 1 hex not on the map, from 0301" in warnings
        assert "another terrain for 1 hex" in warnings
    acks("undo", empty_file)
    acks("undo", empty_file)
    assert acks("dump", empty_file).stdout == before


def test_only_a_key_that_fits_can_be_added_to_a_map(campaign, refused):
    do(campaign, create_map, "Home", 2, 2)
    assert "Only a hex key" in refused("map", TEXT_MAPPER, "--into", "Home")
    assert "no map named “Hone”. Did you mean Home?" in refused("map", HEX_KEY, "--into", "Hone")
    assert "None of the key's hexes, such as 0909" in refused("map", "hex,terrain\n0909,bog\n", "--into", "Home")
