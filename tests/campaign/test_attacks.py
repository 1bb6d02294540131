"""Attack throws, damage, cleaves and special maneuvers."""

import re

import pytest

from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import edit_fight, join_fight
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.roster.advance_actions import learn_proficiency
from acks_desktop.campaign.people.roster.item_actions import add_condition
from acks_desktop.campaign.reference.house_rules.actions import set_rule
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.roster import Item
from tests.fights import Fray, recruit

OGRE = Foe("ogre", hp=(60,))  # AC 4; attacks on 6+; saves against Paralysis on 13+


def duel(tx, foe=OGRE, **hero):
    recruit(tx, "Ada", **{"equipment": ["Sword"]} | hero)
    fray = Fray(tx, foe)
    fray.begin(Ada=6, **{fray.field.fighters[1].name: 1})
    return fray


def test_the_targets_armor_class_is_added_to_the_throw(tx):
    fray = duel(tx, Foe(tx.book.monsters["ogre"].but(ac=7), hp=(60,)), level=10)
    blow = fray.blow("Ada", "Ogre")
    assert (blow.needs.value, blow.hits(10), blow.hits(11), blow.hits(12)) == (11, False, True, True)


def test_a_natural_one_always_misses_and_a_twenty_always_hits(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("golem_bronze"), Foe(tx.book.monsters["ogre"].but(ac=3)))
    blow = fray.blow("Bronze Golem", "Ogre")
    assert (blow.needs.value, blow.hits(1), blow.hits(2)) == (0, False, True)
    assert fray.blow("Ada", "Ogre", modifier=-30).hits(20)


def test_a_backstab_multiplies_the_die_alone(tx):
    fray = duel(tx, class_key="assassin", level=9, strength=16, equipment=["Short Sword +1"])
    assert fray.blow("Ada", "Ogre").needs.value - fray.blow("Ada", "Ogre", behind=True).needs.value == 4
    fray.attack("Ogre", 15, 5, behind=True)
    assert fray["Ogre"].hp == 60 - 27


def test_a_backstabs_damage_names_its_multiplier_and_the_house_rule_on_it(tx):
    set_rule(tx, "class_powers.classes.thief.powers.1.backstab.5", 6)
    fray = duel(tx, class_key="thief", level=8, equipment=["Short Sword"])
    harm = fray.blow("Ada", "Ogre", behind=True).harm
    assert [(part.label, part.text) for part in harm.parts[:2]] == [("Dice", "1d6"), ("Backstab", "× 6")]
    assert harm.all_marks
    assert not fray.blow("Ada", "Ogre").harm.all_marks


def test_an_assassin_in_chain_cannot_backstab(tx):
    fray = duel(tx, class_key="assassin", level=9, equipment=["Sword", "Chain Mail"])
    assert fray.blow("Ada", "Ogre", behind=True).times == 1


def test_two_doublings_make_a_tripling(tx):
    fray = duel(tx, equipment=["Spear"], proficiencies=["Weapon Focus (spears and pole arms)"])
    fray.attack("Ogre", 20, 4, charge=True)
    assert fray["Ogre"].hp == 60 - (4 * 3 + 1)


def test_the_surprised_lose_their_shield_with_its_magic_and_style_and_their_turn(tx):
    ada = recruit(
        tx, "Ada", equipment=["Chain Mail", "Shield +1"], proficiencies=["Fighting Style (weapon and shield)"]
    )
    fray = Fray(tx, OGRE, surprised=[ada])
    assert fray.blow("Ogre", "Ada").needs.value == 6 + 4 - 2
    fray.begin(Ada=6, Ogre=1)
    assert fray.actor == "Ogre"
    fray.finish_round()
    assert fray.blow("Ogre", "Ada").needs.value == 6 + 7


@pytest.mark.parametrize(("feet", "needs"), [(50, 14), (51, 16), (100, 16), (150, 19)])
def test_range_makes_a_shot_harder(tx, feet, needs):
    fray = duel(tx, equipment=["Shortbow"])
    fray.do(edit_fight, distance=feet)
    assert fray.blow("Ada", "Ogre").needs.value == needs


def test_shooting_into_melee_or_out_of_range_is_allowed_with_a_warning(tx):
    fray = duel(tx, equipment=["Shortbow", "Quiver with 20 Arrows"])
    fray.do(edit_fight, distance=151)
    fray.attack("Ogre", 2, into_melee=True)
    assert "outside the range" in tx.outcome.warnings[-2]
    assert "Precise Shooting" in tx.outcome.warnings[-1]
    for _ in range(2):
        learn_proficiency(tx, 1, "precise_shooting", "free")
    fray.finish_round()
    fray.do(edit_fight, distance=30)
    assert fray.blow("Ada", "Ogre", into_melee=True).needs.value == 14 + 2


@pytest.mark.parametrize(
    ("class_key", "level", "weapon", "kills"),
    [
        ("fighter", 3, "Sword", 4),
        ("fighter", 11, "Sword", 12),
        ("thief", 5, "Dagger", 3),
        ("mage", 9, "Staff", 1),
        ("fighter", 9, "Crossbow", 3),
    ],
)
def test_cleaves_are_limited_by_class_level_and_weapon(tx, class_key, level, weapon, kills):
    fray = duel(tx, Foe("goblin", 14, hp=(1,)), class_key=class_key, level=level, equipment=[weapon])
    slain = 0
    while fray.actor == "Ada":
        slain += 1
        fray.attack(f"Goblin {slain}", 19)
    assert slain == kills


def test_a_monster_cleaves_with_the_attack_that_killed_and_then_goes_on_with_its_routine(tx):
    for name in ("Ada", "Bo", "Cy"):
        recruit(tx, name, hp=1)
    fray = Fray(tx, Foe("troll"))
    fray.begin(Troll=6, Ada=1, Bo=1, Cy=1)
    used = []
    for target, die in (("Ada", 2), ("Ada", 19), ("Bo", 2), ("Bo", 2)):
        used.append(fray["Troll"].next_strike.name)
        fray.attack(target, die)
    assert used == ["claw", "claw", "claw", "bite"]
    assert fray.actor == "Bo"


def test_some_monsters_need_silver_or_magic_or_ferocity(tx):
    recruit(tx, "Ada", equipment=["Sword"])
    recruit(tx, "Bo", equipment=["Silver Dagger"])
    recruit(tx, "Cy", equipment=["Sword +1"])
    fray = Fray(tx, Foe("wight"), Foe("spectre"), Foe("ogre"), Foe("troll"))
    harm = lambda target: [not fray.blow(who, target).harmless for who in ("Ada", "Bo", "Cy", "Ogre", "Troll")]  # noqa: E731
    assert harm("Wight") == [False, True, True, False, True]
    assert harm("Spectre") == [False, False, True, False, True]
    assert not fray.blow("Wight", "Spectre").harmless


def test_a_slayers_bonus_counts_only_for_its_own_weapon_and_foe(tx):
    ada = recruit(tx, "Ada", equipment=["Mace"], proficiencies=["Goblin-Slaying"])
    give_magic_item(
        tx,
        ada,
        next(key for key, each in tx.book.magic_items.items() if each.versus == {"undead": 3}),
        equipment="sword",
    )
    fray = Fray(tx, Foe("ghoul"), Foe("orc"), Foe("wolf_dire"))  # each AC 3
    needs = lambda: [fray.blow("Ada", foe).needs.value for foe in ("Ghoul", "Orc", "Dire Wolf")]  # noqa: E731
    assert needs() == [13, 12, 13]
    fray.do(turns.ready_weapon, fray["Ada"].id, 2)
    assert needs() == [10, 11, 12]


def test_every_foe_that_a_magic_weapon_names_is_known_to_the_tracker(book):
    named = {f"against {foes}" for each in book.magic_items.values() for foes in each.versus}
    kinds = (*book.treasure.magic.slain, *book.treasure.sentience.motives[1:-1])
    named |= {f"against {foes}" for foes in kinds}
    assert book.treasure.sentience.motives[-1] == book.combat.situations.opposed
    assert named <= set(book.combat.against)
    kinds = {*book.monster_rules.types, *book.classes, "human", "caster", "regenerator"}
    words = {word for each in book.combat.against.values() for word in each} - kinds
    assert [word for word in words if not any(key.startswith(word) for key in book.monsters)] == []


def test_the_helpless_are_always_hit_and_can_be_slain(tx):
    fray = duel(tx)
    fray.to("Ogre", effects.mark, "paralysis")
    assert fray.blow("Ada", "Ogre").certain
    fray.attack("Ogre", maneuver="slay")
    assert fray["Ogre"].out == "dead"


def test_nonlethal_damage_is_counted_apart_and_helps_on_mortal_wounds(tx):
    fray = duel(tx, Foe("ogre", hp=(26,)))
    left = []
    for points, nonlethal in ((8, False), (6, True), (9, True), (7, False)):
        fray.hurt("Ogre", points, nonlethal)
        left.append(fray["Ogre"].hp)
    assert (left, fray["Ogre"].row.nonlethal, fray["Ogre"].out) == ([18, 12, 3, -4], 15, "down")
    told = fray.do(effects.tend, fray["Ogre"].id, "fight", real=[9, 3, 2])
    assert told == "Ogre: knocked out (21, with +12). Finger lost × 2."
    assert fray["Ogre"].hp == 1


def test_a_punch_at_metal_armor_hurts_the_puncher(tx):
    recruit(tx, "Ada")
    recruit(tx, "Bo", equipment=["Plate"])
    fray = Fray(tx)
    fray.begin(Ada=6, Bo=1)
    fray.attack("Bo", 20, 2)
    assert (fray["Ada"].hp, fray["Ada"].character.nonlethal, fray["Bo"].hp) == (27, 3, 30)


@pytest.mark.parametrize(
    ("maneuver", "needs", "save", "leaves"),
    [
        ("disarm", 18, 13, ["Disarmed"]),
        ("knock_down", 18, 13, ["Prone"]),
        ("wrestle", 18, 13, ["Held"]),
        ("force_back", 18, 13, []),
        ("sunder_haft", 18, 17, ["Weapon broken"]),
        ("sunder_blade", 20, 9, ["Weapon broken"]),
        ("sunder_shield", 20, 9, ["Shield broken"]),
    ],
)
def test_a_maneuver_needs_a_harder_throw_and_then_a_failed_save(tx, maneuver, needs, save, leaves):
    fray = duel(tx)
    blow = fray.blow("Ada", "Ogre", maneuver=maneuver)
    assert (blow.needs.value, blow.save.value) == (needs, save)
    fray.attack("Ogre", needs, save - 1, maneuver=maneuver)
    assert (fray.marks("Ogre"), fray["Ogre"].hp) == (leaves, 60)


def test_trickery_and_size_change_a_maneuver(tx):
    fray = duel(tx, proficiencies=["Combat Trickery (disarm)"])
    blow = fray.blow("Ada", "Ogre", maneuver="disarm", size="smaller")
    assert (blow.needs.value, blow.save.value) == (16, 13 + 2 - 4)


def test_a_hold_helps_others_needs_no_more_throws_and_can_be_escaped(tx):
    fray = duel(tx)
    fray.attack("Ogre", 19, 1, maneuver="wrestle")
    fray.finish_round()
    assert (fray.blow("Ada", "Ogre").needs.value, fray.blow("Ada", "Ogre", maneuver="disarm").certain) == (10, "held")
    assert fray.due == ["escape"]
    fray.answer(13)
    assert fray.marks("Ogre") == []


def test_overruns_that_succeed_leave_the_attack(tx):
    fray = duel(tx, Foe("goblin", 3, hp=(9,)))
    fray.attack("Goblin 1", 20, 1, maneuver="overrun")
    fray.attack("Goblin 2", 20, 1, maneuver="overrun")
    assert (fray.actor, fray["Ada"].row.strikes) == ("Ada", 0)
    fray.attack("Goblin 3", 20, 20, 3, maneuver="overrun")
    assert (fray["Goblin 3"].hp, fray.actor) == (5, "Goblin 1")


def test_each_attack_of_a_routine_can_be_a_maneuver(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("hydra_8", name="Hydra"))
    fray.begin(Hydra=6, Ada=1)
    fray.attack("Ada", 2, maneuver="force_back")
    fray.attack("Ada", 2, maneuver="wrestle")
    assert len(fray["Hydra"].stance.routine.strikes) - fray["Hydra"].row.strikes == 6


def test_a_mounted_charge_helps_rider_and_mount_and_lowers_both_until_their_next_turn(tx):
    recruit(tx, "Ada", equipment=["Lance"], proficiencies=["Riding (horses)"])
    fray = Fray(tx, OGRE, distance=90)
    fray.do(join_fight, Foe("horse_medium", name="Horse", for_war=True), "party", rider_id=fray["Ada"].id)
    assert (len(fray["Horse"].stance.routine.strikes), fray["Horse"].row.morale) == (2, 1)
    hooves = fray.blow("Horse", "Ogre").needs.value
    horse_ac = fray["Horse"].profile.ac.value
    fray.begin(Ada=6, Ogre=1)
    fray.attack("Ogre", 12, 7, charge=True)
    assert (fray["Ogre"].hp, fray.actor, fray.blow("Horse", "Ogre").needs.value) == (60 - 15, "Horse", hooves - 2)
    fray.finish_round()
    assert [fray[name].stance.armor_class().value for name in ("Ada", "Horse")] == [-2, horse_ac - 2]
    fray.begin(Ada=6, Ogre=1)
    assert fray["Ada"].stance.armor_class().value == 0


def test_a_set_spear_strikes_with_the_charger_for_double_damage(tx):
    recruit(tx, "Ada", equipment=["Spear"])
    fray = Fray(tx, OGRE)
    fray.begin(Ada=6, Ogre=3)
    fray.do(turns.wait)
    fray.do(turns.act_now, fray["Ada"].id)
    fray.attack("Ogre", 14, 6, braced=True)
    assert (fray["Ogre"].hp, fray.actor) == (60 - 13, "Ogre")


def test_a_rider_without_a_war_saddle_saves_at_each_blow_and_falls_with_the_mount(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, OGRE)
    fray.do(join_fight, Foe("horse_medium", name="Horse", hp=(12,)), "party", rider_id=fray["Ada"].id)
    fray.hurt("Horse", 6)
    assert fray.due == ["saddle", "mount"]
    fray.answer(20)
    fray.answer(1, 1)
    assert fray.marks("Horse") == ["Bolting"]
    fray.hurt("Horse", 6)
    fray.answer(4)
    assert (fray["Ada"].hp, fray["Ada"].row.mount_id) == (26, None)


def test_burning_oil_hits_for_two_rounds_splashes_or_is_fumbled(tx):
    fray = duel(tx, equipment=["3 Military Oil"])
    fray.do(edit_fight, distance=10)
    fray.attack("Ogre", 14, 8)
    fray.finish_round()
    fray.answer(5)
    assert fray["Ogre"].hp == 60 - 8 - 5
    fray.begin(Ada=6, Ogre=1)
    fray.attack("Ogre", 10)
    fray.answer(1, 3)
    fray.finish_round()
    assert (fray["Ogre"].hp, fray.due) == (44, [])
    fray.begin(Ada=6, Ogre=1)
    fray.attack("Ogre", 1, 6)
    assert (fray["Ada"].hp, fray.marks("Ada"), tx.all(Item)) == (24, ["Burning"], [])


def test_nonsense_is_refused(tx):
    fray = duel(tx)
    for target, dice, problem in (("Ogre", [21], "d20 cannot show 21"), ("Ada", [], "the one attacking")):
        with pytest.raises(Refusal, match=problem):
            fray.attack(target, *dice)
    with pytest.raises(Refusal, match="not a dice roll"):
        fray.hurt("Ogre", "lots")


@pytest.mark.parametrize(("yards", "needs"), [(70, 14), (71, 16), (210, 19)])
def test_out_of_doors_a_bows_ranges_are_yards(tx, yards, needs):
    recruit(tx, "Ada", equipment=["Longbow"])
    blow = Fray(tx, OGRE, distance=yards, outdoors=True).blow("Ada", "Ogre")
    assert (blow.needs.value, blow.objections) == (needs, ())


@pytest.mark.parametrize(("yards", "is_in_range"), [(149, False), (150, True), (300, True), (301, False)])
def test_a_catapults_yards_are_not_tripled(tx, yards, is_in_range):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe(engine="light_catapult", name="Engine"), distance=yards, outdoors=True)
    assert (not fray.blow("Engine", "Ada").objections) == is_in_range


def test_the_first_blow_in_melee_closes_the_distance_and_later_ones_leave_it(tx):
    fray = duel(tx)
    fray.do(edit_fight, distance=705, outdoors=True)
    fray.attack("Ogre", 1)
    assert fray.field.fight.distance == 10
    fray.do(edit_fight, distance=80)
    fray.attack("Ada", 1)
    assert fray.field.fight.distance == 80


def test_darkness_costs_four_to_those_without_infravision_and_adds_nothing_to_blindness(tx):
    recruit(tx, "Ada", equipment=["Sword"])
    fray = Fray(tx, OGRE, Foe("men_brigand", name="Brigand"))

    def needs():
        return [fray.blow(who, "Ogre" if who == "Ada" else "Ada").needs.value for who in ("Ada", "Brigand", "Ogre")]

    assert needs() == [14, 10, 6]
    fray.do(edit_fight, dark=True)
    assert needs() == [18, 14, 6]
    fray.to("Ada", effects.mark, "infravision")
    fray.to("Brigand", effects.mark, "blinded")
    assert needs() == [14, 14, 6]


def test_a_squad_takes_a_real_d20_for_each_attack(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc", 3))
    fray.begin(Ada=1, Orc_1=6)
    fray.do(turns.attack_together, real=[9, 10, 3, 20])
    assert re.findall(r"Orc \d (\w+) Ada \(.*?(\d+) against 10", fray.log) == [
        ("misses", "9"),
        ("hits", "10"),
        ("misses", "3"),
    ]
    tx.account_for_real_dice()
    assert tx.outcome.warnings[-1] == "1 real die was left over: 20."


@pytest.mark.parametrize(("class_key", "due"), [("fighter", ["ability"]), ("elven_spellsword", [])])
def test_a_ghoul_cannot_paralyze_an_elf(tx, class_key, due):
    recruit(tx, "Ada", class_key)
    fray = Fray(tx, Foe("ghoul"))
    fray.begin(Ada=1, Ghoul=6)
    fray.attack("Ada", 19, 1)
    assert fray.due == due


def test_lying_prone_on_the_sheet_helps_an_attacker_by_two_and_not_four(tx):
    add_condition(tx, recruit(tx, "Ada"), "prone")
    assert Fray(tx, OGRE).blow("Ogre", "Ada").needs.value == 6 - 2


def test_the_log_names_a_house_rule_once(empty_campaign):
    with empty_campaign.step("Play", rehearsal=True) as tx:
        set_rule(tx, "combat.behind", 3)
        fray = duel(tx)
        fray.attack("Ogre", 1, behind=True)
        fray.attack("Ada", 1, behind=True)
        assert ("1 against 11+" in fray.log, fray.log.count("House rule.")) == (True, 1)
