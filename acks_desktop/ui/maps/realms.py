"""Where borders run, and which colour each domain gets."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.records.maps.charts import Chart, chains_of, suited_tier
from acks_desktop.campaign.records.maps.shading import Shading
from acks_desktop.core.hexes import Point

TINTS = ("#a8322d", "#2f5fa3", "#7b3f98", "#c07a12", "#1d7f78", "#b0457f", "#4a4fb0", "#6b4a23")
_RAMPS = {
    "classification": ("#2f5fa3", "#e0a22e", "#3c7a3a"),
    "population": ("#fdf0c2", "#f9d27a", "#f2a24a", "#dd6a32", "#b0362a", "#6e1a2a"),
    "morale": ("#67121f", "#b2182b", "#d6604d", "#f4a582", "#f2f0ea", "#92c5de", "#4393c3", "#2166ac", "#123a6b"),
    "income": ("#b2182b", "#e3f1d4", "#a5d6b0", "#56b3b4", "#2a7fb0", "#1f3f8a", "#9a9a9a"),
}
_TINT_WASH = 0.14
_SHADING_WASH = 0.72


class RealmName(NamedTuple):
    point: Point
    name: str
    figure: str  # its value in the layer that is shown
    size: int  # hexes
    tint: int


@dataclass(frozen=True, slots=True)
class Realms:
    """Arrays over the chart. An edge mask has bit i set where edge i of the hex is a border."""

    colours: tuple[str, ...]
    wash: float
    tints: NDArray[np.uint8]  # an index of the colours plus 1, or 0 for unclaimed land
    domain_edges: NDArray[np.uint8]
    realm_edges: NDArray[np.uint8]  # where the neighbour has another sovereign, or none
    names: list[RealmName]


def trace_realms(chart: Chart, tier: int | None = 0, shading: Shading | None = None) -> Realms:
    """At a tier, the land of lower vassals is counted as their liege's. None is the tier that suits the map."""
    hexmap = chart.hexmap
    grid = chart.hexmap.grid
    colours: tuple[str, ...] = TINTS
    wash = _TINT_WASH
    if shading:
        ramp = _RAMPS[shading.theme]
        last = max(len(shading.bands) - 1, 1)
        colours = tuple(ramp[round(band * (len(ramp) - 1) / last)] for band in range(last + 1))
        wash = _SHADING_WASH
    tints, domain_edges, realm_edges = (np.zeros(chart.holders.shape, np.uint8) for _ in range(3))
    xs, ys = np.nonzero(chart.holders)
    if not len(xs):
        return Realms(colours, wash, tints, domain_edges, realm_edges, names=[])
    chains = chains_of(chart)
    tier = suited_tier(chains) if tier is None else tier
    sovereigns, heads = np.zeros((2, max(chains) + 1), np.int32)
    sovereigns[list(chains)] = [chain[0] for chain in chains.values()]
    heads[list(chains)] = [chain[: tier or None][-1] for chain in chains.values()]
    padded = np.pad(heads[chart.holders], 1)
    own = padded[xs + 1, ys + 1]
    ids = np.unique(own).tolist()
    parity = (ys + hexmap.first_row if hexmap.pointy else xs + hexmap.first_column) % 2
    steps = np.array([np.subtract(grid.neighbours((odd, odd)), odd) for odd in (0, 1)])
    touching: dict[int, set[int]] = {each: set() for each in ids}
    for edge in range(6):
        beyond = padded[xs + 1 + steps[parity, edge, 0], ys + 1 + steps[parity, edge, 1]]
        domain_edges[xs, ys] |= (beyond != own).astype(np.uint8) << edge
        realm_edges[xs, ys] |= (sovereigns[beyond] != sovereigns[own]).astype(np.uint8) << edge
        earlier = (beyond > 0) & (beyond < own)
        for one, other in zip(own[earlier].tolist(), beyond[earlier].tolist(), strict=True):
            touching[one].add(other)
    chosen: dict[int, int] = {}
    for each in ids:  # a domain keeps its own colour unless an older neighbour has it
        taken = {chosen[other] for other in touching[each]}
        offers = [(each - 1 + shift) % len(TINTS) + 1 for shift in range(len(TINTS))]
        chosen[each] = next((tint for tint in offers if tint not in taken), offers[0])
    if shading:
        chosen = {each: shading.domains[each][0] + 1 for each in ids}
    by_id = np.zeros(ids[-1] + 1, np.uint8)
    by_id[ids] = list(chosen.values())
    tints[xs, ys] = by_id[own]
    names = [
        RealmName(
            point,
            name=chart.domains[each][0],
            figure=shading.domains[each][1] if shading else "",
            size=size,
            tint=chosen[each],
        )
        for each, point, size in _middles(chart, xs, ys, own)
    ]
    return Realms(colours, wash, tints, domain_edges, realm_edges, names)


def _middles(
    chart: Chart, xs: NDArray[np.intp], ys: NDArray[np.intp], own: NDArray[np.int32]
) -> list[tuple[int, Point, int]]:
    """Each domain with its own hex that is nearest its middle, and its size."""
    hexmap = chart.hexmap
    sizes = np.bincount(own)
    off_middle = np.hypot(*(axis - np.bincount(own, axis)[own] / sizes[own] for axis in (xs, ys)))
    order = np.lexsort((off_middle, own))
    nearest = order[np.unique(own[order], return_index=True)[1]]
    return [
        (each, hexmap.grid.centre((x + hexmap.first_column, y + hexmap.first_row)), int(sizes[each]))
        for x, y, each in zip(xs[nearest].tolist(), ys[nearest].tolist(), own[nearest].tolist(), strict=True)
    ]
