"""Worldographer's .wxx, of 2017 and of 2025, once it is unzipped."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from acks_desktop.campaign.records.maps.drawing import LARGEST_LETTERS, PLAIN, Look, Numbering
from acks_desktop.core.figures import turned
from acks_desktop.core.hexes import ROOT3, Cell, Point
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps.limits import Unreadable, figure_in, whole_in
from acks_desktop.exchange.maps.markup import plain_text
from acks_desktop.exchange.maps.plane import Leg, inkwell_plane
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import meaning_of_name, path_kind

_DIGITS = {"NONE": 1, "NO_ZERO": 1, "TRIPLE_ZERO": 3}
_COAST_PIECE = re.compile(r"Coasts ([1-6]) [^/]*Edge[^/]*$")
_PALEST_INK = 0.7


def _bare(name: str) -> str:
    """Without the name of its art set."""
    return name.rpartition("/")[2].strip()


def _point(element: Element, x: str = "x", y: str = "y") -> Point:
    return figure_in(element.get(x), f"a position's {x}"), figure_in(element.get(y), f"a position's {y}")


def _pair(text: str) -> Point:
    x, _, y = text.partition(",")
    return figure_in(x, "a position's x"), figure_in(y, "a position's y")


def _ink(listed: str) -> str:
    """Of red, green, blue and opacity, from 0 to 1. Black is the usual ink, and a pale one is lost in its halo."""
    parts = [min(max(figure_in(each, "a colour"), 0), 1) for each in listed.split(",")[:3]] if "," in listed else []
    is_kept = len(parts) == 3 and 0 < sum(parts) / 3 < _PALEST_INK
    return "#" + bytes(round(255 * each) for each in parts).hex() if is_kept else ""


def _wording(element: Element | None) -> str:
    """The element's own text, which in a label comes after the `location` child."""
    pieces = [] if element is None else [element.text, *(child.tail for child in element)]
    return "".join(filter(None, pieces)).strip()


class _Reader:
    def __init__(self, root: Element, level: str | None) -> None:
        self.root = root
        self.reading = reading = MapReading(f"Worldographer {root.get('release', '2017')[:20]}")
        lie = root.get("hexOrientation", "")
        levels = root.findall("tiles")
        if lie not in ("COLUMNS", "ROWS"):
            raise Unreadable(f"is a {lie.lower()[:20] or 'gridless'}-grid map, and only hex maps can be imported.")
        if not levels:
            raise Unreadable("is damaged: it has no tiles.")
        names = [each.get("viewLevel", "WORLD") for each in levels]
        last = root.get("lastViewLevel", "")
        index = reading.choose([name.title() for name in names], level, names.index(last) if last in names else 0)
        self.tiles = levels[index]
        self.level = names[index]
        self.hidden = {each.get("name") for each in root.findall("maplayer") if each.get("isVisible") == "false"}
        style = next((each.attrib for each in root.findall("gridandnumbering")), {})
        reading.drawing.numbering = Numbering(
            _DIGITS.get(style.get("numberPrePad", ""), 2),
            style.get("numberSeparator", ".")[:1],
            style.get("numberOrder") == "ROW_COL",
        )
        left, top = (whole_in(style.get(key, "0"), key) for key in ("numberFirstCol", "numberFirstRow"))
        columns, rows = (whole_in(self.tiles.get(key), key) for key in ("tilesWide", "tilesHigh"))
        self.plane = inkwell_plane(reading, lie == "ROWS", (left, top), columns, rows)
        self.styles = {each.get("name", "?"): each.attrib for each in root.iter("labelstyle")}
        self.features: dict[str, Cell] = {}  # by uuid
        if root.get("mapProjection", "FLAT") != "FLAT":
            reading.warnings.append("The map is of a globe. It is imported flat, and its edges are not joined.")

    def _is_secret(self, element: Element) -> bool:
        return element.get("isGMOnly") == "true" or element.get("mapLayer", "") in self.hidden

    def _is_here(self, level: str | None, noun: str) -> bool:
        if level and level != self.level:
            self.reading.skipped[noun, "on other levels"] += 1
        return not level or level == self.level

    def _cell_of(self, element: Element, noun: str) -> Cell | None:
        location = element.find("location")
        if location is None:
            self.reading.skipped[noun, "with no position"] += 1
            return None
        return self.plane.cell_at(_point(location)) if self._is_here(location.get("viewLevel"), noun) else None

    def read_terrain(self) -> None:
        reading = self.reading
        columns = self.tiles.findall("tilerow")
        listed = (self.root.findtext("terrainmap") or "").strip().split("\t")
        names = {index.strip(): _bare(name) for name, index in zip(listed[::2], listed[1::2], strict=False)}
        if len(columns) != len(reading.across):
            raise Unreadable(f"is damaged or cut short: it has {len(columns):,} of {len(reading.across):,} columns.")
        painted = self._painted()
        icy = 0
        patches: dict[str, list[Cell]] = defaultdict(list)
        for col, column in zip(reading.across, columns, strict=True):
            records = [line for line in map(str.strip, (column.text or "").split("\n")) if line]
            if len(records) != len(reading.down):
                raise Unreadable(
                    f"is damaged or cut short: column {col} has {len(records):,} of {len(reading.down):,} hexes."
                )
            for row, record in zip(reading.down, records, strict=True):
                fields = record.split("\t", 4)
                cell = (col, row)
                if fields[0] not in names:
                    raise Unreadable(
                        f"is damaged: hex {col}.{row} has the terrain “{fields[0][:20]}”, which it does not list."
                    )
                patches[painted.get(cell, names[fields[0]])].append(cell)
                icy += fields[2:3] == ["1"]
                if fields[3:4] == ["1"]:
                    reading.drawing.secret_hexes.add(cell)
        for name, cells in patches.items():
            reading.lay(meaning_of_name(name), cells)
        if icy:
            reading.warnings.append(f"Skipped the ice on {count(icy, 'hex', 'hexes')}; the terrain under it is kept.")
        reading.warnings.append("Elevations, resources, the hexes' colours and the lore of nations are not imported.")

    def _painted(self) -> dict[Cell, str]:
        """Terrain on the extra layers, which covers the tiles. Its position is the corner of the hex's box."""
        painted = {}
        for layer in self.root.findall("extraTerrain/mapLayer"):
            for each in layer.findall("terrainAndLocation"):
                x, y = _pair(each.get("location", ""))
                if self.reading.holds(cell := self.plane.cell_at((x + 150, y + 150))):
                    painted[cell] = _bare(each.get("name", ""))
                    if each.get("gmOnly") == "true" or layer.get("name", "") in self.hidden:
                        self.reading.drawing.secret_hexes.add(cell)
                else:
                    self.reading.skipped["piece", "of terrain beyond the edge of the map"] += 1
        return painted

    def _look(self, label: Element | None) -> Look:
        """By its preset style, if it has one. A size is a percentage of a hex."""
        if label is None or not _wording(label):
            return PLAIN
        place = next((each.attrib for each in label.findall("location")), {})
        given = place | label.attrib | self.styles.get(label.get("style", ""), {})
        faces = (face for key, face in (("isItalic", "italic"), ("isBold", "bold")) if given.get(key) == "true")
        return Look(
            size=min(max(figure_in(given.get("scale", "0"), "a label's scale") / 100, 0), LARGEST_LETTERS),
            angle=(figure_in(given.get("rotate", "0"), "a label's angle") + 180) % 360 - 180,
            face=next(faces, "plain" if "isBold" in given else ""),
            colour=_ink(given.get("color", "")),
        )

    def _add_inlet(self, cell: Cell, feature: Element, edges: int) -> None:
        """Unturned, a piece's water lies on the hex's lower left edge, and on so many more anticlockwise from it."""
        drawing = self.reading.drawing
        x, y = drawing.grid.centre(cell)
        for edge in range(edges):
            right, down = turned((ROOT3, 0), 150 - 60 * edge)
            right *= -1 if feature.get("isFlipHorizontal") == "true" else 1
            down *= -1 if feature.get("isFlipVertical") == "true" else 1
            right, down = turned((right, down), figure_in(feature.get("rotate", "0"), "a feature's angle") + 1)
            facing = drawing.grid.neighbours(cell).index(drawing.grid.cell_at((x + right, y + down)))
            drawing.inlets[cell] = drawing.inlets.get(cell, 0) | 1 << facing

    def read_features(self) -> None:
        for feature in self.root.findall("features/feature"):
            if cell := self._cell_of(feature, "feature"):
                label = feature.find("label")
                secret = self._is_secret(feature)
                name = _wording(label)
                piece = _COAST_PIECE.search(feature.get("type", ""))
                if piece and not name and not secret and self.reading.holds(cell):
                    self._add_inlet(cell, feature, int(piece[1]))
                    continue
                if label is not None and self._is_secret(label) and not secret:
                    self.reading.add_label(cell, name, secret=True, look=self._look(label))
                    name = ""
                self.reading.add_feature(
                    cell, _bare(feature.get("type", "")), name, secret, self._look(label) if name else PLAIN
                )
                self.features[feature.get("uuid") or "?"] = cell
        for label in self.root.findall("labels/label"):
            if cell := self._cell_of(label, "label"):
                shift = self.plane.off_centre(_point(label.findall("location")[0]))
                look = self._look(label)._replace(shift=shift if any(shift) else None)
                self.reading.add_label(cell, _wording(label), self._is_secret(label), look)

    def read_shapes(self) -> None:
        for shape in self.root.findall("shapes/shape"):
            if not self._is_here(shape.get("currentShapeViewLevel"), "shape"):
                continue
            tags = shape.get("tags", "").strip()
            closed = shape.get("type") == "Polygon"
            kind = path_kind(tags)
            if kind and (not closed or kind == "border"):
                strokes = [self.plane.trace(legs) for legs in _strokes(shape, closed)]
                self.reading.add_path(kind, "", strokes, self._is_secret(shape))
            else:
                self.reading.skipped[
                    "shape", f"tagged “{tags[:40]}”" if tags else "with no tag, such as river or road"
                ] += 1

    def read_notes(self) -> None:
        for note in self.root.findall("notes/note"):
            level, _, position = note.get("key", "").partition(",")
            cell = self.features.get(note.get("parent", ""))
            if not cell and position and note.find("location") is None:
                cell = self.plane.cell_at(_pair(position)) if self._is_here(level, "note") else None
            elif not cell:
                cell = self._cell_of(note, "note")
            if cell:
                body = plain_text(note.findtext("notetext") or _wording(note))
                self.reading.add_note(cell, "\n".join(filter(None, (note.get("title", "").strip(), body))))
                if tables := len(note.findall("table")):
                    self.reading.skipped["table", "in notes"] += tables


def _strokes(shape: Element, closed: bool) -> list[list[Leg]]:
    strokes: list[list[Leg]] = []
    last = (0.0, 0.0)
    for each in shape.findall("p"):
        point = _point(each)
        if not strokes or each.get("type") == "m":
            strokes.append([(point, point)])
        elif each.get("type") == "c":
            strokes[-1].append((last, _point(each, "cx1", "cy1"), _point(each, "cx2", "cy2"), point))
        else:
            strokes[-1].append((last, point))
        last = point
    return [[*legs, (legs[-1][-1], legs[0][0])] if closed else legs for legs in strokes]


def read_worldographer(root: Element, level: str | None = None) -> MapReading:
    reader = _Reader(root, level)
    reader.read_terrain()
    reader.read_features()
    reader.read_shapes()
    reader.plane.join_ends()
    reader.read_notes()
    return reader.reading.finish()
