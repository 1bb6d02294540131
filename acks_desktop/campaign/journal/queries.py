"""Reading the Journal."""

from typing import NamedTuple

from acks_desktop.campaign.view import Link, View

TOPICS = {
    "clock": "Calendar",
    "domains": "Domains",
    "roster": "Roster",
    "hirelings": "Hirelings",
    "research": "Research",
    "map": "Map",
    "combat": "Fights and spoils",
    "travel": "Travel",
    "money": "Money",
    "dice": "Dice",
    "note": "Notes",
}


_SHARED_TOPICS = ("clock", "roster", "map", "money", "dice", "note")


def topics_of(system: str) -> dict[str, str]:
    return {key: name for key, name in TOPICS.items() if system == "acks" or key in _SHARED_TOPICS}


class Happening(NamedTuple):
    id: int
    day: int
    topic: str
    text: str
    detail: str
    link: Link | None


def happenings(view: View, most: int = -1, *, with_dice: bool = True) -> list[Happening]:
    """Newest first."""
    query = "SELECT id, day, topic, text, detail, subject, subject_id FROM event WHERE ? OR topic != 'dice'"
    rows = view.rows(f"{query} ORDER BY id DESC LIMIT ?", with_dice, most)
    return [Happening._make((*row[:5], Link(*row[5:]) if row[5] else None)) for row in rows]
