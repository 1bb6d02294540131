"""Conditions as the rules see them. They are read in plain SQL, since a fight reads them at every key."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.kit import stored_effects
from acks_desktop.rules.combat.lasting import whole_units
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.store.tables.roster import Condition

_MOST_REMEMBERED = 500
_COLUMNS = (
    "id, key, name, kind, rounds_left, since_round, by_id, depends_on_id, number, caster_level, effects, ability,"
    " character_id IS NOT NULL"
)


@lru_cache(_MOST_REMEMBERED)
def _effects(text: str) -> tuple[Effect, ...]:
    return tuple(map(Effect.model_validate, json.loads(text)))


@lru_cache(_MOST_REMEMBERED)
def _ability(text: str) -> Ability | None:
    return ability_in(json.loads(text))


def ability_in(stored: dict[str, Any]) -> Ability | None:
    return Ability.model_validate(stored) if stored else None


def stored_ability(ability: Ability | None) -> dict[str, Any]:
    if ability is None:
        return {}
    plain = Ability.model_construct(**{name: getattr(ability, name) for name in Ability.model_fields})
    return plain.model_dump(mode="json", exclude_defaults=True, exclude={"text"})


def marks_on(view: View, bearer: str, ids: Iterable[int]) -> dict[int, list[Mark]]:
    """By bearer, oldest first. `bearer` is the column that names one."""
    found = defaultdict(list)
    rows = view.rows_again(
        f"SELECT {bearer}, {_COLUMNS} FROM condition WHERE {bearer} IN (SELECT value FROM json_each(?)) ORDER BY id",
        json.dumps(list(ids)),
    )
    for row in rows:
        found[row[0]].append(_mark(row[1:]))
    return found


@lru_cache(_MOST_REMEMBERED)
def _mark(row: tuple[Any, ...]) -> Mark:
    row_id, key, name, kind, rounds, since, by, depends_on, number, level, effects, ability, is_own = row
    return Mark(
        key=key,
        name=name,
        kind=kind,
        rounds=rounds,
        since=since,
        by=by,
        depends_on=depends_on,
        number=number,
        caster_level=level,
        effects=_effects(effects),
        ability=_ability(ability),
        id=row_id,
        is_on_sheet=bool(is_own),
    )


def last_morning(view: View, rounds: int | None) -> int | None:
    """The day that finds so many rounds over, even if they were never played."""
    return None if rounds is None else view.today + whole_units(rounds, "day", view.book)


def store(tx: Tx, mark: Mark, **columns: Any) -> int:
    """Gives its id. `columns` name its bearer.

    The calendar leaves alone what a combatant bears, so that a fight can wait.
    """
    if "combatant_id" not in columns:
        columns.setdefault("until_day", last_morning(tx, mark.rounds))
    condition = Condition(
        key=mark.key,
        name=mark.name,
        kind=mark.kind,
        rounds_left=mark.rounds,
        since_round=mark.since,
        by_id=mark.by,
        depends_on_id=mark.depends_on,
        number=mark.number,
        caster_level=mark.caster_level,
        effects=stored_effects(mark.effects),
        ability=stored_ability(mark.ability),
        **columns,
    )
    return tx.add(condition).id
