import pytest

from acks_desktop.core.names import Matcher

NAMES = Matcher.of(
    (
        *("Fireball", "Flesh to Stone", "Hand Axe", "Knife", "Thief", "Torch", "Wolf", "Zombie", "Arbalest"),
        *("Giant Rat", "Sword +1", "Sword -1", "Ring of Fire Resistance", "Hold Person", "Hold Portal", "Fighter"),
    )
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fire ball", "Fireball"),
        ("Fire-Balls", "Fireball"),
        ("handaxes", "Hand Axe"),
        ("knives", "Knife"),
        ("Thieves", "Thief"),
        ("torches", "Torch"),
        ("wolves", "Wolf"),
        ("zombies", "Zombie"),
        ("Rat, Giant", "Giant Rat"),
        ("+1 sword", "Sword +1"),
        ("sword −1", "Sword -1"),
        ("fire resistance ring", "Ring of Fire Resistance"),
        ("Stone to Flesh", None),
        ("Sword +2", None),
        ("Theif", None),
        ("", None),
    ],
)
def test_the_same_words_are_the_same_name(typed, meant):
    assert NAMES.find(typed) == meant


def test_a_misspelling_is_mended_only_when_it_is_sure():
    assert [NAMES.match(each).key for each in ("Theif", "Arabalest", "Figther")] == ["Thief", "Arbalest", "Fighter"]
    assert [NAMES.match(each).key for each in ("Ring of Ice Resistance", "Sword +2", "Lighter")] == [None] * 3
    assert NAMES.hint("Ring of Ice Resistance") == " Did you mean Ring of Fire Resistance?"
    assert NAMES.hint("Paladin") == ""


def test_a_beginning_is_completed():
    assert NAMES.complete("hold p") == ["Hold Person", "Hold Portal"]
    assert NAMES.complete("port") == ["Hold Portal"]
