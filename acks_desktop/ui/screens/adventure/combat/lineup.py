"""The table of combatants. Its selection is the target."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt

from acks_desktop.campaign.combat.queries import Standing
from acks_desktop.core.numbers import figure
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


def _ink(each: Standing) -> str:
    return "accent" if each.is_acting else "muted" if each.is_out or each.has_acted else ""


def _symbol(each: Standing) -> str:
    if each.is_acting:
        return "play"
    if each.is_out:
        return "close"
    return "shield-outline" if each.side == "party" else "sword"


def _health(each: Standing) -> str:
    return "muted" if each.is_out else "bad" if each.hp is not None and each.hp * 2 <= each.most else ""


class Lineup(Table[Standing]):
    def __init__(self) -> None:
        columns: list[Column[Standing]] = [
            Column("Combatant", lambda each: each.name, width=184, ink=_ink, symbol=_symbol),
            Column("Init", lambda each: each.initiative, figure, width=40, right=True, ink=_ink),
            Column("AC", lambda each: each.ac, figure, width=36, right=True, ink=_ink),
            Column(
                "Hit points",
                lambda each: None if each.hp is None else f"{figure(each.hp)} / {each.most}",
                width=80,
                right=True,
                ink=_health,
            ),
            Column("State", lambda each: each.state, ink=lambda each: "muted" if each.is_out else "accent"),
        ]
        layout = Layout(columns, lambda each: each.id, is_bold=lambda each: each.is_acting)
        super().__init__("Combatants", layout, sortable=False, empty="Nobody is in the fight yet.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_rows(self, rows: Sequence[Standing]) -> None:
        if not self.rows.update_rows(rows):
            super().show_rows(rows)

    def chosen(self) -> list[int]:
        """From the top down."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.rows.rows[place].id for place in sorted(places)]

    def choose(self, ids: Sequence[int]) -> None:
        if list(ids) == self.chosen():
            return
        indexes = [index for each in ids if (index := self.rows.index_of(each)).isValid()]
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for index in indexes:
            selection.select(index, index)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)

    def bring_into_view(self, combatant_id: int) -> None:
        self.scrollTo(self.rows.index_of(combatant_id))
