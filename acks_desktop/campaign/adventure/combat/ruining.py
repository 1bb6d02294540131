"""Weapons, shields and armor that are sundered, rusted or melted. A character's are struck off the sheet."""

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.profile import Strike
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.rules.tables.bestiary import Ruin
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.store.tables.roster import Item


def _owned(edit: FightEdit, who: Fighter) -> list[Item]:
    items = edit.tx.all(Item, character_id=who.character.id) if who.character else []
    return [each for each in items if each.place in ON_PERSON]


def _wielded(edit: FightEdit, who: Fighter, weapon: Strike) -> Item | None:
    return next((each for each in _owned(edit, who) if each.name == weapon.name), None)


def _worn(edit: FightEdit, who: Fighter, part: str) -> Item | None:
    """`part` is "armor" or "shield"."""
    worn = (each for each in _owned(edit, who) if each.place == "worn")
    return next((each for each in worn if getattr(edit.book.equipment.get(each.key), part, None)), None)


def _destroy(edit: FightEdit, who: Fighter, item: Item) -> None:
    edit.say(f"{who.name} loses: {item.name}.", "fall")
    remove_item(edit.tx, item.id, 1)
    edit.reread(who)


def break_weapon(edit: FightEdit, who: Fighter, weapon: Strike | None) -> None:
    if weapon and (item := _wielded(edit, who, weapon)):
        _destroy(edit, who, item)
    edit.afflict(who, "disarmed" if who.character else "broken_weapon")


def break_shield(edit: FightEdit, who: Fighter) -> None:
    if item := _worn(edit, who, "shield"):
        _destroy(edit, who, item)
    else:
        edit.afflict(who, "broken_shield")


def ruin_weapon(edit: FightEdit, who: Fighter, weapon: Strike, ruin: Ruin) -> None:
    if weapon.is_bare or (ruin.metal_only and "metal" not in weapon.nature):
        return
    item = _wielded(edit, who, weapon)
    if not (weapon.magic and _magic_saves_it(edit, who, item, weapon.name, weapon.plus, ruin)):
        edit.say(f"The {weapon.name.lower()} of {who.name} is ruined.", "note")
        break_weapon(edit, who, weapon)


def ruin_armor(edit: FightEdit, who: Fighter, ruin: Ruin) -> None:
    armor = who.profile.armor
    if armor < (edit.rules.metal_armor_from if ruin.metal_only else 1) or who.mark("stripped"):
        return
    item = _worn(edit, who, "armor")
    if item is None:
        edit.afflict(who, "stripped", effects=(Effect(target="ac", amount=-armor),))
        edit.say(f"The armor of {who.name} is ruined.", "note")
    elif not (item.plus > 0 and _magic_saves_it(edit, who, item, item.name, item.plus, ruin)):
        _destroy(edit, who, item)


def _magic_saves_it(edit: FightEdit, who: Fighter, item: Item | None, name: str, plus: int, ruin: Ruin) -> bool:
    if ruin.save:
        needs = who.stance.save(ruin.save, False, Line(name, plus))
        die = edit.cup.roll(20)
        made = edit.book.rulings.makes(die, needs.value)
        edit.say(f"{who.name} {'saves' if made else 'fails to save'} for {name} ({die} against {needs.text}).")
        return made
    if edit.cup.roll(100) <= ruin.percent_a_plus * plus:
        edit.say(f"{name} is unscathed.", "good")
        return True
    edit.say(f"{name} loses a plus.", "note")
    if item and plus > 0:
        item.name = item.name.replace(f" {signed(plus)}", f" {signed(plus - 1)}" if plus > 1 else "")
        item.plus = plus - 1
        if not item.plus:
            item.sqlmodel_update({"magic": False, "magic_key": "", "category": "", "effects": [], "known_as": ""})
        edit.reread(who)
    return True
