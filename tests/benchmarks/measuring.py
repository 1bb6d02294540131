"""What the benchmarks share."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import acks_desktop
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.core.paths import HOME_VARIABLE

CHECKOUT = Path(__file__).parents[2]
BASELINE_VARIABLE = "ACKS_BASELINE"


@contextmanager
def scratch():
    """A folder for the run's campaigns, backups and preferences. The code is compiled, as an installed app's is."""
    compileall.compile_dir(Path(acks_desktop.__file__).parent, quiet=1)
    collect_rarely()
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        yield Path(folder)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def baseline():
    """The checkout to compare with, compiled like this one, if the environment names one."""
    if BASELINE_VARIABLE not in os.environ:
        print(f"Set {BASELINE_VARIABLE} to a checkout of the release, to compare with it.")
        return None
    checkout = Path(os.environ[BASELINE_VARIABLE]).resolve()
    if not (checkout / "acks_desktop").is_dir():
        sys.exit(f"{BASELINE_VARIABLE} names {checkout}, which is no checkout of ACKS Desktop.")
    compileall.compile_dir(checkout / "acks_desktop", quiet=1)
    return checkout


def python_in(checkout, *arguments):
    """What a new Python prints, which has that checkout's packages in place of this one's."""
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=checkout, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
