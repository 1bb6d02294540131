"""Wages, living costs and searches on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.hirelings.payroll import wages_earned
from acks_desktop.campaign.people.hirelings.queries import living_costs, waiting_in
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.hirelings import WEEKS
from acks_desktop.store.tables.hirelings import Search
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character


def pay_wages(tx: Tx, month: int) -> None:
    """A henchman's fee is spent on food and lodging, so it leaves the game rather than filling another purse."""
    bills = living_costs(tx) + wages_earned(tx, month)
    purses.post_many(tx, [(purse, -amount, memo) for purse, amount, memo in bills if amount])
    tx.execute("DELETE FROM service WHERE until_day IS NOT NULL")
    if bills:
        total = gp(sum(amount for _, amount, _ in bills))
        tx.note("hirelings", f"Wages and living costs came to {total}", Link(Subject.CHARACTER))


def search_a_week(tx: Tx, search: Search) -> None:
    """Pay the week's fee, and meet those whom it turns up."""
    employer = tx.get(Character, search.employer_id)
    market = tx.get(Market, search.market_id)
    kind = tx.book.hirelings.kinds[search.kind].name
    link = Link(Subject.CHARACTER, employer.id)
    search.weeks += 1
    search.next_week = tx.today + tx.calendar.days_in_week
    search.continuing = search.weeks < WEEKS
    cup = tx.cup("search fee", search.id)
    dice = tx.book.hirelings.search_fees[market.market_class - 1]
    fee = dice.roll(cup) * GP
    tx.offer_roll("search fee", search.id, cup, f"{employer.name}: search fee", gp(fee))
    tx.log_roll(cup, f"The fee for a week's search in {market.name}: {dice} came to {gp(fee)}", link)
    purses.spend(tx, employer.purse_id, employer.name, fee, f"Seeking in {market.name}: {kind}")
    tx.note(
        "hirelings", f"{kind} in {market.name}, week {search.weeks}: {figure(waiting_in(tx, search))} to be had", link
    )


def _continue_searches(tx: Tx) -> None:
    for search in tx.all(Search, continuing=True):
        if search.next_week <= tx.today:
            search_a_week(tx, search)


SEARCH = Phase(lambda view: view.value("SELECT min(next_week) FROM search WHERE continuing"), _continue_searches)
