"""A venture's accounts and outfit; and the figures of one that goes by the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.adventure.ventures import accounts, actions
from acks_desktop.campaign.adventure.ventures.company_and_cargo import company_of
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import end_monopoly, grant_monopoly
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.ventures.outfits import conveyances, hand_wage
from acks_desktop.store.tables.markets import Monopoly
from acks_desktop.store.tables.ventures import Expedition, Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.editing import EditPage
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.purse import PursePage
from acks_desktop.ui.panels.subjects import ExplainedPage, foretell
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    menu_button,
    prose,
    row,
    set_entries,
)
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

Reckoning = tuple[Expedition, Line]


class AccountsPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        columns: list[Column[Reckoning]] = [
            self.day_column("Began", lambda each: each[0].began),
            self.day_column("Ended", lambda each: each[0].ended),
            Column("Shares", lambda each: "Under way" if each[0].ended is None else each[0].shares),
            gold_column("Advised", lambda each: each[0].forecast),
            gold_column("Profit", lambda each: each[1].value),
        ]
        empty = "An expedition begins on entering a market or setting out."
        self.table = Table("Expeditions", Layout(columns, lambda each: each[0].id), empty=empty)
        self.explains(self.table, lambda each: each[1])
        self._end = button("End the expedition…", self._ask_end, "flag-checkered", "primary")
        self.setLayout(column(row(self._end, button("Pay an expense…", self._pay, "cash-minus"), STRETCH), self.table))

    def fill(self, view: View) -> None:
        expeditions = view.all(Expedition, venture_id=self.subject.id)[::-1]
        self.table.show_rows([(each, accounts.profit_of(view, each)) for each in expeditions])
        self._end.setEnabled(self.subject.paid_day is not None and self.subject.arrive_day is None)

    def _ask_end(self) -> None:
        def describe(view: View, _: dict[str, Any]) -> str:
            expedition = view.all(Expedition, venture_id=self.subject.id)[-1]
            profit = accounts.profit_of(view, expedition)
            shares = [
                f"{who.name}: {gp(amount)}, and {xp.text} XP ({xp.parts[0].why})"
                for who, amount, xp in accounts.shares_of(view, expedition, profit.value)
            ]
            return "\n".join(
                [*(f"{part.label}: {part.text}" for part in profit.parts), f"Profit: {profit.text}", "", *shares]
            )

        fields = [Tick("pay_out", "Pay the shares out of its purse")]
        intro = "The crew is laid off until the next. Capital and unsold goods stay with the venture."
        foretell(
            self.desk,
            self.ask_to(
                "End the expedition",
                "Settle",
                fields,
                actions.end_expedition,
                self.subject.id,
                values={"pay_out": True},
                intro=intro,
            ),
            describe,
        )

    def _pay(self) -> None:
        fields = [money_field("amount", "Amount"), Typed("memo", "For")]
        intro = "It counts against the expedition's profit."
        self.ask_to("Pay an expense", "Pay", fields, actions.pay_expense, self.subject.id, intro=intro)


class OutfitPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._known = conveyances(desk.book)
        self._leader = Choice("leader_id", "Leader", {}, searchable=True)
        self._place = Choice("market_id", "It is at", {}, searchable=True)
        self._lines = {key: prose() for key in ("rig", "crew", "partners", "monopolies")}
        self._menus: dict[str, QPushButton] = {
            "partners": menu_button("Partners", {}),
            "monopolies": menu_button("Monopolies", {}),
        }
        land, water = (
            [key for key, each in self._known.items() if bool(each.mariners) == afloat] for afloat in (False, True)
        )
        buttons = {
            "rig": menu_button(
                "Conveyances",
                {"Wagons and animals…": partial(self._refit, land), "Vessels…": partial(self._refit, water)},
            ),
            "crew": button("Crew…", partial(self._refit, list(desk.book.trade.hands))),
        } | self._menus
        for each in buttons.values():
            each.setFixedWidth(132)
        fields = [
            Typed("name", "Name"),
            self._leader,
            self._place,
            Choice("stops_for", "On the way, stop the clock for", actions.STOPS_FOR),
            Tick("meets_monsters", "Throw for encounters"),
            Tick("takes_chances", "Roll wind and navigation"),
        ]
        rows = (row(buttons[key], (line, 1), gap=12) for key, line in self._lines.items())
        self._edit = EditPage(desk, actions.edit_venture, fields, 3, *rows)
        self.setLayout(column(self._edit))

    def fill(self, view: View) -> None:
        venture = self.subject
        company = company_of(view, self.subject)
        trade = self.book.trade
        self._names: dict[Any, str] = names_by_id(view, "character")
        places: dict[Any, str] = {None: "No market", **market_names(view)}
        self._leader.set_options({None: "Nobody on the roster", **self._names})
        self._place.set_options(places)
        self._edit.show_row(venture.id, venture.name, venture.model_dump())
        partners = [each for each in company.members if each.id != venture.leader_id]
        held = [(who, each.good) for who in company.members for each in view.all(Monopoly, character_id=who.id)]
        texts = {
            "rig": [f"{self._known[key].name}: {figure(number)}" for key, number in venture.rig.items()]
            or ["None, so it can carry nothing"],
            "crew": [f"{trade.hands[key].name}: {figure(number)}" for key, number in venture.crew.items()] or ["None"],
            "partners": [each.name for each in partners] or ["None. Those who go along share the profit and the XP"],
            "monopolies": [f"{trade.goods[good].name} ({who.name})" for who, good in held] or ["None"],
        }
        for key, line in self._lines.items():
            line.setText(" · ".join(texts[key]))
        drop = {
            f"Leave {who.name} behind": partial(self._set_partners, [each.id for each in partners if each is not who])
            for who in partners
        }
        set_entries(
            self._menus["partners"],
            {"Take somebody along…": partial(self._add_partner, [each.id for each in partners]), **drop},
        )
        ends: dict[str, Callable[[], object]] = {
            f"End that of {who.name} in {trade.goods[good].name.lower()}": partial(
                self.do, "End a monopoly", end_monopoly, who.id, good
            )
            for who, good in held
        }
        set_entries(self._menus["monopolies"], {"Grant one…": self._grant, **ends})

    def _refit(self, keys: list[str]) -> None:
        def refit(tx: Tx, buy: bool = False, **given: int) -> None:
            others = {} if is_crew else dict.fromkeys(self._known, 0)
            actions.refit(tx, self.subject.id, others | dict.fromkeys(keys, 0) | given, buy=buy)

        hands = self.book.trade.hands
        is_crew = keys[0] not in self._known
        fields = [
            whole_field(key, hands[key].name, placeholder="0", hint=f"{gp(hand_wage(key, self.book))} a month")
            if is_crew
            else whole_field(
                key,
                (each := self._known[key]).name,
                placeholder="0",
                hint=f"{gp(each.price)}, for {figure(each.stone)} stone",
            )
            for key in keys
        ]
        paying = [] if is_crew else [Tick("buy", "Pay for what is added")]
        intro = (
            "" if is_crew else "A venture goes by land or by water, so these take the place of any of the other kind."
        )
        self.ask_to(
            "Crew" if is_crew else "Conveyances",
            "Apply",
            [*fields, *paying],
            refit,
            values=self.subject.rig | self.subject.crew | {"buy": True},
            intro=intro,
        )

    def _set_partners(self, ids: list[int]) -> None:
        self.do(f"{self.subject.name}: partners", actions.edit_venture, self.subject.id, partners=ids)

    def _add_partner(self, ids: list[int]) -> None:
        def add(tx: Tx, who: int | None = None) -> None:
            if who is None:
                raise Refusal("Nobody else is on the roster.")
            actions.edit_venture(tx, self.subject.id, partners=[*ids, who])

        others = {key: name for key, name in self._names.items() if key not in (*ids, self.subject.leader_id)}
        self.ask_to(
            "Take somebody along",
            "Add",
            [Choice("who", "Who", others, searchable=True)],
            add,
            intro="A henchman has half a share.",
        )

    def _grant(self) -> None:
        goods = {key: each.name for key, each in self.book.trade.goods.items()}
        fields = [
            Choice("character_id", "To", self._names, searchable=True),
            Choice("good", "In", goods, searchable=True),
        ]
        self.ask_to(
            "Grant a monopoly",
            "Grant",
            fields,
            partial(grant_monopoly, character_id=0),
            values={"character_id": self.subject.leader_id},
        )


class QuickPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._cards = why.cards(4)
        self._about = prose("", "muted")
        self._purse = PursePage(desk, lambda each: each.purse_id)
        detail = button(
            "Run it in detail",
            lambda: self.do("Run a venture in detail", actions.edit_venture, self.subject.id, quick=""),
        )
        self.setLayout(
            column(row(*((card, 1) for card in self._cards)), row((self._about, 1), detail), (self._purse, 1), gap=12)
        )

    def fill(self, view: View) -> None:
        trade = self.book.trade
        rule = "Merchant Ships and Caravans"
        kind = trade.kinds[self.subject.quick]
        figures = (
            ("Profit a month", kind.profit, "paid as it closes"),
            ("Costs a month", kind.costs, "already taken off"),
            ("Cargo", kind.cargo, f"{figure(kind.stone)} stone; type {kind.treasure}"),
            ("Upfront cost", kind.price, ""),
        )
        for card, (name, amount, note) in zip(self._cards, figures, strict=True):
            card.show_line(Line(name, amount, Unit.MONEY, f"The table's average for: {kind.name.lower()}.", rule), note)
        crew = ", ".join(f"{trade.hands[key].name.lower()} {number}" for key, number in kind.crew.items())
        self._about.setText(f"{kind.name}. Its crew: {crew}. It earns nobody any XP.")
        self._purse.show_subject(view, self.subject)
