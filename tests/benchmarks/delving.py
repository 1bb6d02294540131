"""From a click on a plan of 200 rooms until the move is on the screen. Run: python -m tests.benchmarks.delving"""

import os
import time
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.delves.actions import edit_delve, enter_dungeon, kindle
from acks_desktop.campaign.adventure.world.region_actions import add_dungeon
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.demos.ready_made import create_demo
from acks_desktop.rules.floor_plans.routes import distances
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.floor_plans.view import PlanView
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch

ROOMS = 200
MOVES = 30
STRIDE = 6  # squares, which is a turn for the demo's party


def go_down(tx):
    """Nothing halts the party, so that every move is of the whole stride."""
    add_dungeon(tx, name="The Deeps", form="Tomb", rooms=ROOMS)
    tx.execute("UPDATE room SET cleared = 1")
    enter_dungeon(tx, 1, "The Deeps")
    tx.execute("UPDATE doorway SET state = 'closed' WHERE state != 'open'")
    edit_delve(tx, 1, throws=False)
    for _ in range(2):
        kindle(tx, 1, "lantern")


def next_goal(desk, view):
    """Toward what has not been seen."""
    with desk.read() as reading:
        here = reading.first(Delve).square
    away = distances(view.level.plan, here, lambda door: not door.is_hidden)
    return max(
        (square for square in away if 0 < away[square] <= STRIDE), key=lambda it: (it not in view.level.seen, away[it])
    )


if __name__ == "__main__":
    app = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        create_demo(folder / "demo.acks").close()
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        window.files.open(folder / "demo.acks")
        desk = window.workspace.desk
        desk.act("Go down", go_down)
        desk.go(Link(Subject.DELVE, 1))
        app.processEvents()
        view = window.findChild(PlanView)
        times = []
        for _ in range(MOVES):
            spot = view.position_of(next_goal(desk, view)).toPoint()
            start = time.perf_counter(), time.process_time()
            QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=spot)
            app.processEvents()
            times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
        wall, processor = (median(each) * 1000 for each in zip(*times, strict=True))
        print(f"A move shows in {wall:.0f} ms ({processor:.0f} ms of processor time), the median of {MOVES}")
        window.close()
