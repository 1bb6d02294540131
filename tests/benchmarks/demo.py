"""Making the demo, as a whole command, beside the release. Run: python -m tests.benchmarks.demo"""

from statistics import median

from tests.benchmarks.measuring import CHECKOUT, baseline, python_in, scratch, seconds

RUNS = 5


def make(checkout, path):
    path.unlink(missing_ok=True)
    return seconds(lambda: python_in(checkout, "main.py", "demo", path))


if __name__ == "__main__":
    checkouts = [each for each in (CHECKOUT, baseline()) if each]
    with scratch() as folder:
        runs = [[make(checkout, folder / "demo.acks") for checkout in checkouts] for _ in range(RUNS)]
    now, *before = map(median, zip(*runs, strict=True))
    print(f"acks demo {now:.2f} s", *(f"({now / each:.2f} times the release's {each:.2f} s)" for each in before))
