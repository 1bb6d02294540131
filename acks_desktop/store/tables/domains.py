"""Domains and their towns, and their closed months."""

from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class Domain(Row, table=True):
    """Money is copper. Land, tax and garrison are for each family; `liege_rate` is hundredths of a percent."""

    __table_args__ = table_args(
        families="typeof(families) = 'integer' AND families >= 0",
        land="unplaced_hexes >= 0 AND stronghold >= 0",
        liege="liege_id != id",
    )

    name: str
    name_key: str = Field(unique=True)
    liege_id: int | None = refers_to("domain", optional=True)
    ruler_id: int | None = refers_to("character", optional=True)
    purse_id: int = refers_to("purse", unique=True)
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

    domain_id: int = refers_to("domain")
    market_id: int = refers_to("market", unique=True)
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

    domain_id: int = refers_to("domain")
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

    domain_id: int = refers_to("domain")
    key: str
    value: int | None
    reason: str


class ClosedMonth(Row, table=True):
    """The domain rules are kept with the month, so that its statements are explained by the rules of their day."""

    __table_args__ = table_args()

    number: int = Field(unique=True)
    rules: dict[str, Any] = json_column(dict)
    house_rules: dict[str, Any] = json_column(dict)  # by key, those that its statements are marked with


class Fortunes(Row):
    """A month of a domain's or a town's people: how it opened, how it was governed, the dice and their results."""

    month: int
    domain_id: int
    families: int
    morale: int
    race: str
    adventuring: bool
    secured: bool
    most_families: int
    anchor: int

    garrison_gap: int
    tax_gap: int
    festivals: int
    missed_tithes: int

    population_dice: bytes
    families_after: int
    morale_after: int
    morale_dice: bytes | None = None  # these four at a season's end only
    base_morale: int | None = None
    at_odds: bool | None = None
    new_religion: bool | None = None


class Statement(Fortunes, table=True):
    """One domain's month: the fields of `Holding`, then those of `Accounts`.

    It outlives its domain, since it explains the liege's revenue. Its one index starts with the month, so that closing
    a month only appends.
    """

    __table_args__ = table_args(UniqueConstraint("month", "domain_id"))

    liege_id: int | None = None
    classification: str
    land_rate: int
    tax_rate: int
    garrison_rate: int
    stronghold: int
    liege_rate: int
    pays_tithe: bool
    investment_order: int
    festivals_held: int
    troop_wages: int
    unpaid_wages: int
    absent_wages: int
    land_shift: int
    laborers: int
    garrison_extra: int
    festivals_given: int
    urban_families: int
    urban_revenue: int
    urban_garrison: int
    urban_order: int
    other_income: int
    other_outlay: int

    land: int
    services: int
    taxes: int
    urban: int
    vassals: int
    other_revenue: int
    garrison: int
    upkeep: int
    urban_upkeep: int
    liege_tax: int
    tithe: int
    festival: int
    investment: int
    urban_investment: int
    other_costs: int
    cash: int

    overrides: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # by line: the amount, and the reason
    details: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # by line: its parts; and the ruler's XP


class TownStatement(Fortunes, table=True):
    """One town's month: the fields of `Borough`. Its money is in its domain's statement."""

    __table_args__ = table_args(UniqueConstraint("month", "domain_id", "town_id"))

    town_id: int
    garrison_rate: int
    invested: int
    investment_order: int
