"""Keeping the cycle collector out of the way of start-up, and of work on very many rows."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """For the whole process. At Python's usual pace, scanning the table and rule classes is 40% of a short command."""
    gc.set_threshold(50_000, 10, 10)
    atexit.register(gc.freeze)  # which spares the last scan


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the cycle collector, which would scan the whole heap many times over while plain tuples pile up."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def as_a_last_task() -> Iterator[None]:
    """Likewise, for a command whose process ends with it. What has piled up then counts as old, and is not scanned."""
    with without_collection():
        try:
            yield
        finally:
            gc.freeze()
            gc.unfreeze()
