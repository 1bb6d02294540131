"""Choosing the market to shop or recruit in."""

from functools import partial

from PySide6.QtCore import Signal

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets import actions
from acks_desktop.campaign.land.markets.queries import local_market, market_names
from acks_desktop.store.tables.markets import Market
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.market_form import ask_for_market
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.widgets.basics import label, menu_button, row, set_entries
from acks_desktop.ui.widgets.fields import Choice


class MarketPicker(Acting):
    changed = Signal()

    def __init__(self, desk: Desk, nowhere: str, character_id: int | None = None) -> None:
        """It starts where the character is, or else at the market that was last chosen."""
        super().__init__(desk)
        self._nowhere = nowhere
        with desk.read() as view:
            local = local_market(view, character_id) if character_id else None
        self._wanted = local or int(recall("market", 0))
        self._choice = Choice("market", "Market", {})
        self._choice.widget.setMinimumWidth(232)
        self._menu = menu_button("Markets", {})
        self.setLayout(row(label("Market", "muted"), self._choice.widget, self._menu))
        self._choice.finished.connect(lambda: self._choose(self.market_id))

    @property
    def market_id(self) -> int | None:
        chosen: int | None = self._choice.value()
        return chosen

    def _choose(self, market_id: int | None) -> None:
        self._wanted = market_id or -1
        remember("market", self._wanted)
        self.changed.emit()

    def refresh(self, view: View) -> None:
        options: dict[int | None, str] = {**market_names(view), None: self._nowhere}  # type: ignore[dict-item]
        self._choice.set_options(options)
        self._choice.show_value(None if self._wanted < 0 else self._wanted)
        entries = {"New market…": partial(self._edit, None)}
        if self.market_id:
            market = view.get(Market, self.market_id)
            entries["Change this market…"] = partial(self._edit, market)
            entries["Delete this market"] = partial(self.do, f"Delete {market.name}", actions.delete_market, market.id)
        set_entries(self._menu, entries)

    def _edit(self, market: Market | None) -> None:
        ask_for_market(self.desk, self, market, self._choose)
