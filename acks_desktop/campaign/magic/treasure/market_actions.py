"""Buying, selling and commissioning magic items, and selling valuables."""

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, optional, whole
from acks_desktop.campaign.land.markets.stock import take_from_stock
from acks_desktop.campaign.magic.treasure.actions import add_coins, remove_lot
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.market import (
    FOR_SALE,
    WANTED,
    Sale,
    item_sale,
    lot_sale,
    magic_ware,
    order_terms,
)
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.roster.advance_actions import award_xp
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.aftermath import treasure_xp
from acks_desktop.rules.treasure.prices import RULE
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.store.tables.treasure import HoardLot, MagicOrder


class OrderDetails(TypedDict, total=False):
    equipment: str
    charges: int | None
    level: int | None
    materials: int
    days: int | None


def _check(quantity: int | None, price: int | None, most: int) -> None:
    checks = {"quantity": optional(whole("The number", 1, most)), "price": optional(money("The price", 0, 10**9))}
    checked({"quantity": quantity, "price": price}, checks)


def _deal(tx: Tx, market_id: int | None, key: str, name: str, price: int, wanted: int, real: Sequence[int]) -> int:
    """How many a market can sell or buy this month. With no market there is no limit."""
    if market_id is None:
        return wanted
    market = tx.get(Market, market_id)
    selling = key.startswith(WANTED)
    taken = take_from_stock(tx, market, key, f"A buyer for {name}" if selling else name, price, wanted, real)
    if taken < wanted:
        amount = f"only {figure(taken)}" if taken else "no"
        tx.warn(f"{market.name} {'will buy' if selling else 'can sell'} {amount} {name} this month ({RULE}).")
    return taken


def _many(name: str, quantity: int) -> str:
    return name + (f" × {figure(quantity)}" if quantity > 1 else "")


def buy_magic(
    tx: Tx,
    character_id: int,
    key: str,
    quantity: int = 1,
    market_id: int | None = None,
    *,
    equipment: str = "",
    price: int | None = None,
    real: Sequence[int] = (),
) -> int:
    """Gives how many were had."""
    _check(quantity, price, 1000)
    items = magic_items(tx)
    buyer = tx.get(Character, character_id)
    key = items.key_of(key, "key")
    ware = magic_ware(tx, key, items[key], equipment)
    price = ware.price.value if price is None else price
    if quantity := _deal(tx, market_id, FOR_SALE + key, ware.find.name, price, quantity, real):
        what = _many(ware.find.name, quantity)
        purses.spend(tx, buyer.purse_id, buyer.name, price * quantity, f"Bought: {what}")
        how: dict[str, Any] = {"charges": ware.find.charges, "quantity": quantity, "equipment": ware.find.equipment}
        give_magic_item(tx, character_id, key, new=True, **how)
        told = f"{buyer.name} bought {what} for {gp(price * quantity)}"
        tx.note("money", told, Link(Subject.CHARACTER, character_id), ware.price.account())
    return quantity


def _sold(
    tx: Tx,
    sale: Sale,
    name: str,
    known: bool,
    quantity: int | None,
    price: int | None,
    market_id: int | None,
    real: Sequence[int],
) -> tuple[int, int]:
    """How many find a buyer, and what they fetch in all."""
    _check(quantity, price, sale.quantity)
    price = sale.price.value if price is None else price
    if not known:
        tx.warn(f"Only an identified item fetches its price ({RULE}).")
    taken = _deal(tx, market_id if sale.is_magic else None, WANTED + name, name, price, quantity or sale.quantity, real)
    return taken, taken * price


def sell_item(
    tx: Tx,
    item_id: int,
    quantity: int | None = None,
    market_id: int | None = None,
    *,
    price: int | None = None,
    for_xp: bool | None = None,
    real: Sequence[int] = (),
) -> int:
    """Gives how many were sold. A found magic item that was never used earns the seller's party XP (ruling X5)."""
    item = tx.get(Item, item_id)
    sale = item_sale(tx, item_id)
    seller = tx.get(Character, item.character_id)
    name = item.name
    sold, takings = _sold(tx, sale, name, not item.known_as, quantity, price, market_id, real)
    if sold:
        purses.post(tx, seller.purse_id, takings, f"Sold: {_many(item.known_as or name, sold)}")
        remove_item(tx, item_id, sold)
        tx.note(
            "money", f"{seller.name} sold {_many(name, sold)} for {gp(takings)}", Link(Subject.CHARACTER, seller.id)
        )
        if takings >= GP and (sale.for_xp if for_xp is None else for_xp):
            party = tx.all(Character, party_id=seller.party_id, dead=False) if seller.party_id else [seller]
            award_xp(tx, [each.id for each in party], treasure_xp(takings, tx.book.treasure), f"the sale of {name}")
    return sold


def sell_lot(
    tx: Tx,
    lot_id: int,
    quantity: int | None = None,
    market_id: int | None = None,
    *,
    price: int | None = None,
    real: Sequence[int] = (),
) -> int:
    """The price joins the hoard as coin, to be divided with the rest."""
    lot = tx.get(HoardLot, lot_id)
    sale = lot_sale(tx, lot_id)
    hoard_id = lot.hoard_id
    name = lot.name
    sold, takings = _sold(tx, sale, name, lot.identified, quantity, price, market_id, real)
    if sold:
        remove_lot(tx, lot_id, sold)
        add_coins(tx, hoard_id, gp=takings // GP, cp=takings % GP)
        tx.note("money", f"{_many(name, sold)} was sold for {gp(takings)}", Link(Subject.HOARD, hoard_id))
    return sold


def commission_magic(
    tx: Tx, character_id: int, key: str, market_id: int | None = None, **details: Unpack[OrderDetails]
) -> int:
    """The base cost and any precious materials are paid now."""
    patron = tx.get(Character, character_id)
    terms = order_terms(tx, key, **details)
    needed = tx.book.treasure.trade.commission_class
    find = terms.find
    if market_id is not None and tx.get(Market, market_id).market_class > needed:
        size = tx.book.markets.classes[needed - 1]
        tx.warn(f"Only a class {size} market has casters who make items for hire (Commissioning Magic Items).")
    purses.spend(tx, patron.purse_id, patron.name, terms.down.value, f"Commissioned: {find.name}")
    told = f"{patron.name} commissioned {find.name}, due in {count(terms.days, 'day')}"
    tx.note("money", told, Link(Subject.CHARACTER, character_id), terms.down.account())
    order = MagicOrder(
        character_id=character_id,
        due_day=tx.today + terms.days,
        fee=terms.fee.value,
        chance=terms.chance.value,
        **find.model_dump(include={"key", "name", "equipment", "charges", "quantity"}),
    )
    return tx.add(order).id
