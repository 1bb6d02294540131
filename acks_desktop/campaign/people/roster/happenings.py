"""What the roster announces to the topics above it."""

from typing import NamedTuple

from acks_desktop.store.tables.roster import Character, Item


class Died(NamedTuple):
    character: Character


class Revived(NamedTuple):
    character: Character


class PlayerRenamed(NamedTuple):
    old: str
    new: str


class Arrived(NamedTuple):
    """The roster has a name that it had not."""


class PutOn(NamedTuple):
    item: Item


class LeftService(NamedTuple):
    """On a roll for loyalty."""

    henchman: Character
    employer: Character
