"""The land that a realm is to be laid on, whether it was made or drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.rules.tables.world import Landform, PlaceNames, WorldRules
from acks_desktop.rules.world.geography import Keys
from acks_desktop.rules.world.lattice import Floats, Lattice, Mask
from acks_desktop.rules.world.naming import Namer

_OPEN = Landform(hardship=1)
_LEAST_NAMED = {"lake": 3, "swamp": 6, "mountains": 8}
_USUALLY_NAMED_FROM = 18


@dataclass
class Country:
    lattice: Lattice
    terrain: Keys
    maps: MapRules
    rules: WorldRules
    rivers: Mask
    barred: Mask  # claimed already, or outside the judge's selection
    hex_area: float = 1  # in 6-mile hexes
    places: dict[int, str] = field(default_factory=dict)  # the settlements that are already drawn, with their names
    drawn_sizes: dict[int, int] = field(default_factory=dict)  # the fewest families that their symbols stand for
    roads: set[tuple[int, int]] = field(default_factory=set)

    def measure(self, figure: str) -> Floats:
        """One of the figures of each hex's ground."""
        values = np.zeros(self.lattice.size)
        for key in set(self.terrain):
            glyph = self.maps.terrains[key].glyph if key else ""
            values[self.terrain == key] = getattr(self.rules.grounds.get(glyph or key, _OPEN), figure)
        return values

    @cached_property
    def water(self) -> Mask:
        return np.isin(self.terrain, [key for key, terrain in self.maps.terrains.items() if terrain.water])

    @cached_property
    def dry(self) -> Mask:
        return ~self.water & (self.terrain != "")  # type: ignore[no-any-return]

    @cached_property
    def hardship(self) -> Floats:
        return self.measure("hardship")

    @cached_property
    def lakeside(self) -> Mask:
        return self.lattice.beside(self.terrain == "lake")

    @cached_property
    def seaside(self) -> Mask:
        return self.lattice.beside(self.water & (self.terrain != "lake"))

    def appeal(self) -> Floats:
        """How well each hex would suit a town: one that is drawn already, or else easy ground on water."""
        lattice = self.lattice
        shore = self.lakeside | self.seaside
        water = 2.0 * self.rivers + 1.7 * shore - 1.0 * (self.rivers & shore)
        on_road = lattice.mask(cell for step in self.roads for cell in step)
        drawn = 20.0 * lattice.mask(self.places) + 0.8 * on_road
        drawn[list(self.drawn_sizes)] += np.log2(1 + np.array(list(self.drawn_sizes.values())))
        return drawn + water - np.log2(self.hardship) - 1.5 * lattice.rim  # type: ignore[no-any-return]

    def setting_of(self, cell: int) -> str:
        """Which endings suit a place's name."""
        if self.seaside[cell]:
            return "mouth" if self.rivers[cell] else "coast"
        return "lake" if self.lakeside[cell] else "river" if self.rivers[cell] else "inland"


def named_features(country: Country, avoid: Mask, parts: PlaceNames, namer: Namer) -> Iterator[tuple[int, str]]:
    """A name for each sizeable sea, range, forest and so on, and the hex deepest within it."""
    lattice = country.lattice
    for kind in parts.features:
        inside = np.isin(country.terrain, [key for key, each in parts.feature_of.items() if each == kind])
        depth = lattice.blurred(inside & ~lattice.rim, 3) * np.minimum(1, lattice.steps_from(lattice.rim) / 4) - avoid
        least = _LEAST_NAMED.get(kind, _USUALLY_NAMED_FROM) * max(1, lattice.size / 3000) ** 0.5
        for patch in lattice.patches(inside):
            if len(patch) >= least:
                yield patch[int(depth[patch].argmax())], namer.feature(kind)
