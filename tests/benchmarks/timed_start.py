"""One start, in a process of its own, which prints when each thing happened. `startup` runs it.

Arguments: the scene; the time of day at which the process was launched, or "processor"; a campaign; a screen.
"""

import json
import os
import sys
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

STANDS = 2  # seconds, of the welcome page
scene, launched, campaign, subject = sys.argv[1:]
seen = {}
turns = []


def now():
    return time.process_time() if launched == "processor" else time.time() - float(launched)


def paint(window, name):
    QApplication.sendPostedEvents()
    window.repaint()
    seen[name] = now()


def bare(window):
    paint(window, "shown")
    yield


def today(window):
    while not window.workspace:
        yield
    paint(window, "shown")
    while window.workspace.current.is_checking:
        yield
    paint(window, "whole")
    search = window.workspace.ready_search
    while window.loader.is_loading or search().reading.isActive():  # what is done while idle may freeze it too
        yield


def screen(window):
    """It is chosen as soon as Today can be seen."""
    while not window.workspace:
        yield
    paint(window, "today")
    yield
    window.workspace.turn_to(subject)
    while type(window.workspace.current).__name__ == "Screen":
        yield
    paint(window, "shown")


def welcome(window):
    paint(window, "shown")
    until = time.time() + STANDS
    while time.time() < until or (window.loader.is_loading and now() < seen["shown"] + STANDS):
        yield
    chosen = now()
    window.files.open(Path(campaign))
    paint(window, "opened")
    while window.workspace.current.is_checking:
        yield
    paint(window, "whole")
    seen["opened"] -= chosen
    seen["whole"] -= chosen


def watch(_):
    """The real event loop, which takes the scene a step further at each of its turns."""
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    steps = globals()[scene](window)

    def turn():
        is_over = next(steps, "over")
        turns.append(now())
        if is_over:
            freeze = max((after - before for before, after in pairwise(turns)), default=0)
            print(json.dumps(seen | {"freeze": freeze}), flush=True)
            os._exit(0)

    timer = QTimer(interval=2)
    timer.timeout.connect(turn)
    timer.start()
    QTimer.singleShot(0, turn)
    return loop()


loop = QApplication.exec
QApplication.exec = watch
if scene == "bare":
    import sqlmodel  # noqa: F401

    app = QApplication([])
    empty = QMainWindow()
    empty.show()
    app.exec()
else:
    from acks_desktop.launch import main

    sys.argv[1:] = [] if scene == "welcome" else [campaign]
    main()
