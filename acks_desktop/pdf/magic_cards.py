"""Cards to cut out, nine to a page: one for each spell and each magic item, with its whole text."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from acks_desktop.campaign.magic.treasure.queries import item_label
from acks_desktop.campaign.reference.sheets import Sheet, Uses
from acks_desktop.core.numbers import ordinal
from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Column, Strip, height_of
from acks_desktop.pdf.fonts import BOLD
from acks_desktop.pdf.leaves import Leaves
from acks_desktop.pdf.pen import SOFT, WASH, Area, Pen
from acks_desktop.rules.roster.build import PLACES

_ACROSS = 3
_MARGIN = 13
_HEAD = 52
_FOOT = 22
_SIZES = (9, 8.2, 7.4, 6.8)


class _Card(NamedTuple):
    title: str = ""
    kind: str = ""
    badge: str = ""
    owner: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    text: str = ""
    uses: Uses | None = None


def _cards(sheet: Sheet) -> Iterator[_Card]:
    owner = sheet.character.name
    for spell in sheet.spells:
        gist = spell.gist
        signature = spell.known.signature if spell.known else ""
        figures = {"Range": gist.range, "Duration": gist.duration, "As cast": gist.figures, "Signature": signature}
        yield _Card(
            title=spell.name,
            kind=f"{ordinal(spell.level)}-level spell" + (f", {spell.status.lower()}" if not spell.can_cast else ""),
            badge=str(spell.level),
            owner=owner,
            figures=tuple(each for each in figures.items() if each[1]),
            text=gist.text,
        )
    for held in sheet.possessions:
        item = held.item
        if item.magic:
            seems = f"Known to the players as {item.known_as}." if item.known_as else ""
            yield _Card(
                title=item_label(item) + (f" × {item.quantity}" if item.quantity > 1 else ""),
                kind=f"Magic item, {PLACES[item.place].lower()}",
                owner=owner,
                text="\n".join((held.about, seems, item.notes)),
                uses=held.uses,
            )


def _body(column: Column, card: _Card) -> list[Strip]:
    strips = [*column.entries(card.figures), *column.prose(card.text)]
    if card.uses:
        ticks = column.ticks(card.title, card.uses.noun, card.uses.number)
        ticks[0].lead = 5
        strips += ticks
    return strips


def _faces(leaves: Leaves, card: _Card) -> Iterator[tuple[_Card, list[Strip]]]:
    """A text that is too long even in small type runs on to more cards."""
    room = leaves.height / _ACROSS - _HEAD - _FOOT
    for size in _SIZES:
        strips = _body(Column(leaves.setter, leaves.width / _ACROSS - 2 * _MARGIN, size), card)
        if height_of(strips) <= room:
            break
    face: list[Strip] = []
    for strip in strips:
        if height_of([*face, strip]) > room:
            yield card, face
            card = card._replace(kind="continued")
            face = []
        face.append(strip)
    yield card, face


def _draw_card(pen: Pen, area: Area, card: _Card, strips: Sequence[Strip]) -> None:
    ornament.tablet(pen, area.inset(5, 5), 1.1)
    inside = area.inset(_MARGIN)
    ornament.hexagon(pen, inside.x + 11, area.top + 25, 13, WASH)
    pen.label(card.badge, Area(inside.x, area.top + 17, 22, 16), 12, BOLD)
    if card.title and not card.badge:
        ornament.lozenge(pen, inside.x + 11, area.top + 25, 4.5)
    pen.text(card.title, inside.x + 28, area.top + 25, 11.5, BOLD, room=inside.width - 28)
    pen.text(card.kind, inside.x + 28, area.top + 35, 7.5, room=inside.width - 28, grey=SOFT)
    ornament.flourish(pen, inside.x, area.top + 45, inside.width)
    y = _HEAD - (strips[0].lead if strips else 0)
    for strip in strips:
        strip.draw(pen, inside.band(y + strip.lead, strip.height))
        y += strip.lead + strip.height
    if (spare := area.height - _FOOT - y) > 40:
        pen.pencil_lines(f"Notes on {card.title or 'a card'}", inside.band(y + 4, spare - 4))
    pen.label(card.owner, inside.band(area.height - 19, 10), 7, grey=SOFT)


def _draw_row(faces: Sequence[tuple[_Card, list[Strip]]], pen: Pen, area: Area) -> None:
    for (card, strips), cell in zip(faces, area.split([1] * _ACROSS), strict=True):
        _draw_card(pen, cell, card, strips)
        pen.canvas.setDash(2, 3)
        pen.box(cell, 0.3, SOFT)
        pen.canvas.setDash()


def magic_cards(leaves: Leaves, sheets: Sequence[Sheet]) -> Leaves:
    """The last page is made up with blank ones."""
    faces = [face for sheet in sheets for card in _cards(sheet) for face in _faces(leaves, card)]
    faces += [(_Card(), [])] * (-len(faces) % _ACROSS**2 if faces else _ACROSS**2)
    rows = [faces[start : start + _ACROSS] for start in range(0, len(faces), _ACROSS)]
    leaves.flow([Strip(leaves.height / _ACROSS, partial(_draw_row, row)) for row in rows])
    return leaves
