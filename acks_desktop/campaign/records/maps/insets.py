"""Detail maps. One holds no land of its own: it shows its parent's, so that a domain's land is counted once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.layers import cells_at, centres
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.store.tables.maps import HexMap, Inset, Site

_NUDGE = (1e-6, 2e-6)  # so that a centre on the edge of a parent's hex falls to one side consistently


class Enlargement:
    """Between the hexes of a detail map and those of its parent."""

    def __init__(self, view: View, inset: Inset) -> None:
        self.inset = inset
        self.parent = view.get(HexMap, inset.map_id)
        self.detail = view.get(HexMap, inset.detail_id)
        self._corner = self.parent.grid.centre((inset.col, inset.row))
        self._detail_corner = self.detail.grid.centre((inset.detail_col, inset.detail_row))

    def up(self, cell: Cell) -> Cell:
        x, y = self.on_parent(self.detail.grid.centre(cell))
        return self.parent.grid.cell_at((x + _NUDGE[0], y + _NUDGE[1]))

    def down(self, point: Point) -> Cell:
        """Of a point on the parent."""
        x, y = (np.subtract(point, self._corner) * self.inset.times).tolist()
        return self.detail.grid.cell_at((self._detail_corner[0] + x, self._detail_corner[1] + y))

    def on_parent(self, point: Point) -> Point:
        x, y = (np.subtract(point, self._detail_corner) / self.inset.times + self._corner).tolist()
        return x, y

    def points(self) -> NDArray[np.float64]:
        """Where on the parent each hex of the detail map lies."""
        xs, ys = np.indices((self.detail.columns, self.detail.rows)).reshape(2, -1)
        from_corner = (centres(self.detail, xs, ys) - self._detail_corner) / self.inset.times
        return np.asarray(from_corner + self._corner + _NUDGE, np.float64)

    def enlarged(self, layer: NDArray[np.integer], points: NDArray[np.float64] | None = None) -> NDArray[np.int32]:
        """A layer of the parent over the detail map. Beyond the parent's edge it is zero."""
        xs, ys = cells_at(self.parent, self.points() if points is None else points)
        inside = np.pad(layer, 1)[np.clip(xs + 1, 0, len(layer) + 1), np.clip(ys + 1, 0, layer.shape[1] + 1)]
        return inside.astype(np.int32).reshape(self.detail.columns, self.detail.rows)


def enlargement_of(view: View, map_id: int) -> Enlargement | None:
    inset = view.first(Inset, detail_id=map_id)
    return Enlargement(view, inset) if inset else None


def details_of(view: View, map_id: int) -> list[Enlargement]:
    return [Enlargement(view, inset) for inset in view.all(Inset, map_id=map_id)]


def where_land_is_held(view: View, map_id: int, cells: Iterable[Cell]) -> tuple[int, list[Cell]]:
    """The outermost map, and its hexes that these lie in."""
    if enlargement := enlargement_of(view, map_id):
        above = filter(enlargement.parent.holds, dict.fromkeys(map(enlargement.up, cells)))
        return where_land_is_held(view, enlargement.parent.id, above)
    return map_id, list(cells)


def holder_of(view: View, place: Place) -> int | None:
    map_id, cells = where_land_is_held(view, place.map_id, [place.cell])
    query = "SELECT domain_id FROM claim WHERE map_id = ? AND col = ? AND row = ?"
    holder: int | None = view.value(query, map_id, *cells[0]) if cells else None
    return holder


def classification_at(view: View, place: Place) -> str:
    """The hex's own, or that of the hex that it lies in, or else its domain's. Unclaimed land may have none."""
    at = "map_id = ? AND col = ? AND row = ?"
    if own := view.value(f"SELECT classification FROM hexdetail WHERE {at}", place.map_id, *place.cell):
        return str(own)
    if enlargement := enlargement_of(view, place.map_id):
        return classification_at(view, Place(enlargement.parent.id, enlargement.up(place.cell)))
    query = f"SELECT classification FROM claim JOIN domain ON domain.id = domain_id WHERE {at}"
    return view.value(query, place.map_id, *place.cell) or ""


def original_of(view: View, site: Site) -> Site:
    """A site that a detail map shows is changed on the map that it came from."""
    return view.get(Site, site.original_id) if site.original_id else site


def match_copies(tx: Tx) -> None:
    """One place has one name, symbol and secrecy on every map."""
    shared = "name, kind, secret, icon_id"
    original = f"(SELECT {shared} FROM site AS original WHERE original.id = site.original_id)"
    tx.execute(f"UPDATE site SET ({shared}) = {original} WHERE original_id > 0 AND ({shared}) IS NOT {original}")
