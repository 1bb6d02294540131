"""Buying and commissioning equipment, with a basket that can be filled from the keyboard."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import buy
from acks_desktop.campaign.land.markets.queries import Ware, packs_for, price_for, wares
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gold, gp, parse_money
from acks_desktop.core.names import Matcher, fold
from acks_desktop.core.numbers import count, counted, figure, parse_whole
from acks_desktop.rules.markets.availability import days_to_make
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.markets import MarketPicker
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.basics import LIST_KEYS, button, column, fixed, label, prose, row
from acks_desktop.ui.widgets.fields import Tick, real_dice_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[Ware]] = [
    Column("Item", lambda each: each.item.name),
    Column("Kind", lambda each: each.item.category, width=136, ink=lambda _: "muted"),
    gold_column("Price", lambda each: each.item.price, 80),
    Column("This month", lambda each: each.availability, width=104, right=True),
]


class _Purchase(NamedTuple):
    key: str
    name: str
    quantity: int
    price: int


class Shop(Counter):
    def __init__(self, desk: Desk, parent: QWidget, buyer_id: int) -> None:
        self._buyer_id = buyer_id
        self._basket: dict[str, _Purchase] = {}
        self._found: set[str] | None = None  # the wares that the typing could mean
        self._market = MarketPicker(desk, "Anywhere, without limit", buyer_id)
        self._wanted = QLineEdit(placeholderText="Type such as 12 torches, and press Enter", clearButtonEnabled=True)
        self._wanted.setAccessibleName("Wanted")
        self.table = Table("Wares", Layout(_COLUMNS, lambda each: each.key), empty="Nothing is listed by that name.")
        self.basket = Table(
            "Basket",
            Layout(self._basket_columns(), lambda each: each.key),
            sortable=False,
            empty="The basket is empty.",
        )
        self.basket.offer("Take out", self._take_out, QKeySequence(QKeySequence.StandardKey.Delete))
        self.form = Form([Tick("commissioned", "Commission them"), real_dice_field("d100 for each that is scarce")], 1)
        self._about = prose("", "muted")
        self._cost = prose("", "strong")
        self._purse = label("", "strong")
        add = button("Add", self._add, "basket-plus-outline")
        take_out = button("Take out", self._take_out, role="quiet")
        self.table.enables(add)
        self.basket.enables(take_out)
        side = fixed(column((self.basket, 1), row((self._cost, 1), take_out), self.form), 340)
        shelves = column((self.table, 1), self._about)
        tools = row((self._wanted, 1), add, self._market)
        super().__init__(desk, parent, "Shopping", "Buy", tools, (row((shelves, 1), side, gap=16), 1), width=1000)
        self.buttons.insertWidget(0, self._purse)
        self.main_button.setDefault(False)
        self.main_button.setToolTip("Ctrl+Enter")
        QShortcut(QKeySequence("Ctrl+Return"), self, self.main_button.click)
        self._wanted.installEventFilter(self)
        self._wanted.textChanged.connect(self._look)
        self._wanted.returnPressed.connect(self._add)
        self.table.opened.connect(lambda _: self._add())
        self.table.settled.connect(self._describe)
        for signal in (self._market.changed, self.form.typing):
            signal.connect(self.catch_up)
        self.catch_up()
        self._wanted.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the wares while the judge types."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in LIST_KEYS:
            self.table.keyPressEvent(event)
            return True
        return super().eventFilter(watched, event)

    def _basket_columns(self) -> list[Column[_Purchase]]:
        def set_number(each: _Purchase, typed: str) -> None:
            self._put(each._replace(quantity=parse_whole(typed)))

        def set_price(each: _Purchase, typed: str) -> None:
            self._put(each._replace(price=parse_money(typed)))

        return [
            Column("Basket", lambda each: each.name),
            Column("Number", lambda each: each.quantity, figure, 64, True, edit=set_number),
            Column("Each, gp", lambda each: each.price, gold, 76, True, edit=set_price),
        ]

    def _typed(self) -> tuple[int, str]:
        try:
            return counted(self._wanted.text())
        except Refusal:
            return 1, self._wanted.text()

    def _look(self) -> None:
        """The ware of that very name is made current, or else the first that it could be."""
        _, name = self._typed()
        listed = self.desk.book.equipment
        names = Matcher((each, key) for key, item in listed.items() for each in (item.name, *item.aliases))
        words = fold(name).split()
        containing = [
            key for key, item in listed.items() if all(word in fold(f"{item.name} {item.category}") for word in words)
        ]
        near = names.match(name)
        begun = sorted(names.complete(name), key=lambda key: len(listed[key].name))
        keys = begun + containing or list(filter(None, (near.key, *near.suggestions)))
        self._found = set(keys) if words else None
        self.catch_up()
        if words and keys:
            self.table.select(keys[0])

    def _describe(self) -> None:
        ware = self.table.current()
        self._about.setText(ware.item.summary if ware else "")

    def _add(self) -> None:
        if ware := self.table.current():
            had = self._basket.get(ware.key, _Purchase(ware.key, ware.item.name, 0, ware.item.price))
            self._put(had._replace(quantity=had.quantity + packs_for(ware.item, *self._typed())))
            self._wanted.clear()

    def _take_out(self) -> None:
        for each in self.basket.selected():
            self._put(each._replace(quantity=0))

    def _put(self, purchase: _Purchase) -> None:
        self._basket[purchase.key] = purchase
        if purchase.quantity <= 0:
            del self._basket[purchase.key]
        self.catch_up()

    def refresh(self, view: View) -> None:
        buyer = view.get(Character, self._buyer_id)
        commissioned = self.form.fields["commissioned"].value()
        basket = list(self._basket.values())
        self.heading.setText(f"{buyer.name} goes shopping")
        self._purse.setText(f"Purse: {gp(balance(view, buyer.purse_id))}")
        self._market.refresh(view)
        listed = wares(view, self._market.market_id, commissioned=commissioned)
        self.table.show_rows([each for each in listed if self._found is None or each.key in self._found])
        self.basket.show_rows(basket)
        self.main_button.setEnabled(bool(basket))
        costs = [price_for(view, buyer, each.price, each.quantity) for each in basket]
        told = f"Costs {gp(sum(cost.value for cost in costs))}"
        if any(len(cost.parts) > 1 for cost in costs):
            told += ", after bargaining"
        if commissioned and basket:
            days = max(days_to_make(view.book.equipment[each.key], each.quantity, view.book.markets) for each in basket)
            told += f", in {count(days, 'day')}"
        self._cost.setText(told if basket else "")

    def act(self) -> None:
        given = self.form.values()
        basket = list(self._basket.values())
        market_id = self._market.market_id

        def buy_all(tx: Tx) -> None:
            real = tx.hand(given["real"] or ())
            for key, _, quantity, price in basket:
                buy(
                    tx,
                    self._buyer_id,
                    key,
                    quantity,
                    market_id,
                    commissioned=given["commissioned"],
                    price=price,
                    real=real,
                )

        self.desk.act(f"Buy {basket[0].name if len(basket) == 1 else count(len(basket), 'thing')}", buy_all)
        self._basket.clear()
        self.form.reset({"real": None})
        self.catch_up()
        self._wanted.setFocus()
