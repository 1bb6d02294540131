"""Reading many domains at once, as the plain tuples that the rules take."""

from functools import cache
from typing import NamedTuple

from acks_desktop.campaign.overrides.queries import Overrides, overrides_by_subject
from acks_desktop.campaign.view import View
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.accounts import Accounts, festivals_due, monthly_accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.tables import DomainRules

_COLUMNS = (
    "id, liege_id, unplaced_hexes, festivals, families, morale, classification, race, land_rate, tax_rate,"
    " garrison_rate, stronghold, liege_rate, pays_tithe, adventuring, investment"
)
_REALM = (
    "id IN (WITH RECURSIVE realm(id) AS (SELECT ? UNION SELECT domain.id FROM domain JOIN realm ON liege_id = realm.id)"
    " SELECT id FROM realm)"
)


class Seat(NamedTuple):
    """A domain in its realm."""

    id: int
    liege_id: int | None
    secured_hexes: float
    holding: Holding


def placed_hexes(view: View, only: int | None = None) -> dict[int, float]:
    """The land that each domain holds on maps, in 6-mile hexes."""
    placed: dict[int, float] = {}
    query = "SELECT domain_id, miles, count(*) FROM claim JOIN hexmap ON hexmap.id = map_id"
    where = "" if only is None else f"WHERE domain_id = {only:d}"
    for domain_id, miles, hexes in view.rows(f"{query} {where} GROUP BY domain_id, map_id"):
        placed[domain_id] = placed.get(domain_id, 0) + limits.standard_hexes(hexes, miles, view.book.domains)
    return placed


def months_of_season(view: View, month: int) -> range:
    """The season's months before this one."""
    return range(month - month % view.calendar.months_in_season, month)


def load_seats(view: View, realm_of: int | None = None) -> list[Seat]:
    """Every domain, or one and all that are under it, in the order of their ids, for the month that is open."""
    rules, month = view.book.domains, view.settings.open_month
    earlier, season_length = months_of_season(view, month), view.calendar.months_in_season
    held = dict(
        view.rows(
            "SELECT domain_id, sum(festivals_held) FROM statement WHERE month >= ? AND festivals_held"
            " AND secured GROUP BY domain_id",
            earlier.start,
        )
    )
    placed = placed_hexes(view)
    fixed_limits = {
        row: fixed["limit"][0] for row, fixed in overrides_by_subject(view, "domain").items() if "limit" in fixed
    }

    @cache
    def room(hexes: float, stronghold: int, classification: str, race: str) -> tuple[float, int]:
        secured = limits.secured_hexes(hexes, stronghold, classification, rules)
        return secured, limits.most_families(secured, classification, race, rules)

    @cache
    def due(each_season: int, already: int) -> int:
        return festivals_due(each_season, already, len(earlier), season_length)

    where, values = ("1", ()) if realm_of is None else (_REALM, (realm_of,))
    seats = []
    for row in view.rows(f"SELECT {_COLUMNS} FROM domain WHERE {where} ORDER BY id", *values):
        domain_id, liege_id, unplaced, festivals, families, morale, kind, race, land, tax, garrison = row[:11]
        stronghold, liege_rate, tithe, adventuring, investment = row[11:]
        secured, most = room(unplaced + placed.get(domain_id, 0), stronghold, kind, race)
        holding = Holding(
            families,
            morale,
            kind,
            race,
            land,
            tax,
            garrison,
            stronghold,
            liege_rate if liege_id else 0,
            tithe,
            adventuring,
            investment,
            due(festivals, held.get(domain_id, 0)),
            secured > 0,
            fixed_limits.get(domain_id, most),
        )
        seats.append(Seat(domain_id, liege_id, secured, holding))
    return seats


def vassals_first(seats: list[Seat]) -> list[Seat]:
    ids = {seat.id for seat in seats}
    under: dict[int | None, list[Seat]] = {}
    for seat in seats:
        under.setdefault(seat.liege_id if seat.liege_id in ids else None, []).append(seat)
    order = under.get(None, [])
    for seat in order:  # grows as it is read
        order.extend(under.get(seat.id, ()))
    return order[::-1]


def reckon(seats: list[Seat], overrides: dict[int, Overrides], rules: DomainRules) -> dict[int, Accounts]:
    """Each domain's accounts. A vassal's tax and the liege's revenue are one transfer (ruling R07)."""
    fixed = {row: amounts(lines) for row, lines in overrides.items()}
    received: dict[int, int] = {}
    accounts = {}
    for domain_id, liege_id, _, holding in vassals_first(seats):
        accounts[domain_id] = own = monthly_accounts(holding, received.get(domain_id, 0), rules, fixed.get(domain_id))
        if liege_id:
            received[liege_id] = received.get(liege_id, 0) + own.liege_tax
    return accounts


def amounts(overrides: Overrides) -> dict[str, int]:
    return {key: value for key, (value, _) in overrides.items()}
