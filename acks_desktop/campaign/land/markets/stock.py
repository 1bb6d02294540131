"""What a market has left of something this month."""

from collections.abc import Sequence
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.dice import Hand
from acks_desktop.rules.markets.availability import monthly_stock
from acks_desktop.store.tables.markets import Market, Stock


def take_from_stock(
    tx: Tx,
    market: Market,
    key: str,
    name: str,
    price: int,
    wanted: int,
    real: Sequence[int] | Hand,
    commissioned: bool = False,
) -> int:
    """Gives how many could be had. A chance is rolled once a month, and kept (ruling E8)."""
    where: dict[str, Any] = {
        "market_id": market.id,
        "month": tx.settings.open_month,
        "key": key,
        "commissioned": commissioned,
    }
    hand = real if isinstance(real, Hand) else tx.hand(real)
    stock = tx.first(Stock, **where)
    if stock is None:
        supply = monthly_stock(price, market.market_class, tx.book.markets, commissioned=commissioned)
        left = supply.certain
        if left is None:
            cup = tx.free_cup(hand)
            left = supply.roll(cup)
            tx.log_roll(cup, f"{name} in {market.name}, with a {supply.chance}% chance: {'yes' if left else 'no'}")
        stock = tx.add(Stock(left=left, **where))
    taken = min(wanted, stock.left)
    stock.left -= taken
    return taken
