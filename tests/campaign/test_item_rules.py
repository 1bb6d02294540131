"""The rules around magic items, traps and forms, and the judge's own effects."""

import tomllib

import pytest

from acks_desktop.campaign.adventure.casting.items import PREFIX
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.adventure.delves.trap_actions import spring_trap
from acks_desktop.campaign.adventure.delves.turns import delve_of, spend_turns
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.magic.research import items as enchanting
from acks_desktop.campaign.magic.treasure.design_actions import add_own_item, set_item_use
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item as give
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import PartyScene
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.parties.adventuring import Cups
from acks_desktop.campaign.people.roster.item_actions import edit_item, give_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell, set_spell_effects
from acks_desktop.campaign.people.transformations.actions import transform
from acks_desktop.campaign.reference.house_rules.actions import set_rule
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells
from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.house_rules.packs import pack_from
from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.world.traps import trap_in, trap_text
from acks_desktop.store.tables.roster import Character, Condition, Item
from tests.fights import Fray, recruit, use_item
from tests.support import ask, do


def suffer(tx, who, *dice, **ability):
    with PartyScene(tx, [tx.get(Character, who)], dice) as scene:
        resolve(scene, Ability.model_validate({"name": "It"} | ability), scene.creatures, Use())
    return tx.get(Character, who).damage


def conditions(tx, who):
    return [(each.name, each.rounds_left) for each in tx.all(Condition, character_id=who)]


def left_of(tx, who):
    return [each.left for each in offers_of(tx, situation_of(tx, User(who))).values() if each.key.startswith(PREFIX)]


def test_the_invisible_are_hit_at_minus_4_until_they_attack(tx):
    use_item(tx, give(tx, recruit(tx, "Ada"), "Potion of Invisibility"))
    fray = Fray(tx, Foe("Orc", hp=(50,)), distance=5)
    assert fray.blow("Orc", "Ada").needs.value == 14
    fray.begin(Ada=6, Orc=1)
    fray.attack("Orc", 2)
    assert fray.blow("Orc", "Ada").needs.value == 10


def test_a_potion_of_healing_ends_paralysis_instead_of_healing(tx):
    ada = recruit(tx, "Ada")
    bo = recruit(tx, "Bo")
    suffer(tx, bo, damage="5", inflicts="paralysis", lasts="6 turns")
    use_item(tx, give(tx, ada, "Potion of Healing"))
    assert (conditions(tx, bo), tx.get(Character, bo).damage) == ([], 5)


def test_a_staff_of_healing_serves_each_creature_once_a_day(tx):
    ada = recruit(tx, "Ada", "cleric")
    bo = recruit(tx, "Bo")
    staff = give(tx, ada, "Staff of Healing")
    for who in (ada, bo):
        suffer(tx, who, damage="25")
    for who in (bo, bo, bo, bo, ada):
        use_item(tx, staff, on=[who], real=[] if conditions(tx, who) else [3])
    assert [tx.get(Character, who).damage for who in (ada, bo)] == [21, 21]
    advance_days(tx, 1)
    assert conditions(tx, bo) == []


def test_two_potions_at_once_both_fail_and_sicken_but_diminution_cancels_growth(tx):
    ada = recruit(tx, "Ada")
    for potion in ("Growth", "Diminution"):
        use_item(tx, give(tx, ada, f"Potion of {potion}"))
    assert conditions(tx, ada) == []
    use_item(tx, give(tx, ada, "Potion of Flying"))
    assert "both fail" in use_item(tx, give(tx, ada, "Potion of Speed"))
    assert conditions(tx, ada) == [("Sick from two potions", 180)]


def test_a_ring_regenerates_overnight_but_not_fire_or_older_wounds(tx):
    ada = recruit(tx, "Ada")
    suffer(tx, ada, damage="2")
    give(tx, ada, "Ring of Regeneration")
    suffer(tx, ada, damage="3", nature=["fire"])
    suffer(tx, ada, damage="20")
    let_time_pass(tx, form_party(tx, "Us"), "4 rounds")
    assert tx.get(Character, ada).damage == 21
    advance_days(tx, 1)
    assert 2 <= tx.get(Character, ada).damage <= 4  # and 1d3 of rest


def test_uses_are_counted_go_with_the_item_and_return(tx):
    ada = recruit(tx, "Ada")
    bo = recruit(tx, "Bo")
    sword = give(tx, ada, "sword_plus_2_charm_person")
    cube = give(tx, ada, "Cube of Force")
    use_item(tx, cube, "all")
    assert ["as often" in use_item(tx, sword) for _ in range(4)] == [False, False, False, True]
    give_item(tx, sword, bo)
    assert (left_of(tx, bo), tx.get(Item, cube).charges) == (["0 of 3 left in 1 week"], 30)
    advance_days(tx, 7)
    assert (left_of(tx, bo), tx.get(Item, cube).charges) == (["3 of 3 left in 1 week"], 36)


def test_control_ends_with_the_potion(tx):
    ada = recruit(tx, "Ada")
    fray = Fray(tx, Foe("Wolf"))
    use_item(tx, give(tx, ada, "Potion of Animal Control"))
    assert fray["Wolf"].side == "party"
    use_item(tx, give(tx, ada, "Potion of Healing"), on=[fray["Ada"].id])
    assert fray["Wolf"].side == "foes"


def test_guards_turn_spells_and_absorb_missiles_and_curses(tx):
    ada = recruit(tx, "Ada")
    mage = recruit(tx, "Mage", "mage", level=11)
    add_spell(tx, mage, "Magic Missile")
    brooch = give(tx, ada, "Brooch of Shielding", charges=7)
    give(tx, ada, "Ring of Spell Turning", charges=1)
    scarab = give(tx, ada, "Scarab of Protection", charges=3)
    fray = Fray(tx, Foe("Orc"))
    for _ in range(2):
        fray.cast("Mage", "Magic Missile", "Ada", dice=(2, 2, 2))
    assert (fray["Mage"].hp, fray["Ada"].hp, tx.get(Item, brooch).magic) == (21, 28, False)
    suffer(tx, ada, name="Finger of Death", inflicts="death")
    suffer(tx, ada, nature=["curse"], until_ended=True)
    assert (fray["Ada"].out, fray.marks("Ada"), tx.get(Item, scarab).charges) == ("", [], 1)


def test_a_cube_absorbs_cold_until_it_collapses_or_breaks(tx):
    ada = recruit(tx, "Ada")
    cube = give(tx, ada, "Cube of Frost Resistance")
    assert [suffer(tx, ada, damage=points, nature=["cold"]) for points in ("50", "1", "4")] == [0, 0, 4]
    let_time_pass(tx, form_party(tx, "Us"), "1 hour")
    assert (suffer(tx, ada, damage="101", nature=["cold"]), tx.get(Item, cube).magic) == (4, False)


def test_what_is_worn_guards_against_fire_and_gas_or_petrifies(tx):
    ada = recruit(tx, "Ada")
    for name in ("Ring of Fire Resistance", "Necklace of Adaptation"):
        give(tx, ada, name)
    assert (
        suffer(tx, ada, damage="8", nature=["fire", "plain_fire"]) == suffer(tx, ada, damage="8", nature=["gas"]) == 0
    )
    blast = {"damage": "3d6", "nature": ["fire"], "save": "blast_breath", "half": True}
    assert suffer(tx, ada, 14, 1, 4, 6, **blast) == (11 - 3) // 2
    edit_item(tx, give(tx, ada, "eyes_of_petrification_cursed"), place="worn")
    assert conditions(tx, ada) == [("Petrified", None)]


def test_an_item_made_by_research_casts_its_spells_as_often_as_it_was_made_to(tx):
    ada = recruit(tx, "Ada", "mage", level=9)
    add_spell(tx, ada, "Frost Lace")
    set_spell_effects(tx, "Frost Lace", damage="2d4", nature="cold")
    spells = (
        Enchantment(spell="Fireball", level=3, use="charged"),
        Enchantment(spell="Frost Lace", level=1, use="3/day"),
    )
    enchanting.give(tx, ada, ItemDesign(name="Ember", form="staff", effects=spells, charges=4))
    staff = tx.first(Item, name="Ember").id
    fray = Fray(tx, Foe("Orc", hp=(100,)))
    use_item(tx, staff, "Fireball", real=[1, *[2] * 5])
    use_item(tx, staff, "Frost Lace", real=[3, 4])
    assert (fray["Orc"].hp, left_of(tx, ada)) == (83, ["3 charges", "2 of 3 left in 1 day"])


def test_an_invented_spells_effects_travel_to_other_casters_and_into_packs(tx):
    add_spell(tx, recruit(tx, "Ada", "mage"), "Frost Lace")
    chill = {"damage": "1d4 per level", "save": "spells", "changes": {"attack": -2}, "lasts": "3 rounds"}
    set_spell_effects(tx, "Frost Lace", **chill)
    add_spell(tx, recruit(tx, "Bo", "mage", level=2), "Frost Lace")
    fray = Fray(tx, Foe("Orc", hp=(100,)), distance=5)
    fray.cast("Bo", "Frost Lace", "Orc", dice=(1, 3, 4))
    assert (fray["Orc"].hp, fray.blow("Orc", "Bo").needs.value, fray["Orc"].marks[0].rounds) == (93, 12, 3)
    assert invented_spells(tx)["frost_lace"]["does"][0]["damage"] == "1d4 per level"


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"damage": "lots"}, "damage"),
        ({"damage": "1d6", "heals": "1d6"}, "heals"),
        ({"damage": "1d6", "half": True}, "half"),
        ({"lasts": "3"}, "lasts"),
        ({"inflicts": "death", "lasts": "3 turns"}, "lasts"),
        ({"save_bonus": 2}, "save_bonus"),
        ({"uses": 3}, "per"),
        ({"damage": "1d6 per level"}, "level"),
    ],
)
def test_nonsense_is_refused_with_its_field(tx, fields, at_fault):
    with pytest.raises(Refusal) as refusal:
        set_item_use(tx, add_own_item(tx, "Lamp"), "Rub it", **fields)
    assert refusal.value.field == at_fault


def test_a_released_packs_items_keep_their_meaning_and_nonsense_is_refused_by_key(campaign):
    old = """
        magic_items.items.potion_of_healing.heals = "10"
        magic_items.items.potion_of_esp = { turns = "2", hastes = true }
        [[own.items]]
        name = "Bark Tea"
        category = "potion"
        turns = "3"
        grants = [{ target = "ac", amount = 3 }]
    """
    do(campaign, add_pack, pack_from(tomllib.loads(old), "Old"))
    with campaign.step("Drink") as tx:
        people = [recruit(tx, name) for name in "ABC"]
        suffer(tx, people[0], damage="12")
        for who, potion in zip(people, ("Potion of Healing", "Potion of ESP", "Bark Tea"), strict=True):
            use_item(tx, give(tx, who, potion), on=[who])
    healed, hasted, barked = (ask(campaign, sheet, who) for who in people)
    assert (healed.character.damage, hasted.stats.movement.exploration.value, barked.stats.ac.value) == (2, 240, 3)
    assert barked.conditions[0].rounds_left == 180
    for text, key in (
        ('magic_items.items.wand_of_fear.does.use.inflicts = "ennui"', "wand_of_fear.does.use.inflicts"),
        ('own.items = [{ name = "Z", category = "rod", does.zap.spell = "zap" }]', "own.items.1.does.zap.spell"),
    ):
        with pytest.raises(Refusal, match=key):
            do(campaign, add_pack, pack_from(tomllib.loads(text), "Bad"))


@pytest.mark.parametrize(
    ("trap", "level", "dice", "damage", "is_dead"),
    [
        ("Arrow trap", 1, [10, 4], 5, False),
        ("Arrow trap", 1, [9], 0, False),
        ("Arrow trap", 4, [8, 4], 10, False),
        ("Falling bricks", 1, [15, 2, 3], 5, False),
        ("Hidden pit", 3, [1, 2, 3], 6, False),
        ("Poison dart", 1, [10, 2, 13], 3, True),
        ("Poison needle", 1, [14], 0, False),
        ("Portcullis", 1, [1, 1, 2, 3], 6, False),
        ("Rolling rock", 1, [16], 0, False),
        ("Scything blade", 1, [1, 7], 7, False),
        ("Spiked pit", 1, [4, 2, 5, 6], 15, False),
    ],
)
def test_a_trap_lands_on_the_sheet(tx, trap, level, dice, damage, is_dead):
    ada = tx.get(Character, recruit(tx, "Ada"))
    spring_trap(tx, trap, level, [ada.id], real=dice)
    assert (ada.damage, ada.dead) == (damage, is_dead)


@pytest.mark.parametrize(
    ("feet", "level", "damage", "words"), [(20, 2, 4, "40′ down, for 4d6"), (5, 1, 0, "no damage")]
)
def test_a_pit_hurts_by_its_depth_under_a_house_rule(campaign, feet, level, damage, words):
    do(campaign, set_rule, "dungeons.feet_a_level", feet)
    with campaign.step("Fall") as tx:
        ada = tx.get(Character, recruit(tx, "Ada"))
        spring_trap(tx, "Hidden pit", level, [ada.id], real=[1] * damage)
        assert ada.damage == damage
        assert words in trap_text(trap_in("Hidden pit", tx.book), level, tx.book)


def test_a_sheet_shows_the_attacks_of_a_form(tx):
    ada = recruit(tx, "Ada", equipment=["Dagger"])
    bo = recruit(tx, "Bo", equipment=["Dagger"])
    transform(tx, ada, "Troll")
    use_item(tx, give(tx, bo, "Potion of Polymorph"), form="wolf_ordinary")
    attacks = [[(each.weapon, each.use, each.damage) for each in sheet(tx, who).stats.attacks] for who in (ada, bo)]
    assert attacks[0][:3] == [
        ("Claw", "2 a round", "1d6"),
        ("Bite", "1 a round", "1d10"),
        ("Dagger", "one hand", "1d4+1"),
    ]
    assert attacks[1] == [("Bite", "1 a round", "1d6")]


def test_a_dwarf_hurls_the_hammer_for_double_damage_or_triple_against_giants(tx):
    give(tx, recruit(tx, "Dur", "dwarven_vaultguard"), "war_hammer_plus_2_dwarven_thrower")
    fray = Fray(tx, Foe("Orc"), Foe("giant_hill"), distance=60)
    fray.turn_of("Dur", "hurled")
    blows = [fray.blow("Dur", foe) for foe in ("Orc", "Hill Giant")]
    assert [each.times for each in blows] == [2, 3]
    assert (blows[0].needs.value, blows[0].objections) == (10 + 3 - 3, ())


def test_the_dusted_the_shrunk_the_oiled_and_the_warded_in_a_fight(tx):
    ada = recruit(tx, "Ada", equipment=["Sword"])
    fray = Fray(tx, Foe("Zombie", hp=(30,)), distance=5)
    for name in (
        "Dust of Disappearance",
        "Potion of Diminution",
        "Oil of Slipperiness",
        "Scroll of Ward against Undead",
    ):
        use_item(tx, give(tx, ada, name))
    fray.turn_of("Ada")
    fray.attack("Zombie", 20, 6)
    blow = fray.blow("Zombie", "Ada")
    assert (fray["Zombie"].hp, blow.needs.value) == (29, 9 + 4)
    assert "A ward keeps it out" in blow.objections[0]
    fray.turn_of("Zombie")
    fray.attack("Ada", 20, maneuver="wrestle")
    assert "no grip" in fray.log


def test_boots_spare_their_wearer_a_rest_in_a_dungeon(tx):
    people = [recruit(tx, name) for name in ("Ada", "Bo")]
    give(tx, people[0], "Boots of Traveling and Springing")
    party = form_party(tx, "Us")
    enter_dungeon(tx, party, "The Pit")
    delve = delve_of(tx, party)
    delve.throws = False
    spend_turns(tx, delve, 7, "Walked", Cups(tx, {}))
    assert [len(conditions(tx, who)) for who in people] == [0, 1]
