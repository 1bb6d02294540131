"""What ventures do when their map is numbered afresh."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapCropped, MapEdited
from acks_desktop.store.tables.ventures import Venture


def follow_map(tx: Tx, edit: MapEdited) -> None:
    query = "SELECT venture.id FROM venture JOIN market ON market.id = market_id WHERE map_id = ?"
    for (venture_id,) in tx.rows(query, edit.new.id):
        venture = tx.get(Venture, venture_id)
        venture.route = edit.shifted(venture.route)


def _under_way(tx: Tx, map_id: int) -> list[Venture]:
    query = "SELECT venture.id FROM venture LEFT JOIN market ON market.id = market_id WHERE ifnull(map_id, ?1) = ?1"
    return [tx.get(Venture, venture_id) for (venture_id,) in tx.rows(query, map_id)]


def follow_hexes(tx: Tx, moved: HexesMoved) -> None:
    """It arrives when it was going to, by a way that stretches as a road does."""
    for venture in _under_way(tx, moved.hexmap.id):
        if way := [moved.moves.get((col, row), (col, row)) for col, row in venture.route]:
            venture.route = list(map(list, moved.hexmap.grid.joined(way)))


def keep_on_map(tx: Tx, cropped: MapCropped) -> None:
    """One whose way leaves the map goes on unseen, and arrives when it was going to."""
    for venture in _under_way(tx, cropped.hexmap.id):
        if not all(cropped.hexmap.holds((col, row)) for col, row in venture.route):
            venture.route = []
