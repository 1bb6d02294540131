"""Unlisted spells and turning undead, each in place of an attack."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.combat import rounds
from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.turning import rebuke


def cast(tx: Tx, fight_id: int) -> None:
    """A declared spell that no list has. What it does is a save, damage or a condition, for the judge to give."""
    with FightEdit(tx, fight_id) as edit:
        who = edit.acting()
        if who.row.declared != "spell":
            raise Refusal(f"{who.name} declared no spell.")
        edit.say(f"{who.name} casts {who.row.spell or 'a spell'}.", "note")
        spell = who.row.spell
        edit.befall(who, "cast")
        edit.spend_spell(who)
        _use_up_attacks(who, spell or "the spell")


def _use_up_attacks(who: Fighter, on: str) -> None:
    who.row.strikes = len(who.stance.routine.strikes) if who.stance.routine else 0
    who.row.spell = on


def turn_undead(tx: Tx, fight_id: int, control: bool = False, real: Sequence[int] = ()) -> None:
    """The dice are a d20, unless the result is certain, and then the Hit Dice affected."""
    with FightEdit(tx, fight_id, real) as edit:
        who = edit.acting()
        turner = who.profile.turner
        undead = [each for each in edit.enemies_of(who) if each.profile.turn_as]
        undead = [each for each in undead if not each.mark("turned")]
        if turner is None:
            raise Refusal(f"{who.name} has no power over the undead.")
        if not undead:
            raise Refusal("No undead are left to turn.")
        if who.mark("cannot_turn"):
            tx.warn(f"{who.name} has already failed to turn undead in this encounter (Turning Undead).")
        hindrance = edit.ground.turning if turner.lawful else 0
        level = 0 if hindrance is None else turner.level + hindrance
        result = rebuke(level, turner.bonus, [each.profile for each in undead], edit.cup, tx.book)
        told = (
            [f"as level {level}, on this ground" if level > 0 else "powerless on this ground"] if hindrance != 0 else []
        )
        if result.die:
            told.append(f"{result.die} against {', '.join(f'{need}+' for need in result.needs.values())}")
        if result.affected:
            told.append(f"{result.hit_dice} HD")
        verb = "rebukes" if result.affected else "fails to turn"
        edit.say(f"{who.name} {verb} the undead ({'; '.join(told) or 'they are too strong'}).", "note")
        for place, destroyed in result.affected.items():
            _rebuked(edit, who, undead[place], destroyed, level if control or turner.controls else 0)
        if not result.affected:
            edit.afflict(who, "cannot_turn")
        rounds.finish_turn(edit, who)


def _rebuked(edit: FightEdit, cleric: Fighter, who: Fighter, destroyed: bool, controlled_for: int) -> None:
    if controlled_for:
        edit.afflict(who, "controlled", by=cleric)
        edit.say(f"{who.name} is controlled for {count(controlled_for, 'day' if destroyed else 'turn')}.", "fall")
    elif destroyed:
        edit.remove(who, "destroyed")
    else:
        edit.unmark(who, "controlled")
        edit.afflict(who, "turned", edit.rules.turning.rounds, by=cleric)
        edit.say(f"{who.name} is turned.", "fall")
