"""Monsters' weapons, defences, morale and spells. The figures are those of chapters 3, 6 and 8."""

import tomllib

import pytest

from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of, outlooks
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.morale import leaders_bonus, leaders_of
from acks_desktop.campaign.adventure.combat.setup_actions import edit_fight, end_fight, join_fight
from acks_desktop.campaign.adventure.encounters.fight_actions import fight
from acks_desktop.campaign.adventure.encounters.met_creatures import members_of
from acks_desktop.campaign.adventure.encounters.rolling import meet, scene_for
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.bestiary.abilities import changed_ability, fields_of
from acks_desktop.campaign.people.bestiary.actions import add_own_monster, edit_own_monster
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.campaign.people.parties.adventuring import Cups
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.groups import roll_group
from acks_desktop.rules.bestiary.leaders import companion_block
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.rules.house_rules.packs import pack_from
from acks_desktop.rules.library.monsters import monster_entry
from acks_desktop.rules.roster.build import ABILITIES, Build
from acks_desktop.rules.tables.bestiary import Special
from acks_desktop.store.tables.roster import Character, Item
from tests.fights import Fray, recruit

FAILS = 1


def against(tx, monster, *equipment, hp=100, number=1, distance=5, **hero):
    recruit(tx, "Ada", **{"hp": 100, "equipment": list(equipment)} | hero)
    return Fray(tx, Foe(monster, number, name="It", hp=(hp,)), distance=distance)


def lost(fray, name):
    return fray[name].most - fray[name].hp


def company(tx, monster, name, level=0):
    kin = tx.book.monsters[monster]
    return companion_block(next(each for each in kin.company if each.name == name), kin, level, Cup(), tx.book)


def offers(fray, name):
    found = offers_of(fray.tx, situation_of(fray.tx, User(combatant_id=fray[name].id)))
    return {each.name: each for each in found.values()}


@pytest.mark.parametrize(
    ("monster", "weapon", "feet", "needs", "is_too_far"),
    [
        ("orc", "shortbow", 50, 10, False),
        ("orc", "shortbow", 140, 15, False),
        ("orc", "shortbow", 900, 15, True),
        ("goblin", "sling", 90, 12, False),
        ("skeleton", "missile", 151, 15, True),
        ("giant_stone", "rock", 300, 3, False),
        ("giant_hill", "rock", 201, 8, True),
    ],
)
def test_a_monsters_missiles_have_ranges(tx, monster, weapon, feet, needs, is_too_far):
    fray = against(tx, monster, distance=feet)
    fray.turn_of("It", weapon)
    blow = fray.blow("It", "Ada")
    assert (blow.needs.value, bool(blow.objections)) == (needs, is_too_far)


def test_three_stirges_drink_separately_until_each_dies(tx):
    fray = against(tx, "stirge", number=3, hp=3)
    fray.begin(Ada=1, It_1=6)
    assert fray.blow("It 1", "Ada").needs.value == 8
    for _ in range(3):
        fray.attack("Ada", 8, 2)
    assert (lost(fray, "Ada"), fray.due) == (6, [])
    fray.finish_round()
    assert fray.due == ["ability"] * 3
    assert fray["It 1"].next_strike is None
    fray.do(turns.answer_prompt, real=[1, 1, 1], how="all")
    fray.hurt("It 2", 3)
    fray.finish_round()
    assert (lost(fray, "Ada"), fray.due) == (9, ["morale", "ability", "ability"])


def test_a_stirge_is_quick_only_the_first_time_and_a_scorpion_stings_better_after_a_claw(tx):
    fray = against(tx, "stirge")
    fray.do(join_fight, Foe("scorpion_giant", name="Scorpion"))
    fray.turn_of("It")
    fray.attack("Ada", 2)
    fray.finish_round()
    assert fray.blow("It", "Ada").needs.value == 10
    fray.turn_of("Scorpion")
    fray.attack("Ada", 15)
    fray.attack("Ada", 2)
    assert fray.blow("Scorpion", "Ada").needs.value == 7 - 2


def test_a_blow_of_six_severs_a_tentacle(tx):
    fray = against(tx, "octopus_giant", "Sword")
    fray.turn_of("It")
    fray.attack("Ada", 15, 1)
    fray.attack("Ada", 15, 1)
    fray.turn_of("Ada")
    fray.attack("It", 19, 5)
    fray.finish_round()
    assert (fray.marks("Ada"), len(fray["It"].stance.routine.strikes)) == (["Constriction"], 6)


@pytest.mark.parametrize(("damage", "bites"), [(7, 5), (8, 4), (32, 1)])
def test_a_hydra_loses_a_bite_with_each_head(tx, damage, bites):
    fray = against(tx, "hydra_5", hp=40)
    fray.hurt("It", damage)
    assert len(fray["It"].stance.routine.strikes) == bites


def test_a_manticore_has_twenty_four_spikes(tx):
    fray = against(tx, "manticore", hp=200)
    for _ in range(4):
        fray.turn_of("It", "spike")
        assert not fray.blow("It", "Ada").objections
        fray.do(turns.attack_together, real=[1] * 6)
        fray.finish_round()
    assert fray.blow("It", "Ada").objections == ("It has only 24 spikes.",)


def test_orcs_take_heart_while_their_chieftain_lives(tx):
    fray = against(tx, "orc")
    fray.do(join_fight, Foe(company(tx, "orc", "chieftain"), name="Chief"))
    fray.to("It", effects.check_morale, real=[2, 2])
    assert fray.log.endswith("(6, with +2): fight on, without pursuing.")
    fray.hurt("Chief", 20)
    fray.to("It", effects.check_morale, real=[2, 2])
    assert "fighting withdrawal" in fray.log.splitlines()[-1]


def test_a_chieftain_who_stays_out_of_the_fight_still_counts(tx):
    recruit(tx, "Ada")
    lair = meet(tx, 1, Cups(tx, {}), scene_for(tx, 1, level=1), TableResult("Orc", "orc"), in_lair=True)
    numbers = [0 if each.name == "chieftain" else 1 for each in members_of(lair)]
    field = Field(tx, fight(tx, lair.id, numbers))
    orcs = [who for who in field.fighters if who.profile.is_among(["orc"])]
    assert {leaders_bonus(who, leaders_of(field)) for who in orcs} == {2}
    assert "goblin" in {who.profile.key for who in orcs}  # as which the females fight


@pytest.mark.parametrize(("column", "modifier"), [("woods", -2), ("clear", 0)])
def test_a_tiger_surprises_in_the_woods(tx, column, modifier):
    recruit(tx, "Ada")
    met = meet(tx, 1, Cups(tx, {}), scene_for(tx, 1, column), TableResult("Tiger", "cat_large_tiger"))
    assert met.party_modifier == modifier


def test_morale_follows_the_circumstances(tx):
    fray = against(tx, "wolf_ordinary", number=3)
    fray.to("It 1", effects.check_morale, real=[3, 3])
    assert "fighting withdrawal" in fray.log
    ants = [
        roll_group(tx.book.monsters["ant_giant"], "dungeon", Cup(), tx.book, in_lair=each) for each in (False, True)
    ]
    assert [each.members[0].monster.morale for each in ants] == [-1, 4]


@pytest.mark.parametrize(("monster", "needs"), [("orc", 11), ("morlock", 12), ("hobgoblin", 9)])
def test_sunlight_dazzles_those_who_live_below(tx, monster, needs):
    fray = against(tx, monster)
    fray.do(edit_fight, sunlit=True)
    assert fray.blow("It", "Ada").needs.value == needs


def test_a_troll_regenerates_all_but_its_burns(tx):
    fray = against(tx, "troll", "Military Oil", hp=30)
    fray.turn_of("Ada", "oil")
    fray.attack("It", 19, 5)
    fray.hurt("It", 2)
    fray.finish_round()
    assert lost(fray, "It") == 5


def test_a_troll_rises_again_unless_it_is_burned_where_it_lies(tx):
    fray = against(tx, "troll", "Torches (6)", hp=30)
    fray.hurt("It", 31)
    assert (fray["It"].out, fray.field.is_decided) == ("down", False)
    fray.finish_round()
    assert (fray["It"].out, fray["It"].hp) == ("", 2)
    fray.hurt("It", 5)
    fray.turn_of("Ada", "torch")
    fray.attack("It", 1)
    assert (fray["It"].out, fray.field.is_decided) == ("dead", True)


def test_a_beaten_vampire_escapes(tx):
    fray = against(tx, "vampire_7")
    fray.hurt("It", 100)
    assert fray["It"].out == "fled"


@pytest.mark.parametrize(
    ("monster", "weapon", "dice", "damage"),
    [
        ("mummy", "Military Oil", (20, 8), 4),
        ("mummy", "Sword +1", (20, 6), 4),  # 6, and 1 each for the sword and the fighter
        ("mummy", "Sword", (20,), 0),
        ("wraith", "Silver Dagger", (20, 4), 2),
        ("wraith", "Sword +1", (20, 3), 5),
        ("wight", "Silver Dagger", (20, 4), 5),
        ("gargoyle", "Military Oil", (20,), 0),
        ("green_slime", "Dagger", (), 0),
        ("green_slime", "Military Oil", (5,), 5),
        ("swarm_insect_2", "Sword +1", (20,), 0),
        ("rust_monster", "Sword", (20,), 0),
        ("rust_monster", "Club", (20, 4), 5),
        ("giant_fire", "Military Oil", (20,), 0),
        ("golem_wood", "Military Oil", (20,), 0),
        ("hell_hound_lesser", "Military Oil", (20,), 0),
    ],
)
def test_a_blow_does_what_its_nature_allows(tx, monster, weapon, dice, damage):
    fray = against(tx, monster, weapon)
    fray.turn_of("Ada")
    fray.attack("It", *dice)
    assert lost(fray, "It") == damage


@pytest.mark.parametrize(
    ("monster", "nature", "magic", "damage"),
    [
        ("dragon_red_adult", "fire", False, 0),
        ("dragon_red_adult", "fire", True, 6),
        ("dragon_red_adult", "cold", True, 12),
        ("dragon_blue_adult", "lightning", True, 6),
        ("hell_hound_lesser", "fire", True, 12),
        ("giant_frost", "cold", True, 0),
        ("giant_storm", "lightning", True, 0),
        ("gelatinous_cube", "lightning", True, 0),
        ("gray_ooze", "cold", True, 0),
        ("golem_bone", "fire", True, 0),
        ("golem_wood", "fire", True, 12 + 3),
        ("vampire_7", "cold", True, 6),
        ("mummy", "lightning", True, 6),
        ("salamander_flame", "fire", True, 0),
        ("yellow_mold", "lightning", True, 0),
        ("ochre_jelly", "cold", True, 12),
    ],
)
def test_three_dice_of_four_do_what_their_nature_allows(tx, monster, nature, magic, damage):
    fray = against(tx, tx.book.monsters[monster])
    fray.to("It", effects.call_for_saves, "", damage="3d6", nature=nature, magic=magic, real=[4] * 3 if damage else [])
    assert lost(fray, "It") == damage


def test_a_flame_tongue_burns_what_only_fire_harms_and_is_a_sword_to_a_fire_giant(tx):
    give_magic_item(tx, recruit(tx, "Ada"), "Sword +1, Flame Tongue")
    fray = Fray(tx, Foe("black_pudding"), Foe("giant_fire"))
    assert [fray.blow("Ada", each).harmless for each in ("Black Pudding", "Fire Giant")] == ["", ""]


def test_venom_does_nothing_to_a_zombie(tx):
    fray = against(tx, "zombie")
    fray.do(join_fight, Foe("snake_spitting_cobra", name="Cobra"), "party")
    fray.turn_of("Cobra")
    fray.attack("It", 19, 1)
    assert (fray.due, fray["It"].out) == ([], "")
    assert "It is immune to poison" in fray.log


def test_standing_modifiers(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("phase_tiger"), Foe("faerie_pixie"), Foe("varmint_giant_shrew", name="Shrew"))
    assert fray.blow("Ada", "Phase Tiger").needs.value == 10 + 5 + 2
    assert fray["Phase Tiger"].stance.save("spells").value == 14 - 2
    at_the_pixie = fray.blow("Ada", "Pixie")
    assert (at_the_pixie.needs.value, len(at_the_pixie.objections)) == (10 + 6 + 4, 1)
    fray.finish_round()
    fray.begin(Shrew=3)
    assert (fray["Shrew"].row.initiative, fray.blow("Ada", "Pixie").objections) == (4, ())


def test_slow_venom_kills_after_the_fight(tx):
    fray = against(tx, "snake_pit_viper")
    fray.turn_of("It")
    fray.attack("Ada", 19)
    fray.answer(FAILS, 1)
    ada = fray["Ada"].character.id
    fray.do(end_fight)
    let_time_pass(tx, fray.party_id, "1 turn")
    assert not tx.get(Character, ada).dead
    let_time_pass(tx, fray.party_id, "1 turn")
    assert tx.get(Character, ada).dead


def test_a_mummys_dread_ends_when_it_attacks_and_its_rot_only_with_the_curse(tx):
    cleric = recruit(tx, "Cy", "cleric", level=11)
    fray = against(tx, "mummy")
    fray.answer(20)
    fray.answer(FAILS)
    assert fray.marks("Ada") == ["Paralyzed"]
    fray.turn_of("It")
    fray.attack("Cy", 19, 5)
    fray.answer()
    assert fray.marks("Ada") == []
    for spell in ("Cure Light Wounds", "Cure Disease"):
        fray.cast("Cy", spell, "Cy")
    assert (fray.marks("Cy"), lost(fray, "Cy")) == (["Mummy rot"], 5)
    fray.do(end_fight)
    tx.get(Character, cleric).damage = 25
    advance_days(tx, 10)
    assert 25 - 3 <= tx.get(Character, cleric).damage <= 25 - 1
    fray = Fray(tx, Foe("orc"))
    fray.cast("Cy", "Remove Curse", "Cy", dice=[])
    assert fray.marks("Cy") == []


def test_a_wyrms_rot_wastes_each_day_until_it_kills(tx):
    fray = against(tx, tx.book.monsters["dragon_wyrm_spawn"], strength=9, dexterity=9, constitution=9)
    fray.use("It", "special Breath", "Ada", dice=[FAILS, 1, 1])
    ada = fray["Ada"].character.id
    fray.do(end_fight)
    advance_days(tx, 1)
    assert 5 <= statistics_of(tx, tx.get(Character, ada)).scores["str"].value <= 8
    advance_days(tx, 8)
    assert tx.get(Character, ada).dead


def test_a_charm_ends_with_the_harpy(tx):
    fray = against(tx, "harpy")
    fray.use("It", "special Song", dice=[FAILS])
    assert fray.blow("Ada", "It").objections
    fray.hurt("It", 100)
    assert fray.marks("Ada") == []


def test_the_disarmed_fight_with_their_fists_until_they_take_up_a_weapon(tx):
    fray = against(tx, "orc", "Sword")
    fray.turn_of("Ada")
    fray.attack("It", 19, FAILS, maneuver="disarm")
    assert str(fray.blow("It", "Ada").dice) == "1d3"
    fray.turn_of("It", "weapon")
    assert (str(fray.blow("It", "Ada").dice), fray.marks("It")) == ("1d6", [])


@pytest.mark.parametrize(("maneuver", "left", "ac"), [("sunder_blade", "Shield", 1), ("sunder_shield", "Sword", 0)])
def test_what_is_sundered_is_struck_off_the_sheet(tx, maneuver, left, ac):
    fray = against(tx, "orc", "Sword", "Shield")
    fray.turn_of("It")
    fray.attack("Ada", 19, FAILS, maneuver=maneuver)
    assert [each.name for each in tx.all(Item, character_id=fray["Ada"].character.id)] == [left]
    assert fray["Ada"].stance.armor_class().value == ac


@pytest.mark.parametrize(
    ("weapon", "maneuver", "needs"),
    [
        ("Sap", "incapacitate", 15),
        ("Sap", "disarm", 17),
        ("Whip", "disarm", 15),
        ("Whip", "knock_down", 15),
        ("Net", "wrestle", 15),
        ("Bola", "knock_down", 17),
        ("Bola", "wrestle", 17),
    ],
)
def test_some_weapons_are_made_for_maneuvers(tx, weapon, maneuver, needs):
    blow = against(tx, "orc", weapon).blow("Ada", "It", maneuver=maneuver)
    assert (blow.strike.name, blow.needs.value, blow.objections) == (weapon, needs, ())
    assert blow.strike.missile == (weapon == "Bola")


def test_a_shaman_casts_from_the_clerics_list_until_its_slots_are_gone(tx):
    fray = against(tx, company(tx, "orc", "shaman", level=3))
    assert offers(fray, "It")["Cause Light Wounds"].left == "1st level, 2 left"
    assert not {"Hold Person", "Sleep"} & set(offers(fray, "It"))
    with pytest.raises(Refusal, match="It cannot cast “sleep”"):
        fray.to("It", turns.declare, "spell", "sleep")
    fray.hurt("It", 9)
    fray.cast("It", "Cure Light Wounds", dice=[4])
    fray.to("It", turns.declare, "spell", "cure l")
    fray.hurt("It", 1)
    assert (lost(fray, "It"), offers(fray, "It")["Light"].left) == (5, "1st level, 0 left")


def test_an_arcane_npc_has_a_repertoire_by_its_slots_and_its_wits(tx):
    mage = Build("mage", 3, dict.fromkeys(ABILITIES, 13), (4, 4, 4))
    fray = Fray(tx, Foe(build=mage, name="Mage"), Foe("orc"))
    lefts = [each.left for each in offers(fray, "Mage").values()]
    assert lefts == ["1st level, 2 left"] * 3 + ["2nd level, 1 left"] * 2
    assert not offers(fray, "Orc")


def test_a_lammasu_heals_double_and_resists_magic(tx):
    add_spell(tx, recruit(tx, "Ida", "mage", level=9), "Magic Missile")
    fray = Fray(tx, Foe("lammasu", name="It", hp=(60,)))
    missile = offers(fray, "Ida")["Magic Missile"]
    situation = situation_of(tx, User(combatant_id=fray["Ida"].id))
    odds = outlooks(situation, missile, missile.ways["Magic Missile"], [])[0].prospect
    assert odds.mean_damage == pytest.approx(3 * 4.5 * 8 / 20)
    fray.cast("Ida", "Magic Missile", dice=[9])
    fray.cast("Ida", "Magic Missile", dice=[8, 6, 6, 6])
    assert lost(fray, "It") == 21
    fray.cast("It", "Cure Light Wounds", dice=[4])
    assert lost(fray, "It") == 11


def test_innate_spells_have_their_own_uses(tx):
    fray = Fray(tx, Foe("lamia"), Foe("unicorn"), Foe("efreeti"))
    fray.cast("Lamia", "Mirror Image")
    lefts = {name: each.left for name, each in offers(fray, "Lamia").items()}
    assert lefts == {
        "Charm Person": "1 left",
        "Mirror Image": "0 left",
        "Command Word": "at will",
        "Phantasmal Force": "at will",
    }
    assert offers(fray, "Unicorn")["Cure Light Wounds"].left == offers(fray, "Efreeti")["Wall of Fire"].left == "3 left"


def test_a_dragon_made_in_the_tracker_has_its_spells_and_abilities(tx):
    dragon = Fray(tx, Foe("dragon_red_venerable", name="It"))["It"].profile
    assert (len(dragon.casts.known), len(dragon.specials)) == (3 + 3 + 3 + 3 + 2, 2 + 3)


def test_a_storm_giant_hurls_a_bolt_every_five_rounds(tx):
    fray = against(tx, "giant_storm")
    fray.use("It", "special Lightning", points=1)
    assert offers(fray, "It")["Lightning"].cautions(None, []) == ["Lightning is not ready again until round 6."]


def test_the_judges_own_monster_can_be_immune_cast_and_throw(tx):
    key = add_own_monster(tx, "Bog hag", like="stirge", immune="Fire, cold", casts_as="mage", caster_level=3)
    edit_own_monster(tx, key, attacks="proboscis 1d4 + blood drain, or mud 1d6 (missile 20/40/60)", immune="fire")
    assert [(each.first_bonus, each.ranges) for (each,) in bestiary(tx)[key].routines] == [(2, None), (0, (20, 40, 60))]
    fray = against(tx, key, "Military Oil")
    assert (fray.blow("Ada", "It").harmless, len(offers(fray, "It"))) == ("It is immune to fire.", 3)
    with pytest.raises(Refusal, match="“fier” is no kind of harm"):
        edit_own_monster(tx, key, immune="fier")


@pytest.mark.parametrize(("rounds", "lasts"), [("2d4x60", "2d4 turns"), ("1d4+1", "1d4+1 rounds"), (None, "None")])
def test_a_special_that_was_saved_with_rounds_keeps_its_duration(rounds, lasts):
    assert str(Special.model_validate({"name": "Touch", "text": "", "rounds": rounds}).lasts) == lasts


def test_a_released_packs_monster_is_accepted_and_one_that_makes_no_sense_is_refused(tx):
    pack = """
        [monsters.monsters.wisp]
        entry = "Wisp"
        name = "Wisp"
        ac = 1
        hit_dice = "1"
        save_level = 1
        xp = 10
        specials = [{ name = "Flash", text = "It dazzles.", action = true, inflicts = "%s", rounds = "3" }]
    """
    with pytest.raises(Refusal, match=r"monsters\.monsters\.wisp\.specials\.1\.inflicts"):
        add_pack(tx, pack_from(tomllib.loads(pack % "dazzlement"), "Bad"))
    add_pack(tx, pack_from(tomllib.loads(pack % "blindness"), "Old"))
    assert str(tx.book.monsters["wisp"].specials[0].lasts) == "3 rounds"


def test_the_library_shows_what_is_worked_out(book):
    def facts(key):
        return monster_entry(book.monsters[key], book).facts

    assert facts("mummy")["Half damage from"] == "Everything"
    assert facts("orc")["Shoots"].startswith("shortbow 1d6 (missile 50/100/150′)")
    assert facts("dragon_red_adult")["Immune, unless magic, to"] == "Fire"
    assert facts("lammasu")["Casts"] == "As a cleric of level 7"


def test_the_first_monster_of_level_four_is_the_wereboar(book):
    assert book.table("encounters")["dungeon"]["4"][0]["result"] == "lycanthrope_wereboar"


def test_every_special_goes_through_the_judges_form_unharmed(book):
    for special in {each.name + each.text: each for it in book.monsters.values() for each in it.specials}.values():
        again = changed_ability(special, fields_of(special), book)
        assert again.but(nature=special.nature, effects=special.effects) == special
