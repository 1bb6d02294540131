"""The lines that go round squares of floor. All are in squares, with the origin at a square's top left corner."""

from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise
from math import cos, sin, tau
from zlib import crc32

from acks_desktop.rules.floor_plans.plan import Edge, Square

Point = tuple[float, float]
Stroke = list[Point]
_WOBBLE = 0.2
_CIRCLE_POINTS = 48


def noise(*key: float) -> float:
    """From 0 to 1, and always the same for one key."""
    return (crc32(repr(key).encode()) * 2654435761 % 2**32) / 2**32


def loops_round(squares: Collection[Square]) -> list[list[Square]]:
    """Each as the corners that it passes, with the floor on its right."""
    onward: dict[Square, list[Square]] = defaultdict(list)
    for x, y in squares:
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for other, (start, end) in zip(
            [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)], pairwise(corners), strict=True
        ):
            if other not in squares:
                onward[start].append(end)
    loops = []
    for first in sorted(onward):
        while onward[first]:
            loop = [first, onward[first].pop()]
            while loop[-1] != first:
                loop.append(_turn_right(loop[-2], loop[-1], onward[loop[-1]]))
            loops.append(loop[:-1])
    return loops


def _turn_right(before: Square, corner: Square, ways: list[Square]) -> Square:
    """Where two squares touch only at a corner, that keeps them apart."""
    right = (corner[0] - (corner[1] - before[1]), corner[1] + (corner[0] - before[0]))
    return ways.pop(ways.index(right) if right in ways else 0)


def straight(loop: list[Square]) -> Stroke:
    """Only the corners at which it turns."""
    around = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
    return [corner for before, corner, after in around if before[0] != after[0] and before[1] != after[1]]


def rocky(loop: list[Square], pinned: Collection[Square]) -> Stroke:
    """Wavering and rounded, but for the corners that meet masonry."""
    points = [
        ((x, y), True) if (x, y) in pinned else ((x + _shake(x, y, 0), y + _shake(x, y, 1)), False) for x, y in loop
    ]
    for _ in range(2):
        cut: list[tuple[Point, bool]] = []
        for (before, _), (point, is_pinned), (after, _) in zip(
            [points[-1], *points], points, [*points[1:], points[0]], strict=False
        ):
            cut += [(point, True)] if is_pinned else [(_toward(point, before), False), (_toward(point, after), False)]
        points = cut
    return [point for point, _ in points]


def _shake(*key: int) -> float:
    return (noise(*key) * 2 - 1) * _WOBBLE


def _toward(point: Point, other: Point) -> Point:
    return point[0] * 0.76 + other[0] * 0.24, point[1] * 0.76 + other[1] * 0.24


def ellipse(x: float, y: float, across: float, down: float, points: int = _CIRCLE_POINTS) -> Stroke:
    return [(x + across * cos(tau * each / points), y + down * sin(tau * each / points)) for each in range(points)]


def line_of(edge: Edge) -> tuple[Square, Square]:
    """The corners at the ends of the side that two squares share."""
    (left, _), (x, y) = edge
    return (x, y), ((x + 1, y) if left == x else (x, y + 1))


def box_on(edge: Edge, length: float, depth: float) -> Stroke:
    """A rectangle centred on that side."""
    (x, y), (end, _) = line_of(edge)
    is_level = end != x
    middle = (x + 0.5, y) if is_level else (x, y + 0.5)
    across, down = (length / 2, depth / 2) if is_level else (depth / 2, length / 2)
    return [(middle[0] + across * i, middle[1] + down * j) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
