"""The pieces that documents are set from. Everything is black or grey, for any printer, and flows onto more pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from reportlab.lib.colors import Color, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, Paragraph, Spacer, Table

from acks_desktop.pdf.fields import Field, FieldSpace
from acks_desktop.pdf.fonts import BOLD, REGULAR, Typesetter
from acks_desktop.pdf.leaves import Leaves

GREY = Color(0.33, 0.33, 0.33)
RULE = Color(0.72, 0.72, 0.72)
TINT = Color(0.93, 0.93, 0.93)
SIZE = 9
GAP = 6
_PADDING = 3
_PENCIL_ROW = 17

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=SIZE, leading=11.5)
_ENTRY = ParagraphStyle("entry", BODY, spaceAfter=3, leftIndent=10, firstLineIndent=-10)
_PROSE = ParagraphStyle("prose", BODY, spaceAfter=3)
_TITLE = ParagraphStyle("title", fontName=BOLD, fontSize=24, leading=27)
_SUBTITLE = ParagraphStyle("subtitle", fontName=REGULAR, fontSize=11, leading=15, textColor=GREY)


def draw_fitted(
    canvas: Canvas,
    setter: Typesetter,
    text: str,
    x: float,
    y: float,
    room: float,
    font: str,
    size: float,
    *,
    centred: bool = False,
) -> None:
    """One line, made smaller if it must be, so that it is never cut off."""
    setter.draw(canvas, text, x, y, room, font, size, "centre" if centred else "left")


def _padding(across: float, down: float) -> list[Any]:
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [(f"{side}PADDING", (0, 0), (-1, -1), room) for side, room in sides.items()]


class Box(NamedTuple):
    label: str
    value: str
    note: str = ""


class _Boxes(Flowable):
    def __init__(self, boxes: Sequence[Box], setter: Typesetter, width: float, size: float) -> None:
        super().__init__()
        self.boxes = boxes
        self.setter = setter
        self.size = size
        self.foot = 11 if any(box.note for box in boxes) else 2
        self.width, self.height = width, 18 + size + self.foot
        self.spaceAfter = GAP

    def draw(self) -> None:
        canvas = self.canv
        each = (self.width + GAP) / len(self.boxes) - GAP
        canvas.setLineWidth(0.7)
        for place, box in enumerate(self.boxes):
            left = place * (each + GAP)
            canvas.setFillColor(TINT)
            canvas.rect(left, self.height - 13, each, 13, stroke=0, fill=1)
            canvas.rect(left, 0, each, self.height)
            canvas.setFillColor(black)
            lines = (
                (box.label, self.height - 9.3, BOLD, 7.8),
                (box.value, self.foot + 4.5, BOLD, self.size),
                (box.note, 4.5, REGULAR, 7.5),
            )
            for text, y, font, size in lines:
                draw_fitted(canvas, self.setter, text, left + each / 2, y, each - 5, font, size, centred=True)


class _Heading(Flowable):
    def __init__(self, text: str, aside: str, setter: Typesetter, width: float) -> None:
        super().__init__()
        self.text = text
        self.aside = aside
        self.setter = setter
        self.width, self.height = width, 15
        self.spaceBefore = 8
        self.spaceAfter = 4

    def draw(self) -> None:
        draw_fitted(self.canv, self.setter, self.text, 0, 4, self.width / 2, BOLD, 11.5)
        self.canv.setLineWidth(1)
        self.canv.line(0, 0, self.width, 0)
        self.canv.setFillColor(GREY)
        used = min(stringWidth(self.text, BOLD, 11.5), self.width / 2) + 10
        draw_fitted(self.canv, self.setter, self.aside, used, 4, self.width - used, REGULAR, 8.5)


class Parts:
    """Every method takes plain text."""

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self.setter = Typesetter()
        self.warnings: list[str] = []

    def leaves(self) -> Leaves:
        """Empty pages, to be composed in columns."""
        return Leaves(self.setter, self.width, self.height)

    def title(self, text: str, subtitle: str) -> list[Flowable]:
        return [
            Paragraph(self.setter.markup(text), _TITLE),
            Paragraph(self.setter.markup(subtitle), _SUBTITLE),
            Spacer(1, GAP),
        ]

    def heading(self, text: str, aside: str = "", room: int = 70) -> list[Flowable]:
        """It moves to the next page unless there is this much room for what follows it."""
        return [CondPageBreak(room), _Heading(text, aside, self.setter, self.width)]

    def boxes(self, boxes: Sequence[Box], size: float = 17) -> Flowable:
        return _Boxes(boxes, self.setter, self.width, size)

    def entry(self, name: str, text: str) -> Flowable:
        """A paragraph that starts with its name in bold."""
        return Paragraph(f"<b>{self.setter.markup(name)}{'.' if text else ''}</b> {self.setter.markup(text)}", _ENTRY)

    def prose(self, text: str) -> list[Flowable]:
        """Long paragraphs are cut at a space, since reportlab sets the rest afresh for each page that one crosses."""
        flowables: list[Flowable] = []
        for paragraph in filter(str.strip, text.split("\n")):
            while paragraph:
                end = len(paragraph) if len(paragraph) <= 6000 else paragraph.rfind(" ", 3000, 6000) + 1 or 6000
                flowables.append(Paragraph(self.setter.markup(paragraph[:end]), _PROSE))
                paragraph = paragraph[end:]
        return flowables

    def field(self, field: Field, lines: int = 1) -> Flowable:
        """Across the page. A table's cell can be a `Field` too."""
        return FieldSpace(field, self.setter, self.width, lines * 11.5)

    def _cell(self, text: str | Field, room: float) -> Any:
        """A plain string where it fits, which is several times faster than a Paragraph."""
        if isinstance(text, Field):
            return FieldSpace(text, self.setter, room, 11.5)
        runs = list(self.setter.runs(text))
        if not runs:
            return ""
        if len(runs) == 1 and not runs[0][0] and "\n" not in text and stringWidth(runs[0][1], REGULAR, SIZE) <= room:
            return runs[0][1]
        return Paragraph(self.setter.markup(text), BODY)

    def table(
        self,
        columns: Sequence[tuple[str, float]],
        rows: Sequence[Sequence[str | Field]],
        blank_rows: int = 0,
        *,
        ruled: bool = False,
        roomy: bool = False,
        bold: Sequence[str] = (),
    ) -> Flowable:
        """Columns are a heading and a share of the width. A heading that starts with `>` is right-aligned.

        A row that starts with one of the `bold` texts is a total. Every row of a `roomy` table can be written in.
        """
        total = sum(share for _, share in columns)
        widths = [self.width * share / total for _, share in columns]
        headings = [heading.lstrip(">") for heading, _ in columns]
        top = int(any(headings))
        cells = [
            [self._cell(text, room - 2 * _PADDING) for text, room in zip(row, widths, strict=True)] for row in rows
        ]
        cells += [[""] * len(columns)] * blank_rows
        if top:
            cells.insert(0, headings)
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), REGULAR, SIZE, 11.5),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
            *_padding(_PADDING, 1.6),
            *(
                ("ALIGN", (at, 0), (at, -1), "RIGHT")
                for at, (heading, _) in enumerate(columns)
                if heading.startswith(">")
            ),
        ]
        style += [("FONT", (0, at), (-1, at), BOLD, SIZE, 11.5) for at, row in enumerate(rows, top) if row[0] in bold]
        if roomy:
            style += [(f"{side}PADDING", (0, top), (-1, -1), 3.5) for side in ("TOP", "BOTTOM")]
        if ruled:
            style.append(("LINEAFTER", (0, 0), (-2, -1), 0.4, RULE))
        if top:
            style += [("FONT", (0, 0), (-1, 0), BOLD, 7.8, 10), ("TEXTCOLOR", (0, 0), (-1, 0), GREY)]
        heights: list[Any] = [None] * (len(cells) - blank_rows) + [_PENCIL_ROW] * blank_rows
        return Table(cells, widths, heights, style=style, repeatRows=top, splitInRow=1, spaceAfter=4)

    def pairs(self, pairs: Sequence[tuple[str, str]], across: int = 3, value_share: float = 0.22) -> Flowable:
        """Names with short values, running down several columns."""
        down = -(-len(pairs) // across)
        padded = [*pairs, *[("", "")] * (down * across - len(pairs))]
        rows = [[text for pair in padded[row::down] for text in (*pair, "")][:-1] for row in range(down)]
        return self.table(([("", 1 - value_share), (">", value_share), ("", 0.09)] * across)[:-1], rows)
