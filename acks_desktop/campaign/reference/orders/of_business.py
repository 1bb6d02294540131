"""The orders of a guild's boss, and of a venture."""

import re
from collections.abc import Iterable
from contextlib import suppress

from acks_desktop.campaign.adventure.ventures.order_actions import fill_order, send_on
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.actions import edit_syndicate
from acks_desktop.campaign.land.guilds.member_actions import give_orders, move_members
from acks_desktop.campaign.land.guilds.reports import CrewRow, crew_rows
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.orders.lines import Deed, Lines, OrderLine, Section, Way, among, some_of
from acks_desktop.campaign.reference.orders.number_words import as_amount, in_figures
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, read_money
from acks_desktop.core.names import Matcher, fold, meant_by
from acks_desktop.core.numbers import count, counted, figure
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Venture


def guild_section(view: View, syndicate: Syndicate, others: set[int]) -> Section:
    rules = view.book.guilds
    hijinks = {key: each.name for key, each in rules.hijinks.items()}
    lines = Lines("syndicate", syndicate.id, syndicate.name)
    attorney = _among_sums(rules.court.attorneys, "an attorney's fee")
    bribe = _among_sums(rules.court.bribes, "a bribe")
    found = [
        _crew(syndicate, each, hijinks) for each in crew_rows(view, syndicate) if each.crew.character_id not in others
    ]
    found += [
        lines.standing(key, order, way, getattr(syndicate, key), edit_syndicate, f"{'; '.join(way.options)}.")
        for key, order, way in (
            ("attorney", "Attorney for each trial", attorney),
            ("bribe", "Bribe for each trial", bribe),
        )
    ]
    return Section(syndicate.name, ", ".join(hijinks.values()).lower(), found, Link(Subject.SYNDICATE, syndicate.id))


def _among_sums(sums: Iterable[int], what: str) -> Way:
    way = among(dict(enumerate(map(gp, sums))), what)
    return way._replace(read=lambda typed: way.read(as_amount(typed)))


def _says_how_many(typed: str, number: int) -> bool:
    """A name alone is read as one of it, but here means all."""
    return number != 1 or in_figures(typed)[0].isdigit()


def _crew(syndicate: Syndicate, row: CrewRow, hijinks: dict[str, str]) -> OrderLine:
    names = {"": "Idle", **hijinks}
    crew_id = row.id
    free = len(row.crew.xp)

    def read(_: View, typed: str) -> Deed | None:
        number, hijink = some_of(typed, names, "a hijink")
        moving = number if _says_how_many(typed, number) and number != free else 0
        if not moving and hijink == row.crew.hijink and not row.crew.by_table:
            return None

        def order(tx: Tx) -> None:
            give_orders(tx, [move_members(tx, crew_id, moving) if moving else crew_id], hijink=hijink, by_table=False)

        return Deed(f"{row.title} × {figure(moving or row.size)}: {names[hijink].lower()}", order)

    return Lines("crew", crew_id, syndicate.name).line(
        "hijink",
        f"{row.title} × {figure(row.size)}",
        read,
        now=row.orders,
        hint="A hijink, or such as: 3 spying" if free > 1 else "A hijink, or: idle",
        options=tuple(names.values()),
    )


def venture_section(view: View, venture: Venture) -> Section:
    """One that is on the road, or goes by the table of averages, takes only orders about its money."""
    lines = Lines("venture", venture.id, venture.name)
    found = lines.spending(view, venture.purse_id)
    where = "on its way"
    if venture.quick:
        where = "run by its factors"
    elif venture.arrive_day is None and venture.market_id:
        where = f"at {view.get(Market, venture.market_id).name}"
        found += [_dealing(view, lines, selling=True), _dealing(view, lines, selling=False), _going(lines)]
    aside = f"{where}; {gp(purses.balance(view, venture.purse_id))} in hand"
    return Section(venture.name, aside, found, Link(Subject.VENTURE, venture.id))


def _dealing(view: View, lines: Lines, *, selling: bool) -> OrderLine:
    wares = {key: each.name for key, each in view.book.trade.wares.items()}
    held = dict(view.rows("SELECT ware, sum(loads) FROM cargo WHERE venture_id = ? GROUP BY 1", lines.id))
    verb = "Sell" if selling else "Buy"

    def sell_everything(tx: Tx) -> None:
        for ware, loads in held.items():
            fill_order(tx, lines.id, ware, loads, selling=True)

    def named(goods: str) -> tuple[int, str]:
        """What is aboard is tried first, so that a short name will do for it."""
        with suppress(Refusal):
            if selling and Matcher.of(wares.values()).find(counted(in_figures(goods))[1]) is None:
                return some_of(goods, {key: wares[key] for key in held}, "aboard")
        return some_of(goods, wares, "a kind of merchandise")

    def read(_: View, typed: str) -> Deed:
        if selling and held and fold(typed).rstrip(".") in ("all", "everything"):
            return Deed("Sell all that is aboard", sell_everything)
        at_worst = "(?:least )?" if selling else "(?:up to |most )?"
        goods, *price = re.split(rf"\s+at\s+{at_worst}", typed, maxsplit=1, flags=re.IGNORECASE)
        goods = re.sub(r"^all\s+|\bloads? of\s+", "", goods, flags=re.IGNORECASE)
        loads, ware = named(goods)
        if selling and ware not in held:
            raise Refusal(f"There is no {wares[ware].lower()} aboard.")
        if selling and not _says_how_many(goods, loads):
            loads = held[ware]
        limit = read_money(in_figures(price[0])) if price else None
        terms = "" if limit is None else f", at {gp(limit)} or {'more' if selling else 'less'}"
        words = f"{verb} {count(loads, 'load')} of {wares[ware].lower()}{terms}"
        return Deed(words, lambda tx: fill_order(tx, lines.id, ware, loads, limit, selling=selling))

    return lines.line(
        verb.lower(),
        verb,
        read,
        now="; ".join(f"{figure(loads)} {wares[ware].lower()}" for ware, loads in held.items() if selling),
        hint="Loads, with any limit: 10 salt at 90 gp",
        options=tuple(name for key, name in wares.items() if key in held or not selling),
    )


def _going(lines: Lines) -> OrderLine:
    def read(view: View, typed: str) -> Deed:
        markets = dict(view.rows("SELECT id, name FROM market"))
        name = re.sub(r",?\s+(?:now|at once)\.?$", "", typed, flags=re.IGNORECASE)
        market_id = meant_by(name, markets, "a market")
        words = f"Set out for {markets[market_id]}, {'when its dealing is done' if name == typed else 'at once'}"
        return Deed(words, lambda tx: send_on(tx, lines.id, market_id, at_once=name != typed))

    return lines.line("go", "Then go to", read, hint="A market, with “now” not to wait", kind="standing")
