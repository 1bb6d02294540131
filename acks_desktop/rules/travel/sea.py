"""Wind, sails and oars."""

import math
from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.core.dice import Cup
from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.travel import Sea, Vessel, Wind


@dataclass(frozen=True, slots=True)
class Battering:
    """What a gale did, in the hours before it was over or the vessel sank."""

    hours: int
    damage: int
    sunk: bool


def wind_of(face: int, rules: Sea) -> Wind:
    wind: Wind = step_at(rules.winds, face)
    return wind


def roll_wind(prevailing: str, cup: Cup, rules: Sea) -> tuple[int, str]:
    """The face of the d20 for its strength, and the point that it blows from."""
    strength = cup.roll(20)
    point = cup.roll(rules.direction_die)
    return strength, rules.points[point - 1] if point <= len(rules.points) else prevailing


def bearing(grid: Grid, start: Cell, end: Cell) -> float:
    """In radians, clockwise from north."""
    (x1, y1) = grid.centre(start)
    (x2, y2) = grid.centre(end)
    return math.atan2(x2 - x1, y1 - y2) % math.tau


def point_of(angle: float, rules: Sea) -> str:
    return rules.points[round(angle / math.tau * len(rules.points)) % len(rules.points)]


def is_against(heading: float, wind_from: str, rules: Sea) -> bool:
    limit = math.cos(math.radians(rules.head_wind + 1))  # so that one right on the limit is within it
    return math.cos(heading - rules.points.index(wind_from) * math.tau / len(rules.points)) > limit


def tacking(wind: Wind, rules: Sea, *, master: bool = False) -> Wind:
    """The row that a ship uses against the wind (ruling T9). Where it cannot tack, it is as good as becalmed."""
    rows = [rules.winds[face] for face in sorted(rules.winds)]
    down = rules.master_tacking_rows if master else rules.tacking_rows
    return rows[max(0, rows.index(wind) - down) if wind.tacking else 0]


def vessel_miles(vessel: Vessel, wind: Wind, rules: Sea, *, by_night: bool = False) -> Fraction:
    """Under sail or oar, whichever is faster. Only a ship under sail goes on through the night."""
    sailed = vessel.sailing_miles * wind.multiplier * (rules.night_times if by_night else 1)
    return max(sailed, Fraction(vessel.rowing_miles))


def soundness(hull: int, damage: int, rules: Sea) -> Fraction:
    """The part of its speed that a damaged vessel keeps (Structural Hit Points)."""
    lost = (
        math.floor(Fraction(min(damage, hull) * 100, hull * rules.slowing_step) + Fraction(1, 2)) * rules.slowing_step
    )
    return Fraction(100 - lost, 100)


def ride_gale(vessel: Vessel, hull: int, hours: int, cup: Cup, rules: Sea) -> Battering:
    """Each hour a rowed vessel saves or sinks, and any vessel is damaged."""
    damage = 0
    for hour in range(1, hours + 1):
        if vessel.rowing_miles and cup.roll(20) < rules.galley_save:
            return Battering(hour, hull, True)
        damage += rules.gale_damage.roll(cup) * (rules.galley_damage_times if vessel.rowing_miles else 1)
        if damage >= hull:
            return Battering(hour, hull, True)
    return Battering(hours, damage, False)
