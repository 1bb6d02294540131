"""The tree of an empire, forecasts, and the size of a long campaign. Run: python -m tests.benchmarks.domains"""

import os
from functools import partial
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.forecasts import forecast
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.domains.screen import DomainsScreen
from acks_desktop.ui.theme import apply_theme, dress
from tests.benchmarks.measuring import scratch, seconds
from tests.realms import lived_in, realm
from tests.support import ask, do


def shown(work):
    return seconds(lambda: (work(), QApplication.processEvents()))


class FirstPainting(QObject):
    """Of a table with rows in it."""

    def __init__(self, table):
        super().__init__()
        self.table = table
        self.at = None
        table.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.table.rows.rows and self.at is None:
            self.at = perf_counter()
        return False


def tree(campaign):
    window = QWidget()
    desk = Desk(campaign, window)
    times = []
    for _ in range(5):
        screen = DomainsScreen(desk)
        screen.resize(1230, 660)
        dress(screen)
        screen.show()
        QApplication.processEvents()
        screen.catch_up()
        screen.table.show_rows([])
        painting = FirstPainting(screen.table)
        start = perf_counter()
        opened = shown(screen.refresh_now)
        listed = painting.at - start
        ordered = shown(partial(screen.table.header().setSortIndicator, 0, Qt.SortOrder.DescendingOrder))
        times.append(
            (listed, opened, ordered, shown(partial(screen.findChild(QLineEdit, "filter").setText, "main 12")))
        )
        screen.hide()
    print(
        "55,987 domains: the tree is painted in {:.2f} s, and the emperor's ledger beside it by {:.2f} s;"
        " it sorts in {:.2f} s and filters in {:.2f} s".format(*map(median, zip(*times, strict=True)))
    )


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        with Campaign.create(folder / "empire.acks", 1) as campaign:
            ids = do(campaign, lived_in, realm(7, 6))
            do(campaign, advance_months, 1)
            tree(campaign)
            for name, row in (("a barony", ids[-1]), ("a county of 43 domains", ids[300]), ("the empire", ids[0])):
                print(f"200 runs of 24 months for {name}: {seconds(partial(ask, campaign, forecast, row, 24)):.2f} s")
        with Campaign.create(folder / "decade.acks", 1) as campaign:
            do(campaign, lived_in, realm(5, 6))
            for _ in range(120):
                do(campaign, advance_months, 1, take_defaults=True)
            print(f"Ten years of 1,555 domains, a month at a time: {campaign.path.stat().st_size / 1e6:.1f} MB")
