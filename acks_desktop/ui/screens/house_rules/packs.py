"""Packs of house rules: those that have been added, those that are built in, and files."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from acks_desktop.campaign.base.tx import Outcome, Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.house_rules import queries
from acks_desktop.campaign.reference.house_rules.actions import restore_everything
from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack, remove_pack
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.packs import built_in, read_pack, write_pack
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    holding,
    prose,
    refill,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.messages import ask_to_open, ask_to_save, tell

_KINDS = "House rules (*.toml)"
_ABOUT = (
    "A pack is a file of house rules that can be shared. An exported one has every change in this campaign, "
    "and your own "
    "monsters, magic items, terrains and invented spells."
)


def _card(name: str, status: str, about: str, action: QPushButton) -> QWidget:
    words = [prose(text, role) for text, role in ((name, "heading"), (status, "caption"), (about, "")) if text]
    return holding(row((column(*words, gap=4), 1), column(action, STRETCH), margin=12, gap=24), "panel")


class PacksPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._cards = column(gap=12)
        self._built_in = {path: read_pack(path)[0] for path in built_in().values()}
        self._restore = button("Put every rule back to the book", self._restore_all, "restore")
        tools = row(
            button("Import a pack…", self._import, "import", "primary"),
            button("Export a pack…", self._export, "export"),
            STRETCH,
            self._restore,
        )
        page = holding(column(prose(_ABOUT, "muted"), tools, (scrolled(self._cards), 1), gap=12))
        page.setMaximumWidth(800)
        self.setLayout(row((page, 9), STRETCH))

    def show_subject(self, view: View, subject: None) -> None:
        added = queries.packs(view)
        cards = [
            _card(name, f"In use: {count(changes, 'change')}", about, button("Remove", partial(self._remove, name)))
            for name, about, changes in added
        ]
        cards += [
            _card(pack.name, "Built in, and not in use", pack.about, button("Use this pack", partial(self._add, path)))
            for path, pack in self._built_in.items()
            if all(each.name != pack.name for each in added)
        ]
        refill(self._cards, *cards, STRETCH)
        self._restore.setEnabled(bool(view.book.changes))

    def _import(self) -> None:
        if path := ask_to_open(self, "Import a pack", _KINDS):
            self._add(path)

    def _add(self, path: Path) -> None:
        def add(tx: Tx) -> None:
            add_pack(tx, pack)
            for warning in warnings:
                tx.warn(warning)

        try:
            pack, warnings = read_pack(path)
            self._desk.act_at_length(f"Add the pack {pack.name}", add, back_up=True)
        except Refusal as refusal:
            tell(self, "The pack was not added", str(refusal))

    def _remove(self, name: str) -> None:
        self._desk.act(f"Remove the pack {name}", lambda tx: remove_pack(tx, name))

    def _restore_all(self) -> None:
        self._desk.act("Go back to the book", restore_everything)

    def _export(self) -> None:
        with self._desk.read() as view:
            document = queries.as_pack(view, view.settings.title or self._desk.campaign.path.stem)
        if path := ask_to_save(self, "Export a pack", f"{document['name']}.toml", _KINDS):
            write_pack(path, document | {"name": path.stem})
            self._desk.stepped.emit(Outcome("Export a pack", warnings=[f"The pack was saved as {path}"]))
