import pytest

from acks_desktop.campaign.adventure.aftermath.actions import share_out, take_hoard
from acks_desktop.campaign.adventure.aftermath.hauling import Haul, loot_of
from acks_desktop.campaign.adventure.aftermath.loot_actions import carry_loot
from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.delves.move_actions import walk
from acks_desktop.campaign.adventure.encounters.actions import pin_lair, roll_encounter
from acks_desktop.campaign.adventure.encounters.fight_actions import fight
from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.travel.queries import log_of
from acks_desktop.campaign.adventure.world.region_actions import add_lair
from acks_desktop.campaign.adventure.world.room_actions import set_treasure
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.magic.treasure.actions import add_coins, add_magic, edit_lot, give_lot, save_hoard
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.queries import hoard_report, treasure_in
from acks_desktop.campaign.people.health.afflictions import put_to_bed
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.parties.adventuring import set_away
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.pacing import pace_of
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.item_actions import add_item, carry_coins
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.reference.sheets import sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.rules.treasure.hoards import gathered
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import HexNote
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.world import Room
from tests.crypts import dig, go_in
from tests.fights import recruit
from tests.support import scores

PARTY = ADA = 1
BO = 2


def find(tx, **coins):
    """Two walkers with nothing, in the wilds. Gives the id of the hoard that they find."""
    if not tx.first(Journey):
        form_party(tx, "The Few", [create_character(tx, name, "fighter", **scores()) for name in ("Ada", "Bo")])
        place_party(tx, PARTY, create_map(tx, "Wilds", 5, 5, "clear"), (2, 2))
    hoard_id = save_hoard(tx, "A heap")
    add_coins(tx, hoard_id, **coins)
    return hoard_id


def miles(tx):
    return pace_of(tx, tx.first(Journey), company_of(tx, PARTY)).miles.value


def stones(tx):
    return [each.movement.load.value / STONE for each in company_of(tx, PARTY).fellows]


def held(tx, hoard_id):
    return gathered(treasure_in(tx, hoard_id).lots).text


def test_two_walkers_with_30000_sp_go_6_miles_a_day_until_it_is_shared_out(tx):
    hoard_id = find(tx, sp=30_000)
    assert miles(tx) == 24
    with pytest.raises(Refusal, match="must carry it"):
        take_hoard(tx, PARTY, hoard_id)
    carry_loot(tx, PARTY, hoard_id)
    assert (miles(tx), stones(tx)) == (6, [15, 15])
    share_out(tx, PARTY)
    assert (miles(tx), tx.get(Character, ADA).xp) == (24, 1500)


def test_the_best_value_for_weight_goes_first_and_the_rest_stays_in_the_hex(tx):
    hoard_id = find(tx, cp=50_000, sp=30_000, gp=15_000)
    carry_loot(tx, PARTY, hoard_id)
    assert (held(tx, loot_of(tx, PARTY)), held(tx, hoard_id)) == ("15,000 gp; 25,000 sp", "5,000 sp; 50,000 cp")
    assert [each.id for each in lying_here(tx, PARTY)] == [hoard_id]
    place_party(tx, PARTY, 1, (3, 3))
    assert lying_here(tx, PARTY) == []


def test_silver_is_put_down_to_make_room_for_gold_and_magic_comes_first(tx):
    carry_loot(tx, PARTY, find(tx, sp=40_000))
    richer = find(tx, gp=50_000)
    add_magic(tx, richer, "Potion of Healing")
    carry_loot(tx, PARTY, richer)
    assert held(tx, richer) == "10,167 gp; 40,000 sp"  # the potion weighs as much as 166⅔ coins


def test_a_party_that_will_go_no_slower_than_90_feet_takes_7_stone_each(tx):
    hoard_id = find(tx, gp=30_000)
    carry_loot(tx, PARTY, hoard_id, Haul(tx, PARTY, hoard_id).shared_out(90))
    assert (miles(tx), held(tx, hoard_id)) == (18, "16,000 gp")


def test_one_on_bed_rest_goes_at_half_speed_and_so_takes_10_stone_to_keep_to_30_feet(tx):
    hoard_id = find(tx, gp=40_000)
    put_to_bed(tx, tx.get(Character, ADA), 7)
    carry_loot(tx, PARTY, hoard_id, Haul(tx, PARTY, hoard_id).shared_out(30))
    assert (miles(tx), held(tx, hoard_id)) == (6, "10,000 gp")


def test_one_on_bed_rest_is_given_less_if_that_is_faster(tx):
    hoard_id = find(tx, gp=17_000)  # 7 stone at half of 90 feet, and 10 stone at 60
    put_to_bed(tx, tx.get(Character, ADA), 7)
    carry_loot(tx, PARTY, hoard_id)
    assert (miles(tx), stones(tx)) == (9, [7, 10])


def test_a_mule_takes_20_stone_at_full_speed_and_a_bag_of_holding_a_hundred(tx):
    hoard_id = find(tx, gp=30_000)
    add_item(tx, ADA, "Mule", key="mule", place="stored")
    carry_loot(tx, PARTY, hoard_id)
    assert (miles(tx), stones(tx)) == (24, [5, 5])
    give_magic_item(tx, BO, "Bag of Holding")
    carry_loot(tx, PARTY, find(tx, gp=90_000))
    assert (miles(tx), held(tx, loot_of(tx, PARTY))) == (18, "120,000 gp")


def test_the_judge_says_who_carries_what_and_cannot_give_out_more_than_there_is(tx):
    hoard_id = find(tx, gp=9000)
    with pytest.raises(Refusal, match="only 9,000"):
        carry_loot(tx, PARTY, hoard_id, [{ADA: 5000, BO: 5000}])
    carry_loot(tx, PARTY, hoard_id, [{ADA: 8000}])
    assert (stones(tx), miles(tx), held(tx, hoard_id)) == ([8, 0], 12, "1,000 gp")


def test_the_dead_drop_what_they_carried(tx):
    carry_loot(tx, PARTY, find(tx, gp=8000))
    set_dead(tx, BO, True)
    assert (held(tx, loot_of(tx, PARTY)), [each.value for each in lying_here(tx, PARTY)]) == ("4,000 gp", [4000_00])


def test_nobody_carries_more_coin_than_they_own(tx):
    find(tx, gp=1000)
    give_lot(tx, 1, ADA)
    assert stones(tx) == [1, 0]
    purses.spend(tx, tx.get(Character, ADA).purse_id, "Ada", 700_00, "A feast")
    assert stones(tx) == [0.3, 0]
    with pytest.raises(Refusal, match="owns only 300 gp"):
        carry_coins(tx, ADA, gp=1000)


def test_a_stocked_lair_that_is_met_in_the_wilds_stays_empty_and_its_hoard_lies_in_the_hex(tx):
    find(tx)
    add_lair(tx, monster="ogre", terrain="hills")
    (lair,) = (each for each in tx.all(Room) if each.meeting)
    set_treasure(tx, lair.id, value=500_00)
    end_fight(tx, fight(tx, roll_encounter(tx, PARTY, monster="ogre", in_lair=True)), "all")
    assert (lair.monsters, [each.value for each in lying_here(tx, PARTY)]) == ("", [500_00])


def test_a_party_on_no_map_leaves_the_rest_on_its_square(tx):
    recruit(tx, "Ada")
    dig(tx)
    go_in(tx)
    hoard_id = save_hoard(tx, "A sack")
    add_coins(tx, hoard_id, gp=21_000)
    carry_loot(tx, PARTY, hoard_id)
    assert [each.value for each in lying_here(tx, PARTY)] == [1000_00]
    walk(tx, PARTY, (3, 0))
    assert (lying_here(tx, PARTY), tx.first(Delve).turn) == ([], 1)


def set_out(tx):
    find(tx, gp=1)
    form_party(tx, "The Few", [create_character(tx, "Cy", "fighter", **scores())])
    set_away(tx, tx.first(Journey), True)


def test_the_dead_are_carried_with_their_gear_until_the_party_is_home_or_leaves_them(tx):
    set_out(tx)
    add_item(tx, 3, "plate_armor")
    add_item(tx, ADA, "chain_mail")
    set_dead(tx, 3, True)
    assert (stones(tx), miles(tx)) == ([12.5, 12.5], 6)  # 15 stone and 6 of plate, beside Ada's 4 of mail
    assert [each.stats.movement.load.value / STONE for each in sheets(tx, [ADA, BO])] == [12.5, 12.5]
    tx.get(Character, 3).party_id = None
    assert stones(tx) == [4, 0]
    tx.get(Character, 3).party_id = PARTY
    for away in (False, True):
        set_away(tx, tx.first(Journey), away)
        assert stones(tx) == [4, 0]


def test_one_who_is_down_leaves_less_room_for_loot_unless_an_animal_bears_the_weight(tx):
    set_out(tx)
    tx.get(Character, 3).damage = 99
    hoard_id = find(tx, sp=30_000)
    carry_loot(tx, PARTY, hoard_id)
    assert (stones(tx), held(tx, hoard_id)) == ([20, 20, 0], "5,000 sp")
    share_out(tx, PARTY)
    add_item(tx, BO, "mule")
    assert (stones(tx), miles(tx)) == ([0, 0, 0], 24)


def test_the_note_of_a_pinned_lair_counts_those_who_are_left(tx):
    find(tx, gp=1)
    met = roll_encounter(tx, PARTY, monster="wight", number=5, in_lair=False)
    pin_lair(tx, met, "The barrow")
    tx.first(HexNote).text += " They hate silver."
    fight_id = fight(tx, met)
    for row in tx.all(Combatant, is_foe=True)[:2]:
        row.damage = 99
    end_fight(tx, fight_id)
    assert tx.first(HexNote).text == "The barrow: 3 wights. They hate silver."


def test_magic_has_a_worth_once_it_is_identified(tx):
    hoard_id = save_hoard(tx, "A flask")
    add_magic(tx, hoard_id, "potion_of_healing")
    (flask,) = hoard_report(tx, hoard_id).lots
    for is_known, worth in ((False, 0), (True, 500_00)):
        edit_lot(tx, flask.id, identified=is_known)
        assert hoard_report(tx, hoard_id).lots[0].worth == worth


def test_a_spell_that_is_cast_below_is_in_the_log_of_the_delve(tx):
    find(tx, gp=1)
    cleric = create_character(tx, "Osyth", "cleric", level=3, **scores())
    form_party(tx, "The Few", [cleric])
    tx.add(Delve(party_id=PARTY, name="The Pit"))
    situation = situation_of(tx, User(cleric))
    use(tx, User(cleric), next(key for key, each in offers_of(tx, situation).items() if each.name == "Light"))
    assert log_of(tx, Subject.DELVE, PARTY)[0].text.startswith("Turn 0: Osyth casts Light")
