import pytest

from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.delves import actions, throw_actions
from acks_desktop.campaign.adventure.delves.move_actions import put_party, set_marching_order, take_stairs, walk
from acks_desktop.campaign.adventure.delves.queries import level_of
from acks_desktop.campaign.adventure.encounters.actions import meet_again
from acks_desktop.campaign.adventure.encounters.chase_actions import drop_lure
from acks_desktop.campaign.adventure.encounters.fight_actions import fight, outwit
from acks_desktop.campaign.adventure.floor_plans import actions as drawing
from acks_desktop.campaign.adventure.floor_plans.module_actions import add_empty_level
from acks_desktop.campaign.adventure.floor_plans.queries import as_players_know_it
from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.world.room_actions import edit_room, set_monsters
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import level_up
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import Feature
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.store.tables.world import Room
from tests.crypts import CRYPT, CRYPT_DOOR, SECRET_DOOR, STAIRS, dig, go_in, slay
from tests.support import scores

PARTY = 1
ADA, BO, CY = 1, 2, 3


def descend(tx, door="closed", third="mage"):
    """Unladen, they go 120 feet a turn: Ada and Bo in front, and Cy behind."""
    for name, key in (("Ada", "fighter"), ("Bo", "thief"), ("Cy", third)):
        form_party(tx, "The Few", [create_character(tx, name, key, level=5, hp=20, **scores())])
    set_marching_order(tx, [ADA, BO, CY])
    where = dig(tx, door)
    go_in(tx)
    return where


def delve(tx):
    return tx.first(Delve)


def plan(tx):
    return level_of(tx, delve(tx)).plan


def known(tx):
    return as_players_know_it(level_of(tx, delve(tx))).plan


def told(tx):
    return " ".join(each.text for each in tx.outcome.events)


def test_each_120_feet_cost_a_turn_and_what_is_over_counts_toward_the_next(tx):
    descend(tx)
    turns = []
    for x in (11, 12, 18, 24):
        walk(tx, PARTY, (x, 0))
        turns.append(delve(tx).turn)
    assert turns == [0, 1, 1, 2]


def test_the_slowest_sets_the_pace_and_nobody_walks_overloaded(tx):
    descend(tx)
    add_item(tx, CY, "Anvil", weight=9 * 6000)
    walk(tx, PARTY, (24, 0))
    assert delve(tx).turn == 4
    add_item(tx, CY, "Another", weight=12 * 6000)
    with pytest.raises(Refusal, match="Cy cannot move, with 21"):
        walk(tx, PARTY, STAIRS)


def test_a_wandering_monster_stops_the_party_where_the_turn_ended(tx):
    descend(tx)
    actions.edit_delve(tx, PARTY, throws=True)
    walk(tx, PARTY, (28, 0), {"encounter": [6]})
    assert (delve(tx).square, delve(tx).turn, len(tx.all(Encounter, outcome=""))) == ((24, 0), 2, 1)


def test_the_players_see_30_feet_by_a_light_and_not_through_a_shut_door(tx):
    descend(tx)
    assert set(known(tx).areas) == {(0, 0), (1, 0), (0, 1), (1, 1)}
    walk(tx, PARTY, (10, 0))
    assert max(known(tx).areas) == (13, 0)
    assert SECRET_DOOR not in known(tx).doors
    with pytest.raises(Refusal, match="knows no way"):
        walk(tx, PARTY, (0, 3))


def test_a_stuck_door_halts_the_party_until_the_front_rank_forces_it(tx):
    descend(tx, "stuck")
    walk(tx, PARTY, (27, 1))
    assert (delve(tx).square, "stuck door bars the way" in told(tx)) == ((25, 0), True)
    throw_actions.force_door(tx, PARTY, real=[13])
    assert plan(tx).doors[CRYPT_DOOR].state == "stuck"
    throw_actions.force_door(tx, PARTY, real=[14])
    walk(tx, PARTY, (27, 1))
    assert (delve(tx).room_id, "Ada and Bo forced the door" in told(tx)) == (CRYPT, True)


def test_a_thief_who_fails_at_a_lock_may_try_again_only_at_a_higher_level(tx):
    descend(tx, "locked")
    throw_actions.attempt(tx, PARTY, "open_locks", real=[13], door=CRYPT_DOOR)
    actions.leave_dungeon(tx, PARTY)
    go_in(tx)
    with pytest.raises(Refusal, match="have had it: Bo"):
        throw_actions.attempt(tx, PARTY, "open_locks", door=CRYPT_DOOR)
    level_up(tx, BO)
    throw_actions.attempt(tx, PARTY, "open_locks", real=[12])
    assert plan(tx).doors[CRYPT_DOOR].state == "open"


@pytest.mark.parametrize(("monster", "heard"), [("goblin", "heard 3 goblins"), ("ghoul", "heard nothing")])
def test_a_listener_hears_the_living_and_not_the_undead(tx, monster, heard):
    descend(tx)
    set_monsters(tx, CRYPT, monster, 3)
    throw_actions.attempt(tx, PARTY, "hear_noise", real=[18, 1, 1], door=CRYPT_DOOR)
    assert heard in told(tx)


def test_searching_the_walls_takes_a_turn_for_each_square_and_searcher(tx):
    descend(tx)
    throw_actions.search_walls(tx, PARTY, real=[18])
    assert (delve(tx).turn, known(tx).doors[SECRET_DOOR].is_found) == (2, True)
    walk(tx, PARTY, (0, 3))
    assert delve(tx).square == (0, 3)


def test_an_elf_notices_a_secret_door_in_passing_on_14(tx):
    descend(tx, third="elven_spellsword")
    walk(tx, PARTY, (0, 1), {"noticing": [14]})
    assert plan(tx).doors[SECRET_DOOR].is_found


def test_a_pit_takes_the_rank_that_trips_it_and_only_once(tx):
    where = descend(tx)
    drawing.set_feature(tx, *where, [(5, 0)], Feature("trap", "Hidden pit"))
    walk(tx, PARTY, (9, 0), {"traps": [3, 2]})
    hurt = [tx.get(Character, each).damage for each in (ADA, BO, CY)]
    assert (delve(tx).square, [1 <= each <= 6 for each in hurt]) == ((5, 0), [True, True, False])
    assert known(tx).features[5, 0] == Feature("trap", "", "sprung")
    walk(tx, PARTY, (2, 0))
    walk(tx, PARTY, (9, 0))
    assert [tx.get(Character, each).damage for each in (ADA, BO, CY)] == hurt


def test_a_rooms_trap_is_found_from_its_door_and_only_a_thief_removes_it(tx):
    descend(tx)
    edit_room(tx, CRYPT, feature="Rolling rock")
    throw_actions.attempt(tx, PARTY, "find_traps", real=[1, 1, 18], door=CRYPT_DOOR)
    assert tx.get(Room, CRYPT).trap_state == "found"
    with pytest.raises(Refusal, match="can remove a trap"):
        throw_actions.attempt(tx, PARTY, "remove_traps", [ADA])
    throw_actions.attempt(tx, PARTY, "remove_traps", real=[20])
    assert tx.get(Room, CRYPT).trap_state == "disarmed"


def test_a_room_holds_several_kinds_in_exactly_the_numbers_typed(tx):
    descend(tx)
    set_monsters(tx, CRYPT, "goblin", 6)
    set_monsters(tx, CRYPT, "ogre", 1, kept=[6])
    room = tx.get(Room, CRYPT)
    assert (room.monsters, room.xp) == ("6 goblins, 1 ogre", 6 * 5 + 140)
    set_monsters(tx, CRYPT, kept=[0, 2])
    assert room.monsters == "2 ogres"


def test_the_slain_stay_dead_and_earn_their_xp_once(tx):
    descend(tx)
    set_monsters(tx, CRYPT, "ghoul", 4)
    for slain, left in ((3, "1 ghoul"), (1, "")):
        walk(tx, PARTY, (27, 1))
        assert delve(tx).square == (26, 0)
        fight_id = fight(tx, tx.first(Encounter, outcome="").id)
        slay(tx, slain)
        end_fight(tx, fight_id)
        assert tx.get(Room, CRYPT).monsters == left
        walk(tx, PARTY, (20, 0))
    walk(tx, PARTY, (27, 1))
    assert (tx.all(Encounter, outcome=""), sum(each.number for each in tx.all(Spoil, kind="monsters"))) == ([], 4)
    with pytest.raises(Refusal, match="None of them is left"):
        meet_again(tx, 1)


def test_a_room_remembers_a_flight_and_those_who_were_outwitted(tx):
    where = descend(tx)
    set_monsters(tx, CRYPT, "orc", 2)
    put_party(tx, PARTY, *where, (27, 1))
    drop_lure(tx, 1, [6])
    meet_again(tx, 1)
    outwit(tx, 1)
    assert [text for _, text in tx.get(Room, CRYPT).history] == [
        "First entered",
        "Fled from 2 orcs",
        "Outwitted: 2 orcs",
    ]


def test_stairs_lead_to_the_next_level_and_out(tx):
    locale_id, _ = descend(tx)
    drawing.outline_room(tx, locale_id, add_empty_level(tx, locale_id), [(7, 7), (8, 7)])
    drawing.set_feature(tx, locale_id, 2, [(8, 7)], Feature("up"))
    drawing.set_feature(tx, locale_id, 1, [(1, 1)], Feature("down"))
    walk(tx, PARTY, (1, 1))
    places = []
    for _ in range(2):
        take_stairs(tx, PARTY)
        places.append((delve(tx).level, delve(tx).square))
    assert places == [(2, (8, 7)), (1, (1, 1))]
    walk(tx, PARTY, STAIRS)
    take_stairs(tx, PARTY)
    assert delve(tx) is None


@pytest.mark.parametrize("is_on_a_map", [True, False])
def test_standard_rations_spoil_overnight_and_iron_ones_in_a_week(tx, is_on_a_map):
    descend(tx)
    if is_on_a_map:
        place_party(tx, PARTY, create_map(tx, "Wilds", 3, 3, "clear"), (1, 1))
    for key in ("standard_rations_1_week", "iron_rations_1_week"):
        add_item(tx, ADA, key, key=key, quantity=5)
    left = []
    for day in range(1, 9):
        while tx.today < day:
            actions.camp(tx, PARTY)
        left.append([each.quantity for each in tx.all(Item)])
    assert left == [[5], [4], [4], [3], [3], [2], [], []]  # three eat a week's ration in two days and a third
    assert "4 × Standard Rations (1 week) spoiled" in told(tx)
    assert "3 people went without food" in told(tx)


@pytest.mark.parametrize(("save", "is_hurt"), [(20, False), (1, True)])
def test_the_save_against_a_trap_takes_a_real_die(tx, save, is_hurt):
    descend(tx)
    edit_room(tx, CRYPT, feature="Trap: spears, 1d2 damage, save versus Blast negates")
    throw_actions.work_door(tx, PARTY, "open", CRYPT_DOOR)
    walk(tx, PARTY, max(CRYPT_DOOR), {"traps": [1], "saves": [save]})
    assert bool(tx.get(Character, ADA).damage) == is_hurt
