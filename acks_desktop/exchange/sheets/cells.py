"""Reading a table's cells as values, without guessing at an ambiguous number."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import parse_rate
from acks_desktop.core.names import Fit, fold
from acks_desktop.core.numbers import parse_decimal, plain_signs
from acks_desktop.exchange.sheets.grids import Stored
from acks_desktop.exchange.sheets.table import Column, Table
from acks_desktop.exchange.sheets.totals import ends_in_total, is_named_a_total, without_totals
from acks_desktop.exchange.sheets.units import Unit, unit_in
from acks_desktop.exchange.sheets.writing import FORMULA
from acks_desktop.rules.rulebook import Rulebook

_BLANKS = {"", "-", "—", "–", "n/a", "none", "null"}
_NOT_AVAILABLE = ("NA", "na")  # but Na is a name
_EITHER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,])")  # 1.200 or 1,200
_NUMBER = re.compile(r"(?:[\d.,]|(?<=\d)[\s'’](?=\d{3}))*\d")
_EXPONENT = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,20})?[eE][+-]?\d\d?")
_WITH_UNIT = re.compile(r"([+-]?\d[\d.,]{0,20}) ?([a-zA-Z][a-zA-Z .²]{0,20}2?)")
_NAMED_FIGURE = re.compile(r"[A-Za-z][A-Za-z ]{2,40}\(([+−-]?\d[^()]{0,30})\)")  # Loyal (+1)
_ROUGH_FIGURE = re.compile(r"(?:[~≈]|ca?\.|about|approx\.?|roughly) ?(\d.{0,30})", re.IGNORECASE)
_ANNOTATED_FIGURE = re.compile(r"([+−-]?\d[^()]{0,30}?) ?(?:\(([^()]*[^\W\d]{2}[^()]*)\)|\?+)")  # 410 (was 380)
_UNKNOWN_FIGURE = re.compile(r"\?+|tb[acd]|unknown", re.IGNORECASE)
_SECTION = re.compile(r"[-=*_ ]{2,}\w.*|.*:")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

Drafts = dict[int, dict[str, Any]]  # by row, and then by field


def is_blank(cell: str) -> bool:
    return len(cell) < 5 and (cell.lower() in _BLANKS or cell in _NOT_AVAILABLE)


def as_text(cell: str, _: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def as_number(cell: str, mark: str) -> float:
    if fraction := re.fullmatch(r"(?:(\d{1,6}) )?(\d{1,3})/([1-9]\d{0,2})", cell):
        return int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3])
    return float(parse_decimal(cell, mark))


def as_rate(cell: str, mark: str) -> int:
    if not cell.endswith("%") and 0 < (number := parse_decimal(cell, mark)) < 1:
        raise Refusal(f"“{cell}” could mean {float(number * 100):g}% or {number}%. Write it with the percent sign.")
    return parse_rate(cell, mark)


def as_word(synonyms: dict[str, Any]) -> Callable[[str, str], Any]:
    """A word in any letter case. One that has no synonym is passed on for the action to judge."""

    def read(cell: str, _: str) -> Any:
        word = fold(cell.translate(_FULL_WIDTH)).removesuffix(".")
        return synonyms.get(word, word)

    return read


def as_yes_or_no(cell: str, _: str) -> bool:
    answers = dict.fromkeys(("yes", "y", "true", "1", "x", "paid"), True) | dict.fromkeys(
        ("no", "n", "false", "0", "unpaid"), False
    )
    if fold(cell) not in answers:
        raise Refusal(f"“{cell}” is neither yes nor no.")
    return answers[fold(cell)]


def _own_mark(cell: str) -> str | None:
    """The decimal mark that this cell alone proves."""
    match = _NUMBER.search(cell)
    marks = re.findall(r"[.,]", match[0]) if match and not _EITHER.search(cell) else []
    if not marks:
        return None
    return {".": ",", ",": "."}[marks[0]] if len(marks) > 1 and len(set(marks)) == 1 else str(marks[-1])


def _mark_for(cell: str, column: Column, table: Table, proven: set[str]) -> str:
    either = _EITHER.search(cell)
    if not either:
        return _own_mark(cell) or "."
    if len(proven) == 1:
        return next(iter(proven))
    if table.separator == either[1] == "," and not proven:
        return "."
    if not proven and column.numeric == "large" and table.separator != ",":  # nothing here is counted in thousandths
        return "," if either[1] == "." else "."
    whole = either[0].replace(either[1], "")
    raise Refusal(f"“{cell}” could mean {whole} or {int(whole) / 1000:g}. Write it without the separator.")


def unadorned(cell: str) -> str:
    """Without what a spreadsheet puts round a number: a text mark, a formula's quotes, or brackets for a loss."""
    if not cell or (cell.isascii() and cell[0].isdigit() and cell[-1].isdigit()):
        return cell
    cell = re.sub(r"^'|^=\"(.*)\"$", lambda match: match[1] or "", plain_signs(cell.translate(_FULL_WIDTH)))
    return re.sub(r"^\((.*)\)$|^(.*\d)-$", lambda match: f"-{match[1] or match[2]}", cell)


def without_exponent(cell: str) -> str:
    return f"{Decimal(cell.replace(',', '.')):f}" if _EXPONENT.fullmatch(cell) else cell


def _own_unit(cell: str, column: Column, book: Rulebook) -> tuple[str, Unit] | None:
    """Of `500 people` or `1.5k gp`. Coins are left to the reading of money."""
    parts = _WITH_UNIT.fullmatch(cell)
    if not parts or not column.measure or column.measure == "rate":
        return None
    if column.measure == "money" and not re.fullmatch(r"k ?(?:gp|gold)?", parts[2], re.IGNORECASE):
        return None
    unit = unit_in(f"({parts[2]})", column.measure, book)
    return None if unit.is_unknown else (parts[1], unit)


def _read_number(cell: str, column: Column, table: Table, proven: set[str], unit: Unit) -> Any:
    plain = unadorned(cell)
    mark = "."
    if _EXPONENT.fullmatch(plain):
        plain = without_exponent(plain)
    elif not isinstance(cell, Stored):
        mark = _mark_for(plain, column, table, proven)
    if unit.factor == 1 or re.search(r"[a-z]", plain.lower()):  # a cell's own unit comes before its heading's
        return column.read(plain, mark)
    converted = parse_decimal(plain, mark) * unit.factor.numerator / unit.factor.denominator
    return column.read(f"{converted:.0f}" if column.measure == "families" else f"{converted:.4f}", ".")


def units_of(table: Table, columns: Sequence[Column], book: Rulebook) -> dict[str, Unit]:
    """By column key."""
    measured = (each for each in columns if each.measure and each.key in table.places)
    return {each.key: unit_in(table.headings[each.key], each.measure, book) for each in measured}


def _is_stored_percentage(cell: str, column: Column) -> bool:
    """A workbook holds 20% as 0.2."""
    return column.read is as_rate and isinstance(cell, Stored) and 0 < float(cell) <= 1


def _without_its_note(cell: str, column: Column, book: Rulebook) -> str | None:
    """A note that names a unit stays, as its unit."""
    if not (parts := _ANNOTATED_FIGURE.fullmatch(cell)):
        return None
    return f"{parts[1]} {parts[2]}" if parts[2] and unit_in(f"in {parts[2]}", column.measure, book).told else parts[1]


def _is_a_heading(row: Sequence[str]) -> bool:
    """Of some of the rows, such as HENCHMEN or `Vassals:`."""
    first, *others = filter(None, row)
    is_in_capitals = (first.isupper() and len(first) > 3) or first in ("PCs", "NPCs")
    return len(row) > 1 and not others and (is_in_capitals or bool(_SECTION.fullmatch(first)))


def read_cells(table: Table, columns: Sequence[Column], book: Rulebook) -> Drafts:
    """An empty cell is left out, and so are totals. A bad row is there, with those of its cells that can be read."""
    present = [(column, table.places[column.key]) for column in columns if column.key in table.places]
    numbers = {
        row[place] for column, place in present if column.numeric for _, row in table.rows if type(row[place]) is str
    }
    proven = {mark for cell in numbers if (mark := _own_mark(cell))}
    units = units_of(table, columns, book)
    _tell_of_units(table, units)
    known: dict[tuple[str, str, type], Any] = {}

    def read(number: int, column: Column, cell: str) -> Any:
        if not column.numeric:
            return column.read(cell, ".")
        if _is_stored_percentage(cell, column):
            percentage = f"{float(cell) * 100:.10g}%"
            table.remark(number, column.key, Fit.CONVERTED, cell, percentage)
            return column.read(percentage, ".")
        if named := _NAMED_FIGURE.fullmatch(cell) or _ROUGH_FIGURE.fullmatch(cell):
            table.remark(number, column.key, Fit.LOOSE, cell, named[1])
            cell = named[1]
        elif bare := _without_its_note(cell, column, book):
            table.remark(number, column.key, Fit.DOUBT, cell, f"it is taken as {bare}")
            cell = bare
        if own := _own_unit(cell, column, book):
            if own[1].told:
                table.remark(number, column.key, Fit.CONVERTED, cell, own[1].told)
            return _read_number(own[0], column, table, proven, own[1])
        if (seen := (column.key, cell, type(cell))) not in known:
            known[seen] = _read_number(cell, column, table, proven, units.get(column.key, Unit()))
        return known[seen]

    drafts = Drafts()
    for number, row in table.rows:
        name = row[table.places["name"]]
        label = name or next(filter(None, row), "")
        if is_named_a_total(label) or (not name and ends_in_total(label)):
            table.account.warnings.append(f"Row {number} is a total, and was skipped.")
            continue
        if name and _is_a_heading(row):
            table.account.warnings.append(f"Row {number}, “{name}”, is a heading, and was skipped.")
            continue
        draft = drafts[number] = {}
        for column, place in present:
            cell = row[place]
            try:
                if column.numeric and not column.required and _UNKNOWN_FIGURE.fullmatch(cell):
                    table.remark(number, column.key, Fit.DOUBT, cell, "it is taken as an empty cell")
                elif cell and (column.required or not is_blank(cell)):
                    draft[column.field] = read(number, column, cell)
                elif column.required:
                    raise Refusal("this cell cannot be empty.")
            except Refusal as refusal:
                if column.lenient:
                    table.remark(number, column.key, Fit.LEFT_OUT, cell, str(refusal))
                else:
                    table.fault(number, column.key, refusal)
    without_totals(table, drafts, columns)
    return drafts


def _tell_of_units(table: Table, units: dict[str, Unit]) -> None:
    for key, unit in units.items():
        if unit.told:
            table.remark(table.header_row, key, Fit.CONVERTED, table.headings[key], unit.told)
        elif unit.may_be_people:
            became = "it is taken as families. If it counts people, add “(people)” to the heading"
            table.remark(table.header_row, key, Fit.DOUBT, table.headings[key], became)
        elif unit.is_unknown:
            became = "its unit is not known, so the figures are taken as they stand"
            table.remark(table.header_row, key, Fit.DOUBT, table.headings[key], became)
