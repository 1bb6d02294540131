"""What the calendar announces to the topics above it."""

from typing import NamedTuple


class YearResized(NamedTuple):
    old_days: int
    new_days: int
