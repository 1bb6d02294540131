import json

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.rules.hirelings import arrivals
from acks_desktop.rules.markets.merchandise import roll_ware
from acks_desktop.rules.roster.earning import over_threshold
from acks_desktop.rules.ventures import dealing, transport
from acks_desktop.rules.ventures.advisor import Advisor, Town, Trader
from acks_desktop.rules.ventures.outfits import Outfit, days_for


def price(book, key, roll, demand, market_class=3, selling=True, monopoly=False, bargaining=0):
    points = dealing.price_points(market_class, demand, selling, monopoly, 0, book.trade)
    return dealing.market_price(book.trade.wares[key], roll, points, bargaining, book.trade).value


@pytest.mark.parametrize(("merchants", "weeks"), [(7, (4, 1, 2)), (1, (1, 0, 0)), (3, (2, 1, 0))])
def test_merchants_come_over_three_weeks(merchants, weeks):
    assert arrivals(merchants) == weeks


def test_demand_helps_a_seller_find_buyers_and_hinders_a_buyer(book):
    dye = book.trade.wares["dye"]
    gems = book.trade.wares["gems"]
    needed = dealing.persuasion(dye, 2, True, False, (), book.trade).value
    assert (needed, sum(roll >= needed for roll in (9, 3, 7, 3, 4, 8, 2))) == (7, 3)
    assert dealing.persuasion(gems, 2, False, True, (), book.trade).value == 12 + 2 - 3


def test_dye_sells_at_a_tenth_over_its_base_price_less_fees(book):
    assert price(book, "dye", 9, 2) == 275_00
    assert dealing.labor(20 * 25, book.trade).value == 3_00
    assert dealing.customs(5500_00, 11).value == 605_00
    assert (dealing.toll(13_00, 20, book.trade), dealing.toll(13_00, 5, book.trade)) == (20_00, 13_00)


def test_low_demand_is_cheap_and_high_demand_is_dear(book):
    assert [price(book, key, 10, demand) for key, demand in (("wood", -2), ("silk", 1))] == [40_00, 2200_00]


def test_class_monopoly_the_floor_and_bargaining_move_a_price(book):
    assert [price(book, "salt", 10, 0, size) for size in (1, 4, 6)] == [110_00, 100_00, 90_00]
    assert price(book, "salt", 10, 0, selling=False, monopoly=True, bargaining=-10) == 81_00
    assert price(book, "salt", 4, -6) == 10_00


def test_animals_and_mounts_roll_their_own_kind(book):
    assert roll_ware(Cup(given=[13, 4]), book.trade)[2:6] == ("Animals: cattle", "5 head", 250, 50_00)
    assert roll_ware(Cup(given=[85, 4]), book.trade).price == 1500_00


def test_two_wagons_of_four_horses_cost_eight_gold_a_day_to_stable(book):
    costs = {each.key: each.value for each in Outfit({"wagon": 2}, {"guard": 7}, book).running_costs(30, 1)}
    assert costs == {"stabling": -8_00, "wages": -84_00, "rations": -30_00, "fodder": 0}
    assert Outfit({"small_sailing_ship": 1}, {}, book).running_costs(1, 1)[2].value == -8_00


def test_the_books_kinds_cost_what_their_parts_do_and_are_manned(book):
    for key, kind in book.trade.kinds.items():
        outfit = Outfit(kind.rig, kind.crew, book)
        assert (outfit.price + 100_00 * (key == "wagons_40"), outfit.most_stone) == (kind.price, kind.stone)
        assert not outfit.undermanned


def test_a_wagon_over_its_normal_load_goes_at_half_speed(book):
    wagon = Outfit({"wagon": 1}, {}, book)
    assert [wagon.means(stone).miles for stone in (320, 321)] == [12, 6]
    assert days_for(130, wagon.means(0), book).value == 8 + 1


def test_freight_and_fares_round_up_by_the_stage(book):
    rules = book.trade.transport
    assert transport.freight(700, 151, False, rules).value == 140_00
    assert 2 * transport.fare(151, False, rules).value == 80_00
    assert transport.freight(701, 500, True, rules).value == 71_00


def test_two_months_of_trade_earn_what_passes_two_thresholds(book):
    assert over_threshold("Trade", 7200_00, 7, book, 2).value == 2200
    assert transport.profit_shares(1001, [False, True, False], book) == [401, 200, 400]


def advised(book, purse=10**8, stone=3200, **trader):
    flat = dict.fromkeys(book.trade.goods, 0)
    advisor = Advisor(Trader(Outfit({"wagon": 2}, {}, book), purse, stone, **trader), Town("A", 3, flat | {"salt": -3}))
    goal = Town("B", 3, flat | {"salt": 3})
    (plan,) = advisor.plans(goal, 5)
    return plan, advisor.explain(goal, plan)


def test_the_advisor_expects_what_hand_arithmetic_does(book):
    """Of 2d4 merchants, 2.75 come in the first week. Each has 7.5 loads, and 4% + 96% of 26/36 deal in salt."""
    plan, line = advised(book)
    assert (plan.ware.key, plan.loads, plan.days, plan.buy_at, plan.sell_at) == ("salt", 15, 7, 70_00, 130_00)
    assert {part.label: part.value for part in line.parts} == {
        "Sold in B": 1950_00,
        "Bought in A": -1050_00,
        "Customs": -214_50,
        "Tolls": -9_50 - 15_00,
        "Labor": -12_00,
        "Stabling": -16_00,
    }
    assert line.value == plan.profit == 633_00


def test_the_advisor_keeps_within_the_purse_and_the_hold(book):
    poor = advised(book, purse=400_00)[0]
    small = advised(book, stone=250)[0]
    assert (poor.loads, poor.limit, small.loads, small.limit) == (5, "the purse", 3, "the hold")


def test_the_command_lists_every_kind_of_merchandise(acks):
    goods = {each["name"]: each for each in json.loads(acks("rules", "merchandise", "--json").stdout)}
    assert (len(goods), goods["Silk"]["price_gp"], goods["Silk"]["stone"]) == (31, 2000, 20)
    assert [each["price_gp"] for each in goods["Mounts"]["kinds"]] == [80, 500, 1500]
