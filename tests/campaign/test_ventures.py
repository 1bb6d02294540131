import shutil
from statistics import mean, stdev

import pytest

from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.ventures import actions, queries
from acks_desktop.campaign.adventure.ventures import journey_actions as journeys
from acks_desktop.campaign.adventure.ventures import market_actions as markets
from acks_desktop.campaign.adventure.ventures.accounts import profit_of
from acks_desktop.campaign.adventure.ventures.advice import Question, advise
from acks_desktop.campaign.adventure.ventures.company_and_cargo import aboard, load_of
from acks_desktop.campaign.adventure.ventures.order_actions import (
    cancel_orders,
    fill_order,
    order_for_later,
    sell_what_is_aboard,
    send_on,
    take_customers,
)
from acks_desktop.campaign.adventure.ventures.queries import rest_of_tour, waiting_orders
from acks_desktop.campaign.adventure.ventures.tour_actions import follow_tour
from acks_desktop.campaign.adventure.ventures.visits import dealings_at
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.land.markets.actions import add_market, delete_market, grant_monopoly
from acks_desktop.campaign.land.markets.demand_actions import set_demand
from acks_desktop.campaign.land.markets.queries import local_market, party_market
from acks_desktop.campaign.land.markets.route_actions import close_route, trace_routes
from acks_desktop.campaign.magic.research.absence import absence_of
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.hirelings.henchman_actions import hire_henchman
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing import Course, Drawing
from acks_desktop.campaign.reference.packets.ventures import venture_paper
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.markets import TradeRoute
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.ventures import Cargo, Expedition, Merchant, Shipment, TradeOrder, Venture, Visit
from tests.support import ask, do, scores, warnings_from

FARL = 1
CARAVAN = 1
NORTH = 1
MIDDLE = 2
SOUTH = 3
CAPITAL = 5000_00


def lay_out_road(tx):
    """Three markets on a road of 54 miles whose routes shift no demand, and two wagons at the first."""
    drawing = Drawing(terrain={(col, row): "clear" for col in (1, 2) for row in range(1, 11)})
    drawing.paths = [Course("road", "", drawing.grid.line((1, 1), (1, 10)))]
    map_id = add_drawing(tx, "Road", drawing)
    for name, size, number in (("North", 3, "0101"), ("Middle", 4, "0104"), ("South", 3, "0110")):
        add_market(tx, name, market_class=size, map_id=map_id, hex=number)
    trace_routes(tx)
    for route in tx.all(TradeRoute):
        close_route(tx, route.id)
    for market, demand in ((NORTH, -2), (MIDDLE, 0), (SOUTH, 2)):
        set_demand(tx, market, "dye", "total", demand)
    create_character(tx, "Farl", "fighter", level=2, gold=CAPITAL, living_cost=0, **scores())
    actions.refit(tx, actions.fit_out(tx, "Wains", "", FARL, NORTH, CAPITAL), {"wagon": 2, "guard": 7})
    actions.edit_venture(tx, CARAVAN, meets_monsters=False)


@pytest.fixture
def road(campaign):
    do(campaign, lay_out_road)
    yield campaign
    assert ask(campaign, problems) == []


def rows(campaign, table, **equal):
    return ask(campaign, lambda view: view.all(table, **equal))


def cash(campaign, table=Venture, row_id=CARAVAN):
    return ask(campaign, lambda view: purses.balance(view, view.get(table, row_id).purse_id))


def dye_merchant(tx, loads=20):
    """Seven merchants, a toll of 13 gp, customs of 11% and a roll of 9 for dye."""
    visit = markets.enter_market(tx, CARAVAN, real_toll=[8], real_merchants=[3, 4], real_customs=[5, 6])
    merchant = tx.first(Merchant, visit_id=visit).id
    markets.set_merchant(tx, visit, merchant, "dye", loads)
    markets.set_price(tx, visit, "dye", roll=9)
    return merchant


def go_to(tx, market_id):
    journeys.choose_destination(tx, CARAVAN, market_id)
    journeys.set_out(tx, CARAVAN)
    advance_days(tx, tx.get(Venture, CARAVAN).arrive_day - tx.today)


def test_a_cargo_of_dye_is_bought_carried_sold_and_shared(road):
    with road.step("Play") as tx:
        hire_henchman(tx, FARL, pip := create_character(tx, "Pip", "thief", gold=0, **scores()))
        actions.edit_venture(tx, CARAVAN, partners=[pip])
        markets.trade(tx, dye_merchant(tx), 20, False)
        go_to(tx, SOUTH)
        assert tx.today == 3
        markets.trade(tx, dye_merchant(tx), 20, True)
    costs = 13_00 + 20_00 + 2 * 3_00 + 605_00 + 8_40 + 3_00  # tolls, labor, customs, wages and rations
    assert cash(road) == CAPITAL + 5500_00 - 3500_00 - costs
    assert do(road, actions.end_expedition, CARAVAN) == 1344_60
    assert (cash(road), cash(road, Character, FARL), cash(road, Character, pip)) == (CAPITAL, 896_40, 448_20)
    assert [each.xp for each in rows(road, Character)] == [2000 + 896 - 75, 448 - 25]
    do(road, advance_days, 20)
    assert cash(road) == CAPITAL


def test_the_leader_is_away_until_it_arrives(road):
    do(road, journeys.choose_destination, CARAVAN, SOUTH)
    do(road, journeys.set_out, CARAVAN)
    assert ask(road, absence_of, FARL) == "Travelling"
    do(road, advance_days, 10)
    assert ask(road, absence_of, FARL) == ""


def test_lots_keep_their_own_cost_and_the_oldest_is_sold_first(road):
    with road.step("Play") as tx:
        journeys.add_cargo(tx, CARAVAN, "dye", 4, 400_00)
        markets.trade(tx, merchant := dye_merchant(tx), 4, False)
        markets.trade(tx, merchant, 5, True)
    assert [(lot.loads, lot.cost) for lot in rows(road, Cargo)] == [(3, 525_00)]


def test_too_much_is_warned_of_and_goods_that_are_not_held_are_refused(road):
    merchant = do(road, dye_merchant, 10)
    warned = warnings_from(road, markets.trade, merchant, 30, False)
    assert all(words in warned for words in ("sell only 10", "pace is halved", "267 gp more than it has"))
    assert "buy only 0" in warnings_from(road, markets.trade, merchant, 1, True)
    with pytest.raises(Refusal, match="holds 29 loads"):
        do(road, markets.trade, merchant, 30, True)


def test_merchants_come_week_by_week_while_stabling_runs(road):
    do(road, dye_merchant)
    seen = []
    for _ in range(3):
        seen.append(ask(road, lambda view: len(queries.offers(view, dealings_at(view, 1).visit))))
        do(road, advance_days, 7)
    assert seen == [4, 5, 7]
    assert cash(road) == CAPITAL - 13_00 - 21 * (8_00 + 2_80 + 1_00)
    assert do(road, markets.seek_merchants, 1, [4, 4]) == 2


def test_a_merchant_has_one_roll_and_a_monopoly_helps(road):
    first = do(road, dye_merchant)
    assert not do(road, markets.persuade, first + 1, "dye", False, real=[3, 3])
    with pytest.raises(Refusal, match="will not deal"):
        do(road, markets.trade, first + 1, 1, False)
    do(road, grant_monopoly, FARL, "dye")
    assert do(road, markets.persuade, first + 2, "dye", False, real=[2, 2])
    offer = ask(road, lambda view: queries.offers(view, dealings_at(view, 1).visit)[0])
    assert (offer.left, offer.price.value) == (40, 150_00)


def test_a_return_within_a_month_is_the_same_visit_and_prices_drift_while_waiting(road):
    do(road, dye_merchant)
    prices = rows(road, Visit)[0].prices
    for stop in (MIDDLE, NORTH):
        do(road, go_to, stop)
    assert (do(road, markets.enter_market, CARAVAN), rows(road, Visit)[0].prices) == (1, prices)
    do(road, advance_months, 10)
    assert all(months < 10 for *_, months in rows(road, Visit)[0].prices.values())
    do(road, go_to, MIDDLE)
    do(road, advance_months, 1)
    do(road, go_to, NORTH)
    assert do(road, markets.enter_market, CARAVAN) == 2


def test_a_ruler_at_home_has_every_merchant_and_pays_no_toll_or_stabling(road):
    do(road, add_town, do(road, found_domain, "Vale", families=100, ruler_id=FARL), "North", 2500)
    do(road, markets.enter_market, CARAVAN)
    do(road, advance_days, 7)
    assert (len(rows(road, Merchant)), cash(road)) == (8, CAPITAL - 7 * 3_80)


def test_freight_pays_half_now_and_half_at_the_first_like_market_on_the_way(road):
    with road.step("Play") as tx:
        dye_merchant(tx)
        shipment = tx.add(Shipment(venture_id=CARAVAN, visit_id=1, day=0, loads=4)).id
    with pytest.raises(Refusal, match="bound"):
        do(road, journeys.solicit, shipment)
    do(road, journeys.choose_destination, CARAVAN, SOUTH)
    assert do(road, journeys.solicit, shipment, real=[4, 5])
    assert (rows(road, Shipment, id=shipment)[0].destination_id, cash(road)) == (MIDDLE, CAPITAL - 13_00 + 14_00)
    assert ask(road, lambda view: load_of(view, view.get(Venture, CARAVAN)).value) == 280
    do(road, go_to, SOUTH)
    assert cash(road) == CAPITAL - 13_00 + 28_00 - 3 * 3_80


def test_a_way_that_is_on_no_map_needs_its_miles_and_survives_its_goal(road):
    far = do(road, add_market, "Far")
    do(road, journeys.choose_destination, CARAVAN, far)
    with pytest.raises(Refusal, match="Give the miles"):
        do(road, journeys.set_out, CARAVAN)
    do(road, journeys.choose_destination, CARAVAN, far, 130)
    do(road, journeys.set_out, CARAVAN)
    assert rows(road, Venture)[0].arrive_day == 9
    do(road, delete_market, far)
    do(road, advance_days, 9)
    assert ask(road, queries.ventures)[0].where == "At no market"


def test_the_quick_table_pays_its_profit_and_nothing_else(road):
    ship = do(road, actions.fit_out, "Tern", "large_ship", quick=True)
    do(road, advance_months, 2)
    assert cash(road, Venture, ship) == 5200_00


def test_single_days_equal_a_month_on_the_road(road, tmp_path):
    do(road, actions.edit_venture, CARAVAN, meets_monsters=True)
    do(road, journeys.add_cargo, CARAVAN, "animals/sheep", 4)
    do(road, journeys.choose_destination, CARAVAN, SOUTH)
    do(road, journeys.set_out, CARAVAN)
    with Campaign.open(shutil.copy(road.path, tmp_path / "daily.acks")) as daily:
        do(road, advance_days, 28, take_defaults=True)
        with daily.step("Day by day") as tx:
            for _ in range(28):
                advance_days(tx, 1, take_defaults=True)
        assert daily.dump() == road.dump()


def test_the_advisor_ranks_ways_round_trips_and_circuits_by_the_day(road):
    ranked = ask(road, advise, Question(NORTH, CAPITAL, 640, CARAVAN))
    gains = [each.forecast.a_day for each in ranked if each.forecast.profit > 0]
    assert len(gains) > 1
    assert gains == sorted(gains, reverse=True)
    assert {each.name for each in ranked} == {
        *("Middle", "South", "Middle and back", "South and back"),
        *("Middle, South and back", "South, Middle and back"),
    }


def test_the_advisor_says_where_to_sell_what_is_held(road):
    do(road, journeys.add_cargo, CARAVAN, "dye", 4, 400_00)
    found = {each.name: each.forecast for each in ask(road, advise, Question(NORTH, 0, 0, CARAVAN))}
    assert found["South"].cargo.startswith("Dye and pigments")
    assert found["South"].profit > found["Middle"].profit > 0


def profit_of_a_tour(road, advice, seed):
    with road.step("Tour", rehearsal=True) as tx:
        tx.change_settings(seed=seed)
        actions.edit_venture(tx, CARAVAN, meets_monsters=False, takes_chances=False)
        follow_tour(tx, CARAVAN, advice.id, advice.forecast.weeks)
        advance_days(tx, advice.forecast.days)
        assert (rest_of_tour(tx, CARAVAN), purses.balance(tx, tx.get(Venture, CARAVAN).purse_id) >= 0) == ("", True)
        return actions.end_expedition(tx, CARAVAN)


@pytest.mark.parametrize("tour", [(NORTH, SOUTH), (NORTH, SOUTH, NORTH)])
def test_following_the_advice_earns_about_what_it_promised(road, tour):
    """Within three standard errors of the mean of 24 seeds, for the profit and for the risk."""
    advice = next(each for each in ask(road, advise, Question(NORTH, CAPITAL, 640, CARAVAN)) if each.id == tour)
    profits = [profit_of_a_tour(road, advice, seed) for seed in range(24)]
    assert advice.forecast.profit > 0
    assert abs(mean(profits) - advice.forecast.profit) < 3 * stdev(profits) / len(profits) ** 0.5
    assert abs(mean(each < 0 for each in profits) - advice.forecast.risk) < 3 * 0.5 / len(profits) ** 0.5


def test_the_clock_stops_where_a_tour_ends_and_the_accounts_keep_what_was_advised(road):
    do(road, actions.edit_venture, CARAVAN, meets_monsters=False, takes_chances=False)
    do(road, follow_tour, CARAVAN, [NORTH, SOUTH], 0, 250_00)
    with road.step("Wait") as tx:
        arrival = tx.get(Venture, CARAVAN).arrive_day
        advance_days(tx, 29)
        assert tx.today == arrival
        assert "The advisor expected 250 gp" in profit_of(tx, tx.first(Expedition, venture_id=CARAVAN)).why


def test_a_tour_is_given_up_when_the_venture_is_sent_elsewhere(road):
    do(road, actions.edit_venture, CARAVAN, meets_monsters=False, takes_chances=False)
    do(road, follow_tour, CARAVAN, [NORTH, SOUTH], 1)
    do(road, journeys.choose_destination, CARAVAN, MIDDLE)
    do(road, journeys.set_out, CARAVAN)
    assert "Wains gave up its tour. It is not at the market that came next." in warnings_from(road, advance_days, 7)
    with pytest.raises(Refusal, match="neither at North nor bound there"):
        do(road, follow_tour, CARAVAN, [NORTH, SOUTH], 1)


def test_the_check_finds_a_cargo_that_was_never_paid_for(demo):
    with demo.step("Tamper") as tx:
        tx.execute("UPDATE cargo SET cost = cost + 1 WHERE id = 1")
    assert [each[:22] for each in ask(demo, problems)] == ["The Cald Carriers paid"]


def sail(campaign, dice):
    """A small ship, of 90 miles a day, sets out north on 180 miles of sea. Gives the day on which it is then due."""
    with campaign.step("Fit out") as tx:
        drawing = Drawing(terrain={(1, row): "ocean" for row in range(1, 32)})
        map_id = add_drawing(tx, "Sea", drawing)
        south, north = (
            add_market(tx, number, market_class=3, map_id=map_id, hex=number) for number in ("0131", "0101")
        )
        ship = actions.fit_out(tx, "Gull", "small_ship", None, south, 0)
        journeys.choose_destination(tx, ship, north)
        journeys.set_out(tx, ship)
        assert tx.get(Venture, ship).arrive_day == 2
    with campaign.step(
        "A day", real_dice={RollKey(1, f"venture {key}", ship): each for key, each in dice.items()}
    ) as tx:
        advance_days(tx, 1)
        return tx.get(Venture, ship).arrive_day


@pytest.mark.parametrize(
    ("navigation", "wind", "due"),
    [
        (7, [10, 5], 2),  # 11+ at sea, with 4 for the navigator; average winds from the south
        (6, [], 3),  # off course
        (20, [1, 5], 3),  # becalmed
        (20, [18, 5], None),  # at 5/3 it is two thirds of a day ahead, which rounds to its arrival
        (20, [10, 1], 3),  # tacking against average winds is a light breeze: 1/3 of a day's way
        (20, [20, 5], 3),  # a gale is sat out
    ],
)
def test_the_wind_and_the_navigator_move_a_ships_arrival(campaign, navigation, wind, due):
    assert sail(campaign, {"navigation": [navigation], "wind": wind}) == due


def test_a_caravan_keeps_to_a_road_without_a_throw(road):
    do(road, journeys.choose_destination, CARAVAN, SOUTH)
    do(road, journeys.set_out, CARAVAN)
    with road.step("A day") as tx:
        advance_days(tx, 1)
    assert (tx.outcome.rolls, rows(road, Venture)[0].arrive_day) == ([], 3)  # 54 miles at 18 a day


def test_a_henchman_who_trades_alone_earns_half(road):
    with road.step("Play") as tx:
        hire_henchman(tx, FARL, pip := create_character(tx, "Pip", "thief", gold=0, **scores()))
        actions.edit_venture(tx, CARAVAN, leader_id=pip)
        journeys.add_cargo(tx, CARAVAN, "dye", 4)
        markets.trade(tx, dye_merchant(tx), 4, True)
        assert actions.end_expedition(tx, CARAVAN) == 700_00 - 77_00 - 13_00 - 1_00  # customs, toll and labor
    assert rows(road, Character, id=pip)[0].xp == (609 - 25) // 2


def test_three_of_seven_merchants_are_persuaded_and_want_twenty_five_loads(road):
    with road.step("Play") as tx:
        actions.edit_venture(tx, CARAVAN, market_id=SOUTH)
        journeys.add_cargo(tx, CARAVAN, "dye", 20)
        first = dye_merchant(tx)
        advance_days(tx, 14)
        dice = ([4, 5], [1, 2], [3, 4], [1, 2], [2, 2], [4, 4], [1, 1])
        buyers = [each for each, real in enumerate(dice, first) if markets.persuade(tx, each, "dye", True, real=real)]
        for buyer, loads in zip(buyers, (8, 8, 9), strict=True):
            markets.set_merchant(tx, 1, buyer, "dye", loads)
        assert sum(dealings_at(tx, 1).appetite(tx.get(Merchant, each)) for each in buyers) == 25
        sold = []
        for buyer in buyers:
            sold.append(dealings_at(tx, 1).most(tx.get(Merchant, buyer), True))
            markets.trade(tx, buyer, sold[-1], True)
    assert (sold, rows(road, Cargo)) == ([8, 8, 4], [])


def test_two_passengers_and_ten_loads_take_eleven_hundred_stone_and_pay_for_two_stages(road):
    with road.step("Play") as tx:
        dye_merchant(tx)
        journeys.choose_destination(tx, CARAVAN, SOUTH, 151)
        for loads in (10, 0, 0):
            customer = tx.add(Shipment(venture_id=CARAVAN, visit_id=1, day=0, loads=loads))
            journeys.solicit(tx, customer.id, real=[4, 5])
        venture = tx.get(Venture, CARAVAN)
        assert [each.fee for each in aboard(tx, venture)] == [140_00, 40_00, 40_00]
        assert load_of(tx, venture).value == 1100


def test_a_leader_does_not_heal_on_the_road(tx):
    lay_out_road(tx)
    hurt(tx, FARL, 1)
    journeys.choose_destination(tx, CARAVAN, SOUTH)
    journeys.set_out(tx, CARAVAN)
    advance_days(tx, 1)
    assert tx.get(Character, FARL).damage == 1
    advance_days(tx, 10)
    assert tx.get(Character, FARL).damage == 0


@pytest.mark.parametrize("stays", [True, False])
def test_an_order_that_is_not_filled_waits_for_the_merchants_who_come_while_the_venture_stays(tx, stays):
    lay_out_road(tx)
    journeys.add_cargo(tx, CARAVAN, "dye", 4)
    visit_id = markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant))
    for day, loads in ((0, 1), (7, 2), (14, 5)):
        tx.add(Merchant(visit_id=visit_id, day=day, ware="dye", loads=loads))
    fill_order(tx, CARAVAN, "dye", 4, selling=True)
    assert "sold 1 of 4 loads" in tx.outcome.warnings[-1]
    assert "The other merchants will be asked" in tx.outcome.warnings[-1]
    assert [each[:2] for each in venture_paper(tx, CARAVAN).prices] == [(tx.book.trade.wares["dye"].name, 0)]
    if not stays:
        journeys.choose_destination(tx, CARAVAN, SOUTH)
        journeys.set_out(tx, CARAVAN)
    held = []
    for _ in range(2):
        advance_days(tx, 7)
        held.append(sum(each.loads for each in tx.all(Cargo)))
    assert held == ([1, 0] if stays else [3, 3])
    assert tx.all(TradeOrder) == []


@pytest.mark.parametrize(("at_once", "left_day", "held"), [(False, 7, 0), (True, 0, 2)])
def test_a_venture_on_orders_deals_and_then_leaves_and_enters_the_next_market(tx, at_once, left_day, held):
    lay_out_road(tx)
    journeys.add_cargo(tx, CARAVAN, "dye", 2)
    visit_id = markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant))
    tx.add(Merchant(visit_id=visit_id, day=7, ware="dye", loads=2))
    fill_order(tx, CARAVAN, "dye", 2, selling=True)
    send_on(tx, CARAVAN, SOUTH, at_once=at_once)
    advance_days(tx, 21)
    assert (tx.get(Visit, visit_id).left_day, sum(each.loads for each in tx.all(Cargo))) == (left_day, held)
    assert tx.first(Visit, left_day=None).market_id == SOUTH
    assert venture_paper(tx, CARAVAN).prices


def test_a_sale_does_not_drive_away_the_merchant_whom_a_purchase_needs(tx):
    lay_out_road(tx)
    journeys.add_cargo(tx, CARAVAN, "dye", 2)
    visit_id = markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant))
    for day in (0, 7):
        tx.add(Merchant(visit_id=visit_id, day=day, ware="salt", loads=1))
    fill_order(tx, CARAVAN, "dye", 2, selling=True)
    fill_order(tx, CARAVAN, "salt", 2, selling=False)
    advance_days(tx, 7)
    assert sum(each.loads for each in tx.all(Cargo, ware="salt")) == 2


def test_an_order_in_a_spent_market_seeks_more_merchants(tx):
    lay_out_road(tx)
    markets.enter_market(tx, CARAVAN)
    advance_days(tx, 28)
    before = tx.value("SELECT max(id) FROM event")
    fill_order(tx, CARAVAN, "salt", 1, selling=False)
    told = " ".join(text for (text,) in tx.rows("SELECT text FROM event WHERE id > ?", before))
    assert "more merchant" in told


def test_a_leader_shops_where_the_venture_is(tx):
    lay_out_road(tx)
    assert local_market(tx, FARL) == NORTH
    journeys.choose_destination(tx, CARAVAN, SOUTH)
    journeys.set_out(tx, CARAVAN)
    assert local_market(tx, FARL) is None


def test_waiting_orders_are_listed_and_can_be_called_off(tx):
    lay_out_road(tx)
    visit = tx.get(Visit, markets.enter_market(tx, CARAVAN))
    tx.delete(*tx.all(Merchant))
    fill_order(tx, CARAVAN, "salt", 2, selling=False)
    send_on(tx, CARAVAN, SOUTH)
    assert waiting_orders(tx, tx.get(Venture, CARAVAN)) == ["buy 2 loads of salt", "go to South"]
    cancel_orders(tx, CARAVAN)
    advance_days(tx, 21)
    assert (waiting_orders(tx, tx.get(Venture, CARAVAN)), tx.get(Visit, visit.id).left_day) == ([], None)


def test_a_party_in_the_wild_sells_in_the_nearest_market(tx):
    lay_out_road(tx)
    party_id = form_party(tx, "Company", [create_character(tx, "Ada", "fighter")])
    place_party(tx, party_id, 1, (2, 9))
    assert party_market(tx, party_id) == SOUTH


def test_orders_for_the_next_market_are_taken_up_on_arriving(tx):
    lay_out_road(tx)
    journeys.add_cargo(tx, CARAVAN, "dye", 1)
    send_on(tx, CARAVAN, SOUTH, at_once=True)
    order_for_later(tx, CARAVAN, goal_id=MIDDLE)
    order_for_later(tx, CARAVAN)
    waiting = waiting_orders(tx, tx.get(Venture, CARAVAN))
    assert waiting == ["go to South", "sell all that is aboard", "go on to Middle"]
    advance_days(tx, 29)
    told = " ".join(text for (text,) in tx.rows("SELECT text FROM event WHERE known != ''"))
    assert "of 1 load of dye" in told
    assert [each.market_id for each in tx.all(Visit)] == [SOUTH, MIDDLE]


def test_an_order_to_go_where_no_way_leads_is_refused_though_it_would_wait(tx):
    lay_out_road(tx)
    markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant))
    fill_order(tx, CARAVAN, "salt", 2, selling=False)
    with pytest.raises(Refusal, match="No map or route"):
        send_on(tx, CARAVAN, add_market(tx, "Isle", market_class=4))


def test_a_venture_that_shuttles_finds_new_merchants_once_a_month(tx):
    lay_out_road(tx)
    visits = [markets.enter_market(tx, CARAVAN)]
    for _ in range(2):
        go_to(tx, MIDDLE)
        advance_days(tx, 18)
        go_to(tx, NORTH)
        visits.append(markets.enter_market(tx, CARAVAN))
    assert visits == [1, 1, 2]


def test_a_venture_on_orders_takes_customers_and_tells_what_it_left_undone(tx):
    lay_out_road(tx)
    visit_id = markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant), *tx.all(Shipment))
    tx.add(Merchant(visit_id=visit_id, day=7, ware="salt", loads=2))
    tx.add(Shipment(venture_id=CARAVAN, visit_id=visit_id, day=0, loads=0, far_miles=0))
    take_customers(tx, CARAVAN, True)
    fill_order(tx, CARAVAN, "salt", 2, selling=False)
    send_on(tx, CARAVAN, SOUTH, at_once=True)
    assert "Wains did not stay to buy 2 loads of salt." in tx.outcome.warnings
    assert tx.all(Shipment, visit_id=visit_id, refused=False) == []


def test_weeks_spent_elsewhere_do_not_count_against_a_search_for_merchants(tx):
    lay_out_road(tx)
    visit_id = markets.enter_market(tx, CARAVAN)
    go_to(tx, MIDDLE)
    advance_days(tx, 18)
    go_to(tx, NORTH)
    markets.enter_market(tx, CARAVAN)
    advance_days(tx, 28)
    assert markets.seek_merchants(tx, visit_id, [4, 4]) == 0
    assert tx.value("SELECT 1 FROM event WHERE text LIKE ?", f"Wains searched at {signed(4 * -2)},%")


def test_selling_everything_offers_first_what_gains_most(tx):
    lay_out_road(tx)
    markets.enter_market(tx, CARAVAN)
    tx.delete(*tx.all(Merchant))
    for ware, cost in (("dye", 2000_00), ("salt", 1_00)):
        tx.add(Cargo(venture_id=CARAVAN, ware=ware, loads=1, cost=cost, source="", day=0))
    sell_what_is_aboard(tx, CARAVAN)
    assert [each.ware for each in tx.all(TradeOrder)] == ["salt", "dye"]


@pytest.mark.parametrize(("player", "explored"), [("Ann", 4), ("", 0)])
def test_a_players_venture_explores_its_road(tx, player, explored):
    lay_out_road(tx)
    tx.get(Character, FARL).player = player
    go_to(tx, MIDDLE)
    assert load_chart(tx, 1).fog.sum() == explored
