"""What a project demands, whoever takes it on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, gp, share
from acks_desktop.core.numbers import divide_up, figure
from acks_desktop.rules.tables.research import ResearchRules

FACILITIES = ("library", "workshop", "laboratory", "mortuary")


@dataclass(frozen=True, slots=True)
class Trial:
    """One throw of a project, and the part of the cost that rides on it."""

    name: str
    harder: Line  # what it adds to the target
    facility: int  # the least value of the library or the like
    cost: int


@dataclass(frozen=True, slots=True)
class Work:
    cost: Line
    days: Line
    trials: tuple[Trial, ...]
    facility: str
    from_level: int
    rule: str
    takes_components: bool = False
    takes_precious: bool = False
    caps_facility: bool = True  # whether its bonus has a limit

    @property
    def duration(self) -> float:
        return self.days.value / 2

    @property
    def facility_needed(self) -> int:
        return max(trial.facility for trial in self.trials)

    @property
    def components(self) -> int:
        """The XP value of the monster parts that it uses up."""
        return divide_up(self.cost.value, GP) if self.takes_components else 0


def cost_line(cost: int, why: str, rule: str, parts: Iterable[Line] = ()) -> Line:
    return Line("Cost", cost, Unit.MONEY, why, rule, "cost", tuple(parts))


def days_part(label: str, days: Fraction | int, why: str = "") -> Line:
    """Rounded up to half a day (ruling R01)."""
    return Line(label, ceil(2 * days), Unit.HALVES, why)


def days_line(days: Fraction | int, why: str, rule: str, parts: Iterable[Line] = ()) -> Line:
    return Line("Days", ceil(2 * days), Unit.HALVES, why, rule, "days", tuple(parts))


def facility_for(spell_level: int, rules: ResearchRules) -> int:
    return rules.facilities.base + rules.facilities.a_level * spell_level


def monsters_needed(components: int, xp_each: int) -> int:
    """Ruling R44."""
    return divide_up(components, xp_each)


def parts_to_use(stock: Sequence[tuple[int, int]], needed: int) -> list[int]:
    """How many to take of each lot of (XP each, number): the largest that fit, then the least that covers the rest."""
    taken = [0] * len(stock)
    largest_first = sorted(range(len(stock)), key=lambda place: -stock[place][0])
    for place in largest_first:
        taken[place] = min(stock[place][1], max(0, needed) // stock[place][0])
        needed -= taken[place] * stock[place][0]
    left = [place for place in largest_first if taken[place] < stock[place][1]]
    if needed > 0 and left:
        taken[left[-1]] += 1
    return taken


def research_xp(spent: int, days: float, threshold: int, rules: ResearchRules, *, assisting: bool = False) -> Line:
    """Before a henchman's half and the prime requisite (ruling R77). `spent` includes precious materials."""
    months = max(Fraction(1), Fraction(days) / rules.xp_days)
    above = max(0, spent - ceil(threshold * months))
    why = f"{gp(spent)} spent, less a threshold of {gp(threshold)} a month"
    why += f" for {figure(float(months))} months" if months > 1 else ""
    if assisting:
        above = share(above, rules.assistants.xp_share)
        why = f"{why}; an assistant earns half"
    return Line("XP", above // GP, Unit.PLAIN, why, "Experience from Magical Research", "xp")
