"""The screens of the rail. Each package's `screen` module has `create(desk)`, and is imported when first shown."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Subject

_MANUAL_PAGES = {
    "house_rules": "house-rules",
    "maps": "map",
    "today": "window",
    "library": "window",
    "adventure": "travel",
}


class Entry(NamedTuple):
    subject: Subject
    title: str
    symbol: str
    package: str
    also_shows: tuple[Subject, ...] = ()

    @property
    def module(self) -> str:
        return f"{__name__}.{self.package}.screen"

    @property
    def manual_page(self) -> str:
        package = self.package.partition(".")[0]
        return f"{_MANUAL_PAGES.get(package, package)}.md"


class Tab(NamedTuple):
    """A tab of the Adventure screen."""

    subject: Subject
    title: str
    package: str
    needs_party: bool = True
    also_shows: tuple[Subject, ...] = ()  # subjects whose ids are not those of parties

    @property
    def module(self) -> str:
        return f"{__name__}.adventure.{self.package}.tab"


ADVENTURE_TABS: tuple[Tab, ...] = (
    # Getting there
    Tab(Subject.TRAVEL, "Travel", "travel"),
    Tab(Subject.ENCOUNTER, "Encounter", "encounters"),
    Tab(Subject.DELVE, "Dungeon", "delves"),
    # Fighting
    Tab(Subject.COMBAT, "Combat", "combat", needs_party=False),
    Tab(Subject.AFTERMATH, "Aftermath", "aftermath", needs_party=False, also_shows=(Subject.SPOILS,)),
    # The spoils
    Tab(Subject.TREASURE, "Treasure", "treasure", needs_party=False, also_shows=(Subject.HOARD,)),
)
_TAB_SUBJECTS = tuple(subject for tab in ADVENTURE_TABS for subject in (tab.subject, *tab.also_shows))
WORLD_SUBJECTS = (
    Subject.REGION,
    Subject.DUNGEON,
    Subject.WANDERING_MONSTERS,
    Subject.DEMOGRAPHICS,
    Subject.AGING,
    Subject.POISONS,
    Subject.SINKHOLE,
    Subject.TRANSFORMATIONS,
    Subject.SLAVERY,
)
_HISTORIES = tuple(subject for subject in Subject if subject.name.endswith("_HISTORY"))
SCREENS = (
    Entry(Subject.TODAY, "Today", "white-balance-sunny", "today"),
    Entry(
        Subject.MAP,
        "Map",
        "hexagon-multiple-outline",
        "maps",
        (Subject.DOMAIN_ON_MAP, Subject.HEX, Subject.SITE, Subject.MARKET_ON_MAP, Subject.NEW_TERRAIN),
    ),
    Entry(Subject.DOMAIN, "Domains", "castle", "domains", (Subject.TOWN,)),
    Entry(Subject.CHARACTER, "Roster", "account-group-outline", "roster"),
    Entry(
        Subject.CASTER,
        "Research",
        "flask-outline",
        "research",
        (Subject.PROJECT, Subject.SANCTUM, Subject.SANCTUM_DUNGEON),
    ),
    Entry(Subject.ADVENTURE, "Adventure", "compass-outline", "adventure", _TAB_SUBJECTS),
    Entry(Subject.MARKET, "Markets", "scale-balance", "markets", (Subject.VENTURE, Subject.ADVISOR)),
    Entry(Subject.SYNDICATE, "Guilds", "domino-mask", "guilds", (Subject.TRIAL,)),
    Entry(Subject.WORLD, "World", "earth", "world", (*WORLD_SUBJECTS, Subject.ROOM)),
    Entry(
        Subject.LIBRARY,
        "Library",
        "bookshelf",
        "library",
        (Subject.MONSTER, Subject.LIBRARY_ENTRY, Subject.NEW_MONSTER, Subject.NEW_ITEM),
    ),
    Entry(Subject.JOURNAL, "Journal", "book-open-page-variant-outline", "journal", _HISTORIES),
    Entry(Subject.CALENDAR, "Calendar", "calendar-month-outline", "calendar"),
    Entry(Subject.HOUSE_RULES, "House rules", "gavel", "house_rules"),
)
_SHARED = {entry.subject: entry for entry in SCREENS}
QUALITIES_SCREENS = (
    _SHARED[Subject.TODAY],
    _SHARED[Subject.MAP],
    Entry(Subject.HERO, "Roster", "account-group-outline", "qualities.roster"),
    Entry(Subject.QUALITIES_TABLE, "Table", "dice-d20-outline", "qualities.table", (Subject.FOE, Subject.HERO_WEAPON)),
    Entry(Subject.QUALITIES_MONSTER, "Monsters", "paw-outline", "qualities.monsters"),
    Entry(Subject.LOST_RULES, "Lost rules", "puzzle-outline", "qualities.gaps"),
    _SHARED[Subject.JOURNAL],
    _SHARED[Subject.CALENDAR],
)
RAILS: dict[str, tuple[Entry, ...]] = {"acks": SCREENS, "qualities": QUALITIES_SCREENS}


def screen_for(subject: Subject, system: str = "acks") -> Entry:
    rail = RAILS[system]
    return next((entry for entry in rail if subject in (entry.subject, *entry.also_shows)), rail[0])
