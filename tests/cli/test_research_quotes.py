import json

import pytest

FIELDS = ("cost_gp", "days", "target", "bonus", "chance")


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("spell --caster-level 11 --spell-level 4", (4000, 56, 8, 0, 0.65)),
        ("spell --caster-level 9 --spell-level 5 --new --int 13 --library 21,999", (5000, 70, 13, 1, 0.45)),
        ("spell --caster-level 14 --spell-level 1 --int 18 --library 100000 --engineering 1", (1000, 14, 3, 7, 0.85)),
        ("item --caster-level 9 --spell-level 3 --use charged --charges 20", (30_000, 120, 11, 0, 0.5)),
        (
            "item --caster-level 9 --spell-level 2 --use 1/turn --workshop 26000 --precious 10000",
            (33_000, 160, 10, 3, 0.7),
        ),
        ("item --caster-level 1 --spell-level 1 --use once --formula", (250, 3.5, 16, 0, 0.25)),
    ],
)
def test_a_quote(acks, words, figures):
    quoted = json.loads(acks("quote", *words.split(), "--json").stdout)
    assert tuple(quoted[field] for field in FIELDS) == figures


def test_a_quote_explains_itself_and_warns_of_a_broken_rule(acks):
    result = acks("quote", "spell", "--caster-level", 3, "--spell-level", 2, "--library", 100)
    assert "1,000 gp × spell level 2" in result.stdout
    assert ("caster of 5th level" in result.stderr, "library of 6,000 gp" in result.stderr) == (True, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("spell --caster-level 9 --spell-level 0", "from 1 to 9, not 0"),
        ("spell --caster-level 99 --spell-level 1", "from 1 to 14, not 99"),
        ("spell --caster-level 9 --spell-level 1 --library -5", "cannot be negative"),
        ("item --caster-level 9 --spell-level 1 --use charged --charges -3", "number of charges"),
        ("item --caster-level 9 --spell-level 1 --use charged", "give --charges"),
    ],
)
def test_nonsense_is_refused(acks, words, cause):
    assert cause in acks("quote", *words.split(), exits=1).stderr


@pytest.mark.parametrize(("level", "warned"), [(6, False), (7, True)])
def test_a_spell_above_the_lists_is_said_to_be_a_ritual(acks, level, warned):
    assert ("is a ritual" in acks("quote", "spell", "--caster-level", 11, "--spell-level", level).stderr) == warned
