"""Tables for a spreadsheet, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import draft_of
from acks_desktop.core.numbers import MINUS, count

Value = str | int | Decimal
FORMULA = re.compile(r"'*\s*[=+@-]")  # what a spreadsheet would run, behind any apostrophes that guard it
_LONGEST_CELL = 32_767
_NUMBER = re.compile(rf"([+{MINUS}-]?[\d,]+(?:\.\d+)?)(?: gp)?")


def plain_cell(text: str) -> str:
    """A figure becomes a plain number. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if number := _NUMBER.fullmatch(text):
        return number[1].replace(",", "").replace(MINUS, "-").removeprefix("+")
    return f"'{text}" if FORMULA.match(text) else text


def as_delimited(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(map(plain_cell, row) for row in rows)
    return out.getvalue()


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with draft_of(path, overwrite=True) as draft:
        draft.write_text(as_delimited(rows, ","), encoding="utf-8-sig")


def write_sheet(path: Path, title: str, headings: Sequence[str], rows: Sequence[Sequence[Value]]) -> list[str]:
    """As CSV or xlsx, by the name's ending. Gives any warnings."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise Refusal(f"{path.name} must end in .csv or .xlsx.")
    with draft_of(path, overwrite=True) as draft:
        if path.suffix.lower() == ".xlsx":
            return _write_workbook(draft, title, headings, rows)
        with draft.open("w", encoding="utf-8-sig", newline="") as out:
            csv.writer(out, lineterminator="\n").writerows(map(as_typed, row) for row in (headings, *rows))
    return []


def as_typed(value: Value) -> str:
    """A number with three decimals gets a fourth, or it could be read as thousands."""
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    return re.sub(r"\.\d{3}$", r"\g<0>0", f"{Decimal(value):f}")


def _write_workbook(path: Path, title: str, headings: Sequence[str], rows: Sequence[Sequence[Value]]) -> list[str]:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    cut = 0
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    for place, heading in enumerate(headings, 1):
        longest = max((len(str(row[place - 1])) for row in rows[:200]), default=0)
        sheet.column_dimensions[openpyxl.utils.get_column_letter(place)].width = 3 + max(len(heading), min(longest, 40))

    def text(words: str, *, bold: bool = False) -> object:
        words = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.sub("", words)[:_LONGEST_CELL]
        if not (bold or FORMULA.match(words) or words.startswith("#")):
            return words or None
        cell = openpyxl.cell.WriteOnlyCell(sheet, ("'" if words.startswith("'") else "") + words)
        cell.data_type = "s"
        cell.quotePrefix = not bold
        cell.font = openpyxl.styles.Font(bold=bold)
        return cell

    sheet.append([text(heading, bold=True) for heading in headings])
    for row in rows:
        cut += sum(isinstance(value, str) and len(value) > _LONGEST_CELL for value in row)
        sheet.append([text(value) if isinstance(value, str) else value for value in row])
    book.save(path)
    return [f"{count(cut, 'text')} had to be cut to the {_LONGEST_CELL:,} characters that a cell holds."] if cut else []
