"""What magic a market has for sale, and what it would pay."""

from math import ceil
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.validation import checked, money, optional, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import availability, stock_left
from acks_desktop.campaign.magic.treasure.queries import lot_of, magic_items, price_of
from acks_desktop.campaign.people.roster.magic_items import hidden_traits
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.rules.markets.availability import monthly_stock
from acks_desktop.rules.research.throws import Researcher, quote
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import Find, specimen
from acks_desktop.rules.treasure.prices import asking_price, base_cost, makers_fee, work_for
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Item
from acks_desktop.store.tables.treasure import HoardLot

# What stands before an item's key, among a market's stocks.
FOR_SALE = "magic:"
WANTED = "wanted:"


class MagicWare(NamedTuple):
    item: MagicItem
    find: Find
    price: Line
    availability: str = ""


@marks_house_rules
def magic_ware(view: View, key: str, item: MagicItem, equipment: str = "") -> MagicWare:
    find = specimen(key, item, view.book, equipment)
    return MagicWare(item, find, asking_price(base_cost(find, item, view.book), view.book.treasure.trade, doubled=True))


@marks_house_rules
def magic_wares(view: View, market_id: int | None) -> list[MagicWare]:
    """Whatever has a price, as if newly made. Its availability goes by the asking price (ruling M11)."""
    everything = (magic_ware(view, key, item) for key, item in magic_items(view).items())
    wares = list({ware.find.text: ware for ware in everything if ware.price.value}.values())
    if market_id is None:
        return wares
    size = view.get(Market, market_id).market_class
    left = stock_left(view, market_id)
    return [
        ware._replace(availability=availability(supply, left.get(FOR_SALE + ware.find.key, supply.certain)))
        for ware in wares
        for supply in [monthly_stock(ware.price.value, size, view.book.markets)]
    ]


class Sale(NamedTuple):
    price: Line  # of each
    quantity: int
    is_magic: bool
    for_xp: bool | None = None  # None where the seller has no say in it


def buyers_for(view: View, name: str, price: int) -> dict[int, str]:
    """Each market, with its buyers at that price this month."""
    found = {}
    for market in view.all(Market):
        supply = monthly_stock(price, market.market_class, view.book.markets)
        left = stock_left(view, market.id).get(WANTED + name, supply.certain)
        buyers = f"{supply.chance}% chance of a buyer" if left is None else count(left, "buyer") if left else "no buyer"
        found[market.id] = f"{market.name}: {buyers}"
    return found


@marks_house_rules
def item_sale(view: View, item_id: int) -> Sale:
    item = view.get(Item, item_id)
    if not item.magic:
        return Sale(Line("Worth", item.value, Unit.MONEY), item.quantity, False)
    shared = item.model_dump(include={"name", "plus", "charges", "cursed"})
    find = Find(key=item.magic_key, equipment=item.key, lore=hidden_traits(item), **shared)
    price = (
        Line("Worth", item.value, Unit.MONEY) if item.value else price_of(view, find, magic_items(view), made=item.made)
    )
    return Sale(price, item.quantity, True, not item.used)


@marks_house_rules
def lot_sale(view: View, lot_id: int) -> Sale:
    lot = lot_of(view.get(HoardLot, lot_id))
    if lot.kind != "magic" or not lot.find:
        raise Refusal("Only a magic item needs a buyer. The rest is sold when the hoard is divided.")
    return Sale(price_of(view, lot.find, magic_items(view)), lot.quantity, True)


class Terms(NamedTuple):
    find: Find
    down: Line
    days: int
    fee: Line
    chance: Line


@marks_house_rules
def order_terms(
    view: View,
    key: str,
    *,
    equipment: str = "",
    charges: int | None = None,
    level: int | None = None,
    materials: int = 0,
    days: int | None = None,
) -> Terms:
    """The maker has the least workshop that will do, and no bonus but that of the precious materials."""
    checks = {
        "charges": optional(whole("The number of charges", 1, 1000)),
        "level": optional(whole("The level", 1, 14)),
        "materials": money("The materials"),
        "days": optional(whole("The number of days", 1, 100_000)),
    }
    checked({"charges": charges, "level": level, "materials": materials, "days": days}, checks)
    book = view.book
    items = magic_items(view)
    key = items.key_of(key, "key")
    rules = book.treasure.trade
    find = specimen(key, items[key], book, equipment)
    find = find.model_copy(update={"charges": charges}) if charges and items[key].charges else find
    base = base_cost(find, items[key], book)
    work = work_for(find, items[key], book)
    if items[key].ammunition:
        find = find.model_copy(update={"quantity": book.research.arms.bundle})
        base = Line(
            f"Base cost of {find.quantity}", work.cost.value if work else base.value * find.quantity, Unit.MONEY
        )
    if not base.value:
        raise Refusal(f"{find.name} has no base cost, so no one can be hired to make it.", field="key")
    if days is None and work is None:
        raise Refusal("The book has no time for this item. Say how many days it takes.", field="days")
    days = days or ceil(work.duration if work else 0)
    maker = Researcher(level or rules.maker_level, 0)
    chance = quote(work, maker, book.research, materials).chance() if work else Line("Chance", 100, Unit.PERCENT)
    down = tally("Paid in advance", [base, Line("Precious materials", materials, Unit.MONEY)], Unit.MONEY)
    return Terms(find, down, days, makers_fee(base.value, days, rules), chance)
