"""One model of what lasts, on one time scale, in a fight and out of one."""

import pytest

from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of, outlooks
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.combat import effect_actions, turn_actions
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import drop_from_fight, end_fight, join_fight
from acks_desktop.campaign.adventure.delves.actions import edit_delve, enter_dungeon, pass_turns
from acks_desktop.campaign.adventure.travel.day_actions import make_camp
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.campaign.people.health.actions import hurt, treat
from acks_desktop.campaign.people.health.queries import summary_of
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.roster import Character, Condition
from acks_desktop.store.tables.travel import Privation
from tests.fights import Fray, recruit, use_item
from tests.journeys import set_out
from tests.support import ask, do


def sheet(tx, who):
    """Each condition, with the first sentence of what the sheet says of it."""
    return {each.name: summary_of(tx, each).partition(".")[0] for each in tx.all(Condition, character_id=who)}


def cast(tx, who, spell, *targets, **how):
    use(tx, User(who), key_of(spell), target_ids=targets or None, **how)


def mage(tx, *spells, level=11, name="Ida"):
    who = recruit(tx, name, "mage", level=level)
    for spell in spells:
        add_spell(tx, who, spell)
    return who


def go_below(tx):
    party = form_party(tx, "Us")
    enter_dungeon(tx, party, "The Pit")
    edit_delve(tx, party, throws=False)
    return party


def warned(tx):
    return " ".join(tx.outcome.warnings)


def test_bless_cast_in_a_corridor_helps_in_the_fight_and_runs_on_until_its_time_is_up(tx):
    cleric = recruit(tx, "Cy", "cleric", level=4)
    ada = recruit(tx, "Ada", equipment=["Sword"], proficiencies=["Endurance"])
    party = go_below(tx)
    cast(tx, cleric, "Bless")
    assert (tx.get(Character, cleric).spells_cast, sheet(tx, ada)) == ([0, 1], {"Blessed": "6 turns left"})
    pass_turns(tx, party)
    fray = Fray(tx, Foe("orc", hp=(50,)))
    assert "Blessed" in [part.label for part in fray.blow("Ada", "Orc").needs.parts]
    fray.finish_round()
    fray.do(end_fight)
    assert sheet(tx, ada) == {"Blessed": "4 turns left"}
    pass_turns(tx, party, 3)
    assert sheet(tx, ada) == {"Blessed": "1 turn left"}
    pass_turns(tx, party)
    assert sheet(tx, ada) == {}


def test_a_ghouls_paralysis_outlasts_the_fight_until_cure_light_wounds_ends_it(tx):
    ada = recruit(tx, "Ada")
    cleric = recruit(tx, "Cy", "cleric", level=2)
    fray = Fray(tx, Foe("ghoul"))
    fray.begin(Ghoul=6, Ada=1, Cy=1)
    fray.attack("Ada", 19, 3)
    fray.answer(1, 2, 2)
    fray.do(end_fight)
    assert sheet(tx, ada) == {"Paralyzed": "3 turns left"}
    cast(tx, cleric, "Cure Light Wounds")
    assert (sheet(tx, ada), tx.get(Character, ada).damage) == ({}, 3)


def test_cure_light_wounds_goes_to_the_worst_hurt(tx):
    cleric = recruit(tx, "Cy", "cleric", level=2)
    ada = recruit(tx, "Ada")
    hurt(tx, cleric, 2)
    hurt(tx, ada, 9)
    cast(tx, cleric, "Cure Light Wounds", real=[4])
    assert (tx.get(Character, ada).damage, tx.get(Character, cleric).damage) == (4, 2)


def test_a_potion_drunk_outside_a_dungeon_runs_out_inside_it(tx):
    ada = recruit(tx, "Ada", proficiencies=["Endurance"])
    use_item(tx, give_magic_item(tx, ada, "potion_of_flying"), real=[2])
    party = go_below(tx)
    pass_turns(tx, party, 7)
    assert sheet(tx, ada) == {"Potion of Flying": "1 turn left"}
    pass_turns(tx, party)
    assert sheet(tx, ada) == {}


def test_one_partys_time_is_not_anothers_but_the_calendar_is_everyones(tx):
    ida = mage(tx, "Shield")
    cast(tx, ida, "Shield")
    let_time_pass(tx, form_party(tx, "Them"), "2 hours")
    assert sheet(tx, ida) == {"Shield": "3 turns left"}
    advance_days(tx, 1)
    assert sheet(tx, ida) == {}


def test_a_wasting_plague_kills_when_its_days_are_up_and_bars_healing_until_then(tx):
    cleric = recruit(tx, "Cy", "cleric", level=6)
    ada = recruit(tx, "Ada")
    hurt(tx, ada, 20)
    cast(tx, cleric, "Cause Disease", ada, real=[1, 1, 2])
    cast(tx, cleric, "Cure Light Wounds", ada)
    assert tx.get(Character, ada).damage == 20
    advance_days(tx, 2)
    assert not tx.get(Character, ada).dead
    advance_days(tx, 1)
    assert tx.get(Character, ada).dead


def test_delayed_poison_strikes_when_the_delay_is_over(tx):
    cleric = recruit(tx, "Cy", "cleric", level=7)
    ada = recruit(tx, "Ada")
    cast(tx, cleric, "Delay Poison", ada)
    cast(tx, cleric, "Poison", ada)
    assert set(sheet(tx, ada)) == {"Proof against poison", "Poison, delayed"}
    let_time_pass(tx, form_party(tx, "Us"), "7 turns")
    assert "against poison" in warned(tx).partition("has run its course")[2]


def test_a_charmed_character_saves_again_each_week(tx):
    ida = mage(tx, "Charm Person")
    ada = recruit(tx, "Ada")
    cast(tx, ida, "Charm Person", ada, real=[1])
    assert tx.first(Condition, character_id=ada).peril_day == tx.today + 7
    advance_days(tx, 7 * 40)
    assert sheet(tx, ada) == {}


def test_sleep_takes_the_weakest_first_and_wastes_what_is_left(tx):
    mage(tx, "Sleep")
    fray = Fray(tx, Foe("bugbear"), Foe("gnoll"), Foe("orc", 2))
    fray.cast("Ida", "Sleep", "Bugbear", "Gnoll", "Orc 1", "Orc 2", dice=[3, 3])
    assert [who.name for who in fray.field.fighters if who.marks] == ["Gnoll", "Orc 1", "Orc 2"]
    fray.hurt("Gnoll", 1)
    assert fray.marks("Gnoll") == []


def odds_of(fray, spell, *targets):
    situation = situation_of(fray.tx, User(combatant_id=fray["Ida"].id))
    offer = offers_of(fray.tx, situation)[key_of(spell)]
    found = outlooks(situation, offer, next(iter(offer.ways.values())), [fray[each].id for each in targets])
    return [each.prospect for each in found if each.who.name in targets]


def test_the_odds_count_the_targets_that_come_first(tx):
    """2d8 comes to at least 2, 4, 6 and 8 in 64, 61, 54 and 43 ways of 64. There are three missiles."""
    mage(tx, "Sleep", "Magic Missile")
    fray = Fray(tx, Foe("gnoll", 4), Foe("skeleton"))
    gnolls = [f"Gnoll {place}" for place in range(1, 5)]
    chances = [each.chance * 64 for each in odds_of(fray, "Sleep", "Skeleton", *gnolls)]
    assert chances == pytest.approx([64, 61, 54, 43, 0])
    assert [each.mean_damage for each in odds_of(fray, "Magic Missile", *gnolls[:2])] == pytest.approx([9, 4.5])


def test_the_judge_can_spare_a_target_and_rule_on_saves_and_damage(tx):
    mage(tx, "Fireball")
    fray = Fray(tx, Foe("orc", 3, hp=(50,)))
    fray.cast("Ida", "Fireball", "Orc 1", "Orc 2", saved={fray["Orc 1"].id: True, fray["Orc 2"].id: False}, points=21)
    assert [fray[f"Orc {number}"].hp for number in (1, 2, 3)] == [40, 29, 50]


def test_mirror_images_take_the_blows_and_a_shield_stops_missiles_of_magic(tx):
    mage(tx, "Mirror Image", "Shield", "Magic Missile")
    fray = Fray(tx, Foe("ogre"))
    fray.cast("Ida", "Shield")
    assert fray.blow("Ogre", "Ida").ac == 5
    fray.cast("Ida", "Magic Missile", "Ida")
    fray.cast("Ida", "Mirror Image", dice=[1])
    fray.begin(Ogre=6, Ida=1)
    fray.attack("Ida", 20)
    assert (fray["Ida"].hp, fray.marks("Ida")) == (30, ["Shield"])


def test_haste_doubles_attacks_and_ages_and_slow_loses_every_other_round(tx):
    ida = mage(tx, "Haste", "Slow")
    tx.get(Character, ida).born_day = -10_000
    fray = Fray(tx, Foe("ogre"))
    fray.cast("Ida", "Haste")
    assert len(fray["Ida"].stance.routine.strikes) == 2
    assert tx.get(Character, ida).born_day == -10_000 - tx.calendar.days_in_year
    fray.cast("Ida", "Slow", dice=[1])
    idle = []
    for _ in range(4):
        fray.finish_round()
        idle.append(bool(fray["Ogre"].stance.having("idle")))
    assert idle == [False, True, False, True]


def test_an_elemental_breaks_free_when_its_summoner_is_hurt(tx):
    mage(tx, "Conjure Elemental")
    fray = Fray(tx, Foe("ogre"))
    fray.cast("Ida", "Conjure Elemental", way="Earth")
    assert fray["Earth Elemental (16 HD)"].side == "party"
    fray.hurt("Ida", 1)
    assert (fray["Earth Elemental (16 HD)"].side, fray.marks("Ida")) == ("foes", [])


def test_the_animated_dead_follow_their_master_from_fight_to_fight(tx):
    ida = mage(tx, "Animate Dead", level=9)
    cast(tx, ida, "Animate Dead", way="Zombies")
    fray = Fray(tx, Foe("ogre"))
    fray.hurt("Zombie 1", 100)
    fray.do(end_fight)
    assert sum(who.profile.key == "zombie" for who in Fray(tx, Foe("ogre")).field.fighters) == 8


def test_one_who_joins_a_fight_late_brings_the_animated_dead(tx):
    fray = Fray(tx, Foe("orc"))
    ida = mage(tx, "Animate Dead", level=9)
    tx.get(Character, ida).party_id = None
    cast(tx, ida, "Animate Dead")
    fray.do(join_fight, Foe(character_id=ida), "party")
    assert sum(who.profile.key == "skeleton" for who in fray.field.fighters) == 18


def test_the_summoned_who_are_taken_out_of_a_fight_stay_out_and_are_not_lost(tx):
    cast(tx, mage(tx, "Animate Dead", "Shield", level=9), "Animate Dead")
    fray = Fray(tx, Foe("orc"))
    skeletons = [who.id for who in fray.field.fighters if who.profile.key == "skeleton"]
    fray.hurt("Skeleton 1", 20)
    fray.do(drop_from_fight, skeletons[:5])
    fray.do(drop_from_fight, skeletons[5:])
    fray.cast("Ida", "Shield")
    assert len(fray.field.fighters) == 2
    fray.do(end_fight)
    assert len(Fray(tx, Foe("orc")).field.fighters) == 2 + 17


def test_a_monster_with_no_spells_casts_what_the_judge_declares_at_the_level_of_its_hit_dice(tx):
    recruit(tx, "Ada")
    fray = Fray(tx, Foe("ogre"))
    fray.to("Ogre", turn_actions.declare, "spell", "fireb")
    fray.turn_of("Ogre")
    fray.cast("Ogre", "Fireball", dice=[1, 2, 2, 2, 2])
    assert (fray["Ada"].hp, fray["Ogre"].row.declared, warned(tx)) == (30 - 8, "", "")


@pytest.mark.parametrize(("level", "intelligence", "days"), [(4, 8, 30), (5, 8, 7), (8, 8, 1), (4, 13, 1)])
def test_charm_monster_is_saved_against_again_by_hit_dice_or_by_mind(tx, level, intelligence, days):
    ida = mage(tx, "Charm Monster")
    ada = recruit(tx, "Ada", level=level, intelligence=intelligence)
    cast(tx, ida, "Charm Monster", ada, saved={ada: False})
    assert tx.first(Condition, character_id=ada).peril_day == tx.today + days


def test_protection_from_evil_holds_off_the_enchanted_until_one_is_attacked(tx):
    recruit(tx, "Cy", "cleric", level=7, alignment="lawful")
    fray = Fray(tx, Foe("ghoul", hp=(50,)))
    fray.cast("Cy", "Protection from Evil, Sustained")
    blow = fray.blow("Ghoul", "Cy")
    assert (blow.ac, bool(blow.harmless)) == (1, True)
    fray.begin(Cy=6, Ghoul=1)
    fray.attack("Ghoul", 2)
    assert not fray.blow("Ghoul", "Cy").harmless


def test_a_foe_who_fails_against_sanctuary_keeps_its_attack_for_another(tx):
    recruit(tx, "Cy", "cleric", level=2)
    fray = Fray(tx, Foe("ogre"))
    fray.cast("Cy", "Sanctuary")
    fray.begin(Ogre=6, Cy=1)
    fray.attack("Cy", 2, 20)
    assert (fray["Cy"].hp, fray.actor) == (30, "Ogre")


def test_striking_alone_harms_what_only_magic_can(tx):
    recruit(tx, "Cy", "cleric", level=6, equipment=["Mace"])
    fray = Fray(tx, Foe("gargoyle", hp=(50,)))
    fray.cast("Cy", "Striking")
    fray.begin(Cy=6, Gargoyle=1)
    fray.attack("Gargoyle", 20, 4)
    assert fray["Gargoyle"].hp == 46


@pytest.mark.parametrize(("roll", "left"), [(20, ["Hasted"]), (21, [])])
def test_dispelling_the_work_of_a_caster_four_levels_higher_fails_one_time_in_five(tx, roll, left):
    mage(tx, "Haste", level=14)
    mage(tx, "Dispel Magic", level=10, name="Jo")
    fray = Fray(tx, Foe("ogre"))
    fray.cast("Ida", "Haste", "Ogre")
    fray.cast("Jo", "Dispel Magic", "Ogre", dice=[roll])
    assert fray.marks("Ogre") == left


def test_the_confused_roll_each_round_for_what_they_do(tx):
    mage(tx, "Confusion")
    fray = Fray(tx, Foe("orc"))
    fray.cast("Ida", "Confusion")
    fray.finish_round()
    fray.answer(3, 4)
    assert fray.marks("Orc") == ["Confused", "Stunned"]


def test_created_food_feeds_the_party_for_the_day(campaign):
    set_out(campaign, people=(("Ada", "fighter"),), counts_supplies=True)
    cleric = do(campaign, recruit, "Cy", "cleric", level=7)
    do(campaign, lambda tx: tx.get(Character, cleric).sqlmodel_update({"party_id": 1}))
    do(campaign, cast, cleric, "Create Food")
    do(campaign, make_camp, 1)
    assert ask(campaign, lambda view: view.all(Privation)) == []
    do(campaign, make_camp, 1)
    assert len(ask(campaign, lambda view: view.all(Privation))) == 2


def test_the_first_letters_declare_a_spell(tx):
    mage(tx, "Magic Missile", "Sleep", "Shield")
    fray = Fray(tx, Foe("orc"))
    fray.to("Ida", turn_actions.declare, "spell", "mag")
    assert fray["Ida"].row.spell == "Magic Missile"
    with pytest.raises(Refusal, match="could be Shield or Sleep"):
        fray.to("Ida", turn_actions.declare, "spell", "s")
    with pytest.raises(Refusal, match="Ida cannot cast “Fireball”"):
        fray.to("Ida", turn_actions.declare, "spell", "Fireball")


def test_a_spell_past_its_range_or_with_no_valid_target_is_warned_of(tx):
    mage(tx, "Charm Person")
    fray = Fray(tx, Foe("troll"), distance=61)
    fray.cast("Ida", "Charm Person")
    assert "its range is 60′ (Charm Person)" in warned(tx)
    assert "no target that it could affect (Charm Person)" in warned(tx)


def test_light_does_not_end_the_darkness_of_a_higher_caster(tx):
    ida = mage(tx, "Darkness", level=5)
    cast(tx, ida, "Darkness")
    cast(tx, mage(tx, "Light", level=4, name="Una"), "Light", ida, way="Against darkness")
    assert list(sheet(tx, ida).values()) == ["11 turns left"]


def test_a_bedridden_mage_who_casts_is_warned_of(tx):
    ida = mage(tx, "Shield")
    hurt(tx, ida, 30)
    treat(tx, ida, "round", real=[15, 6])
    cast(tx, ida, "Shield")
    assert "in no state for it" in warned(tx)
    assert "Bed rest" in sheet(tx, ida)


def test_a_dead_mage_who_casts_is_warned_of(tx):
    ida = mage(tx, "Shield")
    set_dead(tx, ida, True)
    cast(tx, ida, "Shield")
    assert "Ida is dead" in warned(tx)


def test_a_timed_condition_of_the_judges_outlasts_the_fight_and_a_fall_does_not(tx):
    ada = recruit(tx, "Ada")
    fray = Fray(tx, Foe("orc"))
    fray.to("Ada", effect_actions.mark, "Hexed", 180, {"attack": -2})
    fray.to("Ada", effect_actions.mark, "prone")
    fray.do(end_fight)
    assert sheet(tx, ada) == {"Hexed": "2 turns left"}
