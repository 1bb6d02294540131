"""Miles a day, and the days that a route takes with its rests."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.travel import TravelRules
from acks_desktop.rules.travel.country import Means
from acks_desktop.rules.travel.routes import Route

RULE = "Time and Wilderness Movement"


@dataclass(frozen=True, slots=True)
class Stamina:
    """The days travelled since the last full day of rest (ruling T3)."""

    marched: int = 0
    forced: int = 0
    endurance: int = 0  # the forced marches that need no rest after them (ruling T4)

    def owes_rest(self, rules: TravelRules) -> bool:
        return self.marched >= rules.days_between_rests or self.forced > self.endurance

    def after(self, forced: bool) -> "Stamina":
        return replace(self, marched=self.marched + 1, forced=self.forced + forced)

    def rested(self) -> "Stamina":
        return Stamina(endurance=self.endurance)


FRESH = Stamina()


def land_miles(feet: int, book: Rulebook) -> int:
    return feet // book.characters.load.feet_a_mile


def outdoor_feet(feet: int, book: Rulebook) -> int:
    """In the wilderness, a speed's feet are read as yards."""
    return feet * book.encounters.feet_a_yard


def air_miles(feet: int, book: Rulebook) -> int:
    return land_miles(feet, book) * book.travel.air_times


def adults_flown(hit_dice: int, book: Rulebook) -> int:
    """What one winged mount can carry (Air Travel)."""
    return int(step_at(book.travel.adults_flown, hit_dice))


def day_length(forced: bool, rules: TravelRules) -> Fraction:
    """In ordinary days of travel."""
    return Fraction(*rules.forced_march) if forced else Fraction(1)


def journey_days(
    route: Route,
    means: Means,
    book: Rulebook,
    *,
    forced: bool = False,
    stamina: Stamina = FRESH,
    done: Fraction = Fraction(0),
) -> Line:
    """Days of travel and of rest. `done` is the part of the route, in days, that needs no new day."""
    rules = book.travel
    marches = max(0, ceil((route.time - done) / day_length(forced, rules)))
    rests = 0
    for _ in range(marches if means.mode != "water" else 0):
        if stamina.owes_rest(rules):
            stamina = stamina.rested()
            rests = rests + 1
        stamina = stamina.after(forced)
    stretches = Counter((step.times, step.days, step.way) for step in route.steps)
    sums = [
        f"{count(hexes, 'hex', 'hexes')}{f' by {way}' if way else ''} at {figure(float(means.miles * times))} miles"
        f" a day (×{times}): {count(round(float(days * hexes), 2), 'day')}"
        for (times, days, way), hexes in stretches.items()
    ]
    if forced:
        sums.append(f"Forced marches go ×{day_length(forced, rules)} as far")
    rest = "after a forced march" if forced else f"one after every {rules.days_between_rests} of travel"
    parts = [
        Line("Days of travel", marches, Unit.PLAIN, "\n".join(sums)),
        Line("Days of rest", rests, Unit.PLAIN, rest),
    ]
    rule = {"land": RULE, "water": "Sea Movement", "air": "Air Travel"}[means.mode]
    return tally("Days", parts, why=f"{count(route.miles, 'mile')}.", rule=rule)
