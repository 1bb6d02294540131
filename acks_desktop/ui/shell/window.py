"""The main window: the welcome page or a campaign's workspace, under the menus."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from acks_desktop import APP_NAME
from acks_desktop.ui.preferences import note_opened, recall, remember
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.shell.menus import Menus
from acks_desktop.ui.shell.welcome import Welcome
from acks_desktop.ui.widgets.basics import finish_editing

if TYPE_CHECKING:
    from acks_desktop.campaign.door import Campaign
    from acks_desktop.ui.shell.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.files = Files(self, self.show_campaign)
        self.menus = Menus(self, self.files)
        self.resize(1366, 768)
        if geometry := recall("geometry"):
            self.restoreGeometry(geometry)
        self.show_campaign(None)

    def show_campaign(self, campaign: "Campaign | None") -> None:
        """The window takes the campaign over, and closes it in its turn."""
        self._put_away()
        if campaign is None:
            self.setWindowTitle(APP_NAME)
            self.setCentralWidget(Welcome(self.files))
        else:
            from acks_desktop.ui.shell.workspace import Workspace  # the welcome page needs no database

            note_opened(campaign.path)
            self.workspace = Workspace(campaign, self)
            self.setCentralWidget(self.workspace)
        self.menus.serve(self.workspace)

    def _put_away(self) -> None:
        finish_editing()
        if self.workspace:
            self.workspace.put_away()
            self.workspace = None

    def closeEvent(self, event: QCloseEvent) -> None:
        self._put_away()
        remember("geometry", self.saveGeometry())
        super().closeEvent(event)
