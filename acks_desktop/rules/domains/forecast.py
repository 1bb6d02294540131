"""Many futures of one domain at once: each run is another set of rows for the month's own rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import Ints, Many, pick
from acks_desktop.rules.domains import limits, morale, towns
from acks_desktop.rules.domains.accounts import average_month, festivals_due, income_for_xp
from acks_desktop.rules.domains.month import Lands, conduct_of, fare, settled
from acks_desktop.rules.domains.morale import MoraleFactors, Season
from acks_desktop.rules.tables.domains import DomainRules

T = TypeVar("T", bound=tuple[Many, ...])


class Known(NamedTuple):
    """What is already settled for the domain in one month to come."""

    besides: int = 0  # money outside its statement
    special_tax: int = 0  # for each family of its realm
    built: int = 0
    settlers: int = 0
    morale_freed: int = 0  # from the score and from the base, as effects end with this month
    base_freed: int = 0
    holding: tuple[tuple[str, int], ...] = ()  # fields that have these values


class Outset(NamedTuple):
    """A domain, at `row`, with whatever part of its realm is run beside it."""

    lands: Lands
    row: int
    hexes: Many
    festivals: Ints
    festivals_so_far: Ints
    seasons: tuple[Season, Season]  # of the domains, and of the towns
    standing: MoraleFactors
    month_of_season: int
    months_in_season: int
    treasury: int
    families_left_out: int = 0


class Futures(NamedTuple):
    """A row for today and for each month's close, and a column for each run."""

    families: Ints
    treasury: Ints
    morale: Ints
    income: Ints  # that counts for XP; today's row is zero


def _tiled(lands: Lands, runs: int) -> Lands:
    size = len(lands.lieges)

    def shifted(rows: Ints) -> Ints:
        return np.where(rows >= 0, rows + size * np.arange(runs)[:, None], -1).ravel()

    fixed = {key: np.tile(amounts, runs) for key, amounts in lands.fixed.items()}
    return Lands(
        holding=_repeat(lands.holding, runs),
        lieges=shifted(lands.lieges),
        towns=_repeat(lands.towns, runs),
        seats=shifted(lands.seats),
        fixed=fixed,
    )


def _repeat(columns: T, runs: int) -> T:
    return type(columns)(*(np.tile(column, runs) for column in columns))


def run_forward(outset: Outset, months: Sequence[Known], runs: int, key: bytes, rules: DomainRules) -> Futures:
    """Festivals are set aside month by month (ruling R10). The same key gives the same dice, whatever the orders."""
    lands = _tiled(outset.lands, runs)
    size = len(outset.hexes)
    length = outset.months_in_season
    own = np.arange(runs) * size + outset.row
    hexes, festivals, held = (np.tile(each, runs) for each in (outset.hexes, outset.festivals, outset.festivals_so_far))
    seasons = [_repeat(each, runs) for each in outset.seasons]
    standing = _repeat(outset.standing, runs)
    treasury = np.full(runs, outset.treasury)
    record = [(lands.holding.families[own], treasury, lands.holding.morale[own], treasury * 0)]
    for number, known in enumerate(months):
        place = (outset.month_of_season + number) % length
        due = festivals_due(festivals, held, place, length)
        lands, secured = _opened(lands, known, own, hexes, due, rules)
        holding = lands.holding
        accounts = lands.accounts(rules)
        invested = accounts.investment + accounts.urban_investment
        realm = holding.families.reshape(runs, size).sum(axis=1) + outset.families_left_out
        net = (average_month(holding, accounts, festivals, length, rules) - invested)[own]
        treasury = treasury + net + known.besides - known.special_tax * realm
        ending = standing if place == length - 1 else None
        spent = towns.investing(lands.towns, rules)
        conduct = conduct_of(lands, accounts, rules)
        dice = partial(_dice, key + b"%d" % number)
        country = fare(holding, accounts.investment, conduct[0], seasons[0], ending, dice("", len(hexes)), rules)
        town = fare(
            lands.towns,
            spent,
            conduct[1],
            seasons[1],
            ending and pick(ending, lands.seats),
            dice("town", len(spent)),
            rules,
        )
        scores = country.morale.copy()
        scores[own] = morale.base_morale(scores[own] - known.morale_freed, rules.morale)
        standing.base_morale[own] = morale.base_morale(standing.base_morale[own] - known.base_freed, rules.morale)
        kinds = limits.promoted(country.families, secured, holding.classification, holding.race, rules)
        lands = lands._replace(
            holding=holding._replace(families=country.families, morale=scores, classification=kinds),
            towns=lands.towns._replace(
                families=town.families, morale=town.morale, invested=lands.towns.invested + spent
            ),
        )
        seasons = [country.season, town.season]
        held = held + due * holding.secured
        if ending:
            seasons = [morale.no_season(len(hexes)), morale.no_season(len(spent))]
            held = held * 0
            standing.new_religion[:] = 0
        record.append((country.families[own], treasury, scores[own], income_for_xp(accounts, rules)[own]))
    return Futures(*map(np.array, zip(*record, strict=True)))


def _dice(key: bytes, who: str, rows: int) -> Callable[[str, int], BulkDice]:
    return lambda purpose, sides: BulkDice(key + f"/{who}/{purpose}".encode(), np.arange(rows), sides, {})


def _opened(
    lands: Lands, known: Known, own: Ints, hexes: Many, festivals: Ints, rules: DomainRules
) -> tuple[Lands, Many]:
    """The lands as a month opens, and their secured hexes."""
    holding = lands.holding
    changes = {"stronghold": holding.stronghold[own] + known.built, "families": holding.families[own] + known.settlers}
    for name, value in (changes | dict(known.holding)).items():
        column = getattr(holding, name).copy()
        column[own] = value
        holding = holding._replace(**{name: column})
    secured = limits.secured_hexes(hexes, holding.stronghold, holding.classification, rules)
    most = limits.most_families(secured, holding.classification, holding.race, rules)
    ruled = lands.fixed.get("limit", np.array(-1))
    holding = holding._replace(
        secured=(secured > 0).astype(np.int64),
        most_families=np.where(ruled >= 0, ruled, most),
        festivals_held=festivals,
    )
    return settled(lands._replace(holding=holding), rules), secured


def likely(futures: Ints) -> Many:
    """Three rows: the tenth, fiftieth and ninetieth percentiles of each month."""
    return np.percentile(futures, (10, 50, 90), axis=1, method="nearest")


def months_to_reach(amounts: Ints, wanted: int) -> tuple[int | None, int | None]:
    """When half of the runs have held so much, and when nine in ten have. None is not within the forecast."""
    share = (np.maximum.accumulate(amounts) >= wanted).mean(axis=1)
    half, most = (int(np.argmax(share >= least)) if share[-1] >= least else None for least in (0.5, 0.9))
    return half, most
