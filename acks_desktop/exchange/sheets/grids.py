"""The cells of a CSV file or a workbook, within the limits."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import cast

from acks_desktop.core.errors import Refusal

MOST_UNPACKED = 256 * 2**20
MOST_ROWS = 1_000_000
MOST_CELLS = 20_000_000
HEADER_WITHIN = 50
_LONGEST_MENDED = 100_000  # characters of a line
_PIECE = 2**22  # bytes
_MOST_MENDED = 1000  # lines
_MOST_REMEMBERED = 4096
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,10})["'][^>/]*>""")
_WIDE_CELL = re.compile(rb""" r=["'](?:[Q-Z]|[A-Z]{2}|[A-P]\d{7})""")  # with none, a sheet is within the cells' limit
_FAR_ROW = re.compile(rb"""<row r=["'](\d{7,10})["'][^>/]*>""")
_REPEATED_ROW = re.compile(rb"""number-rows-repeated=["'](\d{4,10})["'][^>/]*>(.*?)</table:table-row>""", re.DOTALL)

Grid = list[list[str]]


class Stored(str):
    """A number that a workbook holds as one, so that its point is certainly a decimal point."""


class Mended(list[str]):
    """A row that had a stray quotation mark."""


class Broken(list[str]):
    """A row whose quotation mark is never closed, and would swallow the rows below it."""


def check_size(name: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS + HEADER_WITHIN:
        raise Refusal(f"{name} has more than {MOST_ROWS:,} rows, the most that can be read.")
    if cells > MOST_CELLS:
        raise Refusal(f"{name} has more than {MOST_CELLS:,} cells, empty ones included, the most that can be read.")


def first_rows(text: str, separator: str) -> Grid:
    """Enough to find the header among, however they are quoted."""
    rows = []
    reader = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            rows.append([cell.strip() for cell in row])
            if len(rows) == HEADER_WITHIN:
                break
    except csv.Error:
        return rows
    return rows


def delimited_rows(text: str, separator: str, name: str) -> Grid:
    """A line whose quotation marks do not pair up is read by itself."""
    lines = io.StringIO(re.sub(rf'" +(?=[{re.escape(separator)}\n]|$)', '"', text))
    rows: Grid = []
    for _ in range(_MOST_MENDED):
        start = lines.tell()
        try:
            for row in csv.reader(iter(lines.readline, ""), delimiter=separator, skipinitialspace=True, strict=True):
                rows.append([cell.strip() for cell in row])
                start = lines.tell()
        except csv.Error:
            lines.seek(start)
            rows.append(_mended(lines.readline().rstrip("\n"), separator))
        else:
            return rows
    raise Refusal(f"{name}, row {len(rows)}: more than {_MOST_MENDED:,} rows have a stray quotation mark.")


def _mended(line: str, separator: str) -> list[str]:
    if len(line) > _LONGEST_MENDED:
        return Broken([line[:100]])
    mark = re.escape(separator)
    cells = re.findall(rf'(?:^|{mark}) *(?:"(.*?)"+(?={mark}|$)|([^{mark}]*))', line)
    is_open = any(plain.count('"') == 1 and plain.startswith('"') for _, plain in cells)
    row = [(quoted.replace('""', '"') or plain).strip() for quoted, plain in cells]
    return Broken(row) if is_open else Mended(row)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_archive(archive: zipfile.ZipFile, name: str) -> None:
    """The reader lays out every cell up to the farthest that is filled, so that must be known first."""
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
        raise Refusal(f"{name} unpacks to more than {MOST_UNPACKED // 2**20} MB, the most that can be read.")
    rows = 0
    cells = 0
    for entry in archive.infolist():
        height = 0
        width = 0
        part = archive.read(entry)
        is_wide = _WIDE_CELL.search(part)
        for piece in (part[start : start + _PIECE + 100] for start in range(0, len(part), _PIECE)):
            if is_wide and (filled := _FILLED_CELL.findall(piece)):
                columns, numbers = map(set, zip(*filled, strict=True))
                width = max(width, *map(_column_number, columns))
                height = max(height, *map(int, numbers))
            height = max([height, *map(int, _FAR_ROW.findall(piece))])
            if b"number-rows-repeated" in piece:
                height += sum(int(times) for times, row in _REPEATED_ROW.findall(piece) if b"value-type" in row)
            check_size(name, rows + height, cells + height * width)
        rows += height
        cells += height * width


def _shown(value: object) -> str:
    """As a spreadsheet shows it: a number to 15 digits."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(f"{value:.15g}")
    return str(getattr(value, "value", value))  # an error, such as #REF!, holds its words in `value`


class _Shown(dict[object, str]):
    """Most cells of a large sheet repeat another."""

    def __missing__(self, value: object) -> str:
        shown = _shown(value)
        if len(self) < _MOST_REMEMBERED and value not in (0, 1):  # which False and True would find
            self[value] = shown
        return shown


def _sheets(raw: bytes, name: str) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    if raw.startswith(b"PK"):
        _check_archive(zipfile.ZipFile(io.BytesIO(raw)), name)
    remembered = _Shown().__getitem__
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    rows = 0
    cells = 0
    for title in (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        rows += last_row + 1
        cells += (last_row + 1) * (last_column + 1)
        check_size(name, rows, cells)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row in values:
            try:
                row[:] = map(remembered, row)  # in place, which spares a second grid
            except TypeError:  # an error, such as #REF!, cannot be hashed
                row[:] = map(_shown, row)
        yield title, cast("Grid", values)


def worksheets(raw: bytes, name: str) -> dict[str, Grid]:
    """Of an xlsx, ods or xls file."""
    try:
        return dict(_sheets(raw, name))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the reader, which is written in Rust, is no Exception
        if not raw.startswith(b"PK"):
            raise Refusal(
                f"{name} is an old or locked Excel workbook that cannot be read. Save it as xlsx or CSV."
            ) from None
        raise Refusal(f"{name} cannot be read as a workbook ({error}). Save it again, as xlsx or CSV.") from None
