"""What must be true of every campaign. Each invariant yields what it finds wrong."""

from collections.abc import Callable, Iterator

from acks_desktop.campaign import hierarchy
from acks_desktop.campaign.view import View
from acks_desktop.rules.characters.levels import hit_dice_at
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE
from acks_desktop.store.tables.roster import Character

MOST_TOLD = 10


def _none_of(problem: str, sql: str) -> Callable[[View], Iterator[str]]:
    """An invariant that holds when a query finds no row."""
    return lambda view: (problem.format(*row) for row in view.rows(f"{sql} LIMIT {MOST_TOLD}"))


def _file_is_sound(view: View) -> Iterator[str]:
    yield from (
        f"The file is damaged: {text}" for (text,) in view.rows(f"PRAGMA integrity_check({MOST_TOLD})") if text != "ok"
    )
    for table, row, parent, _ in view.rows("PRAGMA foreign_key_check")[:MOST_TOLD]:
        yield f"Row {row} of {table} refers to a missing {parent}."


def _nobody_is_under_themselves(view: View) -> Iterator[str]:
    for table, role in (("domain", "liege"), ("character", "employer")):
        if caught := hierarchy.in_loops(view, table, role):
            yield f"{caught} {table}s are in or under a cycle of {role}s."


def _characters_fit_their_classes(view: View) -> Iterator[str]:
    for character in view.all(Character):
        kind = view.book.classes.get(character.class_key)
        if kind is None or not kind.first_level <= character.level <= kind.top_level:
            yield f"{character.name} has an unknown class or level."
        elif len(character.hit_dice) != hit_dice_at(character.level, view.book.characters):
            yield f"{character.name} has the wrong number of Hit Dice."


def _clock_is_in_its_month(view: View) -> Iterator[str]:
    if view.calendar.month_number(view.today) != view.settings.open_month:
        yield "A month has passed without being closed."


INVARIANTS = (
    _file_is_sound,
    _clock_is_in_its_month,
    _nobody_is_under_themselves,
    _characters_fit_their_classes,
    _none_of(
        "Purse {} holds {} cp, but its entries add up to {} cp.",
        "SELECT purse.id, balance, coalesce(entered, 0) + coalesce(earned, 0) AS total FROM purse"
        " LEFT JOIN (SELECT purse_id, sum(amount) AS entered FROM entry GROUP BY 1) e ON e.purse_id = purse.id"
        " LEFT JOIN domain ON domain.purse_id = purse.id"
        " LEFT JOIN (SELECT domain_id, sum(cash) AS earned FROM statement GROUP BY 1) s ON s.domain_id = domain.id"
        " WHERE balance != total",
    ),
    _none_of(
        "Purse {} belongs to nobody.",
        "SELECT id FROM purse EXCEPT SELECT purse_id FROM domain EXCEPT SELECT purse_id FROM character",
    ),
    _none_of(
        "The lines of domain {}'s statement for month {} do not add up.",
        f"SELECT domain_id, month FROM statement WHERE cash != {' + '.join(REVENUE)} - {' - '.join(EXPENSES)}",
    ),
    _none_of(
        "Domain {}'s vassal revenue for month {} is not what its vassals paid.",
        "SELECT s.domain_id, s.month FROM statement s LEFT JOIN (SELECT month, liege_id, sum(liege_tax) AS paid"
        " FROM statement GROUP BY 1, 2) v ON v.month = s.month AND v.liege_id = s.domain_id"
        " WHERE s.vassals != coalesce(paid, 0)",
    ),
    _none_of(
        "Character {} is working on two projects at once.",
        "SELECT caster_id FROM project WHERE state = 'working' GROUP BY 1 HAVING count(*) > 1",
    ),
    _none_of(
        "The research of {} is overdue.", "SELECT name FROM project WHERE due_day <= (SELECT today FROM settings)"
    ),
    _none_of(
        "Hex {},{} is claimed but is not on its map.",
        "SELECT col, row FROM claim JOIN hexmap ON hexmap.id = map_id"
        ' WHERE col - first_column NOT BETWEEN 0 AND columns - 1 OR row - first_row NOT BETWEEN 0 AND "rows" - 1',
    ),
)


def problems(view: View) -> list[str]:
    return [problem for invariant in INVARIANTS for problem in invariant(view)]
