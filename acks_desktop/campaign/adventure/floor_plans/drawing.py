"""A level as ink on paper: shapes in squares, which the window, a PNG, a PDF and an SVG all draw alike."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, hypot, pi, sin

from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.rules.floor_plans.outlines import (
    Point,
    Stroke,
    box_on,
    ellipse,
    line_of,
    loops_round,
    noise,
    rocky,
    straight,
)
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Edge, FloorPlan, Square, beside, edge_between, middle_of
from acks_desktop.rules.world.traps import is_armed

INK = "#33291f"
GROUND = "#f1e9d6"
FLOOR = "#fffdf7"
_SHADE = "#ddd2b8"
_GRID = "#cfc5ae"
_WATER = "#c4dae3"
_SECRET = "#8c2f2a"
_GOLD = "#c79a2b"
_WALL = 0.12
_THIN = 0.045
LETTER_DROP = 0.33  # of a label's size, from its middle to its baseline
MARGIN = 2  # squares round the floor
_PATCH = 12  # squares on the side of each patch of hatching, which is drawn only if it is in view


@dataclass(frozen=True, slots=True)
class Shape:
    """Its strokes are filled as one figure, in which one inside another is a hole."""

    strokes: list[Stroke]
    fill: str = ""
    ink: str = ""
    width: float = _THIN
    is_closed: bool = True
    within: Bounds | None = None


@dataclass(frozen=True, slots=True)
class Label:
    middle: Point
    text: str
    size: float
    ink: str = INK


Mark = Shape | Label


def extent(level: ShownLevel) -> Bounds:
    left, top, right, bottom = Bounds.of(level.plan.areas)
    return Bounds(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)


def stonework(plan: FloorPlan, *, is_traced: bool = False) -> list[Shape]:
    """What play does not change. Over a picture that `is_traced` there are only the walls."""
    rooms = plan.rooms()
    circles = {area: Bounds.of(rooms[area]) for area in plan.round_areas if area in rooms}
    built = {square for square, area in plan.areas.items() if area not in circles and square not in plan.rough}
    masonry = {(x + i, y + j) for x, y in plan.areas.keys() - plan.rough for i in (0, 1) for j in (0, 1)}
    masonry.update(corner for edge in (*plan.doors, *plan.walls) for corner in line_of(edge))
    floors = [
        [rocky(loop, masonry) for loop in loops_round(plan.rough)],
        list(map(straight, loops_round(built))),
        list(map(_circle, circles.values())),
    ]
    outline = [stroke for strokes in floors for stroke in strokes]
    walls, gaps = _partitions(plan, built)
    lines = [
        Shape(outline, ink=INK, width=_WALL),
        Shape(walls, ink=INK, width=_WALL, is_closed=False),
        Shape(gaps, FLOOR),
    ]
    if is_traced:
        return lines
    return [
        Shape(outline, ink=_SHADE, width=0.9),
        *_hatching(plan, circles),
        *(Shape(strokes, FLOOR) for strokes in floors),
        *_water(plan),
        Shape(list(_grid(plan, circles)), ink=_GRID, width=0.03, is_closed=False),
        *lines,
        *_fixtures(plan),
    ]


def _circle(box: Bounds) -> Stroke:
    """A little larger than its squares, so that it meets its doors."""
    return ellipse(box.left + box.width / 2, box.top + box.height / 2, box.width / 2 + 0.06, box.height / 2 + 0.06)


def _partitions(plan: FloorPlan, built: set[Square]) -> tuple[list[Stroke], list[Stroke]]:
    """The walls between two squares of floor, and the gaps where two kinds of floor meet with none."""
    walls: list[Stroke] = []
    gaps = []
    for square in plan.areas:
        for other in ((square[0] + 1, square[1]), (square[0], square[1] + 1)):
            if other not in plan.areas:
                continue
            edge = (square, other)
            is_alike = {square, other} <= built or {square, other} <= plan.rough
            if is_alike and not plan.is_open(square, other):
                walls.append(list(line_of(edge)))
            elif (square in plan.rough) != (other in plan.rough) and plan.is_open(square, other):
                gaps.append(box_on(edge, 1 - _WALL, _WALL * 2))
    return walls, gaps


def _hatching(plan: FloorPlan, circles: dict[int, Bounds]) -> Iterator[Shape]:
    """Little bundles of strokes in the rock, each turned its own way. The floor covers what strays onto it."""
    solid = {
        square
        for square, area in plan.areas.items()
        if area not in circles or _is_inside(circles[area], square, 0.5, 0.5)
    }
    rim = [square for square in solid if not solid.issuperset(beside(square))]
    spots = {(2 * x + i, 2 * y + j) for x, y in rim for i in range(-1, 3) for j in range(-1, 3)}
    patches: dict[Square, list[Stroke]] = defaultdict(list)
    for across, down in spots:
        if (across // 2, down // 2) not in solid:
            patches[across // 2 // _PATCH, down // 2 // _PATCH] += _bundle(across, down)
    for (x, y), strokes in sorted(patches.items()):
        within = Bounds(x * _PATCH - 1, y * _PATCH - 1, (x + 1) * _PATCH + 1, (y + 1) * _PATCH + 1)
        yield Shape(strokes, ink=INK, width=0.028, is_closed=False, within=within)


def _bundle(across: int, down: int) -> list[Stroke]:
    chance = noise(across, down)
    angle = ((across + down) % 2 / 2 + chance * 0.45) * pi
    along, aside = cos(angle), sin(angle)
    x, y = across / 2 + 0.25, down / 2 + 0.25
    half = 0.17 + chance * 13 % 1 * 0.09
    return [
        [
            (x - aside * step - along * half, y + along * step - aside * half),
            (x - aside * step + along * half, y + along * step + aside * half),
        ]
        for step in (-0.14, 0, 0.14)
    ]


def _is_inside(circle: Bounds, square: Square, across: float, down: float) -> bool:
    x = (square[0] + across - circle.left) / circle.width * 2 - 1
    y = (square[1] + down - circle.top) / circle.height * 2 - 1
    return hypot(x, y) <= 1


def _grid(plan: FloorPlan, circles: dict[int, Bounds]) -> Iterator[Stroke]:
    for square, area in plan.areas.items():
        for other in ((square[0] + 1, square[1]), (square[0], square[1] + 1)):
            if plan.is_open(square, other):
                start, end = line_of((square, other))
                if area in circles and not all(_is_inside(circles[area], each, 0, 0) for each in (start, end)):
                    continue
                trim = 0.25 if square in plan.rough else 0
                yield [
                    (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part)
                    for part in (trim, 1 - trim)
                ]


def _water(plan: FloorPlan) -> Iterator[Shape]:
    if wet := {square for square, feature in plan.features.items() if feature.kind == "water"}:
        yield Shape([rocky(loop, ()) for loop in loops_round(wet)], _WATER, "#7fa3b3", 0.035)


def _fixtures(plan: FloorPlan) -> Iterator[Shape]:
    columns = []
    treads: list[Stroke] = []
    for (x, y), feature in plan.features.items():
        if feature.kind == "column":
            columns.append(ellipse(x + 0.5, y + 0.5, 0.2, 0.2, 16))
        elif feature.kind in ("up", "down", "steps"):
            treads += _treads(plan, (x, y), feature.kind)
    yield Shape(columns, _SHADE, INK, 0.07)
    yield Shape(treads, ink=INK, width=0.055, is_closed=False)


def _treads(plan: FloorPlan, square: Square, kind: str) -> Iterator[Stroke]:
    """They narrow toward the lower end."""
    x, y = square
    runs_east = all(other[1] == y for other, _ in plan.ways_from(square))
    for place in range(5):
        along = 0.14 + 0.18 * place
        half = {"up": 0.1 + 0.07 * place, "down": 0.38 - 0.07 * place}.get(kind, 0.38)
        yield [
            (x + along, y + 0.5 + side * half) if runs_east else (x + 0.5 + side * half, y + along) for side in (-1, 1)
        ]


def markings(level: ShownLevel) -> list[Mark]:
    return [mark for edge, door in level.plan.doors.items() for mark in door_marks(edge, door)] + key_marks(level)


def key_marks(level: ShownLevel) -> list[Mark]:
    """Stairs, and for the judge numbers, traps, monsters and treasure."""
    plan = level.plan
    marks: list[Mark] = [Shape([ellipse(x + 0.8, y + 0.8, 0.2, 0.2, 4)], _GOLD, INK, 0.03) for x, y in level.stashes]
    for (x, y), feature in plan.features.items():
        if feature.kind == "trap":
            marks += _trap((x + 0.5, y + 0.5), 0.3, _SECRET if is_armed(feature.state) else _GRID)
        elif feature.kind == "note":
            marks.append(Label((x + 0.5, y + 0.5), "*", 0.9, _SECRET))
        elif feature.kind in ("up", "down"):
            marks.append(
                Label((x + 0.82, y + 0.22 if feature.kind == "up" else y + 0.8), feature.kind[0].upper(), 0.36)
            )
    for area, squares in plan.rooms().items():
        if room := level.rooms.get(area):
            x, y = middle_of([each for each in squares if each not in plan.features] or squares)
            marks += _room_marks((x + 0.5, y + 0.5), room.number, room.has_monsters, room.has_a_trap, room.has_treasure)
    return marks


def door_marks(edge: Edge, door: Door) -> list[Mark]:
    (left, top), (right, bottom) = line_of(edge)
    middle = ((left + right) / 2, (top + bottom) / 2)
    if door.is_secret and door.state != "open":
        return [Shape([ellipse(*middle, 0.27, 0.27, 16)], FLOOR, _SECRET), Label(middle, "S", 0.48, _SECRET)]
    if door.kind == "opening":
        return [Shape([box_on(edge, 1 - _WALL, _WALL * 2.6)], FLOOR)]
    gap = Shape([box_on(edge, 0.62, _WALL * 2.6)], FLOOR)
    if door.state == "open":
        return [gap]
    if door.kind == "portcullis":
        bars = [(left + (right - left) * part, top + (bottom - top) * part) for part in (0.3, 0.5, 0.7)]
        return [gap, Shape([ellipse(*bar, 0.06, 0.06, 8) for bar in bars], INK)]
    leaf = Shape([box_on(edge, 0.62, 0.28)], {"locked": INK, "stuck": _GRID}.get(door.state, FLOOR), INK, 0.06)
    return [leaf, Shape([box_on(edge, 0.08, 0.28)], INK)] if door.state == "stuck" else [leaf]


def _trap(middle: Point, half: float, ink: str = _SECRET) -> list[Mark]:
    x, y = middle
    corners = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
    return [Shape([corners], FLOOR, ink), Shape([corners[::2], corners[1::2]], ink=ink, is_closed=False)]


def _room_marks(middle: Point, number: int, has_monsters: bool, has_a_trap: bool, has_treasure: bool) -> list[Mark]:
    """A ring round the number for monsters, a crossed box for a trap, and a diamond for treasure."""
    x, y = middle
    marks: list[Mark] = [
        Shape([ellipse(x, y, 0.46, 0.46, 24)], FLOOR, _SECRET if has_monsters else "", 0.07),
        Label(middle, str(number), 0.68 if number < 100 else 0.48),
    ]
    if has_a_trap:
        marks += _trap((x - 0.55, y + 0.5), 0.15)
    if has_treasure:
        marks.append(Shape([ellipse(x + 0.55, y + 0.5, 0.2, 0.2, 4)], _GOLD, INK, 0.03))
    return marks


def legend(level: ShownLevel) -> Iterator[tuple[str, list[Mark]]]:
    """Each symbol is drawn in the square at the origin."""
    edge = edge_between((0, 0), (1, 0))
    wall = Shape([list(line_of(edge))], ink=INK, width=_WALL, is_closed=False)
    used = {door._replace(is_found=False) for door in level.plan.doors.values()}
    for door in (Door(), Door(state="stuck"), Door(state="locked"), Door("portcullis"), Door(is_secret=True)):
        if door in used or (door.kind == "portcullis" and any(each.kind == door.kind for each in used)):
            yield door.words.capitalize(), [wall, *door_marks(edge, door)]
    if level.rooms:
        yield "Monsters", [Shape([ellipse(1, 0.5, 0.4, 0.4, 24)], FLOOR, _SECRET, 0.07)]
        yield "Trap", _trap((1, 0.5), 0.25)
        yield "Treasure", [Shape([ellipse(1, 0.5, 0.3, 0.3, 4)], _GOLD, INK, 0.03)]


def whole_sheet(level: ShownLevel, *, is_titled: bool = True) -> tuple[Bounds, list[Mark]]:
    """The plan with its title above and its legend below, and the squares that they all take."""
    left, top, right, bottom = extent(level)
    entries = list(legend(level))
    size = max(1.0, (right - left) / 48)
    width = max(right - left, 28)
    left -= (width - (right - left)) // 2
    middle = left + width / 2
    marks: list[Mark] = [*stonework(level.plan), *markings(level)]
    if is_titled:
        marks.append(Label((middle, top - size), level.title, min(1.4 * size, width * 1.8 / max(1, len(level.title)))))
        top -= round(2.5 * size)
    marks.append(Label((middle, bottom + 0.3 * size), f"One square is {level.plan.feet} feet", 0.55 * size))
    spacing = width / max(1, len(entries))
    for place, (name, symbol) in enumerate(entries):
        x = left + spacing * (place + 0.5)
        marks += [_moved(each, x - size, bottom + size, size) for each in symbol]
        marks.append(Label((x, bottom + 2.5 * size), name, 0.5 * size))
    return Bounds(left, top, left + width, bottom + round(3.5 * size + 0.5)), marks


def _moved(mark: Mark, across: float, down: float, scale: float) -> Mark:
    def place(point: Point) -> Point:
        return across + point[0] * scale, down + point[1] * scale

    if isinstance(mark, Label):
        return Label(place(mark.middle), mark.text, mark.size * scale, mark.ink)
    strokes = [list(map(place, stroke)) for stroke in mark.strokes]
    return Shape(strokes, mark.fill, mark.ink, mark.width * scale, mark.is_closed)
