"""Domains and their towns, and their closed months."""

from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field

from acks_desktop.store.tables.overrides import NO_REASON_GIVEN
from acks_desktop.store.tables.row import Row, json_column, owned_by, owns, refers_to, secret, table_args

_AMOUNTS_ALONE = (
    f"(SELECT json_group_object(key, json_array(json_extract(value, '$[0]'), {NO_REASON_GIVEN}))"
    " FROM json_each(overrides))"
)


class Domain(Row, table=True):
    """Money is copper. Land, tax and garrison are for each family; `liege_rate` is hundredths of a percent."""

    __table_args__ = table_args(
        families="typeof(families) = 'integer' AND families >= 0",
        land="unplaced_hexes >= 0 AND stronghold >= 0",
        liege="liege_id != id",
    )
    __secrets__ = (secret("notes"),)

    name: str
    name_key: str = Field(unique=True)
    liege_id: int | None = refers_to("domain")
    ruler_id: int | None = refers_to("character")
    purse_id: int = owns("purse")
    classification: str
    race: str = "human"
    alignment: str = ""  # empty while the people share their ruler's
    unplaced_hexes: float = 0  # land that is on no map, in 6-mile hexes
    families: int
    morale: int = 0
    stronghold: int
    land_rate: int
    tax_rate: int
    garrison_rate: int
    liege_rate: int
    pays_tithe: bool = True
    festivals: int  # each season
    investment: int = 0  # each month
    adventuring: bool = False
    new_religion: bool = False  # until the season's morale roll
    rebel_hero: int = 0  # the level of the hero who leads a revolt
    attacked: bool = False  # until the month closes
    followed: bool = True  # or else in the background, and held near `anchor` families (ruling R81)
    anchor: int = 0
    unsettled: bool = False  # new land, whose settlers come with its first stronghold
    spared: bool = False  # the liege asks nothing, and grants nothing, unless the judge says so
    title: str = ""
    notes: str = ""


class Town(Row, table=True):
    """Its place on a map is its market's."""

    __table_args__ = table_args(size="typeof(families) = 'integer' AND families >= 0 AND invested >= 0")

    domain_id: int = owned_by("domain")
    market_id: int = owned_by("market", unique=True)
    name: str
    families: int
    anchor: int  # counts only while its domain is in the background
    morale: int = 0
    invested: int
    investment: int = 0  # each month
    garrison_rate: int


class DomainEffect(Row, table=True):
    """Something that lasts. Land and garrison are copper a family; `shifted` is how far the morale score moved."""

    __table_args__ = table_args(UniqueConstraint("domain_id", "key"))

    domain_id: int = owned_by("domain")
    key: str
    label: str
    land: int = 0
    morale: int = 0
    shifted: int = 0
    garrison: int = 0
    laborers: int = 0
    last_month: int | None = None


class MonthOrder(Row, table=True):
    """The judge's amount for one line of the open month. With no value, the payment is skipped."""

    __table_args__ = table_args(UniqueConstraint("domain_id", "key"))
    __secrets__ = (secret("reason", seems=NO_REASON_GIVEN),)

    domain_id: int = owned_by("domain")
    key: str
    value: int | None
    reason: str


class ClosedMonth(Row, table=True):
    """The domain rules are kept with the month, so that its statements are explained by the rules of their day."""

    __table_args__ = table_args()

    number: int = Field(unique=True)
    rules: dict[str, Any] = json_column(dict)
    house_rules: dict[str, Any] = json_column(dict)  # by key, those that its statements are marked with


class Statement(Row, table=True):
    """What one domain's month came to. The rest of its figures are in the month's `StatementColumn`s.

    It outlives its domain, as they do. Its one index starts with the month, so that closing a month only appends.
    """

    __table_args__ = table_args(UniqueConstraint("month", "domain_id"))
    __secrets__ = (secret("overrides", when="json_type(overrides) = 'object'", seems=_AMOUNTS_ALONE),)

    month: int
    domain_id: int
    secured: bool
    investment: int
    cash: int
    families_after: int
    morale_after: int
    overrides: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # by line: the amount, and the reason
    details: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # by line: its parts; and the ruler's XP


class StatementColumn(Row, table=True):
    """One figure of a closed month, for every domain or every town in the order of the column named `id`.

    `packed` is the bytes of an array of NumPy's type `kind`, compressed by zlib. A column of zeros is left out.
    """

    __table_args__ = table_args(UniqueConstraint("month", "of_towns", "name"))
    __unsearched__ = "The name is a key, which nobody sees."

    month: int
    of_towns: bool
    name: str
    kind: str
    packed: bytes


class Bond(Row, table=True):
    """A favor or duty of a vassal domain. One that does not last is kept until its month closes."""

    __table_args__ = table_args()

    domain_id: int = owned_by("domain")
    kind: str
    month: int
    last_month: int | None = None
    amount: int = 0
    why: str = ""
    detail: str = ""  # the title, or the merchandise


class Correction(Row, table=True):
    """What a figure should have been in a closed month. Its money has moved, so a later correction starts from it."""

    __table_args__ = table_args()

    domain_id: int = owned_by("domain")
    month: int
    field: str
    value: int
