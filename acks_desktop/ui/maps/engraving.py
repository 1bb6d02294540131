"""An atlas as a figure of lines and text, for a PDF or an SVG file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF

from acks_desktop.campaign.records.maps.charts import hex_key
from acks_desktop.campaign.records.maps.drawing import Spot
from acks_desktop.core.figures import (
    Box,
    Clipped,
    Face,
    Figure,
    Mark,
    Picture,
    Run,
    Shape,
    Stamps,
    Words,
    bend,
    chained,
    circle,
    closed,
    mixed,
    symbol,
)
from acks_desktop.core.hexes import ROOT3, Cell, Point
from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.maps import lettering, sprites
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.labels import gather
from acks_desktop.ui.maps.legend import Claimed, Ground, Sample, Way, scale_bar
from acks_desktop.ui.maps.painter import overlay_edges
from acks_desktop.ui.maps.paths import SECRET_OPACITY, STYLES, crossing_drawing, crossing_reach
from acks_desktop.ui.maps.placing import Lettering
from acks_desktop.ui.maps.projection import Projection, extent
from acks_desktop.ui.maps.shores import SHORE_INK
from acks_desktop.ui.maps.sprites import INK, PAPER, SECRET

NUMBERS_FROM = 12  # units to a hex's side
_HEXES_FROM = 3
_MOST_NUMBERED = 20_000  # hexes
_RULER = 17  # units round the map, for its columns' and rows' numbers
_FOOT = 26
_SAMPLE = 20


def _opaque(shape: Shape, under: str) -> Shape:
    return shape._replace(
        fill=shape.fill and mixed(under, shape.fill, shape.fill_opacity),
        stroke=shape.stroke and mixed(under, shape.stroke, shape.stroke_opacity),
        fill_opacity=1,
        stroke_opacity=1,
    )


def _square(reach: float) -> Box:
    return Box(-reach, -reach, 2 * reach, 2 * reach)


class _Dies:
    """The marks of one hex, about its centre."""

    def __init__(self, projection: Projection, rules: MapRules) -> None:
        self._rules = rules
        self._side = projection.side
        x, y = projection.centre((0, 0))
        self.outline = closed([(right - x, down - y) for right, down in projection.corners((0, 0))])

    def ground(self, ground: int) -> list[Shape | Picture]:
        side = self._side
        colour = sprites.ground_colour(ground, self._rules)
        edge = colour.darker(113 if side >= sprites.GLYPHS_FROM else 103).name()
        marks: list[Shape | Picture] = [Shape([self.outline], fill=colour.name(), stroke=edge, width=0.5 + side / 70)]
        if side < sprites.GLYPHS_FROM:
            return marks
        if picture := sprites.ground_picture(ground, self._rules):
            marks.append(Picture(sprites.hex_shaped(picture, self.outline, side), _square(side)))
        elif drawing := sprites.ground_drawing(ground, self._rules):
            marks += [_opaque(each, colour.name()) for each in symbol(drawing, side * sprites.GLYPH_REACH)]
        if ground & sprites.UNKNOWN == sprites.HIDDEN:
            marks.append(Shape([[self.outline[1], self.outline[4]]], stroke=SECRET, width=side / 14))
        return marks

    def site(self, site: Spot) -> list[Shape | Picture]:
        marks: list[Shape | Picture] = []
        if site.secret:
            ring = circle((0, 0), max(self._side, 6) * 0.8)
            marks.append(Shape([ring], stroke=SECRET, width=max(1, self._side / 18), dashes=(2, 2.4)))
        if kind := self._rules.sites.get(site.kind):
            reach = max(self._side, 8) * sprites.site_reach(kind) + 2
            if site.icon:
                marks.append(Picture(site.icon.picture, _square(reach * sprites.ICON_SHARE)))
            else:
                marks += [_opaque(each, PAPER) for each in symbol(sprites.site_drawing(kind), reach)]
        return marks

    def way(self, kind: str, runs: Sequence[Run], *, secret: bool = False) -> list[Shape]:
        opacity = SECRET_OPACITY if secret else 1
        thinner = min(1, self._side / 10)
        return [
            Shape(
                runs,
                stroke=colour,
                width=max(sides * self._side, least * thinner),
                stroke_opacity=opacity,
                dashes=dashes,
            )
            for colour, sides, least, dashes in STYLES[kind]
        ]

    def claim(self, colour: str, wash: float, land: Sequence[Run], borders: Sequence[Run]) -> Clipped:
        band = Shape(borders, stroke=colour, width=min(self._side * 0.5, 22), stroke_opacity=0.42)
        return Clipped(land, [Shape(land, fill=colour, fill_opacity=wash), band])


def sample_figure(sample: Sample, rules: MapRules) -> Figure:
    """For a legend."""
    dies = _Dies(Projection.exact(HexMap(name="", columns=1, rows=1), _SAMPLE), rules)
    marks: Sequence[Mark]
    match sample:
        case Ground(ground):
            marks = dies.ground(ground)
        case Way(kind):
            marks = [each._replace(width=each.width * 1.8) for each in dies.way(kind, [[(-17, 0), (17, 0)]])]
        case Claimed(colour, wash):
            marks = [
                dies.claim(colour.land, wash, [dies.outline], [dies.outline]),
                Shape([dies.outline], stroke=colour.border, width=2),
            ]
        case Spot():
            marks = dies.site(sample)
    return Figure(_square(_SAMPLE + 0.5), marks)


class Engraving:
    def __init__(self, atlas: Atlas, projection: Projection, placed: Lettering) -> None:
        self._atlas = atlas
        self._projection = projection
        self._side = projection.side
        self._placed = placed
        self._dies = _Dies(projection, atlas.rules)

    def marks(self) -> list[Mark]:
        layers = (self._grounds, self._realms, self._shores, self._paths, self._numbers, self._sites, self._labels)
        return [mark for layer in layers for mark in layer()]

    def _cells(self, where: np.ndarray) -> list[Cell]:
        hexmap = self._atlas.chart.hexmap
        return [(x + hexmap.first_column, y + hexmap.first_row) for x, y in np.argwhere(where).tolist()]

    def _grounds(self) -> Iterator[Mark]:
        atlas = self._atlas
        if self._side < _HEXES_FROM:
            yield from self._strips()
            return
        for ground in atlas.present:
            points = list(map(self._projection.centre, self._cells(atlas.grounds == ground)))
            yield Stamps(self._dies.ground(ground), points)

    def surround(self) -> Iterator[Mark]:
        """The colours of the outermost hexes, carried on to fill the notches between them and a frame."""
        atlas = self._atlas
        if self._side < _HEXES_FROM:
            return
        grounds = np.pad(atlas.realms.tints.astype(np.int32) * sprites.GROUNDS + atlas.grounds, 1, mode="edge")
        grounds[1:-1, 1:-1] = -1
        for ground in np.unique(grounds[grounds >= 0]).tolist():
            tint, code = divmod(ground, sprites.GROUNDS)
            colour = atlas.realms.washed(sprites.ground_colour(code, atlas.rules).name(), tint)
            points = [self._projection.centre((col - 1, row - 1)) for col, row in self._cells(grounds == ground)]
            yield Stamps([Shape([self._dies.outline], fill=colour, stroke=colour)], points)

    def _strips(self) -> Iterator[Shape]:
        """Hexes too small to see: each straight run of one ground is a rectangle."""
        atlas = self._atlas
        hexmap = atlas.chart.hexmap
        centre = self._projection.centre
        wide, high = (ROOT3 / 2, 0.78) if hexmap.pointy else (0.78, ROOT3 / 2)
        strips = defaultdict(list)
        for line, grounds in enumerate((atlas.grounds.T if hexmap.pointy else atlas.grounds).tolist()):
            start = 0
            for ground, alike in groupby(grounds):
                stop = start + len(list(alike))
                ends = [(along, line) if hexmap.pointy else (line, along) for along in (start, stop - 1)]
                (x0, y0), (x1, y1) = (centre((x + hexmap.first_column, y + hexmap.first_row)) for x, y in ends)
                box = Box(x0 - wide * self._side, y0 - high * self._side, 0, 0)
                size = {"width": x1 - x0 + 2 * wide * self._side, "height": y1 - y0 + 2 * high * self._side}
                strips[ground].append(box._replace(**size).outline)
                start = stop
        for ground, runs in strips.items():
            yield Shape(runs, fill=sprites.ground_colour(ground, atlas.rules).name())

    def _shores(self) -> Iterator[Mark]:
        whole = np.s_[0:, 0:]
        if self._side < _HEXES_FROM or not (coast := self._atlas.shores.coast(whole, 8 if self._side > 8 else 3)):
            return
        scale = self._projection.x_scale, self._projection.y_scale
        for colour, patches in coast.patches:
            yield Shape((patches * scale).tolist(), fill=colour, stroke=colour, width=0.3)
        yield Shape((coast.ripple * scale).tolist(), stroke=SHORE_INK, width=0.5, stroke_opacity=0.35)
        yield Shape((coast.line * scale).tolist(), stroke=SHORE_INK, width=min(0.4 + self._side / 28, 2))
        for colour, border in coast.borders:
            yield Shape((border * scale).tolist(), stroke=colour, width=self._border_weight * 1.6)

    @property
    def _border_weight(self) -> float:
        return min(max(self._side / 16, 0.5), 2)

    def _edges(self, masks: np.ndarray) -> Sequence[Run]:
        cells = self._cells(masks)
        return chained(
            (corners[edge], corners[(edge + 1) % 6])
            for corners, mask in zip(map(self._projection.corners, cells), masks[masks > 0].tolist(), strict=True)
            for edge in range(6)
            if mask >> edge & 1
        )

    def _realms(self) -> Iterator[Mark]:
        realms = self._atlas.realms
        weight = self._border_weight
        outer = []
        for tint, colour in enumerate(realms.colours, 1):
            held = realms.tints == tint
            if held.any():
                land = self._edges(realms.outlines * held)
                yield self._dies.claim(colour.land, realms.wash, land, self._edges(realms.domain_edges * held))
                edges = self._edges(realms.realm_edges * held)
                outer.append(Shape(edges, stroke=colour.line, width=weight * 1.6))
        inner = self._edges(realms.domain_edges & ~realms.realm_edges & 0b111)  # each from one of its sides
        yield Shape(inner, stroke=INK, width=weight * 0.8, stroke_opacity=0.75, dashes=(3, 2.5))
        yield from outer

    def _paths(self) -> Iterator[Mark]:
        projection = self._projection
        curves = self._atlas.curves
        if large := [list(edge) for edge in overlay_edges(self._atlas, projection, projection.bounds)]:
            lines = Shape(large, stroke=INK, width=1.6, stroke_opacity=0.42)
            yield Clipped([_box_of(QRectF(projection.bounds)).outline], [lines])
        for kind, secret in curves.styles:
            arcs = ([projection.pixel(point) for point in arc] for arc in curves.arcs((kind, secret)))
            yield from self._dies.way(kind, [[arc[0], bend(*arc)] for arc in arcs], secret=secret)
        for crossing in curves.every_crossing() if self._side >= sprites.GLYPHS_FROM else ():
            at = projection.pixel(crossing.point)
            yield from symbol(crossing_drawing(crossing), crossing_reach(self._side), at, crossing.angle)

    def _sites(self) -> Iterator[Mark]:
        alike = defaultdict(list)
        for site in self._atlas.sites.values():
            is_seen = self._side >= _HEXES_FROM or self._atlas.rules.sites[site.kind].civilizes
            if is_seen and not self._atlas.curves.stands_for(site):
                alike[Spot((0, 0), site.kind, secret=site.secret, icon=site.icon)].append(site.cell)
        for site, cells in alike.items():
            yield Stamps(self._dies.site(site), list(map(self._projection.centre, cells)))

    def _numbers(self) -> Iterator[Mark]:
        atlas = self._atlas
        hexmap = atlas.chart.hexmap
        side = self._side
        if not has_every_number(atlas, side):
            return
        longest = len(hexmap.number((hexmap.first_column + hexmap.columns - 1, hexmap.first_row + hexmap.rows - 1)))
        size = min(side * 0.4, 4 + side * 0.13, side * 1.9 / longest)
        rise = side * (0.74 if hexmap.pointy else 0.81) - size * 0.7
        for cell in self._cells(np.ones(atlas.grounds.shape, np.bool_)):
            x, y = self._projection.centre(cell)
            yield Words((x, y - rise), hexmap.number(cell), size, "#5d5344")

    def _labels(self) -> Iterator[Mark]:
        for placed in self._placed.within(self._projection.bounds):
            colour = placed.label.colour
            if pointer := placed.pointer:
                yield Shape([pointer], stroke=PAPER, width=2.4, stroke_opacity=0.7)
                yield Shape([pointer], stroke=colour, width=0.8)
            words = lettering.words(placed.setting, placed.middle, colour)
            if placed.setting.curve:  # so that no letter's halo covers the one before
                yield from (each._replace(colour=PAPER, halo=PAPER) for each in words)
                yield from words
            else:
                yield from (each._replace(halo=PAPER) for each in words)
            if placed.label.arms:
                box = placed.arms_box
                yield from symbol(placed.label.arms, box.width() / 2, (box.center().x(), box.center().y()))


def has_every_number(atlas: Atlas, side: float) -> bool:
    return atlas.layers.numbers and side >= NUMBERS_FROM and atlas.grounds.size <= _MOST_NUMBERED


def _box_of(area: QRectF) -> Box:
    return Box(area.left(), area.top(), area.width(), area.height())


def scale_marks(projection: Projection, corner: Point) -> list[Mark]:
    """Right from the middle of its left end."""
    length, text = scale_bar(ROOT3 * projection.x_scale, projection.hexmap.miles)
    left, y = corner
    marks: list[Mark] = [
        Shape([Box(left + quarter * length / 4, y - 2, length / 4, 4).outline], fill=fill, stroke=INK, width=0.7)
        for quarter, fill in enumerate((INK, PAPER, INK, PAPER))
    ]
    width = lettering.width_of(text, Face.PLAIN, 12)
    return [*marks, Words((left + length + 6 + width / 2, y + 3.5), text, 12, INK)]


def _rulers(projection: Projection, frame: Box) -> Iterator[Words]:
    """The numbers of the columns and rows, round the frame."""
    hexmap = projection.hexmap
    every = next(each for each in (1, 2, 5, 10, 20, 50, 100, 200, 500) if each * projection.side >= 11 or each == 500)
    size = min(8.5, 30 / len(str(max(abs(hexmap.first_row), hexmap.first_row + hexmap.rows))))
    for col in range(hexmap.first_column, hexmap.first_column + hexmap.columns):
        x = projection.centre((col, hexmap.first_row))[0]
        for y in (frame.top - 4.5, frame.bottom + 10.5) if col % every == 0 else ():
            yield Words((x, y), f"{col:0{hexmap.digits}}", size, INK)
    for row in range(hexmap.first_row, hexmap.first_row + hexmap.rows):
        sides = ((hexmap.first_column, frame.left - 7.5), (hexmap.first_column + hexmap.columns - 1, frame.right + 7.5))
        for col, x in sides if row % every == 0 else ():
            yield Words((x, projection.centre((col, row))[1] + 3), f"{row:0{hexmap.digits}}", size, INK)


def _compass(x: float, y: float) -> list[Mark]:
    tip, left, notch, right = (x, y - 9), (x - 4.5, y + 8), (x, y + 4), (x + 4.5, y + 8)
    return [
        Shape([closed([tip, left, notch])], fill=INK, stroke=INK, width=0.6),
        Shape([closed([tip, right, notch])], fill=PAPER, stroke=INK, width=0.6),
        Words((x - 12, y + 4), "N", 12, INK, Face.BOLD),
    ]


def _unit(side: float) -> float:
    """Lettering grows a little with the hexes."""
    return min(0.55 + side / 110, 1.1)


def _engraved(atlas: Atlas, projection: Projection, frame: Box, *, keyed: bool) -> list[Mark]:
    labels = atlas.labels
    if keyed and not has_every_number(atlas, projection.side):
        named = atlas.shown if atlas.layers.labels else replace(atlas.shown, sites=[], labels=[], paths=[])
        labels = gather(named, atlas.realms, [entry.cell for entry in hex_key(atlas.chart)])
    placed = Lettering(labels, atlas.realms, projection, 1, QRectF(*frame))
    engraving = Engraving(atlas, projection, placed)
    return [Shape([frame.outline], fill=PAPER), Clipped([frame.outline], [*engraving.surround(), *engraving.marks()])]


def framed_figure(atlas: Atlas, width: float, height: float, greatest_side: float) -> Figure:
    """Within so many points, in a ruled frame, over its scale. A hex in the key always has its number."""
    hexmap = atlas.chart.hexmap
    left, top, right, bottom = extent(hexmap)
    unit = _unit(min(width / (right - left), height / (bottom - top), greatest_side))
    room = width / unit - 2 * _RULER - 2, height / unit - 2 * _RULER - 2 - _FOOT
    side = min(room[0] / (right - left), room[1] / (bottom - top), greatest_side / unit)
    projection = Projection.exact(hexmap, side)
    frame = Box(left * side, top * side, (right - left) * side, (bottom - top) * side)
    border = frame.grown(_RULER - 1)
    marks = [
        Shape([border.outline], fill=PAPER, stroke=INK, width=1.8),
        *_engraved(atlas, projection, frame, keyed=True),
        Shape([frame.outline], stroke=INK, width=0.7),
        *_rulers(projection, frame),
        *scale_marks(projection, (border.left, border.bottom + 15)),
    ]
    whole = frame.grown(_RULER + 1)
    whole = whole._replace(width=max(whole.width, min(260, width / unit)), height=whole.height + _FOOT)
    return Figure(whole, [*marks, *_compass(whole.right - 8, border.bottom + 15)], unit)


def close_up_figure(atlas: Atlas, middle: Point, span: Point, width: float, height: float) -> Figure:
    """It fills so many points, round a middle, and shows at least so many hex sides across and down."""
    side = min(width / span[0], height / span[1])
    unit = _unit(side) * 0.92
    projection = Projection.exact(atlas.chart.hexmap, side / unit)
    x, y = projection.pixel(middle)
    frame = Box(x - width / unit / 2, y - height / unit / 2, width / unit, height / unit)
    marks = _engraved(atlas, projection, frame, keyed=False)
    return Figure(frame, [*marks, Shape([frame.outline], stroke=INK, width=2)], unit)
