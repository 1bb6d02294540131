"""Running the window, and keeping it open when something goes wrong."""

import re
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from acks_desktop import APP_NAME, __version__
from acks_desktop.core.errors import Refusal
from acks_desktop.core.faults import log_fault
from acks_desktop.core.paths import bundled
from acks_desktop.ui.loading import load_workspace
from acks_desktop.ui.placement import show_within_screen
from acks_desktop.ui.preferences import recall
from acks_desktop.ui.screens import ADVENTURE_TABS, SCREENS
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from acks_desktop.ui.widgets.messages import tell

_RETRY_MS = 200
_BINDING_PREFIX = re.compile(r"^(?:Error calling Python override of \S+: )+")  # PySide adds it in an event handler


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The hook for whatever a slot lets through. The step that raised it has already been rolled back."""
    parent = QApplication.activeWindow() or next(
        (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow)), None
    )
    if isinstance(error, KeyboardInterrupt):
        QApplication.quit()
    elif isinstance(error, Refusal):
        tell(parent, "That cannot be done", _BINDING_PREFIX.sub("", str(error)))
    else:
        tell(
            parent,
            "Something went wrong",
            "An unexpected error stopped what you were doing. Your campaign is safe: no step is ever left half done."
            f"\n\n{kind.__name__}: {str(error)[:300]}\n\nThe details are in {log_fault(error)}",
        )


class Application(QApplication):
    def __init__(self) -> None:
        self._window: MainWindow | None = None
        # macOS repeats each argument as an open event, unless Qt knows it for an argument.
        super().__init__(sys.argv)
        self.setApplicationName(APP_NAME)
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("acks-desktop")
        self.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))

    def event(self, event: QEvent) -> bool:
        """macOS names a double-clicked file by an event. A filter here would send every widget's through Python."""
        if isinstance(event, QFileOpenEvent):
            self._open_soon(Path(event.file()))
            return True
        return super().event(event)

    def _open_soon(self, file: Path, wait_ms: int = 0) -> None:
        QTimer.singleShot(wait_ms, self, lambda: self._open(file))

    def _open(self, file: Path) -> None:
        """A dialog or a long step is left to finish with its own campaign."""
        if self._window is None or self.activeModalWidget():
            self._open_soon(file, _RETRY_MS)
        else:
            self._window.files.open(file)

    def run(self, file: Path | None) -> int:
        apply_theme(recall("theme", "system"))
        self._window = MainWindow()
        if file:
            load_workspace()  # or the window would appear, only to stand still
            self._open_soon(file)
        show_within_screen(self._window)
        self._window.loader.start([each.module for each in SCREENS] + [each.module for each in ADVENTURE_TABS])
        sys.excepthook = report_error
        return self.exec()
