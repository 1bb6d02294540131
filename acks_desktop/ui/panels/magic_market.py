"""Buying and commissioning magic items."""

from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.naming import living_names
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.market import MagicWare, magic_wares, order_terms
from acks_desktop.campaign.magic.treasure.market_actions import buy_magic, commission_magic
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.tables.treasure import CATEGORIES
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.magic_items import arms_choice
from acks_desktop.ui.panels.markets import MarketPicker
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.basics import STRETCH, column, holding, label, prose, retitle, row, tip
from acks_desktop.ui.widgets.fields import Choice, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[MagicWare]] = [
    Column("Item", lambda each: each.find.text),
    Column("Kind", lambda each: CATEGORIES[each.item.category], width=128, ink=lambda _: "muted"),
    gold_column("Price", lambda each: each.price.value, 80),
    Column("This month", lambda each: each.availability, width=96, right=True),
]


class MagicMarket(Counter):
    def __init__(self, desk: Desk, parent: QWidget, buyer_id: int = 0) -> None:
        self.table = Table(
            "Magic wares", Layout(_COLUMNS, lambda each: each.find.key, hint=lambda each: each.item.summary)
        )
        self._buyer = Choice("buyer", "Buyer", {})
        self._market = MarketPicker(desk, "Anywhere, without limit")
        self._way = Choice(
            "way", "Buy or commission", {False: "Buy one that is for sale", True: "Commission a new one"}
        )
        self._both = Form([arms_choice(desk.book)], 1)
        self._buying = Form(
            [
                whole_field("quantity", "Number"),
                money_field("price", "Price each", placeholder="As listed"),
                real_dice_field("d100"),
            ],
            2,
        )
        self._ordering = Form(
            [
                whole_field("charges", "Charges", placeholder="As listed"),
                whole_field("level", "The maker's level"),
                money_field("materials", "Precious materials"),
                whole_field("days", "Days of work", placeholder="By the book"),
            ],
            2,
        )
        self._name, self._cost, self._about = (prose("", role) for role in ("heading", "strong", "muted"))
        self._purse = label("", "strong")
        forms = (self._both, self._buying, self._ordering)
        side = holding(column(self._name, self._way.widget, *forms, self._cost, self._about, STRETCH))
        side.setFixedWidth(288)
        tools = row((self.table.filter_box(), 3), label("Buyer", "muted"), (self._buyer.widget, 2), self._market)
        body = row((self.table, 1), side, gap=16)
        super().__init__(desk, parent, "The market in magic", "Buy", tools, (body, 1), width=1040)
        self.buttons.insertWidget(0, self._purse)
        self._buying.show_values({"quantity": 1})
        self._ordering.show_values({"level": desk.book.treasure.trade.maker_level, "materials": 0})
        self.table.picked.connect(lambda: self._both.reset({"equipment": ""}))
        self._market.changed.connect(self.catch_up)
        for signal in (self._buyer.finished, self._way.finished, self.table.picked, *(form.typing for form in forms)):
            signal.connect(self._chosen)
        with desk.read() as view:
            self._buyer.set_options(living_names(view))
        self._buyer.show_value(buyer_id)
        self.catch_up()

    def _given(self) -> dict[str, Any]:
        values = self._both.values() | (self._ordering if self._way.value() else self._buying).values()
        return {key: value for key, value in values.items() if value is not None}

    def refresh(self, view: View) -> None:
        self._market.refresh(view)
        self.table.show_rows(magic_wares(view, self._market.market_id))
        self._show_ware(view)

    def _chosen(self) -> None:
        with self.desk.read() as view:
            self._show_ware(view)

    def _show_ware(self, view: View) -> None:
        buyer = view.find(Character, self._buyer.value() or 0)
        ordering = self._way.value()
        self._purse.setText(f"Purse: {gp(balance(view, buyer.purse_id))}" if buyer else "There is no one to buy.")
        ware = self.table.current()
        self._buying.setVisible(not ordering)
        self._ordering.setVisible(ordering)
        self._both.setVisible(bool(ware and ware.item.takes_any_arms))
        retitle(self.main_button, "Commission" if ordering else "Buy")
        self.main_button.setEnabled(bool(ware and buyer))
        self._name.setText(ware.item.name if ware else "Choose an item")
        self._about.setText(ware.item.summary if ware and not ordering else "")
        try:
            self._show_cost(view, ware, self._given())
        except Refusal as refusal:
            self._cost.setText(str(refusal))

    def _show_cost(self, view: View, ware: MagicWare | None, given: dict[str, Any]) -> None:
        if ware is None:
            self._cost.clear()
        elif self._way.value():
            terms = order_terms(view, ware.find.key, **given)
            self._cost.setText(
                f"{terms.down.text} now. In {count(terms.days, 'day')}, with a {terms.chance.text} chance of success, "
                f"a fee of {terms.fee.text}."
            )
            self._about.setText(f"{terms.fee.why} The buyer also supplies any monster parts that it needs.")
            self._cost.setToolTip(tip("\n\n".join(line.account() for line in (terms.down, terms.chance))))
        else:
            self._cost.setText(f"Costs {gp(given.get('price', ware.price.value) * given['quantity'])}")
            self._cost.setToolTip(tip(ware.price.account()))

    def act(self) -> None:
        given = self._given()
        ordering = self._way.value()
        given["market_id"] = self._market.market_id
        if ware := self.table.current():
            title = f"{'Commission' if ordering else 'Buy'} {ware.item.name}"
            action = commission_magic if ordering else buy_magic
            self.desk.act(title, lambda tx: action(tx, self._buyer.value(), ware.find.key, **given))
