"""Something that must be true of every campaign. It yields what it finds wrong."""

from collections.abc import Callable, Iterator

from acks_desktop.campaign.base.view import View

Invariant = Callable[[View], Iterator[str]]
MOST_TOLD = 10


def none_of(problem: str, sql: str) -> Invariant:
    """An invariant that holds when a query finds no row."""
    return lambda view: (problem.format(*row) for row in view.rows(f"{sql} LIMIT {MOST_TOLD}"))
