"""How a topic says what can be found in its tables."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from acks_desktop.campaign.base.links import Subject
from acks_desktop.rules.rulebook import Rulebook

HEX = "it.map_id, it.col, it.row"  # the target of a link to a hex


class Standing(IntEnum):
    """The order in which equally good matches are listed. Within each, the order of the topics holds."""

    FOREMOST = auto()
    USUAL = auto()
    RULES = auto()  # the Library's names
    MINOR = auto()


class Search(NamedTuple):
    """The about, words, name, target and only are SQL over a row of the table, which goes by `it`.

    The words and `only` read no other table, since what they gave is kept until this one changes.
    """

    kind: str
    subject: Subject
    table: str
    about: str = "''"
    words: str = "it.name"  # that are searched
    name: str = "it.name"
    target: str = "it.id"  # the id of the link
    only: str = "1"
    standing: Standing = Standing.USUAL
    is_prose: bool = False
    spell_out: Callable[[str, Rulebook], str] | None = None  # for words and a name that hold a key of the rules

    def in_text(self, words: str) -> "Search":
        """The same things, found by what is written about them."""
        return self._replace(words=words, is_prose=True)


def name_in(table: str, column: str, before: str = "") -> str:
    """SQL for the name of the row that a column refers to."""
    return f"(SELECT '{before}' || name FROM {table} WHERE id = it.{column})"


def owned(kind: str, subject: Subject, table: str, before: str) -> Search:
    """Something of a character's, which is listed with its owner's name."""
    return Search(kind, subject, table, name_in("character", "character_id", before), standing=Standing.MINOR)
