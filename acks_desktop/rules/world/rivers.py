"""Where water runs."""

import heapq

import numpy as np

from acks_desktop.rules.world.lattice import Floats, Lattice, Mask

_LEAST_FLOW = 8.0  # the rain of about a dozen hexes makes a river
_SHORTEST = 4


def drain(lattice: Lattice, ground: Floats, outlets: Mask) -> tuple[dict[int, int], Floats]:
    """The hex that each drains into, from the outlets upward; and the heights once every hollow has filled."""
    level = ground.tolist()
    filled = np.where(outlets, ground.min(), ground).tolist()
    seen = outlets.tolist()
    heap = [(filled[each], each) for each in np.flatnonzero(outlets & lattice.beside(~outlets)).tolist()]
    below: dict[int, int] = {}
    while heap:
        _, here = heapq.heappop(heap)
        for there in lattice.touching[here]:
            if not seen[there]:
                seen[there] = True
                below[there] = here
                filled[there] = max(level[there], filled[here])
                heapq.heappush(heap, (level[there], there))
    return below, np.array(filled)


def rivers_of(below: dict[int, int], rain: Floats, water: Mask) -> list[list[int]]:
    """Each keeps to its greatest branch, and ends in water or in a greater river. The greatest come first."""
    flow = rain.tolist()
    wet = water.tolist()
    for here in reversed(below):
        flow[below[here]] += flow[here]
    least = _LEAST_FLOW * max(1, len(flow) / 2000) ** 0.4  # a larger map shows only its larger rivers
    feeders: dict[int, list[int]] = {}
    for here, there in below.items():
        if flow[here] >= least / 3:
            feeders.setdefault(there, []).append(here)
    mouths = [each for each, there in below.items() if wet[there] and not wet[each]]
    rivers = []
    for mouth in mouths:
        river = [below[mouth], mouth]
        branches = []
        while not wet[river[-1]] and river[-1] in feeders:
            greatest, *others = sorted(feeders[river[-1]], key=flow.__getitem__, reverse=True)
            river.append(greatest)
            branches += [each for each in others if not wet[each]]
        if wet[river[-1]] or (flow[mouth] >= least and len(river) > _SHORTEST):
            rivers.append(river[::-1])
            mouths += branches
    return sorted(rivers, key=lambda river: -flow[river[-2]])
