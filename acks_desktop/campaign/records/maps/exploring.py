"""Lifting the fog where the players' people go."""

from collections.abc import Iterable

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.drawing_actions import set_fog
from acks_desktop.campaign.records.maps.layers import Fog, code_at
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import FogBlock


def explore(tx: Tx, map_id: int, cells: Iterable[Cell]) -> None:
    """Hexes that are for the judge only stay so."""
    if unknown := [cell for cell in cells if code_at(tx, map_id, FogBlock, cell) == Fog.UNEXPLORED]:
        set_fog(tx, map_id, unknown, Fog.EXPLORED)
