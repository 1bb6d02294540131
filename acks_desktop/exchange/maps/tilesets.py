"""What a Tiled map's tiles and templates stand for. Those are the only other files that a map can have read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from types import MappingProxyType
from typing import NamedTuple
from xml.etree.ElementTree import Element

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.exchange.maps.limits import Unreadable, whole_in
from acks_desktop.exchange.maps.markup import parse_xml
from acks_desktop.exchange.text import decode

MOST_TILESETS = 100  # and as many templates
MOST_TILESET_BYTES = 4 * 2**20


def properties(element: Element) -> dict[str, str]:
    listed = element.findall("properties/property")
    return {each.get("name", "").casefold(): (each.get("value") or each.text or "").strip() for each in listed}


def type_of(element: Element) -> str:
    given = properties(element)
    options = (element.get("type"), element.get("class"), given.get("terrain"), given.get("type"))
    return next(filter(None, options), "").strip()


def _name_of(tile: Element) -> str:
    pictures = (PureWindowsPath(image.get("source", "")).stem for image in tile.findall("image"))
    return type_of(tile) or properties(tile).get("name") or next(pictures, "")


class Tile(NamedTuple):
    name: str = ""
    properties: Mapping[str, str] = MappingProxyType({})
    alignment: str = ""  # the part of it that an object's position gives
    is_missing: bool = False  # so that it may have been secret


def _path_of(source: str, folder: Path, endings: tuple[str, ...]) -> Path:
    """A drive, share or address is never visited: the file is looked for beside the map instead."""
    given = PureWindowsPath(source)
    if given.suffix.lower() not in endings:
        raise Refusal(f"it is not a {endings[0]} file.")
    path = folder / given.name
    if not given.anchor and ":" not in source and folder.joinpath(*given.parts).is_file():
        path = folder.joinpath(*given.parts)
    if not path.is_file():
        raise Refusal("it is not beside the map.")
    return path


def _load(path: Path, tag: str) -> Element:
    try:
        root = parse_xml(decode(read_bytes(path, MOST_TILESET_BYTES), path.name)[0])
    except Unreadable as fault:
        raise Refusal(f"it {fault}") from None
    if root.tag != tag:
        raise Refusal(f"it is not a {tag}.")
    return root


def _terrain_names(tileset: Element) -> Iterator[tuple[str, str]]:
    """Each tile of a terrain set, with the terrain that most of it has. Sets count from 1, and older lists from 0."""
    listed = [
        (tile.get("id", ""), tile.get("terrain", ""), 0, tileset.findall("terraintypes/terrain"))
        for tile in tileset.findall("tile")
    ]
    for each in tileset.findall("wangsets/wangset"):
        colours = each.findall("wangcolor")
        listed += [(tile.get("tileid", ""), tile.get("wangid", ""), 1, colours) for tile in each.findall("wangtile")]
    for tile_id, numbers, first, terrains in listed:
        places = (int(each) - first for each in numbers.split(",") if each.isdecimal() and len(each) < 6)
        for place, _ in Counter(each for each in places if 0 <= each < len(terrains)).most_common(1):
            yield tile_id, terrains[place].get("name", "").strip()


def _tiles_of(tileset: Element) -> dict[str, Tile]:
    """By id. The empty one stands for any other."""
    plain = Tile(properties=properties(tileset), alignment=tileset.get("objectalignment", ""))
    tiles = {tile_id: plain._replace(name=name) for tile_id, name in _terrain_names(tileset)}
    for tile in tileset.findall("tile"):
        tile_id = tile.get("id", "")
        name = _name_of(tile) or tiles.get(tile_id, plain).name
        tiles[tile_id] = plain._replace(name=name, properties={**plain.properties, **properties(tile)})
    return tiles | {"": plain}


class Tilesets:
    """Of a map or of a template."""

    def __init__(
        self, root: Element, folder: Path, warnings: list[str], read: dict[Path, dict[str, Tile]] | None = None
    ) -> None:
        listed = root.findall("tileset")
        if len(listed) > MOST_TILESETS:
            raise Unreadable(f"has more than {MOST_TILESETS} tilesets, the most that can be read.")
        self._folder = folder
        self._warnings = warnings
        self._read = {} if read is None else read
        self._templates: dict[str, tuple[Element, Tilesets] | None] = {}
        self._tiles = {whole_in(each.get("firstgid"), "a tileset's firstgid"): self._tileset(each) for each in listed}
        self._firsts = sorted(self._tiles)

    def _tileset(self, tileset: Element) -> dict[str, Tile]:
        if not (source := tileset.get("source", "")):
            return _tiles_of(tileset)
        try:
            path = _path_of(source, self._folder, (".tsx", ".xml")).resolve()
            if path not in self._read and len(self._read) >= MOST_TILESETS:
                raise Refusal(f"the map already has {MOST_TILESETS}, the most that can be read.")
            if path not in self._read:
                self._read[path] = _tiles_of(_load(path, "tileset"))
        except (Refusal, OSError) as cause:
            self._warnings.append(f"The tileset {source[:200]} was skipped, so its tiles have no names: {cause}")
            return {"": Tile(is_missing=True)}
        return self._read[path]

    def tile(self, gid: int) -> Tile:
        place = bisect_right(self._firsts, gid)
        first = self._firsts[place - 1] if place else 0
        tiles = self._tiles.get(first, {"": Tile()})
        return tiles.get(str(gid - first), tiles[""])

    def template(self, source: str) -> tuple[Element, "Tilesets"] | None:
        """Its object, and its own tilesets. None if it cannot be read."""
        if source not in self._templates:
            if len(self._templates) >= MOST_TILESETS:
                raise Unreadable(f"has more than {MOST_TILESETS} templates, the most that can be read.")
            self._templates[source] = None
            try:
                path = _path_of(source, self._folder, (".tx", ".xml"))
                root = _load(path, "template")
                if (thing := root.find("object")) is None:
                    raise Refusal("it has no object.")
                self._templates[source] = thing, Tilesets(root, path.parent, self._warnings, self._read)
            except (Refusal, OSError) as cause:
                self._warnings.append(
                    f"The template {source[:200]} was skipped, so its objects are judge only: {cause}"
                )
        return self._templates[source]
