"""A hex key: a sheet with a row for each hex, or several."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from acks_desktop.campaign.records.maps.drawing import Numbering
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Grid, hex_number, parse_hex_number
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import parse_whole
from acks_desktop.exchange.maps.limits import Unreadable
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import meaning_of_name, site_kind
from acks_desktop.exchange.sheets.cells import as_text, as_yes_or_no, is_blank, unadorned, without_exponent
from acks_desktop.exchange.sheets.table import Column, RawSheet, Table, best_header, matched, start_of, table_in

COLUMNS = (
    Column("hex", "hex", "hex_key key hex_number hex_no hex_num hex_id hexid coordinates coords coord", as_text),
    Column("x", "x", "x_index col column hex_x x_coord", as_text),
    Column("y", "y", "y_index row hex_y y_coord", as_text),
    Column("q", "q", "axial_q", as_text),
    Column("r", "r", "axial_r", as_text),
    Column("terrain", "terrain", "terrain_type biome hex_terrain", as_text),
    Column("feature", "feature", "features site landmark location poi point_of_interest", as_text),
    Column("settlement", "settlement", "", as_text, likely="settlements town village city"),
    Column("name", "name", "label title feature_name site_name", as_text, likely="place place_name"),
    Column("description", "description", "desc details contents text", as_text),
    Column("notes", "notes", "note comments comment gm_notes judges_notes", as_text),
    Column("secret", "secret", "hidden gm_only judge_only", as_text),
    Column("known", "known", "players_know known_to_players revealed discovered public", as_text),
)
_SPACED = re.compile(r"^ *-?\d\d[\d.-]* +[^\s,;|]", re.MULTILINE)
_DELIMITED = re.compile(r"^[ ,;|\t]*[=\"']*-?\d[\d.-]*\"? *(?:[,;|]|\t[^\t\n]*\t *[^\s\"“])", re.MULTILINE)
_NUMBER = re.compile(r"(?:hex ?)?#?(\d{1,6})(?:([-.,/: ]) ?(\d{1,6}))?", re.ASCII | re.IGNORECASE)
_HEADER = 2  # known columns
_SETTLEMENTS = ("village", "town", "large_town", "city")
_STAMP = re.compile(r"\d{9,}|\d{1,4}[-/]\d\d?[-/]\d{1,4}\b.*")
_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")


class KeyOptions(NamedTuple):
    """What the judge has said of a key: the index of its header, and a column's key, or "", by its place."""

    header: int | None = None
    chosen: Mapping[int, str] | None = None
    grid: Grid = Grid()  # for axial coordinates


def is_hex_key(text: str, name: str) -> bool:
    """Text Mapper also starts its lines with a hex number, but follows that with a space."""
    start = text[:20_000]
    spaced = len(_SPACED.findall(start))
    if 2 * spaced > start.count("\n"):
        return False
    return len(_DELIMITED.findall(start)) > spaced or has_header(start_of(start, name, COLUMNS))


def _named_columns(sheet: RawSheet) -> set[str | None]:
    found, top = best_header(sheet.grid, COLUMNS)
    return set(matched(sheet.grid, top, COLUMNS)) if found >= _HEADER else set()


def has_header(sheet: RawSheet) -> bool:
    named = _named_columns(sheet)
    return "hex" in named or {"x", "y"} <= named or {"q", "r"} <= named


def has_terrain_column(sheet: RawSheet) -> bool:
    return has_header(sheet) and "terrain" in _named_columns(sheet)


def _likeness_to_features(cells: list[str], descriptions: str, rows: int) -> float:
    """The names of places are told of in the descriptions, or say what they are. Those of authors come again."""
    telling = sum(bool(site_kind(cell)) or fold(cell) in descriptions for cell in cells) / len(cells)
    is_repeated = 3 * len(set(cells)) <= 2 * len(cells)
    if any(map(_ADDRESS.fullmatch, cells)) or (is_repeated and telling < 0.5):
        return 0
    return 1 + 2 * telling - len(cells) / rows / 2


def with_header(sheet: RawSheet) -> RawSheet:
    """Name the columns of a sheet that has no header. The one with the longest text is the description."""
    if has_header(sheet):
        return sheet
    rows = [row for row in sheet.grid[:500] if re.fullmatch(r"-?\d[\d.,-]*", unadorned(next(filter(None, row), "")))]
    if not rows:
        raise Unreadable("is not a hex key: it has no column named Hex, no X and Y, and no row starts with a number.")
    width = max(map(len, sheet.grid))
    columns: dict[int, list[str]] = {}
    for place in range(min(width, 200)):
        if cells := [row[place] for row in rows if place < len(row) and row[place]]:
            columns[place] = cells
    headings = [""] * width
    places = list(columns)

    def is_short(place: int) -> bool:
        return 2 * sum(bool(re.fullmatch(r"-?\d{1,3}", cell)) for cell in columns[place]) > len(rows)

    for key in ("x", "y") if len(places) > 1 and is_short(places[0]) and is_short(places[1]) else ("hex",):
        headings[places.pop(0)] = key
    stamps = [place for place in places if all(map(_STAMP.fullmatch, columns[place]))]
    places = [place for place in places if any(re.search(r"[^\W\d]", cell) for cell in columns[place])]
    places = [place for place in places if place not in stamps]
    for place in places:
        short = [cell for cell in columns[place] if len(cell.split()) <= 4]
        if 2 * sum(bool(meaning_of_name(cell).terrain) and not site_kind(cell) for cell in short) >= len(
            columns[place]
        ):
            headings[places.pop(places.index(place))] = "terrain"
            break
    if not places and "terrain" not in headings:
        raise Unreadable("is not a hex key: it has numbers, but no terrain and no description.")
    places.sort(key=lambda place: -max(map(len, columns[place])))
    if places:
        descriptions = fold(" ".join(columns[places[0]]))
        headings[places.pop(0)] = "description"
        likeness = {place: _likeness_to_features(columns[place], descriptions, len(rows)) for place in places}
        places = [place for place in places if likeness[place] and not (place - 1 in stamps and likeness[place] < 1)]
        for key, place in zip(("feature", "notes"), sorted(places, key=lambda each: -likeness[each]), strict=False):
            headings[place] = key
    taken = ", ".join(f"{place + 1} as {key}" for place, key in enumerate(headings) if key)
    warnings = [*sheet.warnings, f"There is no header row, so the columns were read by their contents: {taken}."]
    if left := [str(place + 1) for place in columns if not headings[place]]:
        warnings.append(f"These columns were left out: {', '.join(left)}.")
    return sheet._replace(grid=[headings, *sheet.grid], warnings=warnings, first_row=0)


class _Numbers:
    """A column of hex numbers, from which a spreadsheet may have dropped the zeros at either end."""

    def __init__(self, cells: list[str]) -> None:
        column = "\n".join(cells)
        self.floats = all(re.fullmatch(r"\d{3,4}[.,]0", cell) for cell in cells)
        self.plain = any(map(str.isdigit, cells))
        self.padded = bool(re.search(r"(?m)\d[.,]0\d$", column))
        self.digits = 3 if re.search(r"(?m)^(\d{6}|0\d\d\.\d{3})$", column) else 2
        self.dotted = not self.plain and not self.floats and "." in column

    def read(self, text: str) -> Cell | None:
        match = _NUMBER.fullmatch(text)
        if not match:
            return parse_hex_number(text)  # which knows the negative ones
        first, mark, second = match.groups()
        if not mark or self.floats:
            return divmod(int(first), 1000 if self.digits == 3 else 100) if len(first) <= 2 * self.digits else None
        if mark in ".," and self.padded and len(second) == 1:
            raise Refusal(f"“{text}” could be row {second} or row {second}0. Store the column as text.")
        if mark in ".," and self.plain and (len(first), len(second)) == (1, 3):
            raise Refusal(f"“{text}” could be hex {first}{second}, or row {second}. Write it in full.")
        if len(first) == len(second) == 4 and (self.plain or first.startswith("0")):
            raise Refusal(f"“{text}” is two hexes. Give each a row of its own.")
        return int(first), int(second)


class _Entry(NamedTuple):
    """What a row tells of its hex, beyond the terrain."""

    feature: str
    settlement: str
    name: str
    description: str
    notes: str


@lru_cache(8192)
def _index(text: str) -> int | None:
    try:
        return parse_whole(without_exponent(unadorned(text)))
    except Refusal:
        return None


def _cell(text: str, x: int | None, y: int | None, numbered: Cell | None) -> Cell | None:
    if x is None or y is None:
        return numbered
    if numbered and numbered != (x, y):
        raise Refusal(f"“{text}” is not the hex that x and y give, which is {hex_number((x, y))}.")
    return x, y


def _from_axial(qs: Sequence[str], rs: Sequence[str], grid: Grid) -> list[Cell | None]:
    """Numbered from column 1 and row 1, with the same neighbours."""
    given = list(zip(map(_index, qs), map(_index, rs), strict=True))
    pairs = {each: (q, r) for each in given for q, r in [each] if q is not None and r is not None}
    if not pairs:
        return [None for _ in given]
    least_q, least_r = map(min, zip(*pairs.values(), strict=True))
    cells = {each: grid.from_axial(q - least_q + 1, r - least_r + 1) for each, (q, r) in pairs.items()}
    left, top = map(min, zip(*cells.values(), strict=True))
    return [(cell[0] - left + 1, cell[1] - top + 1) if (cell := cells.get(each)) else None for each in given]


def _column(table: Table, key: str) -> list[str]:
    """With nothing in place of a dash or the like."""
    if key not in table.places:
        return [""] * len(table.rows)
    place = table.places[key]
    cells = [row[place] for _, row in table.rows]
    blanks = {cell for cell in set(cells) if cell and is_blank(cell)}
    return ["" if cell in blanks else cell for cell in cells] if blanks else cells


def _hexes(table: Table, reading: MapReading, grid: Grid) -> list[Cell | None]:
    """For each row, unless it is bad or has none."""
    typed = _column(table, "hex")
    hexes = [text and unadorned(text) for text in typed]
    numbers = _Numbers(list(filter(None, hexes)))
    is_axial = (
        {"q", "r"} <= table.places.keys()
        and not table.places.keys() & {"x", "y"}
        and not any(map(_NUMBER.fullmatch, hexes))
    )
    axial = _from_axial(_column(table, "q"), _column(table, "r"), grid) if is_axial else []
    if is_axial:
        reading.warnings.append("The axial coordinates were converted to columns and rows, counted from 1.")
    xs, ys = (map(_index, _column(table, key)) for key in ("x", "y"))
    placed: list[Cell | None] = [None] * len(hexes)
    unread = []
    for place, (text, x, y, secret) in enumerate(zip(hexes, xs, ys, _column(table, "secret"), strict=True)):
        key = "hex"
        try:
            cell = axial[place] if is_axial else _cell(typed[place], x, y, numbers.read(text) if text else None)
            key = "secret"
            if not cell:
                unread.append(table.rows[place][0])
            elif secret:
                _is_secret(secret)
            placed[place] = cell
        except Refusal as refusal:
            table.fault(table.rows[place][0], key, refusal)
    if not any(placed):
        table.account.refuse_bad_rows()
        raise table.refusal(unread[0], "hex", "no row has a hex number, such as 0101 or 1.1.")
    reading.skip_lines("row", unread, "for want of a hex number")
    reading.drawing.numbering = Numbering(numbers.digits, "." if numbers.dotted else "")
    return placed


def _is_secret(secret: str, known: str = "") -> bool:
    """What is only rumored, or the like, is not known."""
    if secret or not known:
        return not secret or as_yes_or_no(secret, "")
    try:
        return not as_yes_or_no(known, "")
    except Refusal:
        return True


def _add_settlement(reading: MapReading, cell: Cell, entry: _Entry, secret: bool) -> None:
    """The cell may hold its name, its kind, or both. Failing a kind, the description may tell of one."""
    kind = site_kind(entry.settlement)
    is_only_a_kind = kind and len(entry.settlement.split()) <= (2 if kind == "large_town" else 1)
    if fold(entry.settlement) in ("no", "n", "false", "0"):
        return
    if fold(entry.settlement) in ("yes", "y", "x", "true", "1") or is_only_a_kind:
        name = "" if entry.feature else entry.name
    else:
        name = re.sub(r" ?\(([^()]*)\)$", lambda found: "" if site_kind(found[1]) else found[0], entry.settlement)
    told = (site_kind(word) for word in re.findall(r"(?i)large town|\w+", entry.description[:200]))
    kind = (
        kind if kind and kind != "landmark" else next((each for each in told if each in _SETTLEMENTS), _SETTLEMENTS[0])
    )
    reading.add_feature(cell, kind, name, secret)
    if entry.name and not entry.feature and entry.name != name:
        reading.add_label(cell, entry.name, secret)


def _add_features(reading: MapReading, cell: Cell, entry: _Entry, secret: bool) -> None:
    if entry.settlement:
        _add_settlement(reading, cell, entry, secret)
    if entry.feature:
        reading.add_feature(cell, entry.feature if entry.name else "", entry.name or entry.feature, secret)
    elif not entry.settlement:
        reading.add_label(cell, entry.name, secret)


def read_hex_key(sheet: RawSheet, options: KeyOptions | None = None) -> MapReading:
    """Its bad rows are left out, and are in its `account` for the caller to refuse or report."""
    header, chosen, grid = options or KeyOptions()
    if header is None:
        sheet = with_header(sheet)
    table = table_in(sheet, COLUMNS, header, chosen)
    if not table.rows:
        table.account.refuse_bad_rows()
    warnings = [*table.account.warnings, *map(str, table.account.remarks)]
    reading = MapReading("hex key", is_key=True, warnings=warnings, sheet=sheet, account=table.account)
    hexes = _hexes(table, reading, grid)
    reading.span(filter(None, hexes))
    terrains: dict[Cell, str] = {}
    spellings: dict[str, str] = {}
    spelt = cache(lambda terrain: spellings.setdefault(fold(terrain), " ".join(terrain.split())))
    seen: set[tuple[Cell, str, str, str]] = set()
    entries = zip(*(_column(table, key) for key in _Entry._fields), strict=True)
    rows = zip(hexes, *(_column(table, key) for key in ("terrain", "secret", "known")), entries, strict=True)
    for cell, typed, secret, known, fields in compress(rows, hexes):
        assert cell
        terrain = spelt(typed)
        terrains[cell] = first = terrains.get(cell) or terrain
        if terrain and terrain != first:
            reading.add_note(cell, f"Also keyed as: {terrain}")
        if any(fields):
            entry = _Entry._make(fields)
            if (features := (cell, entry.feature, entry.name, entry.settlement)) not in seen:
                seen.add(features)
                _add_features(reading, cell, entry, _is_secret(secret, known))
            for note in (entry.description, entry.notes):
                reading.add_note(cell, note.replace("\xa0", " "))
    patches = defaultdict(list)
    for cell, terrain in terrains.items():
        patches[terrain].append(cell)
    for terrain, cells in patches.items():
        reading.lay(meaning_of_name(terrain), cells, secret=True)
    if table.places.keys().isdisjoint({"secret", "known"}) and (reading.drawing.sites or reading.drawing.labels):
        reading.warnings.append("The features are for the judge only, until they are marked as known.")
    return reading.finish()
