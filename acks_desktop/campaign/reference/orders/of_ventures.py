"""A venture's orders."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.actions import end_expedition, pay_expense
from acks_desktop.campaign.adventure.ventures.company_and_cargo import cargo_of
from acks_desktop.campaign.adventure.ventures.filling import stop_dealing
from acks_desktop.campaign.adventure.ventures.order_actions import (
    LaterTerms,
    fill_order,
    order_for_later,
    sell_what_is_aboard,
    send_on,
    take_customers,
)
from acks_desktop.campaign.adventure.ventures.queries import dealing_in_words
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.orders.lines import YES_OR_NO, Deed, Lines, OrderLine, Section, some_of
from acks_desktop.campaign.reference.orders.number_words import in_figures, says_how_many
from acks_desktop.campaign.reference.orders.of_purses import purse_lines
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, read_money
from acks_desktop.core.names import Matcher, capitalized, fold, meant_by
from acks_desktop.core.numbers import counted, figure
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Expedition, Venture

_EVERYTHING = re.compile(r"(?:all|everything(?: else)?|(?:all )?the rest)\.?")
_ON_THE_WAY_TO = re.compile(r"^(?:(?:go|head|return|back|home|on),? +)*(?:to|for) +", re.IGNORECASE)


def venture_section(view: View, venture: Venture) -> Section:
    """One that goes by the table of averages takes only orders about its money."""
    lines = Lines("venture", venture.id, venture.name)
    is_trading = bool(view.first(Expedition, venture_id=venture.id, ended=None))
    found = purse_lines(view, lines, venture.purse_id, partial(_spend, venture.id) if is_trading else None)
    where = "on its way"
    if venture.quick:
        where = "run by its factors"
    elif venture.arrive_day is None and venture.market_id:
        where = f"at {view.get(Market, venture.market_id).name}"
        found += [_dealing(view, lines, selling=True), _dealing(view, lines, selling=False)]
        found += [_customers(lines, venture), *([_ending(lines)] if is_trading else []), _going(lines)]
    elif venture.bound_id:
        where = f"bound for {view.get(Market, venture.bound_id).name}"
    if not venture.quick and (venture.bound_id or venture.market_id):
        found += [
            _dealing_there(view, lines, selling=True),
            _dealing_there(view, lines, selling=False),
            _going_on(lines),
        ]
    aside = f"{where}; {gp(purses.balance(view, venture.purse_id))} in hand"
    return Section(venture.name, aside, found, Link(Subject.VENTURE, venture.id))


def _spend(venture_id: int, tx: Tx, amount: int, purpose: str) -> None:
    pay_expense(tx, venture_id, amount, purpose)


def _customers(lines: Lines, venture: Venture) -> OrderLine:
    hint = "As it leaves, if there is room"
    now = venture.takes_customers
    return lines.standing("takes_customers", "Take passengers and freight", YES_OR_NO, now, take_customers, hint)


def _end(tx: Tx, venture_id: int) -> None:
    stop_dealing(tx, tx.get(Venture, venture_id))
    end_expedition(tx, venture_id)


def _ending(lines: Lines) -> OrderLine:
    line = lines.choice("end", "The expedition", "Under way", {"End it": _end})
    return replace(line, hint="“End it” lays off the crew, and shares the profit and XP")


class _Deal(NamedTuple):
    ware: str  # or else all that is aboard
    loads: int | None = None  # or else all of them
    limit: int | None = None

    def in_words(self, view: View, *, selling: bool) -> str:
        name = view.book.trade.wares[self.ware].name if self.ware else ""
        return dealing_in_words(name, self.loads, self.limit, selling=selling)


def _read_deal(view: View, typed: str, aboard: Collection[str], *, selling: bool) -> _Deal:
    """What is aboard is tried first, so that a short name will do for it."""
    if selling and _EVERYTHING.fullmatch(fold(typed)):
        return _Deal("")
    wares = {key: each.name for key, each in view.book.trade.wares.items()}
    at_worst = "(?:least )?" if selling else "(?:up to |most )?"
    limit = "min(?:imum)?" if selling else "max(?:imum)?"
    typed = re.sub(r" (?:each|a load)\.?$", "", typed)
    goods, *price = re.split(rf"\s+at\s+{at_worst}|,? {limit}\.? ", typed, maxsplit=1, flags=re.IGNORECASE)
    goods = re.sub(r"^all\s+|\bloads? of\s+", "", goods, flags=re.IGNORECASE)
    price = [re.sub(rf",? or {'more' if selling else 'less'}\.?$", "", each, flags=re.IGNORECASE) for each in price]
    found = None
    with suppress(Refusal):
        if selling and Matcher.of(wares.values()).find(counted(in_figures(goods))[1]) is None:
            found = some_of(goods, {key: wares[key] for key in aboard}, "aboard")
    loads, ware = found or some_of(goods, wares, "a kind of merchandise")
    is_all = selling and not says_how_many(goods, loads)
    return _Deal(ware, None if is_all else loads, read_money(in_figures(price[0])) if price else None)


def _dealing(view: View, lines: Lines, *, selling: bool) -> OrderLine:
    wares = view.book.trade.wares
    held = cargo_of(view, lines.id)
    verb = "Sell" if selling else "Buy"

    def read(view: View, typed: str) -> Deed:
        deal = _read_deal(view, typed, held, selling=selling)
        if selling and not (deal.ware in held if deal.ware else held):
            raise Refusal(f"There is no {wares[deal.ware].name.lower() if deal.ware else 'cargo'} aboard.")
        if not deal.ware:
            return Deed("Sell all that is aboard", lambda tx: sell_what_is_aboard(tx, lines.id))
        loads = deal.loads or held[deal.ware]
        words = capitalized(deal._replace(loads=loads).in_words(view, selling=selling))
        return Deed(words, lambda tx: fill_order(tx, lines.id, deal.ware, loads, deal.limit, selling=selling))

    return lines.line(
        verb.lower(),
        verb,
        read,
        now="; ".join(f"{figure(loads)} {wares[ware].name.lower()}" for ware, loads in held.items() if selling),
        hint="Loads, with any limit: 10 salt at 90 gp",
        options=tuple(each.name for key, each in wares.items() if key in held or not selling),
    )


def _dealing_there(view: View, lines: Lines, *, selling: bool) -> OrderLine:
    verb = "sell" if selling else "buy"

    def read(view: View, typed: str) -> Deed:
        deal = _read_deal(view, typed, cargo_of(view, lines.id), selling=selling)
        terms = LaterTerms(loads=deal.loads, price=deal.limit, selling=selling)
        if deal.ware:
            terms["ware"] = deal.ware
        words = f"On arriving, {deal.in_words(view, selling=selling)}"
        return Deed(words, lambda tx: order_for_later(tx, lines.id, **terms))

    hint = "In the next market: all; or 10 salt at 90 gp" if selling else "In the next market"
    options = tuple(each.name for each in view.book.trade.wares.values())
    return lines.line(f"{verb}-there", f"On arriving, {verb}", read, hint=hint, options=options)


def _market_named(view: View, typed: str) -> tuple[int, str]:
    markets = dict(view.rows("SELECT id, name FROM market"))
    market_id = meant_by(_ON_THE_WAY_TO.sub("", typed), markets, "a market")
    return market_id, markets[market_id]


def _going(lines: Lines) -> OrderLine:
    def read(view: View, typed: str) -> Deed:
        name, is_at_once = re.subn(r",?\s+(?:now|at once)\.?$", "", typed, flags=re.IGNORECASE)
        market_id, name = _market_named(view, name)
        words = f"Set out for {name}, {'at once' if is_at_once else 'when its dealing is done'}"
        return Deed(words, lambda tx: send_on(tx, lines.id, market_id, at_once=bool(is_at_once)))

    hint = "A market, with “now” not to wait"
    return lines.line("go", "Then go to", read, hint=hint, kind="standing", secretive="in reading")


def _going_on(lines: Lines) -> OrderLine:
    def read(view: View, typed: str) -> Deed:
        market_id, name = _market_named(view, typed)
        return Deed(f"From there, go on to {name}", lambda tx: order_for_later(tx, lines.id, goal_id=market_id))

    return lines.line("go-on", "From there, go to", read, hint="A market", kind="standing", secretive="in reading")
