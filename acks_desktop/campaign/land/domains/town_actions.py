"""Founding and running towns (Villages, Towns, and Cities; ruling R38)."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import town_sites
from acks_desktop.campaign.land.domains.actions import MOST_A_FAMILY, MOST_FAMILIES
from acks_desktop.campaign.land.markets.settlements import close_if_unused
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.insets import match_copies
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains import towns
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.maps import HexMap, Site
from acks_desktop.store.tables.markets import Market

Place = tuple[int, Cell]
_MARKET_PEOPLE = {"dwarf": "dwarven", "beastman": "chaotic"}


class TownFields(TypedDict, total=False):
    morale: int
    invested: int
    investment: int
    garrison_rate: int


class TownChanges(TownFields, total=False):
    name: str
    families: int


def _checks(rules: DomainRules) -> dict[str, Check]:
    return {
        "name": clean_name,
        "families": whole("Families", 0, MOST_FAMILIES),
        "morale": whole("Morale", rules.morale.lowest, rules.morale.highest),
        "invested": money("The investment so far"),
        "investment": money("Investment a month", 0, 10_000 * rules.growth.investment_a_die),
        "garrison_rate": money("The garrison a family", 0, MOST_A_FAMILY),
    }


def checked_town(view: View, given: Mapping[str, Any]) -> dict[str, Any]:
    return checked(given, _checks(view.book.domains))


def add_towns(tx: Tx, drafts: Sequence[Mapping[str, Any]]) -> list[int]:
    """Towns that already stand, each with a new market. Gives their ids.

    A draft needs `domain_id`, `name` and `families`, and may have a `place`. No site is drawn there.
    """
    rules = tx.book.domains
    rows = []
    markets = []
    checks = _checks(rules)
    first = tx.next_id(Town)
    people = dict(tx.rows("SELECT id, race FROM domain WHERE race != 'human'"))
    for market_id, draft in enumerate(drafts, tx.next_id(Market)):
        town = checked({key: draft[key] for key in checks if key in draft}, checks)
        usual = {"morale": 0, "investment": 0, "garrison_rate": rules.towns.garrison, "anchor": town["families"]}
        usual["invested"] = towns.investment_for(town["families"], rules.towns)
        rows.append(usual | town | {"domain_id": draft["domain_id"], "market_id": market_id})
        map_id, (col, row) = draft.get("place") or (None, (None, None))
        market = {"name": town["name"], "market_class": towns.size_of(town["families"], rules.towns).market_class}
        market |= {"people": _MARKET_PEOPLE.get(people.get(draft["domain_id"], ""), "")}
        markets.append(market | {"map_id": map_id, "col": col, "row": row})
    for map_id in {draft["place"][0] for draft in drafts if draft.get("place")}:
        tx.get(HexMap, map_id)
    tx.insert_rows(Market, markets)
    tx.insert_rows(Town, rows)
    return list(range(first, first + len(rows)))


def add_town(
    tx: Tx, domain_id: int, name: str, families: int, place: Place | None = None, **given: Unpack[TownFields]
) -> int:
    """One that already stands, at no cost. It takes over a market of its hex or its name that no town has."""
    domain = tx.get(Domain, domain_id)
    if tx.first(Town, domain_id=domain_id):
        tx.warn(f"{domain.name} already has a town, and a ruler can manage only one ({towns.RULE}).")
    spare = tx.rows("SELECT id, name, map_id, col, row FROM market WHERE id NOT IN (SELECT market_id FROM town)")
    draft = {"domain_id": domain_id, "name": name, "families": families, "morale": domain.morale} | given
    town = tx.get(Town, add_towns(tx, [draft])[0])
    fitting = [each[0] for each in spare if fold(each[1]) == fold(town.name)]
    fitting += [each[0] for each in spare if (each[2], each[3:]) == place]
    if fitting:
        unwanted = tx.get(Market, town.market_id)
        town.market_id = fitting[0]
        tx.get(Market, town.market_id).name = town.name
        tx.delete(unwanted)
    if place:
        _place(tx, town, place)
    town_sites.resize(tx, [town.id])
    return town.id


def found_town(tx: Tx, domain_id: int, name: str, families: int, place: Place | None = None) -> int:
    """The domain pays for it and gives up the families. That first investment draws nobody."""
    domain = tx.get(Domain, domain_id)
    rules = tx.book.domains.towns
    checked({"families": families}, {"families": whole("Families", 1, MOST_FAMILIES)})
    if families > domain.families:
        raise Refusal(f"{domain.name} has only {count(domain.families, 'family', 'families')}.", field="families")
    if not rules.settlers[0] <= families <= rules.settlers[1]:
        tx.warn(f"A town begins with {rules.settlers[0]} to {rules.settlers[1]} families ({towns.RULE}).")
    town = tx.get(Town, add_town(tx, domain_id, name, families, place, invested=rules.founding))
    domain.families = domain.anchor = domain.families - families
    purses.spend(tx, domain.purse_id, domain.name, rules.founding, f"Founding {town.name}")
    told = f"{town.name} was founded in {domain.name}, with {figure(families)} families"
    tx.tell("domains", told, Link(Subject.DOMAIN, domain_id))
    return town.id


def _place(tx: Tx, town: Town, place: Place) -> None:
    """A settlement that is already drawn there becomes its symbol."""
    (map_id, cell) = place
    rules = tx.book.domains.towns
    if not tx.get(HexMap, map_id).holds(cell):
        raise Refusal("That hex is not on the map.", field="place")
    at: dict[str, Any] = {"map_id": map_id, "col": cell[0], "row": cell[1]}
    market = tx.get(Market, town.market_id)
    symbols = {size.site for size in rules.sizes.values()}
    tx.delete(*(site for site in _sites(tx, market, town.name) if (site.map_id, (site.col, site.row)) != place))
    market.sqlmodel_update(at)
    tx.execute("DELETE FROM awaited WHERE town_id = ?", town.id)
    for other_id in [each.id for each in tx.all(Market, **at) if each.id != market.id]:
        close_if_unused(tx, other_id)
    drawn = next((site for site in tx.all(Site, **at) if site.kind in symbols), None)
    (drawn or tx.add(Site(kind=towns.size_of(town.families, rules).site, **at))).name = town.name


def _sites(tx: Tx, market: Market, name: str) -> list[Site]:
    return tx.all(Site, map_id=market.map_id, col=market.col, row=market.row, name=name) if market.map_id else []


def edit_town(tx: Tx, town_id: int, place: Place | None = None, **changes: Unpack[TownChanges]) -> None:
    town = tx.get(Town, town_id)
    values = checked(changes, _checks(tx.book.domains))
    if "name" in values:
        market = tx.get(Market, town.market_id)
        for site in _sites(tx, market, town.name):
            site.name = values["name"]
        market.name = values["name"]
        match_copies(tx)
    town.sqlmodel_update(values | {"anchor": values.get("families", town.anchor)})
    if place:
        _place(tx, town, place)
    town_sites.resize(tx, [town_id])


def abandon_town(tx: Tx, town_id: int) -> None:
    """Its market and its symbol stay, for the judge to keep or remove."""
    town = tx.get(Town, town_id)
    tx.tell("domains", f"{town.name} is no longer a town of its domain", Link(Subject.DOMAIN, town.domain_id))
    tx.delete(town)
