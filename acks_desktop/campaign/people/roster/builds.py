"""Characters as the rules see them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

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

_OWNED = "WHERE character_id IN (SELECT value FROM json_each(?)) ORDER BY id"
_LOOT = (
    "SELECT bearer_id, is_packed, sum(quantity * weight) FROM hoardlot"
    " WHERE bearer_id IN (SELECT value FROM json_each(?)) GROUP BY 1, 2"
)
SCORE_FIELDS: dict[Score, str] = {key: name.lower() for key, name in ABILITIES.items()}


def scores_of(character: Character) -> dict[Score, int]:
    return {key: getattr(character, name) for key, name in SCORE_FIELDS.items()}


def coins_on(view: View, character: Character) -> dict[str, int]:
    return coins_carried(character.coins, balance(view, character.purse_id)) if character.coins else {}


def load_builds(view: View, characters: Sequence[Character]) -> dict[int, Build]:
    """By id, with gear in the order of its items' ids."""
    ids = json.dumps([each.id for each in characters])
    ranks = defaultdict(list)
    gear = defaultdict(list)
    for owner, key, choice, slot in view.rows(f"SELECT character_id, key, choice, slot FROM learned {_OWNED}", ids):
        ranks[owner].append(Rank(key, choice, slot))
    conditions = defaultdict(list)
    lent: dict[int, tuple[Effect, ...]] = defaultdict(tuple)
    borne = view.rows(f"SELECT character_id, name, effects, item_id FROM condition {_OWNED}", ids)
    for owner, name, effects, item_id in borne:
        conditions[owner].append((name, () if item_id else _effects(effects)))
        if item_id:
            lent[item_id] += _effects(effects)
    items = view.rows(
        f"SELECT id, character_id, name, key, quantity, place, plus, weight, effects, category FROM item {_OWNED}", ids
    )
    for item in items:
        held = _gear(item[2:], view.book)
        if lent.get(item[0]):
            held = replace(held, effects=(*held.effects, *lent[item[0]]), category=held.category or "weapon")
        gear[item[1]].append(held)
    loot = {(owner, is_packed): weight for owner, is_packed, weight in view.rows(_LOOT, ids)}
    overrides = overrides_by_subject(view, Subject.CHARACTER)
    return {
        each.id: Build(
            class_key=each.class_key,
            level=each.level,
            scores=scores_of(each),
            hit_dice=tuple(each.hit_dice),
            ranks=tuple(ranks[each.id]),
            gear=tuple(gear[each.id]),
            years_worked=each.years_worked,
            coins=sum(coins_on(view, each).values()),
            loot=loot.get((each.id, False), 0),
            packed_loot=loot.get((each.id, True), 0),
            conditions=tuple(conditions[each.id]),
            overrides=overrides.get(each.id, {}),
        )
        for each in characters
    }


@lru_cache(2000)
def _gear(item: tuple[Any, ...], book: Rulebook) -> Gear:
    """Remembered, since a fight reads everyone's gear again at each key."""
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
    return Influences(build_of(view, character), view.book)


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
