import os
import subprocess
import sys
from itertools import cycle, product
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage

from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps import drawing_actions as draw
from acks_desktop.campaign.records.maps.actions import add_drawing, create_map, edit_map
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Drawing, Numbering, Spot
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.campaign.records.maps.style_actions import add_icon
from acks_desktop.campaign.records.maps.terrain_actions import add_terrain
from acks_desktop.core.hexes import Grid
from acks_desktop.exchange.maps.textmapper import read_text_mapper
from acks_desktop.exchange.maps.textmapper_remarks import read_remarks
from acks_desktop.exchange.maps.textmapper_writer import write_text_mapper
from acks_desktop.pdf.map import even_tiles
from acks_desktop.ui.maps.sprites import clear_image
from acks_desktop.ui.pictures import encoded
from tests.conftest import ROOT
from tests.support import ask, do, domain

pytestmark = pytest.mark.usefixtures("qapp")
SECRETS = ("Sunless", "Eelmother", "Smugglers", "patrol rota", "Nine Sisters", "Ashen Peaks", "Volcano")
AWKWARD = '<img src="x"> & </text> Łódź'


def words_in(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    if path.suffix == ".svg":
        return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())
    return path.read_text(encoding="utf-8")


def substance(path):
    """A PDF has the time in it."""
    if path.suffix == ".pdf":
        return words_in(path), [page.get_contents().get_data() for page in PdfReader(path).pages]
    return path.read_bytes()


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_the_judges_export_has_the_legend_and_the_key_and_the_players_has_no_secret(acks, demo_file, tmp_path, kind):
    acks("export", "map", demo_file, "-o", tmp_path / f"judge.{kind}")
    acks("export", "map", demo_file, "-o", tmp_path / f"players.{kind}", "--player")
    judges = words_in(tmp_path / f"judge.{kind}")
    players = words_in(tmp_path / f"players.{kind}")
    assert [secret for secret in SECRETS if secret not in judges] == []
    assert [secret for secret in SECRETS if secret in players] == []
    assert all(each in players for each in ("0816 Wexmouth (city)", "Ships leave", "Farmland", "Unexplored"))


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "txt"])
def test_no_change_to_a_secret_changes_the_players_export(acks, demo, tmp_path, kind):
    out = tmp_path / f"players.{kind}"
    acks("export", "map", demo.path, "-o", out, "--player", "--layer", "income")
    before = substance(out)
    with demo.step("Plot") as tx:
        draw.paint_terrain(tx, 1, [(35, 25)], add_terrain(tx, "Glass waste", "desert"))
        draw.add_site(tx, 1, (12, 12), "lair", "Cellar")
        draw.add_site(tx, 1, (35, 25), "city", "Lost City", secret=False)
        draw.draw_path(tx, 1, [(10, 10), (14, 14)], "trail", "Tunnel", secret=True)
        draw.draw_path(tx, 1, [(35, 20), (35, 25)], "road", "Lost Road")
        draw.write_hex_note(tx, 1, (13, 13), "A spy")
        draw.set_fog(tx, 1, [(36, 25)], Fog.SECRET)
        claim_hexes(tx, 1, [(35, 25)], domain(tx, "Vigil").id)
        draw.draw_path(tx, 1, [(12, 16), (12, 13)], "river", "Sunken stream", secret=True)  # under the road to Cald
        draw.set_detail(tx, 1, [(35, 24)], inlets=0b11)
        draw.add_site(tx, 1, (12, 11), "shrine", icon_id=add_icon(tx, "Cult", encoded(clear_image(8, 8), "png")))
    acks("export", "map", demo.path, "-o", out, "--player")
    assert substance(out) == before
    do(demo, draw.set_fog, 1, [(35, 25)], Fog.EXPLORED)
    acks("export", "map", demo.path, "-o", out, "--player")
    assert substance(out) != before


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_markup_in_names_and_notes_stays_text(acks, demo, tmp_path, kind):
    do(demo, edit_map, 1, name=AWKWARD)
    do(demo, draw.write_hex_note, 1, (1, 1), f"\x01{AWKWARD} 🐉")
    acks("export", "map", demo.path, "-o", tmp_path / f"map.{kind}")
    assert words_in(tmp_path / f"map.{kind}").count(AWKWARD) >= 2


def test_the_command_draws_with_no_display(demo_file, tmp_path):
    bare = {name: value for name, value in os.environ.items() if name not in ("QT_QPA_PLATFORM", "DISPLAY")}
    command = [sys.executable, ROOT / "main.py", "export", "map", demo_file, "-o", tmp_path / "map.png"]
    subprocess.run(command, check=True, env=bare)
    assert QImage(str(tmp_path / "map.png")).width() > 40 * 1.5 * 36


def test_what_cannot_be_exported_is_refused_with_its_cause(acks, demo_file, empty_file, tmp_path):
    out = tmp_path / "map.png"
    assert "has no map" in acks("export", "map", empty_file, "-o", out, exits=1).stderr
    assert (
        "Did you mean The Marches"
        in acks("export", "map", demo_file, "-o", out, "--map", "the marshes", exits=1).stderr
    )
    assert "must end in .png" in acks("export", "map", demo_file, "-o", tmp_path / "map.gif", exits=1).stderr
    assert "cannot be written" in acks("export", "map", demo_file, "-o", tmp_path / "no" / "map.txt", exits=1).stderr
    assert list(tmp_path.glob("map.*")) == []


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_map_of_one_blank_hex_exports_and_the_players_are_warned_of(acks, campaign, tmp_path, kind):
    do(campaign, create_map, "Speck", 1, 1)
    assert acks("export", "map", campaign.path, "-o", tmp_path / f"map.{kind}").stderr == ""
    assert "only fog" in acks("export", "map", campaign.path, "-o", tmp_path / f"map.{kind}", "--player").stderr


def read_back(campaign, drawing):
    text, _ = write_text_mapper(ask(campaign, load_chart, do(campaign, add_drawing, "There", drawing)))
    return text, read_text_mapper(text, "there.txt")


@pytest.mark.parametrize(("pointy", "even", "first"), list(product((False, True), (False, True), (-2, 98))))
def test_text_mapper_text_reads_back_to_the_same_map(campaign, book, pointy, even, first):
    grid = Grid(pointy, even)
    cells = list(product(range(first, first + 7), range(-1, 2)))
    drawing = Drawing(grid, terrain=dict(zip(cells, [*book.maps.terrains, ""], strict=True)))
    drawing.sites = sorted(Spot(cell, kind, f"Old {kind}") for cell, kind in zip(cycle(cells), book.maps.sites))
    drawing.labels = [Caption(cells[0], "The 3 Wolds")]
    drawing.paths = [Course(kind, f"The {kind}", grid.line(cells[0], cells[-1])) for kind in book.maps.paths]
    _, reading = read_back(campaign, drawing)
    reading.drawing.sites.sort()
    assert reading.drawing == drawing
    assert not reading.unmapped


def test_remarks_carry_what_text_mapper_cannot_say(campaign):
    drawing = Drawing(
        numbering=Numbering(3, ".", True),
        secret_hexes={(1, 2)},
        terrain={(1, 1): "", (1, 2): "hills"},
        sites=[Spot((1, 1), "ruin"), Spot((1, 1), "ruin", AWKWARD, True)],
        labels=[Caption((1, 1), "“Here”", True)],
        notes={(1, 2): "Two\n0101 lines"},
        paths=[Course("trail", 'The "Run"', [(1, 1), (1, 2)], True)],
    )
    text, reading = read_back(campaign, drawing)
    assert read_remarks(text, reading.drawing) == []
    assert reading.drawing == drawing
    assert "Skipped as damaged: 1" in read_remarks('# acks {"hex": "x"}', reading.drawing)[0]


@pytest.mark.parametrize("inches", ["nan", "inf", "-inf"])
def test_a_hex_width_that_is_no_number_is_refused_with_the_range(acks, empty_file, tmp_path, inches):
    told = acks("export", "map", empty_file, "-o", tmp_path / "map.pdf", f"--tiled={inches}", exits=2).stderr
    assert "--tiled" in told
    assert "0.1" in told


def test_text_mapper_is_given_what_it_needs_to_draw_every_path_and_site(tx):
    drawing = Drawing(Grid(pointy=True), terrain={(99, 1): "clear", (100, 1): "clear"})
    drawing.sites = [Spot((99, 1), "ruin"), Spot((100, 1), "town")]
    drawing.paths = [Course(kind, "", [(99, 1), (100, 1)]) for kind in ("road", "border")]
    text, warnings = write_text_mapper(load_chart(tx, add_drawing(tx, "There", drawing)))
    lines = text.splitlines()
    assert "99.01.00-100.01.00 road" in lines
    assert [line.split()[0] for line in lines if ' path attributes fill="none"' in line] == ["border", "road"]
    (symbol,) = (line for line in lines if " xml " in line)
    assert ElementTree.fromstring(symbol.removeprefix("ruin xml ")).findall("g/path")
    assert "only flat-topped hexes" in warnings[0]


def test_a_wall_map_is_lines_and_text_of_the_chosen_area(acks, demo_file, tmp_path):
    out = tmp_path / "wall.pdf"
    acks("export", "map", demo_file, "-o", out, "--paper", "A2", "--area", "1420-0512")
    sheet, key = PdfReader(out).pages
    assert sorted(round(each / 72 * 25.4) for each in sheet.mediabox[2:]) == [420, 594]
    assert [round(each / 72 * 25.4) for each in key.mediabox[2:]] == [210, 297]
    words = sheet.extract_text()
    assert not sheet.images
    assert [each in words for each in ("Wexmouth", "0512", "1420", "1521", "Harrow Keep")] == [
        True,
        True,
        True,
        False,
        False,
    ]
    for area, cause in (("0101", "is not an area"), ("0101-9999", "Hex 9999 is not on the map")):
        assert cause in acks("export", "map", demo_file, "-o", out, "--area", area, exits=1).stderr


def test_tiles_are_equal_and_leave_no_sliver():
    assert even_tiles(1010, 510, 10) == [(0, 510), (500, 510)]
    assert even_tiles(1030, 510, 10) == [(0, 350), (340, 350), (680, 350)]


def test_tiles_are_turned_the_way_that_needs_fewest(acks, demo_file, tmp_path):
    out = tmp_path / "tiles.pdf"  # 14.4 by 12.4 inches with its frame: 3 by 2 upright, and 2 by 2 on their sides
    acks("export", "map", demo_file, "-o", out, "--paper", "a4", "--tiled", "0.75", "--area", "0408-2422")
    tiles = PdfReader(out).pages[1:-1]
    assert [page.mediabox.width > page.mediabox.height for page in tiles] == [True] * 4
