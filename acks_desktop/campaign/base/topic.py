"""What a topic gives the clock."""

from collections.abc import Callable
from typing import NamedTuple

from acks_desktop.campaign.base.view import Tx, View


class Phase(NamedTuple):
    """`next_due` is the first day with work to do, or None. After `run`, that day must no longer be due."""

    next_due: Callable[[View], int | None]
    run: Callable[[Tx], None]
