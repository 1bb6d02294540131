from collections import Counter

import numpy as np
import pytest

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.dice import Cup, Hand, dice_key, parse_dice, parse_faces
from acks_desktop.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6+1", [4, 5, 2], 12),
        ("d20", [17], 17),
        ("2D6 - 1d4 − 2", [6, 5, 3], 6),
        ("d%", [100], 100),
        ("3d6x10", [1, 2, 3], 60),
        ("(1d4+1)*10", [4], 50),
        ("1d4+1x10", [4], 50),  # as the book prints it
    ],
)
def test_an_expression_adds_up_its_faces(text, faces, total):
    assert parse_dice(text).roll(Cup(given=faces)) == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10001d6", "at most 10,000"),
        ("6000d6+6000d6", "at most 10,000"),
        ("999999999999d999999", "at most 10,000"),
        ("1d10001", "sides"),
        ("1d0", "sides"),
        ("0d6", "at least one die"),
        ("", "not a dice roll"),
        ("3d6+", "not a dice roll"),
        ("3 6", "not a dice roll"),
        ("__import__('os')", "not a dice roll"),
    ],
)
def test_absurd_dice_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(text)


def test_a_key_gives_the_same_dice_and_any_other_key_different_ones():
    def faces(*key):
        cup = Cup(dice_key(*key))
        cup.total(40, 20)
        return tuple(cup.faces)

    assert faces(1, 2, "a", 3) == faces(1, 2, "a", 3)
    keys = [(1, 2, "a", 3), (9, 2, "a", 3), (1, 9, "a", 3), (1, 2, "b", 3), (1, 2, "a", 9)]
    assert len({faces(*key) for key in keys}) == 5


@pytest.mark.parametrize("real", [1, 16, 19])
def test_real_dice_do_not_shift_the_rest_of_a_roll(real):
    rolled = Cup(b"key")
    mixed = Cup(b"key", [1] * real)
    rolled.total(40, 6)
    for _ in range(40):
        mixed.roll(6)
    assert mixed.faces == [1] * real + rolled.faces[real:]


def test_faces_are_even_across_subjects():
    seen = Counter(Cup(dice_key(0, 0, "fair", subject)).roll(6) for subject in range(60_000))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(abs(times - 10_000) < 370 for times in seen.values())  # four standard deviations


def test_a_real_die_must_be_possible():
    with pytest.raises(Refusal, match="A d6 cannot show 7"):
        Cup(given=parse_faces("7")).roll(6)


def test_bulk_dice_roll_evenly_and_no_row_depends_on_another():
    bulk_dice = BulkDice(b"key", np.arange(30_000), 6, {})
    bulk_dice.throw(np.full(30_000, 2))
    faces = bulk_dice.faces()
    pairs = Counter(bytes(faces.of(row)) for row in range(30_000))
    assert len(pairs) == 36
    assert all(abs(times - 30_000 / 36) < 115 for times in pairs.values())  # four standard deviations
    few = BulkDice(b"key", np.array([7, 4000]), 6, {0: Hand([6, 1])})
    few.throw(np.array([2, 2]))
    assert [few.faces().of(row) for row in (0, 1)] == [[6, 1], faces.of(4000)]
