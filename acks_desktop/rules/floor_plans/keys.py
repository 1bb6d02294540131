"""A module's key, pasted as numbered text."""

import re
from string import capwords
from typing import NamedTuple

from acks_desktop.core.errors import Refusal

LONGEST_KEY = 500_000  # characters
_LONGEST_NAME = 60
_HEADING = re.compile(
    r"[ \t#*_]*(?:(?:room|area)[ \t]+(\d{1,4})\b[.):]?|(\d{1,4})(?:[.):]|[ \t]+[-–—]|(?=\t)))(?!\d)[ \t*_]*[-–—]?(.*)",
    re.IGNORECASE,
)


class KeyedRoom(NamedTuple):
    number: int
    name: str
    text: str


def read_key(text: str) -> tuple[str, list[KeyedRoom]]:
    """What comes before the first room, and the rooms.

    Numbers rise, so a line whose number does not is a part of the room before it, such as a row of its table.
    """
    if len(text) > LONGEST_KEY:
        raise Refusal(f"A key can have at most {LONGEST_KEY:,} characters.", field="text")
    last = 0
    entries: dict[int, list[str]] = {0: []}
    in_a_list = 0  # the number last met in a list inside a room
    for line in text.splitlines():
        match = _HEADING.fullmatch(line.rstrip())
        number = int(match[1] or match[2]) if match else 0
        goes_on_a_list = match and not match[1] and number == in_a_list + 1 and (in_a_list or number <= last)
        in_a_list = number if goes_on_a_list else in_a_list if line.strip() and not match else 0
        if match and number > last and not goes_on_a_list:
            last = number
            entries[number] = [match[3]]
        else:
            entries[last].append(line)
    opening = "\n".join(entries.pop(0)).strip()
    if not entries:
        raise Refusal(
            "No room was found. Begin each with its number, such as “1. Guardroom. Six goblins…”.", field="text"
        )
    return opening, [_room(number, lines) for number, lines in entries.items()]


def _as_a_title(name: str) -> str:
    return re.sub(r"(?<= )(?:Of|The|And|In|To|An?)\b", lambda word: word[0].lower(), capwords(name))


def _room(number: int, lines: list[str]) -> KeyedRoom:
    """Its name is its first few words, if they end in a stop or a colon, or stand on a line of their own."""
    first = re.sub(r"[*_]{2,}", "", lines[0]).strip()
    name, rest = [*re.split(r"[.:](?:\s+|$)|\s[-–—]\s", first, maxsplit=1), ""][:2]
    if len(name) > _LONGEST_NAME:
        name, rest = "", first
    return KeyedRoom(number, _as_a_title(name) if name.isupper() else name, "\n".join([rest, *lines[1:]]).strip())
