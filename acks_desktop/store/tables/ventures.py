"""Caravans and ships, their cargoes, and their visits to markets."""

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, json_column, owned_by, owns, refers_to, table_args


class Venture(Row, table=True):
    """One with a `quick` kind is only that row of the book's table, and earns its average each month."""

    __table_args__ = table_args(moving="arrive_day IS NULL OR arrive_day >= left_day")

    name: str
    purse_id: int = owns("purse")
    leader_id: int | None = refers_to("character")
    quick: str = ""
    rig: dict[str, int] = json_column(dict)
    crew: dict[str, int] = json_column(dict)
    meets_monsters: bool = True
    stops_for: str = "danger"  # which of its meetings stop the clock
    takes_chances: bool = True  # with the wind, and with losing its way

    market_id: int | None = refers_to("market")  # where it is, or where it set out from
    bound_id: int | None = refers_to("market")
    miles: float | None = None  # to there, if the judge has given them
    left_day: int | None = None  # these four while it travels
    arrive_day: int | None = None
    travelled_day: int | None = None  # the last for which encounters have been thrown
    lag: float = 0  # the part of a day by which it is behind `arrive_day`
    route: list[list[int]] = json_column(list)
    navigation: list[str] = json_column(list)  # of each step of the route, as a `Passage` has it
    paid_day: int | None = None  # to which its running costs are paid, during an expedition
    on_orders: bool = False  # it leaves when its dealing is done, and enters the market that it reaches
    takes_customers: bool = False  # as it leaves on orders


class VenturePartner(Row, table=True):
    """A character who goes along, besides the leader."""

    __table_args__ = table_args(UniqueConstraint("venture_id", "character_id"))

    venture_id: int = owned_by("venture")
    character_id: int = owned_by("character")


class TourStop(Row, table=True):
    """A market at which a venture that follows the advisor has still to deal. They come in the order of their ids."""

    __table_args__ = table_args(weeks="weeks >= 0")

    venture_id: int = owned_by("venture")
    market_id: int = owned_by("market")
    weeks: int  # of waiting for merchants
    leave_day: int | None = None  # once it is there


class Escort(Row, table=True):
    """A party that stands for a venture, from when it meets something until the clock moves."""

    __table_args__ = table_args()

    venture_id: int = owned_by("venture", unique=True)
    party_id: int = owned_by("party", unique=True)
    hands: int  # all who are not on the roster
    feet: int  # its speed, a turn by land or a round at sea


class Escorter(Row, table=True):
    """A character in an escort, and the party to go back to."""

    __table_args__ = table_args()

    escort_id: int = owned_by("escort")
    character_id: int = owned_by("character")
    party_id: int | None = refers_to("party")


class Expedition(Row, table=True):
    """The goods are at cost. Whatever else came in or went out is in the venture's bookings."""

    __table_args__ = table_args()

    venture_id: int = owned_by("venture")
    began: int
    ended: int | None = None
    goods_given: int = 0  # put aboard without a purchase
    goods_sold: int = 0
    goods_lost: int = 0
    profit: int | None = None
    shares: str = ""  # who had what, in words
    forecast: int | None = None  # the profit that the advisor expected of the tours that were followed


class Cargo(Row, table=True):
    """A lot of the manifest (ruling R68)."""

    __table_args__ = table_args(size="loads > 0 AND cost >= 0")

    venture_id: int = owned_by("venture")
    ware: str
    loads: int
    cost: int  # of all of them
    source: str
    day: int


class Visit(Row, table=True):
    """A venture's latest stay in a market (ruling R64)."""

    __table_args__ = table_args(UniqueConstraint("venture_id", "market_id"))

    venture_id: int = owned_by("venture")
    market_id: int = owned_by("market")
    day: int
    left_day: int | None = None
    days_away: int = 0  # between leaving and coming back
    review_day: int  # when its prices may next change
    is_home: bool = False
    sneaked: bool = False
    toll_to_sell: int = 0  # what more is due at the first sale
    customs: int  # percent
    prices: dict[str, list[int]] = json_column(
        dict
    )  # by good: the roll, demand, the judge's modifier, months unchanged


class Merchant(Row, table=True):
    __table_args__ = table_args(size="loads >= 0 AND dealt >= 0")

    visit_id: int = owned_by("visit")
    day: int  # of arrival
    ware: str
    loads: int
    dealt: int = 0
    state: str = ""  # "persuaded" or "lost", after the one roll


class TradeOrder(Row, table=True):
    """What is left of an order to buy or sell, which waits for the next merchants."""

    __table_args__ = table_args(size="loads > 0")

    visit_id: int = owned_by("visit")
    ware: str
    loads: int
    price: int | None = None  # the worst that will do
    selling: bool
    day: int = 0  # when they come


class LaterOrder(Row, table=True):
    """For the market to which a venture is bound: to deal in a ware there, or else to go on to a `goal`."""

    __table_args__ = table_args(size="loads > 0")

    venture_id: int = owned_by("venture")
    market_id: int = owned_by("market")
    ware: str = ""  # with none and no goal, all that is aboard is sold
    loads: int | None = None  # or all that are aboard
    price: int | None = None  # the worst that will do
    selling: bool = True
    goal_id: int | None = owned_by("market", optional=True)


class Shipment(Row, table=True):
    """A passenger, or with `loads` a shipping contract. It belongs to a visit until it is taken aboard."""

    __table_args__ = table_args()

    venture_id: int = owned_by("venture")
    visit_id: int | None = owned_by("visit", optional=True)
    day: int
    loads: int = 0
    far_miles: int = 0  # set if it is for a distant market of the customer's choosing
    refused: bool = False
    destination_id: int | None = refers_to("market")
    stone: int = 0
    fee: int = 0
    paid: int = 0
