"""The price of every kind of merchandise in the market that a venture is in."""

from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.ventures import queries
from acks_desktop.campaign.adventure.ventures.company_and_cargo import open_visit
from acks_desktop.campaign.adventure.ventures.market_actions import set_price
from acks_desktop.campaign.adventure.ventures.queries import Quotation
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import parse_whole, signed
from acks_desktop.store.tables.ventures import Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage
from acks_desktop.ui.widgets.basics import column, label, yielding
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table


def price_columns() -> list[Column[Any]]:
    """For rows that have a `ware` and its `price`."""
    return [
        gold_column("Price", lambda each: each.price.value, 76),
        Column("Of base", lambda each: each.price.value / each.ware.price, "{:.0%}".format, 64, True),
    ]


class PricesPage(ExplainedPage[Venture]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._visit_id = 0
        dice = desk.book.trade.price_roll
        columns: list[Column[Quotation]] = [
            Column("Merchandise", lambda each: each.ware.name),
            figure_column("Held", lambda each: each.held or None, 48),
            gold_column("Base", lambda each: each.ware.price, 72),
            Column("Roll", lambda each: each.roll, str, 52, True, edit=partial(self._set, "roll")),
            Column("Demand", lambda each: each.demand or None, signed, 68, True),
            Column("Yours", lambda each: each.special or None, signed, 56, True, edit=partial(self._set, "special")),
            *price_columns(),
        ]
        self.table = Table(
            "Prices", Layout(columns, lambda each: each.ware.key), empty="Prices are rolled on entering a market."
        )
        self.explains(self.table, lambda each: each.price)
        hint = f"Type over a roll to use a real {dice}, or under Yours to allow for a war or a famine."
        self.setLayout(column(self.table, yielding(label(hint, "caption"))))

    def fill(self, view: View) -> None:
        visit = open_visit(view, self.subject)
        self._visit_id = visit.id if visit else 0
        self.table.show_rows(queries.quotations(view, visit) if visit else [])

    def _set(self, key: str, each: Quotation, typed: str) -> None:
        self.do(
            f"The price of {each.ware.name.lower()}",
            set_price,
            self._visit_id,
            each.ware.good,
            **{key: parse_whole(typed or "0")},
        )
