"""The page that a name leads to, and the pages that are pinned."""

from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.campaign.adventure.own_tables.queries import known_to, table_named, where_used
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.library import TABLES, library_entries
from acks_desktop.core.names import slug
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.shelves import RULES
from acks_desktop.rules.own_tables.calls import Known
from acks_desktop.rules.reference.articles import article_named
from acks_desktop.rules.reference.page import Page, PageTable, Row, Span
from acks_desktop.rules.reference.setting import page_of
from acks_desktop.store.tables.own_tables import OwnTable, Pin


class Bookmark(NamedTuple):
    """With no shelf, a rule comes before any other entry of that name."""

    name: str
    shelf: str = ""
    part: str = ""  # one of its tables


def _cell(text: str, known: Known) -> Iterator[Span]:
    done = 0
    for call in known.calls_in(text):
        if call.kind in ("table", "monster"):
            name = call.key if call.kind == "table" else known.monsters[call.key].name
            yield Span(text[done : text.index("[", call.start)])
            yield Span(name, link=name, shelf=TABLES if call.kind == "table" else "monsters")
            done = call.end
    yield Span(text[done:])


def own_page(view: View, table: OwnTable) -> Page:
    known = known_to(view)
    listing = known.tables[table.name]
    rows = tuple(Row(((Span(each.label),), tuple(_cell(each.text, known))), each.high) for each in listing.entries)
    return Page(
        name=table.name,
        brief=where_used(view, table) or "Your own table",
        tables=(PageTable(table.name, (str(listing.dice), "Result"), rows, listing.dice),),
        warnings=tuple(known.unknown_in(table.name)[:10]),
    )


def _entry_named(view: View, mark: Bookmark) -> LibraryEntry | None:
    entries = [each for each in library_entries(view) if mark.shelf in ("", each.shelf)]
    wanted = slug(mark.name)
    named = (each for each in entries if wanted in map(slug, each.names))
    reversing = (each for each in entries if slug(each.data.get("reverse") or "") == wanted)
    return next(named, None) or next(reversing, None)


def page_at(view: View, mark: Bookmark) -> tuple[Bookmark, Page | LibraryEntry] | None:
    """With the bookmark in full."""
    if mark.shelf in ("", RULES) and (article := article_named(mark.name)):
        page = page_of(article, view.book)
        return Bookmark(article.name, RULES, mark.part), page.only(mark.part) if mark.part else page
    if mark.shelf in ("", TABLES) and (table := table_named(view, mark.name)):
        return Bookmark(table.name, TABLES), own_page(view, table)
    entry = _entry_named(view, mark)
    return (Bookmark(entry.name, entry.shelf), entry) if entry else None


def pins(view: View) -> dict[Bookmark, int]:
    """Each with its id."""
    return {
        Bookmark(view.get(OwnTable, pin.table_id).name if pin.table_id else pin.name, pin.shelf, pin.part): pin.id
        for pin in view.all(Pin)
    }


def pinned_pages(view: View) -> list[Page]:
    """The articles and tables among them."""
    found = filter(None, (page_at(view, mark) for mark in pins(view)))
    return [page for _, page in found if isinstance(page, Page)]
