"""Running the window, and keeping it open when something goes wrong."""

import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from acks_desktop import APP_NAME, __version__
from acks_desktop.core.errors import Refusal
from acks_desktop.core.faults import log_fault
from acks_desktop.core.paths import bundled
from acks_desktop.ui.preferences import recall
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from acks_desktop.ui.widgets.messages import tell


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The hook for whatever a slot lets through. The step that raised it has already been rolled back."""
    parent = QApplication.activeWindow() or next(
        (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow)), None
    )
    if isinstance(error, KeyboardInterrupt):
        QApplication.quit()
    elif isinstance(error, Refusal):
        tell(parent, "That cannot be done", str(error))
    else:
        tell(
            parent,
            "Something went wrong",
            "An unexpected error stopped what you were doing. Your campaign is safe: no step is ever left half done."
            f"\n\n{kind.__name__}: {str(error)[:300]}\n\nThe details are in {log_fault(error)}",
        )


class _Finder(QObject):
    """macOS names a double-clicked file by an event, not an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.files.open(Path(event.file()))
        return False


def run(app: QApplication, file: Path | None) -> int:
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("acks-desktop")
    app.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    sys.excepthook = report_error
    apply_theme(recall("theme", "system"))
    window = MainWindow()
    window.show()
    if sys.platform == "darwin":
        app.installEventFilter(_Finder(window))
    if file:
        QTimer.singleShot(0, lambda: window.files.open(file))
    return app.exec()
