from collections import Counter
from dataclasses import replace

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.rules import hirelings
from acks_desktop.rules.library.shelves import SHELVES
from acks_desktop.rules.markets.availability import market_class, monthly_stock
from acks_desktop.rules.roster import creation, levels
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.roster.phrases import read_gear, read_ranks
from acks_desktop.rules.roster.statistics import statistics
from tests.rules.builds import build


@pytest.fixture
def stats(book):
    return lambda *arguments, **keywords: statistics(build(book, *arguments, **keywords), book)


def test_the_data_has_all_that_the_book_has(book):
    sizes = {name: len(list(shelf(book))) for name, shelf in SHELVES.items()}
    assert [sizes[name] for name in ("classes", "proficiencies", "spells", "equipment")] == [12, 96, 120, 177]
    kinds = book.hirelings.kinds.values()
    assert sum(each.role == "mercenary" for each in kinds) == 14
    assert len({each.family for each in kinds if each.role == "specialist"}) == 9
    assert sum(each.template is not None for each in book.powers.classes.values()) == 12
    assert sum(each.general for each in book.proficiencies.values()) == 38
    assert sum(each.reverse is not None for each in book.spells.values()) == 22
    assert {name: sum(map(len, by_level)) for name, by_level in book.spell_tables.lists.items()} == {
        "arcane": 72,
        "cleric": 50,
        "bladedancer": 50,
    }
    assert all(entry.summary for shelf in SHELVES.values() for entry in shelf(book))


def test_every_key_in_the_data_names_something(book):
    for key, training in book.powers.classes.items():
        kind = book.classes[key]
        template = training.template
        picks = [
            *training.proficiency_list,
            *(pick for power in training.powers for pick in power.grants),
            *(template.proficiencies if template else ()),
        ]
        assert {pick.proficiency for pick in picks} <= set(book.proficiencies)
        assert training.weapons == "any" or set(training.weapons) <= set(book.equipment)
        assert not template or {each.item for each in template.kit} <= {"", *book.equipment}
        assert {len(column) for column in (kind.titles, kind.attack, *kind.saves.values())} == {len(kind.xp)}
    for name, by_level in book.spell_tables.lists.items():
        assert all(book.spells[key].levels[name] == level for level, keys in enumerate(by_level, 1) for key in keys)


def test_ability_modifiers(book):
    scores = [3, 4, 5, 6, 8, 9, 12, 13, 15, 16, 17, 18]
    assert [levels.modifier(score, book.characters) for score in scores] == [-3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3]


def test_points_are_traded_in_pairs_and_never_from_a_prime_requisite(book):
    scores = dict(zip(ABILITIES, (12, 13, 10, 16, 9, 11), strict=True))
    points = creation.points_to_trade(book.classes["explorer"], scores, book.characters)
    assert points == {"str": 0, "int": 2, "wis": 0, "dex": 0, "con": 0, "cha": 1}
    assert [
        creation.can_qualify(book.classes["explorer"], scores | {"str": low}, book.characters) for low in (6, 5)
    ] == [True, False]


def test_a_constitution_penalty_leaves_one_hit_point_a_die(stats):
    assert stats("Mage", 3, (10, 10, 10, 10, 4, 10), (1, 2, 4)).hp.value == 4


def test_the_repertoire_adds_the_intelligence_bonus(stats):
    mage = stats("Mage", 3, (10, 16, 10, 10, 10, 10))
    assert (mage.spells_per_day, mage.repertoire) == ((2, 1), (4, 3))


def test_a_duplicate_starting_spell_is_not_rolled_again(book):
    assert creation.starting_spells("sleep", 2, Cup(given=[9, 11]), book) == ["sleep", "read_languages"]


def test_a_mage_in_plate_fights_as_level_zero_with_no_bonus(stats):
    mage = stats("Mage", 9, (16, 10, 10, 16, 10, 10), armor="plate", armor_plus=2)
    assert (mage.attack.value, mage.attacks[0].throw.value, mage.ac.value, mage.is_hampered) == (11, 11, 6, True)
    assert stats("Mage", 9, (6, 10, 10, 6, 10, 10), armor="plate").ac.value == 5


def test_a_forbidden_weapon_spoils_only_its_own_attack_unless_trained_for(stats):
    def throws(proficiencies):
        return {
            each.weapon: each.throw.value
            for each in stats("Cleric", 5, proficiencies=proficiencies, also=["Sword"]).attacks
        }

    assert throws("") == {"Mace": 8, "Sword": 11}
    assert throws("Martial Training (swords and daggers)") == {"Mace": 8, "Sword": 8}


@pytest.mark.parametrize(
    ("coins", "load", "feet"), [(0, "10 st", 60), (1, "10 st", 30), (8000, "18 st", 30), (10_001, "20 st", 0)]
)
def test_encumbrance(stats, coins, load, feet):
    move = stats("Fighter", armor="plate", heavy=2, items=12, coins=coins).movement
    assert (move.load.text, move.exploration.value) == (load, feet)


def test_magic_leather_protects_more_and_weighs_less(stats):
    thief = stats("Thief", armor="leather", armor_plus=1)
    assert (thief.ac.value, thief.movement.load.text) == (3, "1 1/6 st")


def test_fighting_styles_apply_to_their_own_weapons(stats):
    styles = "Fighting Style (pole weapon); Fighting Style (weapon and shield); Fighting Style (two-handed weapon)"
    fighter = stats("Fighter", proficiencies=styles, shield=0, also=["Spear"])
    one, two, thrown = (each for each in fighter.attacks if each.weapon == "Spear")
    assert (fighter.ac.value, fighter.initiative.value) == (2, 0)
    assert one.notes == ("initiative +1, instead of the shield style",)
    assert (one.damage, two.damage, thrown.damage) == ("1d6+1", "1d8+2", "1d6+1")


def test_throws(stats):
    def throws(*arguments, **keywords):
        return {key: line.value for key, line in stats(*arguments, **keywords).throws.items()}

    assert throws("Fighter", 1, (18, 10, 10, 10, 10, 10))["open_doors"] == 6
    assert (
        throws("Fighter", proficiencies="Dungeon Bashing; Alertness").items()
        >= {"open_doors": 14, "hear_noise": 14, "secret_doors": 14}.items()
    )
    assert (
        throws("Thief", 3, proficiencies="Lockpicking").items()
        >= {"open_locks": 14, "hear_noise": 12, "hide_in_shadows": 17}.items()
    )
    assert throws("Mage", 7, proficiencies="Prestidigitation")["pick_pockets"] == 15  # as a thief of level 3
    assert throws("Elven Spellsword").items() >= {"secret_doors": 8, "hear_noise": 14}.items()
    assert throws("Bard", 4)["loremastery"] == 15
    assert sorted(throws("Fighter", proficiencies="Healing 3").values())[:2] == [3, 14]
    assert Counter(throws("Dwarven Craftpriest").values())[8] == 2  # craft and theology


def test_turning(stats):
    def turning(*arguments, **keywords):
        return [line.text for line in stats(*arguments, **keywords).turning.lines]

    assert turning("Cleric") == ["10+", "13+", "16+", "19+"]
    assert turning("Cleric", 6, (10, 10, 16, 10, 10, 10), proficiencies="Righteous Turning")[:4] == [
        "destroyed",
        "turned",
        "turned",
        "2+",
    ]
    assert (turning("Mage", 5, proficiencies="Black Lore")[0], stats("Mage").turning) == ("7+", None)


def test_an_assassins_backstab(stats):
    assassin = stats("Assassin", 9, (16, 10, 10, 10, 10, 10), plus=1)
    assert 5 * assassin.backstab.value + assassin.attacks[0].bonus.value == 27
    assert 4 in [line.value for target, line in assassin.situational if target.startswith("attack")]


def test_a_normal_human_has_four_general_slots_and_more_with_wits_and_years(book):
    young = build(book, "Normal Human", 0, (10, 16, 10, 10, 10, 10))
    assert [statistics(replace(young, years_worked=years), book).general_slots.value for years in (0, 5)] == [6, 7]


@pytest.mark.parametrize(
    ("phrase", "key", "quantity", "plus"),
    [
        ("2 daggers", "dagger", 2, 0),
        ("Sword +1", "sword", 1, 1),
        ("12 torches", "torches_6", 2, 0),
        ("Hand axe x3", "hand_axe", 3, 0),
        ("A stuffed owl", "", 1, 0),
    ],
)
def test_gear_is_read_as_written(book, phrase, key, quantity, plus):
    gear = read_gear(phrase, book)
    assert (gear.key, gear.quantity, gear.plus) == (key, quantity, plus)


def test_proficiencies_are_read_as_written(book):
    phrases = ("Fighting Style (Two-Weapon Fighting)", "healing x2", "Swashbuckler", "Craft: Smith")
    assert [(rank.key, rank.choice) for phrase in phrases for rank in read_ranks(phrase, book)] == [
        ("fighting_style", "two weapons"), ("healing", ""), ("healing", ""), ("swashbuckling", ""), ("craft", "smith"),
    ]  # fmt: skip


def test_market_classes_and_price_bands_at_their_edges(book):
    assert [market_class(people, book.markets) for people in (1250, 1251, 3000, 20_000, 25_000, 100_000)] == [
        6,
        5,
        4,
        3,
        2,
        1,
    ]
    assert [monthly_stock(price, 3, book.markets).certain for price in (100, 150, 1000, 1001)] == [
        260,
        15,
        15,
        2,
    ]


@pytest.mark.parametrize(
    ("pool", "by_week"), [(22, (11, 5, 6)), (0, (0, 0, 0)), (1, (1, 0, 0)), (2, (1, 1, 0)), (3, (2, 1, 0))]
)
def test_hirelings_turn_up_over_three_weeks(book, pool, by_week):
    assert hirelings.arrivals(pool, book.hirelings.arrivals) == by_week


def test_spellcasters_for_hire(book):
    third = book.hirelings.kinds["divine_caster_3"]
    fifth = book.hirelings.kinds["divine_caster_5"]
    assert [(str(each.found[2]), each.fee) for each in (third, fifth)] == [("2d3", 150_00), ("1d4", 500_00)]
    assert [each.found[3].roll(Cup(given=[1])) for each in (third, fifth)] == [1, 0]


def test_what_specialists_can_manage(book):
    rules = book.hirelings
    assert [hirelings.engineers_needed(value * 100, rules) for value in (60_000, 200_000)] == [1, 2]
    shops = [
        hirelings.armory(1, journeymen, apprentices, rules) for journeymen, apprentices in ((0, 0), (1, 2), (2, 4))
    ]
    assert shops == [(40_00, 60), (100_00, 150), (160_00, 240)]


@pytest.mark.parametrize(("kind", "listed"), [("fighter", []), ("elven_spellsword", [-1])])
def test_combat_reflexes_are_said_to_lapse_in_casting_only_for_a_caster(book, kind, listed):
    sometimes = statistics(build(book, kind, proficiencies="Combat Reflexes"), book).situational
    assert [line.value for target, line in sometimes if target == "initiative"] == listed
