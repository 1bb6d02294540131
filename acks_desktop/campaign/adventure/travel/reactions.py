"""What a journey does when its map is numbered afresh."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.records.maps.happenings import MapEdited
from acks_desktop.store.tables.travel import Journey


def follow_map(tx: Tx, edit: MapEdited) -> None:
    """If other hexes now touch, routes are dropped."""
    right, down = edit.shift
    for journey in tx.all(Journey, map_id=edit.new.id):
        journey.believed_col += right
        journey.believed_row += down
        journey.unmapped = edit.shifted(journey.unmapped)
        journey.route = [] if edit.is_reshaped else edit.shifted(journey.route)
