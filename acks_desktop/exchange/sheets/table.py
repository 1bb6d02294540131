"""Finding the table in a CSV file or a workbook, however it was saved."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from acks_desktop.campaign.base.validation import one_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Fit, Matcher, fold, slug
from acks_desktop.exchange.sheets.account import Account, Remark
from acks_desktop.exchange.sheets.grids import (
    HEADER_WITHIN,
    Broken,
    Grid,
    Mended,
    check_size,
    delimited_rows,
    first_rows,
    worksheets,
)
from acks_desktop.exchange.source import Source

MOST_BYTES = 64 * 2**20
_MOST_NAMED = 20  # of the columns that are not imported
_MOST_MATCHED = 200  # headings, that are matched loosely
_SEPARATORS = ",;\t|"
_RULE = re.compile(r":?-{3,}:?")  # under the header of a Markdown table
_OF_TODAY = re.compile(r"^current_|_now$")
_UNIT_WORDS = re.compile(
    r"(_in)?_([gscep]p|gold|silver|copper|platinum|sq_mi(les)?|square_miles|people|thousands|k|acres|sq_km)(_per_family|_family|_month)?$"
    r"|_(per|a)_family$|_(per_)?mo(nth)?$|_total$|^(total|monthly)_|^(number|no)_of_|^of_"
)


@dataclass(frozen=True, slots=True)
class Column:
    """`read` is given a cell that is not empty, and the decimal mark. `numeric` is "", "small" or "large"."""

    key: str
    field: str
    headings: str
    read: Callable[[str, str], Any]
    numeric: str = ""
    required: bool = False
    measure: str = ""  # what a unit in its heading would be a unit of: see units.py
    lenient: bool = False  # a cell that cannot be read is left out, and a second such column is not imported
    likely: str = ""  # headings that mean it only if no other column does
    if_beside: tuple[str, str] | None = None  # another's heading, which means it beside any of the second's
    if_like: tuple[str, str] | None = None  # another's heading, which means it if most cells fit this pattern


class RawSheet(NamedTuple):
    """A file's cells, before its header is found."""

    name: str
    separator: str
    grid: Grid
    warnings: Sequence[str] = ()
    first_row: int = 1  # the number of the grid's first row


@dataclass
class Table:
    account: Account
    separator: str  # empty for a workbook
    header_row: int
    headings: dict[str, str] = field(default_factory=dict)  # these three are by column key
    places: dict[str, int] = field(default_factory=dict)  # in `rows`, which keep only the columns that are imported
    sources: dict[str, int] = field(default_factory=dict)  # in the sheet
    rows: list[tuple[int, Sequence[str]]] = field(default_factory=list)  # with their numbers, as a spreadsheet has them

    def refusal(self, row: int, key: str | None, cause: object) -> Refusal:
        column = f", column “{self.headings[key]}”" if key in self.headings else ""
        return Refusal(f"{self.account.source}, row {row}{column}: {cause}")

    def fault(self, row: int, key: str | None, cause: object) -> None:
        self.account.bad.setdefault(row, (self.headings.get(key or "", ""), str(cause)))

    def remark(self, row: int, key: str, fit: Fit, typed: str, became: str) -> None:
        """About a whole cell."""
        self.account.add(row, Remark(fit, typed, became, self.headings.get(key, ""), self.sources.get(key)))

    def remark_on_name(
        self, row: int, key: str, fit: Fit, typed: str, became: str, options: Sequence[str] = ()
    ) -> None:
        self.account.add(row, Remark(fit, typed, became, self.headings.get(key, ""), name=True, options=options))


def read_sheet(source: Source, columns: Sequence[Column]) -> RawSheet:
    if source.is_workbook:
        return _workbook_sheet(source, columns)
    text, warning = source.decoded
    return sheet_of(text, source.name, columns)._replace(warnings=[warning] if warning else [])


def _workbook_sheet(source: Source, columns: Sequence[Column]) -> RawSheet:
    """The worksheet that was chosen, or else the one whose header names the most columns."""
    grids = {title: grid for title, grid in worksheets(source.raw, source.name).items() if any(map(any, grid))}
    if source.worksheet:
        return RawSheet(f"{source.name}, {source.worksheet}", "", grids[source.worksheet])
    best = max(grids, key=lambda title: best_header(grids[title], columns)[0], default="")
    others = [f"The worksheet “{title}” was skipped; “{best}” was read." for title in grids if title != best]
    return RawSheet(source.name, "", grids.get(best, []), others)


def start_of(text: str, name: str, columns: Sequence[Column]) -> RawSheet:
    """Split at the separator that gives the best header, or failing that, at the one that splits the most rows."""

    def merit(sheet: RawSheet) -> tuple[int, int]:
        return best_header(sheet.grid, columns)[0], sum(len(row) > 1 and len(row[0]) < 12 for row in sheet.grid)

    return max((RawSheet(name, mark, first_rows(text, mark)) for mark in _SEPARATORS), key=merit)


def sheet_of(text: str, name: str, columns: Sequence[Column]) -> RawSheet:
    check_size(name, text.count("\n"), 0)
    mark = start_of(text, name, columns).separator
    check_size(name, 0, text.count(mark))
    return RawSheet(name, mark, delimited_rows(text, mark, name))


def _spaced(heading: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", heading[:200])


@lru_cache(4096)
def _forms(heading: str) -> tuple[str, ...]:
    """A heading as it is, and then without its unit."""
    plain = slug(re.sub(r"[(\[].*", "", _spaced(heading)))
    return slug(heading[:200]), slug(_spaced(heading)), plain, _UNIT_WORDS.sub("", plain)


@lru_cache(16)
def _keys(columns: tuple[Column, ...]) -> dict[str, str]:
    return {name: column.key for column in reversed(columns) for name in (column.key, *column.headings.split())}


def _key_for(heading: str, keys: Mapping[str, str]) -> str | None:
    return next((keys[form] for form in _forms(heading) if form in keys), None)


def best_header(grid: Grid, columns: Sequence[Column]) -> tuple[int, int]:
    """How many columns the likeliest header row names, and its index."""
    keys = {name: column.key for column in columns for name in column.likely.split()} | _keys(tuple(columns))
    scores = [len({_key_for(cell, keys) for cell in row[:200] if cell} - {None}) for row in grid[:HEADER_WITHIN]]
    return max(scores, default=0), scores.index(max(scores)) if scores else 0


def likely_header(grid: Grid, columns: Sequence[Column]) -> int:
    """Where no heading is known, the first of the fullest rows."""
    (found, top) = best_header(grid, columns)
    filled = [sum(map(bool, row)) for row in grid[:HEADER_WITHIN]]
    return top if found or not filled else filled.index(max(filled))


def _mostly_fit(rows: Grid, place: int, pattern: str) -> bool:
    cells = [row[place] for row in rows if place < len(row) and row[place]]
    return bool(cells) and 2 * sum(bool(re.fullmatch(pattern, cell[:2000])) for cell in cells) >= len(cells)


def matched(grid: Grid, top: int, columns: Sequence[Column]) -> list[str | None]:
    """The key for each heading. One that is only like a known heading gives way to any that is the same."""
    exact = _keys(tuple(columns))
    lenient = {column.key for column in columns if column.lenient}
    borrowed = {column.if_like[0]: column.key for column in columns if column.if_like}
    patterns = {column.key: column.if_like[1] for column in columns if column.if_like}
    likely = {name: column.key for column in columns for name in column.likely.split()} | borrowed
    forms = {form for heading in grid[top][:_MOST_MATCHED] for form in _forms(heading)}
    exact = exact | {
        each.if_beside[0]: each.key
        for each in columns
        if each.if_beside and each.key not in forms and forms & set(each.if_beside[1].split())
    }
    keys = list[str | None]()
    for place, heading in enumerate(grid[top]):
        key = _key_for(heading, exact) if heading else None
        other = _key_for(heading, borrowed) if key else None
        is_borrowed = other and _mostly_fit(grid[top + 1 : top + HEADER_WITHIN], place, patterns[other])
        keys.append(None if is_borrowed or (key in lenient and key in keys) else key)
    near = Matcher((name, key) for name, key in exact.items() if len(name) > 3)
    for place, heading in enumerate(grid[top][:_MOST_MATCHED]):
        if heading and keys[place] is None:
            bare = _OF_TODAY.sub("", _forms(heading)[-1])
            key = _key_for(heading, likely) or exact.get(bare) or near.match(bare).key
            keys[place] = None if key in keys else key
    return keys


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
    table = Table(Account(name, list(warnings)), separator, top + first_row)
    _take_columns(table, sheet, top, columns, chosen or {})
    if missing := [key for key in needed if key not in table.places]:
        raise table.refusal(table.header_row, None, f"there is no “{missing[0]}” column.")
    if not table.places:
        raise table.refusal(table.header_row, None, "no column is chosen.")
    _take_rows(table, grid[top], grid[top + 1 :])
    if not table.rows and not table.account.bad:
        raise Refusal(f"{name} has a header, but no rows under it.")
    return table


def _take_columns(
    table: Table, sheet: RawSheet, top: int, columns: Sequence[Column], chosen: Mapping[int, str]
) -> None:
    unknown = []
    exact = _keys(tuple(columns))
    for place, (heading, usual) in enumerate(zip(sheet.grid[top], matched(sheet.grid, top, columns), strict=True)):
        key = chosen.get(place, usual)
        if key in table.places:
            raise table.refusal(table.header_row, key, f"“{heading}” means the same. Rename or remove one of the two.")
        if key:
            table.places[key] = len(table.places)
            table.headings[key] = heading
            table.sources[key] = place
            if key == usual and _key_for(heading, exact) != key:
                table.remark(table.header_row, key, Fit.LOOSE, heading, f"the column of {key.replace('_', ' ')}")
        elif heading:
            unknown.append(heading)
    warnings = table.account.warnings
    warnings += [f"The column “{heading}” is not one that is imported." for heading in unknown[:_MOST_NAMED]]
    if len(unknown) > _MOST_NAMED:
        warnings.append(f"In all, {len(unknown):,} columns are not imported.")
    unheaded = [
        place for place, heading in enumerate(sheet.grid[top][:_MOST_MATCHED]) if not (heading or chosen.get(place))
    ]
    for place in unheaded if sheet.first_row else ():
        if any(place < len(row) and row[place] for row in sheet.grid[top + 1 : top + 500]):
            warnings.append(f"Column {place + 1} has no heading, so it is not imported.")


def _take_rows(table: Table, headings: list[str], rows: Grid) -> None:
    sources = list(table.sources.values())
    width = max(sources) + 1
    picked = itemgetter(*sources) if len(sources) > 1 else lambda row: (row[sources[0]],)
    for number, row in enumerate(rows, table.header_row + 1):
        first = row[0] if row and row[0] else next(filter(None, row), "")
        if not first or row == headings or (first[0] in "#`:-" and _is_no_data(first, row)):
            continue
        if type(row) is Broken:
            table.fault(number, None, "a quotation mark is not closed, or a cell is too long.")
        elif table.separator and len(row) > len(headings) and any(row[len(headings) :]):
            cause = "there are more cells than columns. Put quotation marks round a number such as 1,200."
            table.fault(number, None, cause)
        elif len(row) < width:
            table.rows.append((number, tuple(row[place] if place < len(row) else "" for place in sources)))
        else:
            table.rows.append((number, picked(row)))
        if type(row) is Mended:
            table.account.warnings.append(f"A stray quotation mark in row {number} was passed over. Check its text.")


def _is_no_data(first: str, row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return (len(filled) == 1 and first.startswith(("#", "```"))) or all(map(_RULE.fullmatch, filled))


def chosen_by_heading(
    sheet: RawSheet, columns: Sequence[Column], headings: Mapping[str, str]
) -> tuple[int | None, dict[int, str]]:
    """The header and the columns for `table_in`, from a key, or "", for each of some headings."""
    wanted = {fold(heading): fold(key) for heading, key in headings.items()}
    if not wanted:
        return None, {}
    for key in wanted.values():
        one_of("a column that is imported", ["", *(column.key for column in columns)])(key)
    rows = sheet.grid[:HEADER_WITHIN]
    top = next((at for at, row in enumerate(rows) if wanted.keys() <= set(map(fold, row))), None)
    if top is None:
        raise Refusal(f"{sheet.name} has no row with the headings {', '.join(headings)}.")
    return top, {place: wanted[fold(cell)] for place, cell in enumerate(rows[top]) if fold(cell) in wanted}
