"""Reading many domains at once, as the arrays that the rules take."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from acks_desktop.campaign.overrides.queries import Overrides, overrides_by_subject
from acks_desktop.campaign.view import View
from acks_desktop.core.columns import Ints, Many
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.accounts import Accounts, festivals_due, monthly_accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.tables import DomainRules

_COLUMNS = {
    "id": "i8",
    "coalesce(liege_id, 0)": "i8",
    "unplaced_hexes": "f8",
    "classification": "U16",
    "race": "U16",
} | dict.fromkeys(
    [
        "families",
        "morale",
        "land_rate",
        "tax_rate",
        "garrison_rate",
        "stronghold",
        "liege_rate",
        "pays_tithe",
        "adventuring",
        "investment",
        "festivals",
    ],
    "i8",
)
_REALM = (
    "id IN (WITH RECURSIVE realm(id) AS (SELECT ? UNION SELECT domain.id FROM domain JOIN realm ON liege_id = realm.id)"
    " SELECT id FROM realm)"
)


class Seats(NamedTuple):
    """Domains in the order of their ids, ready for the open month."""

    ids: Ints
    liege_ids: Ints  # 0 for none
    secured_hexes: Many
    holding: Holding

    def rows_of(self, ids: Many) -> Ints:
        """-1 for an id that is not among them."""
        rows = np.minimum(np.searchsorted(self.ids, ids), len(self.ids) - 1)
        return np.where(self.ids[rows] == ids, rows, -1)

    def spread(self, by_id: Mapping[int, float], default: float = 0) -> Many:
        """A value for each row, of the default's type."""
        values, rows = np.full(len(self.ids), default), self.rows_of(np.fromiter(by_id, np.int64))
        values[rows[rows >= 0]] = np.array(list(by_id.values()))[rows >= 0]
        return values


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


def load_seats(view: View, realm_of: int | None = None) -> Seats | None:
    """Every domain, or one and all that are under it. Gives None if there are none."""
    where, values = ("1", ()) if realm_of is None else (_REALM, (realm_of,))
    rows = view.rows(f"SELECT {', '.join(_COLUMNS)} FROM domain WHERE {where} ORDER BY id", *values)
    if not rows:
        return None
    table = np.array(rows, list(_COLUMNS.items()))
    own = {name: np.ascontiguousarray(table[name]) for name in _COLUMNS}
    seats = Seats(own["id"], own["coalesce(liege_id, 0)"], None, Holding(*map(own.get, Holding._fields)))
    rules, earlier = view.book.domains, months_of_season(view, view.settings.open_month)
    hexes = own["unplaced_hexes"] + seats.spread(placed_hexes(view), 0.0)
    secured = limits.secured_hexes(hexes, own["stronghold"], own["classification"], rules)
    most = limits.most_families(secured, own["classification"], own["race"], rules)
    fixed = fixed_lines(seats, overrides_by_subject(view, "domain")).get("limit", np.array(-1))
    query = (
        "SELECT domain_id, sum(festivals_held) FROM statement WHERE month >= ? AND "
        "festivals_held AND secured GROUP BY 1"
    )
    held = seats.spread(dict(view.rows(query, earlier.start)))
    holding = seats.holding._replace(
        liege_rate=own["liege_rate"] * (seats.liege_ids > 0),
        investment_order=own["investment"],
        festivals_held=festivals_due(own["festivals"], held, len(earlier), view.calendar.months_in_season),
        secured=(secured > 0).astype(np.int64),
        most_families=np.where(fixed >= 0, fixed, most),
    )
    return seats._replace(secured_hexes=secured, holding=holding)


def fixed_lines(seats: Seats, overrides: dict[int, Overrides]) -> dict[str, Ints]:
    """The judge's overrides by line, with -1 where there is none."""
    keys = {key for lines in overrides.values() for key in lines}
    return {
        key: seats.spread({row: lines[key][0] for row, lines in overrides.items() if key in lines}, -1) for key in keys
    }


def reckon(seats: Seats, overrides: dict[int, Overrides], rules: DomainRules) -> Accounts:
    return monthly_accounts(seats.holding, rules, seats.rows_of(seats.liege_ids), fixed_lines(seats, overrides))
