"""A map on one page or tiled over several, with its legend and its hex key."""

import io
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple, Protocol

from reportlab.lib.units import inch
from reportlab.platypus import Flowable, Image, Indenter, Paragraph, Table

from acks_desktop.campaign.records.maps.charts import KeyEntry
from acks_desktop.core.hexes import ROOT3
from acks_desktop.core.numbers import divide_up, figure
from acks_desktop.pdf.document import MARGIN, PAPERS, Document, bind, parts_for
from acks_desktop.pdf.parts import BODY, Parts

PIXELS = 4  # to a point
MOST_TILES = 8  # along each side
_OVERLAP = 18 * PIXELS
_LEGEND_COLUMNS = 4
_LEGEND_ROW = 14
_NOTE_INDENT = 21
_HEADING = 36  # points kept clear
_FOOTER = 16


class Plate(Protocol):
    """A drawn map, in pixels."""

    width: int
    height: int
    side: float

    def jpeg(self, left: int, top: int, width: int, height: int) -> bytes: ...


class MapContents(NamedTuple):
    title: str
    subtitle: str
    legend: Sequence[tuple[str, bytes]]  # a name with a PNG, or a heading with none
    key: Sequence[KeyEntry]
    plate: Callable[[int, int, float], Plate]  # within a width, a height and a length of a hex's side


def _picture(plate: Plate, left: int, top: int, width: int, height: int) -> Image:
    width, height = min(width, plate.width - left), min(height, plate.height - top)
    return Image(io.BytesIO(plate.jpeg(left, top, width, height)), width / PIXELS, height / PIXELS)


def _legend(parts: Parts, entries: Sequence[tuple[str, bytes]]) -> list[Flowable]:
    """Each group starts a row."""
    rows: list[list[Any]] = []
    spans = []
    for name, picture in entries:
        words = parts.setter.markup(name if len(name) <= 60 else name[:59] + "…")
        if not picture:
            spans.append(("SPAN", (0, len(rows)), (-1, len(rows))))
            rows += [[Paragraph(f"<b>{words}</b>", BODY)], []]
            continue
        if len(rows[-1]) == 2 * _LEGEND_COLUMNS:
            rows.append([])
        rows[-1] += [Image(io.BytesIO(picture), _LEGEND_ROW, _LEGEND_ROW), Paragraph(words, BODY)]
    widths = [_LEGEND_ROW + 3, parts.width / _LEGEND_COLUMNS - _LEGEND_ROW - 3] * _LEGEND_COLUMNS
    style: list[Any] = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    style += [("VALIGN", (0, 0), (-1, -1), "MIDDLE"), *spans]
    style += [("TOPPADDING", start, end, 4) for _, start, end in spans]
    return [Table([row + [""] * (len(widths) - len(row)) for row in rows], widths, style=style)] if rows else []


def key_pages(parts: Parts, entries: Sequence[KeyEntry]) -> list[Flowable]:
    flowables = parts.heading("Hex key") if entries else []
    for entry in entries:
        flowables.append(parts.entry(f"{entry.number} {entry.title}", entry.setting))
        if entry.note:
            flowables += [Indenter(_NOTE_INDENT), *parts.prose(entry.note), Indenter(-_NOTE_INDENT)]
    return flowables


def _tiles(parts: Parts, plate: Plate, width: int, height: int) -> list[tuple[str, list[Flowable]]]:
    across, down = width - _OVERLAP, height - _OVERLAP
    columns, rows = (
        max(1, divide_up(size - _OVERLAP, step)) for size, step in ((plate.width, across), (plate.height, down))
    )
    pages = []
    for row, column in product(range(rows), range(columns)):
        name = f"Sheet {chr(ord('A') + column)}{row + 1}"
        picture = _picture(plate, column * across, row * down, width, height)
        picture.hAlign = "LEFT"
        where = f"{column + 1} of {columns} across, {row + 1} of {rows} down. Sheets overlap by a quarter of an inch."
        pages.append((name, [*parts.heading(name, where), picture]))
    return pages


def map_page(parts: Parts, contents: MapContents, paper: str) -> list[Flowable]:
    """The whole map on one page, between its title and its legend."""
    page = PAPERS[paper][1] - 2 * MARGIN - _FOOTER
    top = parts.title(contents.title, contents.subtitle)
    legend = _legend(parts, contents.legend)
    used = sum(each.wrap(parts.width, page)[1] for each in (*top, *legend))
    width, height = int(parts.width * PIXELS), int(max(page - used - 4, page / 2) * PIXELS)
    whole = contents.plate(width, height, inch * PIXELS / ROOT3)
    return [*top, _picture(whole, 0, 0, width, height), *legend]


def map_document(contents: MapContents, paper: str, inches: float = 0) -> Document:
    """The whole map comes first. With `inches` across a hex, the sheets to paste together follow it."""
    parts = parts_for(paper)
    warnings = []
    chapters = [(contents.title, map_page(parts, contents, paper))]
    if inches:
        width = int(parts.width * PIXELS)
        page = PAPERS[paper][1] - 2 * MARGIN - _FOOTER
        height = int((page - _HEADING) * PIXELS)
        side = inches * inch * PIXELS / ROOT3
        plate = contents.plate((width - _OVERLAP) * MOST_TILES, (height - _OVERLAP) * MOST_TILES, side)
        if plate.side < side * 0.99:
            across = figure(plate.side * ROOT3 / PIXELS / inch)
            warnings.append(f"To keep to {MOST_TILES} sheets each way, hexes are {across} inches across.")
        chapters += _tiles(parts, plate, width, height)
    if contents.key:
        chapters.append(("Hex key", key_pages(parts, contents.key)))
    document = bind(contents.title, paper, parts, chapters)
    return Document(document.content, document.warnings + warnings)
