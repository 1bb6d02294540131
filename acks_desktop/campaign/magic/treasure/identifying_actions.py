"""Telling what an item is with a proficiency."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.item_actions import identify_item
from acks_desktop.campaign.people.effects.creatures import companions
from acks_desktop.campaign.people.proficiencies.throw_actions import make_throws
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster.throws import listed_throw, throws
from acks_desktop.store.tables.roster import Character, Item


class Examiner(NamedTuple):
    character_id: int
    throw: str
    knows_potions: bool


def examiners(view: View, item: Item) -> dict[Examiner, str]:
    """Those of its owner's party who could tell, with what they need."""
    found = {}
    for character in companions(view, view.get(Character, item.character_id)):
        who = influences_on(view, character)
        for key, line in () if character.dead else throws(who).items():
            knows = listed.identifies if (listed := listed_throw(who, key)) else ""
            if knows == "common items" or (knows == "potions" and item.category == "potion"):
                examiner = Examiner(character.id, line.key, knows == "potions")
                found[examiner] = f"{character.name}: {line.label.lower()}, {line.text}"
    return found


def examine_item(tx: Tx, item_id: int, examiner: Examiner, modifier: int = 0, real: Sequence[int] = ()) -> None:
    """Magical Engineering names a common item, but tells no curse, bonus or charges."""
    item = tx.get(Item, item_id)
    if examiner not in examiners(tx, item) or not item.known_as:
        raise Refusal("That throw can tell nothing more of it.", field="examiner")
    name = tx.get(Character, examiner.character_id).name
    (thrown,) = make_throws(tx, [examiner.character_id], examiner.throw, modifier=modifier, real=real).values()
    is_uncommon = "mind" in item.lore or item.magic_key not in tx.book.magic_items
    if not thrown.is_made:
        told = "cannot tell what it is"
    elif not examiner.knows_potions and (item.cursed or is_uncommon):
        told = "learns nothing, since it is cursed or uncommon"
    elif not examiner.knows_potions and (item.plus or item.charges is not None):
        item.known_as = re.sub(r" ?[-+−]\d.*", ", enchanted", item.name)
        told = f"knows it for: {item.known_as}, but not how strong it is"
    else:
        identify_item(tx, item_id)
        told = f"knows it for: {item.name}"
    tx.warn(f"{name} throws {thrown.face}, and {told}.")
