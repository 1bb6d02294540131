"""A venture as its actions find it: who runs it, what it carries, and its running accounts."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.books import Account, Posting, book
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.ventures.outfits import Outfit
from acks_desktop.store.tables.markets import Market, Monopoly
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.ventures import Cargo, Expedition, Shipment, Venture, Visit


class VentureCompany:
    """Those who trade together. The first does the talking."""

    def __init__(self, view: View, character_ids: Iterable[int | None]) -> None:
        found = (view.find(Character, each) for each in dict.fromkeys(character_ids) if each)
        self.view = view
        self.members = [each for each in found if each and not each.dead]

    @cached_property
    def speaker(self) -> Influences | None:
        return influences_on(self.view, self.members[0]) if self.members else None

    @cached_property
    def bargaining(self) -> int:
        return max((influences_on(self.view, each).total("bargaining") for each in self.members), default=0)

    @cached_property
    def monopolies(self) -> frozenset[str]:
        return frozenset(held.good for each in self.members for held in self.view.all(Monopoly, character_id=each.id))

    @cached_property
    def home_markets(self) -> set[int]:
        """Those in a domain that one of them rules."""
        ruled = f"SELECT id FROM domain WHERE ruler_id IN ({', '.join(str(each.id) for each in self.members)})"
        rows = self.view.rows(
            f"SELECT market_id FROM town WHERE domain_id IN ({ruled}) UNION SELECT market.id FROM claim"
            f" JOIN market USING (map_id, col, row) WHERE domain_id IN ({ruled})"
            " AND market.id NOT IN (SELECT market_id FROM town)"
        )
        return {market_id for (market_id,) in rows}


def company_of(view: View, venture: Venture) -> VentureCompany:
    partners = view.rows("SELECT character_id FROM venturepartner WHERE venture_id = ? ORDER BY id", venture.id)
    return VentureCompany(view, [venture.leader_id, *(each for (each,) in partners)])


def outfit_of(view: View, venture: Venture) -> Outfit:
    return Outfit(venture.rig, venture.crew, view.book)


def link_to(venture: Venture) -> Link:
    return Link(Subject.VENTURE, venture.id)


def open_visit(view: View, venture: Venture) -> Visit | None:
    return view.first(Visit, venture_id=venture.id, left_day=None)


def last_day_of(view: View, visit: Visit) -> int:
    """A later return finds new merchants and prices (ruling R64)."""
    return view.calendar.months_later(visit.day, 1) - 1


def when_it_renews(view: View, visit: Visit) -> str:
    day = last_day_of(view, visit)
    when = f"after {view.calendar.show(day)}" if day >= view.today else "at any time"
    return f"Leaving, and returning {when}, finds new merchants and prices."


def cargo_of(view: View, venture_id: int) -> dict[str, int]:
    """The loads of each ware."""
    return dict(view.rows("SELECT ware, sum(loads) FROM cargo WHERE venture_id = ? GROUP BY 1", venture_id))


def aboard(view: View, venture: Venture) -> list[Shipment]:
    return view.all(Shipment, venture_id=venture.id, visit_id=None)


@marks_house_rules
def load_of(view: View, venture: Venture) -> Line:
    wares = view.book.trade.wares
    parts = [
        Line(
            wares[lot.ware].name,
            lot.loads * wares[lot.ware].stone,
            Unit.PLAIN,
            f"{count(lot.loads, 'load')} of {wares[lot.ware].stone}",
        )
        for lot in view.all(Cargo, venture_id=venture.id)
    ]
    parts += [
        Line("Freight" if each.loads else "A passenger", each.stone, Unit.PLAIN) for each in aboard(view, venture)
    ]
    capacity = outfit_of(view, venture).capacity
    return tally("Load", parts, why=f"Of {capacity.text} at full speed. {capacity.why}", rule=capacity.rule)


@marks_house_rules
def running_costs(view: View, venture: Venture, days: int) -> list[Line]:
    """As things stand. Stabling is paid only inside a market that is not the company's own (ruling R61)."""
    visit = open_visit(view, venture)
    wares = view.book.trade.wares
    fodder = sum(wares[lot.ware].fodder * lot.loads for lot in view.all(Cargo, venture_id=venture.id))
    return outfit_of(view, venture).running_costs(days, days if visit and not visit.is_home else 0, fodder)


def in_detail(view: View, venture_id: int) -> Venture:
    venture = view.get(Venture, venture_id)
    if venture.quick:
        raise Refusal(f"{venture.name} goes by the table of averages. Run it in detail first.")
    return venture


def at_rest(view: View, venture: Venture) -> Market:
    if venture.arrive_day is not None:
        raise Refusal(f"{venture.name} is on its way, and arrives on {view.calendar.show(venture.arrive_day)}.")
    if venture.market_id is None:
        raise Refusal(f"{venture.name} is at no market. Say where it is, under Outfit.")
    return view.get(Market, venture.market_id)


def under_way(tx: Tx, venture: Venture) -> Expedition:
    """The present expedition, which begins now if there is none. Its running costs are paid up to today."""
    if expedition := tx.first(Expedition, venture_id=venture.id, ended=None):
        pay_running_costs(tx, venture)
        return expedition
    venture.paid_day = tx.today
    tx.note("trade", f"{venture.name} began an expedition", link_to(venture))
    return tx.add(Expedition(venture_id=venture.id, began=tx.today))


def enter(tx: Tx, venture: Venture, *entries: tuple[str, int, str]) -> None:
    """Book some kinds, amounts and memos to the present expedition. An empty purse goes into debt (ruling R05)."""
    period = tx.value("SELECT id FROM expedition WHERE venture_id = ? AND ended IS NULL", venture.id) or 0
    book(tx, Account("venture", venture.id, period), [Posting(venture.purse_id, *each) for each in entries])
    if sum(amount for _, amount, _ in entries) < 0 and purses.balance(tx, venture.purse_id) < 0:
        tx.outcome.warnings[:] = [
            each for each in tx.outcome.warnings if not each.startswith(f"{venture.name} has spent")
        ]
        tx.warn(f"{venture.name} has spent {gp(-purses.balance(tx, venture.purse_id))} more than it has.")


def pay_running_costs(tx: Tx, venture: Venture) -> None:
    """Call it before anything that changes them."""
    if venture.paid_day is not None and (days := tx.today - venture.paid_day):
        costs = running_costs(tx, venture, days)
        venture.paid_day = tx.today
        enter(tx, venture, *((each.key, each.value, f"{each.label}: {each.why}") for each in costs))


def leave_market(tx: Tx, venture: Venture) -> None:
    pay_running_costs(tx, venture)
    if visit := open_visit(tx, venture):
        visit.left_day = tx.today


def warn_of_load(tx: Tx, venture: Venture) -> None:
    if warning := outfit_of(tx, venture).overload(load_of(tx, venture).value):
        tx.warn(f"{venture.name}: {warning}")


def take_from_hold(tx: Tx, lots: Sequence[Cargo], loads: int) -> int:
    """From the first lots first. Gives what those loads cost."""
    cost = 0
    for lot in lots:
        taken = min(loads, lot.loads)
        part = lot.cost * taken // lot.loads
        cost = cost + part
        loads = loads - taken
        if taken == lot.loads:
            tx.delete(lot)
        else:
            lot.sqlmodel_update({"loads": lot.loads - taken, "cost": lot.cost - part})
    return cost
