"""The form on which a player gives a month's orders, with a pencil or on a screen."""

from functools import partial

from acks_desktop.campaign.reference.orders.lines import OrderLine, Section
from acks_desktop.campaign.reference.orders.sheets import Stamp
from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.pdf.column import Column, Strip, kept_together
from acks_desktop.pdf.fields import Field
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.leaves import SIZES, Leaves, shortest
from acks_desktop.pdf.pen import SOFT, Area, Pen

_ORDERS = (("Order", 2.9), ("Now", 2.7), ("Your order", 4.1), ("Bear in mind", 4.9))
_HOW = "What is left blank goes on as now. Put semicolons between orders. Save this file, and send it back."
# The size of type, the height of an order's space and that of a plan's. The roomiest that costs no page is used.
_SETTINGS = ((SIZES[0], (24, 72)), (SIZES[0], (18, 34)), (SIZES[1], (15, 22)))
_LETTER = 44


def _field(stamp: Stamp, line: OrderLine) -> Field:
    return Field(stamp.field_name(line), line.title, kind="lines" if line.kind == "text" else "text")


def _order(column: Column, name: str, line: OrderLine, field: Field, least: float) -> Strip:
    shares = [share for _, share in _ORDERS]
    looks = ((name, BOLD, column.size), (line.now, REGULAR, column.size), ("", REGULAR, 0), (line.hint, REGULAR, 7.3))
    widths = [cell.width - 6 for cell in Area(0, 0, column.width, 0).split(shares)]
    wrapped = [column.setter.wrap(*look, width) for look, width in zip(looks, widths, strict=True)]
    height = max(least, *(len(lines) * size * 1.15 + 4 for lines, (_, _, size) in zip(wrapped, looks, strict=True)))

    def draw(pen: Pen, area: Area) -> None:
        cells = area.split(shares)
        for cell, lines, (_, font, size) in zip(cells, wrapped, looks, strict=True):
            top = cell.middle - len(lines) * size * 1.15 / 2
            for place, text in enumerate(lines):
                within = Area(cell.x + 3, top + place * size * 1.15, cell.width - 6, size * 1.15)
                pen.label(text, within, size, font, "left", SOFT if cell is cells[-1] else 0)
        pen.underline(area)
        pen.box(cells[2], 0.5, SOFT)
        pen.field(field, cells[2].inset(1, 1))

    return Strip(height, draw, again=(column.headings(_ORDERS),))


def _space(field: Field, pen: Pen, area: Area) -> None:
    pen.box(area, 0.5, SOFT)
    pen.field(field, area.inset(1, 1))


def _section(column: Column, stamp: Stamp, section: Section, heights: tuple[float, float]) -> list[Strip]:
    if section.lines[0].kind != "text":
        rows = [_order(column, section.name_of(line), line, _field(stamp, line), heights[0]) for line in section.lines]
        return column.section(section.title, [column.headings(_ORDERS), *kept_together(rows)], section.aside)
    strips = []
    for line in section.lines:
        name = column.entry(line.subject, "")
        name[-1].keeps = True
        strips += [*name, Strip(heights[1], partial(_space, _field(stamp, line)), lead=1)]
    return column.section(section.title, strips, section.aside)


def order_form(blank: Leaves, packet: Packet) -> Leaves:
    """The last section is the letter to the judge, which takes whatever room is left."""
    stamp, (*sections, to_the_judge) = packet.orders

    def plan(size: float, heights: tuple[float, float], leaves: Leaves) -> None:
        column = leaves.column(size)
        top = [column.masthead(f"Orders for {packet.orders_for}", f"From {packet.player[:120]}"), *column.prose(_HOW)]
        leaves.flow([*top, *(strip for each in sections for strip in _section(column, stamp, each, heights))])
        space = Strip(_LETTER, partial(_space, _field(stamp, to_the_judge.lines[0])), lead=3, grows=True)
        letter = [column.heading(to_the_judge.title, to_the_judge.aside), space]
        if not leaves.abreast([letter], spare=2):
            leaves.turn()
            leaves.abreast([letter], spare=2)

    return shortest(blank, [partial(plan, *each) for each in _SETTINGS])
