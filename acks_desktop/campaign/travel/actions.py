"""Putting a party on a map, and giving it a route and its orders."""

from typing import Any

from acks_desktop.campaign.maps.layers import on_map
from acks_desktop.campaign.travel.country import ground_at
from acks_desktop.campaign.travel.state import set_away
from acks_desktop.campaign.view import Tx
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Journey


def place_party(tx: Tx, party_id: int, map_id: int, cell: Cell) -> None:
    """No time passes. The party knows where it is, and has no route."""
    ((col, row),) = on_map(tx.get(HexMap, map_id), [cell])
    at: dict[str, Any] = {"map_id": map_id, "col": col, "row": row, "believed_col": col, "believed_row": row}
    journey = tx.first(Journey, party_id=party_id) or tx.add(Journey(party_id=tx.get(Party, party_id).id, **at))
    journey.sqlmodel_update(at | {"route": [], "progress": 0, "unmapped": [], "astray": None})
    set_away(tx, journey, not ground_at(tx, map_id, cell).haven)
