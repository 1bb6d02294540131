"""Pages of the Library, whose links can be followed, and whose tables can be rolled and pinned where they stand."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QUrl, Signal

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.actions import roll
from acks_desktop.campaign.reference.consulting.actions import pin_page, roll_table, unpin_page
from acks_desktop.campaign.reference.consulting.queries import Bookmark, page_at, pins
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.shelves import RULES
from acks_desktop.rules.own_tables.calls import DICE, dice_in
from acks_desktop.rules.reference.page import Page, PageTable, Span, TableRoll, Words
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.theme import colour, serif
from acks_desktop.ui.widgets.basics import GAP, column, holding, prose
from acks_desktop.ui.widgets.fields import real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.reading import EntryPage, entry_html

Shown = tuple[Bookmark, Page | LibraryEntry]
_LONGEST_RESULT = 600  # that is shown; the Journal has all of it


def _ink(token: str) -> str:
    return colour(token).name()


class Reader(Acting):
    followed = Signal(object)  # the Bookmark of a link

    def __init__(self, desk: Desk, name: str, *, is_narrow: bool = False, empty: str = "") -> None:
        super().__init__(desk)
        self._is_narrow = is_narrow
        self._empty = empty
        self._shown: Sequence[Shown] = ()
        self._pins: dict[Bookmark, int] = {}
        self._links: list[Callable[[], object]] = []
        self._rolled: TableRoll | None = None
        self.page = EntryPage()
        self.page.setAccessibleName(name)
        self.page.document().setDocumentMargin(12 if is_narrow else 3 * GAP)
        self.page.anchorClicked.connect(self._follow)
        self._dice = Form([whole_field("modifier", "Modifier", placeholder="0"), real_dice_field()])
        self.result = prose("", "strong")
        self._tools = holding(column(self.result, self._dice))
        self.setLayout(column((self.page, 1), self._tools))

    def show_marks(self, view: View, marks: Sequence[Bookmark]) -> None:
        self.show_pages(view, list(filter(None, (page_at(view, mark) for mark in marks))))

    def show_pages(self, view: View, shown: Sequence[Shown]) -> None:
        """The same pages keep their place, and their last roll."""
        is_same = [mark for mark, _ in shown] == [mark for mark, _ in self._shown]
        self._shown = shown
        self._pins = pins(view)
        if not is_same:
            self._rolled = None
            self._say("")
        self._set(keep_place=is_same)

    def _set(self, *, keep_place: bool) -> None:
        self._links = []
        self._has_dice = False
        place = self.page.verticalScrollBar().value() if keep_place else 0
        pages = [self._section(*each) for each in self._shown] or [
            f"<p style='color: {_ink('muted')}'>{self._empty}</p>"
        ]
        self.page.setHtml(f"<style>a {{ text-decoration: none; color: {_ink('accent')} }}</style>{'<hr>'.join(pages)}")
        self.page.verticalScrollBar().setValue(place)
        self._tools.setVisible(self._has_dice)

    def _link(self, words: str, does: Callable[[], object]) -> str:
        self._links.append(does)
        return f"<a href='{len(self._links) - 1}'>{escape(words)}</a>"

    def _follow(self, address: QUrl) -> None:
        self._links[int(address.toString())]()

    def _pin_link(self, mark: Bookmark) -> str:
        if mark in self._pins:
            return self._link("Unpin", partial(self.do, "Unpin a page", unpin_page, self._pins[mark]))
        return self._link("Pin", partial(self._pin, mark))

    def _pin(self, mark: Bookmark) -> None:
        self.do("Pin a page", pin_page, *mark)
        self.desk.consulted.emit(None)

    def _section(self, mark: Bookmark, page: Page | LibraryEntry) -> str:
        if isinstance(page, LibraryEntry):
            return f"{entry_html(page)}<p>{self._pin_link(mark)}</p>"
        tables = [self._table(mark, table) for table in page.tables]
        if mark.part:
            return "".join(tables)
        tools = [escape(page.brief), self._pin_link(mark)]
        if page.screen:
            tools.append(self._link("Go to its screen", partial(self.desk.go, Link(Subject(page.screen)))))
        title = f'font-family: "{serif()}"; font-size: {20 if self._is_narrow else 26}px; font-weight: 600; margin: 0'
        parts = [
            f"<p style='{title}'>{escape(page.name)}</p>",
            f"<p style='color: {_ink('muted')}; margin-top: 0'>{' · '.join(tools)}</p>",
            *(f"<p style='color: {_ink('bad')}'>{escape(each)}</p>" for each in page.warnings),
        ]
        for each in page.paragraphs:
            indent = "margin: 3px 0 3px 12px; text-indent: -9px" if each.is_item else "margin: 8px 0"
            bullet = "•&nbsp;" if each.is_item else ""
            parts.append(f"<p style='line-height: 125%; {indent}'>{bullet}{self._words(each.words, page.name)}</p>")
        return "".join([*parts, *tables, *self._afterword(page)])

    def _afterword(self, page: Page) -> list[str]:
        parts = []
        if page.rulings:
            parts.append("<p style='margin: 14px 0 2px 0'><b>Rulings</b></p>")
        parts += [
            f"<p style='color: {_ink('muted')}; margin: 3px 0'>{self._words(each, '')}</p>" for each in page.rulings
        ]
        if page.see:
            links = (self._link(name, partial(self.followed.emit, Bookmark(name))) for name in page.see)
            parts.append(f"<p style='margin-top: 14px'><b>See also</b>&nbsp; {' · '.join(links)}</p>")
        return parts

    def _words(self, words: Words, purpose: str) -> str:
        """With a purpose, their dice can be rolled."""
        return "".join(self._span(span, purpose) for span in words)

    def _span(self, span: Span, purpose: str) -> str:
        if span.link:
            text = self._link(span.text, partial(self.followed.emit, Bookmark(span.link, span.shelf)))
        else:
            text = self._with_dice(span.text, purpose) if purpose else escape(span.text)
        if span.printed:
            house = f"background: {_ink('notice')}; color: {_ink('notice_ink')}"
            return f"<span style='{house}'><b>{text}</b> (book: {escape(span.printed)})</span>"
        return f"<b>{text}</b>" if span.is_bold else text

    def _with_dice(self, text: str, purpose: str) -> str:
        parts = []
        done = 0
        for found in DICE.finditer(text):
            self._has_dice = True
            parts += [
                escape(text[done : found.start()]),
                self._link(found[0], partial(self._roll_dice, found[0], purpose)),
            ]
            done = found.end()
        return "".join([*parts, escape(text[done:])])

    def _table(self, mark: Bookmark, table: PageTable) -> str:
        caption = []
        if mark.shelf == RULES:
            caption.append(f"<b>{escape(table.name)}</b>")
        if table.dice:
            self._has_dice = True
            caption.append(self._link(f"Roll {table.rolled_on}", partial(self.roll_on, table.name, mark.shelf)))
        if mark.shelf == RULES:
            caption.append(self._pin_link(mark._replace(part=table.name)))
        if mark.part:
            caption.append(self._link("The rule", partial(self.followed.emit, mark._replace(part=""))))
        first = f" width={self._width_of_rolls(table)}" if table.dice else ""
        head = "".join(
            f"<th align=left{first if at == 0 else ''}>{escape(each)}</th>" for at, each in enumerate(table.headings)
        )
        rows = [f"<tr style='background: {_ink('hover')}'>{head}</tr>"]
        rolled = self._rolled if self._rolled and self._rolled.table == table.name else None
        for place, row in enumerate(table.rows):
            is_hit = rolled is not None and rolled.row == place
            cells = []
            for at, cell in enumerate(row.cells):
                text = self._words(cell, table.name)
                is_marked = is_hit and rolled is not None and rolled.column in (at, None) and at > 0
                style = f"border-bottom: 1px solid {_ink('line')}" + ("; font-weight: 700" if is_marked else "")
                cells.append(f"<td style='{style}'>{text}</td>")
            shade = f" style='background: {_ink('selected')}'" if is_hit else ""
            rows.append(f"<tr{shade}>{''.join(cells)}</tr>")
        size = "; font-size: 11px" if len(table.headings) > (4 if self._is_narrow else 7) else ""
        return (
            f"<p style='margin: 12px 0 4px 0'>{' · '.join(caption)}</p>"
            f"<table width='100%' cellpadding=3 cellspacing=0 style='border-collapse: collapse{size}'>"
            f"{''.join(rows)}</table>"
            + (f"<p style='color: {_ink('notice_ink')}'>{escape(table.note)}</p>" if table.note else "")
        )

    def _width_of_rolls(self, table: PageTable) -> int:
        labels = [table.headings[0], *(row.cells[0][0].text for row in table.rows)]
        return max(map(self.page.fontMetrics().horizontalAdvance, labels)) + 2 * GAP

    def _say(self, text: str) -> None:
        self.result.setText(text if len(text) <= _LONGEST_RESULT else f"{text[:_LONGEST_RESULT]}… (see the Journal)")
        self.result.setVisible(bool(text))

    def _rolling(self, work: Callable[[int, Sequence[int]], str]) -> None:
        """Real dice serve for one roll, and the modifier stays."""
        try:
            given = self._dice.values()
            told = work(given["modifier"] or 0, given["real"] or ())
        except Refusal as refusal:
            self._say("" if self._dice.show_refusal(refusal) else str(refusal))
            return
        self._dice.show_refusal(None)
        self._dice.fields["real"].show_value(None)
        self._say(told)
        self._set(keep_place=True)

    def roll_on(self, name: str, shelf: str) -> None:
        def work(modifier: int, real: Sequence[int]) -> str:
            (rolled,) = self.do(f"Roll on {name}", roll_table, name, shelf=shelf, modifier=modifier, real=real)
            self._rolled = rolled
            return f"{name}, {figure(rolled.total)}: {rolled.text}"

        self._rolling(work)

    def _roll_dice(self, written: str, purpose: str) -> None:
        def work(modifier: int, real: Sequence[int]) -> str:
            dice = dice_in(written).plus(modifier) if modifier else dice_in(written)
            total, faces = self.do(f"Roll {dice}", roll, str(dice), real, purpose)
            self._rolled = None
            return f"{dice}: {figure(total)}  ({faces})"

        self._rolling(work)
