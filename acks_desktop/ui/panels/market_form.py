"""Adding a market, or changing one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.land.markets import actions
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Choice, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask


def ask_for_market(desk: Desk, parent: QWidget, market: Market | None, added: Callable[[int], object]) -> None:
    def submit(given: dict[str, Any]) -> None:
        if market:
            desk.act(f"Change {market.name}", lambda tx: actions.edit_market(tx, market.id, **given))
        else:
            added(desk.act("Add a market", lambda tx: actions.add_market(tx, **given)))

    with desk.read() as view:
        maps = {each.id: each for each in view.all(HexMap)}
    fields = [
        Typed("name", "Name"),
        Choice("market_class", "Class", dict(enumerate(desk.book.markets.classes, 1))),
        whole_field("inhabitants", "Or its inhabitants", placeholder="Use the class"),
        Choice("people", "Its people", {"": "Ordinary", "dwarven": "Dwarven", "chaotic": "Chaotic"}),
    ]
    if maps:
        fields += [
            Choice("map_id", "Map", {key: each.name for key, each in maps.items()}),
            Typed("hex", "Hex", placeholder="On no map"),
        ]
    values: dict[str, Any] = market.model_dump() if market else {"market_class": 4}
    if market and market.map_id:
        values["hex"] = maps[market.map_id].number((market.col or 0, market.row or 0))
    ask(parent, market.name if market else "New market", "Apply" if market else "Add", fields, submit, values)
