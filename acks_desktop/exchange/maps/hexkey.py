"""A hex key: a sheet with a row for each hex, or several."""

import re
from collections import Counter, defaultdict

from acks_desktop.campaign.maps.drawing import Numbering
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, hex_number, parse_hex_number
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import parse_whole
from acks_desktop.exchange.maps.limits import Unreadable
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.words import meaning_of_name, site_kind
from acks_desktop.exchange.sheets.cells import as_text, as_yes_or_no, is_blank, unadorned
from acks_desktop.exchange.sheets.table import Column, Sheet, Table, best_header, sheet_of, table_in

COLUMNS = (
    Column("hex", "hex", "hex_key key hex_number hex_no hex_num hex_id hexid coordinates coords coord", as_text),
    Column("x", "x", "x_index col column hex_x x_coord", as_text),
    Column("y", "y", "y_index row hex_y y_coord", as_text),
    Column("terrain", "terrain", "terrain_type biome hex_terrain", as_text),
    Column("feature", "feature", "features site settlement landmark location poi point_of_interest", as_text),
    Column("name", "name", "label title feature_name site_name", as_text),
    Column("description", "description", "desc details contents text", as_text),
    Column("notes", "notes", "note comments comment gm_notes judges_notes", as_text),
    Column("secret", "secret", "hidden gm_only judge_only", as_text),
)
_SPACED = re.compile(r"^ *-?\d\d[\d.-]* +[^\s,;|]", re.MULTILINE)
_DELIMITED = re.compile(r"^[ ,;|\t]*[=\"']*-?\d[\d.-]*\"? *(?:[,;|]|\t[^\t\n]*\t *[^\s\"“])", re.MULTILINE)
_HEADER = 2  # known columns


def is_hex_key(text: str, name: str) -> bool:
    """Text Mapper also starts its lines with a hex number, but follows that with a space."""
    start = text[:20_000]
    spaced = len(_SPACED.findall(start))
    if 2 * spaced > start.count("\n"):
        return False
    return len(_DELIMITED.findall(start)) > spaced or _has_header(sheet_of(start, name, COLUMNS, strict=False))


def _has_header(sheet: Sheet) -> bool:
    found, top = best_header(sheet.grid, COLUMNS)
    named = {column.key for column in COLUMNS for cell in sheet.grid[top] if column.is_headed(cell)} if found else set()
    return found >= _HEADER and ("hex" in named or {"x", "y"} <= named)


def _headed(sheet: Sheet) -> Sheet:
    """Name the columns of a sheet that has no header. The one with the longest text is the description."""
    rows = [row for row in sheet.grid[:500] if re.fullmatch(r"-?\d[\d.,-]*", unadorned(next(filter(None, row), "")))]
    if not rows:
        raise Unreadable("is not a hex key: it has no column named Hex, no X and Y, and no row starts with a number.")
    width = max(map(len, sheet.grid))
    columns = {i: cells for i in range(min(width, 200)) if (cells := [row[i] for row in rows if row[i:] and row[i]])}
    headings, places = [""] * width, list(columns)

    def is_short(place: int) -> bool:
        return 2 * sum(bool(re.fullmatch(r"-?\d{1,3}", cell)) for cell in columns[place]) > len(rows)

    for key in ("x", "y") if len(places) > 1 and is_short(places[0]) and is_short(places[1]) else ("hex",):
        headings[places.pop(0)] = key
    places = [place for place in places if any(re.search(r"[^\W\d]", cell) for cell in columns[place])]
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
    for place, key in zip(places, ("description", "feature", "notes"), strict=False):
        headings[place] = key
    taken = ", ".join(f"{place + 1} as {key}" for place, key in enumerate(headings) if key)
    warnings = [*sheet.warnings, f"There is no header row, so the columns were read by their contents: {taken}."]
    return sheet._replace(grid=[headings, *sheet.grid], warnings=warnings, first_row=0)


class _Numbers:
    """A column of hex numbers, from which a spreadsheet may have dropped the zeros at either end."""

    def __init__(self, cells: list[str]) -> None:
        self.floats = all(re.fullmatch(r"\d{3,4}[.,]0+", cell) for cell in cells if cell)
        self.plain = any(cell.isdigit() for cell in cells)
        self.padded = any(re.fullmatch(r"\d+[.,]0\d", cell) for cell in cells)
        self.digits = 3 if any(re.fullmatch(r"\d{6}|0\d\d\.\d{3}", cell) for cell in cells) else 2
        self.dotted = not self.plain and not self.floats and any("." in cell for cell in cells)

    def read(self, text: str) -> Cell | None:
        text = re.split("[.,]", text)[0] if self.floats else re.sub(r"(?i)^(hex\s*)?#?", "", text)
        if self.padded and re.fullmatch(r"\d+[.,][1-9]", text):
            raise Refusal(f"“{text}” could be row {text[-1]} or row {text[-1]}0. Store the column as text.")
        if self.plain and re.fullmatch(r"[1-9][.,]\d{3}", text):
            raise Refusal(f"“{text}” could be hex {text[0] + text[2:]}, or row {text[2:]}. Write it in full.")
        if re.fullmatch(r"\d+", text, re.ASCII) and len(text) <= 2 * self.digits:
            return divmod(int(text), 1000 if self.digits == 3 else 100)
        return parse_hex_number(re.sub(r"(?<=\d)[-/: ](?=\d+$)", ".", text) if len(text) > 2 else text)


def _cell(row: dict[str, str], numbers: _Numbers) -> Cell | None:
    numbered = numbers.read(unadorned(row["hex"])) if row["hex"] else None
    try:
        cell = parse_whole(unadorned(row["x"])), parse_whole(unadorned(row["y"]))
    except Refusal:
        return numbered
    if numbered and numbered != cell:
        raise Refusal(f"“{row['hex']}” is not the hex that x and y give, which is {hex_number(cell)}.")
    return cell


def _rows(table: Table, reading: MapReading) -> list[tuple[Cell, defaultdict[str, str], bool]]:
    hexes = [unadorned(cells[table.places["hex"]]) for _, cells in table.rows] if "hex" in table.places else []
    numbers, placed, unread = _Numbers(hexes), [], []
    for number, cells in table.rows:
        row = defaultdict(str, {key: cells[at] for key, at in table.places.items() if not is_blank(cells[at])})
        key = "hex"
        try:
            cell, key = _cell(row, numbers), "secret"
            if cell:
                placed.append((cell, row, not row[key] or as_yes_or_no(row[key], "")))
            else:
                unread.append(number)
        except Refusal as refusal:
            raise table.refusal(number, key, refusal) from None
    if not placed:
        raise table.refusal(unread[0], "hex", "no row has a hex number, such as 0101 or 1.1.")
    reading.skip_lines("row", unread, "for want of a hex number")
    if hexes and not table.places.keys() >= {"x", "y"}:
        reading.drawing.numbering = Numbering(numbers.digits, "." * numbers.dotted)
    return placed


def read_hex_key(sheet: Sheet) -> MapReading:
    table = table_in(sheet if _has_header(sheet) else _headed(sheet), COLUMNS)
    reading = MapReading("hex key", is_key=True, warnings=table.warnings)
    rows = _rows(table, reading)
    reading.span(cell for cell, _, _ in rows)
    terrains: dict[Cell, str] = {}
    spellings: dict[str, str] = {}
    features: Counter[tuple[Cell, str, str]] = Counter()
    for cell, row, secret in rows:
        terrain = spellings.setdefault(fold(row["terrain"]), " ".join(row["terrain"].split()))
        terrains[cell] = terrains.get(cell) or terrain
        if terrain not in ("", terrains[cell]):
            reading.add_note(cell, f"Also keyed as: {terrain}")
        feature, name = row["feature"], row["name"]
        features[cell, feature, name] += 1
        if features[cell, feature, name] == 1 and feature:
            reading.add_feature(cell, feature if name else "", name or feature, secret)
        elif features[cell, feature, name] == 1:
            reading.add_label(cell, name, secret)
        reading.add_note(cell, row["description"])
        reading.add_note(cell, row["notes"])
    patches = defaultdict(list)
    for cell, terrain in terrains.items():
        patches[terrain].append(cell)
    for terrain, cells in patches.items():
        reading.lay(meaning_of_name(terrain), cells, secret=True)
    if "secret" not in table.places and (reading.drawing.sites or reading.drawing.labels):
        reading.warnings.append("The features are for the judge only, until they are marked as known.")
    return reading.finish()
