import pytest

from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.magic.treasure import actions, design_actions, item_actions, queries
from acks_desktop.campaign.magic.treasure.use_actions import refill_item
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.health.queries import patient
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster import item_actions as gear
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import award_xp
from acks_desktop.campaign.people.roster.creation_actions import generate_npc, trade_for_magic
from acks_desktop.campaign.people.roster.item_actions import end_condition
from acks_desktop.campaign.people.roster.magic_items import hand_over
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.purses import post
from acks_desktop.campaign.reference.sheets import sheet, sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import GP
from acks_desktop.rules.treasure.finds import Find, HeldSpell, HiddenTraits
from acks_desktop.rules.treasure.sentience import Mind
from acks_desktop.store.tables.roster import Character, Condition, Item
from acks_desktop.store.tables.treasure import HoardLot
from tests.fights import use_item
from tests.support import ask, do, scores, warnings_from


@pytest.fixture
def hero(campaign):
    return do(campaign, create_character, "Hild", "fighter", level=1, hit_dice=[8], age=20, **scores())


def give(campaign, who, name, **how):
    return do(campaign, item_actions.give_magic_item, who, name, **how)


def stats(campaign, who):
    return ask(campaign, sheet, who).stats


def labels(campaign, who):
    return [queries.item_label(each.item) for each in ask(campaign, sheet, who).possessions]


def rows(campaign, table, **equal):
    return ask(campaign, lambda view: view.all(table, **equal))


def test_a_ring_of_protection_adds_to_a_cloak_but_not_to_another_ring(campaign, hero):
    give(campaign, hero, "Ring of Protection +2")
    assert (stats(campaign, hero).ac.value, stats(campaign, hero).saves["spells"].value) == (2, 15)
    give(campaign, hero, "Ring of Protection +1")
    give(campaign, hero, "Cloak of Protection +1")
    assert (stats(campaign, hero).ac.value, stats(campaign, hero).saves["spells"].value) == (3, 14)


def test_a_third_ring_stops_them_all(campaign, hero):
    *_, third = (give(campaign, hero, f"Ring of {name}") for name in ("Protection +2", "Invisibility", "Water Walking"))
    assert stats(campaign, hero).ac.value == 2
    assert "none of them works" in warnings_from(campaign, gear.edit_item, third, place="worn")
    assert stats(campaign, hero).ac.value == 0


def test_magic_leather_is_better_and_lighter(campaign, hero):
    give(campaign, hero, "Armor +1", equipment="leather_armor")
    now = stats(campaign, hero)
    assert (labels(campaign, hero), now.ac.value, now.movement.load.value) == (["Leather Armor +1"], 3, STONE)


def test_bracers_work_only_without_armor(campaign, hero):
    give(campaign, hero, "Bracers of Armor (AC 5)")
    assert stats(campaign, hero).ac.value == 5
    do(campaign, gear.add_item, hero, "Leather", key="leather_armor", place="worn")
    assert stats(campaign, hero).ac.value == 2


def test_items_of_strength(campaign, hero):
    give(campaign, hero, "Gauntlets of Ogre Power")
    now = stats(campaign, hero)
    assert (now.scores["str"].value, now.melee.value, now.movement.most_load.value) == (18, 7, 33 * STONE)
    campaign.undo()
    give(campaign, hero, "Girdle of Giant Strength")
    give(campaign, hero, "Sword +1")
    now = stats(campaign, hero)
    assert (now.attack.value, now.attacks[0].throw.value, now.throws["open_doors"].value) == (3, 2, 2)
    assert "damage dice × 2" in now.attacks[0].notes


def test_an_elven_cloak_lets_anyone_hide(campaign, hero):
    thief = do(campaign, create_character, "Pip", "thief", level=1, **scores())
    for who in (hero, thief):
        give(campaign, who, "Elven Cloak")
    assert [stats(campaign, who).throws["hide_in_shadows"].value for who in (hero, thief)] == [12, 19 - 8]


def test_a_bag_of_holding_weighs_six_stone_at_most(campaign, hero):
    do(campaign, lambda tx: post(tx, tx.get(Character, hero).purse_id, 50_000_00, "A gift"))
    do(campaign, gear.carry_coins, hero, gp=50_000)
    give(campaign, hero, "Bag of Holding")
    assert stats(campaign, hero).movement.load.value == 6 * STONE + STONE // 6


def test_a_weapons_powers_belong_to_it(campaign, hero):
    for name in ("Sword +1, +3 versus undead", "Sword +1, Luck Blade"):
        give(campaign, hero, name)
    give(campaign, hero, "Bow +1", equipment="longbow")
    give(campaign, hero, "Arrows +2 (quantity 1d6)")
    now = stats(campaign, hero)
    assert sorted((target, line.value, line.why) for target, line in now.situational if "undead" in line.why) == [
        ("attack", 2, "against undead"),
        ("damage", 2, "against undead"),
    ]
    assert now.saves["spells"].value == 16
    bows = [(row.use, row.throw.value, row.damage) for row in now.attacks if row.weapon == "Longbow +1"]
    assert bows == [("missile", 9, "1d6+1"), ("with Arrows +2", 9, "1d6+3")]


def test_a_scavenged_sword_is_worse_than_its_owners_other_one(campaign, hero):
    hoard = do(campaign, actions.save_hoard, "Battlefield")
    do(campaign, actions.add_scavenged, hoard, "sword", real=[19, 7, 15])
    do(campaign, actions.give_lot, rows(campaign, HoardLot)[0].id, hero)
    do(campaign, gear.add_item, hero, "Sword", key="sword")
    held = [(row.damage, row.notes) for row in stats(campaign, hero).attacks if row.use == "one hand"]
    assert held == [("1d6", ("initiative −1",)), ("1d6+1", ())]


def test_players_see_only_what_an_unidentified_item_looks_like(campaign, hero):
    wand = give(campaign, hero, "Wand of Cold", identified=False, charges=7)
    armor = give(campaign, hero, "Armor AC 0 (cursed)", identified=False, equipment="plate_armor")
    do(campaign, gear.edit_item, armor, place="worn")
    (seen,) = ask(campaign, sheets, [hero], for_players=True)
    shown = [queries.item_label(each.item) for each in seen.possessions]
    assert shown[0].endswith(" wand") and shown[1] == "Plate Armor"
    assert (seen.stats.ac.value, stats(campaign, hero).ac.value) == (6, 0)
    do(campaign, item_actions.identify_item, wand)
    (seen,) = ask(campaign, sheets, [hero], for_players=True)
    assert queries.item_label(seen.possessions[0].item) == "Wand of Cold (7 charges)"


def test_a_cursed_ring_clings_until_the_curse_is_lifted(campaign, hero):
    ring = give(campaign, hero, "Ring of Weakness", identified=False)
    do(campaign, gear.edit_item, ring, place="worn")
    assert stats(campaign, hero).melee.value == 13
    assert "is cursed" in warnings_from(campaign, gear.remove_item, ring)
    campaign.undo()
    do(campaign, item_actions.lift_curse, ring)
    assert stats(campaign, hero).melee.value == 10
    assert warnings_from(campaign, gear.remove_item, ring) == ""


def test_charges_run_out(campaign, hero):
    wand = give(campaign, hero, "Wand of Fear", charges=3)
    assert "of no use to the Fighter class" in do(campaign, use_item, wand)
    do(campaign, use_item, wand)
    assert labels(campaign, hero) == ["Wand of Fear (1 charge)"]
    do(campaign, use_item, wand)
    assert labels(campaign, hero) == ["Wand of Fear, spent"]
    assert not rows(campaign, Item)[0].magic


def test_potions_heal_by_the_dose(campaign, hero):
    with campaign.step("Hurt") as tx:
        tx.get(Character, hero).damage = 7
    potion = give(campaign, hero, "Potion of Extra-Healing", quantity=2)
    do(campaign, use_item, potion, way="2 doses", real=[1, 2])
    assert rows(campaign, Character)[0].damage == 2
    assert labels(campaign, hero) == ["Potion of Extra-Healing (3 doses)", "Potion of Extra-Healing (1 dose)"]


def test_heroism_lends_three_levels(campaign, hero):
    do(campaign, use_item, give(campaign, hero, "Potion of Heroism"), real=[2, 3, 4, 1])
    now = stats(campaign, hero)
    assert (now.melee.value, now.saves["spells"].value, now.hp.value, labels(campaign, hero)) == (8, 15, 8 + 9, [])


def test_a_spell_fades_from_its_scroll(campaign, hero):
    key = do(campaign, design_actions.add_own_item, "Travel Scroll", "scroll", spells=["Fly", "Knock"])
    scroll = give(campaign, hero, key)
    assert "reads Travel Scroll: Fly" in do(campaign, use_item, scroll, "Fly")
    assert labels(campaign, hero) == ["Travel Scroll (Knock)"]
    with pytest.raises(Refusal, match="no such thing"):
        do(campaign, use_item, scroll, "Fly")
    do(campaign, use_item, scroll)
    assert labels(campaign, hero) == []


def test_a_cursed_scroll_curses_its_reader(campaign, hero):
    (scroll,) = do(campaign, item_actions.give_random_item, hero, "scroll", real=[1, 1, 2, 25])
    do(campaign, use_item, scroll, real=[1])
    assert stats(campaign, hero).scores["str"].value == 6


def test_a_treasure_map_leads_to_a_hoard(campaign, hero):
    do(campaign, use_item, give(campaign, hero, "Treasure Map (to 1d4 × 1,000 gp)"), real=[3])
    assert [(row.name, row.value) for row in ask(campaign, queries.hoards)] == [("Where Hild's map leads", 3000 * GP)]


def test_a_sentient_sword_burns_a_stranger_and_contests_their_will(campaign, hero):
    mind = Mind(intelligence=9, ego=8, alignment="lawful", speech="empathy", languages=1, detections=(), powers=())
    with campaign.step("Find it") as tx:
        sword = hand_over(
            tx, tx.get(Character, hero), Find(name="Oath", category="sword", lore=HiddenTraits(mind=mind))
        ).id
    assert "does 1d6 to Hild" in tx.outcome.warnings[0]
    assert [do(campaign, item_actions.contest_wills, sword, [face]) for face in (3, 4)] == [True, False]


def test_a_hoard_is_handed_out(campaign, hero):
    hoard = do(campaign, actions.save_hoard, "Crypt")
    do(campaign, actions.add_coins, hoard, gp=100, sp=50)
    for name, number, each in (("Diamond", 1, 10_000), ("Ruby", 3, 1000), ("Pearl", 4, 250), ("Quartz", 10, 10)):
        do(campaign, actions.add_valuable, hoard, name, each * GP, number, "gem")
    do(campaign, actions.add_magic, hoard, "Dagger +1")
    assert ask(campaign, queries.hoard_report, hoard).value.value == 14_205 * GP
    assert ask(campaign, queries.treasure_in, hoard, for_players=True).text.endswith("; Dagger")
    lots = {lot.name: lot.id for lot in rows(campaign, HoardLot)}
    do(campaign, actions.give_lot, lots["Gold pieces"], hero, 40)
    do(campaign, actions.give_lot, lots["Ruby"], hero, 1)
    assert ask(campaign, purses.balance, rows(campaign, Character)[0].purse_id) == 40 * GP
    assert labels(campaign, hero) == ["Ruby (1,000 gp)"]
    with pytest.raises(Refusal, match="from 1 to 2, not 3"):
        do(campaign, actions.give_lot, lots["Ruby"], hero, 3)
    assert do(campaign, actions.cash_hoard, hoard) == 13_165 * GP
    assert ask(campaign, queries.treasure_in, hoard).text == "Dagger +1"


def test_an_invented_item_works_like_any_other_even_when_retired(campaign, hero):
    design = {"equipment": "spear", "plus": 2, "effects": {"ac": 1}, "charges": 5, "powers": ["Light, 1 charge"]}
    key = do(campaign, design_actions.add_own_item, "Dawnspear", "weapon", **design)
    assert do(campaign, design_actions.add_own_item, "Dawnspear", "weapon", **design) == key
    spear = give(campaign, hero, key, made=True)
    assert (stats(campaign, hero).ac.value, stats(campaign, hero).attacks[0].throw.value) == (1, 8)
    do(campaign, design_actions.retire_own_item, key)
    assert key not in list(ask(campaign, queries.magic_items))
    do(campaign, use_item, spear)
    assert labels(campaign, hero) == ["Dawnspear (4 charges)"]
    with pytest.raises(Refusal, match="Make a copy"):
        do(campaign, design_actions.edit_own_item, "sword_plus_1", plus=3)


def test_trades_and_generated_npcs_get_real_uncursed_items(campaign, hero):
    do(campaign, trade_for_magic, hero, 4)
    npc = do(campaign, generate_npc, "fighter", 14)
    for who in (hero, npc):
        magic = rows(campaign, Item, character_id=who, magic=True)
        assert magic and all(item.magic_key in campaign.book.magic_items and not item.cursed for item in magic)


def test_a_curse_can_stop_all_experience(campaign, hero):
    do(campaign, use_item, *do(campaign, item_actions.give_random_item, hero, "scroll", real=[1, 1, 3, 25]))
    do(campaign, award_xp, [hero], 500)
    assert rows(campaign, Character)[0].xp == 0


def test_a_second_invulnerability_within_a_week_works_backward(campaign, hero):
    classes = []
    for days in (6, 7, 1):
        do(campaign, use_item, give(campaign, hero, "Potion of Invulnerability"))
        classes.append(stats(campaign, hero).ac.value)
        do(campaign, advance_days, days)
    assert classes == [2, -2, 2]


def test_speed_doubles_the_drinkers_own_pace(campaign, hero):
    do(campaign, gear.add_item, hero, "Plate", key="plate_armor", place="worn")
    do(campaign, use_item, give(campaign, hero, "Potion of Speed"))
    assert stats(campaign, hero).movement.exploration.value == 180


def test_a_ring_of_spell_storing_is_emptied_and_refilled(campaign, hero):
    (ring,) = do(campaign, item_actions.give_random_item, hero, "ring", real=[73, 1, 1, 1, 1, 1])
    do(campaign, use_item, ring)
    with pytest.raises(Refusal, match="no such thing"):
        do(campaign, use_item, ring)
    do(campaign, refill_item, ring)
    assert labels(campaign, hero) == ["Ring of Spell Storing (Charm Person)"]


def test_a_helm_changes_alignment_until_its_curse_is_lifted(campaign, hero):
    helm = give(campaign, hero, "Helm of Alignment Changing", identified=False)
    do(campaign, gear.edit_item, helm, place="worn")
    assert rows(campaign, Character)[0].alignment != "neutral"
    do(campaign, item_actions.lift_curse, helm)
    assert rows(campaign, Character)[0].alignment == "neutral"


@pytest.mark.parametrize(
    ("name", "plus"), [("Sword +1", 1), ("Sword -1 (cursed)", -1), ("Shield -2 (cursed)", -2), ("Armor +2", 2)]
)
def test_a_bonus_and_a_penalty_are_not_confused(book, name, plus):
    assert book.magic_items[book.magic_items.key_of(name)].plus == plus


def test_no_two_magic_items_answer_to_one_name(book):
    assert all(book.magic_items.find(item.name) == key for key, item in book.magic_items.items())


def test_a_magic_item_that_is_typed_by_name_is_the_books(campaign):
    names = ["Ring of Protection +2", "Sword +3, Frost Brand", "2 x Potion of Healing", "Sword -1", "Ring of Keys"]
    who = do(campaign, create_character, "Odo", "fighter", level=1, equipment=names, **scores())
    keys = [item.magic_key for item in rows(campaign, Item)]
    assert keys == ["ring_of_protection_plus_2", "sword_plus_3_frost_brand", "potion_of_healing", "", ""]
    assert (stats(campaign, who).ac.value, stats(campaign, who).attacks[0].throw.value) == (2, 7)
    gear = ask(campaign, sheet, who).build.gear
    assert [f"{each.quantity} x {each.name}".removeprefix("1 x ") for each in gear] == names


@pytest.mark.parametrize(("before", "during", "left"), [(0, 12, 8 - 3), (2, 5, 8 - 2)])
@pytest.mark.parametrize("by_hand", [True, False])
def test_the_hit_points_that_heroism_lends_are_lost_first(campaign, hero, before, during, left, by_hand):
    do(campaign, hurt, hero, before)
    do(campaign, use_item, give(campaign, hero, "Potion of Heroism"), real=[2, 3, 4, 1])  # it lends 9
    do(campaign, hurt, hero, during)
    if by_hand:
        do(campaign, end_condition, ask(campaign, lambda view: view.first(Condition).id))
    else:
        do(campaign, enter_dungeon, do(campaign, form_party, "Us", [hero]), "The Pit")  # where nobody heals
        do(campaign, advance_days, 1)
    assert ask(campaign, lambda view: patient(view, hero).hp) == left


@pytest.mark.parametrize(
    ("class_key", "language", "warning"),
    [("mage", "Common", ""), ("mage", "Draconic", "does not know"), ("cleric", "Common", "of no use")],
)
def test_an_arcane_scroll_needs_an_arcane_reader_who_has_its_language(campaign, class_key, language, warning):
    lore = HiddenTraits(language=language, spells=(HeldSpell(name="Sleep", level=1, magic="arcane"),))
    with campaign.step("Read it") as tx:
        reader = tx.get(Character, create_character(tx, "Odo", class_key, **scores()))
        use_item(tx, hand_over(tx, reader, Find(name="Scroll", category="scroll", lore=lore)).id)
    said = " ".join(tx.outcome.warnings)
    assert "".join(each for each in ("does not know", "of no use") if each in said) == warning
