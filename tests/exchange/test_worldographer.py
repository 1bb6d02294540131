import pytest

from acks_desktop.campaign.records.maps.drawing import Caption, Course, Look, Numbering, Spot
from tests.exchange.files import feature, shape, tiles, worldographer, zipped


@pytest.mark.parametrize("year", [2017, 2025])
@pytest.mark.parametrize("save", [zipped, lambda xml: xml.encode("utf-16")])
def test_tiles_go_down_each_column_whatever_the_year_or_container(read, year, save):
    reading = read(save(worldographer(columns=[[0, 1], [2, "3"], ["2\t1\t0\t0\t1\t2\t3\t4\t5\t6\t7", 0]], year=year)))
    assert reading.format == f"Worldographer {year}"
    assert reading.drawing.terrain == {
        (0, 0): "forest",
        (0, 1): "",
        (1, 0): "farmland",
        (1, 1): "ocean",
        (2, 0): "farmland",
        (2, 1): "forest",
    }
    assert not reading.unmapped


@pytest.mark.parametrize(("left", "top"), [(0, 0), (1, 1), (5, 2), (-3, 7)])
@pytest.mark.parametrize(
    ("lie", "centre", "second", "touching"),
    [
        ("COLUMNS", (375, 600), (1, 1), {(1, 0), (1, 2), (0, 1), (0, 2), (2, 1), (2, 2)}),
        ("ROWS", (600, 375), (1, 1), {(0, 1), (2, 1), (1, 0), (2, 0), (1, 2), (2, 2)}),
    ],
)
def test_printed_numbers_change_and_adjacency_does_not(read, left, top, lie, centre, second, touching):
    drawing = read(worldographer(feature("Village", *centre), lie=lie, first=(left, top))).drawing
    cell = (second[0] + left, second[1] + top)
    assert (drawing.terrain[left, top], drawing.sites[0].cell) == ("forest", cell)
    assert {(col - left, row - top) for col, row in drawing.grid.neighbours(cell)} == touching


def test_the_style_of_numbers_is_kept(read):
    numbers = 'numberSeparator="-" numberOrder="ROW_COL" numberPrePad="TRIPLE_ZERO"'
    assert read(worldographer(numbers=numbers)).drawing.numbering == Numbering(3, "-", row_first=True)


def test_features_go_to_the_nearest_hex_with_their_labels(read):
    body = (
        feature("Classic/Settlement Capital", 640, 400, "Ur &amp; &lt;b&gt;")
        + feature("Circle", 150, 150)
        + feature("Classic Water/Classic Coasts/Classic Coasts 1 Blue Water Edge A", 150, 150)
        + feature("Military Fort", 9000, 150, "Lost")
    )
    reading = read(worldographer(body))
    assert reading.drawing.sites == [Spot((2, 1), "city", "Ur & <b>"), Spot((0, 0), "landmark")]
    assert reading.drawing.notes == {(0, 0): "Marked on the original map: Circle"}
    assert reading.drawing.inlets == {(0, 0): 0b000100}
    assert "Skipped 1 feature beyond the edge of the map." in reading.report


def test_whatever_is_for_the_gm_or_on_a_hidden_layer_is_secret(read):
    body = (
        '<maplayer name="Plots" isVisible="false"/>'
        + feature("Monster Lair", 150, 150, "Grue", secret="true")
        + feature("Tower", 150, 450, "Really a mimic", secret_label="true")
        + feature("Cave", 375, 300, more='mapLayer="Plots"')
        + '<labels><label isGMOnly="true"><location viewLevel="WORLD" x="375" y="600"/>Ambush</label></labels>'
        + shape("trail", (150, 150), (150, 450), secret="true")
    )
    drawing = read(worldographer(body, [[2, "2\t1\t0\t1\t0\tZ"], [2, 2]])).drawing
    assert drawing.sites == [Spot((0, 0), "lair", "Grue", True), Spot((0, 1), "tower"), Spot((1, 0), "cave", "", True)]
    assert drawing.labels == [Caption((0, 1), "Really a mimic", True), Caption((1, 1), "Ambush", True)]
    assert drawing.paths == [Course("trail", "", [(0, 0), (0, 1)], True)]
    assert drawing.secret_hexes == {(0, 1)}


def test_a_long_segment_passes_through_every_hex_under_it(read):
    reading = read(worldographer(shape("Stone road", (150, 150), (825, 600)) + shape("wall", (0, 0), (900, 900))))
    assert reading.drawing.paths == [Course("road", "", [(0, 0), (1, 0), (2, 1), (3, 1)])]
    assert "Skipped 1 shape tagged “wall”." in reading.report


def test_a_curve_follows_its_control_points(read):
    """Halfway, x is (150 + 3 * 750 + 3 * 750 + 150) / 8 = 600 and y is 450: the centre of (2, 1)."""
    curve = '<p type="c" x="150" y="750" cx1="750" cy1="150" cx2="750" cy2="750"/>'
    (river,) = read(worldographer(shape("river", (150, 150), curve))).drawing.paths
    assert river.cells == [(0, 0), (1, 0), (2, 1), (1, 1), (0, 2)]


def test_a_move_lifts_the_pen(read):
    reading = read(worldographer(shape("river", (150, 150), (150, 450), '<p type="m" x="600" y="150"/>', (600, 450))))
    assert ([path.cells for path in reading.drawing.paths], reading.paths) == ([[(0, 0), (0, 1)], [(2, 0), (2, 1)]], 1)


def test_roads_that_meet_across_an_edge_are_joined(read):
    (road,) = read(
        worldographer(shape("road", (150, 150), (150, 595)) + shape("road", (150, 605), (150, 750)))
    ).drawing.paths
    assert road.cells == [(0, 0), (0, 1), (0, 2)]


def test_an_open_road_is_not_drawn_on_towards_a_secret_one(read):
    hidden = shape("road", (480, 470), (825, 470), secret="true")
    road, secret = read(worldographer(shape("road", (150, 470), (420, 470)) + hidden)).drawing.paths
    assert (road.cells[-1][0], secret.secret) == (1, True)


def test_a_note_is_plain_text_on_its_features_hex(read):
    page = "<html><head><style>p {}</style></head><body><p>Toll: <b>2</b> &lt;gp&gt;&#10;each</p><script>x</script>"
    body = feature("Town", 600, 450, more='uuid="u1"') + (
        f'<notes><note title="Gate" parent="u1" key="WORLD,150,150"><notetext><![CDATA[{page}]]></notetext></note>'
        '<note key="WORLD,375.0,300.0">Old style</note></notes>'
    )
    assert read(worldographer(body)).drawing.notes == {(2, 1): "Gate\nToll: 2 <gp>\neach", (1, 0): "Old style"}


def test_extra_terrain_covers_the_tile(read):
    painted = '<terrainAndLocation name="Classic/Flat Swamp" gmOnly="true" location="225.0,150.0"/>'
    reading = read(worldographer(f'<extraTerrain><mapLayer name="Top">{painted}</mapLayer></extraTerrain>'))
    assert (reading.drawing.terrain[1, 0], reading.drawing.secret_hexes, reading.hexes) == ("swamp", {(1, 0)}, 12)


def test_a_level_takes_only_its_own_objects(read):
    xml = worldographer(
        tiles([[3, 3]], "KINGDOM") + feature("City", 150, 150, "High") + feature("Town", 150, 450, "Low", "KINGDOM")
    )
    world = read(xml)
    kingdom = read(xml, "kingdom")
    assert (world.parts, world.hexes, [site.name for site in world.drawing.sites]) == (
        ["World", "Kingdom"],
        12,
        ["High"],
    )
    assert (kingdom.hexes, kingdom.drawing.sites) == (2, [Spot((0, 1), "town", "Low")])
    assert "Skipped 1 feature on other levels." in kingdom.report


def test_coast_pieces_bridges_and_the_styles_of_labels_are_kept(read):
    preset = '<labelstyle name="Range" scale="80" isBold="true" color="0.4,0.0,0.0,1.0"/>'
    body = (
        feature("Classic Water/Classic Coasts 2 Blue Water Edges A", 375, 600, more='rotate="120.0"')
        + feature("Classic/Symbol Bridge", 150, 150)
        + '<labels><label style="Range" rotate="345.0"><location x="450" y="600" scale="25"/>Teeth</label></labels>'
        + f"<configuration><text-config>{preset}</text-config></configuration>"
    )
    drawing = read(worldographer(body)).drawing
    assert (drawing.inlets, drawing.sites) == ({(1, 1): 0b011000}, [Spot((0, 0), "bridge")])
    assert drawing.labels[0].look == Look(size=0.8, angle=-15, shift=(0.5, 0), face="bold", colour="#660000")


def test_a_road_that_stops_just_short_of_another_is_joined_to_it(read):
    ends = shape("road", (150, 470), (420, 470)) + shape("road", (480, 470), (825, 470))
    (road,) = read(worldographer(ends)).drawing.paths
    assert [col for col, _ in road.cells] == [0, 1, 2, 3]
    spur = shape("road", (150, 450), (440, 420)) + shape("road", (520, 150), (520, 750))
    branch, trunk = read(worldographer(spur)).drawing.paths
    assert branch.cells[-1] in trunk.cells
    river = shape("road", (150, 470), (420, 470)) + shape("river", (480, 470), (825, 470))
    assert read(worldographer(river)).drawing.paths[0].cells[-1][0] == 1
