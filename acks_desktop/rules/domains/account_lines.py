"""A month's accounts as lines that explain themselves."""

from collections.abc import Mapping, Sequence

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE, Accounts, garrison_ordered, taxable
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.tables.domains import DomainRules

_HEADINGS = {"investment": "Growing the Domain", "other_revenue": "", "other_costs": ""} | dict.fromkeys(
    ("urban", "urban_upkeep", "urban_investment"), "Villages, Towns, and Cities"
)


def explain_accounts(
    holding: Holding, accounts: Accounts, parts: Mapping[str, Sequence[Line]], rules: DomainRules
) -> list[Line]:
    """A line for each amount, expenses negative. `parts` itemises some by key, such as each vassal's payment."""
    whys = _whys(holding, accounts, len(parts.get("vassals", ())), rules)
    amounts = accounts._asdict()
    sources = [Line(label, amounts[key], Unit.MONEY) for key, label in REVENUE.items() if amounts[key]]
    items = {
        "liege_tax": sources if bool(holding.liege_rate) and rules.liege_tax_on == "gross" else [],
        "tithe": sources if holding.pays_tithe else [],
        **parts,
    }
    return [
        Line(
            label, sign * amounts[key], Unit.MONEY, whys[key], _HEADINGS.get(key, rule), key, tuple(items.get(key, ()))
        )
        for sign, labels, rule in ((1, REVENUE, "Collecting Revenue"), (-1, EXPENSES, "Paying Expenses"))
        for key, label in labels.items()
    ]


def _whys(holding: Holding, accounts: Accounts, vassals: int, rules: DomainRules) -> dict[str, str]:
    mood = rules.morale.levels[holding.morale]
    people = rules.races[holding.race]
    families = count(holding.families, "family", "families")
    unrest = f", less {percent(mood.revenue_lost)} while {mood.name}" if mood.revenue_lost else ""

    def revenue(rate: int, extra: int = 0, note: str = "") -> str:
        bonus = f", and {gp(extra)} more each while {mood.name}" if extra else ""
        return f"{families} × {gp(rate)}{note}{bonus}{unrest}"

    poor = f" × {percent(people.land)} for {people.name.lower()} farming" if people.land != WHOLE else ""
    rounding = " (the whole loss is rounded down to the gold piece, on this line)" if mood.round_loss else ""
    normal = rules.classifications[holding.classification]
    townsfolk = count(holding.urban_families, "urban family", "urban families")
    in_town = f", and {gp(holding.urban_garrison)} for {townsfolk}" if holding.urban_families else ""
    feasters = count(holding.families + holding.urban_families, "family", "families")
    poor = (f", with {figure(holding.laborers)} more of laborers" if holding.laborers else "") + poor
    poor = (f" (usually {gp(holding.land_rate)})" if holding.land_shift else "") + poor
    of_gross = f"of {gp(accounts.gross)} gross revenue"
    costs = accounts.garrison + accounts.upkeep + accounts.urban_upkeep + accounts.tithe
    basis = {
        "gross": "gross revenue",
        "own": "revenue, without the vassals'",
        "net": "left after garrison, upkeep and tithe",
    }
    of_taxed = f"of {gp(int(taxable(accounts.gross, accounts.vassals, costs, rules)))} {basis[rules.liege_tax_on]}"
    by_family = {
        "land": revenue(max(0, holding.land_rate + holding.land_shift), mood.extra_land, poor) + rounding,
        "services": revenue(rules.services, mood.extra_services),
        "taxes": revenue(holding.tax_rate),
        "garrison": (
            f"{families} × {gp(holding.garrison_rate)}{in_town}; "
            f"{gp(normal.garrison + holding.garrison_extra)} is normal"
        ),
        "festival": f"{count(holding.festivals_held, 'festival')} × {feasters} × {gp(rules.festival)}"
        if holding.festivals_held
        else "No festival falls in this month",
        "investment": "Nothing can be invested during a revolt"
        if mood.revolt
        else f"By standing order; each full {gp(rules.growth.investment_a_die)} draws 1d{rules.growth.die} families",
    }
    if not holding.secured:
        by_family = dict.fromkeys(by_family, "None, because the stronghold secures no land")
    if holding.troop_wages:  # they count toward the standing order, and so are never paid twice (ruling R11)
        ordered = garrison_ordered(holding)
        rest = f", and {gp(ordered - holding.troop_wages)} to meet" if ordered > holding.troop_wages else ", who meet"
        unpaid = f"; {gp(holding.unpaid_wages)} of them serve unpaid" if holding.unpaid_wages else ""
        by_family["garrison"] = (
            f"Troops worth {gp(holding.troop_wages)}{rest} the order of {gp(holding.garrison_rate)} a "
            f"family{in_town}{unpaid}"
        )
    if holding.fielded_wages > max(0, garrison_ordered(holding) - holding.troop_wages):
        listed = f"Troops worth {gp(holding.troop_wages)}, and " if holding.troop_wages else ""
        unpaid = f"; {gp(holding.unpaid_wages)} of them serve unpaid" if holding.unpaid_wages else ""
        by_family["garrison"] = f"{listed}{gp(holding.fielded_wages)} for the flat garrison's men in the field{unpaid}"
    return by_family | {
        "urban": f"Paid by {townsfolk}",
        "urban_upkeep": f"{townsfolk} × {gp(rules.towns.upkeep)}",
        "urban_investment": "By standing order; it draws families and makes room for more",
        "other_revenue": "The judge's own lines",
        "other_costs": "The judge's own lines",
        "vassals": f"The tax paid by {count(vassals, 'vassal')}",
        "upkeep": f"{percent(rules.upkeep)} of a {gp(holding.stronghold)} stronghold",
        "liege_tax": f"{percent(holding.liege_rate)} {of_taxed}" if holding.liege_rate else "No tax is owed to a liege",
        "tithe": f"{percent(rules.tithe)} {of_gross}" if holding.pays_tithe else "Withheld, which will cost morale",
    }
