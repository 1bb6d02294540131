"""A rectangle of hexes as a graph. A hex is an index: its column times the number of rows, plus its row."""

import heapq
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from acks_desktop.core.hexes import ROOT3, Cell, Grid

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def stream(seed: int, purpose: str) -> np.random.Generator:
    """Each purpose has its own numbers, so that another size of realm leaves the land as it was."""
    return np.random.default_rng([seed % 2**64, *purpose.encode()])


class Lattice:
    def __init__(self, grid: Grid, first: Cell, columns: int, rows: int) -> None:
        self.grid = grid
        self.first = first
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.col, self.row = np.divmod(np.arange(self.size), rows)
        line, along = (self.row + first[1], self.col) if grid.pointy else (self.col + first[0], self.row)
        shifted = line % 2 != grid.shift_even
        across, down = (line - line[0]) * ROOT3 / 2, along + shifted / 2
        self.x, self.y = (down, across) if grid.pointy else (across, down)  # a hex is 1 wide
        self.around = np.empty((self.size, 6), np.intp)  # off the edge, a hex is its own neighbour
        for parity in (0, 1):
            lines = np.flatnonzero(line % 2 == parity)
            for side, (right, lower) in enumerate(np.subtract(grid.neighbours((parity, parity)), parity)):
                col, row = self.col[lines] + right, self.row[lines] + lower
                inside = (col >= 0) & (col < columns) & (row >= 0) & (row < rows)
                self.around[lines, side] = np.where(inside, col * rows + row, lines)
        self.rim: Mask = (self.around == np.arange(self.size)[:, None]).any(axis=1)

    @cached_property
    def touching(self) -> list[list[int]]:
        return self.around.tolist()

    def cell(self, index: int) -> Cell:
        col, row = divmod(int(index), self.rows)
        return col + self.first[0], row + self.first[1]

    def index(self, cell: Cell) -> int | None:
        col, row = cell[0] - self.first[0], cell[1] - self.first[1]
        return col * self.rows + row if 0 <= col < self.columns and 0 <= row < self.rows else None

    def mask(self, cells: Iterable[int]) -> Mask:
        marked = np.zeros(self.size, np.bool_)
        marked[list(cells)] = True
        return marked

    def beside(self, mask: Mask) -> Mask:
        return mask[self.around].any(axis=1)  # type: ignore[return-value]

    def blurred(self, values: Floats | Mask, times: int) -> Floats:
        smooth = values.astype(np.float64)
        for _ in range(times):
            smooth = (smooth + smooth[self.around].sum(axis=1)) / 7
        return smooth

    def crow_flies(self, index: int) -> Floats:
        return np.hypot(self.x - self.x[index], self.y - self.y[index])  # type: ignore[no-any-return]

    def steps_from(self, mask: Mask) -> Floats:
        """How many hexes each is from the nearest of some. With none, all are as far as the map is wide."""
        steps = np.where(mask, 0.0, -1.0)
        front = np.flatnonzero(mask)
        step = 0
        while len(front):
            step += 1
            reached = self.around[front].ravel()
            front = np.unique(reached[steps[reached] < 0])
            steps[front] = step
        return np.where(steps < 0, max(self.columns, self.rows), steps)

    def spread(
        self, starts: Iterable[int], cost: Sequence[float], within: Container[int]
    ) -> tuple[dict[int, float], dict[int, int]]:
        """The cheapest way from any start to each hex, nearest first: its cost, and the hex that it comes by."""
        heap = [(0.0, start, start) for start in sorted(starts)]
        seen = {start for _, start, _ in heap}
        touching = self.touching
        far: dict[int, float] = {}
        back: dict[int, int] = {}
        while heap:  # only entering a hex costs, so the first way found to it is the cheapest
            distance, here, came_by = heapq.heappop(heap)
            far[here] = distance
            back[here] = came_by
            for there in touching[here]:
                if there not in seen and there in within:
                    seen.add(there)
                    heapq.heappush(heap, (distance + cost[there], there, here))
        return far, back

    def grow(
        self, start: int, size: int, rank: Sequence[float] | Mapping[int, float], within: Container[int]
    ) -> list[int]:
        """A connected patch that always takes the neighbour of lowest rank. It is smaller if it runs out of room."""
        heap = [(0.0, start)]
        seen = {start}
        patch: list[int] = []
        while heap and len(patch) < size:
            patch.append(heapq.heappop(heap)[1])
            for there in self.touching[patch[-1]]:
                if there not in seen and there in within:
                    seen.add(there)
                    heapq.heappush(heap, (rank[there], there))
        return patch

    def patches(self, cells: Iterable[int] | Mask) -> list[list[int]]:
        """The connected parts of some hexes, the largest first."""
        listed = np.flatnonzero(cells).tolist() if isinstance(cells, np.ndarray) else list(cells)
        left = set(listed)
        touching = self.touching
        found = []
        for start in listed:
            if start in left:
                left.remove(start)
                patch = [start]
                for here in patch:
                    for there in touching[here]:
                        if there in left:
                            left.remove(there)
                            patch.append(there)
                found.append(patch)
        return sorted(found, key=len, reverse=True)
