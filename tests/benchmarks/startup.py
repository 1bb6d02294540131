"""Time until the window has painted, beside a bare script. Run: python -m tests.benchmarks.startup"""

import os
import subprocess
import sys
from statistics import median

from acks_desktop.campaign.demos.ready_made import create_demo
from tests.benchmarks.measuring import scratch, seconds

RUNS = 9
# Each script runs the real event loop, and exits at the first painting of a widget of the named class.
WATCH = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
def look():
    for window in QApplication.topLevelWidgets():
        shown = [window, window.centralWidget()] if hasattr(window, "centralWidget") else []
        if any(type(each).__name__ == "{widget}" and each.isVisible() for each in shown):
            window.repaint()
            os._exit(0)
    QTimer.singleShot(1, look)
loop = QApplication.exec
QApplication.exec = lambda *_: (QTimer.singleShot(0, look), loop())[1]
"""
BARE = """
import sqlmodel
from PySide6.QtWidgets import QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
app.exec()
"""
APP = "from acks_desktop.launch import main; main()"


def start(widget, script, *arguments):
    command = [sys.executable, "-c", WATCH.format(widget=widget) + script, *arguments]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True, timeout=60))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with scratch() as folder:
        create_demo(folder / "demo.acks").close()
        runs = [
            (start("QMainWindow", BARE), start("Welcome", APP), start("Workspace", APP, folder / "demo.acks"))
            for _ in range(RUNS)
        ]
    bare, welcome, demo = map(median, zip(*runs, strict=True))
    print(f"Bare script {bare:.2f} s")
    print(
        f"Welcome page {welcome:.2f} s ({welcome / bare:.2f} times); the demo, on Today "
        f"{demo:.2f} s ({demo / bare:.2f} times)"
    )
