"""Characters as the rules see them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap
from operator import attrgetter
from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.records.overrides.queries import overrides_by_subject
from acks_desktop.rules.roster.build import ABILITIES, Build, Gear, Rank
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.load import coins_carried
from acks_desktop.rules.roster.statistics import Statistics, statistics
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Effect, Score
from acks_desktop.rules.tables.roster import Proficiency
from acks_desktop.store.tables.roster import Character

Rows = tuple[tuple[Any, ...], ...]
_MOST_REMEMBERED = 200
_LISTED = "(SELECT value AS listed_id FROM json_each(?))"  # joined, since IN would first make a table of them
_LOOT = f"SELECT bearer_id, is_packed, quantity * weight FROM {_LISTED} CROSS JOIN hoardlot ON bearer_id = listed_id"
SCORE_FIELDS: dict[Score, str] = {key: name.lower() for key, name in ABILITIES.items()}
_scores_in_order = attrgetter(*SCORE_FIELDS.values())


def scores_of(character: Character) -> dict[Score, int]:
    return {key: getattr(character, name) for key, name in SCORE_FIELDS.items()}


def coins_on(view: View, character: Character) -> dict[str, int]:
    return coins_carried(character.coins, balance(view, character.purse_id)) if character.coins else {}


class _Stored(NamedTuple):
    """All that a build is made from, as the file has it."""

    class_key: str
    level: int
    scores: tuple[int, ...]
    hit_dice: tuple[int, ...]
    years_worked: int
    coins: int
    loot: int
    packed_loot: int
    ranks: Rows
    conditions: Rows
    items: Rows
    overrides: tuple[tuple[str, tuple[int, str]], ...]


def _owned(view: View, table: str, columns: str, ids: str) -> dict[int, list[tuple[Any, ...]]]:
    found = defaultdict(list)
    query = f"SELECT id, character_id, {columns} FROM {_LISTED} CROSS JOIN {table} ON character_id = listed_id"
    for row in sorted(view.rows_again(query, ids)):
        found[row[1]].append(row[2:])
    return found


def _as_stored(view: View, characters: Sequence[Character]) -> dict[int, _Stored]:
    ids = str(list({each.id for each in characters}))  # as JSON
    ranks = _owned(view, "learned", "key, choice, slot", ids)
    conditions = _owned(view, "condition", "name, effects, item_id", ids)
    items = _owned(view, "item", "id, name, key, quantity, place, plus, weight, effects, category", ids)
    loot: dict[tuple[int, bool], int] = defaultdict(int)
    for owner, is_packed, weight in view.rows_again(_LOOT, ids):
        loot[owner, is_packed] += weight
    overrides = overrides_by_subject(view, Subject.CHARACTER)
    return {
        each.id: _Stored(
            class_key=each.class_key,
            level=each.level,
            scores=_scores_in_order(each),
            hit_dice=tuple(each.hit_dice),
            years_worked=each.years_worked,
            coins=sum(coins_on(view, each).values()),
            loot=loot[each.id, False],
            packed_loot=loot[each.id, True],
            ranks=tuple(ranks[each.id]),
            conditions=tuple(conditions[each.id]),
            items=tuple(items[each.id]),
            overrides=tuple(overrides.get(each.id, {}).items()),
        )
        for each in characters
    }


@lru_cache(_MOST_REMEMBERED)
def _build(stored: _Stored, book: Rulebook) -> Build:
    """Remembered, since a fight or a delve reads everyone again at each key, and few have changed."""
    lent: dict[int, tuple[Effect, ...]] = defaultdict(tuple)
    for _, effects, item_id in stored.conditions:
        if item_id:
            lent[item_id] += _effects(effects)
    gear = []
    for item in stored.items:
        held = _gear(item[1:], book)
        if lent.get(item[0]):
            held = replace(held, effects=(*held.effects, *lent[item[0]]), category=held.category or "weapon")
        gear.append(held)
    return Build(
        class_key=stored.class_key,
        level=stored.level,
        scores=dict(zip(SCORE_FIELDS, stored.scores, strict=True)),
        hit_dice=stored.hit_dice,
        ranks=tuple(starmap(Rank, stored.ranks)),
        gear=tuple(gear),
        years_worked=stored.years_worked,
        coins=stored.coins,
        loot=stored.loot,
        packed_loot=stored.packed_loot,
        conditions=tuple((name, () if item_id else _effects(effects)) for name, effects, item_id in stored.conditions),
        overrides=dict(stored.overrides),
    )


@lru_cache(_MOST_REMEMBERED)
def _influences(stored: _Stored, book: Rulebook) -> Influences:
    return Influences(_build(stored, book), book)


def load_builds(view: View, characters: Sequence[Character]) -> dict[int, Build]:
    """By id, with gear in the order of its items' ids."""
    return {owner: _build(stored, view.book) for owner, stored in _as_stored(view, characters).items()}


def load_influences(view: View, characters: Sequence[Character]) -> dict[int, Influences]:
    return {owner: _influences(stored, view.book) for owner, stored in _as_stored(view, characters).items()}


@lru_cache(2000)
def _gear(item: tuple[Any, ...], book: Rulebook) -> Gear:
    name, key, quantity, place, plus, weight, effects, category = item
    return Gear(
        name=name,
        key=key,
        listed=book.equipment.get(key) if key else None,
        quantity=quantity,
        place=place,
        plus=plus,
        weight=weight,
        effects=_effects(effects),
        category=category,
    )


def _effects(stored: str) -> tuple[Effect, ...]:
    return () if stored == "[]" else tuple(map(Effect.model_validate, json.loads(stored)))


def build_of(view: View, character: Character) -> Build:
    return load_builds(view, [character])[character.id]


def influences_on(view: View, character: Character) -> Influences:
    return load_influences(view, [character])[character.id]


@marks_house_rules
def statistics_of(view: View, character: Character) -> Statistics:
    return statistics(build_of(view, character), view.book)


def languages_of(who: Character, stats: Statistics) -> list[str]:
    learned = [held.rank.choice.title() for held in stats.proficiencies if held.rank.key == "language"]
    typed = [part.strip() for part in who.languages.replace(";", ",").split(",")]
    return list(dict.fromkeys(filter(None, [*stats.training.languages, *learned, *typed])))


def proficiencies_learned(view: View, character_id: int) -> list[Proficiency]:
    """One for each rank, without the cost of a whole build."""
    keys = view.rows("SELECT key FROM learned WHERE character_id = ?", character_id)
    return [listed for (key,) in keys if (listed := view.book.proficiencies.get(key))]
