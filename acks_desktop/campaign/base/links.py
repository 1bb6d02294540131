"""What the window can be asked to show."""

from typing import NamedTuple


class Link(NamedTuple):
    """Something that the window can show: a domain, a character, a caster's queue, a map, or a screen by its name."""

    subject: str
    id: int | None = None


class Notice(NamedTuple):
    text: str
    link: Link | None = None
    day: int | None = None
