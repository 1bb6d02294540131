"""Drawing on a composed page, in black and greys. Distances are in points, from the top left corner down."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from acks_desktop.pdf.fields import Align, Field, draw_tick, place_field
from acks_desktop.pdf.fonts import BOLD, REGULAR, Typesetter

INK = 0.0
SOFT = 0.33
FAINT = 0.7
WASH = 0.93
WHITE = 1.0
TICK = 7.0
TICK_PITCH = 8.6
TICK_GROUP = 5
_GROUP_GAP = 3.5
_PENCIL_LINE = 16


class Area(NamedTuple):
    x: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    def inset(self, across: float, down: float = 0) -> "Area":
        return Area(self.x + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def band(self, below: float, height: float) -> "Area":
        """The full width, from so far below the top."""
        return Area(self.x, self.top + below, self.width, height)

    def split(self, shares: Sequence[float], gap: float = 0) -> list["Area"]:
        each = (self.width - gap * (len(shares) - 1)) / sum(shares)
        areas = []
        x = self.x
        for share in shares:
            areas.append(Area(x, self.top, share * each, self.height))
            x += share * each + gap
        return areas


def ticks_width(number: int) -> float:
    return number * TICK_PITCH + max(0, number - 1) // TICK_GROUP * _GROUP_GAP


class Pen:
    """On a `fillable` page, whatever is left for a pencil is a field, named after the page's subject."""

    def __init__(self, canvas: Canvas, setter: Typesetter, subject: str = "", *, fillable: bool = False) -> None:
        self.canvas = canvas
        self.setter = setter
        self.subject = subject
        self.fillable = fillable

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        font: str = REGULAR,
        *,
        align: Align = "left",
        room: float = inf,
        grey: float = INK,
    ) -> float:
        """Gives its width."""
        if not text:
            return 0
        self.canvas.addLiteral(f"{grey} g")
        return self.setter.draw(self.canvas, text, x, -baseline, room, font, size, align)

    def label(
        self, text: str, area: Area, size: float, font: str = REGULAR, align: Align = "centre", grey: float = INK
    ) -> float:
        """Halfway up the area."""
        x = area.x if align == "left" else area.centre if align == "centre" else area.right
        return self.text(text, x, area.middle + size * 0.32, size, font, align=align, room=area.width, grey=grey)

    def line(self, x: float, y: float, to_x: float, to_y: float, weight: float = 0.4, grey: float = FAINT) -> None:
        self.canvas.addLiteral(f"{weight} w {grey} G {x:.2f} {-y:.2f} m {to_x:.2f} {-to_y:.2f} l S")

    def underline(self, area: Area, weight: float = 0.4, grey: float = FAINT) -> None:
        self.line(area.x, area.bottom, area.right, area.bottom, weight, grey)

    def box(self, area: Area, weight: float = 0.7, grey: float = INK, fill: float | None = None) -> None:
        """With no weight, it has no outline."""
        corners = f"{area.x:.2f} {-area.bottom:.2f} {area.width:.2f} {area.height:.2f} re"
        self._paint(corners, weight, grey, fill)

    def shape(
        self, steps: Sequence[Sequence[float]], weight: float = 0.7, grey: float = INK, fill: float | None = None
    ) -> None:
        """A closed outline. Each step is a point, or a curve's two handles and its end."""
        words: list[str] = []
        for step in steps:
            if len(step) == 2:
                words.append(f"{step[0]:.2f} {-step[1]:.2f} {'l' if words else 'm'}")
            else:
                x1, y1, x2, y2, x, y = step
                words.append(f"{x1:.2f} {-y1:.2f} {x2:.2f} {-y2:.2f} {x:.2f} {-y:.2f} c")
        self._paint(" ".join(words) + " h", weight, grey, fill)

    def _paint(self, path: str, weight: float, grey: float, fill: float | None) -> None:
        if fill is None:
            self.canvas.addLiteral(f"{weight} w {grey} G {path} S")
        else:
            self.canvas.addLiteral(f"{weight} w {grey} G {fill} g {path} {'B' if weight else 'f'}")

    def _field(self, field: Field, area: Area, size: float, align: Align = "left") -> None:
        name = f"{self.subject}, {field.name}" if self.subject else field.name
        named = Field(name, name, field.value, field.kind)
        place_field(self.canvas, self.setter, named, (area.x, -area.bottom, area.width, area.height), size, align)

    def field(self, field: Field, area: Area) -> None:
        """One that is there on every copy, under its own name."""
        place_field(self.canvas, self.setter, field, (area.x, -area.bottom, area.width, area.height))

    def place(self, flowable: Flowable, x: float, top: float) -> None:
        flowable.drawOn(self.canvas, x, -top - flowable.height)

    def changing(self, name: str, value: str, area: Area, size: float, align: Align = "centre") -> None:
        """A figure that the player keeps up."""
        if self.fillable:
            self._field(Field(name, name, value, "text" if align == "left" else "number"), area, size, align)
        else:
            self.label(value, area.inset(2), size, REGULAR, align)

    def figure(self, name: str, value: str, area: Area, size: float, align: Align = "centre") -> None:
        """One that is printed if it is known, and otherwise left to be filled in."""
        if value:
            self.label(value, area, size, BOLD, align)
        else:
            self.changing(name, "", area, min(size, area.height * 0.7), align)

    def ticks(self, name: str, x: float, top: float, places: range, crossed: int = 0) -> None:
        """A row of boxes in fives, of which those before `crossed` are used up."""
        for at, place in enumerate(places):
            box = Area(x + ticks_width(at + 1) - TICK_PITCH, top, TICK, TICK)
            self.box(box, 0.5, SOFT, WHITE)
            if self.fillable:
                self._field(Field(f"{name} {place + 1}", name, place < crossed, "tick"), box, TICK)
            elif place < crossed:
                draw_tick(self.canvas, box.x, -box.bottom, TICK)

    def pencil_lines(self, name: str, area: Area) -> None:
        """On a screen, typed lines would not keep to ruled ones, so there is one field instead."""
        if self.fillable:
            self.underline(area)
            self._field(Field(name, name, "", "lines"), area.inset(0, 1), 9)
            return
        number = int(area.height / _PENCIL_LINE + 0.2)
        for place in range(1, number + 1):
            self.underline(area.band(0, area.height * place / number))
