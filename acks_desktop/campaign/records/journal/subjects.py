"""The things that have a history of their own, and which lines of the Journal belong to each."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.links import place_in
from acks_desktop.store.tables.maps import HexMap


class Kind(NamedTuple):
    table: str
    noun: str
    also: tuple[str, ...] = ()  # other subjects that take the same ids


KINDS = {
    "character": Kind("character", "character", ("caster", "sanctum", "sanctum_dungeon")),
    "hero": Kind("hero", "character"),
    "domain": Kind("domain", "domain", ("land",)),
    "travel": Kind("party", "party", ("encounter", "dungeon", "combat", "aftermath")),
    "syndicate": Kind("syndicate", "guild", ("trial",)),
    "venture": Kind("venture", "venture"),
    "market": Kind("market", "market"),
}
_STANDING_ON_HEXES = {"market": "market", "delving": "locale", "sinkhole": "sinkhole"}
_MAIN = {other: subject for subject, kind in KINDS.items() for other in kind.also}


def main_link(link: Link) -> Link:
    """A caster's research is part of the character's history, and so on."""
    return Link(_MAIN.get(link.subject, link.subject), link.id)


def _parts_of(view: View, link: Link) -> list[Link]:
    if place := place_in(link):
        query = "SELECT id FROM {} WHERE map_id = ? AND col = ? AND row = ?"
        return [link] + [
            Link(subject, row)
            for subject, table in _STANDING_ON_HEXES.items()
            for (row,) in view.rows(query.format(table), place.map_id, *place.cell)
        ]
    return [link, *(Link(other, link.id) for other in (KINDS[link.subject].also if link.subject in KINDS else ()))]


def lines_about(view: View, link: Link) -> tuple[str, list[object]]:
    """SQL that selects the ids of the lines in a subject's history, and its values."""
    parts = _parts_of(view, link)
    selects = [
        f"SELECT {column} FROM {table} WHERE subject = ? AND subject_id = ?"
        for column, table in (("id", "event"), ("event_id", "mention"))
        for _ in parts
    ]
    return " UNION ALL ".join(selects), [value for part in parts * 2 for value in part]


def name_of(view: View, link: Link) -> str:
    """Empty for what no longer exists."""
    if place := place_in(link):
        hexmap = view.first(HexMap, id=place.map_id)
        return f"Hex {hexmap.number(place.cell)}, {hexmap.name}" if hexmap else ""
    table = KINDS[link.subject].table if link.subject in KINDS else {"map": "hexmap"}.get(link.subject)
    return (view.value(f"SELECT name FROM {table} WHERE id = ?", link.id) if table else "") or ""


def storied(view: View) -> dict[Link, str]:
    """By name, all but the hexes that have a line in the Journal."""
    found = []
    for subject, kind in KINDS.items():
        subjects = ", ".join(f"'{each}'" for each in (subject, *kind.also))
        rows = view.rows(
            f"SELECT id, name FROM {kind.table} WHERE id IN (SELECT DISTINCT subject_id FROM event WHERE subject IN"
            f" ({subjects}) UNION SELECT subject_id FROM mention WHERE subject = '{subject}')"
        )
        found += [(Link(subject, row), f"{name} ({kind.noun})") for row, name in rows]
    return dict(sorted(found, key=lambda each: each[1].casefold()))
