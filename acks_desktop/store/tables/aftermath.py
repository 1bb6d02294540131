"""What a party has won but not yet shared."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, owned_by, refers_to, table_args


class Spoil(Row, table=True):
    """Defeated monsters, loot on the road, a hoard that is home, other treasure, or the proceeds of a sale."""

    __table_args__ = table_args(number="number > 0", worth="xp >= 0 AND value >= 0")
    __unsearched__ = "It lasts only until the spoils are shared."

    party_id: int | None = refers_to("party")
    kind: str
    name: str
    number: int = 1
    xp: int = 0  # for each
    value: int = 0  # copper, to be divided
    hoard_id: int | None = owned_by("hoard", optional=True, unique=True)
    monster_key: str = ""
    abilities: int = 0
    carcasses: int = 0  # whose parts have not been taken


class Share(Row, table=True):
    """What the judge has set instead of a character's usual shares, in hundredths of a percent."""

    __table_args__ = table_args()

    character_id: int | None = owned_by("character", optional=True, unique=True)
    party_id: int | None = owned_by("party", optional=True, unique=True)  # for its own purse
    treasure: int | None = None
    xp: int | None = None


class Reserve(Row, table=True):
    __table_args__ = table_args(xp="xp >= 0")

    player: str = Field(unique=True)
    xp: int = 0
    has_inherited: bool = False
