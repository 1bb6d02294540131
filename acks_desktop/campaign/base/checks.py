"""Every topic's invariants, for `acks check`."""

from collections.abc import Iterator

from acks_desktop.campaign.adventure.combat import invariants as combat
from acks_desktop.campaign.adventure.travel import invariants as travel
from acks_desktop.campaign.adventure.ventures import invariants as ventures
from acks_desktop.campaign.adventure.world import invariants as world
from acks_desktop.campaign.base import hierarchy
from acks_desktop.campaign.base.invariant import MOST_TOLD
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import invariants as domains
from acks_desktop.campaign.land.guilds import invariants as guilds
from acks_desktop.campaign.magic.research import invariants as research
from acks_desktop.campaign.magic.treasure import invariants as treasure
from acks_desktop.campaign.people.roster import invariants as roster
from acks_desktop.campaign.qualities import invariants as qualities
from acks_desktop.campaign.records.calendar import reminders
from acks_desktop.campaign.records.ledger import invariants as ledger
from acks_desktop.campaign.records.maps import invariants as maps
from acks_desktop.campaign.reference.house_rules import queries as house
from acks_desktop.store import schema


def _file_is_sound(view: View) -> Iterator[str]:
    yield from (
        f"The file is damaged: {text}" for (text,) in view.rows(f"PRAGMA integrity_check({MOST_TOLD})") if text != "ok"
    )
    for table, row, parent, _ in view.rows("PRAGMA foreign_key_check")[:MOST_TOLD]:
        yield f"Row {row} of {table} refers to a missing {parent}."
    yield from schema.id_faults(view.db)


def _nobody_is_under_themselves(view: View) -> Iterator[str]:
    for table, role in (("domain", "liege"), ("character", "employer")):
        if caught := hierarchy.in_loops(view, table, role):
            yield f"{caught} {table}s are in or under a cycle of {role}s."


def _clock_is_in_its_month(view: View) -> Iterator[str]:
    if view.calendar.month_number(view.today) != view.settings.open_month:
        yield "A month has passed without being closed."


def _house_rules_are_allowed(view: View) -> Iterator[str]:
    return (notice.text for notice in house.notices(view))


INVARIANTS = (
    _file_is_sound,
    _clock_is_in_its_month,
    _nobody_is_under_themselves,
    _house_rules_are_allowed,
    *reminders.INVARIANTS,
    *combat.INVARIANTS,
    *domains.INVARIANTS,
    *guilds.INVARIANTS,
    *ledger.INVARIANTS,
    *maps.INVARIANTS,
    *qualities.INVARIANTS,
    *research.INVARIANTS,
    *roster.INVARIANTS,
    *treasure.INVARIANTS,
    *world.INVARIANTS,
    *ventures.INVARIANTS,
    *travel.INVARIANTS,
)


def problems(view: View) -> list[str]:
    return [problem for invariant in INVARIANTS for problem in invariant(view)]
