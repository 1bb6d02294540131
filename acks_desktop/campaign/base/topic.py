"""What a topic can add to the whole. Each has a `topic` module, whose `TOPIC` says it in one place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.searches import Search
from acks_desktop.campaign.base.tx import After, Before, Cause, Tx
from acks_desktop.campaign.base.view import View

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row

H = TypeVar("H")
R = TypeVar("R", bound="Row")
Invariant = Callable[[View], Iterator[str]]  # yields what it finds wrong
MOST_TOLD = 10


class Phase(NamedTuple):
    """`next_due` is the first day with work to do, or None. After `run`, that day must no longer be due."""

    next_due: Callable[[View], int | None]
    run: Callable[[Tx], None]


class Choice(NamedTuple):
    """A kind of decision. Its first option is the default, and it is withdrawn if its subject is removed."""

    kind: str
    about: type["Row"]
    options: dict[str, str]
    carry_out: Callable[[Tx, int, str], None]  # is given the subject's id and the option


class Reaction(NamedTuple):
    cause: Cause
    run: Callable[[Tx, Any], None]


def on(happening: type[H], run: Callable[[Tx, H], None]) -> Reaction:
    return Reaction(happening, run)


def before_removing(table: type[R], run: Callable[[Tx, R], None]) -> Reaction:
    """For what a reference's policy cannot say. It is run for each row, while that is still whole."""
    return Reaction(Before(table), run)


def after_removing(table: type["Row"], run: Callable[[Tx], None]) -> Reaction:
    """It is run once, however many rows went."""
    return Reaction(After(table), lambda tx, _: run(tx))


def none_of(problem: str, sql: str) -> Invariant:
    """An invariant that holds when a query finds no row."""
    return lambda view: (problem.format(*row) for row in view.rows(f"{sql} LIMIT {MOST_TOLD}"))


Phases = Mapping[Stage, Phase]
MonthEnds = Mapping[MonthEnd, Callable[[Tx, int], None]]  # each is given the number of the month that is closing


class Topic:
    """Each method imports what it needs, so that opening a campaign loads only what Today shows."""

    games: tuple[str, ...] = ("acks",)  # in which it is set up, and has notices
    is_urgent = False  # whether its warnings head the list
    follows: tuple[str, ...] = ()  # tables, after a change to which it catches up

    def set_up(self, tx: Tx) -> None:
        """Its first rows, in a new campaign."""

    def catch_up(self, tx: Tx) -> None:
        """At the end of a step that changed a table that it follows."""

    def phases(self) -> Phases:
        return {}

    def month_ends(self) -> MonthEnds:
        return {}

    def choices(self) -> Sequence[Choice]:
        return ()

    def coming(self, view: View) -> list[Notice]:
        """In plain SQL, from a `coming` module that imports no table: Today shows these before any is loaded."""
        return []

    def to_play(self, view: View) -> list[Notice]:
        """What the clock has stopped for, in plain SQL too."""
        return []

    def warnings(self, view: View) -> list[Notice]:
        return []

    def invariants(self) -> Sequence[Invariant]:
        return ()

    def searches(self) -> Sequence[Search]:
        return ()

    def reactions(self) -> Sequence[Reaction]:
        return ()
