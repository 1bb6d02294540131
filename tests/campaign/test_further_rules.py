from types import SimpleNamespace

import pytest

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.surroundings import grounds as fighting_grounds
from acks_desktop.campaign.adventure.combat.surroundings import sinkhole_under
from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.statements import closed_ledger
from acks_desktop.campaign.land.sinkholes import actions as sinkhole_actions
from acks_desktop.campaign.land.slavery import actions as slave_actions
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.campaign.people.aging import actions
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.campaign.people.health.actions import restore
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.parties.whereabouts import party_place
from acks_desktop.campaign.people.poisons import actions as poison_actions
from acks_desktop.campaign.people.poisons.doses import holdings
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.builds import scores_of, statistics_of
from acks_desktop.campaign.people.transformations import actions as transformation_actions
from acks_desktop.campaign.people.transformations.forms import forms
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.campaign.reference.sheets import sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP
from acks_desktop.rules import aging, sinkholes, slavery
from acks_desktop.rules.transformations import xp_for_hit_dice
from acks_desktop.store.tables.aging import Lifespan
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.journal import Event
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Character, Condition
from acks_desktop.store.tables.sinkholes import Rising, Sinkhole
from tests.fights import Fray, recruit
from tests.support import ask, do, scores, warnings_from

YEAR = 360


def someone(campaign, class_key="fighter", **given):
    return do(campaign, create_character, "Marcus", class_key, **scores() | given)


def sheet(campaign, who=1):
    return ask(campaign, lambda view: view.get(Character, who))


def purse(campaign, holder):
    return ask(campaign, balance, holder.purse_id)


def journal(campaign):
    return "\n".join(each.text for each in ask(campaign, lambda view: view.all(Event)))


def with_dice(campaign, action, *arguments, dice):
    with campaign.step("With real dice", real_dice={RollKey(*key): faces for key, faces in dice.items()}) as tx:
        action(tx, *arguments)


def test_a_man_of_constitution_18_saves_against_old_age_at_70_88_and_every_year_from_95(campaign):
    who = someone(campaign, constitution=18, age=30)
    due = []
    with campaign.step("A life") as tx:
        for age in range(31, 98):
            actions.grow_older(tx, who, 1)
            life = tx.first(Lifespan)
            due += [age] * (life.save_day is not None)
            life.save_day = None
    assert due == [70, 88, 95, 96, 97]


def test_scores_fall_on_the_birthday_but_not_below_the_class_minimum(campaign):
    someone(campaign, age=35, dexterity=4)
    do(campaign, advance_days, YEAR - 1)
    assert sheet(campaign).constitution == 10
    do(campaign, advance_days, 1)
    assert list(scores_of(sheet(campaign)).values()) == [9, 10, 10, 3, 8, 10]
    assert "Marcus, at 36, is now middle aged: −1 STR, −1 DEX, −2 CON" in journal(campaign)


def test_cumulative_adjustments_are_the_tables(book):
    assert aging.changes_from_adulthood(0, book.further.aging) == {"str": -2, "int": -2, "wis": -2}
    assert aging.changes_from_adulthood(1, book.further.aging) == {}
    assert aging.changes_from_adulthood(4, book.further.aging) == {"str": -6, "dex": -6, "con": -6, "cha": -4}


@pytest.mark.parametrize(("adjusted", "as_a_youth"), [(True, 10), (False, 12)])
def test_a_youth_regains_only_what_was_taken(campaign, adjusted, as_a_youth):
    who = someone(campaign, age=17, wisdom=12)
    if adjusted:
        do(campaign, actions.adjust_for_age, who)
    assert sheet(campaign).wisdom == as_a_youth
    do(campaign, actions.grow_older, who, 1)
    assert sheet(campaign).wisdom == 12


@pytest.mark.parametrize(("die", "dead"), [(13, True), (14, False)])
def test_old_age_is_a_save_against_death_some_months_after_the_birthday(campaign, die, dead):
    who = someone(campaign, age=65)  # 56 and Constitution 10 make 66
    dice = {(YEAR, "old age", who): [2], (YEAR + 60, "death of old age", who): [die]}
    with_dice(campaign, advance_months, 13, dice=dice)
    assert not sheet(campaign).dead
    with_dice(campaign, advance_months, 1, dice=dice)
    assert sheet(campaign).dead == dead
    assert not dead or "died of old age" in warnings_from(campaign, restore, who, 14)


def test_elves_a_typed_age_and_a_judge_who_says_no_bring_no_change(campaign):
    elf = someone(campaign, "elven_spellsword", age=199)
    do(campaign, actions.grow_older, elf, 500)
    assert ask(campaign, lambda view: view.first(Lifespan)).save_day is None
    do(campaign, edit_character, elf, class_key="fighter", age=75)
    do(campaign, set_start_date, 40, 0, 1)
    do(campaign, advance_days, 1)
    do(campaign, set_options, aging=False)
    do(campaign, advance_months, 13)
    do(campaign, set_options, aging=True)
    do(campaign, advance_days, 1)
    assert set(scores_of(sheet(campaign)).values()) == {10}


def test_poison_is_saved_against_with_its_modifier_and_lands_on_the_sheet(campaign):
    who = someone(campaign, hp=8)
    party = do(campaign, form_party, "Us", [who])
    told = do(campaign, poison_actions.poison_victim, "hellebore", victim_id=who, real=[12])
    assert "saves against hellebore toxin (12 against 12+)" in told
    assert do(campaign, poison_actions.poison_victim, "hellebore", "ingestion", who, real=[11, 2]).endswith(
        "in 2 turns."
    )
    do(campaign, let_time_pass, party, "1 turn")
    assert sheet(campaign).damage == 0
    do(campaign, let_time_pass, party, "1 turn")
    assert 1 <= sheet(campaign).damage <= 6
    assert ask(campaign, statistics_of, sheet(campaign)).movement.exploration.value == 60
    do(campaign, advance_days, 10)
    assert not ask(campaign, lambda view: view.all(Condition))
    do(campaign, poison_actions.poison_victim, "purple_worm", victim_id=who, real=[13])
    assert sheet(campaign).dead


def test_a_blade_does_full_then_half_damage_and_then_is_clean(campaign):
    who = someone(campaign, gold=1000 * GP)
    do(campaign, poison_actions.buy_poison, "wyvern", who)
    assert purse(campaign, sheet(campaign)) == 300 * GP
    blade = do(campaign, poison_actions.coat_weapon, "wyvern", who, "Sword")
    hits = [do(campaign, poison_actions.strike_with, blade, save=14, real=[1, *[4] * 6]) for _ in range(2)]
    assert [each.split(" takes ")[-1] for each in hits] == ["24 points of damage.", "12 points of damage."]
    assert ask(campaign, holdings) == []


def test_a_deadly_poison_is_easier_to_save_against_each_day(campaign):
    arrows = do(campaign, poison_actions.coat_weapon, "magical", someone(campaign), "Arrows", True)
    for target in (14, 12, 10):
        assert f"against {target}+" in do(campaign, poison_actions.strike_with, arrows, save=14)
        do(campaign, advance_days, 1)
    with pytest.raises(Refusal, match="no longer exists"):
        do(campaign, poison_actions.strike_with, arrows, save=14)
    with pytest.raises(Refusal, match="only in food"):
        do(campaign, poison_actions.coat_weapon, "hemlock", 1, "Dagger")


def test_a_toxin_takes_a_week_to_find_and_a_week_to_extract(campaign):
    who = someone(campaign, proficiencies=["Naturalism", "Alchemy"], hp=8)
    assert warnings_from(campaign, poison_actions.make_poison, "yew", who, "gather") == ""
    with_dice(campaign, advance_days, 7, dice={(7, "poison", 1): [4]})
    assert [each.what for each in ask(campaign, holdings)] == ["Fresh yew"]
    do(campaign, poison_actions.make_poison, "yew", who, "fresh")
    do(campaign, poison_actions.make_poison, "yew", who, "dried")
    with_dice(campaign, advance_days, 14, dice={(14, "poison", 2): [14], (21, "poison", 3): [1, 1]})
    assert [(each.what, each.state) for each in ask(campaign, holdings)] == [("Yew toxin", "1 dose")]
    do(campaign, advance_days, 1)
    assert 1 <= sheet(campaign).damage <= 10


def place(**given):
    return SimpleNamespace(**Sinkhole.defaults() | given)


def test_a_sinkholes_size_and_yearly_chance(book):
    rules = book.further.sinkholes
    assert sinkholes.extents(place(altar=10_000 * GP), rules)[0].value == 10_000
    assert sinkholes.extents(place(dead=200, shadowed=True), rules)[1].value == 1000
    assert sinkholes.yearly_chance(place(dead=25, square_feet=2500), rules).value == 1
    assert sinkholes.yearly_chance(place(dead=5_000_000, square_feet=64_000_000), rules).value == 8
    assert sinkholes.yearly_chance(place(dead=25, shrine=124 * GP), rules).value == 1
    assert sinkholes.yearly_chance(place(dead=25, shrine=125 * GP), rules).value == 0
    assert [sinkholes.under_bless(each, rules) for each in rules.grades] == ["", "shadowed", "blighted"]


def test_a_graveyard_is_shadowed_in_time_blighted_by_an_altar_and_cleansed_a_source_at_a_time(campaign):
    def bonus():
        ground = ask(campaign, grounds).get(f"sinkhole:{yard}")
        return ground and ground.bonus

    yard = do(campaign, sinkhole_actions.add_sinkhole, "The old yard", dead=100)
    with_dice(campaign, advance_months, 12, dice={(YEAR, "sinkhole", yard): [5]})
    assert bonus() is None
    with_dice(campaign, advance_months, 12, dice={(2 * YEAR, "sinkhole", yard): [4]})
    assert bonus() == 1
    do(campaign, sinkhole_actions.edit_sinkhole, yard, altar=500 * GP)
    assert bonus() == 2
    do(campaign, sinkhole_actions.leave_corpses, yard, 2, [20, 3, 21])
    do(campaign, advance_days, 3)
    assert "1 corpse rose as undead at The old yard" in journal(campaign)
    assert not ask(campaign, lambda view: view.all(Rising))
    do(campaign, sinkhole_actions.edit_sinkhole, yard, forsaken=True)
    assert bonus() == 3
    with pytest.raises(Refusal, match="only a ritual"):
        do(campaign, sinkhole_actions.dispel_evil, yard, "altar")
    do(campaign, sinkhole_actions.edit_sinkhole, yard, forsaken=False)
    do(campaign, sinkhole_actions.dispel_evil, yard, "altar")
    assert bonus() == 1
    do(campaign, sinkhole_actions.edit_sinkhole, yard, cremated=True)
    assert bonus() is None


def test_sinkholes_hinder_turning(book):
    assert [each[1:] for each in fighting_grounds(book).values()] == [(0, 0), (0, 0), (-4, 0), (None, 2)]


def test_a_transformed_characters_xp_doubles(book):
    rules = book.further.transformation
    assert [xp_for_hit_dice(dice, 3, rules).value for dice in range(2, 9)] == [
        4500,
        9000,
        18_000,
        36_000,
        72_000,
        144_000,
        288_000,
    ]
    assert [xp_for_hit_dice(dice, 5, rules).value for dice in range(2, 6)] == [5500, 11_000, 22_000, 44_000]


def test_a_seventh_level_mage_becomes_a_mummy_and_back(campaign, book):
    who = someone(campaign, "mage", level=7, age=35)
    before = ask(campaign, statistics_of, sheet(campaign))
    do(campaign, transformation_actions.transform, who, "Mummy", keeps_spells=True)
    (form,) = ask(campaign, forms)
    now = ask(campaign, statistics_of, sheet(campaign))
    assert (str(form.monster.hit_dice), form.next_xp.value) == ("7***", 288_000)
    assert (now.ac.value, now.attack.value, sheet(campaign).alignment) == (6, 4, "chaotic")
    assert now.spells_per_day == before.spells_per_day
    do(campaign, advance_months, 13)
    assert sheet(campaign).constitution == 10
    assert "needs 288,000 XP" in warnings_from(campaign, transformation_actions.gain_hit_die, who, [5])
    grown = ask(campaign, statistics_of, sheet(campaign))
    assert (grown.hp.value, sheet(campaign).level) == (now.hp.value + 5, 8)
    do(campaign, transformation_actions.restore_form, who)
    assert ask(campaign, statistics_of, sheet(campaign)).ac == before.ac


def test_the_old_form_comes_back_with_its_alignment_and_overrides_and_on_its_feet(campaign):
    who = someone(campaign, alignment="lawful")
    do(campaign, set_override, Link(Subject.CHARACTER, who), "hp", 3, "frail")
    for monster in ("Mummy", "Troll"):
        do(campaign, transformation_actions.transform, who, monster)
    with campaign.step("Hurt") as tx:
        tx.get(Character, who).damage = 5
    do(campaign, transformation_actions.restore_form, who)
    hp = ask(campaign, statistics_of, sheet(campaign)).hp
    assert (sheet(campaign).alignment, hp.value, hp.reason, sheet(campaign).damage) == ("lawful", 3, "frail", 2)


def test_slave_prices_and_their_weight_on_morale(book):
    rules = book.further.slavery
    assert slavery.price_of("professional", rules, wage=40 * GP).value == 1284 * GP
    assert slavery.price_of("soldier", rules, "cataphract_cavalry", "elf").value == 5250 * GP
    assert set(rules.troops) <= set(book.hirelings.kinds)
    shares = [(495, 300), (500, 300), (1500, 300), (5, 0)]
    assert [slavery.labor_morale(*each, rules).value for each in shares] == [0, -1, -2, -4]


def test_slavery_is_off_until_it_is_turned_on(campaign):
    who = someone(campaign, gold=1000 * GP)
    with pytest.raises(Refusal, match="rules are off"):
        do(campaign, slave_actions.buy_slaves, "household", 2, who)
    do(campaign, set_options, slavery=True)
    slaves = do(campaign, slave_actions.buy_slaves, "household", 2, who)
    do(campaign, advance_months, 1)
    assert purse(campaign, sheet(campaign)) == (1000 - 200 - 6) * GP
    with pytest.raises(Refusal, match="Free them first"):
        do(campaign, set_options, slavery=False)
    do(campaign, slave_actions.release_slaves, slaves, 2)
    do(campaign, set_options, slavery=False)


def test_laborers_and_soldiers_serve_a_domain(campaign):
    do(campaign, set_options, slavery=True)
    home = do(campaign, found_domain, "Home", families=300, land_rate=6 * GP, morale=0)
    laborers = do(campaign, slave_actions.buy_slaves, "laborer", 504, domain_id=home)
    do(campaign, slave_actions.buy_slaves, "soldier", 10, domain_id=home, trade="light_infantry")
    assert ask(campaign, lambda view: view.get(Domain, home)).morale == -1
    do(campaign, advance_months, 1)
    statement = ask(campaign, closed_ledger, home, 0)
    assert (statement.accounts.land, statement.holding.unpaid_wages) == (400 * 6 * GP, 60 * GP)
    do(campaign, slave_actions.release_slaves, laborers, 504)
    assert ask(campaign, lambda view: view.get(Domain, home)).morale == 0
    assert ask(campaign, problems) == []


def test_a_poisoned_blade_works_in_the_tracker_and_wears_off(campaign):
    with campaign.step("Fight") as tx:
        poison_actions.coat_weapon(tx, "wyvern", recruit(tx, "Ada", equipment=["Sword"]), "Sword")
        fray = Fray(tx, Foe("giant_hill", hp=(100,)))
        lost = []
        for _ in range(3):
            fray.begin(Ada=6, Hill_Giant=1)
            before = fray["Hill Giant"].row.damage
            fray.attack("Hill Giant", 20, 1)
            if fray.due:
                fray.answer(1)
            while fray["Hill Giant"].marks and not fray.due:
                fray.finish_round()
            if fray.due:
                fray.answer(*[2] * 6)
            lost.append(fray["Hill Giant"].row.damage - before)
            fray.finish_round()
    assert lost == [2 + 12, 2 + 6, 2]  # a fighter of 1st level adds 1


def test_a_fight_on_a_sinkholes_hex_is_on_its_ground(demo):
    with demo.step("Fight") as tx:
        place = party_place(tx, 1)
        number = tx.get(HexMap, place.map_id).number(place.cell)
        sinkhole_actions.add_sinkhole(tx, "Barrow", altar=100 * GP, dead=50, shadowed=True, hex=number)
        assert sinkhole_under(tx, 1) == "blighted"


def test_a_werewolfs_sheet_counts_toward_a_hit_die_and_not_a_level(tx):
    ada = recruit(tx, "Ada", "thief", level=8, xp=200_000)
    transformation_actions.transform(tx, ada, "Werewolf")
    assert sheets(tx, [ada])[0].next_xp == 3_500 * 2**7
    assert not [each for each in agenda.warnings(tx) if "has the XP" in each.text]


def test_a_character_who_is_a_troll_fights_with_claws_and_bite(campaign):
    with campaign.step("Fight") as tx:
        transformation_actions.transform(tx, recruit(tx, "Ada"), "Troll")
        fray = Fray(tx, Foe("giant_hill", hp=(100,)))
        fray.begin(Ada=6, Hill_Giant=1)
        for damage in (3, 4, 10):
            fray.attack("Hill Giant", 19, damage)
        assert fray["Hill Giant"].row.damage == 17


@pytest.mark.parametrize(
    ("alignment", "spell", "target", "level"),
    [
        ("chaotic", "Cause Serious Wounds", "Hill Giant", 11),
        ("lawful", "Cure Serious Wounds", "Zombie", 7),
        ("chaotic", "Cure Serious Wounds", "Zombie", 9),
    ],
)
def test_a_forsaken_sinkhole_shifts_a_casters_level(campaign, alignment, spell, target, level):
    with campaign.step("Fight") as tx:
        recruit(tx, "Ada", "cleric", level=9, alignment=alignment)
        fray = Fray(tx, Foe("giant_hill", hp=(100,)), Foe("zombie", hp=(100,)), sinkhole="forsaken")
        fray.cast("Ada", spell, target, dice=[20, 1, 1])
        assert fray[target].row.damage == 2 + level


def test_one_who_returns_as_a_wererat_doubles_3500_xp_for_each_hit_die(book):
    needed = [xp_for_hit_dice(dice, 1, book.further.transformation).value for dice in range(2, 8)]
    assert needed == [3500, 7000, 14_000, 28_000, 56_000, 112_000]
