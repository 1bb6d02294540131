"""What the benchmarks share."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from acks_desktop.core.paths import HOME_VARIABLE


@contextmanager
def scratch():
    """A folder for the run's campaigns, backups and preferences."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        yield Path(folder)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
