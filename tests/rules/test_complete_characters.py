"""Whole characters, worked out by hand from the class tables."""

import pytest

from acks_desktop.core.explain import STONE
from acks_desktop.rules.roster.combat import damage_bonus
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.statistics import statistics
from tests.rules.builds import build

# Each is: who; kit; title, hp, AC, the base, melee and missile throws, and the two damage bonuses;
# saves, their bonus against magic, initiative, cleaves and henchmen; load, greatest load and speeds;
# proficiency slots, XP bonus, XP for the next level, spells a day and repertoire.
CHARACTERS = [
    (
        ("Fighter", 1, (16, 9, 8, 13, 14, 11), (5,), "Combat Reflexes"),
        {"armor": "chain", "shield": 0, "items": 5, "heavy": 1},
        ("Man-at-Arms", 6, 6, 10, 8, 9, 3, 1),
        ((15, 14, 16, 16, 17), -1, 2, 1, 4),
        (6.833, 22, (90, 30, 90, 18)),
        ((1, 1), 10, 2000, (), ()),
    ),
    (
        (
            "Fighter",
            14,
            (18, 13, 12, 9, 18, 18),
            (8, 1, 4, 5, 6, 2, 7, 3, 8),
            "Fighting Style (weapon and shield); Leadership",
        ),
        {"armor": "plate", "armor_plus": 3, "shield": 2, "plus": 3, "ring": 1, "items": 12},
        ("Overlord", 81, 14, 1, -5, 1, 11, 5),
        ((5, 4, 6, 6, 7), 0, 0, 14, 8),
        (5.0, 23, (120, 40, 120, 24)),
        ((5, 5), 10, None, (), ()),
    ),
    (
        ("Mage", 11, (9, 16, 13, 14, 13, 10), (4, 2, 3, 1, 4, 2, 2, 3, 1), ""),
        {"ring": 2, "items": 9, "heavy": 1},
        ("Wizard, 11th lvl", 33, 3, 7, 7, 6, 0, 0),
        ((8, 8, 10, 6, 7), 1, 1, 0, 4),
        (2.5, 20, (120, 40, 120, 24)),
        ((2, 5), 10, 760000, (4, 3, 3, 3, 2, 1), (6, 5, 5, 5, 4, 3)),
    ),
    (
        ("Cleric", 1, (12, 8, 16, 9, 10, 13), (4,), "Divine Blessing"),
        {"armor": "banded", "shield": 0, "items": 6},
        ("Catechist", 4, 6, 10, 10, 10, 0, 0),
        ((11, 8, 14, 11, 13), 2, 0, 0, 5),
        (7.0, 20, (90, 30, 90, 18)),
        ((1, 1), 10, 1500, (), ()),
    ),
    (
        ("Thief", 9, (8, 13, 9, 18, 9, 12), (4, 1, 2, 3, 4, 2, 1, 3, 2), "Weapon Finesse; Swashbuckling; Running"),
        {"armor": "leather", "two": True, "items": 14, "heavy": 1},
        ("Master Thief", 22, 7, 6, 2, 3, -1, 0),
        ((9, 9, 12, 10, 11), 0, 3, 4, 4),
        (5.333, 19, (120, 40, 120, 24)),
        ((3, 4), 10, 280000, (), ()),
    ),
    (
        ("Assassin", 7, (16, 10, 10, 13, 12, 9), (6, 2, 4, 3, 5, 1, 6), ""),
        {"armor": "leather", "shield": 0, "items": 8},
        ("Blackguard", 27, 4, 6, 4, 5, 5, 3),
        ((11, 10, 12, 12, 13), 0, 1, 7, 4),
        (4.333, 22, (120, 40, 120, 24)),
        ((3, 2), 5, 110000, (), ()),
    ),
    (
        (
            "Bladedancer",
            13,
            (11, 9, 17, 16, 11, 14),
            (6, 4, 3, 5, 2, 6, 1, 4, 3),
            "Swashbuckling; Fighting Style (two weapons)",
        ),
        {"armor": "leather", "armor_plus": 1, "plus": 1, "two": True, "items": 6},
        ("Blade-Mistress, 13th level", 38, 11, 4, 1, 2, 1, 0),
        ((7, 4, 10, 7, 9), 2, 3, 6, 5),
        (2.0, 20, (120, 40, 120, 24)),
        ((4, 4), 10, 700000, (5, 5, 5, 4, 3), ()),
    ),
    (
        ("Explorer", 5, (13, 9, 12, 17, 13, 9), (5, 3, 6, 2, 4), ""),
        {"armor": "chain", "items": 12, "heavy": 2, "coins": 500},
        ("Guide", 25, 6, 7, 6, 4, 3, 2),
        ((12, 11, 13, 13, 14), 0, 3, 5, 4),
        (8.5, 21, (60, 20, 60, 12)),
        ((2, 2), 5, 32000, (), ()),
    ),
    (
        ("Dwarven Craftpriest", 2, (12, 13, 13, 9, 9, 9), (3, 5), ""),
        {"armor": "banded", "shield": 0, "items": 7},
        ("Dwarven Craft-Acolyte", 8, 6, 10, 10, 10, 0, 0),
        ((9, 6, 13, 9, 11), 1, 0, 1, 4),
        (7.167, 20, (60, 20, 60, 12)),
        ((1, 2), 5, 4800, (1,), ()),
    ),
    (
        ("Elven Spellsword", 10, (13, 18, 9, 13, 9, 10), (6, 5, 1, 2, 3, 4, 6, 2, 3), ""),
        {"armor": "chain", "armor_plus": 1, "items": 6, "heavy": 1},
        ("Wizard-Lord, 10th level", 34, 6, 4, 3, 3, 5, 4),
        ((8, 8, 10, 10, 10), 0, 1, 10, 4),
        (5.0, 21, (120, 40, 120, 24)),
        ((4, 6), 5, None, (3, 3, 3, 3, 2), (6, 6, 6, 6, 5)),
    ),
    (
        ("Elven Nightblade", 5, (9, 13, 9, 12, 9, 9), (4, 2, 6, 3, 1), ""),
        {"armor": "leather", "items": 6},
        ("Thaumaturge-Destroyer", 16, 2, 8, 8, 8, 0, 0),
        ((10, 11, 14, 12, 12), 0, 0, 2, 4),
        (3.0, 20, (120, 40, 120, 24)),
        ((2, 3), 0, 45000, (2, 1), (3, 2)),
    ),
]


@pytest.mark.parametrize(
    ("who", "kit", "fighting", "defences", "carrying", "learning"),
    CHARACTERS,
    ids=[f"{each[0][0]} {each[0][1]}" for each in CHARACTERS],
)
def test_a_complete_character(book, who, kit, fighting, defences, carrying, learning):
    made = build(book, *who, **kit)
    stats = statistics(made, book)
    blade = stats.attacks[0]
    move = stats.movement
    with_missiles = damage_bonus(Influences(made, book), missile=True)
    numbers = (stats.hp, stats.ac, stats.attack, blade.throw, stats.missile, blade.bonus, with_missiles)
    assert (stats.title, *(line.value for line in numbers)) == fighting
    others = (stats.against_magic, stats.initiative, stats.cleaves, stats.henchmen)
    assert (tuple(line.value for line in stats.saves.values()), *(line.value for line in others)) == defences
    speeds = tuple(line.value for line in (move.exploration, move.combat, move.running, move.miles))
    assert (round(move.load.value / STONE, 3), move.most_load.value / STONE, speeds) == carrying
    slots = (stats.class_slots.value, stats.general_slots.value)
    assert (
        slots,
        stats.xp_adjustment.value,
        stats.xp_for_next_level,
        stats.spells_per_day,
        stats.repertoire,
    ) == learning
    for line in (*numbers, *stats.saves.values(), move.load, move.exploration):
        assert line.value == sum(part.value for part in line.parts) or line.why
