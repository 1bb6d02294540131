"""Hex Kit's .map. A tile has no terrain but the folder of its picture."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.exchange.maps.limits import Unreadable, check_size, whole_in
from acks_desktop.exchange.maps.markup import plain_text
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import is_shoreline, meaning_of_name, path_kind, site_kind

_MOST_LAYERS = 100
_UNCHECKED = "Hex Kit does not say in which order its hexes come. They were read row by row, so compare the preview."


def is_hex_kit(document: dict[str, Any]) -> bool:
    return "tilesets" not in document and {"width", "height", "layers"} <= document.keys()


def _names(source: str) -> tuple[str, str]:
    """Of `Set:/HK - Meadow/Trees/x.png`, its folders as `Meadow Trees`, and its file."""
    *folders, file = re.split(r"[/\\]+", source[:500].rpartition(":")[2].strip("/\\"))
    stem = re.sub(r"[\W_\d]+", " ", file.rpartition(".")[0] or file).strip()
    return " ".join(re.sub(r"^HK ?[-_] ?", "", folder) for folder in folders) or stem, stem


def _listed(value: object, what: str, length: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != length:
        raise Unreadable(f"is damaged: {what} does not have one entry for each of its {length:,} hexes.")
    return value


def read_hex_kit(document: dict[str, Any]) -> MapReading:
    width = whole_in(str(document["width"]), "the width")
    height = whole_in(str(document["height"]), "the height")
    check_size(width, height)
    layers = document["layers"]
    if not isinstance(layers, list) or not all(isinstance(each, dict) for each in layers) or len(layers) > _MOST_LAYERS:
        raise Unreadable(f"is damaged: it needs a list of at most {_MOST_LAYERS} layers.")
    reading = MapReading("Hex Kit", warnings=[_UNCHECKED])
    reading.drawing.grid = Grid(pointy=False, shift_even=not document.get("topStaggered"))
    reading.span([(1, 1), (width, height)])
    cells = [(column, row) for row in range(1, height + 1) for column in range(1, width + 1)]
    terrains = dict.fromkeys(cells, "")
    for layer in layers:
        _read_layer(reading, layer, cells, terrains)
    patches = defaultdict(list)
    for cell, name in terrains.items():
        patches[name].append(cell)
    for name, alike in patches.items():
        reading.lay(meaning_of_name(name)._replace(sites=()), alike)
    if document.get("infoLayer"):
        for cell, info in zip(cells, _listed(document["infoLayer"], "its list of labels", len(cells)), strict=True):
            _read_info(reading, cell, info if isinstance(info, dict) else {})
    return reading.finish()


def _read_layer(reading: MapReading, layer: dict[str, Any], cells: list[Cell], terrains: dict[Cell, str]) -> None:
    """A higher layer's terrain covers a lower one's."""
    label = str(layer.get("label", ""))[:60]
    is_hidden = layer.get("visible") is False
    named = cache(_names)
    is_terrain = cache(lambda folder: bool(meaning_of_name(folder).terrain) and not is_shoreline(folder))
    kind_of = cache(lambda folder, file: next((each for each in (file, folder) if site_kind(each)), ""))
    for cell, tile in zip(cells, _listed(layer.get("tiles"), f"the layer “{label}”", len(cells)), strict=True):
        if not isinstance(tile, dict) or not isinstance(tile.get("source"), str):
            continue
        folder, file = named(tile["source"])
        if label.upper() == "FOW":
            reading.skipped["tile", "of fog"] += 1
        elif (symbol := kind_of(folder, file)) and (site_kind(folder) or not is_terrain(folder)):
            reading.add_feature(cell, symbol, "", is_hidden)
        elif is_hidden or path_kind(folder) or (terrains[cell] and not is_terrain(folder)):
            reading.skipped["tile", f"of “{folder[:60]}” on the layer “{label}”"] += 1
        else:
            terrains[cell] = folder


def _read_info(reading: MapReading, cell: Cell, info: dict[str, Any]) -> None:
    label = info.get("label")
    if isinstance(label, dict) and isinstance(label.get("text"), str):
        reading.add_label(
            cell, " ".join(re.sub(r"[\0-\x1f]", " ", label["text"]).split()), secret=label.get("visible") is False
        )
    if isinstance(info.get("data"), str) and info["data"]:
        reading.add_note(cell, plain_text(info["data"]))
