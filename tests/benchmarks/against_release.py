"""The fight and the research projects, by turns in this checkout and in the release's, each by its own benchmark.

Run: ACKS_BASELINE=CHECKOUT python -m tests.benchmarks.against_release [TURNS]
"""

import re
import sys
from statistics import median

from tests.benchmarks.measuring import CHECKOUT, baseline, python_in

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


def compare(release, turns):
    for benchmark, patterns in FIGURES.items():
        arguments = ("-m", f"tests.benchmarks.{benchmark}")
        pairs = [(python_in(CHECKOUT, *arguments), python_in(release, *arguments)) for _ in range(turns)]
        for name, pattern in patterns.items():
            now, then = (figure(pattern, printings) for printings in zip(*pairs, strict=True))
            print(f"{name}: {now:.0f} ms, {now / then:.2f} times the release's {then:.0f} ms")


if __name__ == "__main__":
    if release := baseline():
        compare(release, int(sys.argv[1]) if len(sys.argv) > 1 else 3)
