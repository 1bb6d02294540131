"""Where borders run, and which colour each domain gets."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.records.maps.charts import Chart, chains_of, suited_tier
from acks_desktop.campaign.records.maps.layers import beside, edges_beside, places
from acks_desktop.campaign.records.maps.shading import Shading
from acks_desktop.core.figures import mixed
from acks_desktop.core.hexes import Point
from acks_desktop.rules.travel.country import is_water
from acks_desktop.ui.maps.colours import Colouring, realm_colours

_RAMPS = {
    "classification": ("#2f5fa3", "#e0a22e", "#3c7a3a"),
    "population": ("#fdf0c2", "#f9d27a", "#f2a24a", "#dd6a32", "#b0362a", "#6e1a2a"),
    "morale": ("#67121f", "#b2182b", "#d6604d", "#f4a582", "#f2f0ea", "#92c5de", "#4393c3", "#2166ac", "#123a6b"),
    "income": ("#b2182b", "#e3f1d4", "#a5d6b0", "#56b3b4", "#2a7fb0", "#1f3f8a", "#9a9a9a"),
}
_TINT_WASH = 0.27
_WIDE_WASH = 0.17  # where realms cover much of the map, and would otherwise hide its terrain
_WIDE = 0.4
_SHADING_WASH = 0.72
_BERTHS = 7  # hexes near a realm's middle where its name may go, and as many again further out
Indexes = NDArray[np.intp]


class RealmName(NamedTuple):
    domain_id: int
    berths: list[Point]  # on its land, from the middle outward
    name: str
    figure: str  # its value in the layer that is shown
    size: int  # hexes
    tint: int


@dataclass(frozen=True, slots=True)
class Realms:
    """Arrays over the chart. An edge mask has bit i set where edge i of the hex is a border.

    There is none at the edge of the map, nor against unclaimed water, where the coastline stands for it.
    """

    colours: tuple[Colouring, ...]
    wash: float
    heads: NDArray[np.int32]  # the domain whose land each hex is shown as, or 0
    tints: NDArray[np.uint16]  # an index of the colours plus 1, or 0 for unclaimed land
    domain_edges: NDArray[np.uint8]
    realm_edges: NDArray[np.uint8]  # where the neighbour has another sovereign, or none
    outlines: NDArray[np.uint8]  # where it has another domain or another colour
    names: list[RealmName]

    def washed(self, colour: str, tint: int) -> str:
        return mixed(colour, self.colours[tint - 1].land, self.wash) if tint else colour


def _ramp(shading: Shading) -> tuple[Colouring, ...]:
    ramp = _RAMPS[shading.theme]
    last = max(len(shading.bands) - 1, 1)
    bands = (ramp[round(band * (len(ramp) - 1) / last)] for band in range(last + 1))
    return tuple(Colouring(colour, colour) for colour in bands)


def trace_realms(chart: Chart, tier: int | None = 0, shading: Shading | None = None) -> Realms:
    """At a tier, the land of lower vassals is counted as their liege's. None is the tier that suits the map."""
    chains = chains_of(chart)
    tier = suited_tier(chains) if tier is None else tier
    sovereigns, head_of, tint_of = np.zeros((3, max(chains, default=0) + 1), np.int32)
    sovereigns[list(chains)] = [chain[0] for chain in chains.values()]
    head_of[list(chains)] = [chain[: tier or None][-1] for chain in chains.values()]
    heads = head_of[chart.holders]
    xs, ys = np.nonzero(heads)
    own = heads[xs, ys]
    ids = np.unique(own).tolist()
    padded = np.pad(heads, 1)
    domain_edges, realm_edges = np.zeros((2, *heads.shape), np.uint8)
    touching: set[tuple[int, int]] = set()
    for edge in range(6):
        across, down = beside(chart.hexmap, xs, ys, edge)
        beyond = padded[across + 1, down + 1]
        domain_edges[xs, ys] |= (beyond != own).astype(np.uint8) << edge
        realm_edges[xs, ys] |= (sovereigns[beyond] != sovereigns[own]).astype(np.uint8) << edge
        meeting = (beyond > 0) & (beyond != own)
        touching.update(zip(own[meeting].tolist(), beyond[meeting].tolist(), strict=True))
    if shading:
        colours = _ramp(shading)
        tint_of[ids] = [shading.domains[each][0] + 1 for each in ids]
    else:
        chosen = {each: livery.colour for each, livery in chart.liveries.items() if livery.colour}
        given = realm_colours({each: chains[each] for each in ids}, touching, chosen)
        numbered = {colour: place for place, colour in enumerate(dict.fromkeys(given.values()), 1)}
        colours = tuple(numbered)
        tint_of[ids] = [numbered[given[each]] for each in ids]
    tints = tint_of[heads].astype(np.uint16)
    if shading and shading.hexes:
        on_map = {cell: band + 1 for cell, band in shading.hexes.items() if chart.hexmap.holds(cell)}
        tints[places(chart.hexmap, on_map)] = list(on_map.values())
    outlines = domain_edges.copy()
    if shading and shading.hexes:
        xs_tinted, ys_tinted = np.nonzero(tints)
        for edge in range(6):
            across, down = beside(chart.hexmap, xs_tinted, ys_tinted, edge)
            differs = np.pad(tints, 1)[across + 1, down + 1] != tints[xs_tinted, ys_tinted]
            outlines[xs_tinted, ys_tinted] |= differs.astype(np.uint8) << edge
    waters = np.isin(chart.terrain, [each.code for each in chart.rules.terrains.values() if is_water(each)])
    open_edges = edges_beside(chart.hexmap, waters & (heads == 0)) * ~waters
    open_edges |= edges_beside(chart.hexmap, np.zeros_like(waters), off_the_map=True)
    names = [
        RealmName(
            each,
            berths=berths,
            name=chart.domains[each][0],
            figure=shading.domains[each][1] if shading else "",
            size=size,
            tint=int(tint_of[each]),
        )
        for each, berths, size in _berths(chart, xs, ys, own)
    ]
    realms_wash = _WIDE_WASH if len(own) > _WIDE * heads.size else _TINT_WASH
    return Realms(
        colours,
        wash=_SHADING_WASH if shading else realms_wash,
        heads=heads,
        tints=tints,
        domain_edges=domain_edges & ~open_edges,
        realm_edges=realm_edges & ~open_edges,
        outlines=outlines,
        names=names,
    )


def _berths(chart: Chart, xs: Indexes, ys: Indexes, own: NDArray[np.int32]) -> list[tuple[int, list[Point], int]]:
    """Each domain with the middles of some of its hexes, and its size."""
    hexmap = chart.hexmap
    sizes = np.bincount(own)
    off_middle = np.hypot(*(axis - np.bincount(own, axis)[own] / sizes[own] for axis in (xs, ys)))
    order = np.lexsort((off_middle, own))
    cells = np.column_stack((xs + hexmap.first_column, ys + hexmap.first_row))[order]
    centre = hexmap.grid.centre
    found = []
    for each, start in zip(*(listed.tolist() for listed in np.unique(own[order], return_index=True)), strict=True):
        size = int(sizes[each])
        land = cells[start : start + size]
        nearest = [*land[:_BERTHS].tolist(), *land[_BERTHS :: size // _BERTHS + 1].tolist()]
        found.append((each, list(map(centre, nearest)), size))
    return found
