"""A party's turns in a dungeon."""

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, table_args


class Delve(Row, table=True):
    """A party in a dungeon."""

    __table_args__ = table_args(level="level > 0", turn="turn >= 0")
    __unsearched__ = "It is found by its party, or by its dungeon."

    party_id: int = owned_by("party", unique=True)
    name: str
    level: int = 1
    turn: int = 0  # how many have passed
    active: int = 0  # turns since the last rest
    interrupted: bool = False  # by an encounter, whose turn has yet to be counted
    modifier: int = 0  # to encounter throws
    throws: bool = True
    spare: dict[str, int] = json_column(dict)  # uses left in opened bundles, by kind of light
    tried: list[str] = json_column(list)  # the throws that each character has had, at each spot that the judge named
    floor_id: int | None = refers_to("floor")  # if it is on a plan
    x: int = 0
    y: int = 0
    room_id: int | None = refers_to("room")
    paced: float = 0  # how much of the next turn has gone in walking
    food: int = 0  # these two are for a party that is on no map, and so has no journey to count them
    hungry_days: int = 0

    @property
    def square(self) -> tuple[int, int]:
        return self.x, self.y


class MarchingPlace(Row, table=True):
    """Where the judge has put a character in the marching order, from the front."""

    __table_args__ = table_args()

    character_id: int = owned_by("character", unique=True)
    place: int


class SpentChance(Row, table=True):
    """A throw that a character has had at some spot of a plan, and may not have again."""

    __table_args__ = table_args()

    floor_id: int = owned_by("floor")
    character_id: int = owned_by("character")
    task: str
    spot: str
    level: int  # the character's, at the time
