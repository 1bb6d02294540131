"""What a region does when its map is cropped."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.happenings import MapCropped
from acks_desktop.store.tables.world import Region


def keep_on_map(tx: Tx, cropped: MapCropped) -> None:
    hexmap = cropped.hexmap
    for region in tx.all(Region, map_id=hexmap.id):
        left = max(region.col, hexmap.first_column)
        top = max(region.row, hexmap.first_row)
        columns = min(region.col + region.columns, hexmap.first_column + hexmap.columns) - left
        rows = min(region.row + region.rows, hexmap.first_row + hexmap.rows) - top
        if columns > 0 and rows > 0:
            region.sqlmodel_update({"col": left, "row": top, "columns": columns, "rows": rows})
        else:
            tx.delete(region)
