import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QListWidget

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Spot
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.ui.maps.atlas import Layers
from acks_desktop.ui.maps.legend import legend_entries
from acks_desktop.ui.maps.view import MapView
from tests.support import ask, domain
from tests.ui.judge import LEFT


@pytest.fixture
def marches(in_demo):
    in_demo.click("Map")
    return in_demo


@pytest.fixture
def plain(in_empty):
    in_empty.click("Map")
    in_empty.click("New map…")
    in_empty.type("Columns", "10")
    in_empty.type("Rows", "8")
    in_empty.click("Make it")
    return in_empty


def chart(judge):
    return ask(judge.campaign, load_chart, judge.screen.map_id)


def hexes_of(judge, terrain):
    found = chart(judge)
    return int(np.count_nonzero(found.terrain == found.rules.terrains[terrain].code))


def colour_at(view, cell):
    """Beside the hex's centre, clear of its glyph."""
    return view.grab().toImage().pixelColor((view.position_of(cell) + QPointF(-0.8 * view.side, 0)).toPoint())


def pick_terrain(judge, name):
    palette = judge.find("Terrains", QListWidget)
    items = map(palette.item, range(palette.count()))
    item = next(each for each in items if each.data(Qt.ItemDataRole.AccessibleTextRole) == name)
    QTest.mouseClick(palette.viewport(), LEFT, pos=palette.visualItemRect(item).center())


def labels(view):
    return [each.text for bucket in view.atlas.labels.buckets.values() for each in bucket]


def test_a_wide_stroke_is_one_undo_step(plain):
    plain.click("Paint")
    plain.choose("Brush size", "7 hexes")
    plain.drag_over((4, 3), (4, 5))
    assert hexes_of(plain, "forest") == 13  # 7, and 3 more for each step
    assert colour_at(plain.screen.view, (4, 4)) == QColor("#9bbb87")
    plain.click("Undo")
    assert hexes_of(plain, "forest") == 0


def test_fill_stops_at_other_terrain_and_the_picker_takes_it_up(plain):
    plain.click("Paint")
    pick_terrain(plain, "Mountains")
    plain.drag_over((4, 1), (4, 8))
    plain.click("Fill")
    pick_terrain(plain, "Swamp")
    plain.drag_over((1, 1))
    assert hexes_of(plain, "swamp") == 3 * 8
    plain.click("Pick")
    plain.drag_over((4, 4))
    plain.drag_over((9, 4))
    assert hexes_of(plain, "mountains") == 9
    plain.click("Erase")
    plain.drag_over((1, 1), (1, 2))
    assert hexes_of(plain, "swamp") == 22


def test_a_road_is_drawn_without_the_pointers_backtracking_then_renamed_and_removed(plain):
    plain.click("Path")
    plain.choose("Kind of path", "Road")
    plain.type("Name of the next path", "Salt Way")
    plain.drag_over((2, 2), (2, 5), (2, 4))
    assert chart(plain).paths == [Course("road", "Salt Way", [(2, 2), (2, 3), (2, 4)])]
    plain.click("Select")
    plain.click("Salt Way")
    plain.type("Name", "Old Way")
    plain.click("Judge only")
    plain.click("Apply")
    assert [(path.name, path.secret) for path in chart(plain).paths] == [("Old Way", True)]
    plain.click("Remove Old Way")
    assert chart(plain).paths == []


def test_shift_click_goes_on_in_a_straight_line_and_a_key_chooses_the_tool(plain):
    view = plain.screen.view
    plain.drag_over((3, 1))
    QTest.keyClick(view, Qt.Key.Key_P)
    QTest.mouseClick(view, LEFT, Qt.KeyboardModifier.ShiftModifier, view.position_of((3, 3)).toPoint())
    assert chart(plain).paths == [Course("river", "", [(3, 1), (3, 2), (3, 3)])]


def test_new_sites_labels_and_notes_are_for_the_judge_only_until_marked(plain):
    plain.click("Site")
    plain.choose("Kind of site", "Lair")
    plain.type("Name of the next site", "<b>Den</b>")
    plain.drag_over((3, 3))
    plain.choose("Kind of site", "Label only")
    plain.type("Name of the next site", "The Downs")
    plain.drag_over((3, 3))
    plain.click("Select")
    plain.type("Notes", "Wolves")
    found = chart(plain)
    assert (found.sites, found.labels) == (
        [Spot((3, 3), "lair", "<b>Den</b>", True)],
        [Caption((3, 3), "The Downs", True)],
    )
    assert found.notes == [Caption((3, 3), "Wolves", True)]
    plain.click("Judge only")
    plain.click("Players may read the note")
    assert [each.secret for each in (*chart(plain).sites, *chart(plain).notes)] == [False, False]


def test_the_judge_adds_a_terrain_and_paints_with_it(plain):
    plain.click("Paint")
    plain.click("Add a terrain…")
    plain.type("Name", "Fungal wood")
    plain.type("Colour", "mauve")
    plain.choose("Movement as", "Jungle")
    plain.click("Add")
    assert "“mauve” is not a colour" in plain.text()
    plain.type("Colour", "#b090c0")
    plain.click("Add")
    plain.drag_over((5, 5))
    assert colour_at(plain.screen.view, (5, 5)) == QColor("#b090c0")
    assert "Movement\u00a0×1/2" in plain.text()
    plain.click("Undo")
    plain.click("Undo")
    assert plain.find("Terrains", QListWidget).count() == 21


def test_a_map_has_the_judges_own_grid_and_grows(plain):
    plain.menu("New map…")
    for field, typed in (("Name", "Isles"), ("Miles across a hex", "5"), ("First column’s number", "0")):
        plain.type(field, typed)
    plain.type("Between the halves", ".")
    plain.choose("Hex tops", "Pointy")
    plain.choose("Numbers give", "The row first")
    plain.click("Make it")
    view = plain.screen.view
    assert view.position_of((0, 1)).y() == view.position_of((1, 1)).y()
    plain.drag_over((0, 12))
    assert "Hex 12.00" in plain.text()
    plain.click("Ruler")
    plain.drag_over((0, 12), (3, 3), (7, 12))
    assert "35 miles\n7 hexes × 5 miles, from 12.00 to 12.07" in plain.text()
    plain.menu("Grow the map…")
    plain.type("Columns on the left", "2")
    plain.click("Grow")
    assert chart(plain).terrain.shape == (42, 30)
    plain.choose("Map", "The region")
    assert chart(plain).terrain.shape == (10, 8)


def test_a_picture_shows_under_the_map_and_is_kept_but_a_bad_one_is_declined(plain, tmp_path, qtbot):
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("#0000ff"))
    image.save(str(tmp_path / "scan.png"))
    plain.will_choose(tmp_path / "scan.png")
    plain.menu("Choose a picture to trace…")
    (tmp_path / "scan.png").write_text("not a picture")
    plain.menu("Place the picture…")
    plain.type("Terrain over it, in percent", "0")
    plain.click("Apply")
    assert colour_at(plain.screen.view, (3, 3)) == QColor("#0000ff")
    with qtbot.captureExceptions() as raised:
        plain.menu("Choose a picture to trace…")
    assert "scan.png cannot be read as a picture" in str(raised[0][1])
    plain.menu("Remove the picture")
    assert colour_at(plain.screen.view, (3, 3)) == QColor("#dcdcae")


@pytest.mark.parametrize("pointy", [False, True])
@pytest.mark.parametrize("side", [3, 6, 14, 30])
def test_each_hex_is_drawn_where_a_click_finds_it_at_any_zoom(plain, pointy, side):
    desk = plain.screen.desk
    view = plain.screen.view
    cell = (-5, 97)
    desk.act("Make", lambda tx: create_map(tx, "Big", 200, 200, "clear", first_column=-100, pointy=pointy))
    plain.choose("Map", "Big")
    view.zoom(float(np.log(side / view.side) / np.log(1.25)))
    view.centre_on((-3, 99))
    plain.click("Paint")
    pick_terrain(plain, "Ocean")
    plain.drag_over(cell)
    view.selected = None
    view.pan(QPointF(130, 70))
    image = view.grab().toImage()
    assert ask(plain.campaign, hex_report, 2, cell).terrain == "ocean"
    for each in view.atlas.chart.hexmap.grid.within(cell, 2):
        shade = image.pixelColor(view.position_of(each).toPoint())
        assert (shade.blue() > shade.red()) == (each == cell)


def test_realms_merge_at_a_tier_and_hiding_layers_loses_nothing(marches):
    before = marches.campaign.dump()
    view = marches.screen.view
    marches.tab("Layers")
    marches.choose("Realms at the tier of", "Their vassals’ realms")
    assert "Caldwick" in labels(view) and "Oakhanger" not in labels(view)
    marches.choose("Realms at the tier of", "Sovereign realms")
    assert [(each.name, each.size) for each in view.atlas.realms.names] == [("Duchy of Wexmouth", 52)]
    for layer in ("Terrain", "Rivers and roads", "Sites and notes", "Labels", "24-mile hexes"):
        shown = view.grab().toImage()
        marches.click(layer)
        assert view.grab().toImage() != shown
        marches.click(layer)
        assert view.grab().toImage() == shown
    assert marches.campaign.dump() == before


def test_the_layers_are_remembered(marches, demo_file):
    marches.tab("Layers")
    marches.click("24-mile hexes")
    marches.choose("Colour domains by", "Morale")
    marches.quit()
    marches.launch()
    marches.open(demo_file)
    marches.click("Map")
    assert marches.screen.view.atlas.layers == Layers("morale", overlay=True)


def test_the_population_layer_has_a_legend_and_follows_the_month(marches):
    def shown_and_true():
        families = ask(marches.campaign, domain, "Harrowmark").families
        assert f"Harrowmark\n{families:,} families" in labels(marches.screen.view)
        return families

    marches.tab("Layers")
    marches.choose("Colour domains by", "Population")
    assert [each.name for each in legend_entries(marches.screen.view.atlas)][:2] == ["Families", "Under 250"]
    before = shown_and_true()
    marches.click("Month…")
    marches.click("Advance")
    assert shown_and_true() != before


def test_reach_tints_eight_hexes_one_way_and_four_more_another(plain):
    plain.menu("Grow the map…")
    plain.type("Rows at the bottom", "8")
    plain.choose("Covered with", "Clear")
    plain.click("Grow")
    plain.click("Reach")
    plain.drag_over((5, 1))
    view = plain.screen.view
    near, last_near, first_far, last_far, beyond = (colour_at(view, (5, 1 + far)) for far in (2, 7, 10, 11, 14))
    assert near == last_near != first_far == last_far != beyond == QColor("#dcdcae")


def test_hex_note_town_domain_and_ruler_link_to_each_other(marches):
    marches.tab("Key")
    marches.type("Filter hex key", "patrol rota")
    marches.pick("Hex key", "Harrow Keep (stronghold)")
    marches.tab("Hex")
    marches.click("2027")
    assert "Hex 2027" in marches.text()
    marches.click("Hex 1817")
    marches.click("Maud Ferrers")
    assert marches.screen.subject == Subject.CHARACTER
    marches.window.workspace.trail.back()
    marches.click("Harrowmark")
    assert marches.screen.current_id == ask(marches.campaign, domain, "Harrowmark").id


def test_the_players_window_shows_a_hex_only_once_it_is_explored_and_a_site_once_it_is_known(marches):
    marches.click("Show the players")
    window = marches.screen.players
    theirs = window.findChild(MapView)

    def told_of(cell):
        QTest.mouseClick(theirs, LEFT, pos=theirs.position_of(cell).toPoint() + QPoint(1, 1))
        return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())

    assert told_of((32, 9)) == "3209: Unexplored"
    assert told_of((18, 17)) == "1817: Harrow Keep (stronghold). Farmland, Harrowmark"
    marches.click("Fog")
    marches.drag_over((32, 9))
    assert told_of((32, 9)) == "3209: Forested mountains"
    marches.click("Select")
    marches.click("Judge only")
    assert told_of((32, 9)) == "3209: The Sunless Stair (dungeon). Forested mountains"
    marches.click("Undo")
    assert "The Sunless Stair" not in labels(theirs)
    marches.menu("Delete this map")
    assert not window.isVisible()


def test_the_window_exports_for_the_players_unless_told_otherwise(marches, tmp_path):
    marches.will_choose(tmp_path / "ours.svg")
    marches.click("Export the map…")
    marches.choose("Format", "SVG drawing")
    marches.click("Export…")
    drawing = (tmp_path / "ours.svg").read_text(encoding="utf-8")
    assert "Wexmouth" in drawing and "Sunless" not in drawing
    marches.click("Export the map…")
    marches.choose("For", "The judge: everything")
    marches.click("Export…")
    assert marches.dialog.pdf.pageCount() == 2
    marches.choose("Size", "Tiled, ½-inch hexes")
    assert marches.dialog.pdf.pageCount() == 2 + 3 * 2  # about 18 by 16 inches, on sheets of about 7 by 9


def test_a_zoom_stretches_the_map_in_its_place_and_then_sharpens_it(plain, qtbot):
    view = plain.screen.view
    plain.screen.desk.act("Make", lambda tx: create_map(tx, "Big", 20, 20, "clear"))
    plain.choose("Map", "Big")
    plain.click("Paint")
    pick_terrain(plain, "Ocean")
    plain.drag_over((8, 9))
    view.selected = None
    view.grab()
    view.zoom(3, view.position_of((9, 9)))
    stretched = view.grab().toImage()
    for each in view.atlas.chart.hexmap.grid.within((8, 9), 2):
        shade = stretched.pixelColor(view.position_of(each).toPoint())
        assert (shade.blue() > shade.red()) == (each == (8, 9))
    qtbot.waitUntil(lambda: view.grab().toImage() != stretched)
