"""The screens of the rail. Each package's `screen` module has `create(desk)`, and is imported when first shown.

It may also have `first_uses(book)`: slices of what its first showing would load, for a start that goes straight to it.
"""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Subject

_MANUAL_PAGES = {
    "house_rules": "house-rules",
    "maps": "map",
    "today": "window",
    "library": "library",
    "adventure": "travel",
}


class RailItem(NamedTuple):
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
    Tab(Subject.TREASURE, "Treasure", "treasure", needs_party=False, also_shows=(Subject.HOARD, Subject.HOARD_LOT)),
)
_TAB_SUBJECTS = tuple(subject for tab in ADVENTURE_TABS for subject in (tab.subject, *tab.also_shows))
WORLD_SUBJECTS = (
    Subject.REGION,
    Subject.DUNGEON,
    Subject.DEMOGRAPHICS,
    Subject.SINKHOLE,
    Subject.SLAVERY,
)
_HISTORIES = tuple(subject for subject in Subject if subject.name.endswith("_HISTORY"))
SCREENS = (
    RailItem(Subject.TODAY, "Today", "white-balance-sunny", "today"),
    RailItem(Subject.ORDERS, "Orders", "email-edit-outline", "orders"),
    RailItem(
        subject=Subject.MAP,
        title="Map",
        symbol="hexagon-multiple-outline",
        package="maps",
        also_shows=(Subject.DOMAIN_ON_MAP, Subject.HEX, Subject.SITE, Subject.MARKET_ON_MAP, Subject.NEW_TERRAIN),
    ),
    RailItem(
        subject=Subject.DOMAIN,
        title="Domains",
        symbol="castle",
        package="domains",
        also_shows=(Subject.TOWN, Subject.WORKS, Subject.GARRISON),
    ),
    RailItem(
        subject=Subject.CHARACTER,
        title="Roster",
        symbol="account-group-outline",
        package="roster",
        also_shows=(
            Subject.ITEM,
            Subject.PROFICIENCY,
            Subject.KNOWN_SPELL,
            Subject.HIRELINGS,
            Subject.CREATURE,
            Subject.ESTATE,
            Subject.AGING,
            Subject.POISONS,
            Subject.TRANSFORMATIONS,
        ),
    ),
    RailItem(
        subject=Subject.CASTER,
        title="Research",
        symbol="flask-outline",
        package="research",
        also_shows=(
            Subject.PROJECT,
            Subject.SANCTUM,
            Subject.SANCTUM_DUNGEON,
            Subject.STUDENT,
            Subject.FORMULA,
            Subject.MONSTER_PARTS,
        ),
    ),
    RailItem(
        subject=Subject.ADVENTURE,
        title="Adventure",
        symbol="compass-outline",
        package="adventure",
        also_shows=_TAB_SUBJECTS,
    ),
    RailItem(
        subject=Subject.MARKET,
        title="Markets",
        symbol="scale-balance",
        package="markets",
        also_shows=(Subject.VENTURE, Subject.ADVISOR),
    ),
    RailItem(
        subject=Subject.SYNDICATE,
        title="Guilds",
        symbol="domino-mask",
        package="guilds",
        also_shows=(Subject.TRIAL, Subject.CREW),
    ),
    RailItem(
        subject=Subject.WAR,
        title="War",
        symbol="sword-cross",
        package="war",
        also_shows=(Subject.ARMY, Subject.MUSTER, Subject.BATTLE, Subject.SIEGE, Subject.FRONTIER),
    ),
    RailItem(
        subject=Subject.WORLD,
        title="World",
        symbol="earth",
        package="world",
        also_shows=(*WORLD_SUBJECTS, Subject.ROOM),
    ),
    RailItem(
        subject=Subject.LIBRARY,
        title="Library",
        symbol="bookshelf",
        package="library",
        also_shows=(
            Subject.MONSTER,
            Subject.LIBRARY_ENTRY,
            Subject.NEW_MONSTER,
            Subject.NEW_ITEM,
            Subject.OWN_TABLE,
            Subject.TABLE_ROLL,
            Subject.WANDERING_MONSTERS,
        ),
    ),
    RailItem(
        subject=Subject.JOURNAL,
        title="Journal",
        symbol="book-open-page-variant-outline",
        package="journal",
        also_shows=_HISTORIES,
    ),
    RailItem(Subject.CALENDAR, "Calendar", "calendar-month-outline", "calendar"),
    RailItem(Subject.HOUSE_RULES, "House rules", "gavel", "house_rules"),
)
_SHARED = {entry.subject: entry for entry in SCREENS}
QUALITIES_SCREENS = (
    _SHARED[Subject.TODAY],
    _SHARED[Subject.MAP],
    RailItem(Subject.HERO, "Roster", "account-group-outline", "qualities.roster", also_shows=(Subject.OWN_WEAPON,)),
    RailItem(
        subject=Subject.QUALITIES_TABLE,
        title="Table",
        symbol="dice-d20-outline",
        package="qualities.table",
        also_shows=(Subject.FOE, Subject.HERO_WEAPON),
    ),
    RailItem(Subject.QUALITIES_MONSTER, "Monsters", "paw-outline", "qualities.monsters"),
    RailItem(Subject.LOST_RULES, "Lost rules", "puzzle-outline", "qualities.gaps"),
    _SHARED[Subject.JOURNAL],
    _SHARED[Subject.CALENDAR],
)
JOBS = {  # a screen that is in none of them belongs between games
    "": (Subject.TODAY,),
    "Between games": (),
    "At the table": (Subject.ADVENTURE, Subject.CHARACTER),
    "Preparing": (Subject.MAP, Subject.WORLD, Subject.CALENDAR, Subject.HOUSE_RULES),
    "Looking up": (Subject.LIBRARY, Subject.JOURNAL),
}


def job_of(entry: RailItem) -> str:
    return next((job for job, subjects in JOBS.items() if entry.subject in subjects), "Between games")


_BY_JOB = tuple(sorted(SCREENS, key=lambda entry: list(JOBS).index(job_of(entry))))
RAILS: dict[str, tuple[RailItem, ...]] = {"acks": _BY_JOB, "qualities": QUALITIES_SCREENS}


def screen_for(subject: Subject, system: str = "acks") -> RailItem:
    rail = RAILS[system]
    return next((entry for entry in rail if subject in (entry.subject, *entry.also_shows)), rail[0])
