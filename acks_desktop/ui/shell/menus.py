"""The menu bar."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from acks_desktop import APP_NAME
from acks_desktop.campaign.base.links import Subject
from acks_desktop.ui.preferences import recall, recent_campaigns, remember
from acks_desktop.ui.screens import RAILS
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.theme import THEMES, apply_theme
from acks_desktop.ui.widgets.basics import command, literal

if TYPE_CHECKING:
    from acks_desktop.ui.shell.workspace import Workspace

Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: QMainWindow, files: Files) -> None:
        self._window = window
        self._files = files
        self._workspace: Workspace | None = None
        self._need_campaign: list[QAction] = []
        self._only_for: dict[QAction, str] = {}  # the game in whose campaigns an action is shown
        bar = window.menuBar()
        self._menus = [bar.addMenu(title) for title in ("&File", "&Edit", "&View", "&Campaign", "&Help")]
        file, edit, view, campaign, help_ = self._menus
        self._fill_file(file)
        self._undo = self._add_for_campaign(edit, "&Undo", lambda space: space.desk.undo(), Keys.Undo)
        self._redo = self._add_for_campaign(edit, "&Redo", lambda space: space.desk.redo(), Keys.Redo)
        edit.addSeparator()
        self._add_for_campaign(edit, "&Search everything…", lambda space: space.search(), "Ctrl+K")
        self._fill_view(view)
        self._add_for_campaign(campaign, "Advance a &day", lambda space: space.clock.advance_day(), "Ctrl+D")
        self._add_for_campaign(campaign, "Advance a &week", lambda space: space.clock.advance_week(), "Ctrl+Shift+D")
        self._add_for_campaign(
            campaign, "Advance to the next &event", lambda space: space.clock.advance_to_event(), "Ctrl+E"
        )
        self._add_for_campaign(campaign, "Advance a &month…", lambda space: space.clock.review_month(), "Ctrl+Shift+M")
        campaign.addSeparator()
        self._add_for_campaign(campaign, "&Roll dice", lambda space: space.dice.take_focus(), "Ctrl+R")
        self._add_for_campaign(campaign, "&Title and date…", lambda space: space.commands.edit_campaign())
        self._add(help_, "&Manual", self._show_manual, Keys.HelpContents)
        self._add(help_, "&Your first month", partial(self._show_manual, "first-month.md"))
        self._add(help_, f"&About {APP_NAME}", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_file(self, menu: QMenu) -> None:
        files = self._files
        self._add(menu, "&New campaign…", files.new, Keys.New)
        self._add(menu, "New &world…", files.new_world)
        self._add(menu, "New Qua&lities campaign…", partial(files.new, "qualities"))
        self._add(menu, "&Open…", files.choose, Keys.Open)
        self._recent = menu.addMenu("Open &recent")
        self._add(menu, "Open the &demo", files.demo)
        menu.addSeparator()
        self._add_for_campaign(menu, "Import a &map…", lambda space: space.commands.import_map())
        self._add_for_campaign(menu, "Import d&omains…", lambda space: space.commands.import_domains(), system="acks")
        self._add_for_campaign(menu, "Import a ro&ster…", lambda space: space.commands.import_roster(), system="acks")
        self._add_for_campaign(menu, "Read returned order &forms…", lambda space: space.commands.import_orders())
        self._add_for_campaign(menu, "&Import what is copied…", lambda space: space.commands.paste(), "Ctrl+Shift+V")
        self._add_for_campaign(menu, "&Export the roster's sheets…", _export_sheets, Keys.Print)
        self._add_for_campaign(menu, "Export &player packets…", lambda space: space.commands.export_packets())
        self._add_for_campaign(
            menu, "Export the &judge's screen…", lambda space: space.commands.export_screen(), system="acks"
        )
        sheets = menu.addMenu("E&xport a spreadsheet")
        self._only_for[sheets.menuAction()] = "acks"
        for what, suffix in product(("domains", "roster"), ("xlsx", "csv")):
            self._add_for_campaign(
                sheets, f"{what.capitalize()} as {suffix}…", partial(_export_spreadsheet, what, suffix)
            )
        menu.addSeparator()
        self._add_for_campaign(menu, "&Back up now", lambda space: space.commands.back_up())
        self._add(
            menu,
            "Res&tore from a backup…",
            lambda: files.restore(self._workspace.desk.campaign.path if self._workspace else None),
        )
        self._add_for_campaign(menu, "&Close campaign", lambda _: files.close(), Keys.Close)
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_view(self, menu: QMenu) -> None:
        for system, rail in RAILS.items():
            for number, entry in enumerate(rail, 1):
                self._add_for_campaign(
                    menu,
                    entry.title,
                    partial(_turn_to, entry.subject),
                    f"Ctrl+{number % 10}" if number <= 10 else "",
                    system,
                )
        menu.addSeparator()
        self._add_for_campaign(menu, "&Pinned rules", lambda space: space.toggle_rules(), "Ctrl+Shift+K", "acks")
        self._add_for_campaign(menu, "&Back", lambda space: space.trail.back(), Keys.Back)
        self._add_for_campaign(menu, "&Forward", lambda space: space.trail.forward(), Keys.Forward)
        menu.addSeparator()
        self._themes = menu.addMenu("&Theme")
        group = QActionGroup(menu)
        for name, title in THEMES.items():
            action = group.addAction(self._add(self._themes, title, partial(self._set_theme, name)))
            action.setCheckable(True)
            action.setChecked(name == recall("theme", "system"))

    def _show_about(self) -> None:
        from acks_desktop.ui.shell.about import show_about  # the welcome page needs no tables

        show_about(self._window)

    def _show_manual(self, page: str = "") -> None:
        """At the page of the screen that is showing."""
        from acks_desktop.ui.shell.manual import show_manual

        show_manual(self._window, page or (self._workspace.manual_page if self._workspace else ""))

    def _set_theme(self, name: str) -> None:
        remember("theme", name)
        apply_theme(name)
        if self._workspace:
            self._workspace.desk.changed.emit(None)

    def _add(self, menu: QMenu, text: str, chosen: Callable[[], object], keys: Keys | str = "") -> QAction:
        action = QAction(text, menu)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Keys) else [QKeySequence(keys)])
        action.triggered.connect(command(chosen))
        menu.addAction(action)
        return action

    def _add_for_campaign(
        self, menu: QMenu, text: str, chosen: "Callable[[Workspace], object]", keys: Keys | str = "", system: str = ""
    ) -> QAction:
        action = self._add(menu, text, lambda: self._workspace and chosen(self._workspace), keys)
        self._need_campaign.append(action)
        if system:
            self._only_for[action] = system
        return action

    def serve(self, workspace: "Workspace | None") -> None:
        self._workspace = workspace
        for action, system in self._only_for.items():
            action.setVisible(system == (workspace.desk.campaign.system if workspace else "acks"))
        for action in self._need_campaign:
            action.setEnabled(workspace is not None)
        for action in self._recent.actions():
            self._recent.removeAction(action)
            action.deleteLater()
        for path in recent_campaigns():
            self._add(self._recent, literal(f"{path.stem} — {path.parent}"), partial(self._files.open, path))
        self._recent.setEnabled(not self._recent.isEmpty())
        self._show_history(*(workspace.desk.campaign.history() if workspace else (None, None)))
        if workspace:
            workspace.clock.history_changed.connect(self._show_history)

    def _show_history(self, undo: str | None, redo: str | None) -> None:
        for action, verb, step in ((self._undo, "&Undo", undo), (self._redo, "&Redo", redo)):
            action.setText(f"{verb}: {literal(step)}" if step else verb)
            action.setEnabled(bool(step))


def _export_spreadsheet(what: str, suffix: str, workspace: "Workspace") -> None:
    workspace.commands.export_spreadsheet(what, suffix)


def _export_sheets(workspace: "Workspace") -> None:
    if workspace.desk.campaign.system == "qualities":
        from acks_desktop.ui.screens.qualities.printing import preview_sheets

        preview_sheets(workspace.desk, workspace)
    else:
        workspace.commands.export_sheets()


def _turn_to(subject: Subject, workspace: "Workspace") -> None:
    workspace.enter(subject)
