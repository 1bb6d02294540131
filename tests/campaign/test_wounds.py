"""Mortal Wounds, Tampering with Mortality, and recovery on the calendar."""

import shutil

import pytest

from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.people.health.actions import heal, hurt, inflict_wound, restore, treat
from acks_desktop.campaign.people.health.queries import patient, summary_of, treatment_modifier, unfit
from acks_desktop.campaign.people.roster.advance_actions import level_up, set_dead
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.item_actions import add_condition
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.health import Treatment, most_days_dead
from acks_desktop.store.tables.roster import Character, Condition
from tests.fights import recruit
from tests.support import ask, do


def conditions(tx):
    return {each.name: each.until_day and each.until_day - tx.today for each in tx.all(Condition)}


def stats(tx):
    return statistics_of(tx, tx.get(Character, 1))


def felled(tx, most, to, **given):
    hurt(tx, recruit(tx, "Ada", hp=most, **given), most - to)
    return 1


def test_the_books_fighter_is_in_shock_and_scarred(tx):
    told = treat(tx, felled(tx, 36, -12, level=5, constitution=18), "round", magic_level=4, healing=15, real=[13, 3])
    assert told.startswith("Ada: in shock (20, with +7). Notable scar.")
    assert (patient(tx, 1).hp, conditions(tx)) == (1, {"Notable scar": None, "Bed rest": 7})
    heal(tx, 1, 6)
    assert (patient(tx, 1).hp, conditions(tx)["Bed rest"]) == (1, 1)


def test_the_best_of_care_leaves_one_only_dazed(tx):
    told = treat(tx, felled(tx, 8, 0, constitution=16), "round", magic_level=1, by_healer=True, real=[14, 6])
    assert ("dazed (26, with +12)" in told, patient(tx, 1).hp, conditions(tx)) == (True, 1, {})


@pytest.mark.parametrize(("hp", "modifier"), [(0, 5), (-1, 0), (-9, 0), (-10, -2), (-19, -2), (-20, -5), (-90, -5)])
def test_the_bands_of_negative_hit_points(tx, hp, modifier):
    assert treatment_modifier(tx, patient(tx, felled(tx, 40, hp)), Treatment("round")).value == modifier + 2


def test_one_left_untreated_rolls_at_minus_ten(campaign):
    do(campaign, felled, 4, -2, constitution=5)
    with campaign.step("Wait", real_dice={RollKey(2, "mortal wounds", 1): [17, 4]}) as tx:
        advance_days(tx, 1)
        assert patient(tx, 1).is_untreated
        advance_days(tx, 1)
    assert tx.outcome.warnings == ["Ada: killed instantly (0, with −17). The body is mangled."]
    assert ask(campaign, patient, 1).character.dead


@pytest.mark.parametrize("healed", [3, 4])
def test_the_critically_wounded_live_only_if_healed_to_one_hit_point_within_a_day(tx, healed):
    treat(tx, felled(tx, 20, -3), "round", real=[10, 6, 2])
    heal(tx, 1, healed)
    advance_days(tx, 1)
    assert tx.get(Character, 1).dead == (healed == 3)
    assert conditions(tx) == {"Teeth knocked out × 2": None} | ({"Bed rest": 6} if healed == 4 else {})


def test_nothing_heals_in_bed_and_then_rest_does(campaign):
    with campaign.step("Fall") as tx:
        treat(tx, felled(tx, 20, -3), "round", healing=4, real=[10, 5])
        heal(tx, 1, 10)
        advance_days(tx, 7)
        assert (patient(tx, 1).hp, unfit(tx, tx.get(Character, 1))) == (1, "")
    with campaign.step("Rest", real_dice={RollKey(8, "healing", 1): [3], RollKey(9, "healing", 1): [2]}) as tx:
        advance_days(tx, 2)
        assert patient(tx, 1).hp == 6


def test_a_healer_adds_a_die_for_three_patients_the_worst_hurt_first(campaign):
    with campaign.step("Fight") as tx:
        for damage in (10, 20, 21, 22):
            hurt(tx, recruit(tx, f"Hurt {damage}"), damage)
        recruit(tx, "Doc", proficiencies=["Healing"])
    with campaign.step("Rest", real_dice={RollKey(1, "healing", each): [2, 3] for each in range(1, 5)}) as tx:
        advance_days(tx, 1)
        assert [each.damage for each in tx.all(Character)] == [8, 15, 16, 17, 0]


def test_thirty_single_days_heal_as_a_month_does(empty_file, tmp_path):
    with Campaign.open(empty_file) as campaign, campaign.step("Fight") as tx:
        treat(tx, felled(tx, 90, -3), "round", real=[15, 1])
        add_condition(tx, 1, "Poisoned", {"attack": -2}, days=12)
    with Campaign.open(shutil.copy(empty_file, tmp_path / "copy.acks")) as by_days, by_days.step("Days") as tx:
        for _ in range(30):
            advance_days(tx, 1)
        damage = tx.get(Character, 1).damage
    with Campaign.open(empty_file) as by_month, by_month.step("Month") as tx:
        advance_months(tx, 1)
        assert (tx.get(Character, 1).damage, conditions(tx)) == (damage, {"Gruesome scars": None})
    assert 89 - 3 * 23 <= damage <= 89 - 23


def test_a_new_start_date_keeps_what_is_left_of_a_condition(tx):
    add_condition(tx, recruit(tx, "Ada"), "Poisoned", days=12)
    set_start_date(tx, 40, 3, 9)
    assert conditions(tx) == {"Poisoned": 12}


@pytest.mark.parametrize(
    ("wound", "figure", "before", "after"),
    [
        ("leg_lamed", lambda s: (s.ac.value, s.movement.exploration.value), (3, 120), (1, 90)),
        ("both_legs_lamed", lambda s: (s.ac.value, s.movement.exploration.value), (3, 120), (-1, 60)),
        ("both_legs_lost", lambda s: (s.ac.value, s.missile.value), (3, 7), (-2, 7)),
        (
            "blinded",
            lambda s: (s.melee.value, s.movement.exploration.value, s.surprise.value),
            (9, 120, 0),
            (13, 30, -2),
        ),
        ("heart", lambda s: (s.scores["con"].value, s.hp.value, s.movement.miles.value), (13, 14, 24), (8, 10, 16)),
        ("arm", lambda s: (s.ac.value, len(s.attacks)), (3, 3), (2, 1)),
        (
            "spine_neck",
            lambda s: (s.scores["dex"].value, s.movement.combat.value, s.attacks == []),
            (16, 40, False),
            (3, 0, True),
        ),
        ("addled", lambda s: s.xp_adjustment.value, 0, -10),
        ("knee", lambda s: s.movement.most_load.text, "20 st", "14 st"),
        ("ear", lambda s: s.throws["hear_noise"].value, 18, 19),
    ],
)
def test_a_permanent_wound_changes_the_sheet(tx, wound, figure, before, after):
    recruit(tx, "Ada", level=2, hp=14, dexterity=16, constitution=13, equipment=["Sword", "Shield", "Shortbow"])
    assert figure(stats(tx)) == before
    inflict_wound(tx, 1, wound)
    assert figure(stats(tx)) == after


def test_scars_add_up(tx):
    recruit(tx, "Ada")
    for _ in range(8):
        inflict_wound(tx, 1, "minor_scar")
    assert set(conditions(tx)) == {"Minor scar × 2", "Notable scar × 2"}
    inflict_wound(tx, 1, "minor_scar")
    assert set(conditions(tx)) == {"Gruesome scars"}


def test_a_broken_neck_needs_a_save_every_month(campaign):
    do(campaign, lambda tx: inflict_wound(tx, recruit(tx, "Ada"), "spine_neck"))
    with campaign.step("Wait", real_dice={RollKey(30, "peril", 1): [14], RollKey(60, "peril", 1): [13]}) as tx:
        advance_days(tx, 59)
        assert not tx.get(Character, 1).dead
        advance_days(tx, 1)
        assert tx.get(Character, 1).dead


def test_tampering_counts_soul_body_and_caster(tx):
    recruit(tx, "Ada", wisdom=13)
    restore(tx, 1, 10, True, real=[15, 1])  # 21, and sterile
    for wound in ("arm", "eye_lost"):
        inflict_wound(tx, 1, wound)
    advance_days(tx, 7)
    set_dead(tx, 1, True)
    advance_days(tx, 3)
    assert restore(tx, 1, 9, real=[12, 5, 7]).startswith("Ada: restored, but strangely (8, with −4). Runaway hair.")
    assert (conditions(tx), patient(tx, 1).hp) == ({"Sterile": None, "Runaway hair": None, "Bed rest": 21}, 1)
    assert most_days_dead(9, tx.book.health.tampering) == 10


def test_a_failed_attempt_makes_the_next_harder_or_forbids_it(tx):
    treat(tx, felled(tx, 10, -9), "over_a_day", real=[1, 1])
    assert "(−5, with −6)" in restore(tx, 1, 8, True, real=[1, 3])
    assert "(−8, with −9)" in restore(tx, 1, 8, True, real=[1, 1])
    restore(tx, 1, 8, True, real=[20, 6])
    assert "allowed no other" in tx.outcome.warnings[-1]


def test_shaken_confidence_costs_xp_until_the_next_level(tx):
    recruit(tx, "Ada", strength=13)
    restore(tx, 1, 8, True, real=[7, 5])
    assert stats(tx).xp_adjustment.value == 5 - 10
    level_up(tx, 1)
    assert stats(tx).xp_adjustment.value == 5


def test_every_cell_of_both_tables_can_be_rolled_and_read(tx):
    rules = tx.book.health
    for total in (*rules.mortal.rows, *rules.tampering.rows):
        for face in range(1, 7):
            who = recruit(tx, f"Subject {tx.next_id(Character)}")
            hurt(tx, who, 31)
            treat(tx, who, "round", modifier=max(total, -20) - 12, real=[10, face])
            restore(tx, who, 1, True, max(total, -20) - 10 + 10 * (total < 1), real=[10, face])
    assert all(summary_of(tx, each) for each in tx.all(Condition))
    named = {mark for row in rules.mortal.rows.values() for mark in row.marks if mark.islower()}
    assert named == set(rules.wounds)
    named = {mark for row in rules.tampering.rows.values() for mark in row.marks}
    assert named == {"", *rules.side_effects, *rules.tampering.failures}


def test_only_the_fallen_are_treated(tx):
    with pytest.raises(Refusal, match="Ada is not down"):
        treat(tx, recruit(tx, "Ada"), "round")
