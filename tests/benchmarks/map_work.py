"""Moving hexes, printing a map, and a map's history: `python -m tests.benchmarks.map_work`.

Times are of the processor, and `--wall` uses the clock instead; the preview's are always by the clock.
It exits 1 if a target is missed.
"""

import random
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise, product
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.realm_actions import conquer
from acks_desktop.campaign.records.maps.history import recorded_months
from acks_desktop.campaign.records.maps.moving_actions import move_hexes
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps import exports
from acks_desktop.ui.screens.maps.dialogs import map_preview
from acks_desktop.ui.screens.maps.screen import MapScreen
from acks_desktop.ui.theme import apply_theme, dress
from tests.benchmarks import map_speed
from tests.benchmarks.map_speed import judge, timed
from tests.benchmarks.measuring import scratch
from tests.support import ask, do

MONTHS = 120
BEAT = 10  # milliseconds


def acks(*arguments):
    subprocess.run([sys.executable, "-m", "acks_desktop", *map(str, arguments)], check=True, capture_output=True)


def move(path):
    """A square of the large map goes beyond its far corner, onto land that has been cleared of settlements."""
    map_speed.build(path, *map_speed.MAPS["large"])
    with Campaign.open(path) as campaign:
        do(campaign, lambda tx: tx.execute("DELETE FROM site WHERE col BETWEEN 301 AND 400"))
        window = QWidget()
        screen = MapScreen(Desk(campaign, window))
        screen.resize(1600, 1000)
        dress(screen)
        screen.show()
        screen.refresh_now()
        cells = list(product(range(101, 201), repeat=2))
        times = []
        for _ in range(3):
            moved = timed(partial(do, campaign, move_hexes, 1, cells, (101, 101), (301, 301)))
            times.append((moved, moved + timed(lambda: (screen.refresh_now(), screen.repaint()))))
            campaign.undo()
        for widget in (screen, window):
            widget.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    saved, shown = map(median, zip(*times, strict=True))
    judge("Moving 10,000 of 250,000 hexes, saved", saved, 500, "ms")
    print(f"  with the map loaded and drawn again: {shown:,.0f} ms")


def print_demo(path):
    def export(paper, inches):
        exports.export_map(map_speed.atlas_of(path), path.with_suffix(".pdf"), paper, inches)

    for paper, inches in (("letter", 0), ("a2", 0), ("letter", 1)):
        spent = median(timed(partial(export, paper, inches)) for _ in range(3))
        judge(f"The demo's map PDF, {paper}{', tiled with 1-inch hexes' if inches else ''}", spent, 1000, "ms")


def longest_stall(work):
    """In milliseconds, while something is done and for a second afterwards."""
    beats = [time.perf_counter()]
    heart = QTimer(interval=BEAT)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    work()
    rest = QEventLoop()
    QTimer.singleShot(1000, rest.quit)
    rest.exec()
    return 1000 * max(later - earlier for earlier, later in pairwise(beats))


def preview(name, path):
    window = QWidget()
    window.resize(1366, 768)
    dialog = map_preview(window, name, map_speed.atlas_of(path))
    dress(dialog)
    dialog.show()
    sizes = dialog.options.fields["inches"].widget

    def choose(index):
        sizes.setCurrentIndex(index)
        sizes.activated.emit(index)

    stall = max(longest_stall(partial(choose, index)) for index in (3, 1, 0))
    judge(f"The preview's longest stall, as the size of {name} changes", stall, 500, "ms")
    dialog.close()


def ten_years(path):
    """Every month a hex changes hands and a domain changes its liege, so that each month's map must be kept."""
    dice = random.Random(1)
    with Campaign.open(path) as campaign:
        query = "SELECT col, row, domain_id FROM claim WHERE domain_id NOT IN (SELECT ifnull(liege_id, 0) FROM domain)"
        claims = ask(campaign, lambda view: view.rows(query))
        for _ in range(MONTHS):
            (col, row, loser), (_, _, winner) = dice.sample(claims, 2)
            do(campaign, claim_hexes, 1, [(col, row)], winner)
            do(campaign, conquer, loser, liege_id=1)
            do(campaign, advance_months, 1, take_defaults=True)
        assert len(ask(campaign, recorded_months)) == MONTHS
        sizes = "SELECT (SELECT sum(length(holders)) FROM pastborders) + (SELECT sum(length(domains)) FROM pastrealms)"
        kept = ask(campaign, lambda view: view.value(sizes))
    judge(f"Ten years of 1,555 domains on a map ({kept / 1e6:.1f} MB of maps)", path.stat().st_size / 1e6, 30, "MB")


if __name__ == "__main__":
    application = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        acks("demo", folder / "demo.acks")
        acks("generate", "world", folder / "realm.acks", "--realm", "principality", "--vassals", 6, "--seed", 1)
        move(folder / "large.acks")
        print_demo(folder / "demo.acks")
        preview("the demo's map", folder / "demo.acks")
        preview("a principality's", folder / "realm.acks")
        ten_years(folder / "realm.acks")
    sys.exit(bool(map_speed.missed))
