"""Reading the Journal."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.links import Link, stored_link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.subjects import lines_about, main_link, name_of
from acks_desktop.campaign.records.maps.links import MOST_LINKS, linked_words

NOTE = "note"
KNOWN = {"": "The judge", "own": "Its player", "all": "All players"}
TOPICS = {
    "clock": "Calendar",
    "domains": "Domains",
    "roster": "Roster",
    "hirelings": "Hirelings",
    "research": "Research",
    "map": "Map",
    "combat": "Fights and spoils",
    "travel": "Travel",
    "war": "War",
    "rumors": "Rumors",
    "guilds": "Guilds",
    "trade": "Trade",
    "money": "Money",
    "orders": "Orders",
    "dice": "Dice",
    "note": "Notes",
    "reminder": "Events",
    "house": "House rules",
}


_SHARED_TOPICS = ("clock", "roster", "map", "money", "dice", "note", "reminder")


def topics_of(system: str) -> dict[str, str]:
    return {key: name for key, name in TOPICS.items() if system == "acks" or key in _SHARED_TOPICS}


class Happening(NamedTuple):
    id: int
    day: int
    topic: str
    text: str
    detail: str
    link: Link | None
    known: str = ""


def lines_written(view: View) -> int:
    """Counting the notes that were deleted."""
    return view.value("SELECT max(id) FROM event") or 0


def _holding(word: str) -> tuple[str, str]:
    """A comparison and its pattern. LIKE is the quicker, but knows the cases of no letter beyond ASCII."""
    if word.isascii():
        return "LIKE ? ESCAPE '!'", "%" + re.sub("[%_!]", r"!\g<0>", word) + "%"
    return "GLOB ?", "*" + "".join(c if c in "]^" else f"[{c}{c.lower()}{c.upper()}]" for c in word) + "*"


def happenings(
    view: View,
    most: int = -1,
    *,
    with_dice: bool = True,
    topic: str = "",
    about: Link | None = None,
    words: str = "",
    until: int | None = None,
) -> list[Happening]:
    """Newest first. The topic may also be "story" for all but dice, or "known" for what any player knows."""
    terms: list[tuple[str, Sequence[object]]] = [("1", [])]
    if until:
        terms.append(
            ("(day, id) <= (coalesce((SELECT day FROM event WHERE id = ?), ?), ?)", [until, view.today, until])
        )
    if topic == "story" or not with_dice:
        terms.append(("topic != 'dice'", []))
    if topic not in ("", "story"):
        terms.append(("known != ''", []) if topic == "known" else ("topic = ?", [topic]))
    if about:
        select, values = lines_about(view, about)
        terms.append((f"id IN ({select})", values))
    for comparison, pattern in map(_holding, validation.line(words[:200]).split()):
        terms.append((f"(text {comparison} OR detail {comparison})", [pattern, pattern]))
    rows = view.rows(
        "SELECT id, day, topic, text, detail, subject, subject_id, known FROM event"
        f" WHERE {' AND '.join(sql for sql, _ in terms)} ORDER BY day DESC, id DESC LIMIT ?",
        *(value for _, values in terms for value in values),
        most,
    )
    return [Happening._make((*row[:5], stored_link(*row[5:7]), row[7])) for row in rows]


def links_of(view: View, line: Happening) -> dict[str, Link | None]:
    """By what each is called: its subject, a note's links, and its hex. A link that leads nowhere has None."""
    found: dict[str, Link | None] = {name_of(view, main_link(line.link)) or "Go to it": line.link} if line.link else {}
    if line.topic == NOTE:
        found |= {words: found.get(words) for words in linked_words(f"{line.text}\n{line.detail}")}
    query = "SELECT words, subject, subject_id FROM mention WHERE event_id = ? ORDER BY id LIMIT ?"
    for words, *target in view.rows(query, line.id, MOST_LINKS):
        link = stored_link(*target)
        if link and (name := name_of(view, link)):
            found[words or name] = link
    return found
