"""The one list of topics, and what they have declared between them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.searches import Search
from acks_desktop.campaign.base.topic import Choice, Phase, Topic, before_removing
from acks_desktop.campaign.base.tx import Cause, Tx
from acks_desktop.campaign.base.view import View

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row

# Lowest first. A topic imports only those before it, and reaches those after it through `Tx.announce`.
ORDER = (
    "records.overrides",
    "records.ledger",
    "records.maps",
    "records.journal",
    "records.calendar",
    "people.bestiary",
    "people.roster",
    "people.parties",
    "people.health",
    "people.hirelings",
    "people.aging",
    "people.effects",
    "people.transformations",
    "people.poisons",
    "people.proficiencies",
    "land.markets",
    "land.domains",
    "land.guilds",
    "land.sinkholes",
    "land.slavery",
    "magic.treasure",
    "magic.research",
    "adventure.own_tables",
    "adventure.world",
    "adventure.floor_plans",
    "adventure.ventures",
    "adventure.aftermath",
    "adventure.combat",
    "adventure.casting",
    "adventure.encounters",
    "adventure.escorts",
    "adventure.travel",
    "adventure.delves",
    "adventure.war",
    "qualities",
    "reference.house_rules",
    "reference.packets",
)


@cache
def topics() -> list[Topic]:
    return [import_module(f"acks_desktop.campaign.{name}.topic").TOPIC for name in ORDER]


def topics_of(game: str) -> list[Topic]:
    return [topic for topic in topics() if game in topic.games]


@cache
def phases() -> list[Phase]:
    declared = {stage: phase for topic in topics() for stage, phase in topic.phases().items()}
    declared[Stage.MONTH_ENDS] = Phase(_next_month, _end_month)
    return [declared[stage] for stage in Stage]


def _next_month(view: View) -> int:
    return view.calendar.first_day(view.settings.open_month + 1)


def _end_month(tx: Tx) -> None:
    closing = tx.settings.open_month
    declared = {place: run for topic in topics() for place, run in topic.month_ends().items()}
    for place in sorted(declared):
        declared[place](tx, closing)


@cache
def choice_of(kind: str) -> Choice:
    """The topics after its own are not asked, and so not loaded."""
    return next(choice for topic in topics() for choice in topic.choices() if choice.kind == kind)


@cache
def searches() -> list[Search]:
    """In the order in which equally good matches are listed."""
    return sorted((each for topic in topics() for each in topic.searches()), key=lambda each: each.standing)


def reactions_to(cause: Cause) -> list[Callable[[Tx, Any], None]]:
    return _reactions().get(cause, [])


@cache
def _reactions() -> dict[Cause, list[Callable[[Tx, Any], None]]]:
    declared = [reaction for topic in topics() for reaction in topic.reactions()]
    choices = (choice for topic in topics() for choice in topic.choices())
    declared += [before_removing(each.about, partial(_withdraw_about, each.kind)) for each in choices]
    by_cause = defaultdict(list)
    for cause, run in declared:
        by_cause[cause].append(run)
    return by_cause


def _withdraw_about(kind: str, tx: Tx, subject: "Row") -> None:
    from acks_desktop.campaign.base.decisions import withdraw

    withdraw(tx, kind, subject.id)
