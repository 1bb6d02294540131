"""A domain's likely future. It only reads the campaign, and its dice are not the ones that the months will roll."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from acks_desktop.campaign.base.validation import checked, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import works
from acks_desktop.campaign.land.domains.actions import checked_orders
from acks_desktop.campaign.land.domains.holdings import REALM, Seats, load_seats, months_of_season
from acks_desktop.campaign.land.domains.seasons import season_of, standing_of
from acks_desktop.campaign.records.ledger.debts import with_interest
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.calendar import Calendar
from acks_desktop.core.columns import Ints, lookup, pick
from acks_desktop.core.dice import dice_key
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.domains.forecast import Futures, Known, Outset, likely, months_to_afford, run_forward
from acks_desktop.rules.domains.month import Lands
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Bond, Domain, DomainEffect
from acks_desktop.store.tables.ledger import Debt, Recurring
from acks_desktop.store.tables.strongholds import Wave, Works

RUNS = 200
MOST_MONTHS = 60
MOST_DOMAINS = 50  # of a larger realm only the domain itself is run, and its vassals pay what they do today


def forecast(view: View, domain_id: int, months: int, plan: Mapping[str, Any] | None = None) -> Futures:
    """`plan` has any standing orders that differ, and may have a `town_investment` for the first town."""
    checked({"months": months}, {"months": whole("The number of months", 1, MOST_MONTHS)})
    orders = dict(plan or {})
    domain = view.get(Domain, domain_id)
    in_town = orders.pop("town_investment", None)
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
    return run_forward(outset, _known(view, domain, months), RUNS, key, view.book.domains)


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
    for number in range(months):
        stated = [each.amount for each in lines if each.in_statement and number < (each.months_left or months)]
        lasting = [each for each in effects if each.last_month is None or first + number <= each.last_month]
        ending = [each for each in effects if each.last_month == first + number]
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
        holding |= {"festivals_given": 0} if number else {}
        is_taxed = taxed is not None and (taxed.last_month is None or first + number <= taxed.last_month)
        freed = sum(each.shifted for each in ending), sum(each.morale for each in ending)
        tax = view.book.realms.bonds["tax"].a_family if is_taxed else 0
        known.append(Known(besides[number], tax, built[number], settlers[number], *freed, tuple(holding.items())))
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
            owed = debt.owed
            for number in range(months):
                owed = with_interest(owed, debt.interest)
                besides[number] += sign * min(owed, debt.payment)
                owed -= min(owed, debt.payment)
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
    large = view.value(f"SELECT count(*) FROM {REALM}", domain_id) > MOST_DOMAINS
    vassals = "Vassals pay what they do today" if large else "Vassals and towns are run too"
    return (
        f"{RUNS} runs of each plan, with the same dice. A line is the middle run, and its band holds 8 in "
        f"10. {vassals}."
        " Festivals are set aside monthly. Lines, debts, duties and building count as they stand; no new "
        "ones are rolled."
    )


def summary(
    futures: Futures, cost: int | None, days: Sequence[int], calendar: Calendar, rules: DomainRules
) -> dict[str, str]:
    """How a plan ends, in words: the middle run, with the likely range."""

    def ending(values: Ints, show: Callable[[int], str]) -> str:
        low, middle, high = (show(int(each[-1])) for each in likely(values))
        return middle if low == high else f"{middle} ({low} to {high})"

    def when(months: int | None) -> str:
        return "not by then" if months is None else calendar.show(days[months]) if months else "now"

    unrest = lookup(rules.morale.levels, futures.morale.min(axis=0), "revenue_lost") > 0
    told = {
        "Families": ending(futures.families, figure),
        "Treasury, gp": ending(futures.treasury, lambda copper: gold(round(copper, -2))),
        "Morale": ending(futures.morale, signed),
        "At some time": f"{(futures.treasury < 0).any(axis=0).mean():.0%} in debt, {unrest.mean():.0%} in unrest",
    }
    if cost is not None:
        half, most = months_to_afford(futures.treasury, cost)
        told |= {"Likely affords it": when(half), "9 in 10 afford it": when(most)}
    return told
