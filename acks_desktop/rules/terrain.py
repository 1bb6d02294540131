"""The kinds of terrain, site and path that a map can hold."""

from functools import cached_property

from pydantic import Field

from acks_desktop.core.schema import Data


class Terrain(Data):
    code: int = Field(ge=1, le=255)
    name: str
    colour: str = Field(pattern=r"^#[0-9a-f]{6}$")
    water: bool = False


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

    @cached_property
    def keys_by_code(self) -> dict[int, str]:
        return {terrain.code: key for key, terrain in self.terrains.items()}
