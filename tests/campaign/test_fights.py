"""Rounds, spells, saves, morale, turning and ships."""

import pytest

from acks_desktop.campaign.adventure.aftermath.queries import division
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import magic_actions as magic
from acks_desktop.campaign.adventure.combat import ship_actions as ships
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import written
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.next_step import next_step
from acks_desktop.campaign.adventure.combat.queries import fight_of, speed_of
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight, join_fight
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.magic.treasure.actions import add_coins, save_hoard
from acks_desktop.campaign.people.parties.actions import disband_party
from acks_desktop.campaign.people.roster.actions import delete_character
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.combat.ships import turns_to_douse
from acks_desktop.store.tables.roster import Character, Condition
from tests.fights import Fray, recruit


def test_every_monster_can_be_fought_and_inflicts_only_what_the_tracker_knows(book):
    known = {"", "death", "drain", *combat_conditions(book)}
    for monster in book.monsters.values():
        profile = monster_profile(monster, book)
        specials = [
            each.special for routine in profile.routines for each in (routine, *routine.strikes) if each.special
        ]
        assert {each.inflicts for each in specials} <= known, monster.name
        assert monster.name in written(profile)
    assert all(key in book.monsters and animal in book.equipment for animal, key in book.combat.steeds.items())


def test_high_numbers_act_first_with_one_die_for_a_squad(tx):
    recruit(tx, "Ada", dexterity=16)
    recruit(tx, "Bo", equipment=["Great Axe"])
    fray = Fray(tx, Foe("orc", 2))
    order = []
    fray.begin(Ada=3, Bo=4, Orc_2=4)
    while fray.actor:
        order.append((fray.actor, fray[fray.actor].row.initiative))
        fray.do(turns.next_turn)
    assert order == [("Ada", 5), ("Orc 1", 4), ("Orc 2", 4), ("Bo", 3)]
    assert fray.field.fight.round == 2


@pytest.mark.parametrize(("orcs_die", "next_up"), [(4, "Orc"), (3, None)])
def test_one_who_falls_on_its_own_number_still_strikes(tx, orcs_die, next_up):
    recruit(tx, "Ada", equipment=["Sword"])
    fray = Fray(tx, Foe("orc", hp=(1,)))
    fray.begin(Ada=4, Orc=orcs_die)
    fray.attack("Orc", 20)
    assert (fray["Orc"].out, fray.actor) == ("dead", next_up)


@pytest.mark.parametrize(("ogres_die", "is_lost"), [(6, True), (5, False)])
def test_damage_before_a_caster_acts_loses_the_spell_and_its_slot(tx, ogres_die, is_lost):
    ida = recruit(tx, "Ida", "mage")
    add_spell(tx, ida, "Sleep")
    fray = Fray(tx, Foe("ogre"))
    fray.to("Ida", turns.declare, "spell", "Sleep")
    fray.begin(Ida=5, Ogre=ogres_die)
    fray.do(turns.act_now, fray["Ogre"].id)
    fray.attack("Ida", 19, 2)
    assert ("loses Sleep" in fray.log) == is_lost
    if not is_lost:
        fray.do(magic.cast)
    assert tx.get(Character, ida).spells_cast == [1]


def test_a_retreat_opens_one_to_attack_for_that_round(tx):
    recruit(tx, "Ada", equipment=["Leather", "Shield"])
    fray = Fray(tx, Foe("ogre"))
    fray.to("Ada", turns.declare, "retreating")
    assert fray.blow("Ogre", "Ada").needs.value == 6 + 2 - 2
    fray.finish_round()
    assert fray.blow("Ogre", "Ada").needs.value == 6 + 3


def test_a_condition_takes_exactly_so_many_turns_whether_or_not_its_subject_has_acted(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("ogre"), Foe("troll"))
    acted = []
    fray.begin(Troll=6, Ada=4, Ogre=1)
    fray.do(turns.next_turn)
    fray.do(effects.mark, [fray["Troll"].id, fray["Ogre"].id], "stunned", 2)
    fray.finish_round()
    for _ in range(3):
        acted.append([name for name in ("Troll", "Ogre") if not fray.marks(name)])
        fray.finish_round()
    assert acted == [[], ["Ogre"], ["Troll", "Ogre"]]


def test_a_save_halves_one_roll_of_damage_and_wisdom_counts_against_magic(tx):
    recruit(tx, "Ada", wisdom=16)  # Blast 16+
    recruit(tx, "Bo")
    fray = Fray(tx)
    both = [fray["Ada"].id, fray["Bo"].id]
    fray.do(effects.call_for_saves, both, "blast_breath", magic=True, damage="2d6", real=[14, 14, 6, 5])
    assert (fray["Ada"].hp, fray["Bo"].hp) == (25, 19)


def test_a_hit_brings_the_monsters_special_attack(tx):
    ada = recruit(tx, "Ada", level=3)
    fray = Fray(tx, Foe("wight"), Foe("ghoul"))
    fray.begin(Wight=6, Ghoul=5, Ada=1)
    fray.attack("Ada", 19)
    fray.answer()
    assert tx.get(Character, ada).level == 2
    fray.attack("Ada", 19, 1)
    fray.answer(2, 1, 1)
    assert (fray.marks("Ada"), fray["Ada"].marks[0].rounds) == (["Paralyzed"], 120)


def test_a_breath_takes_every_target_and_has_three_uses(tx):
    recruit(tx, "Ada", hp=200)
    fray = Fray(tx, Foe(tx.book.monsters["dragon_red_adult"], name="Dragon"))
    for _ in range(4):
        tx.outcome.warnings.clear()
        fray.begin(Dragon=6, Ada=1)
        fray.use("Dragon", "special Breath", "Ada", dice=(20, *[3] * 10))
        fray.finish_round()
    assert (fray["Ada"].hp, tx.outcome.warnings) == (200 - 4 * 15, ["Dragon has only 3 uses of breath a day."])


def test_morale_is_rolled_once_at_the_first_death_and_once_at_half(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 6))
    prompted = []
    for orc in range(1, 6):
        fray.hurt(f"Orc {orc}", 9)
        fray.finish_round()
        if fray.due:
            prompted.append(orc)
            fray.answer(3, 3)
    assert prompted == [1, 3]


def test_both_causes_in_a_round_make_one_roll_at_minus_two(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 2), Foe("skeleton", 2))
    fray.hurt("Orc 1", 9)
    fray.hurt("Skeleton 1", 9)
    fray.finish_round()
    assert fray.due == ["morale"]
    fray.answer(2, 2, 7)
    assert (fray.marks("Orc 2"), fray["Orc 2"].marks[0].rounds, fray.marks("Skeleton 2")) == (["Retreating"], 7, [])


def test_a_lone_monster_rolls_at_half_its_hit_points(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("ogre", hp=(20,)))
    fray.hurt("Ogre", 9)
    fray.finish_round()
    assert fray.due == []
    fray.hurt("Ogre", 1)
    fray.finish_round()
    fray.answer(5, 5)
    assert fray.marks("Ogre") == ["Victory or death"]


@pytest.mark.parametrize(
    ("level", "kind", "dice", "turned", "destroyed"),
    [
        (1, "skeleton", [12, 1, 2], 3, 0),
        (1, "skeleton", [9], 0, 0),
        (1, "zombie", [13, 1, 2], 1, 0),
        (1, "zombie", [12], 0, 0),
        (6, "skeleton", [1, 1], 0, 2),
        (6, "vampire_7", [16, 1, 1], 1, 0),
        (1, "wraith", [], 0, 0),
    ],
)
def test_turning_undead(tx, level, kind, dice, turned, destroyed):
    recruit(tx, "Cleo", "cleric", level)
    fray = Fray(tx, Foe(kind, 4, "Foe"))
    fray.begin(Cleo=6, Foe_1=1)
    fray.do(magic.turn_undead, real=dice)
    foes = fray.field.fighters[1:]
    assert (sum(bool(who.mark("turned")) for who in foes), sum(who.out == "destroyed" for who in foes)) == (
        turned,
        destroyed,
    )
    assert fray.marks("Cleo") == ([] if turned or destroyed else ["Failed to turn"])


def test_mixed_undead_are_turned_weakest_first_by_one_die_until_the_cleric_attacks(tx):
    recruit(tx, "Cleo", "cleric", wisdom=13, proficiencies=["Righteous Turning"], equipment=["Mace"])
    fray = Fray(tx, Foe("ghoul"), Foe("zombie"), Foe("skeleton", hp=(8,)))
    fray.begin(Cleo=6, Ghoul=1, Zombie=1, Skeleton=1)
    fray.do(magic.turn_undead, real=[12, 6, 6])
    assert [fray.marks(name) for name in ("Ghoul", "Zombie", "Skeleton")] == [[], ["Turned"], ["Turned"]]
    fray.finish_round()
    fray.begin(Cleo=6, Ghoul=1)
    fray.attack("Skeleton", 2)
    assert fray.marks("Skeleton") == []


def test_the_mortally_wounded_die_at_the_end_of_the_next_round_unless_healed(tx):
    ada = recruit(tx, "Ada", hp=10)
    bo = recruit(tx, "Bo", hp=10)
    recruit(tx, "Cy")
    fray = Fray(tx, Foe("ogre"))
    for name in ("Ada", "Bo"):
        fray.hurt(name, 11)
        fray.do(effects.tend, fray[name].id, "round", real=[1, 6])
    fray.finish_round()
    fray.to("Bo", effects.give_healing, "2")
    assert not tx.get(Character, ada).dead
    fray.finish_round()
    assert (tx.get(Character, ada).dead, tx.get(Character, bo).dead, fray["Bo"].hp) == (True, False, 1)


def at_sea(tx):
    recruit(tx, "Ada", equipment=["Sword", "Plate"])
    fray = Fray(tx, Foe(vessel="small_galley", name="Galley", hp=(100,)), Foe(engine="ballista", crew=3), Foe("troll"))
    fray.do(join_fight, Foe(vessel="war_galley", name="Flagship", hp=(150,)), "party")
    return fray


def test_a_vessel_slows_with_damage_and_with_rowers_away(tx):
    fray = at_sea(tx)
    fray.hurt("Galley", 24)
    assert speed_of(fray.field, fray["Galley"]).value == 150 - 30
    fray.do(effects.edit_combatant, fray["Flagship"].id, absent=30)
    assert speed_of(fray.field, fray["Flagship"]).value == 120 - 12


def test_artillery_rams_monsters_and_swords_against_a_hull(tx):
    fray = at_sea(tx)
    fray.begin(Ballista=6, Flagship=5, Troll=4, Ada=3, Galley=1)
    assert fray.blow("Ballista", "Flagship").needs.value == 11 + 2
    fray.attack("Flagship", 13, 4, 5, 6)
    fray.attack("Galley", 11, 2)
    for dice in ((2,), (2,), (19, 10)):
        fray.attack("Flagship", *dice)
    fray.attack("Galley", 20)
    assert (fray["Flagship"].hp, fray["Galley"].hp) == (150 - 15 - 2, 100 - 70)
    while fray.marks("Ballista"):
        fray.finish_round()
    assert fray.field.fight.round == 1 + 8


def test_half_the_damage_can_be_mended_at_sea(tx, book):
    fray = at_sea(tx)
    fray.hurt("Galley", 21)
    fray.do(ships.repair, fray["Galley"].id, 12, 3)
    assert fray["Galley"].hp == 79 + 6
    fray.do(ships.repair, fray["Galley"].id, 50, 9)
    assert fray["Galley"].hp == 79 + 10
    with pytest.raises(Refusal, match="needs a dock"):
        fray.do(ships.repair, fray["Galley"].id, 50, 9)
    assert [turns_to_douse(crew, book.combat.ships) for crew in (5, 9, 10, 15, 40)] == [3, 3, 2, 1, 1]


def test_a_holed_vessel_sinks_and_those_aboard_must_swim(tx):
    fray = at_sea(tx)
    fray.do(effects.edit_combatant, fray["Ada"].id, mount_id=fray["Flagship"].id)
    fray.hurt("Flagship", 150)
    fray.answer(1)
    fray.finish_round()
    assert not fray["Flagship"].out
    fray.finish_round()
    assert (fray["Flagship"].out, fray.due) == ("sunk", ["swim"])
    fray.answer(5)  # she carries 6 stone
    for _ in range(10):
        assert not fray["Ada"].out
        fray.finish_round()
    assert fray["Ada"].out == "dead"


def test_engines_aim_at_hulls_and_swords_at_creatures_whose_defeat_decides_the_fight(tx):
    fray = at_sea(tx)
    assert [fray.field.usual_target(fray[name]).name for name in ("Ada", "Ballista")] == ["Troll", "Flagship"]
    assert not fray.field.is_decided
    fray.to("Troll", effects.leave, "surrendered")
    assert fray.field.is_decided


def test_a_grapple_needs_thirteen(tx):
    fray = at_sea(tx)
    fray.do(ships.grapple, fray["Galley"].id, real=[12])
    assert fray.marks("Galley") == []
    fray.do(ships.grapple, fray["Galley"].id, real=[13])
    assert fray.marks("Galley") == ["Grappled"]


@pytest.mark.parametrize(("counting", "xp"), [("beaten", 20), ("routed", 30), ("all", 40), ("none", 0)])
def test_the_end_of_a_fight_keeps_the_defeated_and_lasting_conditions(tx, counting, xp):
    recruit(tx, "Ada")
    hoard_id = save_hoard(tx, "Their chest")
    add_coins(tx, hoard_id, gp=500)
    fray = Fray(tx, Foe("orc", 4), hoard_id=hoard_id)
    for number, way in enumerate(("dead", "surrendered", "fled"), 1):
        fray.to(f"Orc {number}", effects.leave, way)
    for condition in ("petrification", "prone"):
        fray.to("Ada", effects.mark, condition)
    fray.do(end_fight, counting)
    assert division(tx, fray.party_id).xp.value == xp + 500 * (counting == "all")
    assert ([each.name for each in tx.all(Condition)], fight_of(tx, fray.party_id)) == (["Petrified"], None)


def test_a_fight_goes_on_without_a_deleted_character_or_party(tx):
    ada = recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 2))
    fray.begin(Ada=6, Orc_1=1)
    delete_character(tx, ada)
    disband_party(tx, fray.party_id)
    assert (fray.actor, fight_of(tx, 0), problems(tx)) == ("Orc 1", fray.id, [])


@pytest.mark.parametrize(
    ("ground", "turned", "needs"), [("", True, 12), ("blighted", False, 12), ("forsaken", False, 10)]
)
def test_a_sinkhole_hinders_a_lawful_cleric_and_helps_the_undead(tx, ground, turned, needs):
    recruit(tx, "Cleo", "cleric", 5, alignment="lawful", equipment=["Ring Mail"])
    fray = Fray(tx, Foe("ghoul"), sinkhole=ground)
    fray.begin(Cleo=6, Ghoul=1)
    fray.do(magic.turn_undead, real=[15])
    assert (fray.marks("Ghoul") == ["Turned"], fray.blow("Ghoul", "Cleo").needs.value) == (turned, needs)


def test_a_first_blow_from_beyond_a_charge_is_warned_of_and_sleepers_are_told_as_overcome(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 2, hp=(8,)), distance=200)
    fray.begin(Ada=6, Orc_1=1)
    fray.attack("Orc 1", 1)
    assert "The sides were 200′ apart, and Ada can charge 120′ (Charging)." in tx.outcome.warnings
    fray.to("Orc 2", effects.mark, "sleep")
    end_fight(tx, fray.id)
    assert tx.value("SELECT count(*) FROM event WHERE text LIKE '%1 unbeaten, 1 overcome%10 XP'") == 1


def test_a_morale_roll_that_is_due_shows_what_each_squad_adds(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 3), Foe("ghoul"))
    fray.hurt("Orc 1", 20)
    fray.hurt("Orc 2", 20)
    fray.finish_round()
    figures = next_step(fray.field, [], Tactics()).figures
    assert [(each.label, each.value) for each in figures] == [("Orc", 0 - 2), ("Ghoul", 1 - 2)]
