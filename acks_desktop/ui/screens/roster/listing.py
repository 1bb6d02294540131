"""The roster's table, which can be grouped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtGui import QResizeEvent

from acks_desktop.campaign.people.roster.queries import RosterRow
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

GROUPINGS = {
    "": "Not grouped",
    "party": "By party",
    "player": "By player",
    "class_key": "By class",
    "employer": "By employer",
}
_UNGROUPED = {"party": "No party", "player": "The judge's", "employer": "Serving nobody"}


class ListedCharacter(NamedTuple):
    """A character, or with a negative id the heading of a group."""

    id: int
    group_id: int | None
    name: str
    row: RosterRow | None
    group: str = ""  # a heading's own value, which is empty for those who have none


class RosterTable(Table[ListedCharacter]):
    """Widening it shows more columns."""

    def __init__(self, book: Rulebook) -> None:
        self._classes = {key: kind.name for key, kind in book.classes.items()}
        self._group_ids: dict[tuple[str, str], int] = {}

        def of_row(value: Callable[[RosterRow], Any]) -> Callable[[ListedCharacter], Any]:
            return lambda each: value(each.row) if each.row else None

        columns: list[Column[ListedCharacter]] = [
            Column(
                "Name", lambda each: each.name, symbol=lambda each: "grave-stone" if each.row and each.row.dead else ""
            ),
            Column("Class", of_row(lambda row: self._classes[row.class_key].split()[-1]), width=88),
            Column("Level", of_row(lambda row: row.level), width=42, right=True),
            figure_column("XP", of_row(lambda row: row.xp), 80),
            Column("Player", of_row(lambda row: row.player), width=88),
            gold_column("Purse", of_row(lambda row: row.purse), 88),
        ]

        def words(each: ListedCharacter) -> str:
            row = each.row
            return f"{row.name} {self._classes[row.class_key]} {row.player} {row.party or ''}" if row else ""

        super().__init__(
            "Roster",
            Layout(
                columns,
                lambda each: each.id,
                lambda each: each.group_id,
                is_bold=lambda each: not each.row,
                words=words,
            ),
        )
        self.setIndentation(12)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        room = self.viewport().width() - 150
        for place, column in enumerate(self.rows.layout.columns):
            room -= column.width
            self.setColumnHidden(place, place > 2 and room < 0)

    def grouped(self, rows: list[RosterRow], by: str) -> list[ListedCharacter]:
        self.setRootIsDecorated(bool(by))
        if not by:
            return [ListedCharacter(row.id, None, row.name, row) for row in rows]
        members: dict[str, list[RosterRow]] = {}
        for row in rows:
            members.setdefault(
                self._classes[row.class_key] if by == "class_key" else getattr(row, by) or "", []
            ).append(row)
        listed = []
        for group in sorted(members, key=lambda name: (not name, name.casefold())):
            group_id = self._group_ids.setdefault((by, group), -1 - len(self._group_ids))
            listed.append(
                ListedCharacter(
                    id=group_id,
                    group_id=None,
                    name=f"{group or _UNGROUPED[by]} ({len(members[group])})",
                    row=None,
                    group=group,
                )
            )
            listed += [ListedCharacter(row.id, group_id, row.name, row) for row in members[group]]
        return listed

    def chosen_ids(self) -> list[int]:
        """The selected characters, with everyone in a selected group."""
        selected = {each.id for each in self.selected()}
        return [
            each.id for each in self.rows.in_order() if each.row and (each.id in selected or each.group_id in selected)
        ]
