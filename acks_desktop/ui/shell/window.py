"""The main window: the welcome page or a campaign's workspace, under the menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from acks_desktop import APP_NAME
from acks_desktop.ui.loading import Loader, load_workspace
from acks_desktop.ui.preferences import note_opened, recall, remember
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.shell.menus import Menus
from acks_desktop.ui.shell.welcome import Welcome
from acks_desktop.ui.theme import dress
from acks_desktop.ui.widgets.basics import finish_editing
from acks_desktop.ui.widgets.unsaved import Unsaved

if TYPE_CHECKING:
    from acks_desktop.campaign.base.door import Campaign
    from acks_desktop.ui.shell.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        dress(self)
        self.workspace: Workspace | None = None
        self.loader = Loader()
        self.unsaved = Unsaved(self)
        self.files = Files(self, self.show_campaign, self._go_on_in)
        self.menus = Menus(self, self.files)
        self.resize(1366, 768)
        self.setAcceptDrops(True)
        if geometry := recall("geometry"):
            self.restoreGeometry(geometry)
        self.show_campaign(None)

    def show_campaign(self, campaign: "Campaign | None") -> None:
        """The window takes the campaign over, and closes it in its turn."""
        before = self.workspace.desk.campaign if self.workspace else None
        self._gather_typing()
        if self.unsaved.edits and not (campaign and before and before.loss):
            self._ask_to_discard(partial(self._show, campaign), campaign)
        elif campaign and before and before.loss and campaign.follows_on_from(before):
            self._go_on_in(campaign)
        else:
            self.unsaved.keep_only_the_text("It was typed into another version, so check where it belongs.")
            self._show(campaign)
            if self.workspace and campaign and before and before.loss:
                kept = "The version that you had open is kept among the backups: see File > Restore from a backup."
                self.workspace.toast.say(list(filter(None, [campaign.upgrade_notice, kept])))

    def _go_on_in(self, campaign: "Campaign") -> None:
        """The same campaign in another file, which is given what could not be saved."""
        assert self.workspace
        here = self.workspace.here()
        self._gather_typing()
        self._show(campaign)
        self.unsaved.save(self.workspace.desk.act)
        self.workspace.desk.go(here)

    def _gather_typing(self) -> None:
        """Save what is being typed, and take over whatever cannot be saved."""
        finish_editing()
        if self.workspace:
            self.workspace.gather_typing()

    def _ask_to_discard(self, then: Callable[[], object], waiting: "Campaign | None" = None) -> None:
        from acks_desktop.ui.shell.rescue import ask_to_discard

        dialog = ask_to_discard(self, self.unsaved, then)
        if waiting:
            dialog.rejected.connect(waiting.close)

    def _show(self, campaign: "Campaign | None") -> None:
        self._put_away()
        if campaign is None:
            self.setWindowTitle(APP_NAME)
            self.setCentralWidget(Welcome(self.files))
        else:
            from acks_desktop.ui.shell.workspace import Workspace  # the welcome page needs no database

            load_workspace()
            note_opened(campaign.path)
            self.workspace = Workspace(campaign, self, self.files, self.unsaved, self.loader)
            self.setCentralWidget(self.workspace)
        self.menus.serve(self.workspace)

    def _put_away(self) -> None:
        if self.workspace:
            self.workspace.put_away()
            self.workspace = None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """From another program, a file or some text can be dropped to import it."""
        if self.workspace and event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if self.workspace:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.workspace.commands.bring_in(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._gather_typing()
        if self.unsaved.edits:
            event.ignore()
            self._ask_to_discard(self.close)
            return
        self._put_away()
        remember("geometry", self.saveGeometry())
        super().closeEvent(event)
