"""Text Mapper's plain text. An `include` line is reported, and never opened."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from acks_desktop.campaign.records.maps.drawing import Numbering, Spot
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.exchange.maps.limits import MOST_HEXES, Unreadable
from acks_desktop.exchange.maps.reading import MapReading, marked
from acks_desktop.exchange.maps.textmapper_remarks import read_remarks
from acks_desktop.exchange.maps.words import meaning_of, path_kind

LONGEST_LINE = 100_000
MOST_LINES = 2 * MOST_HEXES
MOST_LEVELS = 100

_POINT = r"(?:(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_FIRST_POINT = re.compile(_POINT + r"(?=\s|$|-)", re.ASCII)
_NEXT_POINT = re.compile("-" + _POINT + r"(?=\s|$|-)", re.ASCII)
_LABEL = re.compile(r"(?:\b([a-z]{1,20})=)?[\"“]([^\"“”]*)[\"”](?:\s*\d+\b)?((?:\s*[a-zA-Z]{1,20}\([^()]*\),?)*)")


_HEX_LINE = re.compile(r"\n[ \t]{0,80}(-?\d{2,6}\.-?[\d.]{2,13}|-?\d\d-?\d{2,4})(?!\S)", re.ASCII)
_STYLE = re.compile(r"<|(text|glow|label|license|other|url) |\S+ (attributes|path|xml|lib) ")
_FENCE = re.compile(r"^```+ ?text-mapper[ \t]*$(.*?)(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_FORMAT = re.compile(r"coordinates-format \{([XY])\}(\W?)\{[XY]\}")


class _Reader:
    def __init__(self) -> None:
        self.reading = MapReading("Text Mapper")
        self.words: dict[int, dict[Cell, tuple[str, ...]]] = defaultdict(dict)  # by level and hex
        self.labels: dict[int, dict[Cell, list[str]]] = defaultdict(dict)
        self.paths: list[tuple[int, list[Cell], str]] = []  # level, waypoints, the rest of the line
        self.options: set[str] = set()
        self.unread: list[int] = []
        self.styled = False  # by a line that only Text Mapper has

    def read_line(self, number: int, line: str) -> None:
        if not line or line[0] == "#":
            return None
        if len(line) > LONGEST_LINE:
            return self.unread.append(number)
        if match := _FIRST_POINT.match(line):
            return self._read_points(number, line, match)
        line = " ".join(line.split())
        first, _, rest = line.partition(" ")
        if first == "include":
            if "gridmapper" in rest.lower():
                raise Unreadable(f"is a square-grid map (line {number}), and only hex maps can be imported.")
            self.reading.skipped["include", f"of {rest[:200]}, since includes are never opened"] += 1
            self.styled = True
        elif layout := first == "option" and _FORMAT.fullmatch(rest):
            self.reading.drawing.numbering = Numbering(2, layout[2], layout[1] == "Y")
        elif first == "option":
            self.options.add(rest)
        elif _STYLE.match(line):
            self.reading.skipped["line", "of SVG drawing and style"] += 1
            self.styled |= first[0] != "<"
        else:
            self.unread.append(number)
        return None

    def _read_points(self, number: int, line: str, first: re.Match[str]) -> None:
        level = int(first[3] or first[6] or 0)
        cell = _cell_in(first)
        rest = line[first.end() :]
        if rest.startswith("-"):
            return self._read_path(number, level, cell, rest)
        labels, words = _split(rest)
        hexes = self.words[level]
        hexes[cell] = tuple(dict.fromkeys(hexes[cell] + words)) if cell in hexes else words
        if labels:
            self.labels[level].setdefault(cell, []).extend(labels)
        return None

    def _read_path(self, number: int, level: int, start: Cell, rest: str) -> None:
        cells = [start]
        end = 0
        while match := _NEXT_POINT.match(rest, end):
            cells.append(_cell_in(match))
            end = match.end()
        if rest.startswith("-", end):
            self.unread.append(number)
        else:
            self.paths.append((level, cells, rest[end:]))

    def finish(self, wanted: str | None) -> MapReading:
        reading = self.reading
        levels = sorted(self.words)
        if not levels:
            raise Unreadable("is not a Text Mapper map: no line starts with a hex number, such as 0101.")
        if not self.styled and len(self.unread) >= sum(map(len, self.words.values())) + len(self.paths):
            raise Unreadable(f"is not a map: most of its lines, such as line {self.unread[0]}, are not hexes or paths.")
        if len(levels) > MOST_LEVELS:
            raise Unreadable(f"has more than {MOST_LEVELS} levels, the most that can be read.")
        reading.drawing.grid = Grid("horizontal" in self.options, "swap-even-odd" not in self.options)
        level = levels[reading.choose([f"{level:02}" for level in levels], wanted)]
        reading.span(self.words[level])
        self._draw_hexes(level)
        self._draw_paths(level)
        reading.skip_lines("line", self.unread, "as neither a hex nor a path")
        return reading.finish()

    def _draw_hexes(self, level: int) -> None:
        reading = self.reading
        labels = self.labels[level]
        alike = defaultdict(list)
        for cell, words in self.words[level].items():
            alike[words].append(cell)
        for words, cells in alike.items():
            meaning = meaning_of(words)
            reading.lay(meaning._replace(sites=()), cells, noted=True)
            for cell in cells if meaning.sites or meaning.unknown or meaning.doubtful else ():
                for kind in meaning.sites:
                    name = labels[cell].pop(0) if labels.get(cell) else ""
                    reading.drawing.sites.append(Spot(cell, kind, name))
                    reading.labels += bool(name)
                if kept := meaning.unknown + meaning.doubtful:
                    reading.add_note(cell, marked(kept))
        reading.drawing.sites.sort(key=lambda site: site.cell)
        for cell, texts in sorted(labels.items()):
            for text in texts:
                reading.add_label(cell, text)

    def _draw_paths(self, level: int) -> None:
        reading = self.reading
        grid = self.reading.drawing.grid
        paths = [(waypoints, _split(rest)) for at, waypoints, rest in self.paths if at == level]
        reading.spend(sum(grid.distance(*leg) for waypoints, _ in paths for leg in pairwise(waypoints)))
        walks = [_walk(waypoints, grid) for waypoints, _ in paths]
        reading.make_room_for(walks)
        for cells, (_, (labels, words)) in zip(walks, paths, strict=True):
            kind = path_kind(words[0]) if words else "trail"
            reading.add_path(kind or "trail", labels[0] if labels else "", [cells])
            if not kind:
                reading.unmapped[words[0]] += 1
                if start := next(filter(reading.holds, cells), None):
                    reading.add_note(start, marked([f"{words[0]} (drawn as a trail)"]))


def _cell_in(point: re.Match[str]) -> Cell:
    return int(point[1] or point[4]), int(point[2] or point[5])


@lru_cache(4096)
def _split(rest: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A line's labels, the main one first, and its words."""
    found = [(key != "name", bool(key or moved), text.strip()) for key, text, moved in _LABEL.findall(rest)]
    labels = [text for *_, text in sorted(found, key=lambda label: label[:2]) if text]
    return tuple(labels), tuple(dict.fromkeys(_LABEL.sub(" ", rest).split()))


def _walk(waypoints: list[Cell], grid: Grid) -> list[Cell]:
    """Text Mapper steps to the neighbour nearest the waypoint in printed numbers, trying NW first and going
    clockwise.
    """
    cells = [waypoints[0]]
    for x, y in waypoints[1:]:
        while cells[-1] != (x, y):
            around = grid.neighbours(cells[-1])
            cells.append(min(around[3:] + around[:3], key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2))
    return cells


def is_text_mapper(text: str) -> bool:
    return bool(_HEX_LINE.search("\n" + text.replace("&#45;", "-")))


def _check_length(text: str) -> None:
    lines = text.count("\n")
    if lines > MOST_LINES:
        raise Unreadable(f"has more than {MOST_LINES:,} lines, the most that can be read.")
    if lines >= MOST_HEXES and len(set(_HEX_LINE.findall("\n" + text))) > MOST_HEXES:
        raise Unreadable(f"has more than {MOST_HEXES:,} hexes, the most that can be imported.")


def read_text_mapper(text: str, name: str, level: str | None = None) -> MapReading:
    reader = _Reader()
    first = 1
    if "```" in text and (fence := _FENCE.search(text)):  # a map in a Markdown note
        if _FENCE.search(text, fence.end()):
            reader.reading.warnings.append("The note holds several maps, and only the first was read.")
        first = text.count("\n", 0, fence.start(1)) + 1
        text = fence[1]
    try:
        _check_length(text)
        for number, line in enumerate(text.replace("&#45;", "-").split("\n"), first):
            reader.read_line(number, line.strip())
        reading = reader.finish(level)
    except Unreadable as fault:
        raise Refusal(f"{name} {fault}") from None
    reading.warnings += read_remarks(text, reading.drawing)
    return reading
