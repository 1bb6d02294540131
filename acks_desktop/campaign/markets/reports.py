"""The markets, and one market's demand with its reasons."""

from typing import NamedTuple

from acks_desktop.campaign.markets.demand import demand_row, layers_of
from acks_desktop.campaign.markets.routes import partners
from acks_desktop.campaign.view import View
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import signed
from acks_desktop.rules.trade.dealing import usual_percent
from acks_desktop.rules.trade.demand import explain
from acks_desktop.rules.trade.tables import Good
from acks_desktop.store.tables.hirelings import Market
from acks_desktop.store.tables.trade import Demand


class Listed(NamedTuple):
    id: int
    name: str
    market_class: int
    routes: int


class GoodDemand(NamedTuple):
    key: str
    good: Good
    layers: dict[str, float]
    edited: frozenset[str]  # the layers in which the judge has typed a figure
    line: Line
    percent: float  # of the base price, on average


def markets(view: View) -> list[Listed]:
    """The largest first."""
    rows = view.rows(
        "SELECT id, name, market_class, (SELECT count(*) FROM traderoute WHERE one_id = market.id AND NOT closed)"
        " + (SELECT count(*) FROM traderoute WHERE other_id = market.id AND NOT closed) FROM market"
        " ORDER BY market_class, name"
    )
    return list(map(Listed._make, rows))


def leader_of(view: View, market: Market) -> Market | None:
    """The market toward which its demand is drawn."""
    first = next((each.market for each in partners(view, market.id) if not each.route.closed), None)
    return first if first and first.market_class <= market.market_class else None


def setting_of(view: View, row: Demand) -> str:
    rules = view.book.demand
    people = [rules.races[row.race].name] if row.race else []
    return " · ".join(
        [*(rules.feature_names[each] for each in row.features.split()), f"Land of {row.land_value} gp", *people]
    )


def demand_report(view: View, market_id: int) -> list[GoodDemand]:
    market, row, book = view.get(Market, market_id), demand_row(view, market_id), view.book
    layers, leader, rules, found = layers_of(row, book), leader_of(view, market), book.demand, []
    for place, (key, good) in enumerate(book.trade.goods.items()):
        features = [(each, rules.columns[each][key]) for each in row.features.split()]
        notes = {
            "dice": str(rules.roll),
            "environment": ", ".join(f"{rules.feature_names[each]} {signed(n / 2)}" for each, n in features if n),
            "land": f"Land of {row.land_value} gp",
            "race": rules.races[row.race].name if row.race else "",
            "routes": f"Toward {leader.name}" if leader else "",
        }
        edited = frozenset(layer for layer, figures in row.edits.items() if key in figures)
        line = explain(layers, place, notes | dict.fromkeys(edited - {"judge"}, "Set by the judge"), book)
        figures = {name: layer[place] / (1 + (name == "environment")) for name, layer in layers._asdict().items()}
        percent = usual_percent(line.value + book.trade.class_prices[market.market_class - 1], book.trade)
        found.append(GoodDemand(key, good, figures, edited, line, percent))
    return found
