"""What the benchmarks share."""

import compileall
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import acks_desktop
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.core.paths import HOME_VARIABLE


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
