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


SECRET = (
    '<properties><property name="secret" type="bool" value="true"/><property name="note" value="A wyrm"/></properties>'
)


def test_an_object_and_a_placed_tile_have_their_tiles_properties(read):
    tileset = f'<tileset firstgid="1"><tile id="0" type="grass"/><tile id="1" type="lair">{SECRET}</tile></tileset>'
    known = '<properties><property name="secret" value="false"/></properties>'
    things = f'<object gid="2" x="0" y="40" width="40" height="40"/><object gid="2" x="80" y="20">{known}</object>'
    body = GRASS + layer([0, 0, 0, 2, 0, 0], name="Top") + f"<objectgroup>{things}</objectgroup>"
    drawing = read(tiled(body, tileset=tileset)).drawing
    assert {site.cell: site.secret for site in drawing.sites} == {(0, 1): True, (0, 0): True, (2, 0): False}
    assert drawing.notes == dict.fromkeys([(0, 1), (0, 0), (2, 0)], "A wyrm")


def test_a_template_is_read_and_the_objects_of_a_lost_one_are_hidden(read, tmp_path):
    (tmp_path / "den.tx").write_text(f'<template><object name="Den" type="lair">{SECRET}<point/></object></template>')
    things = '<object template="den.tx" x="20" y="20"/><object template="den.tx" name="Pit" x="80" y="20"/>'
    things += '<object template="lost.tx" name="Vault" x="20" y="60"/>'
    reading = read(tiled(f"{GRASS}<objectgroup>{things}</objectgroup>"))
    assert reading.drawing.sites == [
        Spot((0, 0), "lair", "Den", True),
        Spot((2, 0), "lair", "Pit", True),
        Spot((0, 1), "landmark", "Vault", True),
    ]
    assert "The template lost.tx was skipped, so its objects are judge only" in reading.report[0]


def test_tiles_of_an_odd_size_are_spaced_as_tiled_spaces_them(read):
    town = '<objectgroup><object type="town" x="1418" y="16"/></objectgroup>'  # (37 - 19) // 2 + 19 = 28 a column
    text = tiled(layer([1] * 60) + town, size=(60, 1)).replace('"40" tileheight="40"', '"37" tileheight="33"')
    assert read(text.replace('hexsidelength="20"', 'hexsidelength="19"')).drawing.sites[0].cell == (50, 0)


@pytest.mark.parametrize(("alignment", "x", "y"), [("center", 50, 80), ("topright", 70, 60), ("unspecified", 30, 100)])
def test_a_tile_object_stands_by_its_tilesets_alignment(read, alignment, x, y):
    tileset = f'<tileset firstgid="1" objectalignment="{alignment}">{TILES}</tileset>'
    castle = f'<objectgroup><object gid="5" x="{x}" y="{y}" width="40" height="40"/></objectgroup>'
    assert read(tiled(GRASS + castle, tileset=tileset)).drawing.sites[0].cell == (1, 1)


def test_a_tile_with_no_name_is_the_terrain_that_most_of_it_has_in_a_terrain_set(read):
    colours = '<wangcolor name="Swamp"/><wangcolor name="Forest"/><wangtile tileid="0" wangid="0,2,0,2,0,1,0,2"/>'
    tileset = f'<tileset firstgid="1"><wangsets><wangset>{colours}</wangset></wangsets></tileset>'
    assert set(read(tiled(GRASS, tileset=tileset)).drawing.terrain.values()) == {"forest"}
