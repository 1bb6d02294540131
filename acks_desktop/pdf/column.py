"""Text, tables and tick boxes, set for a column of some width as strips that `Leaves` deals onto pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from acks_desktop.pdf import ornament
from acks_desktop.pdf.fields import Align
from acks_desktop.pdf.fonts import BOLD, REGULAR, Typesetter
from acks_desktop.pdf.pen import FAINT, INK, SOFT, TICK, TICK_GROUP, WASH, Area, Pen, ticks_width

Drawing = Callable[[Pen, Area], object]
Columns = Sequence[tuple[str, float]]  # a heading and a share of the width. ">" aligns it right, and "^" centres it
PENCIL_ROW = 15
_SHORT = 5  # lines, which are never parted
_HANG = 8
_PADDING = 2.5
_CARD_MARGIN = 7


@dataclass(slots=True)
class Strip:
    """What is never divided between columns."""

    height: float
    draw: Drawing
    lead: float = 0  # the space above it, except at the top of a column
    keeps: bool = False  # with the next
    grows: bool = False  # into a column's spare room
    again: Sequence["Strip"] = ()  # the headings that are repeated if it starts a column


class Box(NamedTuple):
    label: str
    value: str
    note: str = ""
    changes: bool = False  # in play


def height_of(strips: Sequence[Strip]) -> float:
    return sum(each.lead + each.height for each in strips) - (strips[0].lead if strips else 0)


def kept_together(strips: list[Strip]) -> list[Strip]:
    """A long run only keeps two strips at each end."""
    for each in strips[:-1] if len(strips) <= _SHORT else (strips[0], strips[-2]):
        each.keeps = True
    return strips


def draw_boxes(pen: Pen, area: Area, boxes: Sequence[Box], size: float) -> None:
    foot = 9 if any(box.note for box in boxes) else 0
    for box, cell in zip(boxes, area.split([1] * len(boxes), 4), strict=True):
        ornament.tablet(pen, cell)
        pen.label(box.label, cell.band(2, 9).inset(2), 7, BOLD, grey=SOFT)
        value = cell.band(11, cell.height - 13 - foot).inset(2)
        (pen.changing if box.changes else pen.figure)(box.label, box.value, value, size)
        pen.label(box.note, cell.band(cell.height - 11, 9).inset(2), 6.8, grey=SOFT)


def _alignment(heading: str) -> Align:
    return "right" if heading.startswith(">") else "centre" if heading.startswith("^") else "left"


class Column:
    """Every method takes plain text, and cuts none of it off."""

    def __init__(self, setter: Typesetter, width: float, size: float) -> None:
        self.setter = setter
        self.width = width
        self.size = size
        self.leading = size * 1.22

    def narrowed(self, width: float) -> "Column":
        return Column(self.setter, width, self.size)

    def masthead(self, title: str, subtitle: str) -> Strip:
        return Strip(ornament.MASTHEAD, partial(ornament.masthead, title=title, subtitle=subtitle), keeps=True)

    def heading(self, text: str, aside: str = "") -> Strip:
        return Strip(ornament.HEADING, partial(ornament.heading, text=text, aside=aside), lead=8, keeps=True)

    def section(self, title: str, strips: Sequence[Strip], aside: str = "") -> list[Strip]:
        """Nothing, if it would be empty."""
        again = self.heading(f"{title}, continued")
        for each in strips:
            each.again = (again, *each.again)
        return [self.heading(title, aside), *strips] if strips else []

    def subheading(self, text: str, aside: str = "") -> Strip:
        def draw(pen: Pen, area: Area) -> None:
            pen.box(area, 0, fill=WASH)
            used = pen.label(text, area.inset(_PADDING), self.size - 0.5, BOLD, "left")
            rest = Area(area.x + used + 10, area.top, area.width - used - 10 - _PADDING, area.height)
            pen.label(aside, rest, self.size - 1, align="right", grey=SOFT)

        return Strip(self.leading + 1.5, draw, lead=2, keeps=True)

    def _line(self, text: str, indent: float, font: str, grey: float, pen: Pen, area: Area, name: str = "") -> None:
        baseline = area.top + self.size * 0.92
        pen.text(name, area.x, baseline, self.size, BOLD)
        pen.text(text, area.x + indent, baseline, self.size, font, grey=grey)

    def prose(self, text: str, indent: float = 0, font: str = REGULAR, grey: float = INK) -> list[Strip]:
        strips = []
        for paragraph in filter(str.strip, text.split("\n")):
            lines = self.setter.wrap(paragraph, font, self.size, self.width - indent)
            block = [Strip(self.leading, partial(self._line, line, indent, font, grey)) for line in lines]
            block[0].lead = 0 if indent else 2
            strips += kept_together(block)
        return strips

    def entry(self, name: str, text: str, hang: float = _HANG) -> list[Strip]:
        """A paragraph that starts with its name in bold."""
        name = f"{name}." if text and not name.endswith((".", "!", "?")) else name
        *above, last = self.setter.wrap(name, BOLD, self.size, self.width)
        used = self.setter.width(f"{last} ", BOLD, self.size)
        first, *rest = self.setter.wrap(text, REGULAR, self.size, self.width - hang, max(0, used - hang))
        draws = [
            *(partial(self._line, line, 0, BOLD, INK) for line in above),
            partial(self._line, first, max(used, hang), REGULAR, INK, name=last),
            *(partial(self._line, line, hang, REGULAR, INK) for line in rest),
        ]
        strips = [Strip(self.leading, draw) for draw in draws]
        strips[0].lead = 2.2
        return kept_together(strips)

    def entries(self, entries: Sequence[tuple[str, str]] | dict[str, str]) -> list[Strip]:
        """A dictionary's are left out where they have no text."""
        pairs = [each for each in entries.items() if each[1]] if isinstance(entries, dict) else entries
        return [strip for name, text in pairs for strip in self.entry(name, text)]

    def _cells(self, columns: Columns, area: Area) -> list[Area]:
        return [cell.inset(_PADDING) for cell in area.split([share for _, share in columns])]

    def row(
        self, columns: Columns, texts: Sequence[str], fonts: Sequence[str] = (), *, ruled: bool = True
    ) -> list[Strip]:
        """Words wrap, and a figure is made smaller if it must be. `fonts` are those of the first cells."""
        cells = self._cells(columns, Area(0, 0, self.width, 0))
        faces = [*fonts, *[REGULAR] * (len(columns) - len(fonts))]
        aligns = [_alignment(heading) for heading, _ in columns]
        wrapped = [
            self.setter.wrap(text, face, self.size, cell.width) if align == "left" and text else [text]
            for text, face, cell, align in zip(texts, faces, cells, aligns, strict=True)
        ]
        depth = max(map(len, wrapped))

        def draw(start: int, pen: Pen, area: Area) -> None:
            for lines, face, cell, align in zip(wrapped, faces, cells, aligns, strict=True):
                for place, line in enumerate(lines[start : start + _SHORT]):
                    within = Area(area.x + cell.x, area.top + 1 + place * self.leading, cell.width, self.leading)
                    pen.label(line, within, self.size, face, align)
            if ruled and start + _SHORT >= depth:
                pen.underline(area)

        starts = range(0, depth, _SHORT)
        return [Strip(min(_SHORT, depth - start) * self.leading + 2, partial(draw, start)) for start in starts]

    def headings(self, columns: Columns) -> Strip:
        def draw(pen: Pen, area: Area) -> None:
            for (heading, _), cell in zip(columns, self._cells(columns, area), strict=True):
                pen.label(heading.lstrip(">^"), cell, 7, BOLD, _alignment(heading), SOFT)
            pen.underline(area)

        return Strip(11, draw, keeps=True)

    def blank_rows(self, name: str, columns: Columns, number: int) -> list[Strip]:
        def draw(row: int, pen: Pen, area: Area) -> None:
            for (heading, _), cell in zip(columns, area.split([share for _, share in columns]), strict=True):
                if cell.x > area.x:
                    pen.line(cell.x, cell.top, cell.x, cell.bottom)
                label = f"{name} {row} {heading.lstrip('>^')}".strip()
                pen.changing(label, "", cell.inset(0.5, 0.5), 8, _alignment(heading))
            pen.underline(area)

        return [Strip(PENCIL_ROW, partial(draw, row + 1)) for row in range(number)]

    def table(self, columns: Columns, rows: Sequence[Sequence[str]], bold: Sequence[str] = ()) -> list[Strip]:
        """Nothing, if it has no rows. A row that starts with one of the `bold` texts is a total."""
        totals = [BOLD] * len(columns)
        strips = [strip for row in rows for strip in self.row(columns, row, totals if row[0] in bold else ())]
        if not (strips and any(heading.lstrip(">^") for heading, _ in columns)):
            return strips
        top = self.headings(columns)
        for each in strips:
            each.again = (top,)
        return [self.headings(columns), *kept_together(strips)]

    def pairs(self, pairs: Sequence[tuple[str, str]], value_share: float = 0.2) -> list[Strip]:
        columns = (("", 1 - value_share), (">", value_share))
        strips = [strip for pair in pairs for strip in self.row(columns, pair, (REGULAR, BOLD))]
        return kept_together(strips)

    def boxes(self, boxes: Sequence[Box], size: float = 12) -> Strip:
        height = 18 + size + (9 if any(box.note for box in boxes) else 0)
        return Strip(height + 2, lambda pen, area: draw_boxes(pen, area.band(0, height), boxes, size), lead=4)

    def ticks(self, name: str, noun: str, number: int, crossed: int = 0) -> list[Strip]:
        """The noun follows the first row."""
        groups = max(1, int((self.width - _HANG - 34) // (ticks_width(TICK_GROUP + 1) - TICK)))
        across = groups * TICK_GROUP

        def draw(places: range, pen: Pen, area: Area) -> None:
            pen.ticks(name, area.x + _HANG, area.top + 0.5, places, crossed)
            if not places.start:
                used = _HANG + ticks_width(len(places)) + 2
                pen.text(noun, area.x + used, area.top + 6.5, 7, room=area.width - used, grey=SOFT)

        rows = (range(start, min(number, start + across)) for start in range(0, number, across))
        return kept_together([Strip(TICK + 3, partial(draw, places)) for places in rows])

    def rule(self) -> Strip:
        return Strip(1, lambda pen, area: pen.underline(area))

    def pencil(self, name: str, lines: int = 2) -> Strip:
        """So many lines at least, and as many more as there is room for."""
        return Strip(lines * 16, lambda pen, area: pen.pencil_lines(name, area), grows=True)

    @property
    def inside_a_card(self) -> "Column":
        return self.narrowed(self.width - 2 * _CARD_MARGIN)

    def card(self, strips: Sequence[Strip]) -> list[Strip]:
        """A frame round strips that were set `inside_a_card`. It is divided only if no column could hold it."""

        def draw(strip: Strip, pen: Pen, area: Area) -> None:
            strip.draw(pen, area.band(strip.lead, strip.height).inset(_CARD_MARGIN))
            for x in (area.x, area.right):
                pen.line(x, area.top, x, area.bottom, 0.9, INK)

        def edge(is_top: bool, pen: Pen, area: Area) -> None:
            y = area.top if is_top else area.bottom
            pen.line(area.x, y, area.right, y, 0.9, INK)
            for x in (area.x, area.right):
                pen.line(x, area.top, x, area.bottom, 0.9, INK)
                ornament.lozenge(pen, x, y, 2.6, FAINT)

        inner = [
            replace(each, height=each.lead + each.height, draw=partial(draw, each), lead=0, keeps=True, again=())
            for each in strips
        ]
        return [Strip(5, partial(edge, True), lead=11, keeps=True), *inner, Strip(6, partial(edge, False))]
