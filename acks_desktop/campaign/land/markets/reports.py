"""The markets, and one market's demand with its reasons."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.demand import demand_row, layers_of
from acks_desktop.campaign.land.markets.routes import Partner, partners
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import signed
from acks_desktop.rules.markets.demand import explain
from acks_desktop.rules.markets.routes import WAYS, range_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.markets import Good
from acks_desktop.rules.ventures.dealing import usual_percent
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Demand, Market


class ListedMarket(NamedTuple):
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


def markets(view: View) -> list[ListedMarket]:
    """The largest first."""
    rows = view.rows(
        "SELECT id, name, market_class, (SELECT count(*) FROM traderoute WHERE one_id = market.id AND NOT closed)"
        " + (SELECT count(*) FROM traderoute WHERE other_id = market.id AND NOT closed) FROM market"
        " ORDER BY market_class, name"
    )
    return list(map(ListedMarket._make, rows))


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


@marks_house_rules
def demand_report(view: View, market_id: int) -> list[GoodDemand]:
    market = view.get(Market, market_id)
    row = demand_row(view, market_id)
    book = view.book
    layers = layers_of(row, book)
    leader = leader_of(view, market)
    rules = book.demand
    found = []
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
        found.append(GoodDemand(key, good, layers=figures, edited=edited, line=line, percent=percent))
    return found


def explain_route(market: Market, partner: Partner, book: Rulebook) -> Line:
    (route, other) = partner
    rules = book.demand
    why = (
        f"{WAYS[route.way]}. The smaller market's range is "
        f"{range_of(market.market_class, other.market_class, route.way, rules)} miles."
        f" Each market's demand moves up to {rules.toward_larger} toward that of its largest partner, or "
        f"{rules.toward_equal} toward an equal's."
    )
    return Line(f"Miles to {other.name}", round(route.miles), Unit.PLAIN, why, "Determine Trade Routes")


def ties(view: View, market: Market) -> list[tuple[str, Link]]:
    """Its hex, its domain and its first criminal guilds."""
    found = []
    if market.map_id:
        number = view.get(HexMap, market.map_id).number((market.col or 0, market.row or 0))
        found.append((f"Hex {number}", Link(Subject.MARKET_ON_MAP, market.id)))
    queries = {
        Subject.DOMAIN: (
            "SELECT domain.id, domain.name FROM town JOIN domain ON domain.id = domain_id WHERE market_id = ?"
        ),
        Subject.SYNDICATE: "SELECT id, name FROM syndicate WHERE market_id = ? ORDER BY id LIMIT 2",
    }
    return found + [
        (name, Link(subject, row)) for subject, sql in queries.items() for row, name in view.rows(sql, market.id)
    ]
