import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line
from acks_desktop.rules.research import creatures, divine, dungeons
from acks_desktop.rules.research.designs import CreatureDesign, Enchantment, ItemDesign
from acks_desktop.rules.research.items import item_work, usual_name, what_took
from acks_desktop.rules.research.listed_items import listed_designs, name_for
from acks_desktop.rules.research.spells import casting_work, library_growth, ritual_work, rituals_a_level, spell_work
from acks_desktop.rules.research.throws import Researcher, odds_for, quote
from acks_desktop.rules.research.work import monsters_needed, parts_to_use, research_xp
from acks_desktop.rules.roster.earning import threshold


def item(form, *effects, **fields):
    enchantments = tuple(Enchantment(spell=spell, level=level, use=use) for spell, level, use in effects)
    return ItemDesign(name="", form=form, effects=enchantments, **fields)


def figures(work):
    return work.cost.value // 100, work.duration


def spell_odds(book, who, level, is_new=False):
    return quote(spell_work(level, is_new, book.research), who, book.research).hardest


def test_an_eleventh_level_mage_researches_a_fourth_level_spell(book):
    odds = spell_odds(book, Researcher(11, 0, 10_000_00), 4)
    assert (figures(spell_work(4, False, book.research)), odds.target.value, odds.chance.value) == ((4000, 56), 8, 65)


def test_the_library_bonus_stops_at_three_and_a_natural_three_always_fails(book):
    odds = spell_odds(book, Researcher(14, 3, 100_000_00, (Line("Magical Engineering", 1),)), 1)
    assert (odds.target.value, odds.bonus.value, odds.natural_needed) == (3, 7, 4)
    assert (odds.succeeds(3), odds.succeeds(4)) == (False, True)


def test_a_new_spell_adds_its_whole_level_and_a_library_needs_a_full_ten_thousand(book):
    odds = spell_odds(book, Researcher(9, 1, 21_999_00), 5, True)
    assert (figures(spell_work(5, True, book.research)), odds.target.value, odds.bonus.value) == ((5000, 70), 13, 1)
    assert (odds.succeeds(11), odds.succeeds(12)) == (False, True)
    assert library_growth(5000_00, book.research) == 500_00


def test_an_intelligence_penalty_does_not_count_and_no_throw_succeeds_by_itself(book):
    odds = spell_odds(book, Researcher(1, -2, 0), 6, True)
    assert (odds.bonus.value, odds.natural_needed, odds.chance.value) == (0, 22, 0)


@pytest.mark.parametrize(
    ("design", "gold", "days", "monster_xp", "monsters"),
    [
        (item("potion", ("Cure Light Wounds", 1, "once")), 500, 7, 680, 1),
        (item("scroll", ("Fly", 3, "once")), 1500, 21, 440, 4),
        (item("wand", ("Fireball", 3, "charged"), charges=20), 30_000, 120, 790, 38),
        (item("ring", ("Invisibility", 2, "1/turn")), 33_000, 160, 1100, 30),
        (item("weapon", base="sword", plus=1), 5000, 30, 140, 36),
        (item("weapon", base="sword", plus=2), 15_000, 60, 140, 108),
        (item("weapon", base="sword", plus=1, versus="spellcasters", versus_plus=2), 10_000, 45, 140, 72),
        (item("armor", base="plate_armor", plus=1), 5000, 180, 1600, 4),
    ],
)
def test_the_eight_sample_items(book, design, gold, days, monster_xp, monsters):
    work = item_work(design, book)
    assert (figures(work), monsters_needed(work.components, monster_xp)) == ((gold, days), monsters)


@pytest.mark.parametrize(
    ("design", "gold", "days"),
    [
        (item("wand", ("A", 3, "charged"), charges=2), 3000, 21),
        (item("staff", ("A", 2, "charged"), ("B", 3, "charged"), ("C", 1, "charged"), charges=10), 22_500, 90),
        (item("misc", ("A", 1, "unlimited")), 25_000, 100),
        (item("misc", ("A", 2, "1/3-turns")), 25_000, 140),
        (item("misc", ("A", 1, "1/hour"), ("B", 1, "3/day")), 14_000, 110),
        (item("misc", ("A", 1, "1/day"), ("B", 2, "1/week")), 11_000, 100),
        (item("weapon", base="dagger", plus=1), 5000, 9),
        (item("weapon", base="sword", plus=3), 35_000, 90),
        (item("weapon", base="sword", plus=3, from_plus=2), 20_000, 30),
        (item("weapon", ("Light", 1, "3/day"), base="sword", plus=1), 11_000, 80),
        (item("armor", base="chain_mail", plus=3), 35_000, 180),
        (item("armor", base="shield", plus=1), 5000, 30),
        (item("ammunition", base="quiver_with_20_arrows", plus=2), 15_000, 60),
    ],
)
def test_each_row_of_the_item_table(book, design, gold, days):
    work = item_work(design, book)
    assert figures(work) == (gold, days)
    assert [sum(part.value for part in line.parts) for line in (work.cost, work.days)] == [gold * 100, days * 2]


def test_a_formula_halves_the_cost_time_and_difficulty_but_not_the_least_time_for_charges(book):
    scroll = item_work(item("scroll", ("Sleep", 1, "once")), book, pattern="sample")
    assert (figures(scroll), quote(scroll, Researcher(1, 0), book.research).hardest.target.value) == ((250, 3.5), 16)
    wand = item_work(item("wand", ("Fireball", 3, "charged"), charges=4), book, pattern="formula")
    assert (figures(wand), wand.components, wand.trials[0].harder.value) == ((3000, 21), 3000, 1)


def test_a_bonus_is_one_throw_at_level_one_three_or_six_in_a_workshop_by_its_plus(book):
    trials = [item_work(item("weapon", base="sword", plus=plus), book).trials for plus in (1, 2, 3)]
    assert [(each.harder.value, each.facility // 100) for (each,) in trials] == [(1, 4000), (3, 6000), (6, 8000)]


def test_precious_materials_count_only_up_to_the_cost(book):
    work = item_work(item("weapon", base="sword", plus=2), book)
    bonuses = [
        quote(work, Researcher(9, 0), book.research, gold * 100).hardest.bonus.value for gold in (9999, 15_000, 50_000)
    ]
    assert bonuses == [0, 1, 1]


def test_each_effect_has_its_own_throw_and_a_failure_loses_only_that_one(book):
    design = item("weapon", ("Light", 1, "3/day"), ("Fly", 3, "charged"), base="sword", plus=1, charges=5)
    chance = quote(item_work(design, book), Researcher(9, 0), book.research).chance()
    assert ([part.value for part in chance.parts], chance.value) == ([60, 60, 50], 18)
    left = what_took(design, [True, True, False])
    assert (usual_name(left, book), left.charges) == ("Sword +1 of Light", 0)


def test_a_design_that_does_what_a_listed_item_does_takes_its_name(book):
    assert name_for(item("potion", ("Cure Light Wounds", 1, "once")), book) == "Potion of Healing"
    assert name_for(item("armor", base="plate_armor", plus=1), book) == "Plate Armor +1"
    listed = listed_designs(book.magic_items, book)
    assert set(book.research.items.spells) <= {each.key for each in listed.values()}
    assert all(item_work(each.design.model_copy(update={"charges": 1}), book).cost.value for each in listed.values())


def test_rituals(book):
    assert [
        rituals_a_level(book.characters.modifiers[max(k for k in book.characters.modifiers if k <= score)])
        for score in (16, 14, 8)
    ] == [2, 1, 0]
    learning = ritual_work(7, book.research)
    casting = casting_work(7, book.research)
    assert (figures(learning), learning.facility, learning.components) == ((7000, 98), "library", 0)
    assert (figures(casting), casting.facility, casting.components) == ((3500, 49), "workshop", 3500)
    assert quote(casting, Researcher(11, 0), book.research).hardest.target.value == 13


def test_the_design_of_a_golem(book):
    design = CreatureDesign(name="Golem", hit_dice=10, abilities=("The usual", "Fire"), attacks=3, damage="1d10")
    work = creatures.creature_work("design", design, "mage", book.research)
    who = Researcher(11, 2, 40_000_00)
    odds = quote(work, who, book.research).hardest
    assert (figures(work), odds.target.value, odds.bonus.value, odds.natural_needed) == ((30_000, 37), 12, 3, 9)
    assert (creatures.built("construct", design, None, book).ac, creatures.most_damage(10, book.research)) == (5, 30)
    assert all(each.met for each in creatures.limits("design", design, who, {}, book.research))
    brute = design.model_copy(update={"damage": "1d10+1"})
    assert [each.problem for each in creatures.limits("design", brute, who, {}, book.research) if not each.met] == [
        "A construct may have at most 30 damage a round, not 33"
    ]
    assert quote(work, Researcher(11, 0, 80_000_00), book.research).hardest.bonus.value == 5
    assert creatures.creature_work("construct", design, "dwarven_craftpriest", book.research).from_level == 9


@pytest.mark.parametrize(("hit_dice", "abilities", "allowed"), [(11, 3, True), (12, 3, False), (11, 4, False)])
def test_the_limits_of_an_undead_and_of_a_progenitor(book, hit_dice, abilities, allowed):
    design = CreatureDesign(name="X", hit_dice=hit_dice, abilities=tuple("abcd"[:abilities]), model="x", mate="x")
    who = Researcher(11, 2)
    parent = creatures.built("undead", design, None, book)
    for kind in ("undead", "crossbreed"):
        assert all(each.met for each in creatures.limits(kind, design, who, {"x": parent}, book.research)) == allowed


def test_an_unwilling_undead_is_twice_as_hard_and_takes_no_extra_week(book):
    work = creatures.creature_work(
        "undead", CreatureDesign(name="X", hit_dice=9, abilities=tuple("abc")), "mage", book.research
    )
    odds = quote(work, Researcher(11, 2, 33_000_00, (Line("Blighted", 2),)), book.research).hardest
    assert (figures(work), work.components, odds.target.value, odds.natural_needed) == ((33_000, 33), 33_000, 18, 14)


def test_a_crossbreed_takes_after_its_progenitors(book):
    ogre = book.monsters["ogre"]
    griffon = book.monsters["griffon"]
    design = CreatureDesign(name="Ogriff", hit_dice=7, moves_as="both", fights_as="first", scales_damage=True)
    bred = creatures.crossbred(design, ogre, griffon, book)
    assert (bred.alignment, bred.ac, bred.movement["fly"], str(bred.hit_dice)) == ("chaotic", 4, 360, "7*")
    assert (bred.routines[0][0].damage.dice[0][0], bred.types[0]) == (2, "fantastic")
    assert figures(creatures.creature_work("crossbreed", design, "mage", book.research)) == (19_000, 26)


@pytest.mark.parametrize(
    ("level", "gold", "days", "xp"), [(5, 500, 7, 0), (5, 1500, 21, 850), (9, 30_000, 60, 6000), (9, 33_000, 160, 0)]
)
def test_research_xp(book, level, gold, days, xp):
    assert research_xp(gold * 100, days, threshold(level, book), book.research).value == xp


def test_whole_monsters_are_used_with_little_waste():
    assert parts_to_use([(140, 50)], 5000) == [36]
    assert parts_to_use([(10, 3), (680, 1), (140, 9)], 300) == [2, 0, 2]


@pytest.mark.parametrize(("morale", "gold"), list(zip(range(-4, 5), range(0, 2001, 250), strict=True)))
def test_domain_worship_follows_morale(book, morale, gold):
    assert divine.worship_power(2500, morale, book.research.divine).value == gold * 100


def test_a_congregation(book):
    rules = book.research.divine
    assert divine.congregation_power(149, rules).value == 20_00
    value = divine.proselytizing(divine.daily_charity((2, 1), book), 7, 0, 300_00, rules).value
    assert (value, divine.convert_dice(value, rules)) == (720_00, 0)
    assert divine.converts(2999_00, 1, Cup(given=[4, 10]), rules) == 16
    assert divine.lapsed(1001, Cup(given=[10, 10, 3, 5]), rules) == 28
    assert divine.lapsed(4, Cup(given=[9]), rules) == 4


def test_a_sacrifice(book):
    odds = odds_for(Researcher(12, 0), "Unicorn", [], [], book.research)
    assert (odds.target.value, odds.succeeds(2), odds.succeeds(5)) == (5, False, True)
    assert [divine.sacrifice_power(135, 1, unwilling_chaotic=each) for each in (False, True)] == [135_00, 0]


@pytest.mark.parametrize(("xp", "gold", "morale"), [(4290, 4, -1), (2840, 3, 0)])
def test_a_dungeon_needs_more_garrison(xp, gold, morale):
    load = dungeons.burden(xp, 1100, 3_00)
    assert (load.needed.value, load.covered, load.morale) == (gold * 100, 3_00, morale)


def test_bait_doubles_the_chance_of_a_lair_and_a_third_of_the_rooms_fill(book):
    rules = book.research.dungeons
    cases = [(20, 500, 499), (20, 500, 500), (20, 0, 500), (70, 500, 500)]
    assert [dungeons.lair_chance(*case, rules) for case in cases] == [20, 40, 20, 100]
    assert [dungeons.most_lairs(rooms, rules) for rooms in (9, 10)] == [3, 4]
    assert [line.value for line in dungeons.digging(60, 1000_00, book)] == [31_750_00, 62]
