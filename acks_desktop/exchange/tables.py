"""One of the judge's tables, from a text file or a sheet."""

from pathlib import Path

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import slug
from acks_desktop.exchange.sheets.grids import Broken, Grid
from acks_desktop.exchange.sheets.table import read_sheet
from acks_desktop.exchange.source import Source

MOST_BYTES = 2 * 2**20
_NUMBERS = ("roll", "weight", "weights")
_RANGES = (("min", "max"), ("from", "to"), ("low", "high"))


def table_text(path: Path) -> tuple[str, list[str]]:
    """A line for each row of the file, as if it had been pasted, and any warnings."""
    source = Source.of_file(path, MOST_BYTES)
    if source.is_workbook or path.suffix.lower() in (".csv", ".tsv"):
        sheet = read_sheet(source, ())
        for number, row in enumerate(sheet.grid, 1):
            if isinstance(row, Broken):
                raise Refusal(f"{path.name}, row {number}: a quotation mark is not closed, or a cell is too long.")
        return _as_lines(sheet.grid), list(sheet.warnings)
    text, warning = source.decoded
    return text, [warning] if warning else []


def _as_lines(grid: Grid) -> str:
    """The column of rolls or weights goes first, wherever the sheet has it."""
    rows = [[" ".join(cell.split()) for cell in row] for row in grid]
    header = next((row for row in rows if sum(map(bool, row)) > 1), [])
    headings = list(map(slug, header))
    ranges = [pair for pair in _RANGES if set(pair) <= set(headings)]
    places = [headings.index(each) for each in next(iter(ranges), [each for each in _NUMBERS if each in headings][:1])]
    lines = []
    for row in rows:
        numbers = "-".join(row[place] for place in places if place < len(row) and row[place])
        rest = [cell for place, cell in enumerate(row) if place not in places]
        lines.append("\t".join(["Roll" if ranges and row is header else numbers, *rest]))
    return "\n".join(lines)
