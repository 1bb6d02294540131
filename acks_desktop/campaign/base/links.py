"""What the window can be asked to show."""

from enum import StrEnum
from typing import NamedTuple


class Subject(StrEnum):
    """What a link leads to. The values are saved in campaigns, so they never change.

    A comment says whose id goes with a subject, where its name does not.
    """

    TODAY = "today"
    CALENDAR = "calendar"  # a day
    ORDERS = "orders"
    HOUSE_RULES = "house"

    JOURNAL = "journal"  # a line
    CHARACTER_HISTORY = "character_history"
    DOMAIN_HISTORY = "domain_history"
    HERO_HISTORY = "hero_history"
    HEX_HISTORY = "hex_history"
    MARKET_HISTORY = "market_history"
    PARTY_HISTORY = "travel_history"
    SYNDICATE_HISTORY = "syndicate_history"
    VENTURE_HISTORY = "venture_history"

    MAP = "map"
    HEX = "hex"  # its map, column and row in one number
    SITE = "site"
    DOMAIN_ON_MAP = "land"
    MARKET_ON_MAP = "bazaar"
    NEW_TERRAIN = "new_terrain"

    DOMAIN = "domain"
    TOWN = "town"
    WORKS = "works"
    GARRISON = "garrison"  # a band of hirelings

    CHARACTER = "character"
    ESTATE = "estate"  # a character
    ITEM = "item"
    PROFICIENCY = "proficiency"  # one rank
    KNOWN_SPELL = "known_spell"
    HIRELINGS = "hirelings"
    CREATURE = "creature"

    CASTER = "caster"  # a character
    SANCTUM = "sanctum"  # a character
    SANCTUM_DUNGEON = "sanctum_dungeon"  # a character
    PROJECT = "project"
    STUDENT = "student"
    FORMULA = "formula"
    MONSTER_PARTS = "monster_parts"

    ADVENTURE = "adventure"
    TRAVEL = "travel"  # a party
    ENCOUNTER = "encounter"  # a party
    DELVE = "dungeon"  # a party
    COMBAT = "combat"  # a party
    AFTERMATH = "aftermath"  # a party
    SPOILS = "spoils"  # a hoard
    TREASURE = "treasure"
    HOARD = "hoard"
    HOARD_LOT = "hoard_lot"

    MARKET = "market"
    VENTURE = "venture"
    ADVISOR = "advisor"  # a market

    SYNDICATE = "syndicate"
    CREW = "crew"
    TRIAL = "trial"  # a syndicate

    WAR = "war"
    MUSTER = "muster"  # a domain
    ARMY = "army"
    BATTLE = "battle"
    SIEGE = "siege"
    FRONTIER = "frontier"

    WORLD = "world"
    REGION = "region"  # a locale
    DUNGEON = "delving"  # a locale
    ROOM = "room"
    WANDERING_MONSTERS = "wandering"
    DEMOGRAPHICS = "people"
    AGING = "age"
    POISONS = "poison"
    SINKHOLE = "sinkhole"
    TRANSFORMATIONS = "transformation"
    SLAVERY = "slaves"

    LIBRARY = "library"
    LIBRARY_ENTRY = "entry"
    MONSTER = "monster"
    NEW_MONSTER = "new_monster"
    NEW_ITEM = "new_item"
    OWN_TABLE = "own_table"
    TABLE_ROLL = "table_roll"  # one of the judge's tables, to be rolled beside the screen

    HERO = "hero"
    OWN_WEAPON = "own_weapon"  # on its bearer's sheet
    QUALITIES_TABLE = "table"
    FOE = "foe"
    HERO_WEAPON = "weapon"
    QUALITIES_MONSTER = "bestiary"
    LOST_RULES = "gaps"


class Link(NamedTuple):
    """Something that the window can show: a domain, a character, a caster's queue, a map, or a screen by its name."""

    subject: Subject
    id: int | None = None


def stored_link(subject: str, row_id: int | None = None) -> Link | None:
    """A link as it was saved. A subject that is empty or unknown leads nowhere."""
    try:
        return Link(Subject(subject), row_id)
    except ValueError:
        return None


class Notice(NamedTuple):
    text: str
    link: Link | None = None
    day: int | None = None
