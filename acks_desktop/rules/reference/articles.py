"""The shape of data/reference/, and finding the article that a name cites."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from pydantic import Field

from acks_desktop.core.names import slug
from acks_desktop.core.schema import Data, read_table, validated

FILES = (*(f"chapter_{number:02}" for number in range(1, 11)), "campaign", "war")
_CITED_LISTS = (("spells", "spells"), ("proficiencies", "proficiencies"), ("magic_items", "items"))
_RULING_ID = re.compile(r"[A-Z]\d+")


class TableRecipe(Data):
    """How a table is drawn from the rule data. Every text but a key is a template: see figures.py."""

    name: str
    rows: str = ""  # the key of the list or table whose entries are the rows
    each: str = ""  # or the key of several such, each of which makes a table; @ stands for its name
    columns: tuple[str, ...] = ()  # each is a heading, a colon and a template
    headings: tuple[str, ...] = ()  # these two are for a table that is written out
    cells: tuple[tuple[str, ...], ...] = ()
    dice: str = ""  # or "faces", for a die with a face for each row
    across: str = ""  # a second die, which picks one of the last columns
    # What a row's number means. "from" and "open" start a range, and "open" has no ends; "level" counts from 0.
    span: Literal["", "from", "open", "up_to", "place", "level", "class"] = ""
    first: str = ""  # the heading of those numbers, if there are no dice
    by: str = ""  # the field that has a row's number, if its key does not
    having: str = ""  # a field that a row must have
    only: dict[str, Any] = Field(default_factory=dict)
    but: dict[str, list[Any]] = Field(default_factory=dict, alias="except")
    words: dict[str, str] = Field(default_factory=dict)  # what is shown for a row's value
    below: str = ""  # the result under the first row
    otherwise: str = ""  # and that above the last
    otherwise_from: str = ""


class Typed(Data):
    """The phrases of an article, or the names of its tables, whose figures are not drawn from the rule data."""

    guidance: tuple[str, ...] = ()  # for the judge: the app never computes with it
    example: tuple[str, ...] = ()  # worked out, and true under any house rule or else said to be the book's
    form: tuple[str, ...] = ()  # it counts or names things, or is part of the rule's procedure, and is no setting


class Article(Data):
    name: str  # the book's heading, unless it has `under`
    under: str = ""  # the heading under which the book has the rule
    also: tuple[str, ...] = ()  # the other headings that it covers, and names by which it is cited
    asked: str = ""  # a player's words for it, between commas
    screen: str = ""  # the `Subject` of the screen that carries it out
    text: str
    see: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()  # each begins with its ids or its subject, and a colon, if it has either
    typed: Typed = Field(default_factory=Typed)
    tables: tuple[TableRecipe, ...] = ()
    chapter: str = ""


class Chapter(Data):
    title: str
    articles: tuple[Article, ...]


@cache
def chapters() -> list[Chapter]:
    return [validated(Chapter, name, _with_titles(read_table(f"reference/{name}"))) for name in FILES]


def _with_titles(chapter: dict[str, Any]) -> dict[str, Any]:
    return chapter | {"articles": [each | {"chapter": chapter["title"]} for each in chapter["articles"]]}


def articles() -> list[Article]:
    return [article for chapter in chapters() for article in chapter.articles]


@cache
def _by_name() -> dict[str, Article]:
    by_heading = {slug(name): each for each in articles() for name in each.also}
    return by_heading | {slug(each.name): each for each in articles()}


def article_named(name: str) -> Article | None:
    return _by_name().get(slug(name))


def ruling_ids(ruling: str) -> list[str]:
    label, colon, _ = ruling.partition(": ")
    return _RULING_ID.findall(label) if colon and _RULING_ID.match(label) else []


def _cited_entries() -> Iterator[str]:
    for table, key in _CITED_LISTS:
        for entry in read_table(table)[key].values():
            yield entry["name"]
            if "reverse" in entry:
                yield entry["reverse"]["name"]


@cache
def _entry_names() -> frozenset[str]:
    return frozenset(map(slug, _cited_entries()))


def can_be_cited(name: str) -> bool:
    """Whether some words in brackets name a rule, or one of the book's spells, proficiencies or magic items."""
    return article_named(name) is not None or slug(name) in _entry_names()
