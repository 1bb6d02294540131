"""Adding and changing the domains of a sheet that has been read."""

from typing import Any

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains import awaiting, followers
from acks_desktop.campaign.land.domains.actions import add_domains, appoint_rulers, edit_domain, name_rulers
from acks_desktop.campaign.land.domains.holdings import placed_hexes
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.queries import notices
from acks_desktop.campaign.land.domains.settling_in import place_awaited
from acks_desktop.campaign.land.domains.town_actions import abandon_town, add_town, add_towns, edit_town
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.names import fold
from acks_desktop.exchange.sheets.domains import OWN_FIELDS
from acks_desktop.exchange.sheets.plans import Plan, taken
from acks_desktop.exchange.sheets.roster_writing import CORRECTED
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.ledger import Debt, Recurring
from acks_desktop.store.tables.maps import HexMap

ByDomain = dict[int, dict[str, Any]]


def write_domains(tx: Tx, plan: Plan) -> None:
    before = set(notices(tx))
    added = plan.added
    known = naming.ids_by_name(tx, "domain").keys() | {fold(draft["name"]) for draft in added.values()}
    drafts = [
        taken(draft, OWN_FIELDS) | ({"liege": draft["liege"]} if fold(draft.get("liege", "")) in known else {})
        for draft in added.values()
    ]
    with plan.writing(list(added)):
        new = dict(zip(add_domains(tx, drafts), added.values(), strict=True))
    _appoint(tx, {domain_id: draft["ruler"] for domain_id, draft in new.items() if draft.get("ruler")})
    changed = {plan.ids[row]: draft for row, draft in plan.changed.items()}
    by_name = naming.ids_by_name(tx, "domain") if changed else {}
    for domain_id in (domain_id for domain_id, draft in changed.items() if "liege" in draft):
        edit_domain(tx, domain_id, liege_id=None)  # or two that change places would be a cycle for a moment
    for row, draft in plan.changed.items():
        with plan.writing([row]):
            _change(tx, tx.get(Domain, plan.ids[row]), draft, by_name)
    every = new | changed
    lieges = {domain_id: draft["liege"] for domain_id, draft in every.items() if draft.get("liege")}
    awaiting.await_names(tx, "liege", {each: name for each, name in lieges.items() if fold(name) not in known})
    with tx.telling_nobody():
        _add_towns(tx, every)
    _add_holdings(tx, every)
    awaiting.link_lenders(tx)
    awaiting.await_names(
        tx, "hexes", {each: draft["map_hexes"] for each, draft in every.items() if draft.get("map_hexes")}
    )
    if not tx.first(HexMap) and (awaiting.awaited(tx, "hexes") or awaiting.awaited(tx, "site")):
        tx.warn("There is no map yet. The hexes will be claimed, and the towns placed, when one is imported.")
    place_awaited(tx)
    for notice in notices(tx):
        if notice not in before:
            tx.warn(notice.text)


def _appoint(tx: Tx, rulers: dict[int, str]) -> None:
    people = naming.ids_by_name(tx, "character")
    appoint_rulers(tx, {row: people[fold(name)] for row, name in rulers.items() if fold(name) in people})
    name_rulers(tx, {row: name for row, name in rulers.items() if fold(name) not in people})


def _change(tx: Tx, domain: Domain, draft: dict[str, Any], by_name: dict[str, int]) -> None:
    """A list is let go of here, and written anew with those of the new domains."""
    own = taken(draft, OWN_FIELDS - {"name", "treasury"})
    if "map_hexes" in draft:
        _unclaim(tx, domain, draft["map_hexes"].split("; "))
    if "unplaced_hexes" in own:
        own["unplaced_hexes"] = max(0, own["unplaced_hexes"] - placed_hexes(tx, domain.id).get(domain.id, 0))
    if "classification" in own:
        own.setdefault("garrison_rate", domain.garrison_rate)
    if "liege" in draft:
        own["liege_id"] = by_name.get(fold(draft["liege"]))
        tx.execute("DELETE FROM awaited WHERE role = 'liege' AND domain_id = ?", domain.id)
    if "ruler" in draft:
        own["ruler_id"] = draft["ruler"]
    edit_domain(tx, domain.id, **own)
    if "treasury" in draft:
        purses.post(tx, domain.purse_id, draft["treasury"] - purses.balance(tx, domain.purse_id), CORRECTED)
    _change_towns(tx, domain, draft)
    if "troops" in draft:
        tx.delete(*tx.all(Hireling, domain_id=domain.id))
    if "debts" in draft:
        tx.delete(*tx.all(Debt, purse_id=domain.purse_id))
    if "other_lines" in draft:
        tx.delete(*(each for each in tx.all(Recurring, purse_id=domain.purse_id) if not each.other_purse))


def _unclaim(tx: Tx, domain: Domain, kept: list[str]) -> None:
    tx.execute("DELETE FROM awaited WHERE role = 'hexes' AND domain_id = ?", domain.id)
    for hexmap in tx.all(HexMap):
        claimed = tx.rows("SELECT col, row FROM claim WHERE domain_id = ? AND map_id = ?", domain.id, hexmap.id)
        if lost := set(claimed) - set(map(hexmap.parse, kept)):
            claim_hexes(tx, hexmap.id, sorted(lost), None)


def _change_towns(tx: Tx, domain: Domain, draft: dict[str, Any]) -> None:
    """Takes those that stand out of the draft."""
    towns = tx.all(Town, domain_id=domain.id)
    edits = [(towns[0], draft.pop("town"))] if towns and "town" in draft else []
    if "towns" in draft:
        listed = {fold(town["name"]): town for town in draft["towns"]}
        for place, town in enumerate(towns):
            if given := listed.pop(fold(town.name), None):
                edits.append((town, given))
            elif place:
                abandon_town(tx, town.id)
        draft["towns"] = list(listed.values())
    for town, given in edits:
        edit_town(tx, town.id, **taken(given, given.keys() - {"hex"}))
        if given.get("hex"):
            awaiting.await_names(tx, "site", {town.id: given["hex"]})


def _add_towns(tx: Tx, drafts: ByDomain) -> None:
    """One that the map or the markets have by name is that one."""
    towns = [
        {"domain_id": domain_id, "morale": draft.get("morale", 0)} | town
        for domain_id, draft in drafts.items()
        for town in filter(None, (draft.get("town"), *draft.get("towns", ())))
    ]
    if not towns:
        return
    markets = {
        fold(name) for (name,) in tx.rows("SELECT name FROM market WHERE id NOT IN (SELECT market_id FROM town)")
    }
    query = "SELECT name, id, map_id, col, row FROM site WHERE kind = 'landmark' AND name != ''"
    landmarks = {fold(name): place for name, *place in tx.rows(query)}
    fresh = []
    sites = {}
    for town in towns:
        key = fold(town["name"])
        place = None
        if key not in markets and key in landmarks:
            site_id, map_id, *cell = landmarks.pop(key)
            tx.execute("UPDATE site SET kind = 'village' WHERE id = ?", site_id)
            place = (map_id, tuple(cell))
        if key in markets or place:
            markets.discard(key)
            sites[add_town(tx, place=place, **taken(town, town.keys() - {"hex"}))] = town.get("hex")
        else:
            fresh.append(town)
    sites |= {town_id: town.get("hex") for town_id, town in zip(add_towns(tx, fresh), fresh, strict=True)}
    awaiting.await_names(tx, "site", {town_id: number for town_id, number in sites.items() if number})


def _add_holdings(tx: Tx, drafts: ByDomain) -> None:
    """Troops, debts and monthly lines, all of which stand already, so that no money moves."""
    holders = {each: draft for each, draft in drafts.items() if draft.keys() & {"troops", "debts", "other_lines"}}
    if not holders:
        return
    creditors = dict(
        tx.rows("SELECT name_key, purse_id FROM character UNION ALL SELECT name_key, purse_id FROM domain")
    )
    dead = {row for (row,) in tx.rows("SELECT id FROM character WHERE dead")}
    for domain_id, domain in tx.many(Domain, holders).items():
        draft = holders[domain_id]
        employer_id = None if domain.ruler_id in dead else domain.ruler_id
        for band in draft.get("troops", ()):
            followers.station(tx, Hireling(domain_id=domain_id, employer_id=employer_id, **band))
        for debt in draft.get("debts", ()):
            purse_id = creditors.get(fold(debt["creditor"]))
            outsider = f"To {debt['creditor']}" if debt["creditor"] and not purse_id else ""
            terms = taken(debt, ("owed", "interest", "payment"))
            memo = ": ".join(filter(None, (outsider, debt["memo"]))) or "A loan"
            tx.add(
                Debt(
                    purse_id=domain.purse_id,
                    creditor_purse=None if purse_id == domain.purse_id else purse_id,
                    memo=memo,
                    **terms,
                )
            )
        for each in draft.get("other_lines", ()):
            tx.add(Recurring(purse_id=domain.purse_id, **each))
