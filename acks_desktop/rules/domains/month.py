"""A month of domains and their towns, in the order of ruling R02. Closing a month and forecasting both use it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import Ints, Many, lookup
from acks_desktop.rules.domains import morale, towns
from acks_desktop.rules.domains.accounts import Accounts, monthly_accounts
from acks_desktop.rules.domains.holding import Borough, Holding, People
from acks_desktop.rules.domains.morale import Conduct, MoraleFactors, Season
from acks_desktop.rules.domains.population import monthly_growth
from acks_desktop.rules.tables.domains import DomainRules


class Lands(NamedTuple):
    """Domains and towns. `lieges` and `seats` are rows of `holding`: each domain's liege or -1, each town's domain."""

    holding: Holding
    lieges: Ints
    towns: Borough
    seats: Ints
    fixed: Mapping[str, Ints]  # the judge's amounts by line, with -1 for none

    def accounts(self, rules: DomainRules) -> Accounts:
        return monthly_accounts(self.holding, rules, self.lieges, self.fixed)


def following(lands: Lands, liege_ids: Ints, old: DomainRules, new: DomainRules) -> Lands:
    """Rates that were the usual ones under the old rules become the usual ones under the new."""

    def followed(rates: Ints, was: Many, now: Many) -> Ints:
        return np.where(rates == was, now, rates)

    own = lands.holding
    garrisons = (lookup(rules.classifications, own.classification, "garrison") for rules in (old, new))
    holding = own._replace(
        tax_rate=followed(own.tax_rate, old.usual_tax, new.usual_tax),
        liege_rate=followed(own.liege_rate, old.liege_tax, new.liege_tax) * (liege_ids > 0),
        garrison_rate=followed(own.garrison_rate, *garrisons),
    )
    in_towns = followed(lands.towns.garrison_rate, old.towns.garrison, new.towns.garrison)
    return lands._replace(holding=holding, towns=lands.towns._replace(garrison_rate=in_towns))


class Fortune(NamedTuple):
    """What became of the people. `modifier` is None unless they rolled for morale."""

    conduct: Conduct
    families: Ints
    morale: Ints
    season: Season
    modifier: Many = None


def conduct_of(lands: Lands, accounts: Accounts, rules: DomainRules) -> tuple[Conduct, Conduct]:
    """Of the domains, and of the towns. A garrison guards the towns first, as far as their own orders go."""
    holding = lands.holding
    seats = lands.seats
    guard = np.maximum(0, accounts.garrison + holding.unpaid_wages - holding.absent_wages)
    in_town = np.minimum(guard, holding.urban_garrison)
    each = np.where(holding.families > 0, (guard - in_town) // np.maximum(holding.families, 1), holding.garrison_rate)
    normal = lookup(rules.classifications, holding.classification, "garrison") + holding.garrison_extra
    festivals = holding.festivals_held + holding.festivals_given * rules.lords_festival_counts
    missed = 1 - holding.pays_tithe
    met = np.where(holding.urban_garrison > 0, in_town / np.maximum(holding.urban_garrison, 1), 1)[seats]
    town_gap = (lands.towns.garrison_rate * met).astype(np.int64) - rules.towns.garrison
    return (
        Conduct(each - normal, holding.tax_rate - rules.usual_tax, festivals, missed),
        Conduct(town_gap, np.zeros_like(town_gap), festivals[seats], missed[seats]),
    )


def fare(
    people: People,
    invested: Ints,
    conduct: Conduct,
    season: Season,
    standing: MoraleFactors | None,
    dice: Callable[[str, int], BulkDice],
    rules: DomainRules,
) -> Fortune:
    """Population, and then morale if there is a `standing`, as at a season's end. `dice` takes a purpose and sides."""
    families = monthly_growth(people, invested, dice("population", rules.growth.die), rules).closing
    season = morale.with_month(season, morale.month_of(people, families, conduct))
    if standing is None:
        return Fortune(conduct, families, people.morale, season)
    after, modifier = morale.roll_morale(people, season, standing, dice("morale", rules.morale.die), rules)
    return Fortune(conduct, families, after, season, modifier)


def settled(lands: Lands, rules: DomainRules) -> Lands:
    """With what towns take from their domains, and what domains take from their towns, worked out afresh."""
    holding = lands.holding
    seats = lands.seats
    boroughs = lands.towns._replace(
        race=holding.race[seats], adventuring=holding.adventuring[seats], secured=holding.secured[seats]
    )
    boroughs = towns.with_room(boroughs, rules)
    return lands._replace(holding=towns.with_towns(holding, boroughs, seats, rules), towns=boroughs)
