"""A weapon that a spell has made."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.odds import average
from acks_desktop.rules.combat.profile import Profile, Routine, Strike
from acks_desktop.rules.tables.abilities import Weapon


def conjured(name: str, weapon: Weapon, level: int, wielder: Profile) -> Routine:
    plus = int(average(weapon.plus.at(level))) if weapon.plus else 0
    more = int(average(weapon.damage_bonus.at(level))) if weapon.damage_bonus else 0
    own = wielder.attack or wielder.routines[0].strikes[0].throw
    strike = Strike(
        name=name,
        throw=tally(own.label, [*(own.parts or (own,)), Line(name, -plus)], Unit.THROW, rule=own.rule),
        dice=weapon.damage,
        bonus=tally("Damage bonus", [Line(name, plus + more)], Unit.SIGNED),
        plus=plus,
        magic=True,
        nature=weapon.nature,
    )
    return Routine(name, (strike,))
