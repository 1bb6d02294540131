"""A map on one sheet or tiled over several, with its legend and its hex key."""

from collections.abc import Callable, Sequence
from itertools import product
from math import ceil, inf, prod
from typing import NamedTuple

from reportlab.lib.colors import black
from reportlab.lib.pagesizes import A1, A2, A3, A4, LETTER, TABLOID, landscape
from reportlab.lib.units import inch
from reportlab.platypus import Flowable, Indenter

from acks_desktop.campaign.records.maps.charts import KeyEntry
from acks_desktop.core.figures import Figure
from acks_desktop.core.hexes import ROOT3
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.document import MARGIN, Document, Size, bind, parts_for
from acks_desktop.pdf.figures import FigureFlowable, cropped, draw_figure
from acks_desktop.pdf.fonts import BOLD, REGULAR, Typesetter
from acks_desktop.pdf.parts import GREY, Parts, draw_fitted

Legend = Sequence[tuple[str, Figure | None]]  # a name with its sample, or a heading with none


class Paper(NamedTuple):
    size: Size
    key_on: str  # the paper of the pages that are read in the hand
    lettering: float = 1  # how much larger the title and the legend are


PAPERS = {
    "letter": Paper(LETTER, "letter"),
    "a4": Paper(A4, "a4"),
    "tabloid": Paper(TABLOID, "letter", 1.1),
    "a3": Paper(A3, "a4", 1.1),
    "a2": Paper(A2, "a4", 1.45),
    "a1": Paper(A1, "a4", 1.9),
}
MOST_TILES = 8  # along each side
_OVERLAP = 18  # points, as are these
_LEGEND_COLUMN = 106
_LEGEND_ROW = 14
_TITLE = 46
_GAP = 10
_NOTE_INDENT = 21
_HEADING = 36
_FOOTER = 16
_FRAME = (34, 58)  # about what a map's rulers and scale add to its size


class MapContents(NamedTuple):
    """`figure` is given a width and a height to fit in, and the greatest length of a hex's side."""

    title: str
    subtitle: str
    legend: Legend
    key: Sequence[KeyEntry]
    shape: Size  # in hex sides
    figure: Callable[[float, float, float], Figure]


def map_picture(parts: Parts, contents: MapContents, width: float, height: float) -> Flowable:
    """The map alone, as large as fits."""
    return FigureFlowable(parts.setter, contents.figure(width, height, inf))


def _columns(legend: Legend, across: int) -> list[Legend]:
    """As short as they can be. No column ends with a heading."""
    for down in range(max(2, ceil(len(legend) / across)), len(legend) + 3):
        columns: list[list[tuple[str, Figure | None]]] = []
        for name, sample in legend:
            if not columns or len(columns[-1]) >= down - (sample is None):
                columns.append([])
            columns[-1].append((name, sample))
        if len(columns) <= across:
            break
    return list(columns)


class _Layout(NamedTuple):
    side: float  # of a hex, roughly
    page: Size
    room: Size  # for the map
    columns: list[Legend]
    is_beside: bool


def _room_on(page: Size) -> Size:
    return page[0] - 2 * MARGIN, page[1] - 2 * MARGIN - _FOOTER


def _layout(contents: MapContents, page: Size, lettering: float, *, is_beside: bool) -> _Layout:
    width, height = _room_on(page)
    height -= _TITLE * lettering
    if is_beside:
        columns = _columns(contents.legend, max(1, ceil((len(contents.legend) + 2) * _LEGEND_ROW * lettering / height)))
        width -= (len(columns) * _LEGEND_COLUMN + _GAP) * lettering
    else:
        columns = _columns(contents.legend, int(width / lettering // _LEGEND_COLUMN))
        height -= (max(map(len, columns), default=0) * _LEGEND_ROW + _GAP) * lettering
    side = min(width / contents.shape[0], height / contents.shape[1])
    return _Layout(side, page=page, room=(width, height), columns=columns, is_beside=is_beside)


class _Sheet(Flowable):
    """The title, the map and the legend."""

    def __init__(self, setter: Typesetter, contents: MapContents, layout: _Layout, lettering: float) -> None:
        super().__init__()
        self._setter = setter
        self._contents = contents
        self._layout = layout
        self._lettering = lettering
        self._figure = contents.figure(*layout.room, lettering * inch / ROOT3)
        self._map_width = self._figure.box.width * self._figure.unit
        self._map_height = self._figure.box.height * self._figure.unit
        legend = max(map(len, layout.columns), default=0) * _LEGEND_ROW * lettering
        body = max(self._map_height, legend) if layout.is_beside else self._map_height + _GAP * lettering + legend
        self.width = _room_on(layout.page)[0]
        self.height = _TITLE * lettering + body

    def draw(self) -> None:
        canvas = self.canv
        layout = self._layout
        larger = self._lettering
        left = (layout.room[0] - self._map_width) / 2
        top = self.height - _TITLE * larger
        draw_figure(canvas, self._setter, self._figure, left, top)
        for text, drop, font, size, colour in (
            (self._contents.title, 21, BOLD, 24, black),
            (self._contents.subtitle, 37, REGULAR, 10, GREY),
        ):
            canvas.setFillColor(colour)
            baseline = self.height - drop * larger
            middle = layout.room[0] / 2
            draw_fitted(canvas, self._setter, text, middle, baseline, layout.room[0], font, size * larger, centred=True)
        if layout.is_beside:
            canvas.translate(left + self._map_width + _GAP * larger, top)
        else:
            spare = self.width - len(layout.columns) * _LEGEND_COLUMN * larger
            canvas.translate(spare / 2, top - self._map_height - _GAP * larger)
        canvas.scale(larger, larger)
        self._draw_legend()

    def _draw_legend(self) -> None:
        canvas = self.canv
        canvas.setFillColor(black)
        for across, column in enumerate(self._layout.columns):
            for down, (name, sample) in enumerate(column):
                left = across * _LEGEND_COLUMN
                top = -down * _LEGEND_ROW
                if sample is None:
                    draw_fitted(canvas, self._setter, name, left, top - 10.5, _LEGEND_COLUMN - 4, BOLD, 9)
                    continue
                draw_figure(canvas, self._setter, sample._replace(unit=_LEGEND_ROW / sample.box.height), left, top)
                short = name if len(name) <= 32 else name[:31] + "…"
                draw_fitted(canvas, self._setter, short, left + 18, top - 10, _LEGEND_COLUMN - 22, REGULAR, 8)


def key_pages(parts: Parts, entries: Sequence[KeyEntry]) -> list[Flowable]:
    flowables = parts.heading("Hex key") if entries else []
    for entry in entries:
        flowables.append(parts.entry(f"{entry.number} {entry.title}", entry.setting))
        if entry.note:
            flowables += [Indenter(_NOTE_INDENT), *parts.prose(entry.note), Indenter(-_NOTE_INDENT)]
    return flowables


def even_tiles(length: float, most: float, overlap: float) -> list[tuple[float, float]]:
    """The start and the length of each of the fewest equal tiles that cover a length."""
    number = max(1, ceil((length - overlap) / (most - overlap) - 1e-6))
    step = (length - overlap) / number
    return [(place * step, step + overlap) for place in range(number)]


def _room_for_a_tile(page: Size) -> Size:
    width, height = _room_on(page)
    return width, height - _HEADING


def _sheets_needed(contents: MapContents, side: float, page: Size) -> int:
    ways = zip(contents.shape, _FRAME, _room_for_a_tile(page), strict=True)
    return prod(len(even_tiles(sides * side + frame, room, _OVERLAP)) for sides, frame, room in ways)


def _tiles(parts: Parts, whole: Figure, room: Size) -> list[tuple[str, list[Flowable]]]:
    overlap = _OVERLAP / whole.unit
    columns = even_tiles(whole.box.width, room[0] / whole.unit, overlap)
    rows = even_tiles(whole.box.height, room[1] / whole.unit, overlap)
    strips = [cropped(whole, whole.box._replace(left=whole.box.left + left, width=width)) for left, width in columns]
    pages = []
    for (row, (top, height)), (column, strip) in product(enumerate(rows), enumerate(strips)):
        name = f"Sheet {chr(ord('A') + column)}{row + 1}"
        where = f"{column + 1} of {len(columns)} across, {row + 1} of {len(rows)} down."
        part = cropped(strip, strip.box._replace(top=whole.box.top + top, height=height))
        heading = parts.heading(name, f"{where} Sheets overlap by a quarter of an inch.")
        pages.append((name, [*heading, FigureFlowable(parts.setter, part)]))
    return pages


def map_page(parts: Parts, contents: MapContents, paper: str, below: float = 0) -> list[Flowable]:
    """The whole map on one upright page, between its title and its legend, with so much room left `below`."""
    width, height = PAPERS[paper].size
    return [_Sheet(parts.setter, contents, _layout(contents, (width, height - below), 1, is_beside=False), 1)]


def map_document(contents: MapContents, paper: str, inches: float = 0) -> Document:
    """The whole map comes first, on a sheet turned to suit it.

    With `inches` across a hex, the sheets to paste together follow, turned the way that needs fewest.
    """
    size, key_on, lettering = PAPERS[paper]
    parts = parts_for(key_on)
    warnings = []
    layouts = [
        _layout(contents, page, lettering, is_beside=is_beside)
        for page, is_beside in product((size, landscape(size)), (False, True))
    ]
    layout = max(layouts, key=lambda each: each.side)
    sheet: list[Flowable] = [_Sheet(parts.setter, contents, layout, lettering)]
    chapters = [(contents.title, sheet)]
    sizes = [layout.page]
    if inches:
        side = inches * inch / ROOT3
        page = min((size, landscape(size)), key=lambda each: _sheets_needed(contents, side, each))
        room = _room_for_a_tile(page)
        whole = contents.figure((room[0] - _OVERLAP) * MOST_TILES, (room[1] - _OVERLAP) * MOST_TILES, side)
        fitted = whole.box.width * whole.unit / contents.shape[0], whole.box.height * whole.unit / contents.shape[1]
        if min(fitted) < side * 0.99:
            across = figure(min(fitted) * ROOT3 / inch)
            warnings.append(f"To keep to {MOST_TILES} sheets each way, hexes are {across} inches across.")
        chapters += _tiles(parts, whole, room)
        sizes += [page for _ in chapters[1:]]
    if contents.key:
        chapters.append(("Hex key", key_pages(parts, contents.key)))
    document = bind(contents.title, key_on, parts, chapters, sizes=sizes)
    return Document(document.content, document.warnings + warnings)
