"""The devices that mark our pages: the map's hex, a shield, a heart, a lozenge, and our rules and borders."""

import io
from math import cos, pi, sin

from PIL import Image
from reportlab.lib.utils import ImageReader

from acks_desktop.pdf.fonts import BOLD
from acks_desktop.pdf.pen import FAINT, INK, SOFT, WASH, WHITE, Area, Pen

HEADING = 15
MASTHEAD = 52
_BORDER = 11  # outside the page's text
_LATTICE = 9


def lozenge(pen: Pen, x: float, y: float, reach: float, fill: float = INK) -> None:
    pen.shape([(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)], 0.5, INK, fill)


def hexagon(pen: Pen, x: float, y: float, side: float, fill: float = WHITE) -> None:
    for reach, weight, grey in ((side, 1.1, INK), (side - 2.4, 0.35, SOFT if fill else WHITE)):
        corners = [(x + reach * sin(turn * pi / 3), y + reach * cos(turn * pi / 3)) for turn in range(6)]
        pen.shape(corners, weight, grey, fill)


def _outlined_twice(pen: Pen, area: Area, outline: list[tuple[float, ...]], weight: float) -> None:
    """The outline's points are shares of the area's width and height."""
    for within, line, grey in ((area, weight, INK), (area.inset(2.6, 2.8), 0.35, SOFT)):
        steps = [
            [within.top + share * within.height if at % 2 else within.x + share * within.width for at, share in step]
            for step in map(enumerate, outline)
        ]
        pen.shape(steps, line, grey, WHITE)


def shield(pen: Pen, area: Area, weight: float = 1.1) -> None:
    top = [(0.5, 0), (0.65, 0.08, 0.82, 0.11, 1, 0.1)]
    sides = [(1.02, 0.55, 0.88, 0.83, 0.5, 1), (0.12, 0.83, -0.02, 0.55, 0, 0.1)]
    _outlined_twice(pen, area, [*top, *sides, (0.18, 0.11, 0.35, 0.08, 0.5, 0)], weight)


def heart(pen: Pen, area: Area) -> None:
    right = [(0.5, 0.17), (0.62, -0.09, 1, -0.03, 1, 0.32), (1, 0.6, 0.7, 0.8, 0.5, 1)]
    _outlined_twice(pen, area, [*right, (0.3, 0.8, 0, 0.6, 0, 0.32), (0, -0.03, 0.38, -0.09, 0.5, 0.17)], 1.5)


def tablet(pen: Pen, area: Area, weight: float = 0.7, fill: float = WHITE) -> None:
    """A box with its corners cut."""
    cut = 3
    left, top, right, bottom = area.x, area.top, area.right, area.bottom
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
    pen.shape([*upper, *lower], weight, INK, fill)


def flourish(pen: Pen, x: float, y: float, width: float) -> None:
    """A rule that is broken by three lozenges."""
    centre = x + width / 2
    for side in (-1, 1):
        inner = centre + side * 15
        pen.shape([(inner, y - 0.7), (centre + side * width / 2, y), (inner, y + 0.7)], 0.25, INK, INK)
        lozenge(pen, centre + side * 9, y, 1.7)
    lozenge(pen, centre, y, 3.6, WHITE)
    lozenge(pen, centre, y, 1.2)


def heading(pen: Pen, area: Area, text: str, aside: str = "", size: float = 10.5) -> None:
    baseline = area.top + HEADING - 5
    lozenge(pen, area.x + 2.6, baseline - 3.3, 2.4)
    most = area.width * 0.62 if aside else area.width - 9
    used = 9 + pen.text(text, area.x + 9, baseline, size, BOLD, room=most)
    pen.text(aside, area.right, baseline, 7.5, align="right", room=area.width - used - 8, grey=SOFT)
    pen.underline(area.band(0, HEADING - 1.5), 0.8, INK)


def masthead(pen: Pen, area: Area, title: str, subtitle: str) -> None:
    pen.text(title, area.centre, area.top + 21, 24, BOLD, align="centre", room=area.width)
    pen.text(subtitle, area.centre, area.top + 36, 9.5, align="centre", room=area.width, grey=SOFT)
    flourish(pen, area.x, area.top + 46, area.width)


def border(pen: Pen, page: Area) -> None:
    """Two rules round the page, knotted at each corner."""
    outer = Area(page.x - _BORDER, page.top - _BORDER, page.width + 2 * _BORDER, page.height + _BORDER + 8)
    pen.box(outer, 1.2)
    pen.box(outer.inset(2.6, 2.6), 0.35)
    for x in (outer.x + 1.3, outer.right - 1.3):
        for y in (outer.top + 1.3, outer.bottom - 1.3):
            lozenge(pen, x, y, 7.5, WHITE)
            lozenge(pen, x, y, 4.6)
            lozenge(pen, x, y, 1.8, WHITE)


def can_be_decoded(picture: bytes) -> bool:
    """reportlab reads only a JPEG's header, and would put a broken one into the document."""
    try:
        Image.open(io.BytesIO(picture)).load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


def portrait(pen: Pen, area: Area, picture: bytes | None, initial: str) -> None:
    """Without a picture it holds an initial on a lattice; with neither, it is left for a drawing."""
    within = area.inset(3, 3)
    if picture:
        image = ImageReader(io.BytesIO(picture))
        pen.box(within, 0, fill=WASH)
        pen.canvas.drawImage(image, within.x, -within.bottom, within.width, within.height, preserveAspectRatio=True)
    elif initial:
        _lattice(pen, within)
        hexagon(pen, within.centre, within.middle, 29)
        pen.label(initial, within.inset(18), 36, BOLD)
    pen.box(area, 1.1)
    pen.box(within, 0.35)


def _lattice(pen: Pen, area: Area) -> None:
    pen.box(area, 0, fill=WASH)
    for start in range(-int(area.height), int(area.width), _LATTICE):
        near = max(0, -start)
        far = min(area.height, area.width - start)
        pen.line(area.x + start + near, area.top + near, area.x + start + far, area.top + far, 0.4, FAINT)
        pen.line(area.right - start - near, area.top + near, area.right - start - far, area.top + far, 0.4, FAINT)
