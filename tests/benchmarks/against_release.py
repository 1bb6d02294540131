"""The fight and the research projects, in this checkout and in the release's, each by its own benchmark.

The two take turns at every key or month, so that a change in the machine's speed falls on both.

Run: ACKS_BASELINE=CHECKOUT python -m tests.benchmarks.against_release [RUNS]
"""

import os
import re
import sys
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen

from tests.benchmarks.measuring import CHECKOUT, baseline

FIGURES = {  # by benchmark: where each figure, in milliseconds, is in what it prints
    "combat": {
        "An attack's median": r"^attack .* median +([\d.]+)",
        "The worst key of any kind": r"worst +([\d.]+)",
    },
    "research": {
        "What 200 projects add, 48 ending": r"which 48 end: (-?\d+) ms",
        "The same, of processor time": r"which 48 end: .*\((-?\d+) ms",
    },
}


def figure(pattern, printings):
    """The median, over the runs, of the largest that each printed."""
    return median(max(map(float, re.findall(pattern, each, re.MULTILINE))) for each in printings)


def until_it_waits(run):
    """What it prints, and whether an empty line then says that it awaits its turn."""
    printed = ""
    for line in run.stdout:
        if line == "\n":
            return printed, True
        printed += line
    return printed, False


def by_turns(benchmark, checkouts):
    """What each prints."""
    command = [sys.executable, "-P", Path(__file__).with_name("by_turns.py"), benchmark]
    printed = {}
    for each in checkouts:
        run = Popen(command, cwd=each, env=os.environ | {"PYTHONPATH": str(each)}, stdin=PIPE, stdout=PIPE, text=True)
        printed[run] = until_it_waits(run)[0]
    running = list(printed)
    while running:
        run = running.pop(0)
        print(file=run.stdin, flush=True)
        more, is_waiting = until_it_waits(run)
        printed[run] += more
        if is_waiting:
            running.append(run)
    if any(run.wait() for run in printed):
        sys.exit(f"{benchmark} failed.")
    return list(printed.values())


def compare(release, runs):
    for benchmark, patterns in FIGURES.items():
        pairs = [by_turns(benchmark, (CHECKOUT, release)) for _ in range(runs)]
        for name, pattern in patterns.items():
            now, then = (figure(pattern, printings) for printings in zip(*pairs, strict=True))
            print(f"{name}: {now:.0f} ms, {now / then:.2f} times the release's {then:.0f} ms")


if __name__ == "__main__":
    if release := baseline():
        compare(release, int(sys.argv[1]) if len(sys.argv) > 1 else 3)
