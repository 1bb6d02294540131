"""Links in notes: `[[0102]]` to a hex, and `[[Name]]` to a site, label, domain, character, map or table."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import fold

if TYPE_CHECKING:
    from acks_desktop.store.tables.maps import HexMap

_LINK = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
MOST_LINKS = 24


class Place(NamedTuple):
    map_id: int
    cell: Cell


Target = Place | Link
_SPAN = 1 << 22  # more columns, and more rows, than a map can number


def hex_link(place: Place) -> Link:
    """A hex has no row of its own, so its id is made of its map, its column and its row."""
    col, row = (each + _SPAN // 2 for each in place.cell)
    return Link(Subject.HEX, (place.map_id * _SPAN + col) * _SPAN + row)


def place_in(link: Link) -> Place | None:
    if link.subject != Subject.HEX or link.id is None:
        return None
    map_id, rest = divmod(link.id, _SPAN * _SPAN)
    col, row = divmod(rest, _SPAN)
    return Place(map_id, (col - _SPAN // 2, row - _SPAN // 2))


def linked_words(note: str) -> list[str]:
    return list(dict.fromkeys(_LINK.findall(note)))[:MOST_LINKS]


def without_brackets(note: str) -> str:
    return _LINK.sub(r"\1", note)


def renumbered(note: str, old: "HexMap", new: "HexMap") -> str:
    """The note with its links to hexes written as the new map prints them."""

    def rewrite(match: re.Match[str]) -> str:
        cell = old.parse(match[1])
        if cell is None or not old.holds(cell):
            return match[0]
        moved = (cell[0] + new.first_column - old.first_column, cell[1] + new.first_row - old.first_row)
        return match[0] if new.parse(match[1]) == moved else f"[[{new.number(moved)}]]"

    return _LINK.sub(rewrite, note)


def relinked(note: str, hexmap: "HexMap", moves: Mapping[Cell, Cell]) -> str:
    """The note with its links to hexes following those that have moved."""

    def rewrite(match: re.Match[str]) -> str:
        cell = hexmap.parse(match[1])
        return f"[[{hexmap.number(moves[cell])}]]" if cell and cell in moves else match[0]

    return _LINK.sub(rewrite, note)


def links_in(view: View, hexmap: "HexMap | None", note: str) -> dict[str, Target | None]:
    """Where each link leads, if anywhere. A name on this map comes before the same name elsewhere."""
    map_id = hexmap.id if hexmap else 0

    @cache
    def named() -> dict[str, Target]:
        rows = view.rows(
            "SELECT * FROM (SELECT text, map_id, col, row FROM maplabel UNION ALL"
            " SELECT name, map_id, col, row FROM site WHERE name != '') ORDER BY map_id = ?",
            map_id,
        )
        every_map = view.rows("SELECT id, name FROM hexmap ORDER BY id")
        maps: dict[str, Target] = {fold(name): Link(Subject.MAP, row_id) for row_id, name in every_map}
        return maps | {fold(name): Place(on, (col, row)) for name, on, col, row in rows}

    def target(words: str) -> Target | None:
        if hexmap and (cell := hexmap.parse(words)) and hexmap.holds(cell):
            return Place(hexmap.id, cell)
        found = named().get(fold(words))
        if isinstance(found, Place) and found.map_id == map_id:
            return found
        for subject in (Subject.DOMAIN, Subject.CHARACTER, Subject.HERO):
            if row_id := view.value(f"SELECT id FROM {subject} WHERE name_key = ?", fold(words)):
                return Link(subject, row_id)
        table_id = view.value("SELECT id FROM owntable WHERE name_key = ?", fold(words))
        return found or (Link(Subject.TABLE_ROLL, table_id) if table_id else None)

    return {words: target(words) for words in linked_words(note)}


def mentions(view: View, hexmap: "HexMap", cell: Cell, names: list[str]) -> list[Cell]:
    """The other hexes of the map whose notes link to this one, by its number or by a name on it."""
    folded = set(map(fold, filter(None, names)))
    notes = view.rows(
        "SELECT col, row, text FROM hexnote WHERE map_id = ? AND instr(text, '[[') ORDER BY col, row", hexmap.id
    )
    return [
        (col, row)
        for col, row, note in notes
        if (col, row) != cell
        and any(fold(words) in folded or hexmap.parse(words) == cell for words in _LINK.findall(note))
    ][:MOST_LINKS]
