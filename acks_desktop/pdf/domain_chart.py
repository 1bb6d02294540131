"""A domain's recent months at a glance: families as a line, net income as bars, and morale in figures."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from acks_desktop.core.money import gold
from acks_desktop.core.numbers import figure, signed
from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Strip
from acks_desktop.pdf.fonts import BOLD
from acks_desktop.pdf.pen import FAINT, INK, SOFT, Area, Pen

Months = Sequence[tuple[str, int, int, int]]  # the name, families, morale and net income of each
_AXIS = 36
_LETTERS = 6.5


def _scale(pen: Pen, plot: Area, title: str, least: str, most: str) -> None:
    pen.text(title, plot.x - _AXIS, plot.top - 6, 7, BOLD, grey=SOFT)
    for text, y in ((most, plot.top), (least, plot.bottom)):
        pen.line(plot.x, y, plot.right, y)
        pen.text(text, plot.x - 3, y + 2.2, _LETTERS, align="right", room=_AXIS - 3, grey=SOFT)


def _height(plot: Area, value: int, least: int, most: int) -> float:
    return plot.bottom - plot.height * (value - least) / (most - least) if most > least else plot.middle


def _families(pen: Pen, plot: Area, families: Sequence[int]) -> None:
    least = min(families)
    most = max(families)
    _scale(pen, plot, "Families", figure(least), figure(most))
    cells = plot.split([1] * len(families))
    points = [(cell.centre, _height(plot, each, least, most)) for cell, each in zip(cells, families, strict=True)]
    for start, end in pairwise(points):
        pen.line(*start, *end, 1, INK)
    for point in points:
        ornament.lozenge(pen, *point, 1.6)


def _incomes(pen: Pen, plot: Area, incomes: Sequence[int]) -> None:
    least = min(0, *incomes)
    most = max(0, *incomes)
    _scale(pen, plot, "Net income, gp", gold(round(least, -2)), gold(round(most, -2)))
    zero = _height(plot, 0, least, most)
    for cell, income in zip(plot.split([1] * len(incomes)), incomes, strict=True):
        y = _height(plot, income, least, most)
        width = min(14, cell.width * 0.62)
        pen.box(
            Area(cell.centre - width / 2, min(y, zero), width, abs(y - zero)), 0.4, INK, FAINT if income > 0 else INK
        )
    pen.line(plot.x, zero, plot.right, zero, 0.5, INK)


def _draw(months: Months, pen: Pen, area: Area) -> None:
    names, families, morales, incomes = zip(*months, strict=True)
    plots = Area(area.x + _AXIS, area.top, area.width - _AXIS, area.height)
    each = (area.height - 60) / 2
    _families(pen, plots.band(15, each), families)
    _incomes(pen, plots.band(36 + each, each), incomes)
    row = plots.band(area.height - 20, 10)
    pen.label("Morale", row._replace(x=area.x), 7, BOLD, "left", SOFT)
    for cell, morale in zip(row.split([1] * len(months)), morales, strict=True):
        pen.label(signed(morale), cell, 7)
    span = f"{names[0]} to {names[-1]}" if len(names) > 1 else names[0]
    pen.label(span, plots.band(area.height - 9, 9), _LETTERS, grey=SOFT)


def chart(months: Months, height: float) -> list[Strip]:
    return [Strip(height, partial(_draw, months), grows=True)] if months else []
