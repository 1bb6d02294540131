"""Opening the right import for a file that is chosen or dropped, or for text that is pasted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import unused_names
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.exchange.characters import import_characters, is_character_file, names_in
from acks_desktop.exchange.maps.formats import read_source, unmatched_key
from acks_desktop.exchange.maps.limits import MOST_BYTES
from acks_desktop.exchange.recognising import Found, another_kind, kinds_of_worksheets, reworded, what_is
from acks_desktop.exchange.sheets.account import BadRows
from acks_desktop.exchange.sheets.importing import KINDS, sheets_in
from acks_desktop.exchange.sheets.table import RawSheet
from acks_desktop.exchange.source import Source
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.map_import import MapImport, ask_for_columns
from acks_desktop.ui.dialogs.sheet_import import SheetImport
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open, tell

T = TypeVar("T")

_SHEETS = "*.csv *.tsv *.txt *.xlsx *.ods *.xls"
_FILTERS = {
    "map": f"Maps and hex keys (*.wxx *.hxm *.tmx *.map *.md {_SHEETS})",
    "domains": f"Spreadsheets ({_SHEETS})",
    "roster": f"Spreadsheets, stat lines and characters ({_SHEETS} *.md *.json *.db)",
}
_IMPORTERS = {"roster": "Characters or monsters", "domains": "Domains", "map": "A map or a hex key"}
_MOST_RENAMED = 12
_MOST_WORKSHEETS = 30
_MOST_MATCHED = 4 * 2**20  # bytes; a refusal of anything larger is not kept waiting


class Importing:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk = desk
        self._parent = parent

    @contextmanager
    def _telling(self, importer: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            noun = {"": "It", "map": "The map"}.get(importer, "The sheet")
            cause = "\n".join(str(refusal).splitlines()[:20])
            tell(self._parent, f"{noun} cannot be imported", f"{cause}\n\nNothing was imported.")

    def _read(self, label: str, work: Callable[[], T]) -> T:
        results = self._desk.at_length(label, lambda _: [work()], cancellable=False)
        assert results
        return results[0]

    def choose(self, importer: str) -> None:
        title = "Import a map" if importer == "map" else KINDS[importer].title
        if path := ask_to_open(self._parent, title, _FILTERS[importer]):
            with self._telling(importer):
                source = Source.of_file(path, MOST_BYTES)
                if self._offers_worksheets(source, importer):
                    return
                if importer != "map" and (other := another_kind(source, importer)):
                    raise other
                self._open(source, importer)

    def take(self, given: Path | str) -> None:
        """Whatever it is. Where its content does not tell, the judge is asked."""
        with self._telling():
            source = Source.of_file(given, MOST_BYTES) if isinstance(given, Path) else Source.of_text(given)
            if not source.raw.strip():
                raise Refusal(f"{source.name} is empty.")
            if self._offers_worksheets(source):
                return
            found = self._read("Looking at it", partial(what_is, source))
            if found and not found.importer:
                raise Refusal(f"{source.name} is {found.words}, and not a map, domains or characters.{found.advice}")
            if found or self._desk.campaign.system != "acks":
                self._open(source, found.importer if found else "map")
            else:
                fields = [Choice("importer", "It holds", _IMPORTERS)]
                ask(self._parent, f"Import: {source.name}", "Preview", fields, lambda told: self._open(source, **told))

    def _offers_worksheets(self, source: Source, importer: str = "") -> bool:
        """Of a workbook that has several to import. Those for the `importer` are ticked, or else all."""
        kinds = self._read("Looking at it", partial(kinds_of_worksheets, source)) if source.is_workbook else {}
        if len(kinds) < 2:
            return False

        def submit(ticked: dict[str, Any]) -> None:
            if not (chosen := [(title, found) for title, found in kinds.items() if ticked[title]]):
                raise Refusal("Tick the worksheets to import.")
            self._open_in_turn(source, sorted(chosen, key=lambda each: list(_IMPORTERS).index(each[1].importer)))

        kinds = dict(list(kinds.items())[:_MOST_WORKSHEETS])
        fields = [Tick(title, f"{title}: {found.words}") for title, found in kinds.items()]
        ticks = {title: importer in ("", found.importer) for title, found in kinds.items()}
        intro = "Each worksheet that is ticked has its own preview, and is its own step for Undo."
        ask(self._parent, f"Import: {source.name}", "Preview", fields, submit, ticks, intro=intro)
        return True

    def _open_in_turn(self, source: Source, chosen: list[tuple[str, Found]]) -> None:
        """Each waits until the dialog before it has closed."""
        (title, found), *rest = chosen

        def open_it() -> None:
            dialog = None
            with self._telling(found.importer):
                dialog = self._open(replace(source, worksheet=title), found.importer)
            if dialog and rest:
                dialog.accepted.connect(partial(self._open_in_turn, source, rest))

        QTimer.singleShot(0, self._parent, open_it)

    def _open(self, source: Source, importer: str) -> QDialog | None:
        """Gives the preview."""
        if importer != "map" and self._desk.campaign.system != "acks":
            raise Refusal("Only a map can be imported into a campaign that uses the Qualities rules.")
        try:
            if importer == "map":
                return self._open_map(source)
            if importer == "roster" and is_character_file(source):
                self._ask_for_names(source)
                return None
            return self._preview(self._read("Reading the sheet", partial(sheets_in, source, importer)))
        except Refusal as refusal:
            raise reworded(refusal, source, importer) from None

    def _open_map(self, source: Source) -> QDialog:
        try:
            reading = self._read("Reading the map", partial(read_source, source))
        except Refusal as refusal:
            is_unmatched = isinstance(refusal, BadRows) or (len(source.raw) < _MOST_MATCHED and what_is(source) is None)
            if not is_unmatched or not (sheet := unmatched_key(source)):
                raise
            return ask_for_columns(self._desk, self._parent, source, sheet)
        dialog = MapImport(self._desk, self._parent, source, reading)
        dialog.open()
        return dialog

    def _preview(self, sheets: dict[str, RawSheet]) -> QDialog:
        """One after another."""
        what, sheet = next(iter(sheets.items()))
        if not any(map(any, sheet.grid)):
            raise Refusal(f"{sheet.name} is empty.")
        dialog = SheetImport(self._desk, self._parent, what, sheet)
        if rest := {kind: each for kind, each in sheets.items() if kind != what}:
            dialog.accepted.connect(partial(self._preview, rest))
        dialog.open()
        return dialog

    def _ask_for_names(self, source: Source) -> None:
        names = names_in(source)
        with self._desk.read() as view:
            free = {name: unused_names(view, "character", name, 1)[0] for name in names}
        asked = sorted(names, key=lambda name: fold(free[name]) == fold(name))[:_MOST_RENAMED]

        def submit(given: dict[str, Any]) -> None:
            ids = self._desk.act("Import characters", lambda tx: import_characters(tx, source, free | given))
            self._desk.go(Link(Subject.CHARACTER, ids[0]))

        if not asked:
            raise Refusal(f"{source.name} holds no characters.")
        fields = [Typed(name, f"{name} arrives as") for name in asked]
        intro = f"{source.name} holds {count(len(names), 'character')}, with all that they own."
        ask(self._parent, "Import characters", "Import", fields, submit, free, intro=intro)
