"""Vessels and their artillery (Sea Combat)."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.profile import Profile, Routine, Strike
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.combat import Ships

RULE = "Structural Hit Points"
FEET_A_YARD = 3


def vessel_profile(key: str, book: Rulebook) -> Profile:
    vessel = book.travel.vessels[key]
    rules = book.combat.ships
    ram = rules.large_ram if key in rules.large else rules.small_ram
    throw = Line("Attack", rules.ram_attack, Unit.THROW, "As a monster of under 1 HD", "Ram")
    strike = Strike("ram", throw, ram.damage, structure=ram.structure)
    return Profile(
        kind="vessel",
        about=vessel.name,
        ac=Line("Armor Class", vessel.ac, Unit.PLAIN, vessel.name, "Sea Vessels"),
        routines=(Routine("Ram", (strike,)),) if key in rules.rammers else (),
        key=key,
        speed=max(vessel.sailing_feet or 0, vessel.rowing_feet or 0),
    )


def engine_profile(key: str, crew: int, level: int, book: Rulebook) -> Profile:
    """It attacks as the lowest of its crew, who are taken to be fighters or ordinary men."""
    engine = book.combat.engines[key]
    fighter = book.classes[book.characters.level_zero_becomes]
    needed = fighter.attack[min(level, fighter.top_level) - 1] if level else book.characters.untrained_attack
    throw = Line("Attack", needed, Unit.THROW, f"The lowest of the crew is of level {level}", engine.name)
    farthest = engine.farthest * FEET_A_YARD
    shots = [("Shot", engine.damage, False)]
    if engine.pitch:
        shots.append(("Pitch", engine.pitch, True))
    strikes = [
        Strike(
            name.lower(),
            throw,
            dice,
            missile=True,
            ranges=(farthest, farthest, farthest),
            nearest=engine.nearest * FEET_A_YARD,
            structure=dice,
            burns=burns,
            note=f"It also hits {engine.area}.",
        )
        for name, dice, burns in shots
    ]
    return Profile(
        kind="engine",
        about=f"{engine.name}, crew of {crew}",
        ac=Line("Armor Class", 0, Unit.PLAIN),
        routines=tuple(Routine(strike.name.title(), (strike,)) for strike in strikes),
        key=key,
        reload=step_at(book.combat.ships.reload, crew),
    )


def speed_lost(part: int, whole: int, rules: Ships) -> int:
    """The percentage for so many structural hit points, or rowers, out of so many."""
    step = rules.speed_step
    return min(100, (200 * part + step * whole) // (2 * step * whole) * step) if whole else 0


def vessel_speed(feet: int, damage: int, most: int, absent: int, rowers: int, rules: Ships) -> Line:
    holed = 100 if damage >= most else speed_lost(damage, most, rules)
    idle = speed_lost(absent, rowers, rules)
    parts = [
        Line("Sound and fully manned", feet, Unit.FEET),
        Line("Damage", -(feet * holed // 100), Unit.FEET, f"{holed}%"),
        Line(f"{count(absent, 'rower')} away", -(feet * min(idle, 100 - holed) // 100), Unit.FEET, f"{idle}%"),
    ]
    return tally("Speed", parts, Unit.FEET, rule=RULE)


def repairs(crew: int, turns: int, damage: int, mended: int, at_dock: bool, rules: Ships) -> int:
    """At sea, only a part of all the damage ever taken can be made good."""
    most = damage if at_dock else (damage + mended) * rules.mended_at_sea // WHOLE - mended
    return max(0, min(most, crew // rules.crew_a_shp * turns))


def turns_to_douse(crew: int, rules: Ships) -> int:
    return max(1, rules.dousing_turns + 1 - crew // rules.dousing_crew)
