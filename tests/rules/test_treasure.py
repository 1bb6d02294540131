from collections import Counter
from itertools import product
from statistics import fmean, stdev

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import COINS, GP
from acks_desktop.rules.bestiary.groups import roll_group
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.rules.tables.treasure import CATEGORIES, row_at
from acks_desktop.rules.treasure import hoards, planning, sentience
from acks_desktop.rules.treasure.finds import KINDS, make, roll_magic, roll_spell, table_of
from acks_desktop.rules.treasure.personal import may_use, personal_magic
from acks_desktop.rules.treasure.scavenging import scavenge

BOOK = standard_rulebook()
RULES = BOOK.treasure
ITEMS = BOOK.magic_items


def dice(*faces):
    return Cup(b"test", faces)


def test_the_magic_item_tables_have_their_rows():
    sizes = Counter(item.category for item in ITEMS.values() if not item.variant_of)
    assert sizes == dict(zip(CATEGORIES, (34, 16, 24, 23, 19, 48, 21, 23), strict=True))


def test_every_roll_on_every_magic_table_gives_exactly_one_item():
    for table in {item.variant_of or item.category for item in ITEMS.values() if any(item.rolls)}:
        rows = [ITEMS[key].rolls for key in table_of(table, BOOK).values()]
        assert [roll for low, high in rows for roll in range(low, high + 1)] == list(range(1, 101)), table


def test_every_magic_item_can_be_found_and_names_nothing_that_is_missing():
    classes = {"arcane", "divine", *BOOK.classes}
    for key, item in ITEMS.items():
        assert item.summary and set(item.users) <= classes, key
        assert set(item.leads_to) <= {*RULES.special, *KINDS, "no_weapon"}, key
        for find in make(key, ITEMS, Cup(key.encode()), BOOK):
            assert not find.equipment or find.equipment in BOOK.equipment, key
            assert find.looks and find.looks not in RULES.magic.looks and "+" not in find.looks, key
            assert find.looks != find.name, key


def test_every_other_table_reaches_the_top_of_its_die():
    magic = RULES.magic
    minds = RULES.sentience
    d100 = (magic.categories, magic.languages, *magic.spell_levels.values(), magic.bases["armor"])
    assert {max(table) for table in (*d100, minds.alignments, minds.detections, minds.powers)} == {100}
    assert (max(magic.scroll_kinds), max(minds.languages), len(minds.wits), len(minds.motives)) == (4, 20, 6, 10)
    assert (len(magic.slain), len(magic.curses)) == (20, 6)
    assert {max(table) + 1 for table in RULES.scavenging.tables.values()} == {RULES.scavenging.again_from}
    assert all(grade.roll.highest <= max(RULES.values[grade.table]) for grade in RULES.grades.values())
    assert all(key in BOOK.equipment for table in magic.bases.values() for _, key in table.values())
    assert set(RULES.scavenging.blunt) <= set(BOOK.equipment)
    assert set(RULES.special) == {*COINS, *RULES.grades}
    assert list(RULES.types) == list("ABCDEFGHIJKLMNOPQR")
    for row in RULES.types.values():
        assert set(row.holds) <= set(RULES.special)
        assert {kind for each in row.magic for kind in each.items} <= set(KINDS)
    assert {kind for trade in BOOK.characters.trades for kind in trade.finds} <= set(KINDS)


def test_every_row_of_special_treasure_gives_something_of_worth():
    for key, table in RULES.special.items():
        for face in range(1, table.die + 1):
            lots = [lot for lot in hoards.lots_of(key, 1, dice(face), BOOK, special=True) if lot.quantity]
            assert len(lots) == 1 and lots[0].value and lots[0].weight, (key, face)
            assert (lots[0].kind == "goods") == (face <= len(table.rows))


def test_every_spell_level_on_a_scroll_has_a_spell():
    for magic, table in RULES.magic.spell_levels.items():
        for top, level in table.items():
            spell = roll_spell(magic, dice(top), BOOK)
            assert spell.level == level and spell.name


@pytest.mark.parametrize(
    ("grade", "average"),
    [("ornamental", 30), ("gem", 200), ("brilliant", 4000), ("trinket", 225), ("jewelry", 1000), ("regalia", 12200)],
)
def test_the_value_tables_give_the_stated_averages(grade, average):
    listed = RULES.grades[grade]
    ((number, sides),) = listed.roll.dice
    rolls = [sum(faces) + listed.roll.bonus for faces in product(range(1, sides + 1), repeat=number)]
    values = [row_at(RULES.values[listed.table], roll).value for roll in rolls]
    means = [(sum(n * (s + 1) / 2 for n, s in each.dice) + each.bonus) * each.times for each in values]
    assert fmean(means) == pytest.approx(average, rel=0.09)


def implied_by_row(letter):
    """From the row's chances and dice, and the book's average for each grade."""
    total = 0
    for key, supply in RULES.types[letter].holds.items():
        dice = supply.number
        mean = (sum(number * (sides + 1) / 2 for number, sides in dice.dice) + dice.bonus) * dice.times
        each = COINS[key] * RULES.coins_a_lot if key in COINS else RULES.grades[key].average
        total += round(mean * each * supply.chance / 100)
    return total


def test_type_e_has_its_silver_seven_times_in_ten():
    assert implied_by_row("E") == (168 + 735 + 45 + 225) * GP


@pytest.mark.parametrize("letter", RULES.types)
def test_the_mean_of_many_hoards_is_what_the_row_implies(letter):
    values = [hoards.roll_treasure(letter, Cup(b"%d" % n), BOOK, magic=False).value for n in range(1000)]
    implied = implied_by_row(letter)
    assert implied == pytest.approx(RULES.types[letter].average, rel=0.07)
    assert abs(fmean(values) - implied) < 3 * stdev(values) / len(values) ** 0.5 + 0.02 * implied


def test_a_hoard_from_real_dice():
    silver = [30, 2]
    gems = [1, 1, 20, 20, 4]
    jewelry = [31]
    magic = [1, 67, 39, 100]
    hoard = hoards.roll_treasure("a", dice(*silver, *gems, *jewelry, *magic), BOOK)
    assert hoard.text == "2,000 sp; Jasper (50 gp); Sword +1"
    assert hoard.value == 250 * GP
    assert hoard.weight == 2 * STONE + STONE // 1000 + STONE // 6


def test_an_unknown_type_is_refused():
    with pytest.raises(Refusal, match="“Z” is not a treasure type"):
        hoards.roll_treasure("AZ", Cup(), BOOK)


def test_the_crypt_of_the_example_is_type_i():
    stocked = {"skeleton": 20, "wight": 1, "bat_giant_vampire": 4, "snake_pit_viper": 7}
    xp = sum(BOOK.monsters[key].xp * number for key, number in stocked.items())
    target = planning.planned_value(xp, RULES).value
    assert (xp, target) == (722, 2888 * GP)
    assert planning.nearest_type(target, RULES) == "I"
    assert planning.nearest_type(target, RULES, "hoarder") == "H"


def test_exchanging_brilliants_keeps_their_value():
    lesser, times = RULES.grades["brilliant"].smaller
    assert 3 * RULES.grades["brilliant"].average == 3 * times * RULES.grades[lesser].average == 12_000 * GP
    holds = {"brilliant": RULES.types["R"].holds["brilliant"]}
    assert len(hoards.roll_holdings(holds, dice(1, 3), BOOK, smaller=True)) == 60


def test_the_special_treasures_of_the_example():
    fish, copper = hoards.lots_of("cp", 4, dice(2, 9, 16, 15, 1), BOOK, special=True)
    tea, silver = hoards.lots_of("sp", 3, dice(7, 10, 20, 2), BOOK, special=True)
    assert (fish.text, fish.weight, copper.text) == ("Barrel of preserved fish (5 gp)", 8 * STONE, "3,000 cp")
    assert (tea.text, tea.weight, silver.text) == ("Bag of tea × 2 (75 gp each)", 5 * STONE, "2,000 sp")
    pieces = hoards.lots_of("jewelry", 4, dice(1, 1, 5, 8, 1, 2, 2, 2, 3, 3, 3, 4), BOOK, special=True)
    assert [each.text for each in pieces[:2]] == ["Rich fur cape (700 gp)", "Rich fur cape (1,300 gp)"]
    assert [each.kind for each in pieces[2:]] == ["jewelry"] * 2


def test_the_scavenged_sword_of_the_example():
    sword = scavenge("sword", dice(19, 20, 7, 15), BOOK)
    assert sword.text == "Sword (rusty blade, loose hilt) (6 gp)"
    assert [(each.target, each.amount) for each in sword.find.effects] == [("damage", -1), ("initiative", -1)]


def test_rot_costs_armor_a_point_and_makes_gear_break():
    armor, rope = (scavenge(BOOK.equipment.key_of(name), dice(11), BOOK).find for name in ("chain mail", "backpack"))
    assert ([(each.target, each.amount) for each in armor.effects], armor.lore.note) == ([("ac", -1)], "")
    assert (rope.effects, rope.lore.note) == ((), "It breaks on a natural 1.")


def test_a_row_of_armor_and_shield_gives_both():
    assert [find.name for find in roll_magic("armor", dice(26, 41), BOOK)] == ["Chain Mail +1", "Shield +2"]


def test_a_scroll_has_its_spells_and_language():
    (scroll,) = make("scroll_of_spells_2", ITEMS, dice(1, 3, 26, 1, 1, 1, 50), BOOK)
    assert [(each.magic, each.level) for each in scroll.lore.spells] == [("arcane", 1), ("arcane", 2)]
    assert scroll.lore.language == "Draconic"


def test_the_chance_of_sentience():
    names = (
        "Sword +1, +2 versus spell casters",
        "War Hammer +2, Dwarven Thrower",
        "Sword +3, Vorpal",
        "Sword -1 (cursed)",
    )
    assert [sentience.chance_of_mind(ITEMS[ITEMS.key_of(name)], RULES.sentience) for name in names] == [4, 6, 12, 0]


def test_a_motivated_chaotic_sword():
    mind = sentience.roll_mind(dice(1, 20, 20, 11, 15, 10, 3, 5, 9, 1, 1, 91, 11, 96, 31, 21, 21), RULES.sentience)
    assert (mind.intelligence, mind.ego, mind.alignment, mind.motive, mind.languages) == (
        12,
        12,
        "chaotic",
        "undead",
        5,
    )
    assert mind.detections == ("enemies", "evil", "magic")
    assert mind.powers == ("Double damage for 1d10 rounds",) * 2
    assert mind.willpower.value == 26
    assert mind.against_its_foe(3) == "drains 3 levels with each hit"
    hurts = [sentience.touch_damage(mind, holder, RULES.sentience) for holder in ("chaotic", "neutral", "lawful")]
    assert list(map(str, hurts)) == ["None", "1d6", "2d6"]


def test_an_npc_has_only_items_that_it_can_use():
    found = [find for seed in range(20) for find in personal_magic("mage", 14, "lawful", Cup(b"%d" % seed), BOOK)]
    assert {find.category for find in found} == {"potion", "ring", "scroll", "rod", "misc", "weapon"}
    assert all(may_use(find, "mage", BOOK) and not find.cursed for find in found)
    assert {find.equipment for find in found if find.category == "weapon"} == {"dagger"}
    assert personal_magic("normal_human", 0, "lawful", Cup(), BOOK) == []


def test_ivory_and_ogres_sacks_are_treasure():
    herd = roll_group(BOOK.monsters["elephant"], "wilderness", dice(2), BOOK)
    assert (
        hoards.treasure_of(herd, dice(1, 1, 1, 6), BOOK).text
        == "Elephant tusk (600 gp); Elephant tusk × 3 (100 gp each)"
    )
    gang = roll_group(BOOK.monsters["ogre"], "dungeon", dice(1), BOOK, in_lair=False)
    assert hoards.treasure_of(gang, dice(3, 3), BOOK).value == 600 * GP
