"""The names of a Tiled map's tiles. Its tilesets are the only other files that a map can have read."""

from bisect import bisect_right
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.exchange.maps.limits import Unreadable, whole_in
from acks_desktop.exchange.maps.markup import parse_xml
from acks_desktop.exchange.text import decode

MOST_TILESETS = 100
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


def _load(source: str, folder: Path) -> Element:
    """A drive, share or address is never visited: the tileset is looked for beside the map instead."""
    given = PureWindowsPath(source)
    if given.suffix.lower() not in (".tsx", ".xml"):
        raise Refusal("it is not a .tsx file.")
    path = folder / given.name
    if not given.anchor and ":" not in source and folder.joinpath(*given.parts).is_file():
        path = folder.joinpath(*given.parts)
    if not path.is_file():
        raise Refusal("it is not beside the map.")
    try:
        root = parse_xml(decode(read_bytes(path, MOST_TILESET_BYTES), path.name)[0])
    except Unreadable as fault:
        raise Refusal(f"it {fault}") from None
    if root.tag != "tileset":
        raise Refusal("it is not a tileset.")
    return root


class Tilesets:
    def __init__(self, root: Element, folder: Path, warnings: list[str]) -> None:
        listed = root.findall("tileset")
        if len(listed) > MOST_TILESETS:
            raise Unreadable(f"has more than {MOST_TILESETS} tilesets, the most that can be read.")
        self._names: dict[int, dict[str, str]] = {}  # by the first gid, and then the tile's id
        for tileset in listed:
            names = self._names[whole_in(tileset.get("firstgid"), "a tileset's firstgid")] = {}
            source = tileset.get("source", "")
            try:
                tiles = (_load(source, folder) if source else tileset).findall("tile")
            except (Refusal, OSError) as cause:
                warnings.append(f"The tileset {source[:200]} was skipped, so its tiles have no names: {cause}")
            else:
                names.update((tile.get("id", ""), _name_of(tile)) for tile in tiles)
        self._firsts = sorted(self._names)

    def name(self, gid: int) -> str:
        place = bisect_right(self._firsts, gid)
        first = self._firsts[place - 1] if place else 0
        return self._names.get(first, {}).get(str(gid - first), "")
