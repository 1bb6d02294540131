"""Choosing a backup, and opening a copy of it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base import restoring
from acks_desktop.campaign.base.restoring import Backup
from acks_desktop.core.errors import Cancelled
from acks_desktop.core.numbers import figure
from acks_desktop.ui.widgets.basics import label, prose, show_lines, yielding
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.messages import ask_to_save
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.progress import run_long
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[Backup]] = [
    Column("Saved", lambda each: each.made, lambda made: f"{made.day} {made:%b %Y, %H:%M}", 156),
    Column(
        "Game date",
        lambda each: each.game_date or "Damaged",
        width=170,
        ink=lambda each: "bad" if not each.game_date else "",
    ),
    Column("Last step", lambda each: each.last_step),
    Column("Why", lambda each: each.reason.capitalize() or "Routine", width=150, ink=lambda _: "muted"),
    Column("MB", lambda each: each.size, lambda size: figure(size / 1e6, 1), 56, True),
]


class Restore(Dialog):
    def __init__(
        self, parent: QWidget, campaign: Path | None, opened: Callable[[Path], None], trouble: str = ""
    ) -> None:
        self._opened = opened
        self._shelves = restoring.shelves()
        names = list(self._shelves.values())
        options = {
            shelf: name + f", last saved {restoring.backups_on(shelf)[0].made:%Y-%m-%d %H:%M}"
            if names.count(name) > 1
            else name
            for shelf, name in self._shelves.items()
        }
        self._form = Form([Choice("shelf", "Campaign", options)], 2)
        self._form.show_values({"shelf": restoring.shelf_of(campaign) if campaign else None})
        empty = "There are no backups yet. They are made as you play."
        self._table = Table("Backups", Layout(_COLUMNS, lambda each: each.path), empty=empty)
        notice = prose("", "notice")
        about = yielding(
            label("The backup is copied to a new file, which is then opened. Nothing is replaced.", "muted")
        )
        title = "Restore from a backup"
        super().__init__(
            parent, title, "Restore…", self._restore, notice, self._form, (self._table, 1), about, width=800
        )
        show_lines(notice, [trouble] if trouble else [])
        self.resize(860, 560)
        self._form.typing.connect(self._list)
        self._table.opened.connect(self.submit)
        self._list()

    def _list(self) -> None:
        shelf = self._form.values()["shelf"]
        found = restoring.backups_on(shelf) if shelf else []
        self._table.show_rows(found)
        self.main_button.setEnabled(bool(found))
        if found:
            self._table.select(next((each for each in found if each.game_date), found[0]).path)

    def _restore(self) -> None:
        backup = self._table.current()
        if backup is None:
            raise Cancelled
        name = f"{self._shelves[backup.path.parent]} as of {backup.made:%Y-%m-%d}.acks"
        if (target := ask_to_save(self, "Restore to a new file", name, "Campaigns (*.acks)", replace=False)) is None:
            raise Cancelled
        run_long(self, "Restoring", lambda _: restoring.restore(backup.path, target), cancellable=False)
        self._opened(target)
