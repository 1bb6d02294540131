"""The grid of domains against the tree, and the month's review, at 55,987 domains. In processor time."""

from functools import partial
from statistics import median
from time import process_time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.review import Amendments, play_month
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.domains.grid import DomainGrid
from acks_desktop.ui.screens.domains.screen import DomainsScreen
from acks_desktop.ui.theme import apply_theme, dress
from tests.benchmarks.measuring import scratch
from tests.realms import lived_in, realm
from tests.support import ask, do


def spent(work):
    start = process_time()
    work()
    QApplication.processEvents()
    return process_time() - start


def in_turn(widget, table, refresh):
    widget.resize(1230, 660)
    dress(widget)
    widget.show()
    refresh()
    table.show_rows([])
    opened = spent(refresh)
    ordered = spent(partial(table.header().setSortIndicator, 0, Qt.SortOrder.DescendingOrder))
    filtered = spent(partial(widget.findChild(QLineEdit, "filter").setText, "main 12"))
    widget.hide()
    return opened, ordered, filtered


def rehearse(campaign, action, *arguments):
    with campaign.step("Try", rehearsal=True) as tx:
        action(tx, *arguments)


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    with scratch() as folder, Campaign.create(folder / "empire.acks", 1) as campaign:
        ids = do(campaign, lived_in, realm(7, 6))
        do(campaign, advance_months, 1)
        window = QWidget()
        desk = Desk(campaign, window)
        times = {"tree": [], "grid": []}
        for _ in range(3):
            tree = DomainsScreen(desk)
            grid = DomainGrid(desk)
            times["tree"].append(in_turn(tree, tree.table, tree.refresh_now))
            times["grid"].append(in_turn(grid, grid.grid, partial(ask, campaign, grid.refresh)))
        for name, runs in times.items():
            medians = map(median, zip(*runs, strict=True))
            print("The {} opens in {:.2f} s, sorts in {:.2f} s and filters in {:.2f} s".format(name, *medians))
        grid = DomainGrid(desk)
        ask(campaign, grid.refresh)
        grid.grid.go_to(ids[0], [each.title for each in grid.grid.rows.layout.columns].index("Land, gp"))
        print(f"Filling a column takes {spent(partial(grid.grid.fill_down, to_the_end=True)):.2f} s")
        print(f"A month takes {spent(partial(rehearse, campaign, advance_months, 1)):.2f} s")
        print(f"With its review, {spent(partial(rehearse, campaign, play_month, Amendments())):.2f} s")
