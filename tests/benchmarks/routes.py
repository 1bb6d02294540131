"""The fastest route across 250,000 hexes, from reading the map to the days: python -m tests.benchmarks.routes"""

import time
from contextlib import suppress

import numpy as np

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.country import country_of
from acks_desktop.campaign.records.maps.drawing_actions import draw_path
from acks_desktop.campaign.records.maps.layers import write_layer
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.travel.pace import journey_days
from acks_desktop.rules.travel.routes import Means, fastest_route
from acks_desktop.store.tables.maps import HexMap, TerrainBlock
from tests.benchmarks.measuring import scratch

SIDE = 500
OCEAN = 20
ROADS = 200


def terrains():
    rough = np.random.default_rng(1).integers(1, 19, (SIDE, SIDE), np.uint8)
    rough[0, 0] = rough[-1, -1] = 1
    cut_off = rough.copy()
    winding = np.ones((SIDE, SIDE), np.uint8)
    cut_off[-3:-1] = OCEAN
    for place, column in enumerate(range(9, SIDE - 1, 10)):
        winding[column, slice(1, None) if place % 2 else slice(-1)] = OCEAN
    return {
        "open plain": (np.ones((SIDE, SIDE), np.uint8), 0),
        f"mixed terrain, {ROADS} roads": (rough, ROADS),
        "no way through": (cut_off, 0),
        "a maze": (winding, 0),
    }


def main():
    means = Means("land", 24)
    ends = np.random.default_rng(2).integers(40, SIDE - 40, (ROADS, 2)).tolist()
    with scratch() as folder, Campaign.create(folder / "routes.acks", seed=1) as campaign:
        for name, (codes, roads) in terrains().items():
            with campaign.step("Draw") as tx:
                map_id = create_map(tx, name, SIDE, SIDE)
                write_layer(tx, tx.get(HexMap, map_id), TerrainBlock, codes)
                for place, (col, row) in enumerate(ends[:roads]):
                    draw_path(tx, map_id, [(col, row), (col + 35, row + place % 70 - 35)], "road")
            start = time.perf_counter()
            cpu = time.process_time()
            result = "refused"
            with campaign.read() as view, suppress(Refusal):
                route = fastest_route(country_of(view, map_id), means, [(1, 1), (SIDE, SIDE)])
                result = f"{len(route.steps):,} hexes, {journey_days(route, means, view.book).text} days"
            print(f"{name}: {time.perf_counter() - start:.2f} s ({time.process_time() - cpu:.2f} s of CPU); {result}")


if __name__ == "__main__":
    main()
