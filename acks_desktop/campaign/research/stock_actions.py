"""A caster's stock of monster parts."""

from acks_desktop.campaign.validation import checked, whole
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.store.tables.research import Component
from acks_desktop.store.tables.roster import Character

MOST_PARTS = 1_000_000


def add_parts(
    tx: Tx, character_id: int, name: str, xp_each: int, number: int = 1, *, monster_key: str = "", abilities: int = 0
) -> int:
    """The parts of `number` monsters of one kind, which has that many special `abilities`."""
    owner = tx.get(Character, character_id)
    checks = {
        "name": clean_name,
        "xp_each": whole("A monster's XP", 1, MOST_PARTS),
        "number": whole("The number", 1, MOST_PARTS),
        "abilities": whole("The number of special abilities", 0, 100),
    }
    kind = checked({"name": name, "xp_each": xp_each, "number": number, "abilities": abilities}, checks)
    del kind["number"]
    if parts := tx.first(Component, character_id=character_id, **kind):
        parts.number += number
    else:
        parts = tx.add(Component(character_id=character_id, monster_key=monster_key, number=number, **kind))
    text = f"{owner.name} stored the parts of {figure(number)} × {parts.name}, worth {figure(number * xp_each)} XP"
    tx.note("research", text, Link("caster", character_id))
    return parts.id
