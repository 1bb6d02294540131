"""Text Mapper's plain text. An `include` line is reported, and never opened."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from acks_desktop.campaign.maps.drawing import Caption, Course, Spot
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import meaning_of, path_kind

MOST_PATH_STEPS = 500_000
LONGEST_LINE = 100_000

_POINT = r"(?:(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_FIRST_POINT = re.compile(_POINT + r"(?=\s|$|-)", re.ASCII)
_NEXT_POINT = re.compile("-" + _POINT + r"(?=\s|$|-)", re.ASCII)
_LABEL = re.compile(r"(?:\b([a-z]{1,20})=)?[\"“]([^\"“”]*)[\"”](?:\s*\d+\b)?((?:\s*[a-zA-Z]{1,20}\([^()]*\),?)*)")


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.reading = MapReading()
        self.words: dict[tuple[int, Cell], list[str]] = {}  # by level and hex
        self.labels: dict[tuple[int, Cell], list[str]] = {}
        self.paths: list[tuple[int, int, list[Cell], str]] = []  # line number, level, waypoints, the rest of the line
        self.options: set[str] = set()
        self.unread: list[int] = []

    def read_line(self, number: int, line: str) -> None:
        if len(line) > LONGEST_LINE:
            return self.unread.append(number)
        if match := _FIRST_POINT.match(line):
            return self._read_points(number, line, match)
        first, _, rest = " ".join(line.split()).partition(" ")
        if first == "include":
            if "gridmapper" in rest.lower():
                raise Refusal(
                    f"{self.name}, line {number}: this is a square-grid map, and only hex maps can be imported."
                )
            self.reading.warnings.append(
                f"Line {number}: the include of {rest[:200]} was skipped, as includes always are."
            )
        elif first == "option":
            self.options.add(rest)
        elif re.match(r"-?\d", first):
            self.unread.append(number)
        return None

    def _read_points(self, number: int, line: str, first: re.Match[str]) -> None:
        matches = [first]
        while match := _NEXT_POINT.match(line, matches[-1].end()):
            matches.append(match)
        cells = [(int(each[1] or each[4]), int(each[2] or each[5])) for each in matches]
        level, rest = int(first[3] or first[6] or 0), line[matches[-1].end() :]
        if rest.startswith("-"):
            self.unread.append(number)
        elif len(cells) > 1:
            self.paths.append((number, level, cells, rest))
        else:
            labels, words = _split(rest)
            self.words.setdefault((level, cells[0]), []).extend(words)
            if labels:
                self.labels.setdefault((level, cells[0]), []).extend(labels)

    def finish(self) -> MapReading:
        if not self.words:
            raise Refusal(f"{self.name} is not a Text Mapper map: no line starts with a hex number, such as 0101.")
        reading = self.reading
        reading.drawing.grid = Grid("horizontal" in self.options, "swap-even-odd" not in self.options)
        levels = Counter(level for level, _ in self.words)
        chosen = min(levels)
        self._draw_hexes(chosen)
        self._draw_paths(chosen)
        if others := levels.total() - levels[chosen]:
            reading.warnings.append(
                f"Only level {chosen:02} was imported; {count(others, 'hex', 'hexes')} on other levels skipped."
            )
        if self.unread:
            lines = ", ".join(map(str, self.unread[:10])) + (" and more" if len(self.unread) > 10 else "")
            reading.warnings.append(f"Skipped, as neither a hex nor a path: line {lines}.")
        return reading

    def _draw_hexes(self, chosen: int) -> None:
        reading, drawing, meanings = self.reading, self.reading.drawing, cache(meaning_of)
        for (level, cell), words in sorted(self.words.items()):
            if level != chosen:
                continue
            meaning, labels = meanings(tuple(words)), list(self.labels.get((level, cell), ()))
            drawing.terrain[cell] = meaning.terrain
            reading.labels += len(labels)
            drawing.sites += [Spot(cell, kind, labels.pop(0) if labels else "") for kind in meaning.sites]
            drawing.labels += [Caption(cell, label) for label in labels]
            if meaning.unknown:
                reading.unmapped.update(meaning.unknown)
                drawing.notes[cell] = f"Marked on the original map: {', '.join(meaning.unknown)}"

    def _draw_paths(self, chosen: int) -> None:
        drawing, steps = self.reading.drawing, 0
        across, down = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*drawing.terrain, strict=True))
        for number, level, waypoints, rest in self.paths:
            labels, words = _split(rest)
            if level != chosen:
                continue
            steps += sum(drawing.grid.distance(*leg) for leg in pairwise(waypoints))
            if steps > MOST_PATH_STEPS:
                raise Refusal(
                    f"{self.name}, line {number}: the paths cross more than {MOST_PATH_STEPS:,} hexes in all."
                )
            kind = path_kind(words[0]) if words else None
            if kind is None and words:
                self.reading.unmapped[words[0]] += 1
            runs: list[list[Cell]] = [[]]
            for cell in _walk(waypoints, drawing.grid):  # kept to one hex beyond the edge, so that a river runs off it
                if cell[0] in across and cell[1] in down:
                    runs[-1].append(cell)
                elif runs[-1]:
                    runs.append([])
            kept = [run for run in runs if len(run) > 1]
            drawing.paths += [Course(kind or "trail", labels[0] if labels else "", run) for run in kept]
            self.reading.labels += bool(labels and kept)


def _split(rest: str) -> tuple[list[str], list[str]]:
    """A line's labels, the main one first, and its words."""
    found = [(key != "name", bool(key or moved), text.strip()) for key, text, moved in _LABEL.findall(rest)]
    labels = [text for *_, text in sorted(found, key=lambda label: label[:2]) if text]
    return labels, _LABEL.sub(" ", rest).split()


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


def read_text_mapper(text: str, name: str) -> MapReading:
    reader = _Reader(name)
    for number, line in enumerate(text.replace("&#45;", "-").split("\n"), 1):
        reader.read_line(number, line.strip())
    return reader.finish()
