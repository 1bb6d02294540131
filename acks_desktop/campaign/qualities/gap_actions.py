"""Filling in what is lost: single numbers, the table of jewels and the monsters' statistics."""

from itertools import pairwise
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, one_of, optional, text, whole
from acks_desktop.campaign.qualities.game_in_play import MOST, game_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.qualities.game import gaps
from acks_desktop.qualities.statistics import damage_dice
from acks_desktop.store.tables.qualities import Filling, Foe, Jewel, Monster


class JewelChanges(TypedDict, total=False):
    name: str
    silver: int


class MonsterStatistics(TypedDict, total=False):
    traits: str
    damage: str | None
    later_damage: str | None
    vitality: int | None
    attacks: int | None
    monster_level: int | None
    courage: int | None
    attack: int | None
    defence: int | None
    protection: int | None


class MonsterChanges(MonsterStatistics, total=False):
    name: str


_MONSTER_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "traits": text,
    **dict.fromkeys(("damage", "later_damage"), optional(lambda typed: damage_dice(typed).text)),
    "vitality": optional(whole("Vitality", 1, MOST)),
    "attacks": optional(whole("The number of attacks", 1, 20)),
    "monster_level": optional(whole("The Monster Level", 0, MOST)),
    **{key: optional(whole(key.title(), 0, MOST)) for key in ("courage", "attack", "defence", "protection")},
}


def fill_gap(tx: Tx, key: str, value: int | None = None) -> None:
    """With no value, the gap goes back to its assumed number or to blank."""
    gap = gaps()[one_of("a lost number", gaps())(key)]
    checked({"value": value}, {"value": optional(whole(gap.name, gap.low, gap.high))})
    tx.delete(*tx.all(Filling, key=key))
    if value is not None:
        tx.add(Filling(key=key, value=value))
    game = game_of(tx)
    needs = [game.points_for(level).value or 0 for level in range(1, game.rules.levels.highest + 1)]
    for level, (lower, higher) in enumerate(pairwise(needs), 2):
        if higher <= lower:
            message = f"Level {level} must need more points than level {level - 1}: {higher:,} is not over {lower:,}."
            raise Refusal(message, field="value")


def edit_jewel(tx: Tx, jewel_id: int, **changes: Unpack[JewelChanges]) -> None:
    checks = {"name": clean_name, "silver": whole("The price a carat", 0, MOST)}
    tx.get(Jewel, jewel_id).sqlmodel_update(checked(changes, checks))


def create_monster(tx: Tx, name: str, **statistics: Unpack[MonsterStatistics]) -> int:
    return tx.add(Monster(**checked({"name": name, **statistics}, _MONSTER_CHECKS))).id


def edit_monster(tx: Tx, monster_id: int, **changes: Unpack[MonsterChanges]) -> None:
    tx.get(Monster, monster_id).sqlmodel_update(checked(changes, _MONSTER_CHECKS))


def delete_monster(tx: Tx, monster_id: int) -> None:
    monster = tx.get(Monster, monster_id)
    if tx.first(Foe, monster_id=monster_id):
        raise Refusal(f"The party is fighting {monster.name}. End the combat first.")
    tx.delete(monster)
