from acks_desktop.campaign.land.markets import actions, demand_actions, route_actions
from acks_desktop.store.tables.markets import TradeRoute
from tests.campaign.scenarios import scenario

WICK = 4
WEXMOUTH = 1
CALD = 2


def after(first, *arguments, **given):
    """Sets the scene with one action."""

    def prepare(tx):
        first(tx, *arguments)
        return given

    return prepare


def laid(tx):
    route_actions.lay_route(tx, WEXMOUTH, CALD, 30)
    return {"route_id": tx.first(TradeRoute, one_id=WEXMOUTH, other_id=CALD).id}


scenario(actions.edit_market, market_id=CALD, map_id=1, hex="1414")
scenario(actions.grant_monopoly, character_id=WICK, good="silk")
scenario(actions.end_monopoly, after(actions.grant_monopoly, WICK, "salt", character_id=WICK, good="salt"))
scenario(demand_actions.choose_setting, market_id=CALD, features=["old", "desert"], land_value=3, race="elf")
scenario(demand_actions.suggest_setting, after(demand_actions.choose_setting, CALD, [], 9, market_id=CALD))
scenario(demand_actions.reroll_demand, market_id=WEXMOUTH)
scenario(demand_actions.set_demand, market_id=WEXMOUTH, good="silk", layer="total", value=9)
scenario(demand_actions.clear_demand, after(demand_actions.set_demand, CALD, "salt", "dice", 5, market_id=CALD))
scenario(route_actions.trace_routes, lambda tx: tx.execute("DELETE FROM traderoute") or {})
scenario(route_actions.lay_route, market_id=CALD, other_id=WEXMOUTH, miles=500, way="water")
scenario(route_actions.close_route, laid)
scenario(route_actions.remove_route, laid)
