"""A drawing as shapes and words, which a PDF and an SVG file both write out. It knows nothing of what it shows.

Distances run right and down, and angles are degrees clockwise.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from math import cos, radians, sin
from typing import NamedTuple
from xml.etree import ElementTree

Point = tuple[float, float]
Step = Sequence[float]  # a point to go straight to, or a cubic curve's two control points and its end
Run = Sequence[Step]  # from its first point


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def outline(self) -> Run:
        return closed(
            [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]
        )

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Face(StrEnum):
    PLAIN = auto()
    ITALIC = auto()
    BOLD = auto()
    CAPITALS = auto()  # small ones, spaced


class Shape(NamedTuple):
    runs: Sequence[Run]
    fill: str = ""
    stroke: str = ""
    width: float = 1
    fill_opacity: float = 1
    stroke_opacity: float = 1
    dashes: Sequence[float] = ()  # in widths


class Words(NamedTuple):
    """One line, centred on the point of its baseline."""

    at: Point
    text: str
    size: float
    colour: str
    face: Face = Face.PLAIN
    angle: float = 0
    halo: str = ""


class Picture(NamedTuple):
    png: bytes
    box: Box


class Stamps(NamedTuple):
    """Some marks, written once and shown at many points."""

    marks: Sequence[Shape | Picture]
    points: Sequence[Point]


class Clipped(NamedTuple):
    within: Sequence[Run]
    marks: Sequence["Mark"]


Mark = Shape | Words | Picture | Stamps | Clipped


class Figure(NamedTuple):
    box: Box
    marks: Sequence[Mark]
    unit: float = 1  # points, on paper


def closed(points: Sequence[Point]) -> Run:
    return [*points, points[0]]


def bend(start: Point, control: Point, end: Point) -> Step:
    """A quadratic curve, as the cubic one that is the same."""
    first, second = ([(each[axis] + 2 * control[axis]) / 3 for axis in (0, 1)] for each in (start, end))
    return (*first, *second, *end)


def circle(centre: Point, radius: float) -> Run:
    x, y = centre
    pull = 0.5523 * radius
    return [
        (x + radius, y),
        (x + radius, y + pull, x + pull, y + radius, x, y + radius),
        (x - pull, y + radius, x - radius, y + pull, x - radius, y),
        (x - radius, y - pull, x - pull, y - radius, x, y - radius),
        (x + pull, y - radius, x + radius, y - pull, x + radius, y),
    ]


def turned(point: Point, angle: float) -> Point:
    along, across = cos(radians(angle)), sin(radians(angle))
    return point[0] * along - point[1] * across, point[0] * across + point[1] * along


def placed(run: Run, about: Point, scale: float, angle: float, at: Point) -> Run:
    """Scaled and turned about one point, which then goes to another."""

    def moved(step: Step) -> Iterator[float]:
        for x, y in zip(step[::2], step[1::2], strict=True):
            right, down = turned(((x - about[0]) * scale, (y - about[1]) * scale), angle)
            yield from (at[0] + right, at[1] + down)

    return [tuple(moved(step)) for step in run]


def chained(segments: Iterable[tuple[Point, Point]]) -> list[list[Point]]:
    """Each segment joined to one that starts where it ends."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for start, end in segments:
        onward[round(start[0], 2), round(start[1], 2)].append((round(end[0], 2), round(end[1], 2)))
    runs = []
    for first, ends in onward.items():
        while ends:
            run = [first]
            while onward.get(run[-1]):
                run.append(onward[run[-1]].pop())
            runs.append(run)
    return runs


def _runs(data: str) -> list[Run]:
    runs: list[list[Step]] = []
    for command, listed in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        figures = [float(each) for each in listed.replace(",", " ").split()]
        if command == "M":
            runs.append([])
        if command == "Z":
            runs[-1].append(runs[-1][0])
        elif command == "Q":
            x, y = runs[-1][-1][-2:]
            runs[-1].append(bend((x, y), (figures[0], figures[1]), (figures[2], figures[3])))
        else:
            runs[-1].append(figures)
    return list(runs)


def _shapes(element: ElementTree.Element, inherited: dict[str, str]) -> Iterator[Shape]:
    given = inherited | element.attrib
    for child in element:
        yield from _shapes(child, given)
    if "d" in element.attrib:
        runs = _runs(given["d"])
    elif "r" in element.attrib:
        runs = [circle((float(given["cx"]), float(given["cy"])), float(given["r"]))]
    else:
        return
    if turn := re.fullmatch(r"rotate\((\S+) (\S+) (\S+)\)", given.get("transform", "")):
        pivot = float(turn[2]), float(turn[3])
        runs = [placed(run, pivot, 1, float(turn[1]), pivot) for run in runs]
    yield Shape(
        runs,
        fill=given.get("fill", "").replace("none", ""),
        stroke=given.get("stroke", "").replace("none", ""),
        width=float(given.get("stroke-width", 1)),
        fill_opacity=float(given.get("fill-opacity", 1)),
        stroke_opacity=float(given.get("stroke-opacity", 1)),
    )


def symbol(drawing: str, reach: float, at: Point = (0, 0), angle: float = 0) -> list[Shape]:
    """One of the app's own SVG drawings: paths of absolute steps, and circles, in a square of 100 units."""
    scale = reach / 50
    return [
        shape._replace(runs=[placed(run, (50, 50), scale, angle, at) for run in shape.runs], width=shape.width * scale)
        for shape in _shapes(ElementTree.fromstring(drawing), {})
    ]


def mixed(colour: str, other: str, share: float) -> str:
    """So much of the way from one colour to the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()
