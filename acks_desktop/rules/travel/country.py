"""A map as a traveller meets it, and what one step across it takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Grid, hex_number
from acks_desktop.rules.tables.maps import MapRules, Terrain
from acks_desktop.rules.tables.travel import TravelRules

Mode = Literal["land", "water", "air"]
Ways = dict[tuple[Cell, Cell], str]  # the kind of path from one hex to the next


@dataclass(frozen=True, slots=True)
class Means:
    """`miles` is a day's travel in open country, in the air, or in average winds."""

    mode: Mode
    miles: int | Fraction
    wheeled: bool = False
    by_night: bool = False  # a ship that sails on through the night, out of sight of land


class HexStep(NamedTuple):
    """Into a hex, which is charged by its own terrain (ruling T2)."""

    cell: Cell
    terrain: str
    way: str  # the kind of path that is followed, if any
    times: Fraction
    days: Fraction


@dataclass(frozen=True)
class Country:
    """`codes` is indexed [column, row], counted from the hex `first`."""

    grid: Grid
    first: Cell
    codes: NDArray[np.uint8]
    miles: Fraction
    paths: Sequence[tuple[str, Sequence[Cell]]]  # each one's kind and hexes
    maps: MapRules
    rules: TravelRules
    number: Callable[[Cell], str] = hex_number

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.first[0] < self.codes.shape[0] and 0 <= cell[1] - self.first[1] < self.codes.shape[1]

    def key_at(self, cell: Cell) -> str:
        """Empty for a blank hex, or one that is off the map."""
        code = int(self.codes[cell[0] - self.first[0], cell[1] - self.first[1]]) if self.holds(cell) else 0
        return self.maps.keys_by_code.get(code, "")

    def terrain_at(self, cell: Cell) -> Terrain | None:
        return self.maps.terrains.get(self.key_at(cell))

    def is_water(self, cell: Cell) -> bool:
        terrain = self.terrain_at(cell)
        return terrain is not None and is_water(terrain)

    @cached_property
    def roads(self) -> Ways:
        return _ways(each for each in self.paths if each[0] in self.rules.roads)

    @cached_property
    def rivers(self) -> Ways:
        """A river that is drawn only as far as the shore still reaches the water."""
        rivers = [(kind, cells) for kind, cells in self.paths if kind in self.rules.rivers and cells]
        mouths = [
            (kind, (end, beside))
            for kind, cells in rivers
            for end in (cells[0], cells[-1])
            for beside in self.grid.neighbours(end)
            if self.is_water(beside) and not self.is_water(end)
        ]
        return _ways([*rivers, *mouths])

    def ways(self, means: Means) -> Ways:
        return {} if means.mode == "air" else self.roads if means.mode == "land" else self.rivers

    def multiplier(self, means: Means, terrain: Terrain, on_way: bool) -> Fraction:
        """Zero where there is no going. Fliers ignore the ground (ruling T8), and a road over water is a bridge."""
        if means.by_night and terrain.navigation == self.rules.sea.open_sea:
            return Fraction(self.rules.sea.night_times)
        if means.mode != "land":
            return Fraction(means.mode == "air" or on_way or is_water(terrain))
        times = Fraction(*self.maps.movement[terrain.movement].times)
        if on_way:
            return (1 if self.rules.roads_cancel_terrain else times) * Fraction(*self.rules.road)
        barred = is_water(terrain) or (means.wheeled and terrain.movement in self.rules.teams.needs_road)
        return Fraction(0) if barred else times

    def step(self, means: Means, start: Cell, end: Cell, *, landing: bool = False) -> HexStep:
        """With `landing`, a vessel may put in at a hex of the shore."""
        terrain = self.terrain_at(end)
        way = self.ways(means).get((start, end), "")
        times = self.multiplier(means, terrain, bool(way)) if terrain else Fraction(0)
        if terrain and landing and not times and means.mode == "water" and self.is_water(start):
            times = Fraction(1)
        if not times:
            raise Refusal(self.obstacle(means, end))
        return HexStep(
            cell=end, terrain=self.key_at(end), way=way, times=times, days=self.miles / (means.miles * times)
        )

    def obstacle(self, means: Means, cell: Cell) -> str:
        """Why a hex cannot be entered, except along a road or river."""
        terrain = self.terrain_at(cell)
        hex_name = f"Hex {self.number(cell)}"
        if terrain is None:
            return f"{hex_name} has no terrain yet." if self.holds(cell) else f"{hex_name} is off the map."
        if means.mode == "water":
            return f"{hex_name} is {terrain.name.lower()}, and a vessel keeps to water and rivers."
        if is_water(terrain):
            return f"{hex_name} is {terrain.name.lower()}, which takes a vessel or wings."
        return f"{hex_name} is {terrain.name.lower()}, which carts and wagons cross only by road."


def is_water(terrain: Terrain) -> bool:
    """The judge's own terrains say so only by their row of the movement table."""
    return terrain.water or terrain.movement == "water"


def _ways(paths: Iterable[tuple[str, Sequence[Cell]]]) -> Ways:
    return {link: kind for kind, cells in paths for pair in pairwise(cells) for link in (pair, (pair[1], pair[0]))}
