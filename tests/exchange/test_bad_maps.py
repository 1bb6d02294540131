import gzip
import zipfile
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.maps.importing import import_map
from acks_desktop.exchange.sheets import grids
from tests.exchange import files
from tests.exchange.files import feature, hexographer, layer, shape, tiled, workbook, worldographer, zipped
from tests.exchange.mangling import mangled

ENTITY = worldographer(feature("Town", 150, 150, "&e;")).replace("<map ", "<!DOCTYPE map [<!ENTITY e {}>]><map ")
BAD = {
    "square Worldographer": (zipped(worldographer(lie="SQUARE")), "is a square-grid map"),
    "square Tiled": (tiled(lie="orthogonal"), "is a square-grid Tiled map"),
    "isometric Tiled": (tiled(lie="isometric"), "is an isometric Tiled map"),
    "square Text Mapper": ("0101 floor\ninclude gridmapper.txt\n", "is a square-grid map"),
    "cut gzip": (zipped(worldographer())[:-30], "is cut short"),
    "spoilt gzip": (b"\x1f\x8b" + b"nonsense" * 4, "cannot be unpacked"),
    "cut XML": (zipped(worldographer()[:-40]), "damaged or cut short"),
    "short column": (worldographer(columns=[[2, 2], [2]]), "column 1 has 1 of 2 hexes"),
    "missing column": (worldographer().replace('tilesWide="4"', 'tilesWide="5"'), "has 4 of 5 columns"),
    "unlisted terrain": (worldographer(columns=[[77]]), "hex 0.0 has the terrain “77”"),
    "no position": (worldographer(feature("Town", "NaN", 1)), "a position's x is “NaN”"),
    "cut Hexographer": (hexographer(["Hills"] * 5), "has 5 of 6 hexes"),
    "short layer": (tiled(layer([1] * 5)), "has 5 of 6 cells"),
    "long layer": (tiled(layer([1] * 70, "zlib")), "more than its 6 cells"),
    "empty layer": (tiled(layer([0] * 6)), "has no tiles"),
    "zstd": (tiled(layer([1] * 6, "zstd")), "as zstd, which cannot be read"),
    "entity": (ENTITY.format('"Ur"'), "declares XML entities"),
    "outside entity": (ENTITY.format('SYSTEM "source"'), "declares XML entities"),
    "deep XML": (tiled("<group>" * 200 + "</group>" * 200), "nested more than 100 deep"),
    "tileset": (f"<tileset>{files.TILES}</tileset>", "is a Tiled tileset"),
    "Tiled JSON": ('{"layers": [], "tilesets": []}', "is a Tiled map in JSON"),
    "SVG": ("<svg><g/></svg>", "is XML, but not a map"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0", "is a picture"),
    "binary": (bytes(range(256)), "is not a text file"),
    "empty": ("\n", "is empty"),
    "prose": ("Dear all,\n1066 was a year of plain sailing.\n", "is not a map"),
    "domain sheet": (files.DOMAINS, "is a sheet of domains, and not a map"),
    "numbers": ("1,2,3\n4,5,6\n", "is not a hex key"),
    "other workbook": (workbook([["name", "families"], ["Ashby", 3]]), "is a sheet of domains"),
    "cut workbook": (workbook([["hex", "terrain"]])[:900], "cannot be read as a workbook"),
    "huge Worldographer": (worldographer().replace('tilesWide="4"', 'tilesWide="900000"'), "spans 900,000 × 3"),
    "huge Hexographer": (hexographer(size=(1001, 1000)), "is 1,000,000 hexes"),
    "huge Tiled": (tiled(size=(99999, 99999)), "is 1,000,000 hexes"),
    "huge Text Mapper": ("01.01 sea\n2000.2000 sea\n", "spans 2,000 × 2,000"),
    "huge key": ("x,y,terrain\n1,1,sea\n5000,1,sea\n", "4,000 on a side"),
    "endless river": (worldographer(shape("river", (0, 0), (1e11, 0))), "cross more than 500,000 hexes"),
    "endless road": ("0101 sea\n01.01-999999.01 road\n", "cross more than 500,000 hexes"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_declined_with_its_name_and_the_cause(refused, case):
    content, cause = BAD[case]
    said = refused("map", content)
    assert said.startswith("Error: source")
    assert cause in said


def test_the_unpacked_size_is_limited(refused):
    assert "unpacks to more than 128 MB" in refused("map", gzip.compress(bytes(129 * 2**20), 1))


def test_a_workbook_is_measured_before_it_is_read(refused, monkeypatch):
    content = workbook([["hex", "terrain"], *[[101, "bog"]] * 60])
    monkeypatch.setattr(grids, "MOST_ROWS", 5)
    assert "more than 5 rows" in refused("map", content)
    monkeypatch.setattr(grids, "MOST_UNPACKED", 1000)
    assert "unpacks to more than" in refused("map", content)


def test_a_million_hexes_are_within_the_limit(read):
    assert read("01.01 sea\n1000.1000 sea\n").drawing.terrain == {(1, 1): "ocean", (1000, 1000): "ocean"}


def _sheet_of(content):
    return zipfile.ZipFile(BytesIO(content)).read("xl/worksheets/sheet1.xml").decode()


def _with_sheet(xml):
    rebuilt = BytesIO()
    with zipfile.ZipFile(BytesIO(_BOOK)) as old, zipfile.ZipFile(rebuilt, "w") as new:
        for name in old.namelist():
            new.writestr(name, xml if name.endswith("sheet1.xml") else old.read(name))
    return rebuilt.getvalue()


_BOOK = workbook([["x", "y", "terrain"], [1, 2, "bog"], [2, 2.0, "hills"]])
_NOTE = '<notes><note title="T" key="WORLD,150,150"><notetext>&lt;p&gt;Hi &amp;#10;</notetext></note></notes>'
_OBJECTS = '<objectgroup><object type="road" x="20" y="20"><polyline points="0,0 60,40"/></object></objectgroup>'
SOUND = {
    "Text Mapper": (files.TEXT_MAPPER, str.encode),
    "Worldographer": (
        worldographer(feature("Town", 375, 300, "Ur") + shape("road", (1, 1), (700, 600)) + _NOTE),
        zipped,
    ),
    "Hexographer": (hexographer(tail=files.hexographer_line("river", "150,150", "600,450")), str.encode),
    "Tiled": (tiled(layer([1, 2, 3, 4, 5, 6]) + layer([5, 0, 0, 0, 0, 1], "zlib") + _OBJECTS), str.encode),
    "CSV": (files.HEX_KEY, str.encode),
    "xlsx": (_sheet_of(_BOOK), _with_sheet),
}


def test_a_workbook_row_with_a_huge_number_is_refused(refused):
    assert "more than 1,000,000 rows" in refused("map", _with_sheet(_sheet_of(_BOOK).replace('r="3"', 'r="999999999"')))


@pytest.mark.parametrize("kind", SOUND)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(data=st.data())
def test_a_mangled_file_is_refused_by_name_or_gives_a_sound_map(read, campaign, kind, data):
    try:
        reading = read(data.draw(mangled(*SOUND[kind])))
    except Refusal as refusal:
        assert str(refusal).startswith("source")
        return
    drawing = reading.drawing
    placed = [*drawing.terrain, *drawing.notes, *(each.cell for each in (*drawing.sites, *drawing.labels))]
    assert all(map(reading.holds, placed))
    for path in drawing.paths:
        assert {drawing.grid.distance(*step) for step in zip(path.cells, path.cells[1:], strict=False)} == {1}
    with campaign.step("Import", rehearsal=True) as tx:
        assert import_map(tx, reading) == 1
