"""Searching the largest empire, and a Journal of 500,000 lines. Run: python -m tests.benchmarks.search"""

import os
from functools import partial
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.cli import acks
from acks_desktop.ui.shell.search import SearchDialog
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, do

LINES = 500_000
PHRASES = (
    "a",
    "e r",
    "barony of",
    "castle",
    "fireball",
    "hex 101101",
    "advance a month",
    "save against poison",
    "zzzz",
)


def shown(work):
    return seconds(lambda: (work(), QApplication.processEvents()))


def typing(window):
    names = ask(window.workspace.desk.campaign, lambda view: view.rows("SELECT name FROM domain WHERE id % 11000 = 0"))
    search = window.workspace.ready_search()
    stalls = []
    while search.reading.isActive():
        stalls.append(seconds(QApplication.processEvents))
    print(
        f"Reading names while idle takes {sum(each for each in stalls if each > 1e-3):.2f} s, at most "
        f"{max(stalls):.2f} s at a time"
    )
    opened = shown(window.workspace.search)
    dialog = window.findChild(SearchDialog)
    opened += shown(partial(dialog.box.setText, "q"))
    phrases = (*PHRASES, *(name for (name,) in names))
    times = [shown(partial(dialog.box.setText, each[: end + 1])) for each in phrases for end in range(len(each))]
    dialog.reject()
    print(f"55,987 domains: the first search takes {opened:.2f} s with its first letter")
    print(f"  {len(times)} keystrokes: median {median(times):.3f} s, slowest {max(times):.3f} s")


def write_history(tx):
    for start in range(0, LINES, 10_000):
        topic = "dice" if start % 20_000 else "domains"
        for n in range(10_000):
            tx.note(topic, f"Morale in domain {n} fell to apathetic", Link(Subject.DOMAIN, n % 5000 + 1))
        tx.outcome.events.clear()


def journal(window):
    desk = window.workspace.desk
    do(desk.campaign, write_history)
    steps = {
        "opens": partial(desk.go, Link(Subject.JOURNAL)),
        "takes a note": lambda: desk.act("Note", partial(write_note, text="Seen at [[0102]]")),
        "shows one domain": partial(desk.go, Link(Subject.DOMAIN_HISTORY, 77)),
        "goes to its oldest line": partial(desk.go, Link(Subject.JOURNAL, 1)),
        "reads every line for a word": partial(ask, desk.campaign, happenings, 500, words="zzzz"),
    }
    print(f"A Journal of {LINES:,} lines")
    for name, step in steps.items():
        print(f"  {name} in {shown(step):.2f} s")


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        path = folder / "empire.acks"
        wish = ["--realm", "empire", "--vassals", "6", "--seed", "1"]
        acks(["generate", "world", str(path), *wish], standalone_mode=False)
        window = MainWindow()
        window.show_campaign(Campaign.open(path))
        window.show()
        QApplication.processEvents()
        typing(window)
        journal(window)
        window.close()
