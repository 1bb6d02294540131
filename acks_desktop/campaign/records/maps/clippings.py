"""A copy of some hexes, to paste on any map of the campaign."""

from collections.abc import Iterable
from typing import NamedTuple

from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing import Drawing, stretches_on
from acks_desktop.campaign.records.maps.layers import Fog, on_map, places
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.store.tables.maps import HexMap


class Clipping(NamedTuple):
    drawing: Drawing
    middle: Cell  # which goes where it is pasted


def clipping_of(chart: Chart, cells: Iterable[Cell]) -> Clipping:
    """Claims are not copied, nor markets, dungeons and parties: there is one of each."""
    if not (listed := on_map(chart.hexmap, cells)):
        raise Refusal("Select the hexes to copy.")
    held = set(listed)
    at = places(chart.hexmap, listed)
    keys = chart.rules.keys_by_code
    drawing = Drawing(
        grid=chart.hexmap.grid,
        terrain={cell: keys.get(code, "") for cell, code in zip(listed, chart.terrain[at].tolist(), strict=True)},
        secret_hexes={cell for cell, fog in zip(listed, chart.fog[at].tolist(), strict=True) if fog == Fog.SECRET},
        sites=[each for each in chart.sites if each.cell in held],
        labels=[each for each in chart.labels if each.cell in held],
        notes={each.cell: each.text for each in chart.notes if each.cell in held},
        paths=[
            path._replace(cells=stretch)
            for path in chart.paths
            for stretch in stretches_on(held.__contains__, path.cells, beyond=0)
        ],
        inlets={cell: edges for cell, edges in chart.inlets.items() if cell in held},
    )
    x, y = (sum(axis) / len(listed) for axis in zip(*listed, strict=True))
    return Clipping(drawing, min(listed, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2))


def across(cell: Cell, source: Grid, start: Cell, target: Grid, end: Cell) -> Cell:
    """The hex that lies from the end as this one does from the start."""
    (x, y), (x0, y0), (x1, y1) = source.centre(cell), source.centre(start), target.centre(end)
    return target.cell_at((x - x0 + x1, y - y0 + y1))


def pasted_hexes(clipping: Clipping, hexmap: HexMap, at: Cell) -> dict[Cell, Cell]:
    """Each hex of the map that it would cover, and the one that it is copied from."""
    source = clipping.drawing.grid
    grid = hexmap.grid
    copied = clipping.drawing.terrain
    targets = {across(cell, source, clipping.middle, grid, at): cell for cell in copied}
    if source.pointy != grid.pointy:  # the hexes do not match one for one, and some would be missed
        for cell in {each for target in targets for each in grid.neighbours(target)} - targets.keys():
            if (origin := across(cell, grid, at, source, clipping.middle)) in copied:
                targets[cell] = origin
    return {cell: origin for cell, origin in targets.items() if hexmap.holds(cell)}
