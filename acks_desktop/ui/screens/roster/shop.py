"""Buying and commissioning equipment."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import buy
from acks_desktop.campaign.land.markets.queries import Ware, price_for, wares
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.markets.availability import days_to_make
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.markets import MarketPicker
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.basics import STRETCH, column, holding, label, prose, row
from acks_desktop.ui.widgets.fields import Tick, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[Ware]] = [
    Column("Item", lambda each: each.item.name),
    Column("Kind", lambda each: each.item.category, width=136, ink=lambda _: "muted"),
    gold_column("Price", lambda each: each.item.price, 80),
    Column("This month", lambda each: each.availability, width=104, right=True),
]


class Shop(Counter):
    def __init__(self, desk: Desk, parent: QWidget, buyer_id: int) -> None:
        self._buyer_id = buyer_id
        self._market = MarketPicker(desk, "Anywhere, without limit")
        self.table = Table(
            "Wares",
            Layout(
                _COLUMNS,
                lambda each: each.key,
                words=lambda each: " ".join((each.item.name, each.item.category, *each.item.aliases)),
            ),
        )
        fields = [
            whole_field("quantity", "Number"),
            money_field("price", "Price each", placeholder="As listed"),
            Tick("commissioned", "Commission it"),
            real_dice_field("d100"),
        ]
        self.form = Form(fields, 1)
        self._name, self._about, self._cost = (prose("", role) for role in ("heading", "muted", "strong"))
        self._purse = label("", "strong")
        side = holding(column(self._name, self.form, self._cost, self._about, STRETCH))
        side.setFixedWidth(248)
        tools = row((self.table.filter_box(), 1), self._market)
        super().__init__(desk, parent, "Shopping", "Buy", tools, (row((self.table, 1), side, gap=16), 1), width=940)
        self.buttons.insertWidget(0, self._purse)
        self.form.show_values({"quantity": 1})
        for signal in (self._market.changed, self.form.typing):
            signal.connect(self.catch_up)
        self.table.picked.connect(self._pick)
        self.catch_up()

    def _pick(self) -> None:
        self.form.reset({"quantity": 1, "price": None, "real": None})
        self.catch_up()

    def refresh(self, view: View) -> None:
        buyer = view.get(Character, self._buyer_id)
        commissioned = self.form.fields["commissioned"].value()
        self.heading.setText(f"{buyer.name} goes shopping")
        self._purse.setText(f"Purse: {gp(balance(view, buyer.purse_id))}")
        self._market.refresh(view)
        self.table.show_rows(wares(view, self._market.market_id, commissioned=commissioned))
        ware = self.table.current()
        self.main_button.setEnabled(ware is not None)
        self._name.setText(ware.item.name if ware else "Choose an item")
        self._about.setText(ware.item.summary if ware else "")
        self.form.fields["real"].widget.setEnabled(bool(ware and ware.supply and ware.left is None))
        try:
            given = self.form.values()
        except Refusal:
            return self._cost.clear()
        if ware:
            cost = price_for(
                view, buyer, ware.item.price if given["price"] is None else given["price"], given["quantity"]
            )
            wait = (
                f", in {count(days_to_make(ware.item, given['quantity'], view.book.markets), 'day')}"
                if commissioned
                else ""
            )
            self._cost.setText(f"Costs {cost.text}{', after bargaining' if len(cost.parts) > 1 else ''}{wait}")
        return None

    def act(self) -> None:
        given = {key: value for key, value in self.form.values().items() if value is not None}
        if ware := self.table.current():
            self.desk.act(
                f"Buy {ware.item.name}",
                lambda tx: buy(tx, self._buyer_id, ware.key, market_id=self._market.market_id, **given),
            )
