"""Putting a found thing on a character's sheet, and what comes of holding it."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import own_id
from acks_desktop.campaign.people.roster.builds import build_of, influences_on
from acks_desktop.campaign.people.roster.happenings import PutOn
from acks_desktop.campaign.people.roster.kit import can_wear, item_for, outfit
from acks_desktop.rules.combat.lasting import rounds_in, whole_units
from acks_desktop.rules.roster.build import ALIGNMENTS, ON_PERSON
from acks_desktop.rules.roster.load import burden
from acks_desktop.rules.roster.statistics import warnings_of
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import Find, HiddenTraits
from acks_desktop.rules.treasure.sentience import touch_damage
from acks_desktop.store.tables.bestiary import Invention
from acks_desktop.store.tables.roster import TOO_SOON, Character, Condition, Item


def hidden_traits(item: Item) -> HiddenTraits:
    return HiddenTraits.model_validate(item.lore)


def keep_hidden_traits(item: Item, traits: HiddenTraits) -> None:
    item.lore = traits.model_dump(mode="json", exclude_defaults=True)


def listing_of(view: View, item: Item) -> MagicItem:
    """Its entry in the book or among the judge's own; or a blank one."""
    if own := own_id(item.magic_key) and view.first(Invention, id=own_id(item.magic_key)):
        return MagicItem.model_validate(own.fields)
    listed = view.book.magic_items.get(item.magic_key) if item.magic_key else None
    return listed or MagicItem(name=item.name, category="misc")


def take_one(tx: Tx, item: Item) -> Item:
    """One of a stack, so that the rest keep their charges and spells."""
    if item.quantity == 1:
        return item
    item.quantity -= 1
    return tx.add(item.but(id=None, quantity=1))


def disenchant(item: Item, state: str = "spent") -> None:
    item.name = f"{item.name}, {state}"[-120:]
    if item.known_as:
        item.known_as = f"{item.known_as}, {state}"[-120:]
    item.sqlmodel_update({"magic_key": "", "category": "", "cursed": False})
    item.sqlmodel_update({"magic": False, "plus": 0, "effects": [], "charges": None, "lore": {}})


def wait_on(view: View, item: Item, what: str) -> Condition | None:
    """The condition that counts what an item has lately done."""
    return view.first(Condition, item_id=item.id, key=TOO_SOON, name=what[-120:])


def count_on(tx: Tx, item: Item, what: str, number: int, rounds: int) -> Condition:
    """The count runs from its first use. One of whole days ends with the calendar's."""
    if wait := wait_on(tx, item, what):
        wait.number += number
        return wait
    wait = Condition(
        character_id=item.character_id,
        item_id=item.id,
        key=TOO_SOON,
        name=what[-120:],
        number=number,
        rounds_left=rounds if rounds < rounds_in("day", tx.book) else None,
        until_day=tx.today + whole_units(rounds, "day", tx.book),
    )
    return tx.add(wait)


def _put_on(tx: Tx, owner: Character, item: Item) -> None:
    """Unless it would be a ring too many, or is armor no better than what is worn."""
    worn = tx.all(Item, character_id=owner.id, place="worn")
    listed = tx.book.equipment.get(item.key)
    if listed and (listed.armor or listed.shield):
        part = "armor" if listed.armor else "shield"
        rivals = {each.id: each for each in worn if getattr(tx.book.equipment.get(each.key), part, None)}
        rivals.pop(item.id, None)
        best = max((getattr(tx.book.equipment[each.key], part) + each.plus for each in rivals.values()), default=0)
        allowed = can_wear(owner, listed, tx.book)
        item.place = "worn" if allowed and getattr(listed, part) + item.plus > best else "carried"
        for each in rivals.values() if item.place == "worn" else ():
            each.place = "stored"
    elif item.category == "ring":
        room = sum(each.category == "ring" for each in worn) < tx.book.characters.most_rings
        item.place = "worn" if room else "carried"
    elif item.effects and not listed:
        item.place = "worn"
    if item.place == "worn":
        _note_old_wounds(owner, item)


def _note_old_wounds(owner: Character, item: Item) -> None:
    """Only those that are taken while it is worn regenerate (Rings)."""
    if any(each["target"] == "regenerates" for each in item.effects):
        owner.seared = owner.damage


def hand_over(
    tx: Tx, owner: Character, find: Find, *, identified: bool = True, used: bool = False, made: bool = False
) -> Item:
    """An item that is known to be good is put on. A weapon or worn item counts as used (ruling X5)."""
    if listed := tx.book.magic_items.get(find.key) if find.key else None:  # a hoard may be older than a rule
        known = {each.target for each in find.effects}
        gained = (each for each in listed.effects if each.target not in known)
        find = find.model_copy(update={"effects": (*find.effects, *gained)})
    gear = find.gear(tx.book, find.quantity)
    if not find.category:
        (gear,) = outfit([gear], build_of(tx, owner).gear)
    item = item_for(owner.id, gear)
    item.magic = bool(find.category)
    item.magic_key = find.key
    item.category = find.category
    item.known_as = "" if identified else find.looks
    item.charges = find.charges
    item.cursed = find.cursed
    item.made = made
    keep_hidden_traits(item, find.lore)
    if item.magic and identified and not find.cursed:
        _put_on(tx, owner, item)
    item.used = used or gear.is_weapon or item.place == "worn"
    tx.add(item)
    warn_of_touching(tx, item)
    return item


def on_wearing(tx: Tx, item: Item) -> None:
    listed = tx.book.magic_items.get(item.magic_key)
    traits = hidden_traits(item)
    _note_old_wounds(tx.get(Character, item.character_id), item)
    tx.announce(PutOn(item))
    if listed and listed.realigns and not traits.true_alignment:
        owner = tx.get(Character, item.character_id)
        cup = tx.free_cup()
        keep_hidden_traits(item, traits.model_copy(update={"true_alignment": owner.alignment}))
        owner.alignment = cup.choose([each for each in ALIGNMENTS if each != owner.alignment])
        told = f"{item.name} has made {owner.name} {ALIGNMENTS[owner.alignment]}"
        tx.log_roll(cup, told, Link(Subject.CHARACTER, owner.id))
        tx.warn(f"{told}.")


def on_parting(tx: Tx, item: Item, place: str = "") -> None:
    """`place` is where it is being moved to, if it is being kept."""
    is_arms = item.category in ("sword", "weapon", "armor")
    if item.cursed and (item.place == "worn" or (is_arms and item.place in ON_PERSON and place not in ON_PERSON)):
        tx.warn(
            f"{item.name} is cursed, and its owner cannot part with it until remove curse (Magic Item Descriptions)."
        )
    restore_alignment(tx, item)


def restore_alignment(tx: Tx, item: Item) -> None:
    if (traits := hidden_traits(item)).true_alignment:
        tx.get(Character, item.character_id).alignment = traits.true_alignment
        keep_hidden_traits(item, traits.model_copy(update={"true_alignment": ""}))


def warn_of_load(tx: Tx, owner: Character) -> None:
    who = influences_on(tx, owner)
    for warning in warnings_of(who, burden(who)):
        tx.warn(warning)


def warn_of_touching(tx: Tx, item: Item) -> None:
    owner = tx.get(Character, item.character_id)
    mind = hidden_traits(item).mind
    if mind and (damage := touch_damage(mind, owner.alignment, tx.book.treasure.sentience)):
        tx.warn(
            f"{item.name} is sentient and {mind.alignment}: it does {damage} to {owner.name} each round it is held."
        )
