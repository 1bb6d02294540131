"""Dividing a realm's land, tier by tier, so that every realm and every domain is in one piece."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from acks_desktop.core.columns import Ints
from acks_desktop.rules.world.demographics import Fiefs, hexes_for
from acks_desktop.rules.world.lattice import Floats, Lattice

_SEATS_TRIED = 6


@dataclass(frozen=True, slots=True)
class Territories:
    holder: Ints  # for each hex, a row of the fiefs, or -1
    seat: Ints  # for each fief, a hex. Where there are more domains than hexes, they share


class Divider:
    """`cost` is what it takes to cross each hex, so borders tend to lie along hard country. Seats go by `appeal`."""

    def __init__(self, lattice: Lattice, fiefs: Fiefs, cost: Floats, appeal: Floats, density: int, most: int) -> None:
        self._lattice = lattice
        self._appeal = appeal
        self._density = density
        self._most = most
        self._hardship = cost
        self._cost = cost.tolist()
        self._families: list[int] = fiefs.families.tolist()
        self._weights: list[int] = fiefs.realm_families.tolist()
        self._vassals = fiefs.vassals()
        self._left = 0
        self._progress: Callable[[float], None] = lambda _: None
        self.result = Territories(np.full(lattice.size, -1), np.full(len(fiefs), -1))

    def divide(self, cells: list[int], rows: Sequence[int], progress: Callable[[float], None]) -> Territories:
        """Share some connected hexes among some realms."""
        self._progress = progress
        self._share(cells, rows)
        return self.result

    def _share(self, cells: list[int], rows: Sequence[int]) -> None:
        if len(cells) == 1:
            self.result.holder[cells[0]] = max(rows, key=self._weights.__getitem__)
            self._crowd(cells[0], rows)
        elif len(rows) == 1:
            self._settle(cells, rows[0])
        else:
            some = rows[: len(rows) // 2]
            others = rows[len(rows) // 2 :]
            share = sum(self._weights[row] for row in some) / sum(self._weights[row] for row in rows)
            for part, holders in zip(self._cut(cells, round(share * len(cells))), (some, others), strict=True):
                self._share(part, holders)

    def _crowd(self, cell: int, rows: Sequence[int]) -> None:
        for row in rows:
            self.result.seat[row] = cell
            self._crowd(cell, self._vassals[row])
        self._left += len(rows)

    def _settle(self, cells: list[int], row: int) -> None:
        vassals = self._vassals[row]
        own, rest = self._demesne(cells, row) if vassals else (cells, [])
        self.result.holder[own] = row
        self.result.seat[row] = own[int(self._appeal[own].argmax())]
        self._left += 1
        self._progress(self._left / len(self._weights))
        if vassals:
            self._share(rest, vassals)

    def _demesne(self, cells: list[int], row: int) -> tuple[list[int], list[int]]:
        """The lord's own land, round a good site near the middle, with any few hexes that it cuts off."""
        lattice = self._lattice
        size = min(hexes_for(self._families[row], self._density), self._most, len(cells) - 1)
        x = lattice.x[cells]
        y = lattice.y[cells]
        everything = set(cells)
        off_centre = np.hypot(x - x.mean(), y - y.mean())
        scores = self._appeal[cells] - 2.5 * off_centre / np.sqrt(len(cells))
        for place in np.argsort(-scores, kind="stable")[:_SEATS_TRIED].tolist():
            distance = np.hypot(x - x[place], y - y[place])
            for rank in (distance * np.sqrt(self._hardship[cells]), distance - 2 * off_centre):  # round it, or outward
                own = lattice.grow(cells[place], size, dict(zip(cells, rank.tolist(), strict=True)), everything)
                rest, *cut_off = lattice.patches(sorted(everything.difference(own)))
                own += [cell for patch in cut_off for cell in patch]
                if len(own) <= min(self._most, size * 3 // 2):
                    return own, rest
        return self._cut(cells, size)

    def _cut(self, cells: list[int], size: int) -> tuple[list[int], list[int]]:
        """Two connected parts, the first of about this size, each nearer than the other to one end of the land."""
        lattice = self._lattice
        everything = set(cells)
        if len(cells) == 2:
            return cells[:1], cells[1:]
        x, y = lattice.x[cells], lattice.y[cells]
        start = cells[int(np.hypot(x - x.mean(), y - y.mean()).argmax())]
        from_start = lattice.spread([start], self._cost, everything)[0]
        end = cells[int(np.hypot(x - lattice.x[start], y - lattice.y[start]).argmax())]
        from_end = lattice.spread([end], self._cost, everything)[0]
        order = sorted(from_start, key=lambda cell: round(from_start[cell] - from_end[cell], 6))
        size = min(max(size, 1), len(cells) - 1)
        near, *strays = lattice.patches(order[:size])
        far, *cut_off = lattice.patches(order[size:] + [cell for patch in strays for cell in patch])
        return near + [cell for patch in cut_off for cell in patch], far
