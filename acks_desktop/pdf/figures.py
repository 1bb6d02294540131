"""A figure on a page, as lines and text."""

import io
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import xObjectName
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from acks_desktop.core.figures import Box, Clipped, Face, Figure, Mark, Picture, Run, Shape, Stamps, Words
from acks_desktop.pdf.fonts import BOLD, ITALIC, REGULAR, Typesetter

_SMALL_CAPITALS = 0.74
_SPACING = 0.04  # of the size, between capitals
_HALO = 0.26
_ITALIC_ENDS = "\u0180"  # the face has only Latin letters
_LONGEST_STAMP = 120  # units from its point


def _operators(runs: Sequence[Run]) -> str:
    words = []
    for first, *steps in runs:
        words.append(f"{first[0]:.2f} {first[1]:.2f} m")
        words += [
            f"{step[0]:.2f} {step[1]:.2f} l" if len(step) == 2 else " ".join(f"{each:.2f}" for each in step) + " c"
            for step in steps
        ]
    return "\n".join(words)


def _meets(run: Run, box: Box) -> bool:
    xs = [step[-2] for step in run]
    if min(xs) > box.right or max(xs) < box.left:
        return False
    ys = [step[-1] for step in run]
    return min(ys) <= box.bottom and max(ys) >= box.top


def _is_in(point: tuple[float, float], box: Box) -> bool:
    return 0 <= point[0] - box.left <= box.width and 0 <= point[1] - box.top <= box.height


def _near(marks: Sequence[Mark], part: Box) -> Iterator[Mark]:
    near = part.grown(_LONGEST_STAMP)
    for mark in marks:
        match mark:
            case Shape():
                if runs := [run for run in mark.runs if _meets(run, near)]:
                    yield mark._replace(runs=runs)
            case Words():
                reach = mark.size * (len(mark.text) + 1)
                x, y = mark.at
                if -reach < x - part.left < part.width + reach and -reach < y - part.top < part.height + reach:
                    yield mark
            case Stamps():
                yield mark._replace(points=[point for point in mark.points if _is_in(point, near)])
            case Clipped():
                if runs := [run for run in mark.within if _meets(run, near)]:
                    yield Clipped(runs, list(_near(mark.marks, part)))
            case _:
                yield mark


def cropped(figure: Figure, part: Box) -> Figure:
    """Without the marks that are far from that part of it."""
    return figure._replace(box=part, marks=list(_near(figure.marks, part)))


class _Pen:
    """It draws in the figure's own units."""

    def __init__(self, canvas: Canvas, setter: Typesetter) -> None:
        self._canvas = canvas
        self._setter = setter

    def draw(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            self._canvas.saveState()
            match mark:
                case Shape():
                    self._shape(mark)
                case Words():
                    self._words(mark)
                case Picture():
                    self._picture(mark)
                case Stamps():
                    self._stamps(mark)
                case Clipped():
                    self._clipped(mark)
            self._canvas.restoreState()

    def _clipped(self, clipped: Clipped) -> None:
        if runs := clipped.within:
            self._canvas.addLiteral(f"{_operators(runs)} W n")
            self.draw(clipped.marks)

    def _shape(self, shape: Shape) -> None:
        canvas = self._canvas
        if not (runs := shape.runs):
            return
        if shape.fill:
            canvas.setFillColor(HexColor(shape.fill), shape.fill_opacity)
        if shape.stroke:
            canvas.setStrokeColor(HexColor(shape.stroke), shape.stroke_opacity)
            canvas.setLineWidth(shape.width)
            canvas.setDash([dash * shape.width for dash in shape.dashes])
        painting = "B" if shape.fill and shape.stroke else "f" if shape.fill else "S"
        canvas.addLiteral(f"1 J 1 j {_operators(runs)} {painting}")

    def _picture(self, picture: Picture) -> None:
        box = picture.box
        self._canvas.transform(1, 0, 0, -1, box.left, box.bottom)
        self._canvas.drawImage(ImageReader(io.BytesIO(picture.png)), 0, 0, box.width, box.height, mask="auto")

    def _stamps(self, stamps: Stamps) -> None:
        """reportlab gives a form no opacities, so a stamp's shapes must be opaque."""
        canvas = self._canvas
        if not (points := stamps.points):
            return
        name = sha256(repr(stamps.marks).encode()).hexdigest()[:10]
        if not canvas.hasForm(name):
            canvas.beginForm(name, -_LONGEST_STAMP, -_LONGEST_STAMP, _LONGEST_STAMP, _LONGEST_STAMP)
            _Pen(canvas, self._setter).draw(stamps.marks)
            canvas.endForm()
        show = f"cm /{xObjectName(name)} Do Q"
        canvas.addLiteral("\n".join(f"q 1 0 0 1 {x:.2f} {y:.2f} {show}" for x, y in points[:-1]))
        canvas.translate(*points[-1])
        canvas.doForm(name)  # which lists it among the page's resources

    def _pieces(self, words: Words) -> Iterator[tuple[str, str, float]]:
        """Stretches of the text, each with its font and size."""
        for system_font, run in self._setter.runs(words.text):
            is_italic = words.face == Face.ITALIC and max(run.strip("†…’"), default="") < _ITALIC_ENDS
            is_bold = words.face in (Face.BOLD, Face.CAPITALS)
            font = system_font or (ITALIC if is_italic else BOLD if is_bold else REGULAR)
            if words.face != Face.CAPITALS:
                yield run, font, words.size
                continue
            for is_small, letters in groupby(run, str.islower):
                yield "".join(letters).upper(), font, words.size * (_SMALL_CAPITALS if is_small else 1)

    def _words(self, words: Words) -> None:
        canvas = self._canvas
        pieces = list(self._pieces(words))
        spacing = words.size * _SPACING if words.face == Face.CAPITALS else 0
        width = sum(stringWidth(run, font, size) + spacing * len(run) for run, font, size in pieces)
        canvas.transform(1, 0, 0, -1, *words.at)
        if words.angle:
            canvas.rotate(-words.angle)
        if words.halo:
            canvas.setStrokeColor(HexColor(words.halo))
            canvas.setLineWidth(min(words.size * _HALO, 5))
            canvas.setLineJoin(1)
        canvas.setFillColor(HexColor(words.colour))
        for is_halo in (True, False) if words.halo else (False,):
            canvas.saveState()
            text = canvas.beginText(-width / 2, 0)
            text.setTextRenderMode(1 if is_halo else 0)
            text.setCharSpace(spacing)
            for run, font, size in pieces:
                text.setFont(font, size)
                text.textOut(run)
            canvas.drawText(text)
            canvas.restoreState()


def draw_figure(canvas: Canvas, setter: Typesetter, figure: Figure, left: float, top: float) -> None:
    """Down from a corner on the page."""
    box = figure.box
    canvas.saveState()
    canvas.transform(figure.unit, 0, 0, -figure.unit, left, top)
    canvas.translate(-box.left, -box.top)
    _Pen(canvas, setter).draw([Clipped([box.outline], figure.marks)])
    canvas.restoreState()


class FigureFlowable(Flowable):
    def __init__(self, setter: Typesetter, figure: Figure) -> None:
        super().__init__()
        self._setter = setter
        self._figure = figure
        self.width = figure.box.width * figure.unit
        self.height = figure.box.height * figure.unit

    def draw(self) -> None:
        draw_figure(self.canv, self._setter, self._figure, 0, self.height)
