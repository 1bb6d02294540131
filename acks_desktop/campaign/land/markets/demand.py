"""Each market's demand. Until it is first stored, it is what the map suggests and what its own dice will show."""

import json
from array import array
from collections.abc import Mapping
from typing import Any, NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.country import country_of
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.money import GP
from acks_desktop.rules.markets import demand
from acks_desktop.rules.markets.demand import Layers
from acks_desktop.rules.markets.routes import surroundings
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.travel.country import Country
from acks_desktop.store.tables.markets import Demand, Market

_COLUMNS = "features, race, dice, land, routes, edits"


class Setting(NamedTuple):
    features: str
    land_value: int
    race: str


def packed(layer: list[int]) -> bytes:
    return array("b", [max(-100, min(100, each)) for each in layer]).tobytes()


def layers_from(
    book: Rulebook, features: str, race: str, dice: bytes, land: bytes, routes: bytes, edits: Mapping[str, Any]
) -> Layers:
    goods = book.trade.goods
    rolled, soil, shifts, judge = (
        array("b", each.ljust(len(goods), b"\0")).tolist() for each in (dice, land, routes, b"")
    )
    layers = Layers(
        dice=rolled,
        environment=demand.environment_layer(features.split(), book),
        land=soil,
        race=demand.race_layer(race, book),
        routes=shifts,
        judge=judge,
    )
    for name, changes in edits.items():
        layer = getattr(layers, name)
        layer[:] = [changes.get(good, figure) for good, figure in zip(goods, layer, strict=False)]
    return layers


def layers_of(row: Demand, book: Rulebook) -> Layers:
    return layers_from(book, row.features, row.race, row.dice, row.land, row.routes, row.edits)


def suggestions(view: View, where: str = "1", *values: object) -> dict[int, Setting]:
    """By market: its surroundings from the map, and its age, land and people from its domain."""
    rows = view.rows(
        "SELECT market.id, map_id, col, row, people, classification, land_rate, race FROM market"
        " LEFT JOIN town ON market_id = market.id LEFT JOIN claim USING (map_id, col, row)"
        f" LEFT JOIN domain ON domain.id = coalesce(town.domain_id, claim.domain_id) WHERE {where}",
        *values,
    )
    rules = view.book.demand
    countries = dict[int, Country]()
    found = {}
    usual = rules.suggested.usual
    for market_id, map_id, col, row, people, classification, land_rate, race in rows:
        if map_id and map_id not in countries:
            countries[map_id] = country_of(view, map_id)
        ground = (
            surroundings(countries[map_id], (col, row), rules) if map_id else [usual["climate"], usual["elevation"]]
        )
        features = " ".join([rules.suggested.age.get(classification, usual["age"]), *ground])
        land = min(max((land_rate or view.book.domains.usual_land) // GP, min(rules.land)), max(rules.land))
        found[market_id] = Setting(
            features, land, "dwarf" if people == "dwarven" else race if race in rules.races else ""
        )
    return found


def rolled(view: View, market_id: int, land_value: int, draw: int = 0) -> dict[str, Any]:
    """The dice go by the market alone, so they are the same whenever they are first needed."""
    base, land = (Cup(dice_key(view.settings.seed, draw, purpose, market_id)) for purpose in ("demand", "land demand"))
    return {
        "dice": packed(demand.roll_dice(base, view.book)),
        "land": packed(demand.roll_land(land_value, land, view.book)),
    }


def demand_row(view: View, market_id: int) -> Demand:
    """The stored one, or one that is not yet in the file."""
    if row := view.first(Demand, market_id=market_id):
        return row
    setting = suggestions(view, "market.id = ?", market_id)[market_id]
    return Demand(market_id=market_id, routes=b"", **setting._asdict(), **rolled(view, market_id, setting.land_value))


def modifiers(view: View, market_id: int) -> dict[str, int]:
    """By good."""
    return dict(zip(view.book.trade.goods, layers_of(demand_row(view, market_id), view.book).total, strict=True))


def follow_the_map(tx: Tx) -> None:
    """Every market's row is stored, and brought up to date unless the judge has chosen its setting."""
    stored = {row[0]: row[1:] for row in tx.rows("SELECT market_id, draw, features, land_value, race FROM demand")}
    new = []
    changed = []
    for market_id, setting in suggestions(tx, "market.id NOT IN (SELECT market_id FROM demand WHERE chosen)").items():
        if market_id not in stored:
            dice = rolled(tx, market_id, setting.land_value)
            new.append({"market_id": market_id, "routes": b"", **setting._asdict(), **dice})
        elif stored[market_id][1:] != setting:
            changed.append(
                (*setting, rolled(tx, market_id, setting.land_value, stored[market_id][0])["land"], market_id)
            )
    tx.insert_rows(Demand, new)
    tx.execute_many("UPDATE demand SET features = ?, land_value = ?, race = ?, land = ? WHERE market_id = ?", changed)


def followed(view: View) -> dict[int, int]:
    """The market toward which each is drawn."""
    routes = view.rows("SELECT one_id, other_id, miles FROM traderoute WHERE NOT closed")
    return demand.leaders(dict(view.rows("SELECT id, market_class FROM market")), routes)


def shift_demand(tx: Tx) -> None:
    """One pass along the routes, from the largest markets outward (ruling R72). Each market on a route has its row."""
    leaders = followed(tx)
    book = tx.book
    rows = tx.rows(
        f"SELECT market_id, market_class, {_COLUMNS} FROM demand JOIN market ON market.id = market_id ORDER BY 2, 1"
    )
    classes = {row[0]: row[1] for row in rows}
    edits = {row[0]: json.loads(row[7]) for row in rows}
    layers = {row[0]: layers_from(book, row[2], row[3], row[4], row[5], b"", edits[row[0]]) for row in rows}
    local = {each: own.local for each, own in layers.items()}
    totals = dict[int, list[int]]()
    changed = []
    for market_id, market_class, *_, before, _ in rows:
        own = layers[market_id]
        leader = leaders.get(market_id)
        if leader is None:
            shifts = [0] * len(own.routes)
        elif classes[leader] < market_class:
            shifts = demand.toward_larger(local[market_id], totals[leader], book)
        else:
            theirs = [sum(pair) for pair in zip(local[leader], layers[leader].judge, strict=True)]
            shifts = demand.toward_equal(local[market_id], theirs, book)
        fixed = edits[market_id].get("routes", {})
        parts = zip(book.trade.goods, local[market_id], shifts, own.judge, strict=True)
        totals[market_id] = [figure + fixed.get(good, shift) + judge for good, figure, shift, judge in parts]
        if (after := packed(shifts) if any(shifts) else b"") != before:
            changed.append((after, market_id))
    tx.execute_many("UPDATE demand SET routes = ? WHERE market_id = ?", changed)


def stored_demand(tx: Tx, market_id: int) -> Demand:
    tx.get(Market, market_id)
    row = demand_row(tx, market_id)
    return row if row.id else tx.add(row)
