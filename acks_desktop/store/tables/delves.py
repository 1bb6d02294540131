"""A party's turns in a dungeon."""

from acks_desktop.store.tables.row import Row, json_column, owned_by, table_args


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
    tried: list[str] = json_column(list)  # the throws that each character has had, at each named spot
