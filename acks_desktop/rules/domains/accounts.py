"""A domain's revenue and expenses for one month (Collecting Revenue, Paying Expenses)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.tables import DomainRules, MoraleLevel

REVENUE = {"land": "Land", "services": "Services", "taxes": "Taxes", "vassals": "Vassals"}
EXPENSES = {
    "garrison": "Garrison",
    "upkeep": "Stronghold upkeep",
    "liege_tax": "Tax to liege",
    "tithe": "Tithe",
    "festival": "Festivals",
    "investment": "Investment",
}


class Accounts(NamedTuple):
    """Copper, with expenses positive."""

    land: int
    services: int
    taxes: int
    vassals: int
    garrison: int
    upkeep: int
    liege_tax: int
    tithe: int
    festival: int
    investment: int
    cash: int

    @property
    def gross(self) -> int:
        return self.land + self.services + self.taxes + self.vassals

    @property
    def xp_income(self) -> int:
        """Festivals and investment cost cash, but no experience (ruling R75)."""
        return self.cash + self.festival + self.investment


def monthly_accounts(
    holding: Holding, vassals: int, rules: DomainRules, fixed: Mapping[str, int] | None = None
) -> Accounts:
    """`vassals` is the tax that this domain's vassals pay it; `fixed` holds the judge's overrides, by line."""
    families = holding.families if holding.secured else 0  # ruling R21
    mood = rules.morale.levels[holding.morale]
    land = share(families * holding.land_rate, rules.races[holding.race].land) + families * mood.extra_land
    services = families * (rules.services + mood.extra_services)
    taxes = families * holding.tax_rate
    if mood.revenue_lost:
        land, services, taxes = _after_unrest(land, services, taxes, mood)
    if fixed:
        land, services, taxes = fixed.get("land", land), fixed.get("services", services), fixed.get("taxes", taxes)
    gross = land + services + taxes + vassals
    costs = [
        families * holding.garrison_rate,
        share(holding.stronghold, rules.upkeep),
        share(gross, holding.liege_rate),  # of the gross, so vassal revenue is taxed at every tier (ruling R07)
        share(gross, rules.tithe) if holding.pays_tithe else 0,
        families * holding.festivals_held * rules.festival,
        holding.investment_order if holding.secured and not mood.revolt else 0,
    ]
    if fixed:
        costs = [fixed.get(key, cost) for key, cost in zip(EXPENSES, costs, strict=True)]
    return Accounts._make((land, services, taxes, vassals, *costs, gross - sum(costs)))


def _after_unrest(land: int, services: int, taxes: int, mood: MoraleLevel) -> tuple[int, int, int]:
    """The loss is worked out on the sum (ruling R26), so the land's line takes up the rounding."""
    total = land + services + taxes
    loss = total * mood.revenue_lost // (WHOLE * GP) * GP if mood.round_loss else share(total, mood.revenue_lost)
    services -= share(services, mood.revenue_lost)
    taxes -= share(taxes, mood.revenue_lost)
    return total - loss - services - taxes, services, taxes


def festivals_due(each_season: int, held: int, month_of_season: int, months_in_season: int) -> int:
    """A season's festivals are spread over its months, with a single one falling in the last."""
    return max(0, each_season * (month_of_season + 1) // months_in_season - held)


def explain_accounts(holding: Holding, accounts: Accounts, payers: Sequence[Line], rules: DomainRules) -> list[Line]:
    """A line for each amount in `accounts`, expenses negative. `payers` are the vassals' payments."""
    whys = _whys(holding, accounts, len(payers), rules)
    amounts = accounts._asdict()
    revenue = [
        Line(label, amounts[key], Unit.MONEY, whys[key], "Collecting Revenue", key, tuple(payers) * (key == "vassals"))
        for key, label in REVENUE.items()
    ]
    sources = tuple(Line(line.label, line.value, Unit.MONEY) for line in revenue if line.value)
    on_gross = {"liege_tax": bool(holding.liege_rate), "tithe": holding.pays_tithe}
    return revenue + [
        Line(
            label,
            -amounts[key],
            Unit.MONEY,
            whys[key],
            "Growing the Domain" if key == "investment" else "Paying Expenses",
            key,
            sources if on_gross.get(key) else (),
        )
        for key, label in EXPENSES.items()
    ]


def _whys(holding: Holding, accounts: Accounts, vassals: int, rules: DomainRules) -> dict[str, str]:
    mood, people = rules.morale.levels[holding.morale], rules.races[holding.race]
    families = count(holding.families, "family", "families")
    unrest = f", less {percent(mood.revenue_lost)} while {mood.name}" if mood.revenue_lost else ""

    def revenue(rate: int, extra: int = 0, note: str = "") -> str:
        bonus = f", and {gp(extra)} more each while {mood.name}" if extra else ""
        return f"{families} × {gp(rate)}{note}{bonus}{unrest}"

    poor = f" × {percent(people.land)} for {people.name.lower()} farming" if people.land != WHOLE else ""
    rounding = " (the whole loss is rounded down to the gold piece, on this line)" if mood.round_loss else ""
    normal = rules.classifications[holding.classification]
    of_gross = f"of {gp(accounts.gross)} gross revenue"
    by_family = {
        "land": revenue(holding.land_rate, mood.extra_land, poor) + rounding,
        "services": revenue(rules.services, mood.extra_services),
        "taxes": revenue(holding.tax_rate),
        "garrison": f"{families} × {gp(holding.garrison_rate)}; {gp(normal.garrison)} is normal",
        "festival": f"{count(holding.festivals_held, 'festival')} × {families} × {gp(rules.festival)}"
        if holding.festivals_held
        else "No festival falls in this month",
        "investment": "Nothing can be invested during a revolt"
        if mood.revolt
        else f"By standing order; each full {gp(rules.growth.investment_a_die)} draws 1d{rules.growth.die} families",
    }
    if not holding.secured:
        by_family = dict.fromkeys(by_family, "None, because the stronghold secures no land")
    return by_family | {
        "vassals": f"The tax paid by {count(vassals, 'vassal')}",
        "upkeep": f"{percent(rules.upkeep)} of a {gp(holding.stronghold)} stronghold",
        "liege_tax": f"{percent(holding.liege_rate)} {of_gross}" if holding.liege_rate else "No tax is owed to a liege",
        "tithe": f"{percent(rules.tithe)} {of_gross}" if holding.pays_tithe else "Withheld, which will cost morale",
    }
