"""What every map reader fills in and gives back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from acks_desktop.campaign.base.validation import LONGEST_TEXT
from acks_desktop.campaign.records.maps.drawing import PLAIN, Caption, Course, Drawing, Look, Spot
from acks_desktop.core.hexes import Cell, hex_number, lines_of, span_of
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps.limits import FARTHEST, MOST_PATH_STEPS, Unreadable, check_size
from acks_desktop.exchange.maps.words import Meaning, is_shoreline, site_kind
from acks_desktop.exchange.sheets.account import Account
from acks_desktop.exchange.sheets.table import RawSheet

NO_TERRAIN = "(no terrain)"
_UNDRAWN = ("path", "lying within one hex, or off the map")
_NEAR = 10  # hexes beyond the edge, within which the map grows to hold a path


@dataclass
class Patch:
    """The hexes that have one of the file's terrains: a row of the matching table."""

    name: str
    terrain: str
    known: bool
    noted: bool  # whether its name needs no note, even if it stays unmatched
    cells: list[Cell] = field(default_factory=list)


def marked(words: Iterable[str]) -> str:
    return f"Marked on the original map: {', '.join(words)}"


def first_few(things: Sequence[object]) -> str:
    more = f" and {len(things) - 10:,} more" if things[10:] else ""
    return ", ".join(str(thing)[:60] for thing in things[:10]) + more


@dataclass
class MapReading:
    format: str
    drawing: Drawing = field(default_factory=Drawing)
    patches: dict[str, Patch] = field(default_factory=dict)
    labels: int = 0  # as the file counts them: of hexes, sites and paths
    paths: int = 0  # likewise, though one may be drawn in pieces
    undrawn_paths: int = 0
    stubs: list[Course] = field(default_factory=list)  # the undrawn paths of one hex, which may yet join another
    unmapped: Counter[str] = field(default_factory=Counter)
    unnamed: set[str] = field(default_factory=set)  # what we call the tiles that have only a number
    part_noun: str = "level"
    parts: Sequence[str] = ()  # the file's levels or layers
    part: str = ""
    is_key: bool = False  # a hex key, which does not say how its hexes lie
    sheet: RawSheet | None = None  # of a hex key
    account: Account = field(default_factory=lambda: Account(""))  # for its bad rows
    warnings: list[str] = field(default_factory=list)
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)  # by noun and reason
    across: range = range(0)
    down: range = range(0)
    _steps: float = 0

    @property
    def hexes(self) -> int:
        """Those in the file. The drawing may have blank ones besides, to give it its size."""
        return sum(len(patch.cells) for patch in self.patches.values())

    @property
    def summary(self) -> str:
        drawn = f"{self.paths - self.undrawn_paths:,} of " if self.undrawn_paths else ""
        sites = len(self.drawing.sites)
        notes = len(self.drawing.notes)
        others = (("", sites, "site"), ("", self.labels, "label"), (drawn, self.paths, "path"), ("", notes, "note"))
        *most, last = [count(self.hexes, "hex", "hexes"), *(of + count(n, noun) for of, n, noun in others if n)]
        return f"{', '.join(most)} and {last}" if most else last

    @property
    def report(self) -> list[str]:
        """Whatever was not taken as it stood."""
        skipped = [f"Skipped {count(number, noun)} {why}." for (noun, why), number in self.skipped.items()]
        return [*self.warnings, *skipped, *(f"Skipped {self.account.why(row)}" for row in sorted(self.account.bad))]

    def choose(self, parts: Sequence[str], wanted: str | None, usual: int = 0) -> int:
        """The index of the level or layer to read."""
        self.parts = [f"{name} ({i + 1})" if parts.count(name) > 1 else name for i, name in enumerate(parts)]
        folded = [fold(name).lstrip("0") for name in self.parts]
        if wanted is not None and fold(wanted).lstrip("0") not in folded:
            raise Unreadable(f"has no {self.part_noun} named “{wanted}”. It has: {', '.join(self.parts) or 'none'}.")
        index = usual if wanted is None else folded.index(fold(wanted).lstrip("0"))
        self.part = self.parts[index]
        if others := [name for name in self.parts if name != self.part]:
            self.warnings.append(
                f"The terrain is that of the {self.part_noun} {self.part}. The file also has: {first_few(others)}."
            )
        return index

    def skip_lines(self, noun: str, numbers: list[int], why: str) -> None:
        if numbers:
            self.warnings.append(f"Skipped {noun}{'s' if len(numbers) > 1 else ''} {first_few(numbers)}, {why}.")

    def span(self, corners: Iterable[Cell]) -> None:
        """Give the map its size, before anything is put on it."""
        self.across, self.down = span_of(corners)
        check_size(len(self.across), len(self.down))
        for corner in ((self.across[0], self.down[0]), (self.across[-1], self.down[-1])):
            if max(map(abs, corner)) > FARTHEST:
                raise Unreadable(f"numbers its hexes beyond {FARTHEST:,}, the most that can be imported.")

    def finish(self) -> "MapReading":
        """Add the blank hexes that make the drawing as large as the map."""
        if len(self.drawing.terrain) == len(self.across) * len(self.down):
            return self
        across, down = lines_of(self.drawing.terrain)
        for end in (0, -1):
            if self.across[end] not in across or self.down[end] not in down:
                self.drawing.terrain.setdefault((self.across[end], self.down[end]), "")
        return self

    def holds(self, cell: Cell, margin: int = 0) -> bool:
        across, down = self.across, self.down
        return (
            across.start - margin <= cell[0] < across.stop + margin
            and down.start - margin <= cell[1] < down.stop + margin
        )

    def lay(self, meaning: Meaning, cells: list[Cell], *, noted: bool = False, secret: bool = False) -> None:
        """Give some hexes their terrain, and the sites that its name stands for."""
        name = meaning.name or NO_TERRAIN
        known = bool(meaning.terrain) or not meaning.unknown
        self.patches.setdefault(name, Patch(name, meaning.terrain, known, noted)).cells += cells
        self.drawing.terrain.update(dict.fromkeys(cells, meaning.terrain))
        self.drawing.sites += [
            Spot(cell, kind, secret=secret or cell in self.drawing.secret_hexes)
            for cell, kind in product(cells, meaning.sites)
        ]
        self.unmapped.update(dict.fromkeys(meaning.unknown, len(cells)))

    def _is_on_map(self, cell: Cell, noun: str) -> bool:
        if not self.holds(cell):
            self.skipped[noun, "beyond the edge of the map"] += 1
        return self.holds(cell)

    def add_note(self, cell: Cell, text: str) -> None:
        notes = self.drawing.notes
        if text and self._is_on_map(cell, "note"):
            notes[cell] = f"{notes[cell]}\n\n{text}" if cell in notes else text
            if len(notes[cell]) > LONGEST_TEXT:
                raise Unreadable(
                    f"gives hex {hex_number(cell)} more than {LONGEST_TEXT:,} characters of notes, "
                    "the most that a hex can have."
                )

    def add_label(self, cell: Cell, text: str, secret: bool = False, look: Look = PLAIN) -> None:
        if text and self._is_on_map(cell, "label"):
            self.drawing.labels.append(Caption(cell, text, secret, look))
            self.labels += 1

    def add_feature(self, cell: Cell, symbol: str, name: str, secret: bool = False, look: Look = PLAIN) -> None:
        """A symbol that we have no site for becomes a landmark, and the hex's note says what it was."""
        kind = site_kind(symbol)
        if not kind and not name and is_shoreline(symbol):
            self.skipped["piece", "of shoreline art"] += 1
        elif self._is_on_map(cell, "feature"):
            kind = kind or (None if symbol else site_kind(name))
            self.drawing.sites.append(Spot(cell, kind or "landmark", name=name, secret=secret, look=look))
            self.labels += bool(name)
            if symbol and not kind:
                self.unmapped[symbol] += 1
            if symbol and kind in (None, "landmark"):
                self.add_note(cell, marked([symbol]))

    def spend(self, steps: float) -> None:
        """To be called before a path is followed."""
        self._steps += steps
        if self._steps > MOST_PATH_STEPS:
            raise Unreadable(f"has paths that cross more than {MOST_PATH_STEPS:,} hexes, the most that can be read.")

    def add_path(self, kind: str, name: str, strokes: Iterable[list[Cell]], secret: bool = False) -> None:
        """Kept to one hex beyond the edge, so that a river runs off the map."""
        runs: list[list[Cell]] = []
        for stroke in strokes:
            runs.append([])
            for cell in stroke:
                if self.holds(cell, 1):
                    runs[-1].append(cell)
                elif runs[-1]:
                    runs.append([])
        kept = [Course(kind, name, run, secret) for run in runs if len(run) > 1]
        self.drawing.paths += kept
        self.paths += 1
        self.labels += bool(kept and name)
        if not kept:
            self.undrawn_paths += 1
            self.skipped[_UNDRAWN] += 1
            self.stubs += [Course(kind, name, run, secret) for run in runs if run][:1]

    def count_as_drawn(self, stubs: int) -> None:
        self.undrawn_paths -= stubs
        self.skipped -= Counter({_UNDRAWN: stubs})

    def make_room_for(self, paths: Iterable[list[Cell]]) -> None:
        """Grow the map under paths that lie wholly beside it."""
        beside = [
            cell
            for cells in paths
            if not any(map(self.holds, cells)) and all(self.holds(each, _NEAR) for each in cells)
            for cell in cells
        ]
        if beside:
            self.span([(self.across[0], self.down[0]), (self.across[-1], self.down[-1]), *beside])
            self.warnings.append("Some paths lie beside the hexes, so the map was given blank hexes to hold them.")
