"""Reading many domains at once, as the arrays that the rules take."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from acks_desktop.campaign.base.columns import place_in, read_columns, rows_of, spread
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.people.hirelings.payroll import garrison_changes
from acks_desktop.campaign.records.overrides.queries import Overrides, overrides_by_subject
from acks_desktop.core.columns import Ints, Many
from acks_desktop.rules.domains import limits
from acks_desktop.rules.domains.accounts import festivals_due
from acks_desktop.rules.domains.holding import Borough, Holding
from acks_desktop.rules.domains.month import Lands, following, settled

_MILLIONTHS = 1_000_000
_OWN = ("families", "morale", "land_rate", "tax_rate", "garrison_rate", "stronghold", "pays_tithe")
_ADVENTURING = "iif(adventuring, NOT EXISTS (SELECT 1 FROM character WHERE character.id = ruler_id AND dead), 0)"
_COLUMNS = {
    "id": "id",
    "liege_id": "coalesce(liege_id, 0)",
    "hexes": f"CAST(round(unplaced_hexes * {_MILLIONTHS}) AS INTEGER)",
    "liege_rate": "liege_rate * (liege_id IS NOT NULL)",
    "adventuring": f"{_ADVENTURING} AND NOT attacked",
    "anchor": "anchor * (NOT followed)",
    "investment_order": "investment",
    "festivals": "festivals",
} | {name: name for name in _OWN}
_ABROAD = "unit JOIN army ON army.id = army_id WHERE (is_abroad OR army.domain_id IS NOT unit.domain_id)"
# SQL, of a `domain`: what its flat rates pay for, beyond its listed troops.
FLAT_GARRISON = (
    "families * garrison_rate * (stronghold > 0)"
    " + (SELECT total(families * garrison_rate) FROM town WHERE domain_id = domain.id)"
    " - (SELECT total(quantity * wage) FROM hireling WHERE domain_id = domain.id)"
)
# Those whom a vassal has brought from its own vassals, shared among them by the size of their flat garrisons.
_DRAWN_FROM_BELOW = (
    "WITH RECURSIVE sent(lord_id, worth) AS"
    f" (SELECT unit.domain_id, sum(men * wage) FROM {_ABROAD} AND origin = 'realm' GROUP BY 1),"
    " under(id, lord_id, worth) AS (SELECT id, lord_id, worth FROM sent CROSS JOIN domain ON liege_id = lord_id"
    " UNION ALL SELECT domain.id, lord_id, worth FROM under CROSS JOIN domain ON liege_id = under.id"
    " WHERE under.id NOT IN (SELECT lord_id FROM sent)),"
    " shares AS (SELECT id, CAST(worth * flat / total(flat) OVER (PARTITION BY lord_id) AS INTEGER)"
    f" FROM (SELECT id, lord_id, worth, {FLAT_GARRISON} AS flat FROM under CROSS JOIN domain USING (id))"
    " WHERE flat > 0) SELECT * FROM shares"
)
# A row for each part of a garrison that is not at home. An army that stands in its own land is at home.
TROOPS_ELSEWHERE = (
    "SELECT domain_id, quantity * wage AS worth FROM hireling WHERE away"
    f" AND (id IN (SELECT hireling_id FROM {_ABROAD})"
    " OR NOT EXISTS (SELECT 1 FROM unit WHERE hireling_id = hireling.id))"
    f" UNION ALL SELECT unit.domain_id, men * wage FROM {_ABROAD} AND origin = 'garrison'"
    f" UNION ALL SELECT * FROM ({_DRAWN_FROM_BELOW})"
)
# What few domains have. Each query gives a domain's id, and then these fields of its holding.
_SUMS = {
    ("troop_wages", "unpaid_wages"): "SELECT domain_id, sum(quantity * wage), sum(quantity * wage * (NOT paid))"
    " FROM hireling JOIN domain ON domain.id = domain_id GROUP BY 1",
    ("absent_wages",): f"SELECT domain_id, sum(worth) FROM ({TROOPS_ELSEWHERE})"
    " CROSS JOIN domain ON domain.id = domain_id WHERE attacked GROUP BY 1",
    ("fielded_wages",): "SELECT domain_id, sum(men * wage) FROM unit CROSS JOIN domain ON domain.id = domain_id"
    " WHERE origin = 'garrison' GROUP BY 1",
    ("land_shift", "laborers", "garrison_extra"): "SELECT domain_id, sum(land), sum(laborers),"
    " sum(garrison) FROM domaineffect GROUP BY 1",
    ("other_income", "other_outlay"): "SELECT domain.id, sum(max(amount, 0)), sum(max(-amount, 0))"
    " FROM recurring CROSS JOIN domain USING (purse_id) WHERE in_statement GROUP BY 1",
}
LISTED = "(SELECT value FROM json_each(?))"
SKIPPED = "Skipped this month"


class Seats(NamedTuple):
    """Domains and towns in the order of their ids, ready for the open month."""

    ids: Ints
    liege_ids: Ints  # 0 for none
    town_ids: Ints
    hexes: Many
    secured_hexes: Many
    festivals: Ints  # ordered each season
    festivals_so_far: Ints
    overrides: dict[int, Overrides]
    lands: Lands

    @property
    def holding(self) -> Holding:
        return self.lands.holding

    def rows_of(self, ids: Many) -> Ints:
        return rows_of(self.ids, ids)

    def spread(self, by_id: Mapping[int, float], default: float = 0) -> Many:
        return spread(self.ids, by_id, default)


def realm_ids(view: View, domain_id: int) -> list[int]:
    """It and all that are under it, tier by tier, which is several times faster than a recursive query.

    Any loop of lieges would pass through the first.
    """
    query = "SELECT json_group_array(domain.id) FROM json_each(?) CROSS JOIN domain ON liege_id = value"
    ids = []
    tier = [domain_id]
    while tier:
        ids += tier
        tier = json.loads(view.value(f"{query} WHERE domain.id != ?", json.dumps(tier), domain_id))
    return ids


def placed_hexes(view: View, only: int | None = None) -> dict[int, float]:
    """The land that each domain holds on maps, in 6-mile hexes."""
    placed: dict[int, float] = {}
    query = "SELECT domain_id, miles, count(*) FROM claim JOIN hexmap ON hexmap.id = map_id"
    where = "" if only is None else f"WHERE domain_id = {only:d}"
    for domain_id, miles, hexes in view.rows(f"{query} {where} GROUP BY domain_id, map_id"):
        placed[domain_id] = placed.get(domain_id, 0) + limits.standard_hexes(hexes, miles, view.book.domains)
    return placed


def _hexes_on_maps(view: View, ids: Ints) -> Many:
    hexes = np.zeros(len(ids))
    maps = view.rows("SELECT id, miles FROM hexmap")
    for map_id, miles in maps:
        source = "claim" if len(maps) == 1 else f"claim WHERE map_id = {map_id:d}"
        rows = rows_of(ids, read_columns(view, ["domain_id"], source)[0])
        hexes += np.bincount(rows[rows >= 0], minlength=len(ids)) * limits.standard_hexes(1, miles, view.book.domains)
    return hexes


def months_of_season(view: View, month: int) -> range:
    """The season's months before this one."""
    return range(month - view.calendar.place_in_season(month), month)


def load_seats(view: View, realm_of: int | None = None, *, usual: bool = False) -> Seats | None:
    """Every domain, or one and all that are under it. Gives None if there are none.

    A `usual` month has none of the open month's own orders, and no attack.
    """
    if view.rows("SELECT id FROM domain WHERE liege_id IS NULL LIMIT 2") == [(realm_of,)]:
        realm_of = None  # the one sovereign's realm is every domain, and walking down it is slow
    rules = view.book.domains
    values = () if realm_of is None else (json.dumps(realm_ids(view, realm_of)),)
    keyed = {"classification": list(rules.classifications), "race": list(rules.races)}
    wanted = _COLUMNS | {name: place_in(name, keys) for name, keys in keyed.items()}
    wanted |= {"adventuring": _ADVENTURING} if usual else {}
    source = f"domain WHERE id IN {LISTED}" if values else "domain"
    own: dict[str, Many] = dict(zip(wanted, read_columns(view, list(wanted.values()), source, *values), strict=True))
    if not len(ids := own["id"]):
        return None
    own |= {name: np.array(keys)[own[name]] for name, keys in keyed.items()}
    for names, query in _SUMS.items():
        found = view.rows(query)
        own |= {name: spread(ids, {row[0]: row[at] for row in found}) for at, name in enumerate(names, 1)}
    if not usual:
        for name, changes in zip(("troop_wages", "unpaid_wages"), garrison_changes(view), strict=True):
            own[name] += spread(ids, changes)
    hexes = own["hexes"] / _MILLIONTHS + _hexes_on_maps(view, ids)
    secured = limits.secured_hexes(hexes, own["stronghold"], own["classification"], rules)
    overrides, skipped = (overrides_by_subject(view, Subject.DOMAIN), []) if usual else month_overrides(view)
    fixed = fixed_lines(ids, overrides)
    paying = _not_skipping(ids, skipped)
    most = limits.most_families(secured, own["classification"], own["race"], rules)
    if in_play := view.book.trial_of:  # what the domains copied from a house rule goes with it
        is_usual = own["festivals"] == in_play.domains.usual_festivals
        own["festivals"] = np.where(is_usual, rules.usual_festivals, own["festivals"])
    earlier = months_of_season(view, view.settings.open_month)
    so_far = _festivals_held(view, ids, earlier)
    due = festivals_due(own["festivals"], so_far, len(earlier), view.calendar.months_in_season)
    if rules.frugal_in_debt:  # ruling R05
        owing = view.rows("SELECT domain.id, 1 FROM domain JOIN purse ON purse.id = purse_id WHERE balance < 0")
        solvent = 1 - spread(ids, dict(owing))
        due = due * solvent
        own["investment_order"] = own["investment_order"] * solvent
    own |= {
        "festivals_held": due * paying["festival"],
        "pays_tithe": own["pays_tithe"] * paying["tithe"],
        "absent_wages": own["absent_wages"] * (not usual),
        "festivals_given": _festivals_given(view, ids),
        "secured": (secured > 0).astype(np.int64),
        "most_families": np.where(fixed["limit"] >= 0, fixed["limit"], most) if "limit" in fixed else most,
    }
    holding = Holding(*map(own.get, Holding._fields))
    town_ids, seats, towns = _load_towns(view, ids, holding, paying["urban_investment"], realm_of)
    lands = Lands(holding, rows_of(ids, own["liege_id"]), towns, seats, fixed)
    if in_play:
        lands = following(lands, own["liege_id"], in_play.domains, rules)
    return Seats(
        ids=ids,
        liege_ids=own["liege_id"],
        town_ids=town_ids,
        hexes=hexes,
        secured_hexes=secured,
        festivals=own["festivals"],
        festivals_so_far=so_far,
        overrides=overrides,
        lands=settled(lands, rules),
    )


def _festivals_held(view: View, ids: Ints, months: range) -> Ints:
    held = np.zeros(len(ids), np.int64)
    for month in months:
        past = Figures(view, month)
        rows = rows_of(ids, past.ids)
        held[rows[rows >= 0]] += (past["festivals_held"] * past["secured"])[rows >= 0]
    return held


def _festivals_given(view: View, ids: Ints) -> Ints:
    """A liege's festival is held in the whole of the vassal's realm (ruling R10)."""
    given = np.zeros(len(ids), np.int64)
    for (vassal_id,) in view.rows("SELECT domain_id FROM bond WHERE kind = 'festival'"):
        given += np.isin(ids, realm_ids(view, vassal_id))
    return given


def _load_towns(
    view: View, ids: Ints, holding: Holding, investing: Ints, realm_of: int | None
) -> tuple[Ints, Ints, Borough]:
    source = f"town WHERE domain_id IN {LISTED}" if realm_of else "town"
    values = (json.dumps(ids.tolist()),) if realm_of else ()
    names = ("id", "domain_id", "families", "morale", "garrison_rate", "invested", "investment", "anchor")
    town_ids, domain_ids, families, morale, garrison, invested, order, anchor = read_columns(
        view, names, source, *values
    )
    seats = rows_of(ids, domain_ids)
    held = anchor * (holding.anchor[seats] > 0)
    return (
        town_ids,
        seats,
        Borough(
            families=families,
            morale=morale,
            race=None,
            garrison_rate=garrison,
            invested=invested,
            investment_order=order * investing[seats],
            adventuring=None,
            secured=None,
            anchor=held,
        ),
    )


def month_overrides(view: View) -> tuple[dict[int, Overrides], list[tuple[int, str]]]:
    """The judge's amounts for the open month, standing or not; and the domain and line of each skipped payment."""
    overrides = overrides_by_subject(view, Subject.DOMAIN)
    skipped = []
    for domain_id, key, value, reason in view.rows("SELECT domain_id, key, value, reason FROM monthorder ORDER BY id"):
        overrides.setdefault(domain_id, {})[key] = (value or 0, reason)
        if value is None:
            skipped.append((domain_id, key))
    return overrides, skipped


def _not_skipping(ids: Ints, skipped: list[tuple[int, str]]) -> dict[str, Ints]:
    return {
        key: spread(ids, {domain_id: 0 for domain_id, line in skipped if line == key}, 1)
        for key in ("festival", "tithe", "urban_investment")
    }


def fixed_lines(ids: Ints, overrides: dict[int, Overrides]) -> dict[str, Ints]:
    keys = {key for lines in overrides.values() for key in lines}
    return {
        key: spread(ids, {row: lines[key][0] for row, lines in overrides.items() if key in lines}, -1) for key in keys
    }
