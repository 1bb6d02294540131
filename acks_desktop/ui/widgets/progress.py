"""Work that may take long."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Cancelled
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row

T = TypeVar("T")
PATIENCE = 0.4  # seconds before progress is shown
_STILL = 0.15  # seconds between paintings until then
_worker = ThreadPoolExecutor(1, "worker")


_jobs: list[Future[Any]] = []  # at most the latest


def is_busy() -> bool:
    return any(not job.done() for job in _jobs)


class _Waiting(QDialog):
    def __init__(self, parent: QWidget, title: str, cancel: Callable[[], None] | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(360)
        self._cancel = cancel
        self.bar = QProgressBar(textVisible=False, maximum=1000 if cancel else 0)
        buttons = [button("Cancel", cancel)] if cancel else []
        self.setLayout(column(label(f"{title}…"), self.bar, row(STRETCH, *buttons), margin=2 * GAP))

    def reject(self) -> None:
        """The dialog stays until the work has really stopped."""
        if self._cancel:
            self._cancel()


def _ends_soon(job: Future[Any]) -> bool:
    """The window goes on painting, but keys and clicks wait, since no dialog is there yet to keep them off it."""
    deadline = time.monotonic() + PATIENCE
    while wait([job], min(_STILL, max(0, deadline - time.monotonic()))).not_done:
        if time.monotonic() >= deadline:
            return False
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return True


def run_long(
    parent: QWidget, title: str, work: Callable[[Callable[[float], None]], T], *, cancellable: bool = True
) -> T | None:
    """Run `work` on the worker thread and wait. It must not touch Qt. Gives None if it was cancelled."""
    done = 0.0
    cancelled = False

    def progress(fraction: float) -> None:
        nonlocal done
        done = fraction
        if cancelled:
            raise Cancelled

    def cancel() -> None:
        nonlocal cancelled
        cancelled = True

    with without_collection():  # a collection on the worker thread would destroy Qt objects there
        job = _worker.submit(work, progress)
        _jobs[:] = [job]
        if not _ends_soon(job):
            dialog = _Waiting(parent, title, cancel if cancellable else None)
            timer = QTimer(dialog, interval=30)
            timer.timeout.connect(lambda: dialog.accept() if job.done() else dialog.bar.setValue(round(done * 1000)))
            timer.start()
            dialog.exec()
            timer.stop()
            dialog.deleteLater()
        try:
            return job.result()
        except Cancelled:
            return None
