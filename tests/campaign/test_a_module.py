"""A judge's own dungeon, as it is typed in and then played."""

import pytest

from acks_desktop.campaign.adventure.aftermath.loot_actions import carry_loot
from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of
from acks_desktop.campaign.adventure.combat.effect_actions import edit_combatant, tend
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight, start_fight
from acks_desktop.campaign.adventure.delves import actions as delves
from acks_desktop.campaign.adventure.delves.move_actions import put_party, walk
from acks_desktop.campaign.adventure.delves.throw_actions import attempt
from acks_desktop.campaign.adventure.encounters.actions import meet_again, pin_lair, roll_encounter
from acks_desktop.campaign.adventure.encounters.fight_actions import fight
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.adventure.floor_plans.actions import set_feature
from acks_desktop.campaign.adventure.floor_plans.module_actions import add_empty_dungeon, paste_key
from acks_desktop.campaign.adventure.travel.actions import place_party
from acks_desktop.campaign.adventure.world.lairs import hoard_in
from acks_desktop.campaign.adventure.world.room_actions import set_monsters, set_treasure
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.magic.treasure.actions import give_lot
from acks_desktop.campaign.magic.treasure.queries import treasure_in
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.campaign.people.health.actions import heal, hurt, treat
from acks_desktop.campaign.people.health.recovery import put_to_bed
from acks_desktop.campaign.people.hirelings.henchman_actions import hire_henchman
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.rules.bestiary.casters import allowances
from acks_desktop.rules.floor_plans.plan import Feature
from acks_desktop.rules.world.traps import own_trap
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import Site
from acks_desktop.store.tables.roster import Character, Condition, Item
from acks_desktop.store.tables.treasure import Hoard, HoardLot
from acks_desktop.store.tables.world import Room
from tests.campaign.test_delving_on_a_plan import ADA, BO, CY, PARTY, descend
from tests.crypts import CRYPT, CRYPT_DOOR, HALL, slay
from tests.support import scores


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
        ("Morvath, a 7th-level Chaotic cleric (AC 7, hp 31), broods.", "1 Morvath (cleric 7)", ""),
        ("Two ogres live here. One ogre is asleep.", "2 ogres", ""),
        ("Six goblins, each with a club. If they shout, 4 orcs come, and 2 ogres from area 4.", "6 goblins", ""),
        ("3 gems worth 10, 50 and 1,000 gp.", "", "Gem (1,000 gp); Gem (50 gp); Gem (10 gp)"),
        ("Four orcs dice with their pet dire wolf.", "4 orcs, 1 dire wolf", ""),
        ("An ogre and his wolves.", "1 ogre", ""),
        ("A scroll of sleep, web and fly, and 5 gp.", "", "5 gp; Scroll of Sleep; Scroll of Web; Scroll of Fly"),
        ("A 1,000 gp ruby, in a 20 gp purse.", "", "20 gp; Ruby (1,000 gp)"),
        ("A fresco shows a king slaying three trolls.", "", ""),
        ("Six goblins and a wolf. Each goblin carries 12 sp.", "6 goblins, 1 wolf", "72 sp"),
        ("An ogre with a club (HD 4+1) and half a dozen goblins (10 gp each).", "1 ogre, 6 goblins", "60 gp"),
        ("A pair of ghouls guard a pair of cups worth 150 gp each.", "2 ghouls", "Cups × 2 (150 gp each)"),
        ("A wand of fireballs (7 charges), and a +2 mace.", "", "Wand of Fire Balls (7 charges); Mace +2"),
        ("Brother Malk, a 5th level cleric, prays with 2 zombies.", "1 Brother Malk (cleric 5), 2 zombies", ""),
        ("Six kobolds and their chief (AC 4, HD 2). Cultists (4): HD 1.", "6 kobolds, 1 chief, 4 cultists", ""),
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
        ("A needle: save vs. Poison or die.", "A needle: save vs. Poison or die.", False),
        ("A gas lamp burns over a rusty needle.", "", False),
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


@pytest.mark.parametrize(
    ("words", "figures", "told"),
    [
        ("Four orcs in plate (AC 6, HD 2, Dmg 1d10, ML +2).", (6, "2", "1d10", 2, 20), "in place of the book's"),
        ("Four orcs (AC 6 [13], HD 1, ML 8).", (3, "1", "1d6", 0, 10), "for another game"),
        ("A bone horror (AC 5, HD 4, hp 20, Dmg 1d8) lurks.", (5, "4", "1d8", 0, 80), "added to your monsters"),
    ],
)
def test_a_keys_figures_are_taken_or_else_it_is_said_why_not(tx, words, figures, told):
    block = stock_of(keyed(tx, words)).meeting.group.members[0].monster
    assert (block.ac, str(block.hit_dice), str(block.routines[0][0].damage), block.morale, block.xp) == figures
    assert told in " ".join(tx.outcome.warnings)


def test_goods_weigh_what_is_typed_and_a_list_takes_no_worth(tx):
    descend(tx)
    set_treasure(tx, CRYPT, what="4 barrels of wine (50 gp each, 16 stone each), 10 gp")
    _, wine = stock_of(tx.get(Room, CRYPT)).treasure.lots
    assert (wine.quantity, wine.value, wine.weight) == (4, 50_00, 16 * STONE)
    with pytest.raises(Refusal, match="A worth is for one thing"):
        set_treasure(tx, CRYPT, what="-10 gp, a harp", value=5_00, keep=True)


def test_one_of_a_class_is_put_among_monsters_and_fights_with_spells(tx):
    where = descend(tx)
    set_monsters(tx, CRYPT, "zombie", 2)
    set_monsters(tx, CRYPT, "cleric", kept=[2], level=5)
    put_party(tx, PARTY, *where, (27, 1))
    cleric = Field(tx, fight(tx, 1)).fighters[-1]
    assert (cleric.name, cleric.profile.ac.value, cleric.profile.casts.level) == ("Cleric (level 5)", 5 + 1, 5)


def test_the_paralyzed_are_carried_and_not_by_the_lame(tx):
    descend(tx)
    tx.add(Condition(character_id=ADA, key="paralysis", name="Paralyzed", rounds_left=540))
    put_to_bed(tx, tx.get(Character, BO), 7)
    company = company_of(tx, PARTY)
    assert [(each.name, each.who.build.fallen) for each in company.able] == [("Bo", 0), ("Cy", 15 * STONE)]


def test_a_henchman_who_is_raised_in_the_temple_suffers_a_calamity(tx):
    descend(tx)
    priest = create_character(tx, "Priest", "cleric", level=7, **scores())
    form_party(tx, "The Few", [priest])
    hire_henchman(tx, ADA, BO)
    set_dead(tx, BO, True)
    user = User(priest)
    offer = next(each for each in offers_of(tx, situation_of(tx, user)).values() if each.name.startswith("Restore"))
    use(tx, user, offer.key, way="In the god's temple", target_ids=[BO], real=[20, 6], modifier=3)
    account = tx.value("SELECT detail FROM event WHERE text LIKE 'Bo: %' ORDER BY id DESC")
    assert ("temple" in account, "+3" in account) == (False, True)
    assert (tx.get(Character, BO).calamities, tx.get(Character, BO).loyalty_due) == (1, True)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("A harp, worth perhaps 80 gp.", "not understood: “worth perhaps 80…” in room 1"),
        ("A wand of wonder.", "not understood: “wand of…” in room 1"),
        ("Treasure Type Q.", "not understood: “Treasure Type…” in room 1"),
        ("Four orcs. Under the table are 2 orcs.", "“2 orcs” in room 1"),
        ("A 3rd-rank zealot (AC 4, hp 9).", "“3rd-rank zealot” in room 1"),
        ("A 1st-level mage. Spells: sleep, grease.", "not among the spells: “grease”"),
    ],
)
def test_what_is_not_understood_in_a_key_is_kept_in_the_journal(tx, words, told):
    keyed(tx, words)
    assert told in tx.value("SELECT detail FROM event WHERE text LIKE 'To check%'")


def test_a_modules_mage_has_her_spells_and_her_figures_can_be_mended_in_the_fight(tx):
    where = descend(tx)
    key = "Zanna, a 5th-level mage (AC 1, hp 12), reads. Spells: 1st: sleep (x2); 2nd: web and fireball."
    paste_key(tx, *where, f"2. Study. {key}", stocks=True)
    put_party(tx, PARTY, *where, (27, 1))
    fight_id = fight(tx, 1)
    edit_combatant(tx, fight_id, Field(tx, fight_id).fighters[-1].id, ac=4, spells="wall of fire")
    zanna = Field(tx, fight_id).fighters[-1].profile
    a_day = {name: each.most for name, each in allowances(zanna.casts).items()}
    assert (zanna.ac.value, a_day) == (4, {"Sleep": 2, "Web": 2, "Fireball": 1, "Wall of Fire": 1})


def test_a_thing_that_is_kept_is_paid_for_and_a_weapon_is_one(tx):
    descend(tx)
    set_treasure(tx, HALL, what="a silver dagger worth 30 gp")
    (hoard,) = tx.all(Hoard)
    ada = tx.get(Character, ADA)
    had = balance(tx, ada.purse_id)
    give_lot(tx, tx.first(HoardLot).id, ADA, pays=True)
    assert (treasure_in(tx, hoard.id).text, balance(tx, ada.purse_id)) == ("30 gp", had - 30_00)
    assert tx.first(Item, character_id=ADA, name="Silver Dagger").key == "silver_dagger"


def test_a_keys_saves_and_sleepers_are_taken(tx):
    (orcs,) = stock_of(keyed(tx, "8 orcs (AC 3, Save C4) are asleep.")).meeting.group.members
    assert (orcs.monster.save_class, orcs.monster.save_level, orcs.note) == ("cleric", 4, "asleep")


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize("is_healed", [False, True])
def test_the_grievously_wounded_die_as_a_dungeon_turn_passes(tx, in_a_fight, is_healed):
    descend(tx)
    fight_id = start_fight(tx, PARTY, [Foe("orc")]) if in_a_fight else None
    hurt(tx, ADA, 21)
    if fight_id:
        tend(tx, fight_id, tx.first(Combatant, character_id=ADA).id, "round", real=[6, 6])
        end_fight(tx, fight_id)
    else:
        treat(tx, ADA, "round", [6, 6])
    ada = tx.get(Character, ADA)
    assert (ada.dead, tx.first(Condition, kind="dying").key) == (False, "grievous")
    if is_healed:
        heal(tx, ADA, 5)
        assert tx.value("SELECT known FROM event WHERE text = 'Ada will live after 14 days in bed'") == "own"
    let_time_pass(tx, PARTY, "1 turn")
    assert ada.dead != is_healed


def test_a_cure_that_follows_the_treatment_saves_one_who_has_only_a_round(tx):
    descend(tx, third="cleric")
    hurt(tx, ADA, 21)
    treat(tx, ADA, "hour", [8, 6])
    assert tx.first(Condition, kind="dying").rounds_left == 1
    (cure,) = (it for it in offers_of(tx, situation_of(tx, User(CY))).values() if it.name == "Cure Light Wounds")
    use(tx, User(CY), cure.key, target_ids=[ADA], real=[6])
    assert (tx.get(Character, ADA).dead, tx.first(Condition, kind="dying")) == (False, None)


def test_magic_arrows_are_one_lot_and_a_trap_is_remembered_as_they_are_taken(tx):
    where = descend(tx)
    paste_key(tx, *where, "2. Vault. A needle: save vs. Poison or die. It guards 10 arrows +1.", stocks=True)
    (arrows,) = stock_of(tx.get(Room, CRYPT)).treasure.lots
    assert (arrows.kind, arrows.quantity, arrows.find.plus) == ("magic", 10, 1)
    carry_loot(tx, PARTY, hoard_in(tx, tx.get(Room, CRYPT)))
    assert "The trap in room 2 is still armed" in " ".join(tx.outcome.warnings)
