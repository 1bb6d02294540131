"""Starting, beside a bare script and beside the release. Run: python -m tests.benchmarks.startup [--wall]"""

import json
import os
import sys
import time
from statistics import median

from acks_desktop.ui.screens import SCREENS
from tests.benchmarks.measuring import CHECKOUT, baseline, python_in, scratch, seconds

RUNS = 5
BY_THE_WALL = "--wall" in sys.argv


def start(scene, campaign, subject=""):
    launched = time.time() if BY_THE_WALL else "processor"
    return json.loads(python_in(CHECKOUT, "-m", "tests.benchmarks.timed_start", scene, launched, campaign, subject))


def command(checkout, *words):
    before = sum(os.times()[2:4])
    wall = seconds(lambda: python_in(checkout, "-m", "acks_desktop", *words))
    return wall if BY_THE_WALL else sum(os.times()[2:4]) - before


def medians(runs):
    return {key: median(run[key] for run in runs) for key in runs[0]}


def beside_bare(scenes):
    """Each start is compared with the bare script's just before and after it, since the machine's speed drifts."""
    before = start("bare", "")["shown"]
    for name, scene in scenes.items():
        figures = start(*scene)
        after = start("bare", "")["shown"]
        bare = (before + after) / 2
        yield name, figures | {"bare": bare} | {f"{key} ratio": taken / bare for key, taken in figures.items()}
        before = after


def window(demo):
    scenes = {name: (name, demo) for name in ("today", "welcome")}
    scenes |= {entry.title: ("screen", demo, entry.subject) for entry in SCREENS[1:]}
    rounds = [dict(beside_bare(scenes)) for _ in range(RUNS)]
    figures = {name: medians([each[name] for each in rounds]) for name in scenes}
    today = figures.pop("today")
    welcome = figures.pop("welcome")

    def until(event, seen):
        return f"{seen[event]:.2f} s, {seen[f'{event} ratio']:.2f} times"

    print(f"The bare script: {today['bare']:.2f} s")
    print(f"The welcome page: {until('shown', welcome)}")
    print(f"The demo from there: {welcome['opened']:.2f} s; with warnings {welcome['whole']:.2f} s")
    print(f"Straight into the demo: {until('shown', today)}; with warnings {until('whole', today)}")
    print(f"The longest freeze on Today: {today['freeze']:.2f} s")
    for title, screen in figures.items():
        print(f"  {title}, chosen at once: {until('shown', screen)}; longest freeze {screen['freeze']:.2f} s")


def commands(folder, release):
    """Each checkout lists the domains of its own demo, so that neither upgrades a file."""
    checkouts = {"now": CHECKOUT, "release": release}
    for name, checkout in checkouts.items():
        command(checkout, "demo", folder / f"{name}.acks")
    works = {
        "acks new": lambda name, run: ("new", folder / f"{name} {run}.acks"),
        "acks list domains": lambda name, _: ("list", "domains", folder / f"{name}.acks"),
    }
    for title, words in works.items():
        runs = [{name: command(each, *words(name, run)) for name, each in checkouts.items()} for run in range(RUNS)]
        now, then = medians(runs).values()
        print(f"{title}: {now:.2f} s, {now / then:.2f} times the release's {then:.2f} s")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    with scratch() as folder:
        command(CHECKOUT, "demo", folder / "demo.acks")
        window(folder / "demo.acks")
        if release := baseline():
            commands(folder, release)
