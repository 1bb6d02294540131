"""Where borders run, and which colour each domain gets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.maps.queries import Chart
from acks_desktop.core.hexes import Point

TINTS = ("#a8322d", "#2f5fa3", "#7b3f98", "#c07a12", "#1d7f78", "#b0457f", "#4a4fb0", "#6b4a23")


@dataclass(frozen=True, slots=True)
class Realms:
    """Arrays over the chart. An edge mask has bit i set where edge i of the hex is a border."""

    tints: NDArray[np.uint8]  # an index of TINTS plus 1, or 0 for unclaimed land
    domain_edges: NDArray[np.uint8]
    realm_edges: NDArray[np.uint8]  # where the neighbour has another sovereign, or none
    names: list[tuple[Point, str, int, int]]  # each domain's middle, name, number of hexes and tint


def _sovereign(chart: Chart, domain_id: int, known: dict[int, int]) -> int:
    chain = []
    while domain_id not in known and (liege := chart.domains[domain_id][1]):
        chain.append(domain_id)
        domain_id = liege
    top = known.setdefault(domain_id, domain_id)
    known.update(dict.fromkeys(chain, top))
    return top


def trace_realms(chart: Chart) -> Realms:
    hexmap, grid = chart.hexmap, chart.hexmap.grid
    tints, domain_edges, realm_edges = (np.zeros(chart.holders.shape, np.uint8) for _ in range(3))
    xs, ys = np.nonzero(chart.holders)
    if not len(xs):
        return Realms(tints, domain_edges, realm_edges, [])
    own, padded = chart.holders[xs, ys], np.pad(chart.holders, 1)
    ids = np.unique(own).tolist()
    known: dict[int, int] = {}
    sovereigns = np.zeros(ids[-1] + 1, np.int32)
    sovereigns[ids] = [_sovereign(chart, each, known) for each in ids]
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
    by_id = np.zeros(ids[-1] + 1, np.uint8)
    by_id[ids] = list(chosen.values())
    tints[xs, ys] = by_id[own]
    return Realms(tints, domain_edges, realm_edges, _names(chart, xs, ys, own, chosen))


def _names(
    chart: Chart, xs: NDArray[np.intp], ys: NDArray[np.intp], own: NDArray[np.int32], tints: dict[int, int]
) -> list[tuple[Point, str, int, int]]:
    """Each name goes on the domain's own hex that is nearest its middle."""
    hexmap, sizes = chart.hexmap, np.bincount(own)
    off_middle = np.hypot(*(axis - np.bincount(own, axis)[own] / sizes[own] for axis in (xs, ys)))
    order = np.lexsort((off_middle, own))
    nearest = order[np.unique(own[order], return_index=True)[1]]
    return [
        (
            hexmap.grid.centre((x + hexmap.first_column, y + hexmap.first_row)),
            chart.domains[each][0],
            int(sizes[each]),
            tints[each],
        )
        for x, y, each in zip(xs[nearest].tolist(), ys[nearest].tolist(), own[nearest].tolist(), strict=True)
    ]
