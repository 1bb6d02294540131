import pytest

from acks_desktop.campaign.adventure.travel.actions import find_bearings, give_orders, set_route
from acks_desktop.campaign.adventure.travel.day_actions import hunt, make_camp, run_before_gale, travel_day, travel_on
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.hirelings.actions import dismiss_hirelings, hire
from acks_desktop.campaign.people.parties.actions import disband_party
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.whereabouts import is_away, tokens
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.maps.actions import edit_map
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing_actions import add_site, draw_path, paint_terrain, set_fog
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.roster import Character
from tests.journeys import MAP, PARTY, START, conditions, figures, give, journey, log, seen, set_out, today
from tests.support import ask, do, warnings_from

SURE = {"navigation": [20]}
NORTH = 1  # faces of the d6 when lost
NORTHEAST = 2
SOUTH = 4


def road(campaign, length=58):
    do(campaign, draw_path, MAP, [START, (5, 2 + length)], "road")


def explored(campaign, cell):
    return bool(ask(campaign, load_chart, MAP).explored()(cell))


def damage(campaign):
    return ask(campaign, lambda view: [each.damage for each in view.all(Character)])


def test_a_day_in_the_woods_goes_16_miles_and_the_part_of_a_hex_carries_over(campaign):
    set_out(campaign, "forest", to=(5, 10))
    assert figures(campaign)["Days to go"] == "3"
    rows = []
    for _ in range(3):
        do(campaign, travel_day, PARTY, SURE)
        rows.append(journey(campaign).row)
    assert (rows, today(campaign)) == ([4, 7, 10], 3)


def test_the_days_shown_are_the_days_taken_and_months_close_on_the_way(campaign):
    set_out(campaign, "swamp", to=(5, 59), feet=60)
    road(campaign)
    do(campaign, add_site, MAP, (5, 59), "village", "Ende", False)
    assert figures(campaign)["Days to go"] == "44"  # 342 miles at 9 a day, and 6 rests
    do(campaign, travel_on, PARTY)
    assert (today(campaign), journey(campaign).cell, conditions(campaign)) == (44, (5, 59), {})
    assert ask(campaign, lambda view: view.settings.open_month) == 1
    assert ask(campaign, problems) == []


def test_members_are_away_from_leaving_one_settlement_until_they_reach_another(campaign):
    set_out(campaign, to=(5, 10))
    do(campaign, give_orders, PARTY, away=False)
    for row in (6, 10):
        do(campaign, add_site, MAP, (5, row), "town", f"Town {row}", False)
    do(campaign, travel_day, PARTY, SURE)
    assert ask(campaign, is_away, 1)
    do(campaign, travel_day, PARTY, SURE)
    assert not ask(campaign, is_away, 1)


def test_a_party_led_hex_by_hex_loses_no_time(campaign):
    set_out(campaign)
    for row in (3, 4, 5, 6):
        assert today(campaign) == 0
        do(campaign, set_route, PARTY, [(5, row)])
        do(campaign, travel_day, PARTY, SURE if row == 3 else {})
    assert today(campaign) == 1


def test_pressing_on_after_a_forced_march_costs_one_a_day_until_a_day_of_rest(campaign):
    set_out(campaign, to=(5, 50), forced=True)
    do(campaign, travel_day, PARTY, SURE)
    assert (journey(campaign).row, figures(campaign)["Rest in"], conditions(campaign)) == (8, "Now", {})
    assert "without rest" in warnings_from(campaign, travel_day, PARTY, SURE)
    do(campaign, travel_day, PARTY, SURE)
    assert conditions(campaign) == {"Weary from travel": [-2, -2]}
    do(campaign, advance_days, 1)
    assert (conditions(campaign), figures(campaign)["Rest in"]) == ({}, "6")


def test_endurance_spares_the_rest_only_if_everyone_has_it(campaign):
    set_out(campaign, to=(5, 50), forced=True, knows=["Endurance"])
    do(campaign, travel_day, PARTY, SURE)
    assert figures(campaign)["Rest in"] == "5"
    do(campaign, give_orders, PARTY, followers=1)
    assert figures(campaign)["Rest in"] == "Now"


def test_wounds_heal_on_a_day_of_rest_and_not_on_the_march(campaign):
    set_out(campaign, to=(5, 50))
    do(campaign, hurt, 1, 10)
    for _ in range(3):
        do(campaign, travel_day, PARTY, SURE)
    assert damage(campaign)[0] == 10
    do(campaign, make_camp, PARTY)
    assert 7 <= damage(campaign)[0] <= 9


def test_a_navigator_and_an_explorer_in_familiar_swamp_need_3_and_are_lost_on_2(campaign):
    people = (("Ada", "explorer"), ("Bo", "explorer"))
    set_out(campaign, "swamp", to=(5, 20), people=people, knows=["Navigation"], familiar=True)
    assert figures(campaign)["Navigation"] == "3+"
    do(campaign, travel_day, PARTY, {"navigation": [2, NORTHEAST]})
    assert journey(campaign).is_lost


def test_a_lost_party_shows_the_players_only_where_it_believes_it_is(campaign):
    set_out(campaign, "swamp", to=(5, 20))
    do(campaign, travel_day, PARTY, SURE)
    do(campaign, travel_day, PARTY, {"navigation": [10, NORTHEAST]})
    assert (journey(campaign).cell, journey(campaign).believed) == ((7, 3), (5, 6))
    assert ask(campaign, tokens, MAP, for_players=True)[0][2:5] == ((5, 6), (5, 6), [])
    assert (explored(campaign, (5, 5)), explored(campaign, (7, 3)), explored(campaign, (5, 6))) == (True, False, False)
    do(campaign, travel_day, PARTY, SURE)
    assert (journey(campaign).cell, journey(campaign).believed) == ((7, 5), (5, 8))
    do(campaign, find_bearings, PARTY)
    assert (journey(campaign).believed, journey(campaign).ahead[-1]) == ((7, 5), (5, 20))
    assert explored(campaign, (7, 3))
    assert ask(campaign, problems) == []


def test_travelling_on_stops_on_the_day_that_the_party_goes_astray(campaign):
    set_out(campaign, "swamp", to=(5, 60))
    do(campaign, travel_on, PARTY)
    assert (journey(campaign).is_lost, log(campaign).count("is lost at")) == (True, 1)


def test_the_wrong_heading_may_happen_to_be_right_and_a_road_needs_no_throw(campaign):
    set_out(campaign, to=(5, 40))
    do(campaign, travel_day, PARTY, {"navigation": [1, SOUTH]})
    road(campaign)
    assert "left over" in warnings_from(campaign, travel_day, PARTY, {"navigation": [1, NORTH]})
    assert (journey(campaign).cell, journey(campaign).is_lost) == ((5, 12), False)


@pytest.mark.parametrize("face", [NORTH, NORTHEAST])
def test_the_edge_of_the_map_or_a_landmark_sets_a_lost_party_right(campaign, face):
    set_out(campaign, to=(5, 20))
    do(campaign, add_site, MAP, (6, 1), "landmark", "The Needle", False)
    do(campaign, travel_day, PARTY, {"navigation": [1, face]})
    assert (journey(campaign).row, journey(campaign).is_lost, today(campaign)) == (1, False, 0)
    assert "found its bearings" in log(campaign)


def test_the_fog_lifts_round_the_party_but_not_from_judge_only_hexes(campaign):
    set_out(campaign, to=(5, 6))
    do(campaign, set_fog, MAP, [(5, 4)], Fog.SECRET)
    do(campaign, travel_day, PARTY, SURE)
    assert [explored(campaign, cell) for cell in ((5, 3), (5, 4), (5, 7), (5, 8))] == [True, False, True, False]


def test_each_wild_hex_has_a_throw_and_an_encounter_stops_the_day(campaign):
    set_out(campaign, to=(5, 20), throws="book")
    assert do(campaign, travel_day, PARTY, SURE | {"encounter": [5, 6]})
    assert (journey(campaign).row, today(campaign), ask(campaign, lambda view: view.first(Encounter).row)) == (4, 0, 4)
    assert not do(campaign, travel_day, PARTY, {"encounter": [1, 1]})
    assert (journey(campaign).row, today(campaign)) == (6, 1)


@pytest.mark.parametrize(("terrain", "miles", "throws"), [("farmland", 6, 1), ("clear", 24, 4), ("clear", 1, 4)])
def test_settled_land_has_one_throw_a_day_and_wild_land_one_every_six_miles(campaign, terrain, miles, throws):
    set_out(campaign, terrain, to=(5, 50), throws="book")
    do(campaign, edit_map, MAP, miles=miles)
    dice = {"encounter": [1, 2, 3, 4][:throws]}
    assert warnings_from(campaign, travel_day, PARTY, SURE | dice) == ""
    assert log(campaign).count("Encounter throw") == throws


def test_a_camp_is_thrown_for_once(campaign):
    set_out(campaign, "mountains", throws="book")
    assert do(campaign, make_camp, PARTY, {"encounter": [4]})
    assert not do(campaign, make_camp, PARTY)
    assert today(campaign) == 1


def test_rations_come_off_the_sheet_and_hunger_bites_on_the_third_day(campaign):
    set_out(campaign, counts_supplies=True, followers=5)
    give(campaign, "iron_rations_1_week", 2)
    assert figures(campaign)["Food"] == "2"
    for _ in range(4):
        do(campaign, make_camp, PARTY)
    assert (campaign.dump()["item"], damage(campaign)) == ([], [0, 0])
    for _ in range(2):
        assert "Hurt by hunger: Ada, Bo" in warnings_from(campaign, make_camp, PARTY)
    assert damage(campaign) == [2, 2]


def test_standard_rations_spoil_after_a_week(campaign):
    set_out(campaign, counts_supplies=True)
    give(campaign, "standard_rations_1_week", 5)
    told = [warnings_from(campaign, make_camp, PARTY) for _ in range(7)]
    assert ("3 × " in told[-1], any(told[:-1]), campaign.dump()["item"]) == (True, False, [])


def test_foraging_and_hunting(campaign):
    set_out(campaign, to=(5, 20), counts_supplies=True, foraging=True)
    do(campaign, travel_day, PARTY, SURE | {"finding": [17, 18, 5]})
    assert journey(campaign).food == 5 - 2
    do(campaign, hunt, PARTY, {"finding": [14, 6, 6, 13]})
    assert (journey(campaign).food, journey(campaign).row, today(campaign)) == (3 + 12 - 2, 6, 2)


def test_survival_feeds_its_owner_and_helps_the_hunt(campaign):
    set_out(campaign, counts_supplies=True, knows=["Survival"])
    do(campaign, hunt, PARTY, {"finding": [10, 1, 2, 9]})
    assert (journey(campaign).food, campaign.dump()["privation"]) == (3, [])


def test_thirst_in_the_desert(campaign):
    set_out(campaign, "desert", counts_supplies=True, food=20, water_carried=3)
    do(campaign, make_camp, PARTY)
    assert "water for 1 of 2" in warnings_from(campaign, make_camp, PARTY, {"thirst": [4]})
    assert damage(campaign) == [0, 4]
    do(campaign, draw_path, MAP, [START, (5, 3)], "river")
    do(campaign, make_camp, PARTY)
    assert journey(campaign).water == 3


@pytest.mark.parametrize(
    ("means", "gear", "miles"),
    [
        ("foot", [("plate_armor", 1, "carried")], "18"),
        ("foot", [("ox", 1, "stored")], "24"),
        ("foot", [("mule", 1, "stored"), ("plate_armor", 4, "mount")], "12"),
        ("mounted", [("light_riding_horse", 2, "stored")], "48"),
        ("mounted", [("light_riding_horse", 2, "stored"), ("plate_armor", 1, "carried")], "24"),
        ("mounted", [("light_riding_horse", 1, "stored"), ("medium_warhorse", 1, "stored")], "36"),
        ("wagons", [("wagon", 1, "stored"), ("heavy_draft_horse", 2, "stored"), ("plate_armor", 26, "mount")], "12"),
        ("wagons", [("wagon", 1, "stored"), ("heavy_draft_horse", 2, "stored"), ("plate_armor", 27, "mount")], "6"),
        ("wagons", [("wagon", 1, "stored"), ("mule", 8, "stored"), ("plate_armor", 27, "mount")], "12"),
    ],
)
def test_load_and_animals_set_the_pace(campaign, means, gear, miles):
    set_out(campaign, means=means)
    for each in gear:
        give(campaign, *each)
    assert figures(campaign)["Miles a day"] == miles


@pytest.mark.parametrize(
    ("orders", "gear", "why"),
    [
        ({}, [("plate_armor", 4, "carried")], "Ada cannot move: 0′ with 24 st, over the greatest load of 20 st"),
        ({}, [("plate_armor", 1, "mount")], "the party has no animal"),
        ({}, [("donkey", 1, "stored"), ("plate_armor", 3, "mount")], "at most 16 st, and have 18 st"),
        ({"means": "mounted"}, [("mule", 1, "stored")], "1 mount for 2 riders"),
        ({"means": "wagons"}, [], "Nobody in the party owns a cart"),
        ({"means": "wagons"}, [("wagon", 1, "stored"), ("mule", 3, "stored")], "pull of 4 mules"),
        ({"means": "air"}, [], "Give the speed of flight"),
        ({"means": "air", "feet": 360, "flyer_dice": 6}, [], "can carry 1 adult, and the party is 2"),
        ({"means": "canoe"}, [("plate_armor", 11, "mount")], "The canoe holds 60 st"),
    ],
)
def test_a_party_that_cannot_move_says_why(campaign, orders, gear, why):
    set_out(campaign, **orders)
    for each in gear:
        give(campaign, *each)
    assert why in seen(campaign).problem
    with pytest.raises(Refusal, match=why):
        do(campaign, set_route, PARTY, [(5, 9)])


def test_the_dead_and_a_route_that_the_map_has_spoiled_say_why_too(campaign):
    set_out(campaign, to=(5, 9))
    do(campaign, paint_terrain, MAP, [(5, 4)], "lake")
    assert "0504 is lake" in seen(campaign).problem
    with pytest.raises(Refusal, match="0504 is lake"):
        do(campaign, travel_day, PARTY, SURE)
    for each in (1, 2):
        do(campaign, set_dead, each, True)
    assert "no living member" in seen(campaign).problem


def test_flying_over_mountains(campaign):
    set_out(campaign, "mountains", to=(5, 40), means="air", feet=120, throws="book")
    assert do(campaign, travel_day, PARTY, SURE | {"encounter": [4] * 7 + [5]})
    assert journey(campaign).row == 10
    assert "In the air: fliers" in log(campaign)


@pytest.mark.parametrize(
    ("vessel", "wind", "orders", "hexes"),
    [
        ("small_sailing_ship", [9, 1], {}, 15),
        ("small_sailing_ship", [9, 5], {}, 5),
        ("small_sailing_ship", [9, 9], {"prevailing": "south"}, 5),
        ("small_sailing_ship", [17, 4], {}, 0),
        ("small_sailing_ship", [1, 1], {}, 0),
        ("small_sailing_ship", [13, 3], {"navigator": True}, 20),
        ("small_sailing_ship", [13, 3], {"navigator": True, "followers": 10}, 40),
        ("small_sailing_ship", [9, 1], {"hull": 90, "hull_damage": 18}, 12),
        ("small_galley", [1, 1], {}, 10),
    ],
)
def test_a_day_sailing_south(campaign, vessel, wind, orders, hexes):
    set_out(campaign, "ocean", to=(5, 60), means=vessel, **orders)
    do(campaign, travel_day, PARTY, SURE | {"wind": wind})
    assert (journey(campaign).row - START[1], today(campaign)) == (hexes, 1)


def test_a_gale_waits_for_the_judge_and_batters_a_ship_that_runs_before_it(campaign):
    set_out(campaign, "ocean", to=(5, 60), means="small_sailing_ship")
    assert "A gale is blowing from the north" in warnings_from(campaign, travel_day, PARTY, {"wind": [20, 1]})
    do(campaign, run_before_gale, PARTY, 2, SURE | {"gale": [1, 1, 2, 3]})
    assert (journey(campaign).row, journey(campaign).hull_damage, today(campaign)) == (7, 7, 1)
    do(campaign, travel_day, PARTY, {"wind": [20, 1]})
    do(campaign, travel_day, PARTY)
    assert (journey(campaign).row, journey(campaign).hull_damage, today(campaign)) == (7, 7, 2)


@pytest.mark.parametrize(("shore", "dice", "lost"), [("clear", [], 0), ("hills", [14], 0), ("hills", [13, 15], 100)])
def test_a_galley_in_a_gale_beaches_or_saves(campaign, shore, dice, lost):
    set_out(campaign, "coast", to=(5, 60), means="small_galley")
    do(campaign, paint_terrain, MAP, [(6, 2)], shore)
    do(campaign, travel_day, PARTY, {"wind": [20, 1]})
    do(campaign, travel_day, PARTY, {"gale": dice})
    assert journey(campaign).hull_damage == lost


def test_scurvy_after_a_month_at_sea_mends_in_a_week_ashore(campaign):
    set_out(campaign, "ocean", means="sailing_boat", counts_supplies=True, food=200, water_carried=200)
    with campaign.step("Drift") as tx:
        for _ in range(44):
            make_camp(tx, PARTY)
    assert conditions(campaign) == {"Scurvy": [-2, -2]}
    do(campaign, paint_terrain, MAP, [START], "clear")
    do(campaign, make_camp, PARTY)
    do(campaign, advance_days, 6)
    assert conditions(campaign) == {}


def test_a_journey_follows_a_renumbered_map_and_a_new_date_and_ends_with_its_party(campaign):
    set_out(campaign, to=(5, 9), forced=True)
    do(campaign, travel_day, PARTY, SURE)
    do(campaign, edit_map, MAP, first_column=12, first_row=0)
    do(campaign, set_start_date, 9, 2, 3)
    assert (journey(campaign).cell, journey(campaign).ahead, figures(campaign)["Rest in"]) == (
        (16, 7),
        [(16, 8)],
        "Now",
    )
    do(campaign, disband_party, PARTY)
    assert (campaign.dump()["journey"], ask(campaign, problems)) == ([], [])


def test_hired_troops_come_when_they_are_brought_and_mariners_only_by_water(campaign):
    set_out(campaign, followers=1)
    for kind, number in (("light_infantry", 10), ("sailor", 12), ("sage", 1)):
        do(campaign, hire, 1, kind, number)
    do(campaign, dismiss_hirelings, do(campaign, hire, 2, "light_infantry", 100))

    def followers(**orders):
        do(campaign, give_orders, PARTY, **orders)
        return ask(campaign, company_of, PARTY).followers

    assert [followers(), followers(hirelings=True), followers(means="longship")] == [1, 11, 23]
