"""The screens of the rail. Each package's `screen` module has `create(desk)`, and is imported when first shown."""

from typing import NamedTuple


class Entry(NamedTuple):
    subject: str
    title: str
    symbol: str
    package: str
    also_shows: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return f"{__name__}.{self.package}.screen"


SCREENS = (
    Entry("today", "Today", "white-balance-sunny", "today"),
    Entry("map", "Map", "hexagon-multiple-outline", "map", ("land",)),
    Entry("domain", "Domains", "castle", "domains"),
    Entry("character", "Roster", "account-group-outline", "roster"),
    Entry("caster", "Research", "flask-outline", "research"),
    Entry("library", "Library", "bookshelf", "library"),
    Entry("journal", "Journal", "book-open-page-variant-outline", "journal"),
)


def screen_for(subject: str) -> Entry:
    return next((entry for entry in SCREENS if subject in (entry.subject, *entry.also_shows)), SCREENS[0])
