"""Every domain in one grid."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QPushButton, QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import edit_domains
from acks_desktop.campaign.land.domains.table import DomainTable
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.money import gold, parse_rate, percent, read_money
from acks_desktop.core.names import meant_by
from acks_desktop.core.numbers import count, figure, parse_whole, parse_yes_or_no, signed, yes_or_no
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.widgets.basics import GAP, Part, column, menu_button, prose, row
from acks_desktop.ui.widgets.grid import Grid, Totals
from acks_desktop.ui.widgets.models import Cell, Column, Layout


class _Spec(NamedTuple):
    key: str
    title: str
    width: int
    show: Callable[[Any], str] = str
    read: Callable[[str], Any] | None = None  # if it can be typed in
    is_summed: bool = False
    is_usual: bool = False


def _specs(rules: DomainRules) -> list[_Spec]:
    kinds = {key: kind.name for key, kind in rules.classifications.items()}
    races = {key: race.name for key, race in rules.races.items()}
    return [
        _Spec("name", "Domain", 150, read=str, is_usual=True),
        _Spec("ruler", "Ruler", 130, read=str, is_usual=True),
        _Spec("player", "Player", 84),
        _Spec("liege", "Liege", 120, read=str, is_usual=True),
        _Spec(
            "classification",
            "Classification",
            104,
            show=kinds.__getitem__,
            read=lambda typed: meant_by(typed, kinds, "a classification"),
            is_usual=True,
        ),
        _Spec("race", "People", 84, show=races.__getitem__, read=lambda typed: meant_by(typed, races, "a people")),
        _Spec("hexes", "Hexes", 64, show=figure, is_summed=True),
        _Spec("families", "Families", 76, show=figure, read=parse_whole, is_summed=True, is_usual=True),
        _Spec("most_families", "Limit", 76, show=figure, is_summed=True),
        _Spec("urban_families", "In towns", 76, show=figure, is_summed=True),
        _Spec("morale", "Morale", 62, show=signed, read=parse_whole, is_usual=True),
        _Spec("treasury", "Treasury, gp", 104, show=gold, read=read_money, is_summed=True, is_usual=True),
        _Spec("land_rate", "Land, gp", 72, show=gold, read=read_money, is_usual=True),
        _Spec("tax_rate", "Tax, gp", 64, show=gold, read=read_money, is_usual=True),
        _Spec("garrison_rate", "Garrison, gp", 92, show=gold, read=read_money, is_usual=True),
        _Spec("investment", "Investment, gp", 106, show=gold, read=read_money, is_summed=True, is_usual=True),
        _Spec("festivals", "Festivals", 72, show=figure, read=parse_whole),
        _Spec("pays_tithe", "Tithe", 56, show=yes_or_no, read=parse_yes_or_no),
        _Spec("adventuring", "Adventures", 86, show=yes_or_no, read=parse_yes_or_no),
        _Spec("followed", "Followed", 74, show=yes_or_no, read=parse_yes_or_no),
        _Spec("liege_rate", "Liege's share", 96, show=percent, read=parse_rate),
        _Spec("stronghold", "Stronghold, gp", 108, show=gold, read=read_money, is_summed=True),
        _Spec("gross", "Gross, gp", 96, show=gold, is_summed=True),
        _Spec("liege_tax", "To liege, gp", 96, show=gold, is_summed=True),
        _Spec("net", "Net, gp", 100, show=gold, is_summed=True, is_usual=True),
    ]


_WORDS = ("name", "ruler", "player", "liege", "classification", "race")
_HINT = (
    "Type in a cell, fill down with Ctrl+D, or paste from a spreadsheet. Rates are for a family; net is this month's."
)


class DomainGrid(QWidget):
    """A row is a domain's id."""

    def __init__(self, desk: Desk, *tools: Part) -> None:
        super().__init__()
        self._desk = desk
        self._specs = _specs(desk.book.domains)
        self._table: DomainTable
        layout = Layout(list(map(self._column, self._specs)), int, words=lambda domain_id: self._table.words(domain_id))
        self.grid: Grid[int] = Grid("All domains", layout, self._save)
        self.totals = Totals(self.grid)
        self._filter = self.grid.filter_box("Filter by domain, ruler or player…")
        self._filter.textChanged.connect(self._add_up)
        self.setLayout(
            column(
                row((self._filter, 1), self._chooser(), *tools),
                column((self.grid, 1), self.totals, gap=0),
                prose(_HINT, "muted"),
                margin=2 * GAP,
            )
        )

    def _column(self, spec: _Spec) -> Column[int]:
        def value(domain_id: int) -> Any:
            return self._table.value(domain_id, spec.key)

        return Column(
            spec.title,
            value,
            show=spec.show,
            width=spec.width,
            right=spec.key not in _WORDS,
            ink=None if spec.key in _WORDS else lambda domain_id: "bad" if value(domain_id) < 0 else "",
            typed_in=lambda _: spec.read is not None,
        )

    def _chooser(self) -> QPushButton:
        chooser = menu_button("Columns", {}, "view-column-outline")
        chooser.setEnabled(True)
        chosen = recall("domain_columns", "").split() or [spec.key for spec in self._specs if spec.is_usual]
        for place, spec in enumerate(self._specs[1:], 1):
            entry = chooser.menu().addAction(spec.title)
            entry.setCheckable(True)
            entry.setChecked(spec.key in chosen)
            entry.toggled.connect(partial(self._show_column, place))
            self.grid.setColumnHidden(place, spec.key not in chosen)
        return chooser

    def _show_column(self, place: int, is_shown: bool) -> None:
        self.grid.setColumnHidden(place, not is_shown)
        shown = (spec.key for at, spec in enumerate(self._specs) if not self.grid.isColumnHidden(at))
        remember("domain_columns", " ".join(shown))
        self._add_up()

    def refresh(self, view: View) -> None:
        """Rows keep their places while they are edited, as in a spreadsheet, even in a sorted column."""
        self._table = DomainTable(view)
        self.grid.show_rows(self._table.ids)
        self.grid.rows.forget_words()
        self.grid.viewport().update()
        self._add_up()

    def _add_up(self) -> None:
        table = self._table
        shown = list(self.grid.rows.in_order()) if self._filter.text().strip() else None
        texts = [count(len(table.ids if shown is None else shown), "domain")]
        for place, spec in enumerate(self._specs[1:], 1):
            is_wanted = spec.is_summed and table.ids and not self.grid.isColumnHidden(place)
            texts.append(spec.show(table.total(spec.key, shown)) if is_wanted else "")
        self.totals.show_texts(texts)

    def _save(self, cells: Sequence[Cell[int]]) -> None:
        specs = {spec.title: spec for spec in self._specs}
        edits = []
        for index, cell in enumerate(cells):
            spec = specs[cell.column.title]
            assert spec.read
            try:
                value = spec.read(cell.typed)
            except Refusal as refusal:
                raise ItemRefusal(refusal, index) from None
            edits.append((cell.row, "ruler_id" if spec.key == "ruler" else spec.key, value))
        if len(cells) == 1:
            title = f"{self._table.value(cells[0].row, 'name')}: {cells[0].column.title.lower()}"
            self._desk.act(title, lambda tx: edit_domains(tx, edits))
        elif cells:
            self._desk.act_at_length(f"Change {count(len(cells), 'cell')}", lambda tx: edit_domains(tx, edits))
