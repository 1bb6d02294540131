"""The likely end of a battle, from many runs of it."""

from typing import Any, NamedTuple

import numpy as np

from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.war.battle import Clash
from acks_desktop.rules.war.lineup import Lineup

RULE = "Battles"
USUAL_RUNS = 200
MOST_RUNS = 100_000
MOST_LIVES = 200_000_000  # men on both sides, times runs
_LIVES_AT_ONCE = 4_000_000
_RUNS_AT_ONCE = 2000


class Odds(NamedTuple):
    """Each pair is of the attackers and the defenders. Losses are those struck down, dead or wounded."""

    runs: int
    wins: list[float]
    losses: list[float]
    prisoners: list[float]
    band_losses: list[float]


def battle_odds(lineup: Lineup, runs: int = USUAL_RUNS, seed: int = 0, saved: dict[str, Any] | None = None) -> Odds:
    men = int(lineup.size.sum())
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"The number of runs must be from 1 to {MOST_RUNS:,}.")
    if men * runs > MOST_LIVES:
        raise Refusal(f"A battle of {figure(men)} can be run at most {MOST_LIVES // men:,} times.")
    batches = max(divide_up(men * runs, _LIVES_AT_ONCE), divide_up(runs, _RUNS_AT_ONCE))
    sums = []
    for batch in range(batches):
        clash = Clash(lineup, (runs + batch) // batches, [seed % 2**64, batch])
        if saved:
            clash.restore(saved)
        clash.fight()
        wins = (clash.winner[:, None] == [0, 1]).sum(axis=0)
        losses, prisoners = (clash.by_side(each).sum(axis=0) for each in (clash.down, clash.prisoners()))
        sums.append((wins, losses, prisoners, clash.by_band(clash.down)))
    return Odds(runs, *((np.sum(each, axis=0) / runs).tolist() for each in zip(*sums, strict=True)))


def affordable_runs(lineup: Lineup) -> int:
    """As many as the window can wait for. A great battle varies less, and needs fewer."""
    return max(5, min(USUAL_RUNS, _LIVES_AT_ONCE // 4 // int(lineup.size.sum())))


def explain_odds(odds: Odds, lineup: Lineup) -> list[Line]:
    """Each side's chance, and then its likely losses."""
    runs = f"over {count(odds.runs, 'run')} of the whole battle"
    chances = []
    losses = []
    for side, host in enumerate(lineup.hosts):
        why = f"It alone held the field in {round(odds.wins[side] * odds.runs)}, {runs}."
        chances.append(Line(f"{host.name} wins", round(100 * odds.wins[side]), Unit.PERCENT, why, RULE))
        parts = tuple(
            Line(band.name, round(lost), Unit.PLAIN, f"of {figure(band.men)}")
            for band, lost, own in zip(lineup.bands, odds.band_losses, lineup.band_sides, strict=True)
            if own == side
        )
        why = f"The mean of the dead and wounded, {runs}. About {round(odds.prisoners[side]):,} more are taken."
        losses.append(Line(f"{host.name} loses", round(odds.losses[side]), Unit.PLAIN, why, RULE, parts=parts))
    return chances + losses
