"""Turning gear into a character's items."""

from collections.abc import Sequence
from dataclasses import replace

from acks_desktop.rules.characters.build import Gear
from acks_desktop.store.tables.roster import Item


def outfit(new: Sequence[Gear], owned: Sequence[Gear] = ()) -> list[Gear]:
    """Where new gear goes: clothes are worn, as are a first armor and shield, and what cannot be lifted is stored."""
    taken = {_slot(gear) for gear in owned if gear.place == "worn"}
    placed = []
    for gear in new:
        slot, listed = _slot(gear), gear.listed
        if (slot and slot not in taken) or (listed and listed.category == "Clothing" and listed.bulk == "none"):
            place = "worn"
        elif listed and (listed.barding or listed.category in ("Lodging", "Livestock", "Land transport", "Ships")):
            place = "stored"
        else:
            place = gear.place
        taken.add(slot)
        placed.append(replace(gear, place=place))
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
        effects=[effect.model_dump(mode="json", exclude_defaults=True) for effect in gear.effects],
    )
