import numpy as np
import pytest

from acks_desktop.campaign.records.journal.actions import roll
from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.dice import Cup, Hand, parse_dice, parse_faces
from acks_desktop.core.errors import Refusal


@pytest.mark.parametrize(
    ("rolls", "typed", "results", "shown"),
    [
        ("2d6", "9", [9], "9 on 2d6"),
        ("2d6", "5", [5], "5 on 2d6"),
        ("2d6+1", "4 5", [10], "4, 5"),
        ("d20 10d6", "17 35", [17, 35], "17, 35 on 10d6"),
        ("2d6 2d6", "5 9", [5, 9], "5 on 2d6, 9 on 2d6"),
        ("2d6 2d6", "=5 = 6", [5, 6], "5 on 2d6, 6 on 2d6"),
        ("1d10+1d4", "14", [14], "14 on 1d10+1d4"),
    ],
)
def test_a_total_stands_for_dice_that_are_added(rolls, typed, results, shown):
    cup = Cup(given=parse_faces(typed))
    assert [parse_dice(each).roll(cup) for each in rolls.split()] == results
    assert cup.shown() == shown
    assert all(1 <= face <= sides for face, sides in zip(cup.faces, cup.sides, strict=True))


@pytest.mark.parametrize("total", [1, 13])
def test_an_impossible_total_is_refused_beside_its_field(total):
    with pytest.raises(Refusal, match=f"2d6 cannot come to {total}. Type their total, from 2 to 12") as refused:
        Cup(given=Hand([total], "reaction")).total(2, 6)
    assert refused.value.field == "reaction"


def test_a_month_takes_a_total_too():
    dice = BulkDice(b"key", np.array([1, 2]), 6, {0: Hand([5]), 1: Hand([6, 6])})
    assert dice.throw(np.array([2, 2]))[0].tolist() == [5, 12]


def test_a_step_says_what_was_left_over_or_could_be_read_two_ways(campaign):
    with campaign.step("Roll") as tx:
        assert roll(tx, "2d6", [9, 3]) == (9, "9 on 2d6")
        cup = tx.free_cup([5, 6])
        assert cup.total(2, 6) == 11
        cup.total(2, 6)
    assert tx.outcome.warnings == [
        "5, 6 were read as one roll of 2d6. Type =5 for a total.",
        "1 real die was left over: 3.",
    ]
