"""The form on which a player gives a month's orders, with a pencil or on a screen."""

from reportlab.platypus import Flowable, KeepTogether, Spacer

from acks_desktop.campaign.reference.orders.lines import OrderLine, Section
from acks_desktop.campaign.reference.orders.sheets import Stamp
from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.pdf.fields import Field, FieldSpace
from acks_desktop.pdf.parts import Parts

_ORDERS = (("Order", 3.2), ("Now", 3), ("Your order", 3.9), ("Bear in mind", 4.5))
_PLAN = 28
_LETTER = 84


def _field(stamp: Stamp, line: OrderLine) -> Field:
    return Field(stamp.field_name(line), line.title, kind="lines" if line.kind == "text" else "text")


def _section(parts: Parts, stamp: Stamp, section: Section) -> list[Flowable]:
    if section.lines[0].kind != "text":
        rows = [(section.name_of(line), line.now, _field(stamp, line), line.hint) for line in section.lines]
        return [*parts.heading(section.title, section.aside, 110), parts.table(_ORDERS, rows, ruled=True, roomy=True)]
    height = _LETTER if len(section.lines) == 1 else _PLAN
    found = parts.heading(section.title, section.aside, height + 50)
    for line in section.lines:
        space = FieldSpace(_field(stamp, line), parts.setter, parts.width, height)
        found.append(KeepTogether([parts.entry(line.subject, ""), space, Spacer(1, 4)]))
    return found


def order_form(parts: Parts, packet: Packet) -> list[Flowable]:
    stamp, sections = packet.orders
    how = "What is left blank goes on as now. Put semicolons between orders. Save this file, and send it back."
    return [
        *parts.title(f"Orders for {packet.orders_for}", f"From {packet.player[:120]}"),
        *parts.prose(how),
        *(piece for section in sections for piece in _section(parts, stamp, section)),
    ]
