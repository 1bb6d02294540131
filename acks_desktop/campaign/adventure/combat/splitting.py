"""An ooze that is cut into several."""

from dataclasses import replace
from typing import Any

from acks_desktop.campaign.adventure.combat.field import Fighter, written
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.rules.bestiary.statistics import attack_throw
from acks_desktop.rules.combat.profile import Profile
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Split
from acks_desktop.rules.tables.monster_notation import HitDice
from acks_desktop.store.tables.combat import Combatant, Squad

_MOST_PIECES = 26  # each has a letter


def _piece(whole: Profile, hit_dice: int, xp: int, rule: Split, book: Rulebook) -> Profile:
    throw = attack_throw(HitDice(hit_dice), book)
    least = rule.damage if hit_dice == rule.least else None
    routines = tuple(
        replace(routine, strikes=tuple(replace(each, throw=throw, dice=least or each.dice) for each in routine.strikes))
        for routine in whole.routines
    )
    about = f"{whole.about.rpartition(', ')[0]}, {hit_dice} HD"
    return replace(whole, about=about, routines=routines, attack=throw, hit_dice=hit_dice, cleaves=hit_dice, xp=xp)


def split(edit: FightEdit, who: Fighter, rule: Split) -> None:
    """They share its Hit Dice and its XP, and have hit points in proportion. The new ones act from the next round."""
    whole = who.own
    row = who.row
    if whole.hit_dice < 2 * rule.least:
        return
    number = min(max(2, rule.pieces.roll(edit.cup)), _MOST_PIECES)
    name = f"{row.name} " if row.name == edit.squad_names[row.squad_id] else row.name
    hp = row.hp
    damage = row.damage
    edit.say(f"{who.name} splits into {number}.", "note")
    for place in range(number):
        hit_dice = max(rule.least, (whole.hit_dice + place) // number)
        profile = _piece(whole, hit_dice, (whole.xp + place) // number, rule, edit.book)
        squad = edit.tx.add(Squad(fight_id=row.fight_id, name=edit.squad_names[row.squad_id], profile=written(profile)))
        edit.squad_names[squad.id] = squad.name
        most = max(1, hp * hit_dice // whole.hit_dice)
        fields: dict[str, Any] = {
            "squad_id": squad.id,
            "name": f"{name}{chr(ord('a') + place)}",
            "hp": most,
            "damage": min(most - 1, damage * hit_dice // whole.hit_dice),
        }
        if place:
            edit.tx.add(Combatant(fight_id=row.fight_id, side=row.side, is_foe=row.is_foe, morale=row.morale, **fields))
        else:
            vars(row).update(fields)
            who.update(edit.tx, profile, who.marks)
