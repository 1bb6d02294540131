"""Grappling, repairs and fighting fires."""

from collections.abc import Sequence
from dataclasses import replace

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.people.health.actions import MODIFIER
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.ships import repairs, turns_to_douse


def _vessel(edit: FightEdit, combatant_id: int) -> Fighter:
    who = edit[combatant_id]
    if who.profile.kind != "vessel" or who.out:
        raise Refusal(f"{who.name} is not a vessel afloat.")
    return who


def grapple(
    tx: Tx, fight_id: int, vessel_id: int, willing: bool = False, modifier: int = 0, real: Sequence[int] = ()
) -> None:
    """Try to lay hold of this vessel. If both crews want to board, it needs no throw."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    with FightEdit(tx, fight_id, real) as edit:
        vessel = _vessel(edit, vessel_id)
        needs = edit.rules.ships.grapple - modifier
        if edit.fight.distance:
            tx.warn(f"The vessels were {edit.fight.distance}′ apart, and must touch (Boarding Actions).")
        die = needs if willing else edit.cup.roll(20)
        thrown = "" if willing else f" ({die} against {needs}+)"
        if die >= needs:
            edit.afflict(vessel, "grappled")
            edit.fight.distance = 0
            edit.say(f"{vessel.name} is grappled{thrown}. Those who cross are Boarding for that round.", "hit")
        else:
            edit.say(f"{vessel.name} slips the grapples{thrown}.", "miss")


def repair(tx: Tx, fight_id: int, vessel_id: int, crew: int, turns: int, at_dock: bool = False) -> None:
    rules = tx.book.combat.ships
    checked(
        {"crew": crew, "turns": turns},
        {"crew": whole("The crew", rules.crew_a_shp, 10_000), "turns": whole("The number of turns", 1, 100_000)},
    )
    with FightEdit(tx, fight_id) as edit:
        vessel = _vessel(edit, vessel_id)
        points = repairs(crew, turns, vessel.row.damage, vessel.row.mended, at_dock, rules)
        if not points:
            raise Refusal("The rest of the damage needs a dock." if vessel.row.damage else f"{vessel.name} is sound.")
        vessel.row.damage -= points
        if not at_dock:
            vessel.row.mended += points
        if vessel.hp > 0:
            edit.unmark(vessel, "sinking")
        edit.say(f"{crew} crew mend {points} shp of {vessel.name}: {edit.state(vessel)}.", "good")


def douse(tx: Tx, fight_id: int, vessel_id: int, crew: int) -> None:
    """The fire burns on until they have done."""
    rules = tx.book.combat
    checked({"crew": crew}, {"crew": whole("The crew", rules.ships.dousing_crew, 10_000)})
    with FightEdit(tx, fight_id) as edit:
        vessel = _vessel(edit, vessel_id)
        turns = turns_to_douse(crew, rules.ships)
        if (fire := vessel.mark("ablaze")) is None:
            raise Refusal(f"{vessel.name} is not on fire.")
        edit.lay(vessel, replace(fire, rounds=turns * rules.rounds_a_turn))
        edit.say(f"{crew} crew will have the fire on {vessel.name} out in {count(turns, 'turn')}.", "good")
