"""Hexographer 1's .hxm. It has no specification, so whatever is not understood is counted and reported."""

import re
from collections import defaultdict
from itertools import pairwise, product

from acks_desktop.campaign.records.maps.drawing import Numbering
from acks_desktop.core.hexes import Cell
from acks_desktop.exchange.maps.limits import MOST_HEXES, Unreadable, check_size, figure_in
from acks_desktop.exchange.maps.plane import Plane, inkwell_plane
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import meaning_of_name, path_kind, site_kind

_HEADER = re.compile(r"\s*(\d{1,9}),(\d{1,9}),[\d.]+x[\d.]+,(.*)", re.ASCII)


def is_hexographer(text: str) -> bool:
    return bool(_HEADER.match(text[:500]))


def read_hexographer(text: str) -> MapReading:
    header = _HEADER.match(text[:500])
    assert header
    columns, rows = int(header[1]), int(header[2])
    check_size(columns, rows)
    if "square" in header[3].lower():
        raise Unreadable("is a square-grid map, and only hex maps can be imported.")
    if text.count("\n") > 2 * MOST_HEXES:
        raise Unreadable(f"has more than {2 * MOST_HEXES:,} lines, the most that can be read.")
    preamble, found, rest = text.partition("\nhexes\t")
    if not found or (records := rest.count("\televation:")) != columns * rows:
        raise Unreadable(f"is damaged or cut short: it has {records if found else 0:,} of {columns * rows:,} hexes.")
    reading = MapReading("Hexographer")
    style, *lines = rest.split("\n")
    plane = inkwell_plane(reading, "truerows" in header[3], _read_numbering(reading, style), columns, rows)
    symbols = set(re.findall(r"^terrain_template\t([^\t\n]+)", preamble, re.MULTILINE))
    patches: dict[str, list[Cell]] = defaultdict(list)
    cells = product(reading.across, reading.down)
    featured = None
    for line in lines:
        first = line.partition("\t")[0].strip()
        if "\televation:" in line:
            patches[first].append(cell := next(cells))
            featured = None if "hasfeatures:0" in line else cell
        elif first == "Line":
            _read_line(plane, line.strip().split("\t"))
        elif featured and (symbol := _symbol_in(line, symbols)):
            reading.add_feature(featured, symbol, "", secret=True)
        elif line.strip():
            reading.skipped["line", "of text, notes or shapes. Worldographer can convert the file, and keeps them"] += 1
    if sum(map(len, patches.values())) != columns * rows:
        raise Unreadable("is damaged: two of its hexes share a line.")
    if reading.drawing.sites:
        reading.warnings.append("The features are for the judge only, since the file's flags for them cannot be read.")
    for name, patch in patches.items():
        reading.lay(meaning_of_name(name), patch)
    plane.join_ends()
    return reading.finish()


def _read_numbering(reading: MapReading, style: str) -> Cell:
    """The line ends with the separator, the first column and the first row."""
    ending = re.search(r"\t([^\t]?)\t(-?\d{1,6})\t(-?\d{1,6})\s*$", style[:500], re.ASCII)
    reading.drawing.numbering = Numbering(2, ending[1] if ending else ".", "\tRow Col" in style)
    return (int(ending[2]), int(ending[3])) if ending else (0, 0)


def _symbol_in(line: str, symbols: set[str]) -> str | None:
    fields = [field.strip() for field in line.split("\t")[:3]]
    return next((field for field in fields if field in symbols or (not symbols and site_kind(field))), None)


def _read_line(plane: Plane, fields: list[str]) -> None:
    tags = fields[1].strip() if len(fields) > 1 else ""
    if kind := path_kind(tags):
        pairs = (field.partition(",") for field in fields[7:])
        points = [(figure_in(x, "a line's x"), figure_in(y, "a line's y")) for x, _, y in pairs]
        plane.reading.add_path(kind, "", [plane.trace(list(pairwise(points)))])
    else:
        plane.reading.skipped["line", f"tagged “{tags[:40]}”"] += 1
