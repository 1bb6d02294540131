"""Tiled's .tmx, where it is hexagonal."""

import base64
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from acks_desktop.core.hexes import Cell, Grid, Point
from acks_desktop.exchange.maps.limits import MOST_HEXES, Unreadable, check_size, figure_in, unpack, whole_in
from acks_desktop.exchange.maps.plane import Plane
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.tilesets import Tile, Tilesets, properties, type_of
from acks_desktop.exchange.maps.words import Meaning, meaning_of_name, path_kind, site_kind

MOST_CELLS = 8 * MOST_HEXES  # in all layers
MOST_LAYERS = 1000
_HAIR = 0.01  # pixels; a point on an edge is in the hex that starts there
_UNFLIPPED = 0x0FFFFFFF


class _Layer(NamedTuple):
    element: Element
    secret: bool
    offset: Point


class _Block(NamedTuple):
    """A rectangle of a layer's cells: all of them, or one chunk of an infinite map."""

    data: Element
    cells: Element
    left: int
    top: int
    width: int
    height: int


def _says_secret(given: Mapping[str, str]) -> bool:
    return any(given.get(key, "").lower() in ("true", "yes", "1") for key in ("secret", "gmonly", "gm"))


def _is_secret(element: Element) -> bool:
    return element.get("visible") == "0" or _says_secret(properties(element))


def _add_notes(reading: MapReading, cell: Cell, given: Mapping[str, str]) -> None:
    for key in ("note", "notes", "description"):
        reading.add_note(cell, given.get(key, ""))


def _figure(element: Element, key: str) -> float:
    return figure_in(element.get(key, "0"), f"the {key} of a Tiled {element.tag}")


def _layers(parent: _Layer) -> Iterator[_Layer]:
    for each in parent.element:
        if each.tag in ("group", "layer", "objectgroup", "imagelayer"):
            offset = parent.offset[0] + _figure(each, "offsetx"), parent.offset[1] + _figure(each, "offsety")
            layer = _Layer(each, parent.secret or _is_secret(each), offset)
            yield from _layers(layer) if each.tag == "group" else [layer]


def _blocks(layer: Element, root: Element) -> Iterator[_Block]:
    for data in layer.findall("data"):
        for each in data.findall("chunk") if root.get("infinite") == "1" else [data]:
            box = root if each is data else each
            left, top = (whole_in(each.get(key, "0"), f"a chunk's {key}") for key in ("x", "y"))
            width, height = (whole_in(box.get(key), f"the {box.tag}'s {key}") for key in ("width", "height"))
            check_size(width, height)
            yield _Block(data, cells=each, left=left, top=top, width=width, height=height)


def _gids(block: _Block) -> list[int]:
    encoding = block.data.get("encoding")
    packing = block.data.get("compression")
    text = block.cells.text or ""
    size = block.width * block.height
    if packing not in (None, "", "gzip", "zlib") or encoding not in (None, "csv", "base64"):
        raise Unreadable(
            f"stores its layers as {packing or encoding}, which cannot be read. In Tiled's Map Properties, set "
            "Tile Layer Format to CSV or zlib, and save it again."
        )
    try:
        if encoding == "base64":
            packed = base64.b64decode("".join(text.split()), validate=True)
            raw = unpack(packed, 4 * size) if packing else packed
            if raw is None:
                raise Unreadable(f"is damaged: a layer has more than its {size:,} cells.")
            gids: list[int] = np.frombuffer(raw, "<u4").tolist()
        elif encoding == "csv":
            gids = [int(each) for each in text.strip().rstrip(",").split(",", size)]
        else:
            gids = [int(tile.get("gid", "0")) for tile in block.cells.findall("tile")]
    except ValueError:
        raise Unreadable(f"is damaged: a layer's data is not {size:,} tile numbers.") from None
    if len(gids) != size:
        raise Unreadable(f"is damaged or cut short: a layer has {len(gids):,} of {size:,} cells.")
    return gids


def _tiles(blocks: list[_Block]) -> dict[int, list[Cell]]:
    """The hexes that have each tile."""
    placed = {
        (block.left + place % block.width, block.top + place // block.width): gid & _UNFLIPPED
        for block in blocks
        for place, gid in enumerate(_gids(block))
        if gid & _UNFLIPPED
    }
    tiles = defaultdict(list)
    for cell, gid in placed.items():
        tiles[gid].append(cell)
    return tiles


def _plane(reading: MapReading, root: Element) -> Plane:
    pointy = root.get("staggeraxis", "y") == "y"
    even = root.get("staggerindex") == "even"
    reading.drawing.grid = Grid(pointy, even)
    wide, high = (_figure(root, key) for key in ("tilewidth", "tileheight"))
    side = _figure(root, "hexsidelength")
    if min(wide, high) < 2 or side < 0:
        raise Unreadable("is damaged: its tiles have no size.")
    pitch = (wide // 2 * 2, (high - side) // 2 + side) if pointy else ((wide - side) // 2 + side, high // 2 * 2)
    centre = (wide // 2 * (1 + (even and pointy)), high // 2 * (1 + (even and not pointy)))
    return Plane(reading, (0, 0), centre, pitch)


def _tile_of(thing: Element, tilesets: Tilesets) -> Tile | None:
    gid = whole_in(thing.get("gid", "0"), "an object's gid") & _UNFLIPPED
    return tilesets.tile(gid) if gid else None


def _in_full(thing: Element, tilesets: Tilesets) -> tuple[Element, Tile | None]:
    """With whatever its template says and it does not. If that is lost, so may its secrecy be, and it is hidden."""
    tile = _tile_of(thing, tilesets)
    if not (source := thing.get("template")):
        return thing, tile
    if (template := tilesets.template(source)) is None:
        whole = Element("object", thing.attrib, visible="0")
        whole.extend(thing)
        return whole, tile
    base, own_tilesets = template
    whole = Element("object", base.attrib | thing.attrib)
    has_shape = any(each.tag != "properties" for each in thing)
    whole.extend([*(base.findall("properties") if has_shape else base), *thing])
    return whole, tile or _tile_of(base, own_tilesets)


def _to_middle(thing: Element, tile: Tile | None) -> Point:
    """From an object's position. That of a tile is its bottom left, unless its tileset says otherwise."""
    alignment = "topleft" if tile is None else tile.alignment.replace("unspecified", "") or "bottomleft"
    across = ("left" in alignment) - ("right" in alignment)
    down = ("top" in alignment) - ("bottom" in alignment)
    return across * _figure(thing, "width") / 2, down * _figure(thing, "height") / 2


def _read_object(plane: Plane, layer: _Layer, thing: Element, tile: Tile | None) -> None:
    reading = plane.reading
    given = {**(tile.properties if tile else {}), **properties(thing)}
    secret = layer.secret or thing.get("visible") == "0" or _says_secret(given) or bool(tile and tile.is_missing)
    name = thing.get("name", "").strip()
    kind = type_of(thing)
    left, top = _figure(thing, "x") + layer.offset[0], _figure(thing, "y") + layer.offset[1]
    turn = math.radians(_figure(thing, "rotation"))

    def placed(x: float, y: float) -> Point:
        return left + x * math.cos(turn) - y * math.sin(turn), top + x * math.sin(turn) + y * math.cos(turn)

    middle = placed(*_to_middle(thing, tile))
    cell = plane.cell_at((middle[0] + _HAIR, middle[1] + _HAIR))
    if outline := thing.findall("polyline") or thing.findall("polygon"):
        way = path_kind(kind) or path_kind(layer.element.get("name", "")) or path_kind(name)
        closed = outline[0].tag == "polygon"
        if way and (not closed or way == "border"):
            pairs = (pair.partition(",") for pair in outline[0].get("points", "").split())
            points = [placed(figure_in(x, "a line's x"), figure_in(y, "a line's y")) for x, _, y in pairs]
            reading.add_path(way, name, [plane.trace(list(pairwise(points + points[:closed])))], secret)
        else:
            reading.skipped["shape", "with no class, such as river or road"] += 1
    elif thing.find("text") is not None:
        reading.add_label(cell, thing.findtext("text", "").strip(), secret)
    elif (symbol := kind or (tile.name if tile else "")) or name:
        reading.add_feature(cell, symbol, name, secret)
    else:
        reading.skipped["object", "with neither a name nor a class"] += 1
    _add_notes(reading, cell, given)


def read_tiled(root: Element, folder: Path, wanted: str | None = None) -> MapReading:
    if (lie := root.get("orientation", "")) != "hexagonal":
        grid = "a square-grid" if lie == "orthogonal" else f"a {lie[:20]}".replace("a i", "an i")
        raise Unreadable(f"is {grid} Tiled map, and only hexagonal ones can be imported.")
    reading = MapReading("Tiled", part_noun="layer")
    plane = _plane(reading, root)
    layers = list(_layers(_Layer(root, False, (0, 0))))
    tiled = [(each, list(_blocks(each.element, root))) for each in layers if each.element.tag == "layer"]
    blocks = [block for _, some in tiled for block in some]
    if len(layers) > MOST_LAYERS or sum(block.width * block.height for block in blocks) > MOST_CELLS:
        raise Unreadable(f"has more than {MOST_LAYERS:,} layers or {MOST_CELLS:,} cells, the most that can be read.")
    if blocks and root.get("infinite") != "1":
        reading.span([(0, 0), (blocks[0].width - 1, blocks[0].height - 1)])
    elif blocks:
        reading.span(
            (each.left + end * (each.width - 1), each.top + end * (each.height - 1))
            for each in blocks
            for end in (0, 1)
        )
    filled = [(layer, tiles) for layer, some in tiled if (tiles := _tiles(some))]
    if not filled:
        raise Unreadable("has no tiles on any layer.")
    if root.get("infinite") == "1":  # its chunks are mostly empty
        reading.span(cell for _, tiles in filled for cells in tiles.values() for cell in cells)
    tilesets = Tilesets(root, folder, reading.warnings)
    chosen = reading.choose([layer.element.get("name") or "Unnamed" for layer, _ in filled], wanted)
    for index, (layer, tiles) in enumerate(filled):
        for gid, cells in sorted(tiles.items()):
            name, given, *_ = tilesets.tile(gid)
            secret = layer.secret or _says_secret(given)
            for cell in cells if given and (index == chosen or site_kind(name)) else ():
                _add_notes(reading, cell, given)
            if index == chosen:
                reading.drawing.secret_hexes.update(cells if secret else ())
                if name:
                    reading.lay(meaning_of_name(name), cells)
                else:
                    reading.unnamed.add(name := f"Tile {gid}")
                    reading.lay(Meaning(name, "", unknown=(name,)), cells, noted=True)
            elif site_kind(name):
                for cell in cells:
                    reading.add_feature(cell, name, "", secret)
            else:
                reading.skipped["tile", f"on the layer {reading.parts[index]}"] += len(cells)
    for layer in layers:
        if layer.element.tag == "imagelayer":
            reading.skipped["picture", "on image layers"] += 1
        for thing in layer.element.findall("object"):
            _read_object(plane, layer, *_in_full(thing, tilesets))
    plane.join_ends()
    return reading.finish()
