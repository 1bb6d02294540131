"""The things that have a history of their own, and which lines of the Journal belong to each."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.links import place_in


class Storied(NamedTuple):
    table: str
    noun: str
    history: Subject
    also: tuple[Subject, ...] = ()  # other subjects that take the same ids


_STORIED = {
    Subject.CHARACTER: Storied(
        "character",
        "character",
        Subject.CHARACTER_HISTORY,
        (Subject.CASTER, Subject.SANCTUM, Subject.SANCTUM_DUNGEON, Subject.ESTATE),
    ),
    Subject.HERO: Storied("hero", "character", Subject.HERO_HISTORY),
    Subject.DOMAIN: Storied("domain", "domain", Subject.DOMAIN_HISTORY, (Subject.DOMAIN_ON_MAP,)),
    Subject.TRAVEL: Storied(
        "party", "party", Subject.PARTY_HISTORY, (Subject.ENCOUNTER, Subject.DELVE, Subject.COMBAT, Subject.AFTERMATH)
    ),
    Subject.SYNDICATE: Storied("syndicate", "guild", Subject.SYNDICATE_HISTORY, (Subject.TRIAL,)),
    Subject.VENTURE: Storied("venture", "venture", Subject.VENTURE_HISTORY),
    Subject.MARKET: Storied("market", "market", Subject.MARKET_HISTORY),
}
_HISTORIES = {subject: kind.history for subject, kind in _STORIED.items()} | {Subject.HEX: Subject.HEX_HISTORY}
_TOLD_OF = {history: subject for subject, history in _HISTORIES.items()}
_STANDING_ON_HEXES = {Subject.MARKET: "market", Subject.DUNGEON: "locale", Subject.SINKHOLE: "sinkhole"}
_ALSO_NAMED = {Subject.MAP: "hexmap", Subject.TABLE_ROLL: "owntable"}
_MAIN = {other: subject for subject, kind in _STORIED.items() for other in kind.also}


def main_link(link: Link) -> Link:
    """A caster's research is part of the character's history, and so on."""
    return Link(_MAIN.get(link.subject, link.subject), link.id)


def history_link(link: Link) -> Link:
    """To the Journal, with only this subject's lines."""
    return Link(_HISTORIES[link.subject], link.id)


def whose_history(link: Link) -> Link:
    return Link(_TOLD_OF[link.subject], link.id)


def _parts_of(view: View, link: Link) -> list[Link]:
    if place := place_in(link):
        query = "SELECT id FROM {} WHERE map_id = ? AND col = ? AND row = ?"
        return [link] + [
            Link(subject, row)
            for subject, table in _STANDING_ON_HEXES.items()
            for (row,) in view.rows(query.format(table), place.map_id, *place.cell)
        ]
    return [
        link,
        *(Link(other, link.id) for other in (_STORIED[link.subject].also if link.subject in _STORIED else ())),
    ]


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
        from acks_desktop.store.tables.maps import HexMap  # the first painting of Today loads no table

        hexmap = view.first(HexMap, id=place.map_id)
        return f"Hex {hexmap.number(place.cell)}, {hexmap.name}" if hexmap else ""
    table = _STORIED[link.subject].table if link.subject in _STORIED else _ALSO_NAMED.get(link.subject)
    return (view.value(f"SELECT name FROM {table} WHERE id = ?", link.id) if table else "") or ""


def storied(view: View) -> dict[Link, str]:
    """By name, all but the hexes that have a line in the Journal."""
    found = []
    for subject, kind in _STORIED.items():
        subjects = ", ".join(f"'{each}'" for each in (subject, *kind.also))
        rows = view.rows(
            f"SELECT id, name FROM {kind.table} WHERE id IN (SELECT DISTINCT subject_id FROM event WHERE subject IN"
            f" ({subjects}) UNION SELECT subject_id FROM mention WHERE subject = '{subject}')"
        )
        found += [(Link(subject, row), f"{name} ({kind.noun})") for row, name in rows]
    return dict(sorted(found, key=lambda each: each[1].casefold()))
