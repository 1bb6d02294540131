"""What a market has for sale."""

import re
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.explain import Line
from acks_desktop.core.money import share
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.markets.availability import cost_of, monthly_stock
from acks_desktop.rules.tables.roster import Equipment
from acks_desktop.rules.tables.supply import Amount
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market, Stock
from acks_desktop.store.tables.roster import Character, Item


class Ware(NamedTuple):
    key: str
    item: Equipment
    supply: Amount | None  # None outside any market
    left: int | None  # None until it has been rolled for

    @property
    def availability(self) -> str:
        return availability(self.supply, self.left) if self.supply else ""


def availability(supply: Amount, left: int | None) -> str:
    return f"{supply.chance}% chance" if left is None else f"{left:,}" if left else "None"


def stock_left(view: View, market_id: int, *, commissioned: bool = False) -> dict[str, int]:
    """Of whatever has been rolled for or bought this month."""
    stocks = view.all(Stock, market_id=market_id, month=view.settings.open_month, commissioned=commissioned)
    return {each.key: each.left for each in stocks}


def market_names(view: View) -> dict[int, str]:
    return {
        each.id: f"{each.name} (class {view.book.markets.classes[each.market_class - 1]})" for each in view.all(Market)
    }


def local_market(view: View, character_id: int) -> int | None:
    """Where the character's party, venture or army is; or, for one who is not away, in his or her own domain."""
    on_its_hex = 'JOIN market ON (market.map_id, market.col, market."row") = (it.map_id, it.col, it."row")'
    abroad = (
        f"SELECT market.id FROM character JOIN journey AS it USING (party_id) {on_its_hex} WHERE character.id = ?1",
        "SELECT market_id FROM venture WHERE leader_id = ?1 AND arrive_day IS NULL AND quick = ''",
        f"SELECT market.id FROM army AS it {on_its_hex} WHERE commander_id = ?1",
    )
    at_home = (
        "SELECT market_id FROM town JOIN domain ON domain.id = domain_id WHERE ruler_id = ?1",
        f"SELECT market.id FROM domain JOIN claim AS it ON domain.id = domain_id {on_its_hex} WHERE ruler_id = ?1"
        " ORDER BY market_class",
    )
    queries = abroad if is_away(view, character_id) else (*abroad, *at_home)
    return next(filter(None, (view.value(query, character_id) for query in queries)), None)


def party_market(view: View, party_id: int | None) -> int | None:
    """Where it is, or else the nearest on its map."""
    member_id = view.value("SELECT id FROM character WHERE party_id = ? AND NOT dead", party_id)
    if here := member_id and local_market(view, member_id):
        return int(here)
    for map_id, col, row in view.rows('SELECT map_id, col, "row" FROM journey WHERE party_id = ?', party_id):
        grid = view.get(HexMap, map_id).grid
        markets = view.rows('SELECT id, col, "row" FROM market WHERE map_id = ?', map_id)
        by_distance = sorted((grid.distance((col, row), (across, down)), each) for each, across, down in markets)
        return int(by_distance[0][1]) if by_distance else None
    return None


def packs_for(item: Equipment, number: int, typed: str) -> int:
    """Twelve torches are two of `Torches (6)`, and forty arrows two of `Quiver with 20 Arrows`; two quivers are two."""
    if bundle := re.search(r"\((\d+)\)$", item.name):
        return divide_up(number, int(bundle[1]))
    holder = re.fullmatch(r"(\w+) with (\d+) .*", item.name)
    if holder and typed and not fold(typed).startswith(fold(holder[1])[:3]):
        return divide_up(number, int(holder[2]))
    return number


def resale_price(view: View, item: Item) -> int:
    """Of each, for ordinary gear. The book gives no rate (ruling E17)."""
    listed = view.book.equipment.get(item.key)
    return share(listed.price, view.book.markets.resale) if listed else 0


def wares(view: View, market_id: int | None, *, commissioned: bool = False) -> list[Ware]:
    if market_id is None:
        return [Ware(key, item, None, None) for key, item in view.book.equipment.items()]
    market = view.get(Market, market_id)
    listed = []
    left = stock_left(view, market_id, commissioned=commissioned)
    for key, item in view.book.equipment.items():
        supply = monthly_stock(item.price, market.market_class, view.book.markets, commissioned=commissioned)
        listed.append(Ware(key, item, supply, left.get(key, supply.certain)))
    return listed


@marks_house_rules
def price_for(view: View, buyer: Character, each: int, quantity: int) -> Line:
    return cost_of(each, quantity, influences_on(view, buyer).total("bargaining"))
