"""A battle, round by round, in many runs at once: closing, shooting, charging, melee, morale and pursuit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints, Many
from acks_desktop.core.dice import Cup, Expression
from acks_desktop.core.money import WHOLE, share
from acks_desktop.core.schema import step_at
from acks_desktop.rules.war.blows import Ranks
from acks_desktop.rules.war.lineup import FACES, Lineup, Way, faces_of

UNDECIDED = -1
_FAR = 10**9
_KEPT = ("gap", "spirit", "tested", "volleys", "breaths", "is_open")


class Spirit(IntEnum):
    STEADY = 0
    RESOLUTE = 1
    WITHDRAWN = 2
    ROUTED = 3


_SPIRITS = {"retreating": Spirit.ROUTED, "withdrawing": Spirit.WITHDRAWN, "resolute": Spirit.RESOLUTE}


class Deed(NamedTuple):
    band: int
    way: Way
    felled: int


class MoraleRoll(NamedTuple):
    band: int
    men: int
    total: int
    spirit: Spirit


@dataclass
class Round:
    """What happened in the first run."""

    number: int
    initiative: list[int]
    gap: int = 0  # yards, at its end
    deeds: list[Deed] = field(default_factory=list)
    morale: list[MoraleRoll] = field(default_factory=list)


class Clash:
    """With a `cup`, initiative and morale are rolled from it, so that they can be real dice."""

    def __init__(self, lineup: Lineup, runs: int, seed: int | Sequence[int], cup: Cup | None = None) -> None:
        self.lineup = lineup
        self._chance = np.random.default_rng(seed)
        self._cup = cup
        self.ranks = Ranks(lineup, runs, self._chance)
        self.round = 0
        self.gap = self._chance.choice(faces_of(lineup.ground.yards), runs).clip(1)
        shape = self.ranks.men.shape
        self.spirit = np.zeros(shape, np.int64)
        self.tested = np.zeros(shape, np.int64)  # how many of the two causes for a morale roll have come
        self.volleys = np.tile(lineup.volleys, (runs, 1))
        self.breaths = np.tile(lineup.breaths, (runs, 1))
        self.is_open = np.zeros(shape, bool)
        self._has_acted = np.zeros(shape, bool)

    def saved(self) -> dict[str, Any]:
        """The first run, as JSON."""
        points = [self.ranks.points_of(company).tolist() for company in range(len(self.lineup.size))]
        kept = {name: getattr(self, name)[0].tolist() for name in _KEPT}
        return kept | {"round": self.round, "sizes": self.lineup.sizes, "points": points}

    def restore(self, saved: dict[str, Any]) -> None:
        """Every run goes on from there."""
        self.round = saved["round"]
        for name in _KEPT:
            getattr(self, name)[:] = saved[name]
        self.ranks.men[:] = [len(each) for each in saved["points"]]
        for company, points in enumerate(saved["points"]):
            self.ranks.points_of(company)[:] = points
        self.ranks.points[1:] = self.ranks.points[0]

    @property
    def standing(self) -> Ints:
        return self.ranks.men * (self.spirit < Spirit.WITHDRAWN)

    def by_side(self, by_company: Many) -> Ints:
        return np.add.reduceat(by_company, self.lineup.starts, axis=1)

    def by_band(self, by_company: Many) -> Ints:
        """Summed over the runs."""
        return np.bincount(self.lineup.band, by_company.sum(axis=0), len(self.lineup.bands)).astype(np.int64)

    @property
    def down(self) -> Ints:
        return self.lineup.size - self.ranks.men

    @property
    def is_going(self) -> Many:
        return self.by_side(self.standing).all(axis=1) & (self.round < self.lineup.book.war.battle.longest)

    @property
    def winner(self) -> Ints:
        """The side that alone still stands, in each run."""
        stands = self.by_side(self.standing) > 0
        return np.where(stands.sum(axis=1) == 1, stands.argmax(axis=1), UNDECIDED)

    def withdraw(self, side: int) -> None:
        self.spirit[(self.lineup.side == side) & (self.spirit < Spirit.WITHDRAWN)] = Spirit.WITHDRAWN

    def _steady_companies(self, band: int) -> list[int]:
        return [int(each) for each in np.flatnonzero((self.lineup.band == band) & (self.standing[0] > 0))]

    def foremost(self, band: int, most: int) -> list[int]:
        """The hit points of some of a band's standing men, in the first run, in the order that `fell` takes them."""
        companies = self._steady_companies(band)
        return [points for each in companies for points in self.ranks.points_of(each)[::-1].tolist()][:most]

    def fell(self, band: int, men: int) -> None:
        for company in self._steady_companies(band):
            lost = min(men, int(self.ranks.men[0, company]))
            self.ranks.men[0, company] -= lost
            men -= lost

    def fight(self) -> list[Round]:
        rounds = []
        while self.is_going.any():
            rounds.append(self.fight_round())
        return rounds

    def fight_round(self) -> Round:
        lineup = self.lineup
        is_going = self.is_going[:, None]
        self.round += 1
        dice = self._roll(lineup.book.combat.initiative, 2 * len(is_going)).reshape(-1, 2)
        initiative = dice + [host.initiative for host in lineup.hosts]
        told = Round(self.round, initiative[0].tolist())
        is_first = initiative >= initiative[:, ::-1]
        self._has_acted[:] = False
        self._act(is_first & is_going, is_first, told)
        self._act(~is_first & is_going, is_first, told)
        self.ranks.regenerate()
        self._test_morale(told)
        told.gap = int(self.gap[0])
        return told

    def _roll(self, dice: Expression, times: int) -> Ints:
        if self._cup:
            return np.array([dice.roll(self._cup) for _ in range(times)], np.int64)
        return faces_of(dice)[self._chance.integers(FACES, size=times)]

    def _act(self, has_turn: Many, is_first: Many, told: Round) -> None:
        """The sides whose turn it is move and strike. On the same number, they strike at once."""
        lineup = self.lineup
        side = lineup.side
        standing = self.standing
        self.is_open &= ~has_turn[:, side]
        is_ready = (standing > 0) & ~self._has_acted
        is_acting = is_ready & has_turn[:, side]
        ways = np.where(is_acting & (self.gap == 0)[:, None], Way.MELEE, Way.IDLE)
        if (self.gap > 0)[has_turn.any(axis=1)].any():
            ways = np.maximum(ways, self._close(has_turn, is_first, is_ready))
        is_breathing = (ways > Way.IDLE) & (ways < Way.BREATH) & (self.breaths > 0)
        ways[is_breathing] = Way.BREATH
        self.breaths -= is_breathing
        self.volleys -= ways >= Way.SHORT
        self._has_acted |= ways > Way.IDLE
        if not ways.any():
            return
        line = self._line(standing)
        room = self.by_side(line * lineup.on_one)[:, ::-1]
        strikers = np.where(ways >= Way.SHORT, standing, self._some_of(line, room))
        exposed = np.where((self.gap == 0)[:, None], line, standing)
        felled = self.ranks.strike(ways, strikers, exposed, self.is_open)
        if len(ways) == 1:
            by_band = self.by_band(np.bincount(lineup.owner, felled, len(side))[None])
            used = {int(band): Way(way) for band, way in zip(lineup.band, ways[0], strict=True) if way}
            told.deeds += [Deed(band, way, int(by_band[band])) for band, way in used.items()]

    def _close(self, has_turn: Many, is_first: Many, is_ready: Many) -> Ints:
        """While the lines are apart, archers shoot and the rest run in. Gives how each company fights."""
        lineup = self.lineup
        side = lineup.side
        standing = self.standing
        gap = self.gap[:, None]
        is_walled = lineup.ground.is_walled
        reach = (gap[..., None] > lineup.ranges).sum(axis=2)
        can_shoot = (self.volleys > 0) & (reach < lineup.ranges.shape[1])
        stands_off = lineup.is_archer & (self.volleys > 0)
        is_moving = (standing > 0) & ~(stands_off & can_shoot) & (lineup.run > 0)
        run = np.minimum.reduceat(np.where(is_moving, lineup.run, _FAR), lineup.starts, axis=1) % _FAR
        run[:, 1] *= not is_walled
        would_close = self.by_side(standing * ~stands_off) > 0
        can_charge = would_close & (gap <= run)
        men = self.by_side(standing)
        are_spears = 2 * self.by_side(standing * lineup.has_spears) > men
        are_horse = 2 * self.by_side(standing * lineup.is_mounted) > men
        is_braced = are_spears & (are_horse & can_charge)[:, ::-1]
        is_free = has_turn & (gap > 0) & ~is_braced
        charges = is_free & can_charge
        is_charged = charges[:, ::-1] & ~charges

        is_shooting = is_ready & is_free[:, side] & can_shoot & (stands_off | (run == 0)[:, side])
        ways = np.where(is_shooting, Way.SHORT + reach, Way.IDLE)
        self._has_acted |= (is_free & (run > 0))[:, side]
        is_charging = is_ready & charges[:, side] & ~is_shooting
        ways[is_charging] = Way.MELEE if is_walled else Way.CHARGE
        self.is_open |= is_charging & (not is_walled)
        awaits = is_charged[:, side] & (standing > 0) & ~self._has_acted & ~is_shooting
        ways[awaits & (lineup.has_spears | is_first[:, side])] = Way.MELEE
        ways[awaits & (self.volleys > 0)] = Way.SHORT
        ways[awaits & lineup.has_spears & is_first[:, side] & (not is_walled)] = Way.SET

        bowshot = np.minimum.reduceat(np.where(is_moving, lineup.ranges[:, -1], _FAR), lineup.starts, axis=1)
        nearest = np.where(would_close, lineup.book.combat.melee_distance, bowshot)
        advance = (is_free * np.clip(gap - nearest, 0, run)).sum(axis=1)
        closer = np.maximum(self.gap - advance, np.minimum(self.gap, lineup.book.combat.melee_distance))
        self.gap = np.where(charges.any(axis=1), 0, closer)
        return ways

    def _line(self, standing: Ints) -> Ints:
        """Those who fill the frontage. Archers take only the room that the rest leave."""
        room = np.full((len(standing), 2), self.lineup.ground.frontage)
        foremost = self._some_of(standing * ~self.lineup.is_archer, room)
        return foremost + self._some_of(standing * self.lineup.is_archer, room - self.by_side(foremost))

    def _some_of(self, men: Ints, most: Ints) -> Ints:
        """No more than so many of each side, taken from its companies in proportion."""
        side = self.lineup.side
        totals = self.by_side(men)
        if (totals <= most).all():
            return men
        wanted = np.minimum(totals, most)[:, side]
        whole = totals.clip(1)[:, side]
        ends = np.cumsum(men, axis=1) - side * totals[:, :1]
        luck = (self._chance.random((len(men), 1)) * whole).astype(np.int64)
        taken: Ints = (ends * wanted + luck) // whole - ((ends - men) * wanted + luck) // whole
        return taken

    def _test_morale(self, told: Round) -> None:
        """At a company's first losses, at half of it or of its army, and each round once the army wavers."""
        lineup = self.lineup
        rules = lineup.book.war.battle
        morale = lineup.book.combat.morale
        side = lineup.side
        standing = self.standing
        whole = self.by_side((lineup.size * lineup.weight)[None])
        strength = self.by_side(standing * lineup.weight)
        lost = (1 - strength / whole).round(6)[:, side]
        has_bled = self.down * WHOLE >= lineup.size * rules.first_losses
        heavy = rules.heavy_losses / WHOLE
        causes = np.where((self.down >= lineup.size * heavy) | (lost >= heavy), 2, has_bled)
        new = (causes - self.tested).clip(0)
        self.tested += new
        is_due = (new > 0) | (lost * WHOLE > rules.wavers_at)
        is_due &= (self.spirit == Spirit.STEADY) & (standing > 0) & ~lineup.is_fearless & self.is_going[:, None]
        has_odds = (strength >= rules.odds * strength[:, ::-1]).astype(np.int64)
        sway = (has_odds - has_odds[:, ::-1])[:, side] * rules.odds_morale
        modifiers = lineup.morale + sway + ((new > 1) & has_bled) * morale.both_at_once
        totals = self._roll(morale.roll, int(is_due.sum())) + modifiers[is_due]
        results, places = np.unique(totals, return_inverse=True)
        lowest = min(morale.results)
        spirits = [step_at(morale.results, max(lowest, total)).inflicts for total in results.tolist()]
        self.spirit[is_due] = np.array([_SPIRITS.get(each, Spirit.STEADY) for each in spirits], np.int64)[places]
        for company, total in zip(np.flatnonzero(is_due[0]), totals, strict=False):
            spirit = Spirit(self.spirit[0, company])
            told.morale.append(MoraleRoll(int(lineup.band[company]), int(standing[0, company]), int(total), spirit))

    def prisoners(self) -> Ints:
        """Of the beaten. The routed are caught by those who are as fast, and the withdrawn only by the faster."""
        lineup = self.lineup
        winner = self.winner[:, None]
        fleeing: Ints = self.ranks.men * ((winner != UNDECIDED) & (winner != lineup.side))
        if lineup.ground.is_walled:
            return fleeing * lineup.side
        standing = self.standing
        is_faster = lineup.run[:, None] > lineup.run
        is_as_fast = lineup.run[:, None] >= lineup.run
        pursuers = np.where(self.spirit == Spirit.ROUTED, standing @ is_as_fast, standing @ is_faster)
        caught: Ints = (
            share(pursuers, lineup.book.war.battle.caught) * fleeing // fleeing.sum(axis=1, keepdims=True).clip(1)
        )
        return np.minimum(fleeing, caught)
