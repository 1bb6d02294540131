"""Markets: their stock and demand, the routes between them, and monopolies."""

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, table_args


class Demand(Row, table=True):
    """The layers of a market's demand modifiers (ruling R70). Those in bytes have a signed one for each good."""

    __table_args__ = table_args()

    market_id: int = owned_by("market", unique=True)
    features: str  # of its environment: keys between spaces
    land_value: int  # in gp
    race: str
    chosen: bool = False  # whether those three are the judge's, and no longer follow the map
    draw: int = 0  # how often the dice have been rolled again
    dice: bytes
    land: bytes
    routes: bytes
    edits: dict[str, dict[str, int]] = json_column(dict)  # the judge's own figures, by layer and good


class TradeRoute(Row, table=True):
    __table_args__ = table_args(UniqueConstraint("one_id", "other_id"), ends="one_id < other_id", miles="miles >= 0")

    one_id: int = owned_by("market")
    other_id: int = owned_by("market")
    miles: float
    way: str  # "road", "water" or "mixed"
    steps: bytes = b""  # from the one to the other: the side by which each hex is left
    by_hand: bool = False
    closed: bool = False


class RouteSurvey(Row, table=True):
    """What the maps and markets were like when routes were last traced."""

    __table_args__ = table_args()

    fingerprint: int


class Monopoly(Row, table=True):
    __table_args__ = table_args(UniqueConstraint("character_id", "good"))

    character_id: int = owned_by("character")
    good: str


class Market(Row, table=True):
    __table_args__ = table_args(market_class="market_class BETWEEN 1 AND 6")

    name: str
    market_class: int
    people: str = ""  # "dwarven" or "chaotic" markets have troops that others lack
    map_id: int | None = refers_to("hexmap", resets={"col": None, "row": None})
    col: int | None = None
    row: int | None = None


class Stock(Row, table=True):
    """What is left of an item in a month, once it has been rolled for or bought (ruling E8)."""

    __table_args__ = table_args(UniqueConstraint("market_id", "month", "key", "commissioned"))

    market_id: int = owned_by("market")
    month: int
    key: str
    commissioned: bool
    left: int


class Commission(Row, table=True):
    __table_args__ = table_args(quantity="quantity > 0")

    character_id: int = owned_by("character")
    key: str
    quantity: int
    due_day: int
