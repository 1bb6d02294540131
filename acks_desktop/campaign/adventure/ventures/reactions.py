"""What ventures do when their map is numbered afresh."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.records.maps.happenings import MapEdited
from acks_desktop.store.tables.ventures import Venture


def follow_map(tx: Tx, edit: MapEdited) -> None:
    query = "SELECT venture.id FROM venture JOIN market ON market.id = market_id WHERE map_id = ?"
    for (venture_id,) in tx.rows(query, edit.new.id):
        venture = tx.get(Venture, venture_id)
        venture.route = edit.shifted(venture.route)
