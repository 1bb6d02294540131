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
    troop_wages: Many  # what the troops stationed here are worth a month
    unpaid_wages: Many  # the part of that which is not paid, such as followers
    absent_wages: Many = 0  # the part that is away while the domain is attacked (ruling R32)
    anchor: Many = 0  # the families at which a background domain is held (ruling R81)

    land_shift: Many = 0  # these four are lasting effects and favors
    laborers: Many = 0  # families that add to land revenue alone
    garrison_extra: Many = 0
    festivals_given: Many = 0

    urban_families: Many = 0  # these four are sums over its towns; a hamlet adds nothing
    urban_revenue: Many = 0
    urban_garrison: Many = 0
    urban_order: Many = 0

    other_income: Many = 0  # the judge's own lines
    other_outlay: Many = 0

    fielded_wages: Many = 0  # of the unlisted troops who are in an army


class Borough(NamedTuple):
    """Towns at the opening of a month. One grows and rolls for morale as a domain does."""

    families: Many
    morale: Many
    race: Many
    garrison_rate: Many
    invested: Many  # in all, before this month
    investment_order: Many
    adventuring: Many
    secured: Many
    anchor: Many = 0
    most_families: Many = 0


People = Holding | Borough
