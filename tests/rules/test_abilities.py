import pytest

from acks_desktop.campaign.adventure.casting.quotes import quote_cast
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.lasting import spoken
from acks_desktop.rules.house_rules.cross_checks import check_tables
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.amounts import parse_amount, parse_duration


@pytest.mark.parametrize(
    ("text", "level", "dice"),
    [
        ("1d6 per level", 5, "5d6"),
        ("2d6 plus 1 per level", 7, "2d6+7"),
        ("1 per 5 levels, rounded up", 6, "2"),
        ("12 plus 12 per level above 8", 7, "12"),
        ("1 per 3 levels at most 4", 20, "4"),
        ("1 plus 2 from level 6 plus 2 from level 13", 12, "3"),
        ("2d8 per 4 levels", 3, "0"),
        ("2D4 x 60", 1, "2d4x60"),
    ],
)
def test_an_amount_follows_the_casters_level(text, level, dice):
    assert str(parse_amount(text).at(level)) == dice


def test_a_duration_is_shown_as_the_table_says_it(book):
    assert parse_duration("1 turn plus 1 round per level").shown(9) == "1 turn and 9 rounds"
    assert [spoken(each, book) for each in (1, 59, 180, 179, 17280)] == [
        "1 round",
        "59 rounds",
        "3 turns",
        "3 turns",
        "2 days",
    ]


@pytest.mark.parametrize(
    "text", ["", "lots", "3 turns", "1d6 per", "1000d6 per level", "1d4x10 per level", "1 plus " * 50]
)
def test_an_amount_that_makes_no_sense_is_refused(text):
    with pytest.raises(Refusal):
        parse_amount(text)


@pytest.mark.parametrize(
    ("spell", "level", "monster", "expected"),
    [
        ("Fireball", 5, "Orc", (False, 16, 0.75 * 17.5 + 0.25 * 8.5, None)),
        ("Magic Missile", 6, "Orc", (False, None, 13.5, None)),
        ("Hold Person", 5, "Orc", (False, 17, 0, 0.8)),
        ("Sleep", 1, "Ogre", (False, None, 0, 1)),
        ("Sleep", 1, "Skeleton", (True, None, 0, 0)),
        ("Charm Person", 1, "Troll", (True, None, 0, 0)),
        ("cure light wounds", 2, "Zombie", (False, None, 4.5, None)),
        ("Finger of Death", 9, "Orc", (False, 14, 0, 0.65)),
    ],
)
def test_the_odds_of_a_spell(book, spell, level, monster, expected):
    odds = quote_cast(spell, level, monster, book)[1]
    found = (bool(odds.immune), odds.save and odds.save.value, odds.mean_damage, odds.chance)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("inflicts", "dizzy", "“dizzy” is not in combat.conditions"),
        ("damage", "heaps", "cannot be worked out"),
        ("or_one", True, "it needs a pool"),
        ("summons", {"monster": "snark"}, "“snark” is not in the monsters"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused_with_its_key(field, value, cause):
    with pytest.raises(Refusal, match=rf"spells.fireball.does.1.{field}.*{cause}"):
        check_tables(Rulebook({("spells", "spells", "fireball", "does", "1", field): value}))


def test_the_books_own_abilities_name_only_what_exists():
    check_tables(book := Rulebook({("spells", "spells", "bless", "range"): "10'"}))
    assert book.spells["bless"].range == "10'"
