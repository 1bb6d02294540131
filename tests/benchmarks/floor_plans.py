"""Making up a plan of 200 rooms, and panning it. Run: python -m tests.benchmarks.floor_plans"""

import os
import time
from functools import partial
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.floor_plans.queries import PlacedRoom, ShownLevel
from acks_desktop.core.dice import Cup
from acks_desktop.rules.floor_plans.generating import generate_plan
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.ui.floor_plans.view import PlanView

ROOMS = 200


def seconds(work):
    """Of processor time. All of it is done on one thread."""
    start = time.process_time()
    work()
    return time.process_time() - start


def frame(view):
    view.pan(QPointF(6, 4))
    view.repaint()


if __name__ == "__main__":
    app = QApplication([])
    for name in ("built", "natural"):
        make = partial(generate_plan, ROOMS, standard_rulebook().dungeons.plans[name], True, Cup(b"plan"))
        making = seconds(make)
        rooms = {area: PlacedRoom(area, area, "", area % 3 == 0, False, True) for area in range(1, ROOMS + 1)}
        view = PlanView()
        view.resize(1000, 700)
        view.show()
        level = ShownLevel(1, 1, "", make(), rooms)
        showing = seconds(lambda view=view, level=level: (view.show_level(level), view.repaint(), app.processEvents()))
        frames = []
        for steps in (0, 4, 4):
            view.zoom(steps)
            view.sharpen()
            frames.append(median(seconds(partial(frame, view)) for _ in range(30)))
        print(f"{name}: made up in {making:.2f} s, shown in {showing:.2f} s; a frame {max(frames) * 1000:.1f} ms")
