import pytest

from acks_desktop.campaign.records.maps.drawing import Caption, Course, Numbering, Spot
from acks_desktop.core.hexes import Grid
from acks_desktop.exchange.maps.textmapper import read_text_mapper
from tests.exchange.files import TEXT_MAPPER


def test_a_map_keeps_its_terrain_sites_labels_and_paths(read):
    reading = read(TEXT_MAPPER)
    drawing = reading.drawing
    assert [drawing.terrain[col, row] for col in (1, 2, 3) for row in (1, 2, 3)] == [
        *("evergreen", "hills", "lake"),
        *("swamp", "clear", "mountains"),
        *("forested_hills", "desert", "ocean"),
    ]
    assert drawing.sites == [Spot((1, 2), "stronghold", "Crowhold"), Spot((2, 2), "town", "Fenby")]
    assert drawing.labels == [Caption((1, 1), "Owlwood")]
    assert drawing.paths == [
        Course("river", "Slow Water", [(1, 1), (2, 1), (3, 2)]),
        Course("road", "", [(1, 2), (2, 2)]),
    ]
    assert (reading.hexes, reading.labels, reading.paths) == (9, 4, 2)


def test_even_columns_are_low(read):
    assert set(read(TEXT_MAPPER).drawing.grid.neighbours((2, 1))) == {(2, 0), (2, 2), (1, 1), (1, 2), (3, 1), (3, 2)}


def test_an_unknown_word_is_counted_and_kept_in_a_note(read):
    reading = read(TEXT_MAPPER)
    assert reading.unmapped == {"hydra": 1}
    assert reading.drawing.notes == {(2, 1): "Marked on the original map: hydra"}


def test_a_word_that_only_holds_a_terrain_does_not_outrank_a_real_one(read):
    drawing = read("0101 forest hill-giant\n0102 grass_w\n").drawing
    assert drawing.terrain == {(1, 1): "forest", (1, 2): "grassland"}
    assert drawing.notes == {(1, 1): "Marked on the original map: hill-giant"}


def test_each_of_our_own_keys_is_a_word(book):
    for terrain in book.maps.terrains:
        for site in book.maps.sites:
            drawing = read_text_mapper(f"0101 {terrain} {site}\n0102 empty {site}", "map").drawing
            assert drawing.terrain == {(1, 1): terrain, (1, 2): ""}
            assert (drawing.sites, drawing.notes) == ([Spot((1, 1), site), Spot((1, 2), site)], {})
    for kind in book.maps.paths:
        assert read_text_mapper(f"0101 clear\n0101-0102 {kind}", "map").drawing.paths[0].kind == kind


@pytest.mark.parametrize(
    ("number", "cell"), [("0000", (0, 0)), ("-01-02", (-1, -2)), ("&#45;0103", (-1, 3)), ("101.07", (101, 7))]
)
def test_forms_of_a_hex_number(read, number, cell):
    assert read(f"{number} forest\n").drawing.terrain == {cell: "forest"}


def test_lines_for_one_hex_are_merged_and_missing_hexes_are_holes(read):
    assert read("0101 hill\n0103 sea\n0101 forest\n").drawing.terrain == {(1, 1): "forested_hills", (1, 3): "ocean"}


def test_the_main_label_names_the_site_and_markup_stays_text(read):
    drawing = read('0101 town "aslant" rotate(30) size="big" name=“<b>Ur</b>” 20\n').drawing
    assert drawing.sites == [Spot((1, 1), "town", "<b>Ur</b>")]
    assert ([label.text for label in drawing.labels], drawing.notes) == (["aslant", "big"], {})


def test_a_path_with_negative_points_is_clipped_one_hex_off_the_map(read):
    assert read("0101 sea\n0102 sea\n0102-01-03 river\n").drawing.paths[0].cells == [(1, 2), (1, 1), (1, 0)]
    assert read("-0101 sea\n-0101--0102 river\n").drawing.paths[0].cells == [(-1, 1), (-1, 2)]


def test_the_map_grows_under_a_path_beside_it_but_not_for_a_stray_one(read):
    reading = read("0101 sea\n0301-0302 road\n9090-9091 road\n")
    assert (reading.hexes, reading.drawing.terrain) == (1, {(1, 1): "ocean", (3, 2): ""})
    assert reading.summary == "1 hex and 1 of 2 paths"
    assert "Skipped 1 path lying within one hex, or off the map." in reading.report


def test_a_path_of_an_unknown_kind_is_a_trail_and_its_word_is_kept(read):
    drawing = read("0101 sea\n0102 sea\n0101-0102 leyline\n").drawing
    assert drawing.paths[0].kind == "trail"
    assert "leyline" in drawing.notes[1, 1]


def test_levels_are_read_one_at_a_time(read):
    text = '0101 forest\n010101 swamp "Below"\n010201 swamp\n010101-010201 river\n'
    top = read(text)
    below = read(text, "1")
    assert (top.parts, top.drawing.terrain, top.paths) == (["00", "01"], {(1, 1): "forest"}, 0)
    assert (below.part, below.hexes, below.labels, below.paths) == ("01", 2, 1, 1)


def test_a_fenced_map_is_read_with_its_options_and_without_the_prose(read):
    options = "option horizontal\noption swap-even-odd\noption coordinates-format {Y}.{X}"
    drawing = read(f"1066 was wet.\n\n```text-mapper\n{options}\n0101 tree\n```\nMore.\nAnd more.\n").drawing
    assert (drawing.terrain, drawing.grid) == ({(1, 1): "forest"}, Grid(pointy=True, shift_even=False))
    assert drawing.numbering == Numbering(2, ".", row_first=True)


def test_an_include_is_reported_and_not_opened(read, saved):
    saved("0909 volcano\n", "more.txt")
    reading = read("<defs/>\n0101 sea\n0102 sea\n0103 sea\ninclude more.txt\n101 sea\n")
    assert reading.hexes == 3
    assert reading.report == [
        "Skipped line 6, as neither a hex nor a path.",
        "Skipped 1 line of SVG drawing and style.",
        "Skipped 1 include of more.txt, since includes are never opened.",
    ]
