"""Ventures on the clock: travel, running costs, new merchants and prices, and the month of those on the quick table."""

from acks_desktop.campaign.adventure.ventures import shipments
from acks_desktop.campaign.adventure.ventures.company_and_cargo import aboard, link_to, open_visit, pay_running_costs
from acks_desktop.campaign.adventure.ventures.market_actions import enter_market
from acks_desktop.campaign.adventure.ventures.passages import markets_along
from acks_desktop.campaign.adventure.ventures.travelling import travel_a_day
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.queue import start_work
from acks_desktop.campaign.records.ledger.books import Account, Posting, book
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Venture, Visit


def arrive(tx: Tx, venture: Venture) -> None:
    """Passengers and freight for anywhere along the way are paid off."""
    pay_running_costs(tx, venture)
    origin, goal = (tx.get(Market, each) if each else None for each in (venture.market_id, venture.bound_id))
    reached = {market.id for _, market in markets_along(tx, origin, venture.route)} if origin else set()
    due = [
        each
        for each in aboard(tx, venture)
        if each.destination_id and each.destination_id in (*reached, venture.bound_id)
    ]
    earned = sum(each.fee - each.paid for each in due)
    for shipment in due:
        shipments.hand_over(tx, venture, shipment)
    venture.sqlmodel_update(dict.fromkeys(("bound_id", "miles", "left_day", "arrive_day", "travelled_day")))
    venture.market_id = goal.id if goal else None
    venture.route = []
    venture.navigation = []
    start_work(tx)
    told = f"{venture.name} reached {goal.name if goal else 'the end of its journey'}"
    tx.tell("trade", told + (f", and was paid {gp(earned)} for carriage" if due else ""), link_to(venture))
    if venture.on_orders and goal:
        enter_market(tx, venture.id)
    venture.on_orders = False


def _review_prices(tx: Tx, visit: Visit) -> None:
    """The chance of a new roll grows with each month that a price has stood (ruling R64)."""
    rules = tx.book.trade
    cup = tx.cup("price changes", visit.id)
    prices = {}
    changed = []
    for good, (roll, demand, special, months) in visit.prices.items():
        changes = cup.roll(100) <= (months + 1) * rules.price_change
        prices[good] = (
            [rules.price_roll.roll(cup), demand, special, 0] if changes else [roll, demand, special, months + 1]
        )
        if changes:
            changed.append(rules.goods[good].name)
    visit.prices = prices
    visit.review_day = tx.calendar.months_later(tx.today, 1)
    link = Link(Subject.VENTURE, visit.venture_id)
    market = tx.get(Market, visit.market_id)
    tx.log_roll(cup, f"A month's changes of price in {market.name}", link)
    tx.note("trade", f"{count(len(changed), 'price')} changed in {market.name}", link, "\n".join(changed))


def _next_due(view: View) -> int | None:
    day: int | None = view.value(
        "SELECT min(day) FROM (SELECT min(paid_day) + ? AS day FROM venture"
        " UNION ALL SELECT min(travelled_day) + 1 FROM venture"
        " UNION ALL SELECT min(review_day) FROM visit WHERE left_day IS NULL)",
        view.calendar.days_in_week,
    )
    return day


def _run(tx: Tx) -> None:
    for (venture_id,) in tx.rows("SELECT id FROM venture WHERE paid_day IS NOT NULL ORDER BY id"):
        venture = tx.get(Venture, venture_id)
        if (venture.paid_day or 0) + tx.calendar.days_in_week <= tx.today:
            pay_running_costs(tx, venture)
        if venture.travelled_day is not None and venture.travelled_day < tx.today:
            travel_a_day(tx, venture)
            venture.travelled_day = tx.today
            if (venture.arrive_day or 0) <= tx.today:
                arrive(tx, venture)
        if (visit := open_visit(tx, venture)) and visit.review_day <= tx.today:
            _review_prices(tx, visit)


VENTURES = Phase(_next_due, _run)


def close_month(tx: Tx) -> None:
    """The table's profit is net of every cost."""
    rows = tx.rows("SELECT id, purse_id, quick FROM venture WHERE quick != '' ORDER BY id")
    for venture_id, purse_id, kind in rows:
        profit = Posting(purse_id, "table", tx.book.trade.kinds[kind].profit, "An average month's profit")
        book(tx, Account("venture", venture_id, 0), [profit])
    if rows:
        total = gp(sum(tx.book.trade.kinds[kind].profit for *_, kind in rows))
        tx.note(
            "trade",
            f"{count(len(rows), 'venture')} made {total} by the table of averages",
            Link(Subject.VENTURE, rows[0][0]),
        )
