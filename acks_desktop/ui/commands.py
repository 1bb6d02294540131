"""What both a menu and a screen can start: advancing, importing, exporting and the campaign's own settings."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.tx import Outcome, Tx
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open_several, ask_to_save, tell

if TYPE_CHECKING:
    from acks_desktop.pdf.document import Document
    from acks_desktop.ui.dialogs.importing import Importing


def _copy_choice() -> Choice:
    copies = {"player": "The player's", "judge": "The judge's"}
    return Choice("copy", "Copy", copies, hint="A player's copy has no secrets.")


class Commands:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk = desk
        self._parent = parent

    def advance(self, days: int) -> None:
        """By way of the review, if a month closes."""
        with self._desk.read() as view:
            closes_month = view.calendar.month_number(view.today + days) > view.settings.open_month
        if closes_month and self._desk.has_domains:
            self.review_month(days)
        else:
            self._desk.act_at_length(f"Advance {count(days, 'day')}", lambda tx: advance_days(tx, days))

    def review_month(self, days: int | None = None) -> None:
        from acks_desktop.ui.dialogs.review import review_month

        review_month(self._desk, self._parent, days)

    def _importing(self) -> "Importing":
        from acks_desktop.ui.dialogs.importing import Importing

        return Importing(self._desk, self._parent)

    def import_map(self) -> None:
        self._importing().choose("map")

    def bring_in(self, given: QMimeData) -> None:
        """The files that are dropped or pasted, or else the text."""
        paths = [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]
        QTimer.singleShot(0, self._parent, partial(self._take, paths, given.text()))

    def _take(self, paths: Sequence[Path], text: str) -> None:
        if {path.suffix.lower() for path in paths} == {".pdf"} and self._desk.has_domains:
            self.import_orders(paths)
        elif len(paths) > 1:
            tell(self._parent, "Import one file at a time", "Each has its own preview. They can come in any order.")
        else:
            self._importing().take(paths[0] if paths else text)

    def paste(self) -> None:
        self.bring_in(QGuiApplication.clipboard().mimeData() or QMimeData())

    def add_world(self) -> None:
        from acks_desktop.ui.dialogs.world_generation import ask_to_add_world

        ask_to_add_world(self._desk, self._parent)

    def fill_map(self, map_id: int) -> None:
        from acks_desktop.ui.dialogs.world_generation import ask_to_fill

        ask_to_fill(self._desk, self._parent, map_id)

    def give_vassals(self, domain_id: int) -> None:
        from acks_desktop.ui.dialogs.world_generation import ask_for_vassals

        ask_for_vassals(self._desk, self._parent, domain_id)

    def import_domains(self) -> None:
        self._importing().choose("domains")

    def import_roster(self) -> None:
        self._importing().choose("roster")

    def import_orders(self, paths: Sequence[Path] = ()) -> None:
        from acks_desktop.ui.dialogs.orders import ask_to_carry_out

        if paths := paths or ask_to_open_several(self._parent, "Returned order forms", "PDF (*.pdf)"):
            ask_to_carry_out(self._desk, self._parent, paths)

    def export_characters(self, ids: Sequence[int]) -> None:
        from acks_desktop.exchange.characters import export_characters

        with self._desk.read() as view:
            name = names_by_id(view, "character")[ids[0]] if len(ids) == 1 else "Characters"

        def write(given: dict[str, Any]) -> None:
            if path := ask_to_save(self._parent, "Export", f"{name}.json", "Character files (*.json)"):
                with self._desk.read() as view:
                    written = export_characters(view.for_copy(players=given["copy"] == "player"), ids, path)
                told = f"Wrote {count(written.characters, 'character')} to {path}"
                self._desk.stepped.emit(Outcome("Export", warnings=[told, *written.warnings]))

        intro = "With their henchmen and all that they own. Import the file as a roster in the other campaign."
        ask(self._parent, "Export for another campaign", "Export", [_copy_choice()], write, intro=intro)

    def export_spreadsheet(self, what: str, suffix: str) -> None:
        from acks_desktop.exchange.sheets.exporting import export_sheet

        def write(path: Path) -> list[str]:
            with self._desk.read() as view:
                rows, warnings = export_sheet(view, what, path)
            return [f"Wrote {count(rows, 'row')} to {path}", *warnings]

        if path := ask_to_save(self._parent, "Export", f"{what.capitalize()}.{suffix}", f"{suffix} (*.{suffix})"):
            told = self._desk.at_length("Writing the sheet", lambda _: write(path), cancellable=False)
            self._desk.stepped.emit(Outcome("Export", warnings=told or []))

    def export_screen(self) -> None:
        from acks_desktop.campaign.reference.consulting.queries import pinned_pages
        from acks_desktop.pdf.judges_screen import judges_screen
        from acks_desktop.ui.widgets.preview import Preview

        def make(paper: str) -> "Document":
            with self._desk.read() as view:
                return judges_screen(view.book, view.settings.title, paper, pinned_pages(view))

        Preview(self._parent, "The judge's screen", make).open()

    def export_sheets(self, ids: Sequence[int] = (), title: str = "") -> None:
        """Preview the sheets of some characters, or of all."""
        from acks_desktop.campaign.reference.sheets import printed_sheets
        from acks_desktop.pdf.sheet import LAYOUTS, character_sheets
        from acks_desktop.ui.widgets.preview import Preview

        with self._desk.read() as view:
            names = names_by_id(view, "character")
        chosen = ids or list(names)

        def make(copy: str, no_portraits: bool, fillable: bool, **options: str) -> "Document":
            with self._desk.read() as view:
                found = printed_sheets(view.for_copy(players=copy == "player"), chosen)
            return character_sheets(found, portraits=not no_portraits, fillable=fillable, **options)

        fields = [
            Choice("layout", "Layout", LAYOUTS if chosen else {"blank": LAYOUTS["blank"]}),
            _copy_choice(),
            Tick("no_portraits", "Leave out portraits"),
            Tick(
                "fillable",
                "Fillable on a screen",
                hint="Hit points, XP, coins and notes show only in the saved file.",
            ),
        ]
        Preview(
            self._parent, title or (names[chosen[0]] if len(chosen) == 1 else "Character sheets"), make, fields
        ).open()

    def export_packets(self, character_ids: Sequence[int] = ()) -> None:
        from acks_desktop.ui.dialogs.packets import PacketPreview

        PacketPreview(self._desk, self._parent, character_ids).open()

    def report_domains(self, ids: Sequence[int]) -> None:
        from acks_desktop.campaign.land.domains.report import printed_reports
        from acks_desktop.campaign.records.maps.charts import charts_showing
        from acks_desktop.pdf.domain_report import domain_reports
        from acks_desktop.ui.maps.exports import close_ups
        from acks_desktop.ui.widgets.preview import Preview

        def make(copy: str, paper: str) -> "Document":
            with self._desk.read() as view:
                seen = view.for_copy(players=copy == "player")
                found = printed_reports(seen, ids)
                charts = charts_showing(seen, ids)
            return domain_reports(found, paper, close_ups(charts, ids))

        with self._desk.read() as view:
            name = view.value("SELECT name FROM domain WHERE id = ?", ids[0])
        Preview(self._parent, name, make, [_copy_choice()]).open()

    def back_up(self) -> None:
        path = self._desk.at_length(
            "Backing up", lambda _: self._desk.campaign.back_up("on request"), cancellable=False
        )
        self._desk.stepped.emit(
            Outcome("Back up", warnings=[f"Backed up. To go back to it, use Restore in the File menu. It is {path}"])
        )

    def edit_campaign(self) -> None:
        from acks_desktop.campaign.base.settings_actions import set_title
        from acks_desktop.campaign.records.calendar.actions import set_start_date

        with self._desk.read() as view:
            months = dict(enumerate(month.name for month in view.calendar.months))
            values = {"title": view.settings.title} | view.calendar.date(view.today)._asdict()

        def change(tx: Tx, given: dict[str, Any]) -> None:
            set_title(tx, given.pop("title"))
            set_start_date(tx, **given)

        ask(
            self._parent,
            "Title and date",
            "Apply",
            [
                Typed("title", "Title", placeholder=self._desk.campaign.path.stem),
                whole_field("year", "Year"),
                Choice("month", "Month", months),
                whole_field("day", "Day"),
            ],
            lambda given: self._desk.act("Change the title and date", partial(change, given=given)),
            values,
            intro="To join a campaign in the middle, set its date before the first month closes.",
        )
