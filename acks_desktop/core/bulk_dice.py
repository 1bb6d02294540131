"""Keyed dice for many subjects at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from acks_desktop.core.columns import Ints
from acks_desktop.core.dice import Hand

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's output function."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@dataclass(frozen=True, slots=True)
class Faces:
    """Those of every row, end to end."""

    all: NDArray[np.uint8]
    starts: Ints
    counts: Ints

    def of(self, row: int) -> list[int]:
        start = self.starts[row]
        faces: list[int] = self.all[start : start + self.counts[row]].tolist()
        return faces


class BulkDice:
    """A row of dice for each subject, each die a hash of the key, the subject and its place in the row.

    Real dice, by row, are used first. A die has at most 255 sides, so that a face fits in a byte.
    """

    def __init__(
        self,
        key: bytes,
        subjects: Ints,
        sides: int,
        given: Mapping[int, Hand],
        of_parts: Mapping[str, Mapping[int, Hand]] | None = None,
    ) -> None:
        salt = np.uint64(int.from_bytes(blake2b(key, digest_size=8).digest()))
        self.sides = sides
        self._seeds = _mix(salt + subjects.astype(np.uint64) * _GOLDEN)
        self._rolled = np.zeros(len(subjects), np.int64)
        self._given = given
        self._of_whole = given
        self._of_parts = of_parts or {}
        self._part_starts: dict[str, Ints] = {}
        self._due: dict[int, list[int]] = {}  # the real faces of the sum that is being thrown, the last first
        self._log: list[tuple[Ints, Ints, Ints]] = []

    @classmethod
    def showing(cls, faces: Sequence[int], sides: int) -> "BulkDice":
        """One row, whose faces are known."""
        return cls(b"", np.zeros(1, np.int64), sides, {0: Hand(faces)})

    def roll(self, rows: Ints) -> Ints:
        """The next die of each of these rows, which are in order."""
        places = self._rolled[rows]
        bits = _mix(self._seeds[rows] + (places + 1).astype(np.uint64) * _GOLDEN)
        faces = (bits % np.uint64(self.sides)).astype(np.int64) + 1
        for row, hand in self._given.items():
            at = int(np.searchsorted(rows, row))
            due = self._due.get(row)
            if at < len(rows) and rows[at] == row and (due or hand):
                faces[at] = due.pop() if due else hand.take_face(self.sides)
        self._rolled[rows] += 1
        self._log.append((rows, places, faces))
        return faces

    def begin(self, part: str) -> None:
        """Name the dice that follow, so that they can be shown apart, and have real dice of their own."""
        self._part_starts[part] = self._rolled.copy()
        self._given = {**self._of_whole, **self._of_parts.get(part, {})}

    def parts(self, row: int) -> dict[str, slice]:
        """Where each is among a row's faces."""
        starts = [int(each[row]) for each in self._part_starts.values()]
        return dict(zip(self._part_starts, map(slice, starts, [*starts[1:], None]), strict=False))

    def throw(self, dice: Ints, *, open_ended: bool = False) -> tuple[Ints, Ints]:
        """Roll so many dice in each row. Gives their sums, and how many showed the top face.

        If it is open-ended, each top face is rolled again. If not, a real total can stand for a row's faces.
        """
        for row, hand in self._given.items():
            if hand and not open_ended:
                self._due[row] = hand.take_sum([self.sides] * int(dice[row]))[::-1]
        left = dice.astype(np.int64)
        sums = np.zeros(len(dice), np.int64)
        tops = np.zeros(len(dice), np.int64)
        rows = np.flatnonzero(left)
        while len(rows):
            faces = self.roll(rows)
            sums[rows] += faces
            tops[rows] += faces == self.sides
            left[rows] -= faces != self.sides if open_ended else 1
            rows = rows[left[rows] > 0]
        return sums, tops

    def faces(self) -> Faces:
        """Every face so far."""
        starts = np.cumsum(self._rolled) - self._rolled
        flat = np.zeros(self._rolled.sum(), np.uint8)
        for rows, places, faces in self._log:
            flat[starts[rows] + places] = faces
        return Faces(flat, starts, self._rolled.copy())
