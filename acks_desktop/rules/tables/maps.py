"""The kinds of terrain, site and path that a map can hold."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field

from acks_desktop.core.constraints import Positive, between
from acks_desktop.core.schema import Coins, Data


class Terrain(Data):
    code: int = Field(ge=1, le=255)
    name: str
    colour: str = Field(pattern=r"^#[0-9a-f]{6}$")
    water: bool = False
    glyph: str = ""  # another terrain's key, if it borrows that one's drawing
    movement: str  # these four are keys of the tables of the same names (ruling T5)
    navigation: str
    distance: str
    encounters: str


class Pace(Data):
    name: str
    times: tuple[Annotated[int, between(1, 100)], Annotated[int, between(1, 100)]]  # a fraction


class Throw(Data):
    name: str
    throw: int


class Sighting(Data):
    name: str
    yards: str


class Bands(Data):
    """Where each band of a layer starts, after the first."""

    population: tuple[int, ...]
    income: tuple[Coins, ...]


class SiteKind(Data):
    name: str
    glyph: str
    weight: int
    civilizes: bool = False


class PathKind(Data):
    name: str


class MapRules(Data):
    terrains: dict[str, Terrain]
    sites: dict[str, SiteKind]
    paths: dict[str, PathKind]
    movement: dict[str, Pace]
    navigation: dict[str, Throw]
    distance: dict[str, Sighting]
    encounters: dict[str, Throw]
    bands: Bands
    large_hex_miles: Positive

    @cached_property
    def keys_by_code(self) -> dict[int, str]:
        return {terrain.code: key for key, terrain in self.terrains.items()}


def travel_facts(terrain: Terrain, rules: MapRules) -> list[tuple[str, str]]:
    """What the terrain means to a party, each with the row and table that say so."""
    pace = rules.movement[terrain.movement]
    sighting = rules.distance[terrain.distance]
    way = rules.navigation[terrain.navigation]
    meeting = rules.encounters[terrain.encounters]
    return [
        (f"Movement ×{Fraction(*pace.times)}", f"{pace.name} (Time and Wilderness Movement)"),
        (f"Navigation {way.throw}+", f"{way.name} (Getting Lost)"),
        (f"Encounter {meeting.throw}+", f"{meeting.name}, on 1d6 (Encounter Frequency by Terrain)"),
        (f"Sighted at {sighting.yards} yards", f"{sighting.name} (Encounter Distance)"),
    ]
