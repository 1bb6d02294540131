"""Hex keys as judges really keep them, and Hex Kit's maps."""

import json

import pytest

from acks_desktop.exchange.maps.formats import read_map
from tests.exchange import files


def sites(reading):
    return [(each.cell, each.kind, each.name) for each in reading.drawing.sites]


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_key_in_prose_takes_its_terrain_from_the_first_words_only(read, space):
    first = "0101 Hills. A hermit keeps bees by the lake.".replace(" ", space)
    drawing = read(f"{first}\n0102 Plains. They fear the swamp hag.\n").drawing
    assert drawing.terrain == {(1, 1): "hills", (1, 2): "clear"}
    assert drawing.notes == {(1, 1): "A hermit keeps bees by the lake.", (1, 2): "They fear the swamp hag."}
    assert not drawing.sites


@pytest.mark.parametrize(
    ("entry", "site"),
    [
        ("Lair: Old Scorch, a red dragon.", ("lair", "Old Scorch")),
        ("Mirewatch Tower. Swamp.", ("tower", "Mirewatch Tower")),
        ("Hills. An old tower, full of jackdaws.", ("tower", "Old tower")),
        ("Forest. Lair of the hag.", ("lair", "Lair of the hag")),
        ("Grimhold (keep). A ford and a mill.", ("stronghold", "Grimhold")),
        ("Ostbruck, old abbey on the river.", ("temple", "Ostbruck")),
        ("Eelpot - an inn on stilts.", ("inn", "Eelpot")),
        ("Hills. Goblins raid the mill.", None),
        ("Hills. No lair.", None),
        ("Hills. Bare stone.", None),
        ("Hills. A road to the tower.", None),
    ],
)
def test_an_entry_that_opens_with_a_place_makes_a_secret_site(read, entry, site):
    reading = read(f"0101: {entry}\n0102: Plains. Nothing is here.\n")
    assert sites(reading) == ([((1, 1), *site)] if site else [])
    assert all(each.secret for each in reading.drawing.sites)
    assert reading.drawing.notes[1, 1] == entry.removeprefix("Hills. ").removeprefix("Forest. ")


def test_a_count_that_starts_a_line_is_no_hex(read):
    drawing = read("0101: Plains. A camp.\n1020 soldiers drill here.\n0102 hills, with a shrine.\n").drawing
    assert drawing.terrain == {(1, 1): "clear", (1, 2): "hills"}
    assert drawing.notes[1, 1] == "A camp.\n1020 soldiers drill here."


def test_an_endless_entry_is_refused_with_the_limit(refused):
    assert "more than 200,000 characters" in refused("map", "0101 Hills. " + "Mist. " * 40_000)


def test_a_key_in_markdown(read):
    reading = read(files.PROSE_KEY)
    assert reading.drawing.terrain == {(1, 1): "hills", (1, 2): "forest"}
    assert sites(reading) == [((1, 1), "tower", "Old Tower")]
    assert reading.drawing.notes[1, 1] == "Jackdaws nest here."


def test_axial_coordinates_keep_their_neighbours(read):
    drawing = read("q,r,terrain\n0,0,ocean\n1,-1,forest\n-1,1,hills\n-1E0,0,swamp\n").drawing
    at = {terrain: cell for cell, terrain in drawing.terrain.items()}
    steps = [drawing.grid.distance(at["forest"], at[each]) for each in ("ocean", "hills", "swamp")]
    assert steps == [1, 2, 2]


def test_a_column_of_settlements_makes_settlements(read):
    reading = read("Hex,Settlement,Description\n0101,Eelby,Reed huts.\n0102,Wex,A walled town.\n")
    assert sites(reading) == [((1, 1), "village", "Eelby"), ((1, 2), "town", "Wex")]


def test_the_authors_of_a_key_with_no_header_are_not_its_sites(read):
    rows = [f"01,0{row},,150000000{row},{'AB'[row % 2]} Writer,The wind is cold in dale {row}." for row in range(1, 7)]
    rows[0] = "01,01,EELBY,1500000001,B Writer,Eelby lives on eels and pays no tax."
    reading = read("\n".join(rows))
    assert ([name for _, _, name in sites(reading)], len(reading.drawing.notes)) == (["EELBY"], 6)


def test_a_stray_quotation_mark_costs_no_row(read):
    reading = read('Hex,Terrain,Description\n0101,Crags,"Goats.""\n0102,Swamp,"Reeds, mostly."\n')
    assert reading.drawing.terrain == {(1, 1): "barrens", (1, 2): "swamp"}
    assert "stray quotation mark in row 2" in reading.report[0]


def test_bad_rows_are_all_named_and_can_be_skipped(acks, empty_file, refused, saved):
    key = "x,y,Hex,Terrain,Secret\n1,1,0101,Bog,\n2,2,0102,Bog,\n2,1,0201,Bog,perhaps\n1,3,0103,Bog,\n"
    assert all(f"row {row}" in refused("map", key) for row in (3, 4))
    told = json.loads(acks("import", "map", empty_file, saved(key), "--skip-bad", "--json").stdout)
    assert (told["hexes"], [each["row"] for each in told["skipped"]]) == (2, [3, 4])


def test_the_columns_of_a_key_can_be_chosen(acks, empty_file, saved):
    flags = ["--column", "Where=hex", "--column", "Going=terrain", "--json"]
    told = json.loads(acks("import", "map", empty_file, saved("Where,Going\n0101,Hills\n"), *flags).stdout)
    assert told["terrain"] == {"hills": 1}


def test_hex_kit_takes_its_terrain_from_the_folders(read):
    drawing = read(files.hex_kit("Mountain", "Ocean")).drawing
    assert drawing.terrain == {(1, 1): "mountains", (2, 1): "ocean"}
    assert ([each.text for each in drawing.labels], drawing.notes) == (["Eelby"], {(1, 1): "Traps."})


def test_the_hex_kit_sample(samples):
    terrain = read_map(samples / "hexkit/hexkit-islands6x6.map").drawing.terrain
    assert sorted(terrain.values()) == ["desert", *["ocean"] * 35]


def test_a_hex_kit_map_past_the_limit_is_refused(refused):
    assert "1,000,000 hexes" in refused("map", '{"width": 2000, "height": 2000, "layers": []}')
