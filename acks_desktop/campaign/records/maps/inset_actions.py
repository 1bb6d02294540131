"""Making a detail map of a part of another."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, number
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.drawing import stretches_on, through
from acks_desktop.campaign.records.maps.insets import Enlargement
from acks_desktop.campaign.records.maps.layers import on_map, read_layer, write_layer
from acks_desktop.campaign.records.maps.looks import look_of, stored_look
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import ROOT3, Cell, span_of
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.maps import FogBlock, HexMap, Inset, MapLabel, MapPath, Site, TerrainBlock

FINEST = 24  # hexes of a detail map across one of its parent's
_RAGGED = 0.17  # of a parent's hex side, by which each of two waves moves the edges of its terrains


def _ragged(points: NDArray[np.float64]) -> NDArray[np.float64]:
    x, y = points.T
    waves = np.sin(2.3 * y + 1.1 * x) + np.sin(5.1 * y - 3.7 * x), np.sin(2.1 * x - 1.3 * y) + np.sin(4.7 * x + 4.1 * y)
    return np.asarray(points + _RAGGED * np.column_stack(waves), np.float64)


def _begin(tx: Tx, enlargement: Enlargement) -> None:
    parent = enlargement.parent
    detail = enlargement.detail
    terrain = read_layer(tx, parent, TerrainBlock)
    plain = enlargement.enlarged(terrain)
    ragged = enlargement.enlarged(terrain, _ragged(enlargement.points()))
    write_layer(tx, detail, TerrainBlock, np.where(ragged > 0, ragged, plain).astype(np.uint8))
    write_layer(tx, detail, FogBlock, enlargement.enlarged(read_layer(tx, parent, FogBlock)).astype(np.uint8))
    named: list[Site | MapLabel] = [*tx.all(Site, map_id=parent.id), *tx.all(MapLabel, map_id=parent.id)]
    for each in named:
        col, row = enlargement.down(parent.grid.centre((each.col, each.row)))
        if detail.holds((col, row)):
            look = stored_look(look_of(each.look)._replace(shift=None))
            original = {"original_id": each.original_id or each.id} if isinstance(each, Site) else {}
            tx.add(each.but(id=None, map_id=detail.id, col=col, row=row, look=look, **original))
    inset = enlargement.inset
    near = parent.but(
        first_column=inset.col - 2, first_row=inset.row - 2, columns=inset.columns + 4, rows=inset.rows + 4
    )
    for path in tx.all(MapPath, map_id=parent.id):
        for stretch in stretches_on(near.holds, [(col, row) for col, row in path.cells]):
            waypoints = [enlargement.down(through(parent.grid, path.kind, cell)) for cell in stretch]
            for cells in stretches_on(detail.holds, detail.grid.joined(waypoints)):
                tx.add(path.but(id=None, map_id=detail.id, cells=list(map(list, cells))))


def make_detail_map(tx: Tx, map_id: int, cells: Iterable[Cell], name: str, miles: float) -> int:
    """Of the columns and rows that some hexes span. It begins with their terrain, fog, paths, sites and labels."""
    parent = tx.get(HexMap, map_id)
    if not (listed := on_map(parent, cells)):
        raise Refusal("Select the hexes to make a detail map of.")
    checked({"miles": miles}, {"miles": number("Miles a hex", parent.miles / FINEST, parent.miles / 2)})
    times = parent.miles / miles
    columns, rows = span_of(listed)
    pitch = (ROOT3, 1.5) if parent.pointy else (1.5, ROOT3)
    outer = [(col, row) for col in (*columns[:2], columns[-1]) for row in (*rows[:2], rows[-1])]
    corners = np.array([corner for cell in outer for corner in parent.grid.corners(cell)])
    from_first = (corners - parent.grid.centre((columns[0], rows[0]))) * times / pitch
    before, after = np.floor(-from_first.min(axis=0) + 1e-6), np.floor(from_first.max(axis=0) + 1e-6)
    across, down = (before + after + 1).astype(int).tolist()
    detail_id = create_map(tx, name, across, down, miles=miles, pointy=parent.pointy, shift_even=parent.shift_even)
    inset = Inset(
        map_id=map_id,
        col=columns[0],
        row=rows[0],
        columns=len(columns),
        rows=len(rows),
        detail_id=detail_id,
        detail_col=int(before[0]) + 1,
        detail_row=int(before[1]) + 1,
        times=times,
    )
    _begin(tx, Enlargement(tx, tx.add(inset)))
    told = f"A detail map was made of {count(len(columns) * len(rows), 'hex', 'hexes')} of {parent.name}"
    tx.note("map", told, Link(Subject.MAP, detail_id))
    return detail_id
