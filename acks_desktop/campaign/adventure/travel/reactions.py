"""What a journey does when its map is numbered afresh, moved or cropped."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapCropped, MapEdited
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Journey


def follow_map(tx: Tx, edit: MapEdited) -> None:
    """If other hexes now touch, routes are dropped."""
    right, down = edit.shift
    for journey in tx.all(Journey, map_id=edit.new.id):
        journey.believed_col += right
        journey.believed_row += down
        journey.unmapped = edit.shifted(journey.unmapped)
        journey.route = [] if edit.is_reshaped else edit.shifted(journey.route)


def _drop_route(tx: Tx, journey: Journey) -> None:
    if journey.route:
        tx.warn(f"The land has changed under the route of {tx.get(Party, journey.party_id).name}. Set it again.")
    journey.route = []
    journey.progress = 0


def follow_hexes(tx: Tx, moved: HexesMoved) -> None:
    moves = moved.moves
    covered = set(moves.values())
    for journey in tx.all(Journey, map_id=moved.hexmap.id):
        way = [journey.believed, *journey.ahead]
        journey.believed_col, journey.believed_row = moves.get(journey.believed, journey.believed)
        journey.unmapped = [list(moves.get((col, row), (col, row))) for col, row in journey.unmapped]
        if all(cell in moves for cell in way):
            journey.route = [list(moves[cell]) for cell in way[1:]]
        elif any(cell in moves or cell in covered for cell in way):
            _drop_route(tx, journey)


def keep_on_map(tx: Tx, cropped: MapCropped) -> None:
    holds = cropped.hexmap.holds
    for journey in tx.all(Journey, map_id=cropped.hexmap.id):
        if not all(map(holds, [journey.believed, *journey.ahead])):
            _drop_route(tx, journey)
        if not holds(journey.believed):
            journey.believed_col, journey.believed_row = journey.cell
        journey.unmapped = [[col, row] for col, row in journey.unmapped if holds((col, row))]
