"""What the rules need to know of a domain."""

from typing import NamedTuple


class Holding(NamedTuple):
    """A domain at the opening of a month (ruling R03). Rates are copper for each family.

    This and the month's results are tuples of plain numbers, because an empire has 56,000 of each. The `explain_`
    functions turn them into lines on demand.
    """

    families: int
    morale: int
    classification: str
    race: str
    land_rate: int
    tax_rate: int
    garrison_rate: int
    stronghold: int
    liege_rate: int  # 0 without a liege
    pays_tithe: bool
    adventuring: bool
    investment_order: int
    festivals_held: int  # this month
    secured: bool
    most_families: int
