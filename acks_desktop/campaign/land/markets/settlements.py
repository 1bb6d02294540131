"""Every settlement that is drawn on a map has a market."""

from collections.abc import Mapping

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.actions import delete_market
from acks_desktop.campaign.records.maps.happenings import Drawn, SettlementsRedrawn, Spot, drawn_settlements
from acks_desktop.core.names import LONGEST_NAME, fold
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market

_USES = (
    "town WHERE market_id = ?1",
    "syndicate WHERE market_id = ?1",
    "venture WHERE ?1 IN (market_id, bound_id)",
    "shipment WHERE destination_id = ?1",
    "traderoute WHERE by_hand AND ?1 IN (one_id, other_id)",
    "demand WHERE market_id = ?1 AND (chosen OR draw OR edits != '{}')",
    *(f"{table} WHERE market_id = ?1" for table in ("visit", "stock", "search", "slander")),
)


def unmarketed(view: View) -> dict[Spot, Drawn]:
    taken = set(view.rows("SELECT map_id, col, row FROM market"))
    return {spot: site for spot, site in drawn_settlements(view).items() if spot not in taken}


def _at(spot: Spot) -> dict[str, int]:
    return dict(zip(("map_id", "col", "row"), spot, strict=True))


def _title(view: View, spot: Spot, site: Drawn) -> str:
    kind = view.book.maps.sites[site.kind].name
    return site.name[:LONGEST_NAME] or f"{kind} {view.get(HexMap, spot[0]).number(spot[1:])}"


def open_markets(tx: Tx, sites: Mapping[Spot, Drawn]) -> None:
    """A market of a settlement's name that is on no map is put there instead."""
    spare = {fold(name): row for row, name in tx.rows("SELECT id, name FROM market WHERE map_id IS NULL")}
    new = []
    for spot, site in sites.items():
        if market_id := spare.pop(fold(site.name), None):
            tx.get(Market, market_id).sqlmodel_update(_at(spot))
        else:
            market_class = tx.book.demand.settlements[site.kind]
            new.append({"name": _title(tx, spot, site), "market_class": market_class, **_at(spot)})
    tx.insert_rows(Market, new)


def close_if_unused(tx: Tx, market_id: int) -> None:
    if not tx.value(" UNION ALL ".join(f"SELECT 1 FROM {use}" for use in _USES), market_id):
        delete_market(tx, market_id)


def _follow(tx: Tx, market: Market, spot: Spot, was: Drawn, name: str, market_class: int) -> None:
    """A name or a class that the judge has given the market stays."""
    if market.name == _title(tx, spot, was):
        market.name = name
    if market.market_class == tx.book.demand.settlements[was.kind]:
        market.market_class = market_class


def take_over(tx: Tx, markets: Mapping[int, Market]) -> None:
    """By id, the markets of drawn settlements that have become towns, each with the market that its town would have."""
    drawn = drawn_settlements(tx) if markets else {}
    for market_id, like in markets.items():
        if (spot := (like.map_id or 0, like.col or 0, like.row or 0)) in drawn:
            _follow(tx, tx.get(Market, market_id), spot, drawn[spot], like.name, like.market_class)


def follow_settlements(tx: Tx, redrawn: SettlementsRedrawn) -> None:
    """A town's market follows the town instead."""
    before, after = redrawn
    arrivals = {site.name: spot for spot, site in after.items() if spot not in before and site.name}
    own = "SELECT id FROM market WHERE map_id = ? AND col = ? AND row = ? AND id NOT IN (SELECT market_id FROM town)"
    for spot, was in before.items():
        if after.get(spot) == was or not (market_id := tx.value(own, *spot)):
            continue
        if now := after.get(spot):
            _follow(
                tx, tx.get(Market, market_id), spot, was, _title(tx, spot, now), tx.book.demand.settlements[now.kind]
            )
        elif was.name in arrivals:
            tx.get(Market, market_id).sqlmodel_update(_at(arrivals[was.name]))
        else:
            close_if_unused(tx, market_id)
    if changed := {spot for spot, site in after.items() if before.get(spot) != site}:
        open_markets(tx, {spot: site for spot, site in unmarketed(tx).items() if spot in changed})
