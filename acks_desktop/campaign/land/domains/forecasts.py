"""A domain's likely future. It only reads the campaign, and its dice are not the ones that the months will roll."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from acks_desktop.campaign.base.validation import checked, money, number, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import works
from acks_desktop.campaign.land.domains.actions import checked_orders
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats, months_of_season, realm_ids
from acks_desktop.campaign.land.domains.ruler_xp import personal_domains
from acks_desktop.campaign.land.domains.rulers import ruler_of
from acks_desktop.campaign.land.domains.seasons import season_of, standing_of
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.campaign.records.ledger.debts import with_interest
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.columns import Ints, lookup, pick
from acks_desktop.core.dice import dice_key
from acks_desktop.core.money import GP, WHOLE, gold, percent
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.forecast import Futures, Known, Outset, likely, months_to_reach, run_forward
from acks_desktop.rules.domains.month import Lands
from acks_desktop.rules.domains.strongholds import Design
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.earning import threshold
from acks_desktop.rules.roster.statistics import xp_adjustment
from acks_desktop.store.tables.domains import Bond, Domain, DomainEffect
from acks_desktop.store.tables.ledger import Debt, Recurring
from acks_desktop.store.tables.strongholds import Wave, Works

RUNS = 200
MOST_MONTHS = 60
MOST_DOMAINS = 50  # of a larger realm only the domain itself is run, and its vassals pay what they do today


_TRIAL = {
    "more_hexes": number("The number of hexes", 0, 100),
    "loan": money("The loan", 0, 10**11),
    "interest": whole("The interest", 0, WHOLE, percent),
    "payment": money("The payment", 0, 10**11),
}


class _Trial(NamedTuple):
    more_hexes: float
    loan: int
    interest: int
    payment: int


def forecast(view: View, domain_id: int, months: int, plan: Mapping[str, Any] | None = None) -> Futures:
    """`plan` has any standing orders that differ, and may have a `town_investment` for the first town.

    It may also try `more_hexes`, or a `loan` with its `interest` and `payment`.
    """
    checked({"months": months}, {"months": whole("The number of months", 1, MOST_MONTHS)})
    orders = dict(plan or {})
    domain = view.get(Domain, domain_id)
    in_town = orders.pop("town_investment", None)
    trial = _Trial(**checked({key: orders.pop(key, None) or 0 for key in _TRIAL}, _TRIAL))
    outset = _outset(view, domain)
    for name, value in checked_orders(view, orders).items():
        column = (
            outset.festivals
            if name == "festivals"
            else getattr(outset.lands.holding, name.replace("investment", "investment_order"))
        )
        column[outset.row] = value
    if in_town is not None:
        checked({"town_investment": in_town}, {"town_investment": money("Investment a month", 0, 10**9)})
        outset.lands.towns.investment_order[np.flatnonzero(outset.lands.seats == outset.row)[:1]] = in_town
    key = dice_key(view.settings.seed, view.settings.open_month, "forecast", domain_id)
    outset, known = _tried(view, domain, outset, _known(view, domain, months), trial)
    return run_forward(outset, known, RUNS, key, view.book.domains)


def _tried(view: View, domain: Domain, outset: Outset, known: list[Known], trial: _Trial) -> tuple[Outset, list[Known]]:
    """New land is held from today. Whatever stronghold it lacks is begun and paid for today, and takes its time."""
    payments = _payments(trial.loan, trial.interest, trial.payment, len(known))
    known = [month._replace(besides=month.besides - paid) for month, paid in zip(known, payments, strict=True)]
    hexes = outset.hexes.copy()
    hexes[outset.row] += trial.more_hexes
    rules = view.book.domains
    needed = limits.minimum_stronghold(min(hexes[outset.row], rules.most_hexes), domain.classification, rules)
    lacking = needed - domain.stronghold - sum(month.built for month in known) if trial.more_hexes else 0
    cost = 0
    if lacking > 0:
        quote = works.quote_for(view, domain.id, Design(parts={}, other=lacking))
        cost = quote.total.value
        ready = view.calendar.month_number(view.today + quote.days.value - 1) - view.settings.open_month
        if ready < len(known):
            known[ready] = known[ready]._replace(built=known[ready].built + lacking)
    return outset._replace(hexes=hexes, treasury=outset.treasury + trial.loan - cost), known


def _payments(owed: int, interest: int, payment: int, months: int) -> Iterator[int]:
    for _ in range(months):
        owed = with_interest(owed, interest)
        yield min(owed, payment)
        owed -= min(owed, payment)


def _outset(view: View, domain: Domain) -> Outset:
    seats = load_seats(view, domain.id, usual=True)
    assert seats
    everyone = int(seats.holding.families.sum())
    if len(seats.ids) > MOST_DOMAINS:
        seats = _alone(view, seats, int(seats.rows_of(domain.id)))
    earlier = months_of_season(view, view.settings.open_month)
    return Outset(
        lands=seats.lands,
        row=int(seats.rows_of(domain.id)),
        hexes=seats.hexes,
        festivals=seats.festivals,
        festivals_so_far=seats.festivals_so_far,
        seasons=(season_of(view, seats.ids, earlier), season_of(view, seats.town_ids, earlier, towns=True)),
        standing=standing_of(view, seats.ids),
        month_of_season=len(earlier),
        months_in_season=view.calendar.months_in_season,
        treasury=balance(view, domain.purse_id),
        families_left_out=everyone - int(seats.holding.families.sum()),
    )


def _alone(view: View, seats: Seats, row: int) -> Seats:
    lands = seats.lands
    only = [row]
    towns = np.flatnonzero(lands.seats == row)
    fixed = {key: amounts[only] for key, amounts in lands.fixed.items()}
    fixed["vassals"] = lands.accounts(view.book.domains).vassals[only]
    alone = Lands(
        holding=pick(lands.holding, only),
        lieges=np.array([-1]),
        towns=pick(lands.towns, towns),
        seats=towns * 0,
        fixed=fixed,
    )
    columns = {name: getattr(seats, name)[only] for name in ("ids", "hexes", "festivals", "festivals_so_far")}
    return seats._replace(lands=alone, town_ids=seats.town_ids[towns], **columns)


def _known(view: View, domain: Domain, months: int) -> list[Known]:
    """Lines, debts, building, settlers, effects and special taxes that stand today. New favors are not rolled."""
    first = view.settings.open_month
    lines = view.all(Recurring, purse_id=domain.purse_id)
    effects = view.all(DomainEffect, domain_id=domain.id)
    (besides, built, settlers) = _scheduled(view, domain, months)
    taxed = view.first(Bond, domain_id=domain.id, kind="tax")
    known = []
    for month in range(months):
        stated = [each.amount for each in lines if each.in_statement and month < (each.months_left or months)]
        lasting = [each for each in effects if each.last_month is None or first + month <= each.last_month]
        ending = [each for each in effects if each.last_month == first + month]
        holding = {
            "other_income": sum(max(0, each) for each in stated),
            "other_outlay": sum(max(0, -each) for each in stated),
        }
        for name, field in (
            ("land_shift", "land"),
            ("laborers", "laborers"),
            ("garrison_extra", "garrison"),
        ):
            holding[name] = sum(getattr(each, field) for each in lasting)
        holding |= {"festivals_given": 0} if month else {}
        is_taxed = taxed is not None and (taxed.last_month is None or first + month <= taxed.last_month)
        freed = sum(each.shifted for each in ending), sum(each.morale for each in ending)
        tax = view.book.realms.bonds["tax"].a_family if is_taxed else 0
        known.append(Known(besides[month], tax, built[month], settlers[month], *freed, tuple(holding.items())))
    return known


def _scheduled(view: View, domain: Domain, months: int) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """By month from the open one: money outside the statement, value finished, and families arriving."""
    besides = Counter[int]()
    built = Counter[int]()
    settlers = Counter[int]()
    first = view.settings.open_month

    def closing(day: int) -> int:
        return max(0, view.calendar.month_number(day - 1) - first)

    for sign, side in ((1, "purse_id"), (-1, "other_purse")):
        for line in view.all(Recurring, in_statement=False, **{side: domain.purse_id}):
            besides.update(dict.fromkeys(range(line.months_left or months), sign * line.amount))
    for sign, side in ((-1, "purse_id"), (1, "creditor_purse")):
        for debt in view.all(Debt, **{side: domain.purse_id}):
            for month, paid in enumerate(_payments(debt.owed, debt.interest, debt.payment, months)):
                besides[month] += sign * paid
    query = (
        "SELECT amount, last_month FROM bond JOIN domain ON domain.id = domain_id WHERE kind = 'tax' AND liege_id = ?"
    )
    for amount, last in view.rows(query, domain.id):
        besides.update(dict.fromkeys(range(months if last is None else last - first + 1), amount))
    for each in view.all(Works, domain_id=domain.id, state="building"):
        began = view.today - works.days_done(view, each)
        built[closing(began + each.days)] += each.value
        for day, *amounts in works.payments_left(view, each) if not each.builder_pays else ():
            besides[closing(began + day)] -= sum(amounts)
        for wave in view.all(Wave, works_id=each.id):
            settlers[closing(began + wave.work_day)] += wave.families
    return besides, built, settlers


def method(view: View, domain_id: int) -> str:
    large = len(realm_ids(view, domain_id)) > MOST_DOMAINS
    vassals = "Vassals pay what they do today" if large else "Vassals and towns are run too"
    return (
        f"{RUNS} runs of each plan, with the same dice. A line is the middle run, and its band holds 8 in "
        f"10. {vassals}."
        " Festivals are set aside monthly. Lines, debts, duties and building count as they stand; no new "
        "ones are rolled. More hexes come with the stronghold that they need, paid for at once."
    )


def _ruler_reaches(view: View, domain_id: int, futures: Futures) -> tuple[str, int | None] | None:
    """The next level in words, and the months until half of the runs have its XP from this domain's income alone."""
    ruler = ruler_of(view, view.get(Domain, domain_id))
    if ruler is None or personal_domains(view, ruler.id) != [(domain_id, ruler.id)]:
        return None
    level = level_earned_by(view, ruler)
    needed = levels.xp_for_next_level(view.book.classes[ruler.class_key], level, view.book.characters)
    if needed is None:
        return None
    rate = view.book.characters.henchman_xp_share if ruler.employer_id or ruler.leader_id or not level else WHOLE
    adjustment = xp_adjustment(influences_on(view, ruler)).value
    over = np.maximum(0, futures.income - threshold(level, view.book)) // GP
    earned = np.cumsum(over * rate * (100 + adjustment) // (WHOLE * 100), axis=0)
    return f"Ruler at level {level + 1}", months_to_reach(earned, needed - ruler.xp)[0]


def forecast_days(view: View, months: int) -> list[int]:
    """Today, and each month's close."""
    return [view.today, *(view.calendar.first_day(view.settings.open_month + 1 + each) for each in range(months))]


def summary(view: View, domain_id: int, futures: Futures, cost: int | None) -> dict[str, str]:
    """How a plan ends, in words: the middle run, with the likely range."""
    days = forecast_days(view, len(futures.families) - 1)

    def ending(values: Ints, show: Callable[[int], str]) -> str:
        low, middle, high = (show(int(each[-1])) for each in likely(values))
        return middle if low == high else f"{middle} ({low} to {high})"

    def when(months: int | None) -> str:
        return "not by then" if months is None else view.calendar.show(days[months]) if months else "now"

    unrest = lookup(view.book.domains.morale.levels, futures.morale.min(axis=0), "revenue_lost") > 0
    told = {
        "Families": ending(futures.families, figure),
        "Treasury, gp": ending(futures.treasury, lambda copper: gold(round(copper, -2))),
        "Morale": ending(futures.morale, signed),
        "At some time": f"{(futures.treasury < 0).any(axis=0).mean():.0%} in debt, {unrest.mean():.0%} in unrest",
    }
    if reached := _ruler_reaches(view, domain_id, futures):
        told[reached[0]] = when(reached[1])
    if cost is not None:
        half, most = months_to_reach(futures.treasury, cost)
        told |= {"Likely affords it": when(half), "9 in 10 afford it": when(most)}
    return told


class PrintedForecast(NamedTuple):
    domain: str
    dates: list[str]
    orders: list[tuple[str, ...]]  # each a name, and what it is in either plan
    results: list[tuple[str, ...]]
    futures: Sequence[Futures]
    method: str
