"""Finding each label a place on or beside what it names, where it covers no other. Screen and paper share it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import cos, floor, hypot, pi, sin, sqrt
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from acks_desktop.core.figures import turned
from acks_desktop.core.hexes import ROOT3, Cell, Point
from acks_desktop.ui.maps import lettering
from acks_desktop.ui.maps.labels import BUCKET, GREAT, Label, Labels
from acks_desktop.ui.maps.lettering import Setting
from acks_desktop.ui.maps.projection import SNAPPED_FROM, Projection
from acks_desktop.ui.maps.realms import Realms
from acks_desktop.ui.maps.sprites import PAPER, glyph, pen

_SQUARE = 128  # pixels
_OVERHANG = 150  # pixels that a label may reach from its hex
_CROWD = 90  # far out, a large map shows only as many weights of label as keep a screenful under this
_SCREEN = 1600 * 1000
_SMALLEST = 9  # logical pixels, under which a label that the judge has sized is lettered and placed like any other
_LARGEST = 150
_HALO = 1.5
_ARMS = 1.75  # times the size of the letters
_AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_LEADS = (1, 2.2, 3.6, 5.5)  # lengths of a pointer, in sizes of the letters
Span = tuple[float, float, float, float]  # left, top, right and bottom, which are faster to compare than Qt's
_BEARINGS = [(cos(turn * pi / 6), sin(turn * pi / 6)) for turn in (0, 6, 1, 7, 11, 5, 2, 8, 10, 4, 3, 9)]


def _span_of(box: QRectF | QRect) -> Span:
    return box.left(), box.top(), box.right(), box.bottom()


@lru_cache(4096)
def _spans(setting: Setting) -> list[Span]:
    return list(map(_span_of, lettering.boxes(setting)))


@lru_cache(4096)
def _measure(setting: Setting) -> Point:
    box = lettering.bounds(setting)
    return box.width(), box.height()


def _squares(span: Span) -> Iterable[Cell]:
    left, top, right, bottom = span
    columns = range(floor(left) // _SQUARE, floor(right) // _SQUARE + 1)
    return product(columns, range(floor(top) // _SQUARE, floor(bottom) // _SQUARE + 1))


class Placed(NamedTuple):
    label: Label
    setting: Setting
    middle: Point
    points_at: Point | None = None

    @property
    def arms_box(self) -> QRectF:
        """Over the name."""
        size = round(_ARMS * self.setting.size / 2) * 2
        top = self.middle[1] + lettering.bounds(self.setting).top() - size
        return QRectF(round(self.middle[0] - size / 2), round(top), size, size)

    @property
    def boxes(self) -> list[QRectF]:
        return [QRectF(left, top, right - left, bottom - top) for left, top, right, bottom in self.spans]

    @property
    def spans(self) -> list[Span]:
        x, y = self.middle
        words = [(left + x, top + y, right + x, bottom + y) for left, top, right, bottom in _spans(self.setting)]
        return [*words, _span_of(self.arms_box)] if self.label.arms else words

    @property
    def box(self) -> QRectF:
        words = lettering.bounds(self.setting).translated(*self.middle)
        return words | self.arms_box if self.label.arms else words

    @property
    def pointer(self) -> tuple[Point, Point] | None:
        if self.points_at is None:
            return None
        x, y = self.points_at
        box = lettering.bounds(self.setting).translated(*self.middle)
        return (min(max(x, box.left()), box.right()), min(max(y, box.top()), box.bottom())), (x, y)


def _in_two_lines(text: str) -> str:
    name, newline, figure = text.partition("\n")
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    at = min(spaces, key=lambda at: abs(at - len(name) / 2), default=None)
    return text if at is None else f"{name[:at]}\n{name[at + 1 :]}{newline}{figure}"


def _take(taken: dict[Cell, list[Span]], spans: list[Span]) -> None:
    for span in spans:
        for square in _squares(span):
            taken[square].append(span)


def _is_free(taken: dict[Cell, list[Span]], spans: list[Span]) -> bool:
    for span in spans:
        left, top, right, bottom = span
        for square in _squares(span):
            for x0, y0, x1, y1 in taken.get(square, ()):
                if x0 < right and left < x1 and y0 < bottom and top < y1:
                    return False
    return True


class Lettering:
    """The labels at one zoom. Each is placed when it first comes into view and stays put, so panning moves none.

    For paper, which cannot be zoomed, a `frame` is given: labels keep inside it, and all are tried.
    """

    def __init__(
        self, labels: Labels, realms: Realms, projection: Projection, ratio: float, frame: QRectF | None = None
    ) -> None:
        self._labels = labels.buckets
        self._heads = realms.heads
        self._projection = projection
        self._ratio = ratio
        self._side = projection.side / ratio
        self._is_paper = frame is not None
        self._frame = frame or QRectF(projection.bounds)
        self._placed: list[tuple[Placed, QRect]] = []  # with all that each can touch
        self._touching: dict[Cell, list[int]] = defaultdict(list)  # their indexes, by square
        self._buckets_done: set[Cell] = set()
        self._area_done = QRect()
        self._last_near = range(0), range(0)
        self._inside = _span_of(self._frame)
        self._first = projection.hexmap.first_column, projection.hexmap.first_row
        self._words: dict[Cell, list[Span]] = defaultdict(list)  # by the squares that they touch
        self._symbols: dict[Cell, list[Span]] = defaultdict(list)
        self._least = 0 if self._side >= SNAPPED_FROM else max(11 - self._side, 16 / self._side)
        crowd = _CROWD * max(1, self._frame.width() * self._frame.height() / ratio**2 / _SCREEN)
        if self._is_paper:
            self._least = 0
            crowd *= 6
        if self._side < 10 and len(labels.weights) > crowd:
            self._least = max(self._least, labels.weights[int(crowd)] + 1)
        if not self._is_paper and (not labels.weights or labels.weights[0] < self._least):
            self._labels = {}
        styled = [placed for label in labels.styled if (placed := self._as_styled(label))]
        self._is_styled = {id(placed.label) for placed in styled}
        for placed in styled:
            _take(self._words, placed.spans)
            self._keep(placed)

    def draw(self, painter: QPainter, area: QRect) -> None:
        for placed in self.within(area):
            self.draw_one(painter, placed)

    def draw_one(self, painter: QPainter, placed: Placed) -> None:
        if pointer := placed.pointer:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for stroke in (pen(PAPER, 3 * self._ratio, 0.7), pen(placed.label.colour, self._ratio)):
                painter.setPen(stroke)
                painter.drawLine(QLineF(*pointer[0], *pointer[1]))
        image, corner = lettering.lettered(placed.setting, placed.label.colour, _HALO * self._ratio)
        painter.drawImage((corner + QPointF(*placed.middle)).toPoint(), image)
        if placed.label.arms:
            box = placed.arms_box
            painter.drawImage(box.topLeft().toPoint(), glyph(placed.label.arms, round(box.width() / 2)))

    def under(self, pixel: Point) -> Placed | None:
        x, y = pixel
        near = self.within(QRect(round(x) - 1, round(y) - 1, 3, 3))
        return next((each for each in reversed(near) if any(box.contains(x, y) for box in each.boxes)), None)

    def _fresh_buckets(self, area: QRect) -> list[Cell]:
        """Those near an area that have not been near one before."""
        spare = round(_OVERHANG * self._ratio)
        wide = area.adjusted(-spare, -spare // 2, spare, spare // 2)
        ends = (self._projection.point(end) for end in ((wide.left(), wide.top()), (wide.right(), wide.bottom())))
        across, down = (range(int(low // BUCKET), int(high // BUCKET) + 1) for low, high in zip(*ends, strict=True))
        if (across, down) == self._last_near:
            return []
        self._last_near = across, down
        if len(across) * len(down) < len(self._labels):
            near = [key for key in product(across, down) if key in self._labels]
        else:
            near = [key for key in self._labels if key[0] in across and key[1] in down]
        fresh = [key for key in near if key not in self._buckets_done]
        self._buckets_done.update(fresh)
        return fresh

    def _is_shown(self, label: Label) -> bool:
        return label.weight >= self._least or (self._is_paper and label.style == "number")

    def within(self, area: QRect) -> list[Placed]:
        self.place_near(area)
        near = {index for square in _squares(_span_of(area)) for index in self._touching.get(square, ())}
        return [placed for placed, reach in map(self._placed.__getitem__, sorted(near)) if reach.intersects(area)]

    def place_near(self, area: QRect) -> list[QRect]:
        """What the labels that had not been placed before now cover."""
        if self._area_done.contains(area):
            return []
        self._area_done = area
        fresh = [label for key in self._fresh_buckets(area) for label in self._labels[key] if self._is_shown(label)]
        if self._projection.side >= SNAPPED_FROM:
            reach = max(self._projection.side, 8) * 0.5
            for x, y in (self._projection.pixel(label.point) for label in fresh if label.style == "site"):
                _take(self._symbols, [(x - reach, y - reach, x + reach, y + reach)])
        worded = [label for label in fresh if label.text and id(label) not in self._is_styled]
        return [self._keep(placed) for label in sorted(worded, key=self._precedence) if (placed := self._place(label))]

    def _keep(self, placed: Placed) -> QRect:
        box = placed.box
        if placed.points_at:
            box |= QRectF(*placed.points_at, 1, 1)
        spare = round(_HALO * self._ratio) + placed.setting.size // 5 + 2
        reach = box.toAlignedRect().adjusted(-spare, -spare, spare, spare)
        for square in _squares(_span_of(reach)):
            self._touching[square].append(len(self._placed))
        self._placed.append((placed, reach))
        return reach

    @staticmethod
    def _precedence(label: Label) -> tuple[bool, int]:
        is_chief_place = label.style == "site" and bool(label.realm)
        return not is_chief_place, -label.weight

    def _size(self, label: Label) -> int:
        size = min(10 + self._side / 9, 16)
        if label.style == "domain":
            size += 1 + min(sqrt(label.hexes) * self._side / 45, 9)
        elif label.style == "number":
            size = 7
        elif label.style == "land":
            size += min(self._side / 10, 3)
        elif label.weight >= GREAT:
            size += 1
        return round(size * self._ratio)

    def _as_styled(self, label: Label) -> Placed | None:
        look = label.look
        size = round(min(look.size * ROOT3 * self._side, _LARGEST) * self._ratio) if look.size else self._size(label)
        if size < _SMALLEST * self._ratio or (not look.size and label.weight < self._least):
            return None
        right, down = look.shift or (0, 0)
        x, y = self._projection.pixel((label.point[0] + right, label.point[1] + down))
        if look.shift is None and label.style == "site":
            y += self._projection.side * 0.55 + size / 2
        is_far = label.style == "site" and hypot(right, down) > 1 + size * len(label.text) / 4 / self._projection.side
        setting = Setting(label.text, face=label.face, size=size, angle=look.angle, curve=look.curve)
        return Placed(label, setting, (x, y), self._short_of(label.point, (x, y)) if is_far else None)

    def _short_of(self, point: Point, towards: Point) -> Point:
        """The edge of a site's symbol."""
        x, y = self._projection.pixel(point)
        share = self._projection.side * 0.45 / max(hypot(towards[0] - x, towards[1] - y), 1)
        return x + (towards[0] - x) * share, y + (towards[1] - y) * share

    def _place(self, label: Label) -> Placed | None:
        """A city's name or a realm's chief place covers a lesser symbol sooner than be left out."""
        setting = Setting(label.text, label.face, self._size(label))
        ways = {"domain": self._on_its_land, "path": self._along_its_path, "land": self._over_its_hex}
        offers = ways.get(label.style, self._beside_its_hex)
        insists = label.style == "site" and (label.weight >= GREAT or bool(label.realm))
        for over_symbols in (False, True) if insists else (False,):
            for placed in offers(label, setting):
                spans = placed.spans
                is_free = _is_free(self._words, spans) and (over_symbols or _is_free(self._symbols, spans))
                if is_free and self._is_in_frame(placed, spans):
                    _take(self._words, spans)
                    return placed
        return None

    def _is_in_frame(self, placed: Placed, spans: list[Span]) -> bool:
        """Unless the map is too small to hold it at all."""
        left, top, right, bottom = self._inside
        if all(x0 >= left and y0 >= top and x1 <= right and y1 <= bottom for x0, y0, x1, y1 in spans):
            return True
        return placed.box.width() > (right - left) / 2 or placed.box.height() > (bottom - top) / 3

    def _nudged(self, label: Label, setting: Setting, middle: Point) -> Placed:
        """In from the sides of the map."""
        half = _measure(setting)[0] / 2 + 1
        left, _, right, _ = self._inside
        x = max(min(middle[0], right - half), left + half)
        return Placed(label, setting, (x, middle[1]))

    def _beside_its_hex(self, label: Label, setting: Setting) -> Iterator[Placed]:
        x, y = self._projection.pixel(label.point)
        width, height = _measure(setting)
        clear = max(self._projection.side, 8) * 0.52 + 0.5
        for right, down in _AROUND:
            middle = x + right * (clear + width / 2), y + down * (clear + height / 2)
            yield self._nudged(label, setting, middle)
        if label.realm or (self._is_paper and label.style == "site"):
            for placed in self._pointing(label, setting, (x, y)):
                yield placed._replace(points_at=self._short_of(label.point, placed.middle))

    def _pointing(self, label: Label, setting: Setting, at: Point) -> Iterator[Placed]:
        width, height = _measure(setting)
        for lead, (right, down) in product(_LEADS, _BEARINGS):
            gap = self._projection.side * 0.8 + lead * setting.size
            middle = at[0] + right * (gap + width / 2), at[1] + down * (gap + height / 2)
            yield Placed(label, setting, middle, at)

    def _over_its_hex(self, label: Label, setting: Setting) -> Iterator[Placed]:
        yield self._nudged(label, setting, self._projection.pixel(label.point))
        yield from self._beside_its_hex(label, setting)

    def _along_its_path(self, label: Label, setting: Setting) -> Iterator[Placed]:
        for (point, angle), above in product(label.berths, (-1, 1)):
            x, y = self._projection.pixel(point)
            right, down = turned((0, above * (setting.size * 0.6 + self._projection.side * 0.35)), angle)
            yield Placed(label, setting._replace(angle=angle), (x + right, y + down))

    def _head_at(self, x: float, y: float) -> int:
        col, row = self._projection.cell_at((x, y))
        across = col - self._first[0]
        down = row - self._first[1]
        columns, rows = self._heads.shape
        return int(self._heads.item(across, down)) if 0 <= across < columns and 0 <= down < rows else 0

    def _heads_under(self, setting: Setting, middle: Point) -> Iterator[int]:
        x, y = middle
        reach = _measure(setting)[0] * 0.44
        yield self._head_at(x - reach, y)
        yield self._head_at(x + reach, y)
        yield self._head_at(x, y)

    def _with_arms_at_home(self, placed: Placed) -> Placed:
        """Arms that would stand on other land are left off."""
        middle = placed.arms_box.center() if placed.label.arms else None
        if middle is None or self._head_at(middle.x(), middle.y()) == placed.label.realm:
            return placed
        return placed._replace(label=placed.label._replace(arms=""))

    def _on_its_land(self, label: Label, setting: Setting) -> Iterator[Placed]:
        """Wholly on it; or with its middle on it and no part on a neighbour's; or else pointing to it."""
        side = self._projection.side
        smaller = setting._replace(size=round(min(10 + self._side / 9, 16) * self._ratio))
        folded = _in_two_lines(setting.text)
        settings = dict.fromkeys([setting, setting._replace(text=folded), smaller, smaller._replace(text=folded)])
        middles = [self._projection.pixel(point) for point, _ in label.berths]
        if side * 0.45 > setting.size / 3:
            middles += [(x, y + drop * side) for x, y in middles[:4] for drop in (-0.45, 0.45)]
        fitting = [each for each in settings if _measure(each)[0] < 2.6 * side * sqrt(label.hexes)]
        without_arms = []
        for each, middle in product(fitting, middles):
            if all(head == label.realm for head in self._heads_under(each, middle)):
                placed = Placed(label, each, middle)
                if (shown := self._with_arms_at_home(placed)) is placed:
                    yield placed
                else:
                    without_arms.append(shown)
        yield from without_arms
        overhanging = []
        for each, middle in product(list(settings)[::-1], middles):
            placed = self._nudged(label, each, middle)
            heads = set(self._heads_under(each, placed.middle))
            if label.realm in heads and heads <= {0, label.realm}:
                yield self._with_arms_at_home(placed)
            elif label.realm in heads:
                overhanging.append(placed)
        yield from (self._with_arms_at_home(each) for each in overhanging if self._head_at(*each.middle) == label.realm)
        over_others = []
        for placed in self._pointing(label, smaller, middles[0]):
            if all(head in (0, label.realm) for head in self._heads_under(smaller, placed.middle)):
                yield placed
            else:
                over_others.append(placed)
        yield from over_others
