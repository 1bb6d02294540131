"""Finding the table in a CSV or xlsx file, however it was saved."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.core.names import slug
from acks_desktop.exchange.text import decode

MOST_BYTES = 64 * 2**20
MOST_UNPACKED = 256 * 2**20
MOST_ROWS = 1_000_000
MOST_CELLS = 20_000_000
_HEADER_WITHIN = 50
_MOST_NAMED = 20  # of the columns that are not imported
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_TOTAL = re.compile(r"\W*(grand\W+|sub)?totals?\W*", re.IGNORECASE)
_SEPARATORS = ",;\t|"

Grid = list[list[str]]


class Stored(str):
    """A number that a workbook holds as one, so that its point is certainly a decimal point."""


@dataclass(frozen=True, slots=True)
class Column:
    """`read` is given a cell that is not empty, and the decimal mark. `numeric` is "", "small" or "large"."""

    key: str
    field: str
    headings: str
    read: Callable[[str, str], Any]
    numeric: str = ""
    required: bool = False


class RawSheet(NamedTuple):
    """A file's cells, before its header is found."""

    name: str
    separator: str
    grid: Grid
    warnings: Sequence[str] = ()
    first_row: int = 1  # the number of the grid's first row


@dataclass
class Table:
    name: str
    separator: str  # empty for a workbook
    headings: list[str]  # only the columns that are imported are kept
    places: dict[str, int]  # by column key
    rows: list[tuple[int, list[str]]]  # with their numbers, as a spreadsheet shows them
    warnings: list[str] = field(default_factory=list)

    def refusal(self, row: int, key: str | None, cause: object) -> Refusal:
        column = f", column “{self.headings[self.places[key]]}”" if key in self.places else ""
        return Refusal(f"{self.name}, row {row}{column}: {cause}")


def read_sheet(path: Path, columns: Sequence[Column]) -> RawSheet:
    raw = read_bytes(path, MOST_BYTES)
    if is_workbook(raw):
        return workbook_sheet(raw, path.name, columns)
    text, warning = decode(raw, path.name)
    return sheet_of(text, path.name, columns)._replace(warnings=[warning] if warning else [])


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\3\4", _OLD_EXCEL))


def workbook_sheet(raw: bytes, name: str, columns: Sequence[Column]) -> RawSheet:
    """The worksheet whose header names the most columns."""
    if raw.startswith(_OLD_EXCEL):
        raise Refusal(f"{name} is an old or locked Excel workbook. Save it as xlsx or CSV.")
    grids = {title: grid for title, grid in _worksheets(raw, name).items() if any(map(any, grid))}
    best = max(grids, key=lambda title: best_header(grids[title], columns)[0], default="")
    others = [f"The worksheet “{title}” was skipped; “{best}” was read." for title in grids if title != best]
    return RawSheet(name, "", grids.get(best, []), others)


def sheet_of(text: str, name: str, columns: Sequence[Column], *, strict: bool = True) -> RawSheet:
    """Split at the separator that gives the best header, or failing that, at the one that splits the most rows."""

    def merit(mark: str) -> tuple[int, int]:
        start = list(islice(_rows(text, mark, name, strict=False), _HEADER_WITHIN))
        return best_header(start, columns)[0], sum(len(row) > 1 and len(row[0]) < 12 for row in start)

    if text.count("\n") > MOST_ROWS + _HEADER_WITHIN:
        raise _too_long(name)
    mark = max(_SEPARATORS, key=merit)
    if text.count(mark) > MOST_CELLS:
        raise _too_many_cells(name)
    return RawSheet(name, mark, list(_rows(text, mark, name, strict=strict)))


def _too_long(name: str) -> Refusal:
    return Refusal(f"{name} has more than {MOST_ROWS:,} rows, the most that can be read.")


def _too_many_cells(name: str) -> Refusal:
    return Refusal(f"{name} has more than {MOST_CELLS:,} cells, empty ones included, the most that can be read.")


def _rows(text: str, separator: str, name: str, *, strict: bool) -> Iterator[list[str]]:
    """With `strict`, an unclosed quotation mark is refused, since it would swallow the rows below it."""
    padded = re.sub(rf'" +(?=[{re.escape(separator)}\n]|$)', '"', text) if strict else text[:200_000]
    number = 0
    try:
        for row in csv.reader(io.StringIO(padded), delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield [cell.strip() for cell in row]
    except csv.Error:
        if strict:
            raise Refusal(f"{name}, row {number + 1}: a quotation mark is not closed, or a cell is too long.") from None


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
        raise Refusal(f"{name} unpacks to more than {MOST_UNPACKED // 2**20} MB, the most that can be read.")
    for entry in archive.infolist():
        with archive.open(entry) as part:
            pieces = iter(partial(part.read, 2**20), b"")
            if sum(piece.count(b"</row>") for piece in pieces) > MOST_ROWS + _HEADER_WITHIN:
                raise _too_long(name)


def _shown(cell: Any) -> str:
    """As a spreadsheet shows it: to 15 digits, and 20% where it stores 0.2."""
    value = cell.value
    if type(value) in (int, float):
        return Stored(f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}")
    return "" if value is None else str(value).strip()


def _shown_row(row: Sequence[Any]) -> list[str]:
    """Up to its last value. One formatted cell far to the right brings thousands of empty ones with it."""
    filled = [(cell.column, _shown(cell)) for cell in row if cell.value is not None]
    shown = [""] * (filled[-1][0] if filled else 0)
    for column, text in filled:
        shown[column - 1] = text
    return shown


def _worksheets(raw: bytes, name: str) -> dict[str, Grid]:
    import openpyxl  # which parses with defusedxml, since that is installed

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(raw)), name)
        grids = dict[str, Grid]()
        rows = 0
        cells = 0
        for sheet in openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            grid = grids[sheet.title] = []
            for row in sheet.iter_rows():
                rows += 1
                cells += len(row)
                if rows > MOST_ROWS + _HEADER_WITHIN:  # a row can give itself any number
                    raise _too_long(name)
                if cells > MOST_CELLS:
                    raise _too_many_cells(name)
                grid.append(_shown_row(row))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own parsing through
        raise Refusal(f"{name} cannot be read as an xlsx workbook ({error}). Save it again, as xlsx or CSV.") from None
    return grids


def _column_for(heading: str, columns: Sequence[Column]) -> str | None:
    """A heading matches as it is, or without its bracketed or trailing unit."""
    plain = slug(re.sub(r"[(\[].*", "", heading))
    for name in (
        slug(heading),
        plain,
        re.sub(r"(_in)?_gp(_per_family|_family)?$|_per_family$|^(number|no)_of_|^of_", "", plain),
    ):
        for column in columns:
            if name == column.key or name in column.headings.split():
                return column.key
    return None


def best_header(grid: Grid, columns: Sequence[Column]) -> tuple[int, int]:
    """How many columns the likeliest header row names, and its index."""
    scores = [len({_column_for(cell, columns) for cell in row[:200] if cell} - {None}) for row in grid[:_HEADER_WITHIN]]
    return max(scores, default=0), scores.index(max(scores)) if scores else 0


def likely_header(grid: Grid, columns: Sequence[Column]) -> int:
    """Where no heading is known, the first of the fullest rows."""
    (found, top) = best_header(grid, columns)
    filled = [sum(map(bool, row)) for row in grid[:_HEADER_WITHIN]]
    return top if found or not filled else filled.index(max(filled))


def matched(headings: Sequence[str], columns: Sequence[Column]) -> list[str | None]:
    return [_column_for(heading, columns) if heading else None for heading in headings]


def table_in(
    sheet: RawSheet, columns: Sequence[Column], header: int | None = None, chosen: Mapping[int, str] | None = None
) -> Table:
    """The judge may give the `header` row's index, and a key, or "" for none, for any column by its place."""
    name, separator, grid, warnings, first_row = sheet
    found, top = best_header(grid, columns) if header is None else (len(grid), header)
    needed = [column.key for column in columns if column.required]
    if not found:
        what = "has no header row" if any(any(row) for row in grid) else "is empty"
        raise Refusal(f"{name} {what}. It needs a row that names the columns, with at least {' and '.join(needed)}.")
    headings = grid[top]
    table = Table(name, separator, headings=[], places={}, rows=[], warnings=list(warnings))
    sources: list[int] = []  # the place in the sheet of each of the table's columns
    unknown = []
    for place, (heading, usual) in enumerate(zip(headings, matched(headings, columns), strict=True)):
        key = (chosen or {}).get(place, usual)
        if key in table.places:
            raise table.refusal(top + first_row, key, f"“{heading}” means the same. Rename or remove one of the two.")
        if key:
            table.places[key] = len(sources)
            table.headings.append(heading)
            sources.append(place)
        elif heading:
            unknown.append(heading)
    if missing := [key for key in needed if key not in table.places]:
        raise table.refusal(top + first_row, None, f"there is no “{missing[0]}” column.")
    table.warnings += [f"The column “{heading}” is not one that is imported." for heading in unknown[:_MOST_NAMED]]
    if len(unknown) > _MOST_NAMED:
        table.warnings.append(f"In all, {len(unknown):,} columns are not imported.")
    for number, row in enumerate(grid[top + 1 :], top + first_row + 1):
        filled = [cell for cell in row if cell]
        if not filled or row == headings or (len(filled) == 1 and filled[0].startswith(("#", "```"))):
            continue
        if separator and any(row[len(headings) :]):
            raise table.refusal(
                number, None, "there are more cells than columns. Put quotation marks round a number such as 1,200."
            )
        cells = [row[place] if place < len(row) else "" for place in sources]
        named = cells[table.places["name"]] if "name" in table.places else ""
        if _TOTAL.fullmatch(named or filled[0]):
            table.warnings.append(f"Row {number} is a total, and was skipped.")
        else:
            table.rows.append((number, cells))
    if not table.rows:
        raise Refusal(f"{name} has a header, but no rows under it.")
    return table
