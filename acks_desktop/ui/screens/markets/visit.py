"""A venture in a market: its merchants, their prices, and dealing with them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from acks_desktop.campaign.adventure.ventures import market_actions as actions
from acks_desktop.campaign.adventure.ventures import queries
from acks_desktop.campaign.adventure.ventures.company_and_cargo import open_visit, when_it_renews
from acks_desktop.campaign.adventure.ventures.order_actions import cancel_orders
from acks_desktop.campaign.adventure.ventures.queries import Offer
from acks_desktop.campaign.adventure.ventures.visits import Dealings, dealings_at, willing
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.odds import chance_of
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage, aloud, foretell
from acks_desktop.ui.screens.markets.prices import price_columns
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, menu_button, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table


def ware_field(desk: Desk) -> Field:
    return Choice(
        "ware", "Merchandise", {key: each.name for key, each in desk.book.trade.wares.items()}, searchable=True
    )


class VisitPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._visit_id = 0
        self._cargo = ""
        self._rules = desk.book.trade
        columns: list[Column[Offer]] = [
            Column("Merchant of", lambda each: each.ware.name, ink=lambda each: "muted" if not each.left else ""),
            figure_column("Loads", lambda each: each.left, 52),
            *price_columns(),
            figure_column("Stone", lambda each: each.ware.stone, 52),
            figure_column("Held", lambda each: each.held or None, 48),
            Column("", lambda each: each.status, width=116, right=True),
        ]
        self.table = Table(
            "Merchants", Layout(columns, lambda each: each.merchant.id), empty="No merchant has shown any interest."
        )
        self.explains(self.table, lambda each: each.price)
        self.table.opened.connect(lambda each: self._deal(bool(each.held)))
        buy = button("Buy…", partial(self._deal, False), "basket-plus-outline")
        sell = button("Sell…", partial(self._deal, True), "cash-plus")
        persuade = button("Persuade…", self._persuade, "handshake-outline", hint="To deal in something else")
        self.table.enables(buy, when=lambda each: each.merchant.state != "lost")
        self.table.enables(sell, when=lambda each: each.held and each.merchant.state != "lost")
        self.table.enables(persuade, when=lambda each: not (each.merchant.state or each.merchant.dealt))
        more: dict[str, Callable[[], object]] = {
            "Seek more merchants…": self._seek,
            "Change this merchant…": lambda: self._set_merchant(self.table.chosen()),
            "Add a merchant…": self._set_merchant,
        }
        self._about = prose("", "caption")
        self._orders = prose("", "notice")
        call_off = button("Call them off", lambda: self.do("Call off orders", cancel_orders, self.subject.id))
        self._waiting = holding(row((self._orders, 1), call_off))
        self._outside = prose("", "muted")
        self._enter = button("Enter the market", self._enter_market, "login", "primary")
        self._entry = Form(
            [
                *(
                    real_dice_field(key=f"real_{key}", title=f"Real dice: {key}")
                    for key in ("toll", "merchants", "customs")
                ),
                Tick("sneak", "They sneak in", hint="No toll and no customs, if you rule that they manage it."),
            ],
            3,
        )
        dealing = row(buy, sell, persuade, menu_button("More", more), STRETCH)
        self._body = QStackedWidget()
        self.setLayout(column(self._waiting, (self._body, 1)))
        self._body.addWidget(holding(column(self._outside, self._entry, row(self._enter, STRETCH), STRETCH, gap=12)))
        self._body.addWidget(holding(column(dealing, self.table, self._about)))

    def fill(self, view: View) -> None:
        venture = self.subject
        visit = open_visit(view, self.subject)
        orders = queries.waiting_orders(view, venture)
        self._orders.setText(f"As the clock moves, its orders are to {'; '.join(orders)}.")
        self._waiting.setVisible(bool(orders))
        self._body.setCurrentIndex(int(bool(visit)))
        self._cargo = getattr(view.first(Cargo, venture_id=venture.id), "ware", "")
        if visit is None:
            self.table.show_rows([])
            self._show_gate(view, venture)
            return
        self._visit_id = visit.id
        dealings = Dealings(view, visit)
        self.table.show_rows(queries.offers(view, dealings.visit))
        due = [
            f"{figure(number)} in {count(day - view.today, 'day')}"
            for day, number in queries.still_to_come(view, visit.id, "merchant")
        ]
        facts = [
            "They sneaked in, and pay no customs." if visit.sneaked else f"Customs take {visit.customs}% of sales.",
            "At home they pay no toll or stabling." if visit.is_home else "",
            f"More merchants are coming: {', and '.join(due)}." if due else "No more merchants are coming.",
            when_it_renews(view, visit),
        ]
        self._about.setText(" ".join(filter(None, facts)))

    def _show_gate(self, view: View, venture: Venture) -> None:
        market = view.get(Market, venture.market_id) if venture.market_id and venture.arrive_day is None else None
        self._entry.setVisible(bool(market))
        self._enter.setVisible(bool(market))
        if market is None:
            self._outside.setText(
                "It is on its way, and moves with the clock."
                if venture.arrive_day is not None
                else "Say where it is, under Outfit."
            )
            return
        size = market.market_class - 1
        rules = self._rules
        self._outside.setText(
            f"It is outside {market.name}. Entering pays the toll, and rolls the merchants, their prices, the "
            "passengers and the contracts."
        )
        for key, dice in (
            ("toll", rules.tolls[size]),
            ("merchants", rules.merchants[size]),
            ("customs", rules.customs),
        ):
            self._entry.set_hint(f"real_{key}", str(dice))

    def _enter_market(self) -> None:
        given = {key: value for key, value in self._entry.values().items() if value}
        self.do("Enter the market", actions.enter_market, self.subject.id, **given)
        self._entry.reset(dict.fromkeys(self._entry.fields))

    def _deal(self, selling: bool) -> None:
        def describe(view: View, given: dict[str, Any]) -> str:
            dealings, merchant = willing(view, offer.merchant.id)
            terms = dealings.terms(merchant, max(0, given["loads"]), selling, given.get("bargain", False))
            return "\n".join([terms.total.account(), f"In all: {terms.total.text}", *terms.warnings])

        offer = self.table.chosen()
        verb = "Sell" if selling else "Buy"
        with self.desk.read() as view:
            dealings, merchant = willing(view, offer.merchant.id)
            most = dealings.most(merchant, selling)
            bargaining = dealings.company.bargaining
        fields: list[Field] = [whole_field("loads", "Loads", hint=f"A load is {offer.ware.load}")]
        if bargaining:
            fields.append(Tick("bargain", f"Bargain, for {bargaining}%"))
        deal = partial(actions.trade, selling=selling)
        form = self.ask_to(
            f"{verb} {offer.ware.name.lower()}",
            verb,
            fields,
            deal,
            merchant.id,
            values={"loads": max(1, most), "bargain": True},
        )
        foretell(self.desk, form, describe)

    def _persuade(self) -> None:
        def persuade(tx: Tx, everyone: bool, real: list[int] | None = None, **given: Any) -> None:
            if everyone:
                actions.persuade_all(tx, self._visit_id, real=real or (), **given)
            else:
                actions.persuade(tx, merchant_id, real=real or (), **given)

        def describe(view: View, given: dict[str, Any]) -> str:
            dealings = dealings_at(view, self._visit_id)
            ware = self._rules.wares[given["ware"]]
            needed = dealings.persuasion(ware, given["selling"], given["modifier"])
            price = dealings.price(ware, given["selling"])
            sums = needed.sums
            return (
                f"It takes {needed.text}, a {figure(100 * chance_of(dice, needed.value), 0)}% chance: {sums}.\nA "
                f"load is {price.text} here. {price.why}"
            )

        merchant_id = self.table.chosen().merchant.id
        dice = self.book.hirelings.reaction_roll
        fields = [
            ware_field(self.desk),
            Choice("selling", "To have him", {True: "Buy it", False: "Sell it"}),
            whole_field("modifier", "Modifier"),
            real_dice_field(dice),
            Tick("everyone", "Try every merchant who is free"),
        ]
        values = {"ware": self._cargo, "selling": bool(self._cargo), "modifier": 0}
        intro = "Each merchant has one roll. One who is not persuaded will not deal at all."
        foretell(
            self.desk,
            self.ask_to("Persuade a merchant", "Roll", fields, persuade, values=values, intro=intro),
            describe,
        )

    def _seek(self) -> None:
        intro = f"After {self._rules.search_weeks} weeks, at {self._rules.a_week_searched} for each week in the market."
        self.ask_to(
            "Seek more merchants",
            "Roll",
            [real_dice_field("for the number of merchants")],
            aloud(actions.seek_merchants),
            self._visit_id,
            intro=intro,
        )

    def _set_merchant(self, offer: Offer | None = None) -> None:
        fields = [ware_field(self.desk), whole_field("loads", "Loads")]
        merchant = offer and offer.merchant
        values = merchant.model_dump() if merchant else {"loads": 1}
        self.ask_to(
            "Change a merchant" if merchant else "Add a merchant",
            "Apply",
            fields,
            actions.set_merchant,
            self._visit_id,
            merchant and merchant.id,
            values=values,
        )
