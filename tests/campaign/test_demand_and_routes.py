import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.land.markets import demand_actions, reports, routes
from acks_desktop.campaign.land.markets.actions import add_market, delete_market, edit_market
from acks_desktop.campaign.land.markets.demand import demand_row, modifiers
from acks_desktop.campaign.land.markets.demand_actions import set_demand
from acks_desktop.campaign.land.markets.route_actions import close_route, lay_route, trace_routes
from acks_desktop.campaign.records.maps.actions import add_drawing, create_map
from acks_desktop.campaign.records.maps.drawing import Course, Drawing, Spot
from acks_desktop.campaign.records.maps.drawing_actions import add_site, draw_path, erase, set_site
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.markets import demand
from acks_desktop.rules.markets.routes import range_of
from acks_desktop.store.tables.markets import Market, TradeRoute
from tests.support import ask, do, warnings_from


def test_grain_in_a_new_wooded_river_domain_drops_its_half_toward_zero(book):
    none = [0] * 31
    environment = demand.environment_layer(["new", "river", "deciduous", "hills"], book)
    layers = demand.Layers(demand.roll_dice(Cup(given=[1, 2]), book), environment, none, none, none, none)
    assert (layers.dice[0] + environment[0] / 2, layers.total[0]) == (-3.5, -3)


def test_rich_land_lowers_four_goods_and_raises_one(book):
    layer = dict(zip(book.trade.goods, demand.roll_land(8, Cup(given=[94, 39, 94, 39]), book), strict=True))
    assert (sorted(filter(None, layer.values())), layer["precious_metals"]) == ([-1, -1, -1, -1, 1], -1)


def test_dwarves_make_metals_and_want_grain(book):
    layer = dict(zip(book.trade.goods, demand.race_layer("dwarf", book), strict=True))
    assert (layer["precious_metals"], layer["grain"], layer["silk"], sum(map(abs, layer.values()))) == (-2, 2, 0, 28)


def test_the_tables_cover_every_good_and_every_roll(book):
    assert len(book.trade.goods) == 31
    assert list(book.demand.halves) == list(book.trade.goods)
    assert sum(ware.chance for ware in book.trade.wares.values()) == pytest.approx(1)
    assert book.trade.wares["gems"].chance == pytest.approx(0.15 * 0.05)


def test_both_markets_must_be_within_range(book):
    pairs = [(6, 4, 24), (4, 3, 72), (6, 3, 96)]
    assert [miles <= range_of(one, other, "road", book.demand) for one, other, miles in pairs] == [True, True, False]


def shifted(own, shifts):
    return [sum(pair) for pair in zip(own, shifts, strict=True)]


def test_a_smaller_market_moves_two_toward_a_larger_and_equals_never_cross(book):
    small = [-2, -1, -3, -2, 0, 0]
    a = [0, 0, -2]
    b = [1, 2, 3]
    assert shifted(small, demand.toward_larger(small, [-3, -3, -2, 1, 1, 1], book)) == [-3, -3, -2, 0, 1, 1]
    assert shifted(a, demand.toward_equal(a, b, book)) == [0, 1, -1]
    assert shifted(b, demand.toward_equal(b, a, book)) == [1, 1, 2]


def test_a_market_follows_its_largest_partner_and_then_its_nearest():
    classes = {1: 5, 2: 4, 3: 3, 4: 3, 5: 6}
    assert demand.leaders(classes, [(1, 2, 6), (1, 3, 40), (1, 4, 30), (1, 5, 6), (3, 4, 9)]) == {
        1: 4,
        5: 1,
        3: 4,
        4: 3,
    }


def coast(tx, markets, *paths):
    """Thirty hexes from north to south: sea in the first column, and plains beside it."""
    drawing = Drawing(
        terrain={(col, row): "ocean" if col == 1 else "clear" for col in range(1, 8) for row in range(1, 31)}
    )
    drawing.paths = [Course(kind, "", drawing.grid.joined(cells), kind == "trail") for kind, *cells in paths]
    map_id = add_drawing(tx, "Coast", drawing)
    for name, (size, number) in markets.items():
        add_market(tx, name, market_class=size, map_id=map_id, hex=number)
    trace_routes(tx)


def found(campaign):
    assert ask(campaign, problems) == []
    query = (
        "SELECT one.name || other.name, miles, way FROM traderoute JOIN market one ON one.id = one_id JOIN market "
        "other ON other.id = other_id"
    )
    return {name: (miles, way) for name, miles, way in ask(campaign, lambda view: view.rows(query))}


def test_routes_follow_roads_within_the_smaller_range(campaign):
    markets = {"A": (6, "0501"), "B": (4, "0505"), "C": (3, "0517"), "D": (1, "0705")}
    do(campaign, coast, markets, ("road", (5, 1), (5, 17)), ("trail", (5, 5), (7, 5)))
    assert found(campaign) == {"AB": (24, "road"), "BC": (72, "road")}  # the trail to D is secret
    assert [len(each.cells) for each in ask(campaign, routes.route_courses, 1)] == [5, 13]


def test_water_carries_further_but_a_mixed_way_has_the_range_of_a_road(campaign):
    markets = {"A": (5, "0201"), "B": (5, "0214"), "C": (5, "0403"), "D": (5, "0410"), "E": (5, "0620")}
    do(campaign, coast, markets, ("road", (2, 1), (4, 3)), ("river", (4, 10), (2, 10)), ("road", (2, 14), (6, 20)))
    ways = found(campaign)
    assert {name: way for name, (_, way) in ways.items()} == {
        "AB": "water",
        "AC": "road",
        "AD": "water",
        "BD": "water",
        "BE": "road",
    }
    assert ways["AB"][0] == 84


def test_demand_passes_outward_from_the_largest_and_a_closed_route_stays_closed(campaign):
    do(campaign, coast, {"A": (6, "0501"), "B": (4, "0505"), "C": (3, "0517")}, ("road", (5, 1), (5, 17)))
    with campaign.step("Set the scene") as tx:
        for market, value in ((1, 0), (2, 0), (3, 5)):
            for layer in ("dice", "environment", "land"):
                demand_actions.set_demand(tx, market, "silk", layer, value * (layer == "dice"))
    assert [ask(campaign, modifiers, market)["silk"] for market in (1, 2, 3)] == [2, 2, 5]
    do(campaign, close_route, ask(campaign, lambda view: view.first(TradeRoute, other_id=3).id))
    do(campaign, edit_market, 3, map_id=1, hex="0516")
    assert not ask(campaign, routes.are_stale)
    assert [ask(campaign, modifiers, market)["silk"] for market in (1, 2, 3)] == [0, 0, 5]


def test_every_settlement_gets_a_market_with_surroundings_from_the_map(campaign):
    terrain = {(1, 1): "lake", (1, 2): "forested_hills", (1, 3): "desert", (1, 4): "desert"}
    sites = [Spot((1, 2), "city", "Mere"), Spot((1, 4), "village"), Spot((1, 3), "ruin")]
    with campaign.step("Set the scene") as tx:
        add_drawing(tx, "Strip", Drawing(terrain=terrain, sites=sites, paths=[Course("river", "", [(1, 3), (1, 2)])]))
        add_market(tx, "mere", market_class=2)
        trace_routes(tx)
    assert [(each.name, each.market_class, each.row) for each in ask(campaign, lambda view: view.all(Market))] == [
        ("mere", 2, 2),
        ("Village 0104", 6, 4),
    ]
    assert ask(campaign, demand_row, 1).features == "young lake river deciduous hills"


def test_demand_is_the_same_before_it_is_stored_and_costs_the_month_nothing(campaign):
    market = do(campaign, add_market, "Far")
    before = ask(campaign, modifiers, market)
    do(campaign, trace_routes)
    assert ask(campaign, modifiers, market) == before
    with campaign.step("Month") as tx:
        advance_months(tx, 1)
    assert not tx.outcome.tables & {"market", "demand", "traderoute"}


def test_a_typed_total_is_reached_through_the_judges_layer_and_explains_itself(demo):
    do(demo, demand_actions.set_demand, 2, "grain", "environment", -1.5)
    do(demo, demand_actions.set_demand, 2, "grain", "total", 7)
    for each in ask(demo, reports.demand_report, 2):
        assert sum(part.value for part in each.line.parts) == each.line.value == ask(demo, modifiers, 2)[each.key]
    grain = ask(demo, reports.demand_report, 2)[0]
    assert (grain.line.value, grain.edited, grain.percent) == (7, {"environment", "judge"}, pytest.approx(160))
    with pytest.raises(Refusal, match="whole number"):
        do(demo, demand_actions.set_demand, 2, "grain", "dice", 0.5)


def test_a_route_laid_by_hand_shifts_demand_until_its_partner_is_gone(campaign):
    large = do(campaign, add_market, "Large", market_class=2)
    small = do(campaign, add_market, "Small")
    alone = ask(campaign, modifiers, small)
    assert "24 miles" in warnings_from(campaign, lay_route, small, large, 100)
    do(campaign, trace_routes)
    assert ask(campaign, modifiers, small) != alone
    do(campaign, delete_market, large)
    assert ask(campaign, modifiers, small) == alone


def test_a_drawn_settlement_has_a_market_that_goes_with_it_unless_it_was_used(campaign):
    def markets():
        return ask(campaign, lambda view: view.rows("SELECT name, market_class FROM market"))

    map_id = do(campaign, create_map, "Mine", 9, 9, "clear")
    do(campaign, add_site, map_id, (2, 2), "village")
    do(campaign, add_site, map_id, (5, 5), "town", "Mill")
    do(campaign, set_site, map_id, (2, 2), "city", "Ford")
    assert markets() == [("Ford", 3), ("Mill", 5)]
    do(campaign, set_demand, 1, "dye", "total", 7)
    do(campaign, erase, map_id, [(2, 2), (5, 5)])
    assert markets() == [("Ford", 3)]


@pytest.mark.parametrize("few", [60, 2])
def test_routes_follow_a_new_road_in_its_step_or_among_many_markets_with_the_clock(campaign, monkeypatch, few):
    monkeypatch.setattr("acks_desktop.campaign.land.markets.topic._FEW_MARKETS", few)
    do(campaign, coast, {"A": (4, "0501"), "B": (4, "0505"), "C": (3, "0509")}, ("road", (5, 1), (5, 5)))
    do(campaign, draw_path, 1, [(5, 5), (5, 9)], "road")
    assert ask(campaign, routes.are_stale) == (few < 3)
    do(campaign, advance_days, 1)
    assert sorted(each.market.name for each in ask(campaign, routes.partners, 3)) == ["A", "B"]
    campaign.undo()
    campaign.undo()
    assert ask(campaign, routes.partners, 3) == []
