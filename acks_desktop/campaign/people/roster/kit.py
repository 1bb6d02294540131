"""Turning gear into a character's items."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import one_of, whole
from acks_desktop.campaign.people.roster.builds import build_of
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import TARGET_NAMES, Effect
from acks_desktop.rules.tables.roster import Equipment
from acks_desktop.store.tables.roster import Character, Item


def outfit(new: Sequence[Gear], owned: Sequence[Gear] = ()) -> list[Gear]:
    """Where new gear goes: clothes are worn, as are a first armor and shield, and what cannot be lifted is stored."""
    taken = {_slot(gear) for gear in owned if gear.place == "worn"}
    placed = []
    for gear in new:
        slot = _slot(gear)
        listed = gear.listed
        if (slot and slot not in taken) or (listed and listed.category == "Clothing" and listed.bulk == "none"):
            place = "worn"
        elif listed and (listed.barding or listed.category in ("Lodging", "Livestock", "Land transport", "Ships")):
            place = "stored"
        else:
            place = gear.place
        taken.add(slot)
        placed.append(gear if place == gear.place else replace(gear, place=place))
    return placed


def _slot(gear: Gear) -> str:
    listed = gear.listed
    return "armor" if listed and listed.armor else "shield" if listed and listed.shield else ""


def item_for(character_id: int, gear: Gear) -> Item:
    return Item(
        character_id=character_id,
        key=gear.key,
        name=gear.name,
        quantity=gear.quantity,
        place=gear.place,
        plus=gear.plus,
        weight=gear.weight,
        magic=bool(gear.plus or gear.effects),
        effects=stored_effects(gear.effects),
    )


def stored_effects(effects: Sequence[Effect]) -> list[dict[str, Any]]:
    return [effect.model_dump(mode="json", exclude_defaults=True) for effect in effects]


def checked_effects(changes: Mapping[str, int]) -> list[dict[str, Any]]:
    """The judge's own effects, given as an amount for each target."""
    target = one_of("a statistic", TARGET_NAMES)
    amount = whole("A change", -1000, 1000)
    return [{"target": target(key), "amount": amount(by)} for key, by in changes.items() if by]


def can_wear(character: Character, armor: Equipment, book: Rulebook) -> bool:
    training = book.powers.classes[character.class_key]
    return armor.armor <= training.heaviest_armor if armor.armor else "shield" in training.styles


def receive(tx: Tx, character: Character, new: Sequence[Gear]) -> None:
    """Plain listed gear joins a like item that is kept in the same place."""
    for gear in outfit(new, build_of(tx, character).gear):
        if gear.place == "worn" and gear.listed and _slot(gear) and not can_wear(character, gear.listed, tx.book):
            gear = replace(gear, place="stored")
        like = {"key": gear.key, "name": gear.name, "place": gear.place, "magic": False, "known_as": "", "notes": ""}
        if pile := gear.key and not gear.plus and tx.first(Item, character_id=character.id, **like):
            pile.quantity += gear.quantity
        else:
            tx.add(item_for(character.id, gear))


def listed_gear(key: str, quantity: int, book: Rulebook, name: str = "") -> Gear:
    listed = book.equipment.get(key)
    return Gear(name or book.equipment[key].name, key, listed, quantity)
