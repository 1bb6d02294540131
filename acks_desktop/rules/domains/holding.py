"""What the rules need to know of a domain."""

from typing import NamedTuple

from acks_desktop.core.columns import Many


class Holding(NamedTuple):
    """Domains at the opening of a month (ruling R03). Rates are copper for each family.

    The month's rules work on every domain at once, because an empire has 56,000. The `explain_` functions take one
    row, and turn it into lines on demand.
    """

    families: Many
    morale: Many
    classification: Many
    race: Many
    land_rate: Many
    tax_rate: Many
    garrison_rate: Many
    stronghold: Many
    liege_rate: Many  # 0 without a liege
    pays_tithe: Many
    adventuring: Many
    investment_order: Many
    festivals_held: Many  # this month
    secured: Many
    most_families: Many
