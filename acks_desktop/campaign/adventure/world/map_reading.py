"""A map, or a part of one, as the generators take it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps import charts
from acks_desktop.campaign.records.maps.charts import Chart, load_chart
from acks_desktop.campaign.records.maps.layers import on_map
from acks_desktop.campaign.records.maps.placing import hex_named
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import figure
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.country import Country
from acks_desktop.rules.world.lattice import Lattice, Mask
from acks_desktop.rules.world.roads import steps_of
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.world import Region

_SETTLEMENTS = ("city", "large_town", "town", "village", "stronghold")
MOST_HEXES = 300_000  # that are generated at once


def lattice_on(hexmap: HexMap, first: Cell, columns: int, rows: int) -> Lattice:
    if columns * rows > MOST_HEXES:
        raise Refusal(f"At most {figure(MOST_HEXES)} hexes are generated at once, not {columns:,} × {rows:,}.")
    return Lattice(hexmap.grid, first, columns, rows)


def names_in_use(view: View) -> list[str]:
    query = "SELECT name FROM domain UNION SELECT name FROM market UNION SELECT name FROM site"
    return [name for (name,) in view.rows(query)]


def part_of(hexmap: HexMap, corners: tuple[Cell, Cell] | None) -> Lattice:
    if corners is None:
        return lattice_on(hexmap, (hexmap.first_column, hexmap.first_row), hexmap.columns, hexmap.rows)
    (left, *_, right), (top, *_, bottom) = (sorted(each * 2) for each in zip(*on_map(hexmap, corners), strict=True))
    return lattice_on(hexmap, (left, top), right - left + 1, bottom - top + 1)


def indexes(lattice: Lattice, cells: Iterable[Cell]) -> list[int]:
    return [index for cell in cells if (index := lattice.index(cell)) is not None]


def is_loop(hexmap: HexMap, trail: Sequence[Cell]) -> bool:
    """Whether a stroke comes back toward where it began."""
    away = [hexmap.grid.distance(trail[0], cell) for cell in trail]
    return 2 * away[-1] < max(away)


def bounds_of(cells: Sequence[Cell]) -> tuple[Cell, Cell]:
    cols, rows = zip(*cells, strict=True)
    return (min(cols), min(rows)), (max(cols), max(rows))


def outside_of(lattice: Lattice, loop: Sequence[Cell]) -> Mask:
    """The hexes that a loop neither touches nor encloses. Its ends are joined by a straight line."""
    drawn = lattice.mask(indexes(lattice, lattice.grid.joined([*loop, loop[0]])))
    return lattice.mask(cell for patch in lattice.patches(~drawn) if lattice.rim[patch].any() for cell in patch)


def cut_out(chart: Chart, layer: np.ndarray, lattice: Lattice) -> np.ndarray:
    left, top = chart.place(lattice.first)
    return layer[left : left + lattice.columns, top : top + lattice.rows].ravel()


def country_of(chart: Chart, lattice: Lattice, book: Rulebook) -> Country:
    keys = np.array([chart.rules.keys_by_code.get(code, "") for code in range(256)], object)
    rivers = [cell for path in chart.paths if path.kind == "river" for cell in indexes(lattice, path.cells)]
    ways = [indexes(lattice, path.cells) for path in chart.paths if path.kind in ("road", "trail")]
    places = {cell: site for site in chart.sites if site.kind in _SETTLEMENTS for cell in indexes(lattice, [site.cell])}
    least = {size.site: families for families, size in sorted(book.domains.towns.sizes.items(), reverse=True)}
    return Country(
        lattice=lattice,
        terrain=keys[cut_out(chart, chart.terrain, lattice)],
        maps=chart.rules,
        rules=book.world,
        rivers=lattice.mask(rivers),
        barred=cut_out(chart, chart.holders, lattice) > 0,
        hex_area=standard_hexes(1, chart.hexmap.miles, book.domains),
        places={cell: site.name for cell, site in places.items()},
        drawn_sizes={cell: least.get(site.kind, 0) for cell, site in places.items()},
        roads=set().union(*map(steps_of, ways)),
    )


def corners_of(hexmap: HexMap, start: str, end: str) -> tuple[Cell, Cell] | None:
    """From the numbers of two hexes. With neither, there is no selection."""
    if not (start.strip() or end.strip()):
        return None
    return hex_named(hexmap, start, "start"), hex_named(hexmap, end, "end")


def region_chart(view: View, region: Region) -> Chart:
    """The part of its map that a region covers, under the region's name."""
    columns = range(region.col, region.col + region.columns)
    rows = range(region.row, region.row + region.rows)
    chart = charts.part_of(load_chart(view, region.map_id), columns, rows)
    return replace(chart, hexmap=chart.hexmap.but(name=region.name), notes=[])
