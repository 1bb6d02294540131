"""Every man's hit points in many runs of one battle, and the blows that land on them.

Only a hit costs any work: how many of a company hit is one binomial draw, and each hit then finds its own man.
"""

import numpy as np

from acks_desktop.core.columns import Ints, Many
from acks_desktop.rules.war.lineup import FACES, Lineup


class Ranks:
    """`men` has a row for each run and a column for each company. Its living come first in a company's `points`."""

    def __init__(self, lineup: Lineup, runs: int, chance: np.random.Generator) -> None:
        self._lineup = lineup
        self._chance = chance
        self.men = np.tile(lineup.size, (runs, 1))
        rolled = [
            faces[chance.integers(FACES, size=(runs, sum(sizes)), dtype=np.int16)]
            for faces, sizes in zip(lineup.points, lineup.sizes, strict=True)
        ]
        self.points = np.hstack(rolled)
        self._firsts = (np.cumsum(self.men) - self.men.ravel()).reshape(self.men.shape)
        self._claims = np.zeros(self.points.size, np.int32)

    def points_of(self, company: int) -> Many:
        """Of its living, in the first run."""
        first = self._firsts[0, company]
        return self.points[0, first : first + self.men[0, company]]

    def regenerate(self) -> None:
        lineup = self._lineup
        for company in np.flatnonzero(lineup.regenerates):
            first = self._firsts[0, company]
            points = self.points[:, first : first + lineup.size[company]]
            mended = np.minimum(points + lineup.regenerates[company], int(lineup.usual_points[company]))
            points[:] = np.maximum(points, mended)

    def strike(self, ways: Ints, strikers: Ints, exposed: Ints, is_open: Many) -> Ints:
        """So many of each company attack in its way, at the enemy's exposed. Gives how many each attack felled.

        Throws are first made at the best chance that an attack has, and a hit on a harder target may then miss.
        A man takes one hit in each pass, so that none is wasted on the dead. Cleaves join the next pass.
        """
        lineup = self._lineup
        chance = self._chance
        companies = len(lineup.size)
        throws = strikers[:, lineup.owner] * (ways[:, lineup.owner] == lineup.way) * lineup.times
        is_any_open = bool(is_open.any())
        best = (lineup.hits_if_open if is_any_open else lineup.hits).max(axis=1)
        runs, attacks = np.nonzero(throws)
        hits = chance.binomial(throws[runs, attacks], best[attacks])
        enemy = np.repeat(2 * runs + 1 - lineup.side[lineup.owner[attacks]], hits)  # a run and a side in one number
        attack = np.repeat(attacks, hits)
        cleaves = lineup.cleaves[attack]
        felled = np.zeros(len(best), np.int64)
        while len(attack):
            exposed = np.minimum(exposed, self.men)
            widths = np.add.reduceat(exposed, lineup.starts, axis=1).ravel()
            width = widths[enemy]
            if not width.all():
                enemy, attack, cleaves = enemy[width > 0], attack[width > 0], cleaves[width > 0]
                width = widths[enemy]
            place = (np.cumsum(widths) - widths)[enemy] + (chance.random(len(attack)) * width).astype(np.int64)
            ends = np.cumsum(exposed)
            cell = np.searchsorted(ends, place, "right")
            pair = attack * companies + cell % companies
            needed = lineup.hits.ravel()[pair]
            if is_any_open:
                needed = np.where(is_open.ravel()[cell], lineup.hits_if_open.ravel()[pair], needed)
            order = np.arange(len(place), dtype=np.int32)
            self._claims[place] = order
            is_first = self._claims[place] == order
            landed = np.flatnonzero(is_first & (chance.random(len(place), np.float32) * best[attack] < needed))
            struck = cell[landed]
            man = (self._firsts.ravel() - ends + exposed.ravel())[struck] + place[landed]
            fatal = landed[self._wound(man, struck, attack[landed], pair[landed])]
            felled += np.bincount(attack[fatal], minlength=len(best))
            cleaving = fatal[cleaves[fatal] > 0]
            cleaving = cleaving[chance.random(len(cleaving)) < best[attack[cleaving]]]
            cleaves[cleaving] -= 1
            again = np.concatenate([np.flatnonzero(~is_first & (needed > 0)), cleaving])
            enemy, attack, cleaves = enemy[again], attack[again], cleaves[again]
        return felled

    def _wound(self, man: Ints, cell: Ints, attack: Ints, pair: Ints) -> Many:
        """Gives which of them fell."""
        lineup = self._lineup
        chance = self._chance
        points = self.points.ravel()
        damage = lineup.damage[attack * FACES + chance.integers(FACES, size=len(man), dtype=np.int16)]
        if lineup.halves.any():
            damage >>= chance.random(len(man)) < lineup.halves.ravel()[pair]
        left = points[man] - damage
        if lineup.fells.any():
            left[chance.random(len(man)) < lineup.fells.ravel()[pair]] = 0
        points[man] = left
        fell = left <= 0
        self._close_ranks(man[fell], cell[fell])
        return fell

    def _close_ranks(self, fallen: Ints, cell: Ints) -> None:
        """The last of each company step into the places of its fallen."""
        points = self.points.ravel()
        lost = np.bincount(cell, minlength=self.men.size)
        self.men -= lost.reshape(self.men.shape)
        ends = (self._firsts + self.men).ravel()
        rear = np.repeat(ends - np.cumsum(lost) + lost, lost) + np.arange(len(fallen))
        points[np.sort(fallen[fallen < ends[cell]])] = points[rear[points[rear] > 0]]
