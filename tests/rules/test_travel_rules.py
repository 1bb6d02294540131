from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Grid
from acks_desktop.rules.travel import sea
from acks_desktop.rules.travel.pace import (
    Stamina,
    adults_flown,
    air_miles,
    day_length,
    journey_days,
    land_miles,
    outdoor_feet,
)
from acks_desktop.rules.travel.routes import Country, Means, fastest_route, route_along

LETTERS = {".": "clear", "h": "hills", "t": "forest", "s": "swamp", "m": "mountains", "~": "ocean", " ": ""}
WALKING = Means("land", 24)


def country(book, *rows, paths=(), grid=Grid(), first=(1, 1)):  # noqa: B008
    codes = [[book.maps.terrains[LETTERS[each]].code if LETTERS[each] else 0 for each in row] for row in rows]
    return Country(grid, first, np.array(codes, np.uint8).T, Fraction(6), paths, book.maps, book.travel)


def strip(length):
    return [(col, 1) for col in range(1, length + 1)]


@pytest.mark.parametrize(
    ("letter", "road", "miles"),
    [(".", False, 24), (".", True, 36), ("s", False, 12), ("h", False, 16), ("h", True, 24)],
)
def test_terrain_and_roads_multiply_a_days_miles(book, letter, road, miles):
    land = country(book, letter * 2, paths=[("road", strip(2))] * road)
    route = route_along(land, Means("land", land_miles(120, book)), strip(2))
    assert route.miles / route.time == miles


def test_a_forced_march_through_woods_at_90_feet_goes_18_miles_and_calls_for_a_days_rest(book):
    route = route_along(country(book, "tt"), Means("land", land_miles(90, book)), strip(2))
    assert route.miles / route.time * day_length(True, book.travel) == 18
    assert Stamina().after(True).owes_rest(book.travel)
    assert not Stamina(endurance=2).after(True).after(True).owes_rest(book.travel)
    assert Stamina(endurance=2).after(True).after(True).after(True).owes_rest(book.travel)


@pytest.mark.parametrize(("hexes", "days"), [(4, 1), (5, 2), (24, 6), (25, 8), (48, 13), (49, 15)])
def test_a_day_of_rest_follows_every_six_of_travel_but_not_arrival(book, hexes, days):
    route = route_along(country(book, "." * (hexes + 1)), WALKING, strip(hexes + 1))
    assert journey_days(route, WALKING, book).value == days


def test_120_feet_are_120_yards_out_of_doors(book):
    assert outdoor_feet(120, book) == 360


def test_flying_doubles_the_miles_and_ignores_the_ground(book):
    assert air_miles(120, book) == 48
    assert route_along(country(book, ".ms~....."), Means("air", 48), strip(9)).time == 1
    assert [adults_flown(dice, book) for dice in (3, 6, 12, 24)] == [0, 1, 4, 8]


def test_the_fastest_route_goes_round_a_swamp_and_takes_a_road(book):
    land = country(book, ".sss.", ".....")
    assert fastest_route(land, WALKING, [(1, 1), (5, 1)]).time == Fraction(6, 4)
    paved = country(book, ".sss.", ".....", paths=[("road", strip(5))])
    assert fastest_route(paved, WALKING, [(1, 1), (5, 1)]).cells == strip(5)


@pytest.mark.parametrize(
    ("row", "means", "why"),
    [
        (".~.", WALKING, "no way from 0101 to 0301 by land"),
        ("..~", WALKING, "0301 is ocean, which takes a vessel"),
        (".. ", WALKING, "0301 has no terrain"),
        (".t.", Means("land", 12, wheeled=True), "for carts and wagons"),
        ("~..", Means("water", 90), "a vessel keeps to water"),
        ("~.~", Means("water", 90), "no sea, lake or river joins them"),
    ],
)
def test_an_impossible_route_says_why(book, row, means, why):
    with pytest.raises(Refusal, match=why):
        fastest_route(country(book, row), means, [(1, 1), (3, 1)])


def test_a_vessel_sails_from_a_port_and_up_a_river(book):
    land = country(book, ".~~...", paths=[("river", [(6, 1), (5, 1), (4, 1)])])
    route = fastest_route(land, Means("water", 36), [(1, 1), (6, 1)])
    assert (route.cells, route.time) == (strip(6), Fraction(30, 36))


@settings(max_examples=40)
@given(
    st.lists(st.text(".hts~", min_size=5, max_size=5), min_size=4, max_size=4),
    st.booleans(),
    st.booleans(),
    st.tuples(st.integers(-2, 1), st.integers(-2, 1)),
)
def test_the_search_agrees_with_relaxing_every_step(book, rows, pointy, shift_even, first):
    grid = Grid(pointy, shift_even)
    last = (first[0] + 4, first[1] + 3)
    road = grid.line((first[0], last[1]), (last[0], first[1]))
    land = country(book, *rows, paths=[("road", road)], grid=grid, first=first)
    best = {first: Fraction(0)}
    waiting = [first]
    while waiting:
        here = waiting.pop()
        for there in grid.neighbours(here):
            try:
                days = best[here] + land.step(WALKING, here, there).days
            except Refusal:
                continue
            if days < best.get(there, 99):
                best[there] = days
                waiting.append(there)
    if last in best:
        assert fastest_route(land, WALKING, [first, last]).time == best[last]
    else:
        with pytest.raises(Refusal):
            fastest_route(land, WALKING, [first, last])


@pytest.mark.parametrize(
    ("face", "master", "name"),
    [
        (9, False, "Light Breeze"),
        (12, True, "Moderate Breeze"),
        (2, False, "Becalmed"),
        (16, False, "Moderate Breeze"),
        (17, True, "Becalmed"),
        (20, False, "Becalmed"),
    ],
)
def test_tacking_is_two_rows_down_and_impossible_in_the_strongest_winds(book, face, master, name):
    assert sea.tacking(sea.wind_of(face, book.travel.sea), book.travel.sea, master=master).name == name


def test_a_vessel_sails_or_rows_whichever_is_faster(book):
    rules = book.travel.sea
    vessels = book.travel.vessels
    light = sea.wind_of(2, rules)
    strong = sea.wind_of(13, rules)
    assert light.multiplier == Fraction(1, 3)
    assert sea.vessel_miles(vessels["small_sailing_ship"], light, rules) == 30
    assert sea.vessel_miles(vessels["small_galley"], light, rules) == 60
    assert sea.vessel_miles(vessels["small_sailing_ship"], strong, rules, by_night=True) == 240
    assert sea.roll_wind("west", Cup(given=[9, 3]), rules) == (9, "east")
    assert sea.roll_wind("west", Cup(given=[9, 10]), rules) == (9, "west")


def test_a_gale_batters_a_ship_and_sinks_a_galley_that_fails_its_save(book):
    rules = book.travel.sea
    vessels = book.travel.vessels
    assert sea.ride_gale(vessels["small_sailing_ship"], 90, 2, Cup(given=[1, 2, 3, 4]), rules) == sea.Battering(
        2, 10, False
    )
    assert sea.ride_gale(vessels["small_galley"], 90, 1, Cup(given=[16, 3, 4]), rules) == sea.Battering(1, 14, False)
    assert sea.ride_gale(vessels["small_galley"], 90, 5, Cup(given=[16, 3, 4, 15]), rules) == sea.Battering(2, 90, True)
