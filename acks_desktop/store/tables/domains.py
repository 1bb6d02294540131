"""Domains, and their closed months."""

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
    notes: str = ""


class ClosedMonth(Row, table=True):
    """The domain rules are kept with the month, so that its statements are explained by the rules of their day."""

    __table_args__ = table_args()

    number: int = Field(unique=True)
    rules: dict[str, Any] = json_column(dict)


class Statement(Row, table=True):
    """One domain's month: the fields of `Holding`, then those of `Accounts`, then the dice and their results.

    It outlives its domain, since it explains the liege's revenue. Its one index starts with the month, so that closing
    a month only appends.
    """

    __table_args__ = table_args(UniqueConstraint("month", "domain_id"))

    month: int
    domain_id: int
    liege_id: int | None = None

    families: int
    morale: int
    classification: str
    race: str
    land_rate: int
    tax_rate: int
    garrison_rate: int
    stronghold: int
    liege_rate: int
    pays_tithe: bool
    adventuring: bool
    investment_order: int
    festivals_held: int
    secured: bool
    most_families: int
    troop_wages: int
    unpaid_wages: int

    land: int
    services: int
    taxes: int
    vassals: int
    garrison: int
    upkeep: int
    liege_tax: int
    tithe: int
    festival: int
    investment: int
    cash: int

    population_dice: bytes
    families_after: int
    morale_after: int
    morale_dice: bytes | None = None  # these four at a season's end only
    base_morale: int | None = None
    at_odds: bool | None = None
    new_religion: bool | None = None
    overrides: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # by line: the amount, and the reason
