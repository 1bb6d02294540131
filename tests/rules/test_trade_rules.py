import json

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.rules.hirelings import arrivals
from acks_desktop.rules.markets.merchandise import roll_ware
from acks_desktop.rules.roster.earning import over_threshold
from acks_desktop.rules.ventures import dealing, transport
from acks_desktop.rules.ventures.advisor import Advisor, Leg
from acks_desktop.rules.ventures.fairs import NEVER, Known, Stall, Town, Trader
from acks_desktop.rules.ventures.outfits import Outfit, days_for


def price(book, key, roll, demand, market_class=3, selling=True, monopoly=False, bargaining=0):
    points = dealing.price_points(market_class, demand, selling, monopoly, 0, book.trade)
    return dealing.market_price(book.trade.wares[key], roll, points, bargaining, book.trade).value


@pytest.mark.parametrize(("merchants", "weeks"), [(7, (4, 1, 2)), (1, (1, 0, 0)), (3, (2, 1, 0))])
def test_merchants_come_over_three_weeks(book, merchants, weeks):
    assert arrivals(merchants, book.trade.arrivals) == weeks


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


def toured(book, origin, goal, purse=10**8, stone=3200, **trader):
    return Advisor(Trader(Outfit({"wagon": 2}, {}, book), purse, stone, **trader), origin).forecast([Leg(goal, 5, 100)])


def entered(book, name, rolls, stalls=(), customers=()):
    known = Known(NEVER, True, dict.fromkeys(book.trade.goods, 10) | rolls, 10, tuple(stalls), tuple(customers))
    return Town(name, 3, dict.fromkeys(book.trade.goods, 0), is_home=True, known=known)


def test_the_advisor_expects_what_hand_arithmetic_does(book):
    """Five loads of salt go from 60 to 140 gp, and four of tools from 140 to 300. Customs are 10%."""
    stalls = [Stall(0, "salt", 5, 0, False), Stall(0, "tools", 4, 0, False)]
    others = [Stall(0, "grain", 1, 0, True)] * 8
    origin = entered(book, "A", {"salt": 6, "tools": 7}, stalls, [(0, 700, True), (0, 200, False)])
    forecast = toured(book, origin, entered(book, "B", {"salt": 14, "tools": 15}, stalls + others), reaction=7)
    assert {part.label: part.value for part in forecast.line.parts} == {
        "Goods sold": 700_00 + 1200_00,
        "What they cost": -300_00 - 560_00,
        "Freight": 70_00,
        "Fares": 20_00,
        "Customs": -190_00,
        "Labor": -2 * (2_00 + 1_00),
    }
    assert (forecast.profit, forecast.days, forecast.risk, forecast.cargo) == (934_00, 5, 0, "Salt, tools")


@pytest.mark.parametrize(("limit", "loads"), [({"purse": 260_00}, 4), ({"stone": 250}, 3)])
def test_the_advisor_keeps_within_the_purse_and_the_hold(book, limit, loads):
    """The dearest toll, of 13 gp, is kept back, and each load of salt is 60 gp and 1 gp of labor."""
    stalls = [Stall(0, "salt", 9, 0, True)]
    goal = entered(book, "B", {"salt": 14}, stalls * 4)
    forecast = toured(book, entered(book, "A", {"salt": 6}, stalls), goal, **limit)
    assert forecast.line.parts[0].value == loads * 140_00


def test_the_command_lists_every_kind_of_merchandise(acks):
    goods = {each["name"]: each for each in json.loads(acks("rules", "merchandise", "--json").stdout)}
    assert (len(goods), goods["Silk"]["price_gp"], goods["Silk"]["stone"]) == (31, 2000, 20)
    assert [each["price_gp"] for each in goods["Mounts"]["kinds"]] == [80, 500, 1500]
