"""Bringing a module in, with the mouse."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.rules.floor_plans.plan import Door
from acks_desktop.ui.floor_plans.view import PlanView

LEFT = Qt.MouseButton.LeftButton


def drag(judge, *squares):
    view = judge.screen.findChild(PlanView)
    points = [view.position_of(each).toPoint() for each in squares]
    QTest.mousePress(view, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(view, point)
    QTest.mouseRelease(view, LEFT, pos=points[-1])
    judge.settle()


def test_a_key_is_pasted_and_its_rooms_are_outlined_and_joined(in_empty):
    judge = in_empty
    judge.window.workspace.desk.go(Link(Subject.DUNGEON))
    judge.settle()
    judge.click("An empty one, for a module…")
    judge.type("Name", "The Pit")
    judge.click("Begin")
    judge.menu("Paste its key…")
    judge.find("The key").setPlainText("1. Hall. Bare.\n2. Shrine. An idol.")
    judge.click("Read it")
    judge.click("Room")
    drag(judge, (2, 2), (5, 4))
    drag(judge, (10, 2), (12, 4))
    judge.click("Corridor")
    drag(judge, (5, 3), (10, 3))
    view = judge.screen.findChild(PlanView)
    judge.click("Door")
    QTest.mouseClick(view, LEFT, pos=view.position_of((10, 3)).toPoint() - QPoint(int(view.side * 0.4), 0))
    judge.settle()
    assert view.level.plan.doors == {((5, 3), (6, 3)): Door(), ((9, 3), (10, 3)): Door(state="stuck")}
    assert [(each.number, each.name) for each in view.level.rooms.values()] == [(1, "Hall"), (2, "Shrine")]
    assert "West: a stuck door, to a passage to room 1" in judge.text()
    judge.menu("Undo")
    judge.menu("Undo")
    assert (view.level.plan.doors, len(view.level.plan.areas)) == ({}, 12 + 9)
