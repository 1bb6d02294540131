"""The screens of the rail. Each package's `screen` module has `create(desk)`, and is imported when first shown."""

from typing import NamedTuple

_MANUAL_PAGES = {
    "house_rules": "house-rules",
    "maps": "map",
    "today": "window",
    "library": "window",
    "adventure": "travel",
}


class Entry(NamedTuple):
    subject: str
    title: str
    symbol: str
    package: str
    also_shows: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return f"{__name__}.{self.package}.screen"

    @property
    def manual_page(self) -> str:
        package = self.package.partition(".")[0]
        return f"{_MANUAL_PAGES.get(package, package)}.md"


class Tab(NamedTuple):
    """A tab of the Adventure screen."""

    subject: str
    title: str
    package: str
    needs_party: bool = True
    also_shows: tuple[str, ...] = ()  # subjects whose ids are not those of parties

    @property
    def module(self) -> str:
        return f"{__name__}.adventure.{self.package}.tab"


ADVENTURE_TABS: tuple[Tab, ...] = (
    # Getting there
    Tab("travel", "Travel", "travel"),
    Tab("encounter", "Encounter", "encounters"),
    Tab("dungeon", "Dungeon", "delves"),
    # Fighting
    Tab("combat", "Combat", "combat", needs_party=False),
    Tab("aftermath", "Aftermath", "aftermath", needs_party=False, also_shows=("spoils",)),
    # The spoils
    Tab("treasure", "Treasure", "treasure", needs_party=False, also_shows=("hoard",)),
)
_TAB_SUBJECTS = tuple(subject for tab in ADVENTURE_TABS for subject in (tab.subject, *tab.also_shows))
WORLD_SUBJECTS = ("region", "delving", "wandering", "people", "age", "poison", "sinkhole", "transformation", "slaves")
_HISTORIES = ("character_history", "hero_history", "domain_history", "hex_history")
SCREENS = (
    Entry("today", "Today", "white-balance-sunny", "today"),
    Entry(
        "map",
        "Map",
        "hexagon-multiple-outline",
        "maps",
        (
            "land",
            "hex",
            "site",
            "bazaar",
            "new_terrain",
        ),
    ),
    Entry("domain", "Domains", "castle", "domains", ("town",)),
    Entry("character", "Roster", "account-group-outline", "roster"),
    Entry("caster", "Research", "flask-outline", "research", ("project", "sanctum", "sanctum_dungeon")),
    Entry("adventure", "Adventure", "compass-outline", "adventure", _TAB_SUBJECTS),
    Entry("market", "Markets", "scale-balance", "markets", ("venture", "advisor")),
    Entry("syndicate", "Guilds", "domino-mask", "guilds", ("trial",)),
    Entry("world", "World", "earth", "world", (*WORLD_SUBJECTS, "room")),
    Entry("library", "Library", "bookshelf", "library", ("monster", "entry", "new_monster", "new_item")),
    Entry("journal", "Journal", "book-open-page-variant-outline", "journal", _HISTORIES),
    Entry("calendar", "Calendar", "calendar-month-outline", "calendar"),
    Entry("house", "House rules", "gavel", "house_rules"),
)
_SHARED = {entry.subject: entry for entry in SCREENS}
QUALITIES_SCREENS = (
    _SHARED["today"],
    _SHARED["map"],
    Entry("hero", "Roster", "account-group-outline", "qualities.roster"),
    Entry("table", "Table", "dice-d20-outline", "qualities.table"),
    Entry("bestiary", "Monsters", "paw-outline", "qualities.monsters"),
    Entry("gaps", "Lost rules", "puzzle-outline", "qualities.gaps"),
    _SHARED["journal"],
    _SHARED["calendar"],
)
RAILS: dict[str, tuple[Entry, ...]] = {"acks": SCREENS, "qualities": QUALITIES_SCREENS}


def screen_for(subject: str, system: str = "acks") -> Entry:
    rail = RAILS[system]
    return next((entry for entry in rail if subject in (entry.subject, *entry.also_shows)), rail[0])
