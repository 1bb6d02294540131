"""Each edit is made with the mouse, undone, redone, and still there when the campaign is opened again."""

import sys
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from acks_desktop.campaign.adventure.travel.actions import take_off_map
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing import Arms, Livery
from acks_desktop.campaign.records.maps.drawing_actions import set_picture
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.campaign.records.maps.queries import hex_report
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.sinkholes import Sinkhole
from acks_desktop.ui.maps.own_pictures import square_png
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.screens.maps.drags import handles
from tests.support import ask, domain
from tests.ui.judge import LEFT

PLAIN = Qt.KeyboardModifier.NoModifier
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">{}</svg>'


@pytest.fixture
def marches(in_demo):
    in_demo.click("Map")
    return in_demo


def chart(judge):
    return ask(judge.campaign, load_chart, judge.screen.map_id)


def report(judge, cell):
    return ask(judge.campaign, hex_report, judge.screen.map_id, cell)


def rows(judge, table, **equal):
    return ask(judge.campaign, lambda view: view.all(table, **equal))


def state(judge):
    tables = ("hexmap", "terrainblock", "fogblock", "claim", "site", "maplabel", "mappath", "hexnote", "hexdetail")
    tables += ("heraldry", "mapicon", "ownterrain", "inset", "sinkhole", "market")
    return ask(judge.campaign, lambda view: [view.rows(f"SELECT * FROM {table}") for table in tables])


@contextmanager
def one_step(judge):
    before = state(judge)
    yield
    after = state(judge)
    assert after != before
    judge.campaign.undo()
    assert state(judge) == before
    judge.campaign.redo()
    assert state(judge) == after


def reopen(judge):
    before = state(judge)
    path = judge.campaign.path
    judge.quit()
    judge.launch()
    judge.open(path)
    assert state(judge) == before


def drag(judge, *positions, holding=PLAIN):
    view = judge.screen.view
    QTest.mousePress(view, LEFT, holding, positions[0].toPoint())
    for position in positions[1:]:
        QTest.mouseMove(view, position.toPoint())
    view.repaint()
    QTest.mouseRelease(view, LEFT, holding, positions[-1].toPoint())
    judge.settle()


def right_click(judge, cell, entry):
    view = judge.screen.view
    QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=view.position_of(cell).toPoint())
    menu = QApplication.activePopupWidget()
    actions = [each for top in menu.actions() for each in (top.menu().actions() if top.menu() else [top])]
    action = next(each for each in actions if each.text().startswith(entry))
    menu.close()
    action.trigger()
    judge.settle()


def name_on(view, text):
    placed = next(each for each in view.map_painter.lettering.within(view.area()) if each.label.text == text)
    return view.position_at(view.map_painter.projection.point(placed.middle))


def test_sites_names_and_paths_are_dragged_and_styled(marches):
    view = marches.screen.view
    view.centre_on((14, 14), 18)
    with one_step(marches):
        marches.drag_over((13, 14), (12, 13))
    assert [(each.col, each.row) for each in rows(marches, Market, name="Cald")] == [(12, 13)]
    with one_step(marches):
        drag(marches, name_on(view, "Saltings"), view.position_of((7, 8)))
    saltings = next(site for site in chart(marches).sites if site.name == "Saltings")
    assert saltings.cell == (7, 10)
    assert saltings.look.shift == pytest.approx((0, -2 * 3**0.5), abs=0.1)
    marches.drag_over((17, 7))
    handle = next(each for each in handles(view) if each.cell == (17, 8))
    with one_step(marches):
        drag(marches, view.position_at(handle.point), view.position_of((19, 8)))
    assert "river" in [each.kind for each in report(marches, (19, 8)).paths]
    with one_step(marches):
        right_click(marches, (6, 19), "Add a label here")
        marches.type("Name", "The Downs")
        marches.click("Add")
    with one_step(marches):
        drag(marches, name_on(view, "The Downs†"), view.position_of((14, 20)))
    with one_step(marches):
        right_click(marches, (14, 20), "Change The Downs")
        for field, typed in (("Size, in hexes", "0.8"), ("Angle, clockwise", "-20"), ("Curve, in degrees", "45")):
            marches.type(field, typed)
        marches.click("Apply")
    assert (chart(marches).labels[-1].cell, chart(marches).labels[-1].look[:3]) == ((14, 20), (0.8, -20, 45))
    with one_step(marches):
        right_click(marches, (10, 18), "Colour and arms")
        marches.type("Colour on the map", "#2244aa")
        marches.choose("Shield", "Blue")
        marches.choose("Emblem", "Star")
        marches.click("Apply")
    eyot = ask(marches.campaign, domain, "Nether Eyot").id
    assert chart(marches).liveries[eyot] == Livery("#2244aa", Arms("azure", charge="star"))
    with one_step(marches):
        right_click(marches, (19, 12), "Add a sinkhole here")
        marches.type("Name", "Gallows Hill")
        marches.click("Add")
    assert [(each.col, each.row) for each in rows(marches, Sinkhole, name="Gallows Hill")] == [(19, 12)]
    with one_step(marches):
        marches.choose("This hex’s classification", "Civilized")
    assert report(marches, (19, 12)).own_classification == "civilized"
    marches.drag_over((18, 17))
    assert "Who is here" in marches.text()
    reopen(marches)


def test_selected_hexes_are_moved_pasted_cleared_revealed_claimed_founded_on_and_cropped_to(marches):
    screen = marches.screen
    view = screen.view
    selection = screen.area.selection
    screen.desk.act("Make", lambda tx: create_map(tx, "Isles", 8, 8, "ocean"))
    marches.click("Area")
    marches.drag_over((34, 25), (36, 27))
    drag(marches, view.position_of((37, 25)), view.position_of((37, 26)), holding=Qt.KeyboardModifier.ShiftModifier)
    assert len(selection) == 9 + 2
    with one_step(marches):
        marches.drag_over((35, 26), (31, 26))
    assert ([each.name for each in report(marches, (31, 26)).sites], report(marches, (35, 26)).terrain) == (
        ["Cinder Court"],
        "",
    )
    marches.menu("Undo")
    assert ((35, 26) in selection, (31, 26) in selection) == (True, False)
    marches.menu("Redo")
    assert ((35, 26) in selection, (31, 26) in selection) == (False, True)
    right_click(marches, (31, 26), "Copy")
    with one_step(marches):
        right_click(marches, (31, 26), "Reveal")
    assert report(marches, (30, 25)).fog == Fog.EXPLORED
    with one_step(marches):
        right_click(marches, (31, 26), "Found a domain on them")
        marches.type("Name", "Ashfold")
        marches.click("Found")
    assert np.count_nonzero(chart(marches).holders == report(marches, (31, 26)).holder.id) == 11
    view.fit()
    marches.click("Area")
    marches.choose("Select by", "A hex’s terrain")
    marches.drag_over((23, 13))
    assert len(selection) == 5  # the lake
    with one_step(marches):
        right_click(marches, (23, 13), "Clear")
    assert report(marches, (22, 14)).terrain == ""
    marches.choose("Select by", "A hex’s domain and vassals")
    marches.drag_over((8, 15))
    assert len(selection) == 52
    marches.choose("Select by", "Drawing round them")
    marches.drag_over((30, 2), (34, 2), (34, 6), (30, 6))
    assert ((32, 4) in selection, (36, 4) in selection) == (True, False)
    with one_step(marches):
        right_click(marches, (32, 4), "Claim for a domain")
        marches.type("Domain", "Vigil")
        marches.click("Lift the fog too")
        marches.click("Claim")
    assert (report(marches, (32, 4)).holder.name, report(marches, (32, 4)).fog) == ("Vigil", Fog.EXPLORED)
    with one_step(marches):
        right_click(marches, (32, 4), "Crop")
    assert chart(marches).hexmap.first_column == 30
    marches.choose("Map", "Isles")
    with one_step(marches):
        right_click(marches, (4, 4), "Paste here")
    assert [(site.name, site.secret) for site in chart(marches).sites] == [("Cinder Court", True)]
    reopen(marches)


def test_a_detail_map_is_stepped_into_and_out_of_and_the_slider_shows_old_borders(marches):
    screen = marches.screen
    view = screen.view
    with one_step(marches):
        right_click(marches, (13, 14), "Make a detail map")
        marches.click("Make it")
    assert (chart(marches).hexmap.name, chart(marches).hexmap.miles) == ("Around Cald", 1.5)
    marches.click("Step out")
    assert (screen.map_id, view.selected) == (1, (13, 14))
    marches.click("Step into Around Cald")
    assert [site.name for site in report(marches, view.selected).sites] == ["Cald"]
    marches.click("Step out")
    vigil = ask(marches.campaign, domain, "Vigil").id
    screen.desk.act("Conquer", lambda tx: claim_hexes(tx, 1, [(13, 14)], vigil))
    marches.click("Through time")
    marches.click("The month before")
    assert "Hex 1314 was in Caldwick, a vassal of Duchy of Wexmouth" in marches.text()
    assert view.tracks[0].cells[0] == (8, 16)
    marches.choose("Show through time", "Morale")
    assert view.atlas.shading.title == "Morale"
    QTest.keyClick(marches.find("Month", QSlider), Qt.Key.Key_End)
    assert view.atlas.chart.holders[12, 13] == vigil
    reopen(marches)


def test_claiming_counts_down_and_offers_to_lift_the_fog_with_its_options_in_view(marches):
    marches.screen.desk.act("Grant", lambda tx: setattr(domain(tx, "Vigil"), "unplaced_hexes", 3))
    marches.click("Claim")
    marches.choose("Claim for", "Vigil")
    marches.tab("Layers")
    assert "3 hexes still to place" in marches.text()
    marches.drag_over((38, 3), (38, 4))
    assert "1 hex still to place" in marches.text()
    with one_step(marches):
        marches.click("Lift the fog from 2 hexes")
    assert report(marches, (38, 4)).fog == Fog.EXPLORED


def test_own_icons_and_terrain_pictures_are_drawn_and_a_broken_tracing_is_told_of(marches, tmp_path):
    view = marches.screen.view
    (tmp_path / "Obelisk.svg").write_text(DRAWING.format('<rect width="9" height="9" fill="#ff00ff"/>'))
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(QColor("#00ffff"))
    picture.save(str(tmp_path / "crystal.png"))
    marches.click("Site")
    marches.will_choose(tmp_path / "Obelisk.svg")
    with one_step(marches):
        marches.click("Add an icon…")
    with one_step(marches):
        marches.drag_over((20, 3))
    marches.click("Paint")
    marches.will_choose(tmp_path / "crystal.png")
    with one_step(marches):
        marches.click("Draw this terrain with a picture…")
    marches.drag_over((30, 20))
    shown = view.grab().toImage()
    colours = [
        shown.pixelColor((view.position_of(cell) + QPointF(1, 1)).toPoint()).name() for cell in ((20, 3), (30, 20))
    ]
    assert colours == ["#ff00ff", "#00ffff"]
    marches.screen.desk.act("Trace", lambda tx: set_picture(tx, 1, b"\x89PNG\r\n\x1a\n", 10, 10))
    marches.settle()
    assert "The picture to trace cannot be read as a picture" in marches.text()
    reopen(marches)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", "words", "a.png cannot be read as a picture"),
        ("a.svg", "<svg", "a.svg is damaged or cut short"),
        ("a.svg", "<html/>", "a.svg cannot be read as an SVG drawing"),
        ("a.svg", DRAWING.format('<image x:href="beside.png"/>'), "refers to “beside.png”"),
        ("a.svg", DRAWING.format("<style>@import 'more.css';</style>"), "refers to “more.css”"),
        ("a.svg", '<!DOCTYPE svg [<!ENTITY e "x">]><svg/>', "declares XML entities"),
        ("a.svg", DRAWING.format(" " * 2**20), "1 MB"),
    ],
    ids=range(7),
)
def test_an_icon_that_cannot_be_used_is_refused_with_the_cause(qapp, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(Refusal, match=cause):
        square_png(tmp_path / name, fills=False)


def test_a_refused_drag_is_told_in_the_window_and_writes_nothing_to_the_terminal(marches, monkeypatch, capfd):
    told = []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: told.append(str(error)))
    marches.click("Area")
    marches.drag_over((1, 5), (4, 7))
    before = state(marches)
    marches.drag_over((4, 6), (1, 6))
    assert (len(told), state(marches)) == (1, before)
    assert "Error calling" not in told[0] + capfd.readouterr().err


def test_travel_opens_on_the_party_and_placing_it_moves_nothing(in_demo):
    in_demo.click("Adventure")
    in_demo.tab("Travel")
    view = in_demo.find("Map", MapView)
    assert (view.position_of((18, 17)) - QPointF(view.rect().center())).manhattanLength() < 10
    in_demo.screen.desk.act("Leave", lambda tx: take_off_map(tx, 1))
    view.fit()
    in_demo.settle()
    before = view.side, view.mapToGlobal(view.position_of((13, 14)))
    in_demo.drag_over((13, 1))
    assert view.tokens[0].cell == (13, 1)
    assert (view.side, view.mapToGlobal(view.position_of((13, 14)))) == before
