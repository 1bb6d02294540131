from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.explain import Line
from acks_desktop.rules.encounters import chases, opening
from acks_desktop.rules.encounters.meetings import roll_meeting
from acks_desktop.rules.encounters.npc_parties import purse_of, roll_npc_party, with_henchmen
from acks_desktop.rules.encounters.wandering import TableResult, dungeon_entry, resolve, wilderness_entry
from acks_desktop.rules.treasure.personal import useful_categories

D8 = range(1, 9)
D12 = range(1, 13)


def dice(*faces):
    return Cup(b"the rest", faces)


def is_someone(meeting):
    return bool(meeting.npcs or meeting.group.fighters)


def test_no_table_has_a_gap(book):
    rules = book.encounters
    assert rules.wilderness.keys() == book.maps.encounters.keys()
    assert {len(row) for row in rules.wilderness.values()} == {8}
    columns = [*rules.monster_levels.values(), *rules.dungeon.values()]
    columns += [column for table in rules.tables.values() for column in table.values()]
    assert [len(column) for column in columns] == [12] * (6 + 6 + 10 + 10 + 10 + 5 + 3 + 4)
    assert (len(rules.npcs.alignments), len(rules.npcs.levels), min(rules.npcs.classes)) == (6, 6, 3)
    assert (min(rules.npcs.treasure), min(rules.chases.wilderness), min(book.travel.sea.winds)) == (1, 1, 1)


def test_no_name_in_the_tables_dangles_and_none_is_unused(book):
    rules = book.encounters
    named = {row.result for rows in rules.dungeon.values() for row in rows}
    named |= {each for table in rules.tables.values() for column in table.values() for each in column}
    assert rules.results.keys() <= named
    families = named - rules.results.keys()
    families |= {each for result in rules.results.values() for each in (*result.monsters, *result.by_column.values())}
    assert [each for each in families if not book.monsters.family(each)] == []
    assert {*rules.heights, *rules.wary} <= book.monsters.keys()
    classes = {*rules.npcs.classes.values(), *(each.npc_class for each in rules.results.values() if each.npc_class)}
    assert classes <= book.classes.keys()
    reached = {each for row in rules.wilderness.values() for each in row} | {"animal.prehistoric"}
    assert reached == {f"{kind}.{part}" for kind, table in rules.tables.items() for part in table}


def test_every_row_of_the_wilderness_tables_gives_someone_to_meet(book):
    rolled = set()
    for column, first, second, prehistoric in product(book.maps.encounters, D8, D12, (False, True)):
        entry = wilderness_entry(column, dice(first, second), book, prehistoric=prehistoric)
        if (entry.name, entry.monster) not in rolled:
            rolled.add((entry.name, entry.monster))
            for lair in (False, True):
                assert is_someone(roll_meeting(entry, "wilderness", book.monsters, dice(), book, in_lair=lair)), entry
    assert len(rolled) > 140


def test_every_row_of_the_dungeon_tables_gives_someone_to_meet(book):
    for level, first, second in product(range(1, 7), (1, 4, 12), D12):
        entry = dungeon_entry(level, dice(first, second), book)
        assert is_someone(roll_meeting(entry, "dungeon", book.monsters, dice(), book)), entry


@pytest.mark.parametrize(
    ("column", "faces", "name", "monster"),
    [
        ("clear", (3, 9), "Orc", "orc"),
        ("desert", (2, 10), "Sphinx", "lammasu"),
        ("mountains", (2, 11, 6), "Giant Roc", "roc_giant"),
        ("hills", (5, 5, 5), "Eagle", "hawk_giant"),
        ("ocean", (3, 7, 3), "Mako Shark", "shark_mako"),
        ("jungle", (1, 7), "Mediums", ""),
    ],
)
def test_the_wilderness_tables_read_as_printed(book, column, faces, name, monster):
    entry = wilderness_entry(column, dice(*faces), book)
    assert (entry.name, entry.monster) == (name, monster)


def test_the_terrain_decides_a_dragons_kind_and_a_stand_in_is_owned_up_to(book):
    assert resolve("any_dragon", "swamp", dice(), book).monster.startswith("dragon_black_")
    assert resolve("any_dragon", "hills", dice(8), book).monster.startswith("dragon_white_")
    assert "figures of Lammasu" in resolve("sphinx", "", dice(), book).account[-1]


@pytest.mark.parametrize(("level", "first", "number"), [(1, 12, 1), (2, 10, 2), (3, 4, 5), (4, 2, 7), (5, 1, 10)])
def test_five_wights_are_fewer_above_their_level_and_more_below(book, level, first, number):
    entry = dungeon_entry(level, dice(first, 11), book)
    group = roll_meeting(entry, "dungeon", book.monsters, dice(5), book).group
    assert (group.monster.key, group.fighters, group.in_lair, entry.steps) == ("wight", number, False, level - 3)


def test_a_gang_from_a_dungeon_table_still_has_its_champion(book):
    group = roll_meeting(TableResult("Orc", "orc", parse_dice("2d4")), "dungeon", book.monsters, dice(2, 3), book).group
    assert [member.number for member in group.members] == [5, 1]


def test_height_or_elevation_stretches_the_distance(book):
    yards = [opening.sighting(21, "5d8", book.encounters, *more).value for more in ((3, 0), (12, 0), (12, 24))]
    assert yards == [21, 42, 105]


def test_one_surprise_die_is_read_with_each_members_own_bonus(book):
    rules = book.encounters
    caught = [
        [opening.is_surprised(opening.surprise_roll("", die, [Line("", bonus)], rules), rules) for bonus in (0, 1)]
        for die in (1, 2, 3)
    ]
    assert caught == [[True, True], [True, False], [False, False]]


def test_the_chances_of_sneaking_past(book):
    chances = [
        opening.sneaking_chance(*each, book.encounters) for each in product(("passive", "distracted"), (False, True))
    ]
    assert chances == [Fraction(1, 3), Fraction(1, 6), Fraction(9, 10), Fraction(17, 24)]
    assert opening.hearing_throw(True, book.encounters) == 14
    tries = [
        opening.sneak("distracted", True, 1, dice(*faces), book.encounters)
        for faces in product(range(1, 21), range(1, 7))
    ]
    assert sum(each.unnoticed for each in tries) == 85


def test_reactions(book):
    names = [opening.reaction_at(total, book.encounters).name[0] for total in range(14)]
    assert "".join(names) == "HHHUUUNNNIIIFF"


def test_evasion_in_the_wilderness(book):
    sizes = [(4, 1), (4, 2), (4, 3), (4, 4), (5, 1), (5, 2), (12, 9), (13, 10), (24, 6), (25, 100)]
    throws = [chases.wilderness_evasion(*each, book.encounters.chases).value for each in sizes]
    assert throws == [11, 7, 7, 3, 14, 11, 11, 11, 16, 14]
    assert chases.escapes(20, 24)


def test_evasion_at_sea(book):
    throws = [chases.sea_evasion(by, book.encounters.chases).value for by in (-15, 0, 30, 31, 60, 90, 91, 120, 121)]
    assert throws == [5, 11, 11, 13, 13, 15, 17, 17, 19]
    assert [chases.gain_at_sea(by, book.encounters.chases) for by in (-10, 30, 45)] == [30, 30, 45]


def test_an_npc_party_and_a_cleric_replaced_by_two_henchmen(book):
    party = roll_npc_party(3, 9, dice(3, 3, 3, 2, 3, 3, 4, 4, 4, 1, 3, 4, 2), book)
    assert [(each.class_key, each.level) for each in party] == [("fighter", 9), ("cleric", 9), ("thief", 8)]
    assert party[0].alignment == "lawful"
    assert "chaotic" not in {each.alignment for each in party}
    changed = with_henchmen([replace(party[0], name="Bors"), *party[1:]], 1, dice(), book)
    assert [(each.level, each.master) for each in changed] == [(9, ""), (8, ""), (7, "Bors"), (7, "Bors")]


def test_an_npc_of_level_nine_carries_twice_type_j_and_has_each_kind_of_item_45_times_in_100(book):
    assert [len(useful_categories("fighter", 9, dice(*[face] * 8), book)) for face in (45, 46)] == [7, 0]
    purse = purse_of(9, book.encounters.npcs)
    assert (purse.letter, Fraction(*purse.times)) == ("J", 2)


def test_an_npc_has_no_level_beyond_the_last_of_the_class(book):
    assert max(each.level for each in roll_npc_party(5, 14, dice(), book, class_key="elven_spellsword")) == 10
