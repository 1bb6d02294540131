"""A judge's own dungeon, as it is typed in and then played."""

import pytest

from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.delves import actions as delves
from acks_desktop.campaign.adventure.delves.move_actions import put_party, walk
from acks_desktop.campaign.adventure.delves.throw_actions import attempt
from acks_desktop.campaign.adventure.encounters.actions import meet_again, pin_lair, roll_encounter
from acks_desktop.campaign.adventure.encounters.fight_actions import fight
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.adventure.floor_plans.actions import set_feature
from acks_desktop.campaign.adventure.floor_plans.module_actions import add_empty_dungeon, paste_key
from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.world.room_actions import set_monsters, set_treasure
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.rules.floor_plans.plan import Feature
from acks_desktop.rules.world.traps import own_trap
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import Site
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.store.tables.world import Room
from tests.campaign.test_delving_on_a_plan import ADA, PARTY, descend
from tests.crypts import CRYPT, CRYPT_DOOR, HALL, slay


@pytest.mark.parametrize(
    ("words", "monsters", "riches"),
    [
        (
            "Six goblins, 2 hobgoblins and a giant rat. They have 30 sp.",
            "6 goblins, 2 hobgoblins, 1 giant rat",
            "30 sp",
        ),
        ("An ogre guards 60,000 sp and a gem worth 500 gp.", "1 ogre", "60,000 sp; Gem (500 gp)"),
        ("3 silver cups worth 20 gp each, 40 gold pieces.", "", "40 gp; Silver cups × 3 (20 gp each)"),
        ("A statue of an ogre, 3 goblin skulls, 2 dead orcs, 2 gold rings.", "", ""),
        ("Skeletons (8): AC 2, HD 1. A gold necklace (800 gp).", "8 skeletons", "Gold necklace (800 gp)"),
        ("Ogre: AC 3. A chest (50 gp) and a crown (5,000 gp value).", "1 ogre", "50 gp; Crown (5,000 gp)"),
        ("Three orcs (AC 3). Each carries 10 sp. A captive offers a 200 gp reward.", "3 orcs", "30 sp"),
    ],
)
def test_a_pasted_key_stocks_its_rooms(tx, words, monsters, riches):
    paste_key(tx, add_empty_dungeon(tx, "Cellar"), 1, f"1. Den. {words}", stocks=True)
    room = tx.first(Room)
    assert (room.monsters, room.riches) == (monsters, riches)
    assert ("“2 dead orcs” in room 1" in " ".join(tx.outcome.warnings)) == ("dead" in words)


@pytest.mark.parametrize(
    ("what", "value", "stone"), [("20,000 sp, 1000 gp", 0, 21), ("Gold coins", 4000_00, 4), ("silver", 300_00, 3)]
)
def test_coins_that_are_typed_weigh_a_stone_to_the_thousand(tx, what, value, stone):
    descend(tx)
    set_treasure(tx, CRYPT, what=what, value=value)
    assert stock_of(tx.get(Room, CRYPT)).treasure.weight == stone * STONE


def test_treasure_that_is_changed_under_the_partys_feet_is_there_and_only_once(tx):
    descend(tx)
    set_treasure(tx, HALL, value=100_00)
    set_treasure(tx, HALL, what="potion of healing", keep=True)
    set_treasure(tx, HALL, what="500 sp", keep=True)
    assert ([each.value for each in lying_here(tx, PARTY)], len(tx.all(Hoard))) == ([150_00], 1)
    assert [lot.kind for lot in stock_of(tx.get(Room, HALL)).treasure.lots] == ["coins", "coins", "magic"]


def test_a_trap_of_the_judges_own_does_what_it_says(tx):
    set_feature(tx, *descend(tx), [(5, 0)], Feature("trap", "Spears, 1d2+10 damage"))
    walk(tx, PARTY, (9, 0), {"traps": [1]})
    assert [each.damage in (11, 12) for each in tx.all(Character)] == [True, False, False]


def test_a_traps_words_give_its_save(tx):
    gas = own_trap("Gas: all take 2d6, save vs. Poison for half")
    assert (str(gas.damage), gas.does.aim, gas.does.save, gas.does.half) == ("2d6", "all", "poison_death", True)
    assert own_trap("A barb, save versus Poison or die").does.inflicts == "death"
    assert own_trap("A dart for 1d4; save versus Poison or die").does.rider.inflicts == "death"
    assert own_trap("Gas puts all to sleep for 1d4 turns") is None


def test_the_rest_of_a_bundle_of_torches_comes_home(tx):
    descend(tx)
    add_item(tx, ADA, "Torches (6)", key="torches_6")
    delves.kindle(tx, PARTY, "torch")
    delves.leave_dungeon(tx, PARTY)
    assert company_of(tx, PARTY).loose("Torch") == 5


def test_a_dungeon_that_has_been_entered_is_on_the_players_map(tx):
    descend(tx)
    delves.leave_dungeon(tx, PARTY)
    map_id = create_map(tx, "Wilds", 3, 3, "clear")
    place_party(tx, PARTY, map_id, (1, 1))
    add_empty_dungeon(tx, "Cellar", map_id=map_id, hex="0101")
    assert tx.first(Site).secret
    delves.enter_dungeon(tx, PARTY, "Cellar")
    assert not tx.first(Site).secret


@pytest.mark.parametrize("has_a_room", [True, False])
def test_survivors_keep_their_wounds_and_the_slain_stay_dead(tx, has_a_room):
    where = descend(tx)
    if has_a_room:
        set_monsters(tx, CRYPT, "ghoul", 3)
        put_party(tx, PARTY, *where, (27, 1))
    else:
        delves.leave_dungeon(tx, PARTY)
        place_party(tx, PARTY, create_map(tx, "Wilds", 3, 3, "clear"), (1, 1))
        pin_lair(tx, roll_encounter(tx, PARTY, monster="ghoul", number=3, in_lair=False))
    fight_id = fight(tx, 1)
    tx.execute("UPDATE combatant SET hp = 15, damage = 9 WHERE is_foe")
    slay(tx, 1)
    end_fight(tx, fight_id)
    meet_again(tx, 1)
    fight_id = fight(tx, 1)
    assert [(each.hp, each.damage) for each in tx.all(Combatant, is_foe=True)] == [(15, 9), (15, 9)]
    slay(tx, 2)
    end_fight(tx, fight_id)
    with pytest.raises(Refusal, match="None of them is left"):
        meet_again(tx, 1)


def test_a_survivor_heals_1d3_for_each_whole_day_in_between(tx):
    where = descend(tx)
    set_monsters(tx, CRYPT, "ogre", 1)
    tx.get(Room, CRYPT).survivors = {"ogre": [[20, 15, tx.today - 4]]}
    put_party(tx, PARTY, *where, (27, 1))
    fight(tx, 1)
    assert 15 - 9 <= tx.first(Combatant, is_foe=True).damage <= 15 - 3


def keyed(tx, words):
    paste_key(tx, add_empty_dungeon(tx, "Cellar"), 1, f"1. Den. {words}", stocks=True)
    return tx.first(Room)


def test_a_pasted_key_rolls_a_count_that_is_dice(tx):
    number, kind = keyed(tx, "2d4+10 goblins sleep for 1d6 turns.").monsters.split()
    assert (12 <= int(number) <= 18, kind) == (True, "goblins")


def test_a_pasted_keys_magic_items_are_its_treasure(tx):
    room = keyed(tx, "Two potions of healing, a +2 shield, 1 sword and a wand of cold worth 900 gp.")
    lots = stock_of(room).treasure.lots
    assert {lot.kind for lot in lots} == {"magic"}
    assert sorted(lot.name for lot in lots for _ in range(lot.quantity)) == [
        "Potion of Healing",
        "Potion of Healing",
        "Shield +2",
        "Wand of Cold",
    ]


@pytest.mark.parametrize(
    ("words", "trap", "is_doubted"),
    [
        ("The chest is trapped. Save vs. Poison or die.", "The chest is trapped. Save vs. Poison or die.", False),
        ("A spear trap does 2d6 damage. It is dusty.", "A spear trap does 2d6 damage.", False),
        ("The idol is trapped.", "", True),
        ("There are no traps, and a trap door leads down.", "", False),
    ],
)
def test_a_pasted_keys_trap_is_set_if_it_says_what_it_does(tx, words, trap, is_doubted):
    assert keyed(tx, f"Cobwebs hang here. {words}").feature == trap
    assert ("A trap may be meant" in " ".join(tx.outcome.warnings)) == is_doubted


def test_a_pasted_keys_coins_may_be_dice(tx):
    (lot,) = stock_of(keyed(tx, "Under the straw is 2d6 x 100 cp.")).treasure.lots
    assert (lot.quantity % 100, 200 <= lot.quantity <= 1200, lot.value) == (0, True, 1)


def test_monsters_fight_with_the_hit_points_of_the_key(tx):
    where = descend(tx)
    key = "Four goblins (AC 3, hp 5, 4, 2, #AT 1), an adult red dragon (hp 48) and 2 wights (9 hp each)."
    paste_key(tx, *where, f"2. Crypt. {key}", stocks=True)
    put_party(tx, PARTY, *where, (27, 1))
    fight(tx, 1)
    assert [each.hp for each in tx.all(Combatant, is_foe=True)] == [5, 4, 2, 2, 48, 9, 9]


def test_treasure_is_typed_as_a_list_and_a_minus_takes_away(tx):
    descend(tx)
    set_treasure(
        tx, CRYPT, what="12,000 gp, jeweled crown worth 5,000 gp, sword +2, potion of healing and 3 rubies (50 gp each)"
    )
    set_treasure(tx, CRYPT, what="-5000 gp, -crown", keep=True)
    lots = stock_of(tx.get(Room, CRYPT)).treasure.lots
    assert [(lot.kind, lot.quantity) for lot in lots] == [("coins", 7000), ("gem", 3), ("magic", 1), ("magic", 1)]
    with pytest.raises(Refusal, match="only 7,000"):
        set_treasure(tx, CRYPT, what="-8,000 gp", keep=True)


def test_a_traps_name_is_its_opening_words():
    trap = own_trap("TRAP: A plate looses a blade for 2d8 damage (save vs. Blast for half).")
    assert trap.name == "A plate looses a blade"


@pytest.mark.parametrize(("listens", "surprised"), [(20, 0), (1, 3)])
def test_those_who_were_heard_do_not_surprise_the_party(tx, listens, surprised):
    where = descend(tx)
    set_monsters(tx, CRYPT, "goblin", 6)
    put_party(tx, PARTY, *where, (25, 0))
    attempt(tx, PARTY, "hear_noise", [ADA], real=[listens], door=CRYPT_DOOR)
    put_party(tx, PARTY, *where, (27, 1))
    tx.first(Encounter).party_die = 1
    assert len(standing(tx, 1).surprised) == surprised
