from acks_desktop.campaign.records.maps.drawing import Course, Numbering, Spot
from acks_desktop.core.hexes import Grid
from tests.exchange.files import hexographer, hexographer_line


def test_records_go_down_each_column_and_odd_columns_are_low(read):
    drawing = read(("\ufeff" + hexographer()).encode("utf-16-be")).drawing
    assert drawing.terrain == {
        (0, 0): "hills",
        (0, 1): "ocean",
        (1, 0): "coast",
        (1, 1): "forested_hills",
        (2, 0): "scrub",
        (2, 1): "",
    }
    assert (drawing.grid, drawing.numbering) == (Grid(pointy=False, shift_even=False), Numbering(2, "."))


def test_true_rows_are_pointy(read):
    assert read(hexographer().replace("truecolumns", "truerows")).drawing.grid == Grid(pointy=True, shift_even=False)


def test_lines_become_paths_by_their_tags(read):
    tail = hexographer_line("natural river ", "150,150", "600,450") + hexographer_line("natural coastline ", "0,0")
    reading = read(hexographer(tail=tail))
    assert reading.drawing.paths == [Course("river", "", [(0, 0), (1, 0), (2, 1)])]
    assert reading.report == ["Skipped 1 line tagged “natural coastline”."]


def test_a_features_lines_do_not_shift_the_hexes_after_it(read):
    reading = read(hexographer(["Hills\televation:1\thasfeatures:1\nCastle\t50\nsomething else\n", "Ocean"], (1, 2)))
    assert reading.drawing.terrain == {(0, 0): "hills", (0, 1): "ocean"}
    assert reading.drawing.sites == [Spot((0, 0), "stronghold", secret=True)]
    assert reading.report[-1].startswith("Skipped 1 line of text, notes or shapes")
