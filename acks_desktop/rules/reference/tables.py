"""Drawing an article's tables from the rule data, with the book's value beside each that a house rule has changed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.numbers import figure
from acks_desktop.core.overlay import as_number, children, undotted, value_at
from acks_desktop.rules.house_rules.precedent import spoken
from acks_desktop.rules.reference.articles import TableRecipe
from acks_desktop.rules.reference.figures import NOTHING, RowAt, filled, value_in
from acks_desktop.rules.reference.page import PageTable, Row, Span, roll_range
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

_FIRST_HEADINGS = {"level": "Level", "class": "Market"}
_COINS = ("cp", "sp", "ep", "gp", "pp")


class _Line(NamedTuple):
    key: str
    cells: list[str]
    low: int = 0
    high: int = 0


def tables_of(recipe: TableRecipe, book: Rulebook) -> Iterator[PageTable]:
    if not recipe.each:
        yield _table(recipe, book)
        return
    lot = filled("{treasure.coins_a_lot}", book)
    for key in children(value_in(book, undotted(recipe.each))):
        changes = {
            "name": recipe.name.replace("@", f"{lot} {key}" if key in _COINS else spoken(key)),
            "rows": recipe.rows.replace("@", key) or f"{recipe.each}.{key}",
            "dice": recipe.dice.replace("@", key),
        }
        yield _table(recipe.model_copy(update=changes), book)


def _table(recipe: TableRecipe, book: Rulebook) -> PageTable:
    lines, dice = _lines(recipe, book)
    printed = {line.key: line.cells for line in (_lines(recipe, standard_rulebook())[0] if book.changes else lines)}
    rows = [Row(_marked(line.cells, printed.pop(line.key, None)), line.high) for line in lines]
    headings = recipe.headings or tuple(filled(each.partition(": ")[0], book) for each in recipe.columns)
    if recipe.span or dice:
        headings = (str(dice or recipe.first or _FIRST_HEADINGS[recipe.span]), *headings)
    return PageTable(
        name=recipe.name,
        headings=headings,
        rows=tuple(rows),
        dice=dice,
        across=parse_dice(recipe.across) if recipe.across else None,
        note=" ".join(f"The book also has: {', '.join(cells)}." for cells in printed.values()),
    )


def _marked(cells: list[str], printed: list[str] | None) -> tuple[tuple[Span, ...], ...]:
    before = printed or ["no such row", *cells[1:]]
    return tuple((Span(cell, "" if cell == was else was),) for cell, was in zip(cells, before, strict=True))


def _field(entry: Any, path: str) -> Any:
    return value_at(entry, undotted(path))


def _entries(recipe: TableRecipe, book: Rulebook) -> dict[str, Any]:
    """A text of letters is a row for each."""
    node = value_in(book, undotted(recipe.rows))
    return {
        key: entry
        for key, entry in children(list(node) if isinstance(node, str) else node).items()
        if all(_field(entry, path) for path in filter(None, (recipe.having, recipe.by if recipe.dice else "")))
        and all((_field(entry, path) or "") == value for path, value in recipe.only.items())
        and not any(_field(entry, path) in values for path, values in recipe.but.items())
    }


def _lines(recipe: TableRecipe, book: Rulebook) -> tuple[list[_Line], Expression | None]:
    if recipe.cells:
        written = [[filled(cell, book) for cell in cells] for cells in recipe.cells]
        return [_Line(str(place), cells) for place, cells in enumerate(written)], None
    lines = []
    for key, entry in _entries(recipe, book).items():
        row = RowAt(key, entry, recipe.words)
        number = (_field(entry, recipe.by) if recipe.by else as_number(key)) or 0
        lines.append(
            _Line(key, [filled(each.partition(": ")[2], book, row) for each in recipe.columns], number, number)
        )
    if not (recipe.span or recipe.dice):
        return lines, None
    dice = _dice(recipe, book, len(lines))
    ranges = _ranges(recipe, book, sorted(lines, key=lambda line: line.low), dice)
    labelled = [line._replace(cells=[_label(recipe, book, line, ranges, dice), *line.cells]) for line in ranges]
    return labelled, dice


def _dice(recipe: TableRecipe, book: Rulebook, rows: int) -> Expression | None:
    if not (recipe.dice and rows):
        return None
    return parse_dice(f"1d{rows}" if recipe.dice == "faces" else filled(recipe.dice, book))


def _ranges(recipe: TableRecipe, book: Rulebook, lines: list[_Line], dice: Expression | None) -> list[_Line]:
    if not lines:
        return []
    blanks = [NOTHING] * (len(recipe.columns) - 1)
    top = max(lines[-1].low, dice.highest if dice else 0)
    if recipe.below:
        lines = [_Line("below", [filled(recipe.below, book), *blanks], lines[0].low - 1), *lines]
    if recipe.span in ("from", "open"):
        end = int(filled(recipe.otherwise_from, book)) if recipe.otherwise_from else top + 1
        next_starts = [*(line.low for line in lines[1:]), end]
        lines = [line._replace(high=start - 1) for line, start in zip(lines, next_starts, strict=True)]
    elif recipe.span == "up_to":
        last_ends = [0, *(line.high for line in lines[:-1])]
        lines = [line._replace(low=end + 1) for line, end in zip(lines, last_ends, strict=True)]
    if recipe.otherwise and lines[-1].high < top:
        lines = [*lines, _Line("otherwise", [filled(recipe.otherwise, book), *blanks], lines[-1].high + 1, top)]
    return _joined(lines) if dice and not recipe.span else lines


def _joined(lines: list[_Line]) -> list[_Line]:
    """Faces in a row that give the same result are one range."""
    joined = lines[:1]
    for line in lines[1:]:
        if line.cells == joined[-1].cells:
            joined[-1] = joined[-1]._replace(high=line.high)
        else:
            joined.append(line)
    return joined


def _label(recipe: TableRecipe, book: Rulebook, line: _Line, lines: list[_Line], dice: Expression | None) -> str:
    if recipe.span == "level":
        return figure(line.low - 1)
    if recipe.span == "class":
        return f"Class {value_in(book, ('markets', 'classes', line.key))}"
    if recipe.span == "open" and line is lines[0]:
        return f"{figure(line.high)} or less"
    if line is lines[-1] and (recipe.span == "open" or (recipe.span == "from" and not dice)):
        return f"{figure(line.low)}+"
    return roll_range(line.low, line.high)
