"""What a stronghold costs, and who comes to it (Establishing the Stronghold, Attracting Peasants and Followers)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.hirelings import engineers_needed
from acks_desktop.rules.tables.domains import Custom, StrongholdRules
from acks_desktop.rules.tables.hirelings import HirelingRules

RULE = "Establishing the Stronghold"


class Design(NamedTuple):
    """`parts` has a number for each key, `buried` how many of those are underground; `other` is unlisted work."""

    parts: Mapping[str, int]
    buried: Mapping[str, int] = {}
    other: int = 0
    hurry: int = 0
    favored: bool = False


@dataclass(frozen=True, slots=True)
class StrongholdQuote:
    value: Line
    cost: Line  # of the building alone
    days: Line
    engineers: Line
    wages: Line
    xp: Line
    objections: list[str]

    @property
    def total(self) -> Line:
        return tally("Cost", [*self.cost.parts, self.wages], Unit.MONEY, rule=RULE)


def unit_price(key: str, design: Design, custom: Custom, rules: StrongholdRules) -> int:
    part = rules.parts[key]
    price = rules.parts[part.as_stone].price if custom.as_stone and part.as_stone else part.price
    is_new = design.other or any(rules.parts[each].group != "accessory" for each, n in design.parts.items() if n)
    return share(price, rules.built_in) if part.group == "accessory" and is_new else price


def quote(
    design: Design, custom: Custom, on_staff: int, rules: StrongholdRules, hirelings: HirelingRules
) -> StrongholdQuote:
    """`on_staff` engineers already draw wages from the builder (rulings R22 to R24)."""
    prices = {key: unit_price(key, design, custom, rules) for key, number in design.parts.items() if number}
    items = [
        Line(rules.parts[key].name, design.parts[key] * price, Unit.MONEY, f"{figure(design.parts[key])} × {gp(price)}")
        for key, price in prices.items()
    ]
    if design.other:
        items.append(Line("Other work", design.other, Unit.MONEY))
    value = tally("Value", items, Unit.MONEY, why="At list price, which sets the time and the upkeep.", rule=RULE)
    base = share(value.value, rules.favored_price if design.favored else WHOLE)
    extra = rules.hurry[design.hurry]
    costs = [
        Line("List price", value.value, Unit.MONEY),
        Line("Divine favor", base - value.value, Unit.MONEY, f"{percent(rules.favored_price)} of the price"),
        Line("Haste", share(base, extra), Unit.MONEY, f"{percent(extra)} more"),
    ]
    days = divide_up(value.value * (100 - design.hurry), rules.value_a_day * 100)
    pace = f"A day for each {gp(rules.value_a_day)} of {value.text}" + (
        f", less {design.hurry}%" if design.hurry else ""
    )
    needed = engineers_needed(value.value, hirelings)
    wage = engineers_wage(hirelings)
    hired = max(0, needed - on_staff)
    months = divide_up(days, rules.days_an_instalment)
    staff = f"One for each {gp(hirelings.value_an_engineer)} begun" + (
        f"; {on_staff} already hired, or replaced by Engineering" if on_staff else ""
    )
    return StrongholdQuote(
        value=value,
        cost=tally("Building", costs, Unit.MONEY, rule=RULE),
        days=Line("Days", days, Unit.PLAIN, pace, RULE),
        engineers=Line("Engineers", needed, Unit.PLAIN, staff, RULE),
        wages=Line(
            "Engineers", hired * months * wage, Unit.MONEY, f"{hired} × {count(months, 'month')} × {gp(wage)}", RULE
        ),
        xp=Line(
            "XP",
            base // (GP * rules.gp_an_xp),
            Unit.PLAIN,
            f"1 for each {rules.gp_an_xp} gp of {gp(base)}; haste and wages earn none",
            "Experience from Construction",
        ),
        objections=_vault_objections(design, prices, value.value, rules) if custom.underground else [],
    )


def engineers_wage(hirelings: HirelingRules) -> int:
    return hirelings.kinds["engineer"].wages["human"]


def _vault_objections(design: Design, prices: Mapping[str, int], value: int, rules: StrongholdRules) -> list[str]:
    above = {
        key: number
        for key in prices
        if rules.parts[key].group != "accessory"
        and not rules.parts[key].underground
        and (number := design.parts[key] - design.buried.get(key, 0)) > 0
    }
    worth = sum(number * prices[key] for key, number in above.items())
    problems = {
        f"{gp(worth)} of this is above ground, and a vault may have only {percent(rules.vault_above_ground)} there "
        "(Dwarven Vaults).": worth > share(value, rules.vault_above_ground),
        "Above ground, a vault must be of earth or stone (Dwarven Vaults).": any(
            rules.parts[key].wood for key in above
        ),
    }
    return [text for text, applies in problems.items() if applies]


def instalment(cost: int, days: int, paid_days: int, rules: StrongholdRules) -> tuple[int, int]:
    """The days of work that the next payment takes it to, and their share of the cost."""
    until = min(days, paid_days + rules.days_an_instalment)
    so_far, then = (cost if day == days else cost * day // days // GP * GP for day in (paid_days, until))
    return until, then - so_far


def first_wave_day(days: int, rules: StrongholdRules) -> int:
    return max(1, divide_up(days * rules.first_wave_at, WHOLE))


def waves(number: int, rules: StrongholdRules) -> tuple[int, int, int]:
    """During the work, at its end, and in the month after. No wave is more than are left."""
    first, second = (divide_up(number * rate, WHOLE) for rate in rules.waves)
    second = min(number - first, second)
    return first, second, number - first - second


def roll_troops(custom: Custom, cup: Cup, rules: StrongholdRules) -> list[tuple[str, ...]]:
    """A kind, and perhaps a name, for each soldier."""
    troops: list[tuple[str, ...]] = []
    for left in range(custom.troops.roll(cup) if custom.troops else 0, 0, -rules.followers_a_roll):
        troops += [step_at(rules.followers.tables[custom.table], cup.roll(100))] * min(left, rules.followers_a_roll)
    return troops


def enlisted(
    troops: list[tuple[str, ...]], people: str, rules: StrongholdRules, hirelings: HirelingRules
) -> list[list[str | int]]:
    """Kind, race, name and number. Beastmen who have no such troops come as light infantry."""
    bands: list[list[str | int]] = []
    for (kind, *name), number in Counter(troops).items():
        races = [*rules.followers.beastmen] if people == "beastman" else [people, "human"]
        race = next((each for each in races if each in hirelings.kinds[kind].wages), "")
        bands.append([kind if race else "light_infantry", race or races[0], "".join(name), number])
    return bands
