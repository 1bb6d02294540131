"""Where a party is, and how it fares."""

from sqlalchemy import UniqueConstraint

from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import OnHex
from acks_desktop.store.tables.row import Row, json_column, owned_by, secret, secret_rows, table_args


class Journey(OnHex, table=True):
    """A party on a map. Its hex is where it truly is; its route starts from where it believes that it is."""

    __table_args__ = table_args(stores="food >= 0 AND water >= 0 AND followers >= 0")
    __secrets__ = (
        secret("col", seems="believed_col"),
        secret("row", seems="believed_row"),
        secret("route", "unmapped"),  # a route would betray the land that it bends round
    )

    party_id: int = owned_by("party", unique=True)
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


class Privation(Row, table=True):
    """A traveller who went without food or water on the latest day that was played."""

    __table_args__ = table_args(UniqueConstraint("journey_id", "character_id"), lacks="hungry_days > 0 OR parched")

    journey_id: int = owned_by("journey")
    character_id: int = owned_by("character")
    hungry_days: int = 0
    parched: bool = False


class Footstep(OnHex, table=True):
    """A hex that a party truly entered."""

    __table_args__ = table_args()
    __secrets__ = (secret_rows(),)  # a lost party does not know where it has been

    party_id: int = owned_by("party")
    day: int
    is_start: bool = False  # it was put there, and did not walk
