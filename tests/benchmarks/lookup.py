"""Asking the rules a question. Run: python -m tests.benchmarks.lookup"""

import os
import tomllib
from functools import partial
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.cli import acks
from acks_desktop.ui.shell.search import SearchDialog
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import CHECKOUT, scratch, seconds

QUESTIONS = tomllib.loads((CHECKOUT / "tests" / "reference" / "questions.toml").read_text(encoding="utf-8"))


def shown(work):
    return seconds(lambda: (work(), QApplication.processEvents()))


def asking(window):
    search = window.workspace.ready_search()
    stalls = []
    while search.reading.isActive():
        stalls.append(seconds(QApplication.processEvents))
    print(f"Making the index while idle takes at most {max(stalls):.2f} s at a time")
    window.workspace.search()
    dialog = window.findChild(SearchDialog)
    times = [shown(partial(dialog.box.setText, each[: end + 1])) for each in QUESTIONS for end in range(len(each))]
    dialog.reject()
    print(f"{len(QUESTIONS)} questions typed into Ctrl+K in the demo, {len(times):,} keystrokes")
    print(f"  first {times[0]:.3f} s, median {median(times):.3f} s, slowest {max(times):.3f} s")


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        path = folder / "demo.acks"
        acks(["demo", str(path)], standalone_mode=False)
        window = MainWindow()
        window.show_campaign(Campaign.open(path))
        window.show()
        QApplication.processEvents()
        asking(window)
        window.close()
