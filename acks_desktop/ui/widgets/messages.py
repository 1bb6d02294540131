"""Telling the judge something, and asking for a file."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from acks_desktop.core.files import file_names
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.theme import dress


def tell(parent: QWidget | None, title: str, text: str) -> None:
    """A message that is already on screen is not shown again, so a fault in painting cannot bury the window."""
    if parent and any(
        box.isVisible() and box.text() == text
        for box in [parent, *parent.findChildren(QMessageBox)]
        if isinstance(box, QMessageBox)
    ):
        return
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if parent:
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
    else:
        dress(box)
        box.exec()


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next((Path(each) for each in (recall("folder"), documents) if each and Path(each).is_dir()), Path.home())


def _chosen(name: str) -> Path | None:
    if name:
        remember("folder", str(Path(name).parent))
    return Path(name) if name else None


def ask_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(_folder()), f"{kinds};;All files (*)")[0])


def ask_to_open_several(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(_folder()), f"{kinds};;All files (*)")[0]
    return [path for name in names if (path := _chosen(name))]


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    if name := QFileDialog.getExistingDirectory(parent, title, str(_folder())):
        remember("folder", name)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, name: str, kinds: str, *, replace: bool = True) -> Path | None:
    """The suffix of `name` is added to a name that is typed without it."""
    safe = file_names([name])[0]
    options = QFileDialog.Option(0) if replace else QFileDialog.Option.DontConfirmOverwrite
    path = _chosen(QFileDialog.getSaveFileName(parent, title, str(_folder() / safe), kinds, options=options)[0])
    if path is None or path.suffix.lower() == Path(safe).suffix:
        return path
    completed = path.with_name(path.name + Path(safe).suffix)
    if replace and completed.exists():  # the dialog asked about another name
        tell(parent, title, f"{completed.name} already exists. To replace it, choose it by its whole name.")
        return None
    return completed
