import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.land.markets.actions import add_market, buy
from acks_desktop.campaign.magic.research.actions import study_spell
from acks_desktop.campaign.people.health.actions import rest
from acks_desktop.campaign.people.parties.actions import disband_party, form_party
from acks_desktop.campaign.people.roster import advance_actions as advance
from acks_desktop.campaign.people.roster import creation_actions as creation
from acks_desktop.campaign.people.roster import item_actions as items
from acks_desktop.campaign.people.roster import spell_actions as spells
from acks_desktop.campaign.people.roster.actions import create_character, edit_character
from acks_desktop.campaign.people.roster.advance_actions import learn_proficiency
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.ledger.purses import post
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.store.tables.roster import Character
from tests.support import ask, do, scores, warnings_from


@pytest.fixture
def make(campaign):
    def made(name, kind="fighter", **given):
        return do(campaign, create_character, name, kind, **scores() | given)

    return made


@pytest.fixture
def look(campaign):
    return lambda who: ask(campaign, sheet, who)


@pytest.mark.parametrize("kind", list(standard_rulebook().classes))
def test_an_npc_of_any_class_and_level_is_complete_and_legal(campaign, look, book, kind):
    for level in range(book.classes[kind].first_level, book.classes[kind].top_level + 1):
        with campaign.step("NPC") as tx:
            made = creation.generate_npc(tx, kind, level)
        npc = look(made)
        assert (tx.outcome.warnings, npc.stats.warnings, npc.stats.open_slots) == ([], [], {"class": 0, "general": 0})
        assert (npc.character.level, " " in npc.character.name, npc.age > 14) == (level, True, True)
        assert npc.stats.attacks
        assert not any("forbidden to the class" in each.notes for each in npc.stats.attacks)
        assert all(
            sum(each.level == n for each in npc.spells) == places for n, places in enumerate(npc.stats.repertoire, 1)
        )
    assert ask(campaign, problems) == []


def test_the_fighters_template(campaign, make, look):
    who = make("Ada", strength=16, dexterity=13)
    do(campaign, creation.apply_template, who)
    stats = look(who).stats
    assert (stats.ac.value, stats.initiative.value, stats.movement.load.text, stats.movement.exploration.value) == (
        6,
        2,
        "6 5/6 st",
        90,
    )


@pytest.mark.parametrize(
    ("tier", "kind", "level", "gold"),
    [("adventurer", "elven_spellsword", 4, 16_000), ("conqueror", "thief", 10, 240_000), ("king", "mage", 11, 815_000)],
)
def test_advanced_characters(campaign, look, book, tier, kind, level, gold):
    made = look(do(campaign, creation.begin_character, "Vess", kind, tier, **scores()))
    assert (made.character.level, made.purse.value, made.character.hit_dice[0]) == (
        level,
        gold * 100,
        book.classes[kind].hit_die,
    )
    assert len(made.spells) == (4 if tier == "adventurer" else 0)  # a king chooses them all


def test_age_follows_the_clock(campaign, make, look):
    who = make("Ada", age=20)
    do(campaign, advance_days, 359)
    assert look(who).age == 20
    do(campaign, advance_days, 1)
    assert look(who).age == 21


@pytest.mark.parametrize(
    ("pool", "members", "awards"),
    [
        (
            4500,
            [(16, ""), (13, ""), (9, ""), (16, "hench"), (9, "hench"), (13, "hench"), (16, "dead")],
            [1100, 1050, 1000, 550, 500, 525, 0],
        ),
        (1000, [(13, ""), (16, ""), (9, ""), (13, "hench")], [299, 313, 285, 149]),
        (1200, [(16, "")], [1320]),
        (9000, [(9, "")], [3999]),  # one short of level 3
    ],
)
def test_xp_is_shared_with_halves_for_henchmen_and_the_prime_requisite(campaign, make, look, pool, members, awards):
    ids = [
        make(f"M{n}", strength=strength, employer="M0" * (role == "hench"))
        for n, (strength, role) in enumerate(members)
    ]
    if members[-1][1] == "dead":
        do(campaign, advance.set_dead, ids[-1], True)
    do(campaign, advance.award_xp, ids, pool)
    assert [look(each).character.xp for each in ids] == awards


def test_level_zero_becomes_a_fighter_and_keeps_the_better_hit_points(campaign, make, look):
    who = make("Tam", "normal_human", hit_dice=[4])
    do(campaign, advance.award_xp, [who], 5000)
    do(campaign, advance.level_up, who, [2])
    made = look(who)
    assert (made.stats.kind.name, made.character.level, made.character.xp) == ("Fighter", 1, 1999)
    assert (made.stats.hp.value, made.stats.attack.value, made.stats.proficiencies) == (4, 10, [])


def test_energy_drain_takes_the_latest_level_and_its_pick(campaign, make, look):
    picks = ["Command", "Alertness", "Riding (horses)", "Survival"]
    who = make("Ada", level=5, xp=30_000, constitution=13, hit_dice=[8, 3, 5, 2, 6], proficiencies=picks)
    do(campaign, advance.drain_energy, who)
    made = look(who)
    assert (made.character.level, made.character.xp, made.stats.hp.value, made.stats.attack.value) == (4, 8000, 22, 8)
    assert [each.name for each in made.stats.proficiencies] == picks[:3]
    do(campaign, advance.drain_energy, who, 4)
    assert look(who).character.dead


def test_typed_hit_points_become_hit_dice_where_they_can(campaign, make, look):
    who = make("Ada", level=3, constitution=13, hp=17)
    do(campaign, advance.level_up, who, [6])
    assert (look(who).stats.hp.value, look(who).stats.hp.is_overridden) == (24, False)
    do(campaign, edit_character, who, hp=90)
    assert (look(who).stats.hp.value, look(who).stats.hp.by_the_book) == (90, 36)


def test_an_illegal_proficiency_is_allowed_with_a_warning(campaign, make):
    who = make("Ada")
    assert "not on the class list" in warnings_from(campaign, advance.learn_proficiency, who, "Battle Magic", "class")
    said = warnings_from(campaign, advance.learn_proficiency, who, "Battle Magic", "class")
    assert ("can be taken only once" in said, "no open class slot" in said) == (True, True)
    with pytest.raises(Refusal, match="needs a choice of style"):
        do(campaign, advance.learn_proficiency, who, "Fighting Style", "class")


def test_only_what_is_on_the_character_weighs_and_only_what_is_worn_works(campaign, make, look):
    ada = make("Ada", gold=9000_00, equipment=["Mule", "Plate"])
    bea = make("Bea")
    ring = do(campaign, items.add_item, ada, "Ring", effects={"ac": 2, "save": 2})
    do(campaign, items.add_item, ada, "Tents", key="tent", quantity=3, place="mount")
    assert (look(ada).stats.movement.load.text, look(ada).stats.movement.on_mounts.text, look(ada).stats.ac.value) == (
        "6 1/6 st",
        "3 st",
        6,
    )
    do(campaign, items.edit_item, ring, place="worn")
    do(campaign, lambda tx: post(tx, tx.get(Character, ada).purse_id, 1550_00, "A gift"))
    do(campaign, items.carry_coins, ada, gp=1500, sp=500)
    do(campaign, items.add_condition, ada, "berserk")
    stats = look(ada).stats
    assert (stats.movement.load.text, stats.ac.value, stats.saves["spells"].value, stats.melee.value) == (
        "8 1/6 st",
        6,
        15,
        8,
    )
    do(campaign, items.give_item, ring, bea)
    assert (look(ada).stats.ac.value, [each.item.name for each in look(bea).possessions]) == (4, ["Ring"])


def test_marcus_goes_shopping_in_a_class_three_market(campaign, make, look):
    who = make("Marcus", gold=100_000_00)
    city = do(campaign, add_market, "City", inhabitants=20_000)
    wanted = {
        "Galley (war)": 1,
        "Medium Warhorse": 1,
        "Plate Armor": 2,
        "Sword": 20,
        "Torches (6)": 100,
        "Flask of Oil (common, 1 pint)": 200,
    }
    assert [do(campaign, buy, who, key, number, city, real=[42]) for key, number in wanted.items()] == [
        0,
        1,
        2,
        15,
        100,
        200,
    ]
    assert look(who).purse.value == (100_000 - 250 - 120 - 150 - 10 - 60) * 100
    assert [do(campaign, buy, who, key, 1, city, real=[1]) for key in ("Sword", "Galley (war)", "Battle Axe")] == [
        0,
        0,
        1,
    ]
    do(campaign, advance_days, 30)
    assert do(campaign, buy, who, "Sword", 5, city) == 5


def test_a_commissioned_galley_takes_a_hundred_and_twenty_days(campaign, make, look):
    who = make("Marcus", gold=60_000_00, proficiencies=["Bargaining"])
    city = do(campaign, add_market, "City", market_class=3)
    do(campaign, buy, who, "Galley (war)", 1, city, commissioned=True, real=[17])
    do(campaign, advance_days, 119)
    assert (look(who).possessions, look(who).purse.value) == ([], 6000_00)
    do(campaign, advance_days, 1)
    assert [each.item.place for each in look(who).possessions] == ["stored"]


@pytest.fixture
def quintus(campaign, make):
    who = make("Quintus", "mage", level=3, intelligence=16, gold=5000_00)
    for name in ("Shield", "Sleep", "Knock"):
        do(campaign, spells.add_spell, who, name)
    return who


def statuses(shown):
    return {each.name: each.status for each in shown.spells}


def test_swapping_a_spell_takes_a_week_and_a_thousand_gold_a_level_and_keeps_the_formula(campaign, look, quintus):
    missile = do(campaign, spells.add_spell, quintus, "Magic Missile", in_repertoire=False)
    do(
        campaign,
        study_spell,
        missile,
        next(each.known.id for each in look(quintus).spells if each.name == "Shield"),
    )
    do(campaign, advance_days, 6)
    assert statuses(look(quintus))["Magic Missile"] == "In the book"
    do(campaign, advance_days, 1)
    assert statuses(look(quintus)) == {
        "Magic Missile": "Ready",
        "Shield": "In the book",
        "Sleep": "Ready",
        "Knock": "Ready",
    }
    assert look(quintus).purse.value == 4000_00


def test_without_the_book_spells_fade_from_the_highest_and_can_be_rewritten(campaign, look, quintus):
    do(campaign, spells.set_book_lost, quintus, True)
    do(campaign, advance_days, 14)
    assert statuses(look(quintus)) == {"Shield": "Fading", "Sleep": "Fading", "Knock": "Forgotten"}
    for each in look(quintus).spells:
        do(campaign, study_spell, each.known.id)
    do(campaign, advance_days, 28)
    assert (set(statuses(look(quintus)).values()), look(quintus).purse.value) == ({"Ready"}, 1000_00)


def test_spells_are_cast_by_the_day_and_restored_by_rest(campaign, look, quintus):
    assert warnings_from(campaign, spells.cast_spell, quintus, "Knock") == ""
    assert "no 2nd-level spells left" in warnings_from(campaign, spells.cast_spell, quintus, "Knock")
    do(campaign, rest, quintus)
    do(campaign, spells.cast_spell, quintus, "Sleep")
    assert look(quintus).cast == [1, 0]
    do(campaign, advance_days, 1)
    assert look(quintus).cast == [0, 0]


def test_a_reversed_spell_takes_its_own_arcane_place_but_a_cleric_has_both_forms(campaign, make, look, quintus):
    do(campaign, spells.add_spell, quintus, "Light")
    assert warnings_from(campaign, spells.add_spell, quintus, "darkness") == ""
    assert "no room for another 1st-level spell" in warnings_from(campaign, spells.add_spell, quintus, "Charm Person")
    known = statuses(look(make("Balbus", "cleric", level=2)))
    assert ({"Cure Light Wounds", "Cause Light Wounds"} <= set(known), "Bless" in known) == (True, False)


def test_level_zero_who_takes_another_class_has_adventuring_at_once_and_keeps_the_old_trade(campaign, make, look):
    who = make("Tam", "normal_human", proficiencies=["Mapping"], xp=100)
    do(campaign, advance.level_up, who, [3], "thief")
    assert [each.name for each in look(who).stats.proficiencies] == ["Mapping", "Adventuring"]
    assert "gives up" not in warnings_from(campaign, advance.level_up, who)


def test_an_npc_who_is_given_a_player_pays_the_usual_cost_of_living(campaign, look):
    npc, played = (do(campaign, creation.generate_npc, "fighter", 3, **given) for given in ({}, {"player": "Ines"}))
    assert [look(each).character.living_cost for each in (npc, played)] == [0, 100_00]
    assert "100 gp a month" in warnings_from(campaign, edit_character, npc, player="Joss")
    assert look(npc).character.living_cost == 100_00
    do(campaign, edit_character, npc, living_cost=0)
    do(campaign, edit_character, npc, player="Priya")
    assert look(npc).character.living_cost == 0


def test_the_purse_of_a_party_that_all_died_goes_to_their_estates(campaign, make, look):
    fallen = [make("Ada"), make("Bo")]
    party = do(campaign, form_party, "The Lost", fallen)
    do(campaign, enter, look(fallen[0]).party.purse_id, 101, "Loot")
    for each in fallen:
        do(campaign, advance.set_dead, each, True)
    do(campaign, disband_party, party)
    assert [look(each).purse.value for each in fallen] == [50, 51]


@pytest.mark.parametrize(
    ("kind", "level", "skills", "spell", "figures"),
    [
        ("mage", 14, [], "Contact Other Plane", "14: 15% less chance of insanity."),
        ("mage", 10, [], "Dispel Magic", "fails 20% of the time against level 14."),
        ("mage", 10, ["Battle Magic"], "Dispel Magic", "fails 10% of the time against level 14."),
        ("cleric", 9, [], "Restore Life and Limb", "9: dead for up to 10 days."),
        ("cleric", 7, [], "Cause Serious Wounds", "7: 2d6+7 damage."),
        ("mage", 9, ["Black Lore"], "Animate Dead", "11: 22 HD of undead."),
        ("mage", 6, [], "Magic Missile", "6: 3 × 1d6+1 damage."),
        ("mage", 5, [], "Fly", "5: lasts 5 turns."),
        ("elven_nightblade", 9, [], "Fireball", "5: 5d6 damage."),
        ("cleric", 3, [], "Sanctuary", "3: lasts 5 rounds."),
    ],
)
def test_a_spell_is_worked_out_for_its_casters_level(campaign, make, look, kind, level, skills, spell, figures):
    who = make("Quill", kind, level=level, proficiencies=skills)
    if kind != "cleric":
        do(campaign, spells.add_spell, who, spell)
    assert next(each for each in look(who).spells if each.name == spell).description.endswith(figures)


def test_a_signature_changes_no_number(campaign, look, quintus):
    before = look(quintus)
    do(campaign, spells.set_signature, quintus, "Sleep", "A hush like the grave")
    after = look(quintus)
    assert [each.known.signature for each in after.spells if each.name == "Sleep"] == ["A hush like the grave"]
    assert (after.stats, [each[:4] for each in after.spells]) == (before.stats, [each[:4] for each in before.spells])


@pytest.mark.parametrize(("years", "most"), [(0, 3), (5, 4)])
def test_a_clever_normal_human_repeats_a_proficiency_only_with_wits_and_years(campaign, years, most):
    who = do(campaign, create_character, "Tam", "normal_human", years_worked=years, **scores(intelligence=16))
    warned = [
        "further rank" in warnings_from(campaign, learn_proficiency, who, "Engineering", "general")
        for _ in range(most + 1)
    ]
    assert warned == [False] * most + [True]
