import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.generating import generate_plan
from acks_desktop.rules.floor_plans.keys import read_key
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Feature, FloorPlan
from acks_desktop.rules.floor_plans.routes import as_explored, distances, in_sight, route
from acks_desktop.rules.rulebook import standard_rulebook

STYLES = list(standard_rulebook().table("dungeons")["plans"])


@settings(max_examples=120)
@given(st.integers(1, 40), st.sampled_from(STYLES), st.integers(0, 10**6))
def test_every_square_of_a_made_up_plan_can_be_reached_without_finding_a_secret_door(rooms, style, seed):
    plan = generate_plan(rooms, standard_rulebook().dungeons.plans[style], True, Cup(b"%d" % seed))
    assert sorted(plan.rooms()) == list(range(1, rooms + 1))
    assert distances(plan, plan.entrance).keys() == plan.areas.keys()
    openly = distances(plan, plan.entrance, lambda door: not door.is_secret)
    assert all(square in openly for squares in plan.rooms().values() for square in squares)
    assert len(plan.stairs("up")) == len(plan.stairs("down")) == 1


def test_a_made_up_plan_has_loops(book):
    """Some door can be barred, and leave every square in reach."""
    plan = generate_plan(20, book.dungeons.plans["built"], False, Cup(b"loops"))

    def reach_without(edge):
        others = {each: door for each, door in plan.doors.items() if each != edge}
        return len(distances(FloorPlan(plan.areas, doors=others), plan.entrance))

    assert any(reach_without(edge) == len(plan.areas) for edge in plan.doors)


@pytest.fixture
def two_rooms():
    """Room 1, a locked door, four squares of passage with a trap, a secret door, and room 2."""
    plan = FloorPlan(dict.fromkeys(Bounds(0, 0, 2, 2).squares(), 1) | dict.fromkeys(Bounds(6, 0, 8, 2).squares(), 2))
    plan.areas |= dict.fromkeys(Bounds(2, 0, 6, 1).squares(), 0)
    plan.join((1, 0), (2, 0), Door(state="locked"))
    plan.join((5, 0), (6, 0), Door(is_secret=True))
    plan.features[3, 0] = Feature("trap", "Hidden pit")
    return plan


def test_a_way_goes_through_doors_and_sight_stops_at_them(two_rooms):
    assert len(route(two_rooms, (0, 0), (7, 1))) == 8
    assert route(two_rooms, (0, 0), (2, 0), lambda door: not door.bars_the_way) is None
    assert in_sight(two_rooms, [(0, 0)], 30) == set(Bounds(0, 0, 2, 2).squares())
    assert in_sight(two_rooms, [(2, 0)], 20) == {(2, 0), (3, 0), (4, 0)}


def test_the_players_plan_has_no_secret_door_trap_or_lock(two_rooms):
    known = as_explored(two_rooms, Bounds(0, 0, 6, 2).squares())
    assert (known.doors, known.features, sorted(known.rooms())) == ({((1, 0), (2, 0)): Door()}, {}, [1])


def test_a_key_is_read_as_modules_print_it():
    opening, rooms = read_key(
        "The Pit\n\n1. GUARDROOM. Six goblins.\n2 are asleep.\n"
        "**2. Well:** Roll 1d4.\n1. Nothing\n2. A coin\n3. A frog\n\n"
        "### Room 3 - Shrine\nAn idol, 2.5 feet tall.\n10) Stairs"
    )
    assert opening == "The Pit"
    assert rooms == [
        (1, "Guardroom", "Six goblins.\n2 are asleep."),
        (2, "Well", "Roll 1d4.\n1. Nothing\n2. A coin\n3. A frog"),
        (3, "Shrine", "An idol, 2.5 feet tall."),
        (10, "Stairs", ""),
    ]
    with pytest.raises(Refusal, match="No room was found"):
        read_key("Just some words.")
