import pytest

from acks_desktop.campaign.records.maps.drawing import Caption, Course, Spot
from acks_desktop.core.hexes import Grid
from tests.exchange.files import TILES, layer, tiled

GRASS = layer([1] * 6)


@pytest.mark.parametrize("encoding", ["csv", "xml", "base64", "zlib", "gzip"])
def test_cells_go_row_by_row_and_flips_are_ignored(read, encoding):
    reading = read(tiled(layer([1, 2 | 0x80000000, 3 | 0x10000000, 4, 0, 9], encoding)))
    assert reading.drawing.terrain == {
        (0, 0): "grassland",
        (1, 0): "mountains",
        (2, 0): "mountains",
        (0, 1): "ocean",
        (2, 1): "",
    }
    assert reading.unmapped == {"Tile 9": 1}


@pytest.mark.parametrize(
    ("axis", "index", "x", "y"),
    [("x", "odd", 50, 80), ("x", "even", 50, 60), ("y", "odd", 80, 50), ("y", "even", 60, 50)],
)
def test_each_stagger_is_kept_and_places_objects(read, axis, index, x, y):
    around = [(x + dx, y + dy) for dx, dy in ((-16, 0), (16, 0), (0, -16), (0, 16))]
    objects = "".join(f'<object type="town" x="{x}" y="{y}"><point/></object>' for x, y in around)
    drawing = read(tiled(f"{GRASS}<objectgroup>{objects}</objectgroup>", axis=axis, index=index)).drawing
    assert drawing.grid == Grid(pointy=axis == "y", shift_even=index == "even")
    assert [site.cell for site in drawing.sites] == [(1, 1)] * 4


def test_empty_cells_at_the_edge_keep_the_maps_size(read):
    reading = read(tiled(layer([0, 1, 0, 0, 0, 0])))
    assert (reading.hexes, reading.drawing.terrain) == (1, {(1, 0): "grassland", (0, 0): "", (2, 1): ""})


def test_objects_become_sites_labels_paths_and_notes(read):
    objects = """<group offsetx="10"><objectgroup name="Rivers">
    <object name="Wend" x="10" y="20"><polyline points="0,0 60,40"/></object>
    <object x="0" y="50" width="20" height="20"><text>&lt;i&gt;Moor</text></object>
    <object name="Karn" gid="5" x="50" y="40" width="40" height="40" visible="0">
    <properties><property name="note" value="Haunted"/></properties></object>
    </objectgroup></group>"""
    drawing = read(tiled(GRASS + objects)).drawing
    assert drawing.paths == [Course("river", "Wend", [(0, 0), (1, 0), (2, 1)])]
    assert drawing.labels == [Caption((0, 1), "<i>Moor")]
    assert (drawing.sites, drawing.notes) == ([Spot((2, 0), "stronghold", "Karn", True)], {(2, 0): "Haunted"})


def test_one_layer_is_the_terrain_and_the_others_give_their_sites(read):
    text = tiled(f"{GRASS}<group>{layer([4, 0, 0, 0, 0, 5], name='Top')}</group>")
    ground = read(text)
    top = read(text, "top")
    assert (ground.parts, ground.hexes, ground.drawing.sites) == (["Ground", "Top"], 6, [Spot((2, 1), "stronghold")])
    assert "Skipped 1 tile on the layer Top." in ground.report
    assert top.drawing.terrain == {(0, 0): "ocean", (2, 1): "clear"}


def test_an_infinite_map_may_have_negative_chunks(read):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="1">4,0</chunk>'
    )
    text = tiled(f'<layer><data encoding="csv">{chunks}</data></layer>', more='infinite="1"')
    assert read(text).drawing.terrain == {(-1, -1): "grassland", (0, 0): "ocean"}


@pytest.mark.parametrize("source", ["set.tsx", "sets/set.tsx", "C:\\Users\\me\\set.tsx"])
def test_a_tile_belongs_to_the_last_tileset_that_starts_at_or_below_it(read, saved, tmp_path, source):
    (tmp_path / "sets").mkdir()
    saved(f"<tileset>{TILES}</tileset>", source if "/" in source else "set.tsx")
    sets = f'<tileset firstgid="11" source="{source}"/><tileset firstgid="1"><tile id="0" type="Bog"/></tileset>'
    terrain = read(tiled(layer([1, 11, 14]), (3, 1), tileset=sets)).drawing.terrain
    assert terrain == {(0, 0): "swamp", (1, 0): "grassland", (2, 0): "ocean"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("set.tsx", None, "it is not beside the map"),
        ("diary.txt", f"<tileset>{TILES}</tileset>", "it is not a .tsx file"),
        ("set.tsx", f"<diary>{TILES}</diary>", "it is not a tileset"),
        ("set.tsx", '<!DOCTYPE t [<!ENTITY e "Grass">]><tileset><tile id="0" type="&e;"/></tileset>', "entities"),
    ],
)
def test_without_its_tileset_a_map_still_gives_its_tile_numbers(read, saved, name, content, cause):
    if content:
        saved(content, name)
    reading = read(tiled(GRASS, tileset=f'<tileset firstgid="1" source="{name}"/>'))
    assert reading.unmapped == {"Tile 1": 6}
    assert cause in reading.report[0]


def test_the_doctype_of_an_old_map_is_not_followed(read, saved):
    dtd = saved("this is no DTD, and would fail if it were read", "map.dtd")
    assert read(tiled(GRASS).replace("<map ", f'<!DOCTYPE map SYSTEM "{dtd}">\n<map ')).hexes == 6
