"""Every table of the campaign file. A change here needs a migration: see docs/architecture.md."""

from acks_desktop.store.tables import (
    bestiary,
    books,
    campaign,
    combat,
    domains,
    further,
    guilds,
    hirelings,
    maps,
    qualities,
    realms,
    research,
    roster,
    travel,
    treasure,
    world,
)

__all__ = [
    "bestiary",
    "books",
    "campaign",
    "combat",
    "domains",
    "further",
    "guilds",
    "hirelings",
    "maps",
    "qualities",
    "realms",
    "research",
    "roster",
    "travel",
    "treasure",
    "world",
]
