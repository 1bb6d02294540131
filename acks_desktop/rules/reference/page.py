"""A page of the reference, as the window, the command line and a PDF all show it."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.core.dice import Cup, Expression
from acks_desktop.core.numbers import figure


class Span(NamedTuple):
    text: str
    printed: str = ""  # the book's value, where a house rule has changed it
    link: str = ""  # the name of what it leads to
    shelf: str = ""  # of that, if it is not a rule
    is_bold: bool = False

    @property
    def marked(self) -> str:
        return f"{self.text} (book: {self.printed})" if self.printed else self.text


Words = tuple[Span, ...]


def in_plain(words: Words) -> str:
    return "".join(span.marked for span in words)


class Paragraph(NamedTuple):
    words: Words
    is_item: bool = False


class Row(NamedTuple):
    cells: tuple[Words, ...]
    highest: int = 0  # of the rolls that give it


def roll_range(low: int, high: int) -> str:
    if low == high:
        return figure(low)
    return f"{figure(low)}{' to ' if low < 0 else '–'}{figure(high)}"


def place_of(total: int, highest: Sequence[int]) -> int:
    """Of the row that a total gives. One that is off the table gives the row at that end."""
    return next((place for place, most in enumerate(highest) if total <= most), len(highest) - 1)


class TableRoll(NamedTuple):
    table: str
    total: int
    text: str
    row: int
    column: int | None = None


class PageTable(NamedTuple):
    name: str
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    dice: Expression | None = None
    across: Expression | None = None  # picks one of the last columns
    note: str = ""

    @property
    def rolled_on(self) -> str:
        return " and ".join(str(each) for each in (self.dice, self.across) if each).replace("x", "×")

    def roll(self, cup: Cup, modifier: int = 0) -> TableRoll:
        assert self.dice
        total = self.dice.roll(cup) + modifier
        place = place_of(total, [row.highest for row in self.rows])
        cells = [in_plain(cell) for cell in self.rows[place].cells]
        if self.across:
            first = len(cells) - self.across.highest
            column = first + self.across.roll(cup) - 1
            return TableRoll(self.name, total, f"{'; '.join(cells[1:first])}. {cells[column]}", place, column)
        details = zip(self.headings[2:], cells[2:], strict=True)
        told = [cells[1], *(f"{heading.lower()}: {cell}" for heading, cell in details if cell != "—")]
        return TableRoll(self.name, total, "; ".join(told), place)

    def in_plain(self) -> str:
        rows = (" | ".join(map(in_plain, row.cells)) for row in self.rows)
        return "\n".join(filter(None, [self.name, " | ".join(self.headings), *rows, self.note]))


class Page(NamedTuple):
    name: str
    brief: str
    paragraphs: tuple[Paragraph, ...] = ()
    tables: tuple[PageTable, ...] = ()
    rulings: tuple[Words, ...] = ()
    see: tuple[str, ...] = ()
    screen: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def prose(self) -> str:
        return "\n".join(f"{'- ' if each.is_item else ''}{in_plain(each.words)}" for each in self.paragraphs)

    def in_plain(self) -> str:
        rulings = "\n".join(f"Ruling. {in_plain(each)}" for each in self.rulings)
        return "\n\n".join(filter(None, [self.prose, *(table.in_plain() for table in self.tables), rulings]))

    def only(self, table_name: str) -> "Page":
        """One of its tables, with none of its words."""
        return Page(self.name, self.brief, tables=tuple(each for each in self.tables if each.name == table_name))
