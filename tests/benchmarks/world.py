"""Generating realms of each size, then the empire's map and its month. Run: python -m tests.benchmarks.world"""

import os
import resource
import subprocess
import sys
from functools import partial
from statistics import median

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from tests.benchmarks import map_speed
from tests.benchmarks.map_speed import judge
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, do

REALMS = {"principality": (1555, 3), "kingdom": (9331, 18), "empire": (55_987, 60)}  # domains, and seconds allowed
MONTHS = 6
RUNS = 3
_COMMAND = (sys.executable, "-m", "acks_desktop", "generate", "world")


def generate(path, realm):
    """The whole command, from start-up, with the region, the markets and their routes."""
    domains, allowed = REALMS[realm]
    command = [*_COMMAND, str(path), "--realm", realm, "--vassals", "6", "--seed", "1"]
    times = []
    for _ in range(RUNS):
        path.unlink(missing_ok=True)
        times.append(seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)))
    spent = median(times)
    print(f"The {realm}, of {domains:,} domains")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    judge(f"  Time ({1000 * spent / domains:.2f} ms a domain)", spent, allowed, "s")
    judge("  Peak memory", peak, 1024, "MB")


def look(path):
    opening, memory, zooms = map_speed.measure(path)
    for place, (what, most) in enumerate((("Pan", 8), ("Pan, 95th percentile", 16), ("Zoom step", 50))):
        judge(f"{what}, at the worst zoom", max(each[place] for each in zooms.values()), most, "ms")
    print(f"Sharpening, at the worst zoom: {max(each[3] for each in zooms.values()):.2f} ms")
    judge("Opening its map", opening, 1000, "ms")
    judge("Memory that the map adds", memory, 150, "MB")


def play(path):
    with Campaign.open(path) as campaign:
        months = [seconds(partial(do, campaign, advance_months, 1)) for _ in range(MONTHS)]
        print(f"A month {median(months[0::3] + months[1::3]):.2f} s; a season's last {median(months[2::3]):.2f} s")
        judge("Problems that the check finds", len(ask(campaign, problems)), 0, "")


if __name__ == "__main__":
    with scratch() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled already
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "compiled")
        subprocess.run([*_COMMAND, str(folder / "first.acks"), "--realm", "barony"], check=True, capture_output=True)
        empty = seconds(
            partial(subprocess.run, [*_COMMAND[:3], "new", str(folder / "empty.acks")], capture_output=True)
        )
        print(f"Starting up and making an empty campaign, which each time below includes: {empty:.2f} s")
        for name in REALMS:
            generate(folder / f"{name}.acks", name)
        look(folder / "empire.acks")
        play(folder / "empire.acks")
    sys.exit(bool(map_speed.missed))
