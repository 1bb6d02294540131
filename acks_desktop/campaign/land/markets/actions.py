"""Markets, buying and commissioning."""

from collections.abc import Sequence
from typing import Any, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, one_of, whole
from acks_desktop.campaign.land.markets.demand import shift_demand
from acks_desktop.campaign.land.markets.queries import price_for, resale_price
from acks_desktop.campaign.land.markets.stock import take_from_stock
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.people.roster.kit import listed_gear, receive
from acks_desktop.campaign.people.roster.magic_items import warn_of_load
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.placing import Where
from acks_desktop.core.dice import Hand
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.rules.markets.availability import days_to_make, market_class
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Commission, Market, Monopoly
from acks_desktop.store.tables.roster import Character, Item

_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "market_class": whole("The class", 1, 6),
    "inhabitants": whole("The population", 0, 10**8),
    "people": one_of("a kind of market", ("", "dwarven", "chaotic")),
    "quantity": whole("The number", 1, 1_000_000),
    "price": money("The price", 0, 10**9),
}


class MarketFields(Where, total=False):
    market_class: int
    inhabitants: int
    people: str


class MarketChanges(MarketFields, total=False):
    name: str


def _place(tx: Tx, map_id: int | None, number: str) -> dict[str, Any]:
    if not (map_id and number.strip()):
        return {"map_id": None, "col": None, "row": None}
    hexmap = tx.get(HexMap, map_id)
    if (cell := hexmap.parse(number)) is None or not hexmap.holds(cell):
        example = hexmap.number((hexmap.first_column, hexmap.first_row))
        raise Refusal(f"“{number.strip()}” is no hex of {hexmap.name}, whose first is {example}.", field="hex")
    return {"map_id": map_id, "col": cell[0], "row": cell[1]}


def _market_fields(tx: Tx, fields: dict[str, Any]) -> dict[str, Any]:
    """A number of `inhabitants` gives the class. A `map_id` goes with the number of a `hex`."""
    values = _place(tx, fields.pop("map_id", None), fields.pop("hex", "")) if {"map_id", "hex"} & set(fields) else {}
    values |= checked(fields, _CHECKS)
    if "inhabitants" in values:
        values["market_class"] = market_class(values.pop("inhabitants"), tx.book.markets)
    return values


def add_market(tx: Tx, name: str, **fields: Unpack[MarketFields]) -> int:
    values = _market_fields(tx, {"name": name, "market_class": len(tx.book.markets.classes)} | fields)
    return tx.add(Market(**values)).id


def edit_market(tx: Tx, market_id: int, **fields: Unpack[MarketChanges]) -> None:
    market = tx.get(Market, market_id)
    values = _market_fields(tx, dict(fields))
    is_resized = values.get("market_class", market.market_class) != market.market_class
    if is_resized and tx.first(Town, market_id=market_id):
        tx.warn(f"The class of {market.name} follows its town's families, and will go back to theirs when they change.")
    market.sqlmodel_update(values)
    if is_resized:
        shift_demand(tx)


def delete_market(tx: Tx, market_id: int) -> None:
    if town := tx.value("SELECT name FROM town WHERE market_id = ?", market_id):
        tx.warn(f"{town} went with its market, and no longer earns its domain anything.")
    had_routes = tx.value("SELECT 1 FROM traderoute WHERE one_id = ?1 OR other_id = ?1", market_id)
    tx.delete(tx.get(Market, market_id))
    if had_routes:
        shift_demand(tx)


def grant_monopoly(tx: Tx, character_id: int, good: str) -> None:
    who = tx.get(Character, character_id)
    checked({"good": good}, {"good": one_of("a kind of merchandise", tx.book.trade.goods)})
    if not tx.first(Monopoly, character_id=character_id, good=good):
        tx.add(Monopoly(character_id=character_id, good=good))
        told = f"{who.name} has a monopoly: {tx.book.trade.goods[good].name.lower()}"
        tx.note("trade", told, Link(Subject.CHARACTER, character_id))


def end_monopoly(tx: Tx, character_id: int, good: str) -> None:
    tx.delete(*tx.all(Monopoly, character_id=character_id, good=good))


def _take_from_stock(
    tx: Tx, market: Market, key: str, wanted: int, commissioned: bool, real: Sequence[int] | Hand
) -> int:
    item = tx.book.equipment[key]
    taken = take_from_stock(tx, market, key, item.name, item.price, wanted, real, commissioned)
    if taken < wanted:
        verb = "make" if commissioned else "sell"
        tx.warn(
            f"{market.name} can {verb} {f'only {figure(taken)}' if taken else 'no'} {item.name} this "
            "month (Equipment Availability)."
        )
    return taken


def buy(
    tx: Tx,
    character_id: int,
    key: str,
    quantity: int = 1,
    market_id: int | None = None,
    *,
    commissioned: bool = False,
    price: int | None = None,
    real: Sequence[int] | Hand = (),
) -> int:
    """Gives how many were had. With no market there is no limit. A commission is paid for now, and arrives later."""
    buyer = tx.get(Character, character_id)
    key = tx.book.equipment.key_of(key)
    item = tx.book.equipment[key]
    values = checked({"quantity": quantity, "price": item.price if price is None else price}, _CHECKS)
    if commissioned and item.service:
        raise Refusal("A service cannot be commissioned.")
    if market_id is not None:
        quantity = _take_from_stock(tx, tx.get(Market, market_id), key, quantity, commissioned, real)
    if not quantity:
        return 0
    cost = price_for(tx, buyer, values["price"], quantity)
    what = item.name + (f" × {figure(quantity)}" if quantity > 1 else "")
    verb = "commissioned" if commissioned else "bought"
    purses.spend(tx, buyer.purse_id, buyer.name, cost.value, f"{verb.title()}: {what}")
    tx.note(
        "money", f"{buyer.name} {verb} {what} for {cost.text}", Link(Subject.CHARACTER, character_id), cost.account()
    )
    if commissioned:
        due = tx.today + days_to_make(item, quantity, tx.book.markets)
        tx.add(Commission(character_id=character_id, key=key, quantity=quantity, due_day=due))
    elif not item.service:
        receive(tx, buyer, [listed_gear(key, quantity, tx.book)])
        warn_of_load(tx, buyer)
    return quantity


def sell_gear(tx: Tx, item_id: int, quantity: int | None = None, price: int | None = None) -> None:
    """Some or all of an ordinary item, at a `price` for each. It earns no XP."""
    item = tx.get(Item, item_id)
    seller = tx.get(Character, item.character_id)
    number = item.quantity if quantity is None else quantity
    each = resale_price(tx, item) if price is None else price
    checked({"quantity": number, "price": each}, _CHECKS)
    if price is None and not each:
        raise Refusal(f"{item.name} has no listed price. Give one.", field="price")
    what = (item.known_as or item.name) + (f" × {figure(number)}" if number > 1 else "")
    remove_item(tx, item_id, number)
    purses.post(tx, seller.purse_id, number * each, f"Sold: {what}")
    tx.note("money", f"{seller.name} sold {what} for {gp(number * each)}", Link(Subject.CHARACTER, seller.id))
