"""The demo campaign's trade routes, from data/demo_trade.toml."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.land.markets.demand_actions import choose_setting
from acks_desktop.campaign.land.markets.route_actions import lay_route, trace_routes
from acks_desktop.core.schema import read_table


def add_demo_routes(tx: Tx, map_id: int) -> None:
    markets = dict(tx.rows("SELECT name, id FROM market"))
    for far in read_table("demo_trade")["markets"]:
        market_id = add_market(tx, far["name"], market_class=far["market_class"], map_id=map_id, hex=far.get("hex", ""))
        choose_setting(tx, market_id, far["features"], far["land_value"], far.get("race", ""))
        if route := far.get("route"):
            lay_route(tx, market_id, markets[route["to"]], route["miles"], route["way"])
    trace_routes(tx)
