"""Where a party is and how it fares, what it meets, and its turns in a dungeon."""

from typing import Any

from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import OnHex
from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class Journey(OnHex, table=True):
    """A party on a map. Its hex is where it truly is; its route starts from where it believes that it is."""

    __table_args__ = table_args(stores="food >= 0 AND water >= 0 AND followers >= 0")

    party_id: int = refers_to("party", unique=True)
    believed_col: int
    believed_row: int
    route: list[list[int]] = json_column(list)  # the hexes still to enter
    progress: float = 0  # how much of the way into the next hex is done
    unmapped: list[list[int]] = json_column(list)  # hexes that were crossed while lost
    away: bool = False

    means: str = "foot"  # or "mounted", "wagons", "air", or a vessel's key
    feet: int | None = None  # the speed of flight, or the judge's own figure for the party's speed
    flyer_dice: int | None = None  # the Hit Dice of each winged mount
    flyers: int = 1
    followers: int = 0  # who are not on the roster
    hirelings: bool = False  # whether the members' mercenaries come too, and their mariners if it is afloat
    forced: bool = False
    foraging: bool = False
    familiar: bool = False  # to an explorer
    navigator: bool = False  # a hired one
    prevailing: str = "west"
    throws: str = "book"  # for encounters; or "daily" or "none"
    counts_supplies: bool = True
    hull: int | None = None  # the vessel's structural hit points, if not the most for its kind
    hull_damage: int = 0

    food: int = 0  # days for one person, apart from the rations on the sheets
    water: int = 0
    water_carried: int = 0  # when every skin and cask is full
    hunger: dict[str, int] = json_column(dict)  # days without food, by character id
    parched: list[int] = json_column(list)  # the characters who had no water yesterday
    days_out: int = 0  # since the last settlement
    salt_days: int = 0  # at sea without fresh food
    scurvy: int = 0  # the points that it has cost
    fresh_days: int = 0

    toiled_day: int | None = None  # the latest that was not one of rest
    marched: int = 0  # these three count days since a rest
    forced_days: int = 0
    weariness: int = 0

    day: int | None = None  # the latest that was played, which the rest of these describe
    doing: str = ""  # "travel", "rest", or a way of finding food
    watered: bool = False
    spent: float = 0  # of a day's travel
    navigated: bool = False
    astray: int | None = None  # the face of the hex by which it keeps leaving, if it is lost
    thrown: bool = False  # for an encounter
    unthrown: float = 0  # miles of wilderness that have had no throw
    wind: int | None = None  # the face of the d20
    wind_from: str = ""

    @property
    def cell(self) -> Cell:
        return self.col, self.row

    @property
    def believed(self) -> Cell:
        return self.believed_col, self.believed_row

    @property
    def is_lost(self) -> bool:
        return self.cell != self.believed

    @property
    def ahead(self) -> list[Cell]:
        return [(col, row) for col, row in self.route]


class Encounter(Row, table=True):
    """It keeps its dice and modifiers, from which distance, surprise and reaction are explained."""

    __table_args__ = table_args()

    party_id: int = refers_to("party")
    day: int
    title: str
    place: str  # in words
    setting: str  # "wilderness", "sea" or "dungeon"
    terrain: str = ""
    map_id: int | None = refers_to("hexmap", optional=True)
    col: int = 0
    row: int = 0
    members: list[dict[str, Any]] = json_column(list)  # each with its whole stat block
    npcs: list[dict[str, Any]] = json_column(list)
    in_lair: bool = False
    pinned: bool = False
    hoard_id: int | None = None  # which may since have been shared out and deleted
    owns_hoard: bool = True  # it was rolled with the encounter, and has not been fought for
    account: list[str] = json_column(list)
    chased: bool = False  # or fought: surprise is over
    latest: str = ""  # what came of the last attempt to get away
    outcome: str = ""  # empty while it is open

    distance_dice: str = ""
    distance_roll: int = 0
    height: int = 0
    elevation: int = 0
    party_die: int = 0
    party_modifier: int = 0
    foe_die: int = 0
    foe_modifier: int = 0
    forewarned: str = ""  # why the foes cannot be surprised
    reaction_roll: int = 0
    reaction_modifier: int = 0
    steps: int = 0  # how far the dungeon level is below the monsters' own
    speaker: int | None = None  # a character's id; the one with the best bonus speaks if it names nobody

    @property
    def tab(self) -> str:
        """In whose log it belongs."""
        return "dungeon" if self.setting == "dungeon" else "travel"


class Delve(Row, table=True):
    """A party in a dungeon."""

    __table_args__ = table_args(level="level > 0", turn="turn >= 0")

    party_id: int = refers_to("party", unique=True)
    name: str
    level: int = 1
    turn: int = 0  # how many have passed
    active: int = 0  # turns since the last rest
    interrupted: bool = False  # by an encounter, whose turn has yet to be counted
    modifier: int = 0  # to encounter throws
    throws: bool = True
    spare: dict[str, int] = json_column(dict)  # uses left in opened bundles, by kind of light
    tried: list[str] = json_column(list)  # the throws that each character has had, at each named spot


class Timer(Row, table=True):
    """A light, a spell or anything else that lasts some turns."""

    __table_args__ = table_args()

    delve_id: int = refers_to("delve")
    name: str
    ends: int  # when so many turns have passed
    light_feet: int = 0
    kind: str = ""  # of light
    condition_id: int | None = None  # that ends with it, unless the judge has already ended that
