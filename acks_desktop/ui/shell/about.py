"""The About dialog, with the licences."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from acks_desktop import APP_NAME, COMPATIBILITY, __version__
from acks_desktop.core.paths import bundled
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_OWN = {"NOTICE.txt": "Notice", "OGL.txt": "Open Game License"}


def licence_files() -> list[Path]:
    """The built app has one for each library in it."""
    others = (file for file in bundled("data", "licences").glob("*.txt") if file.name not in _OWN)
    own = [bundled("data", "licences", name) for name in _OWN]
    return own + sorted(others, key=lambda file: file.name.casefold())


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(f"About {APP_NAME}")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text = QPlainTextEdit(readOnly=True)
    text.setAccessibleName("Licence")
    layout: Layout[Path] = Layout([Column("Licence", lambda file: _OWN.get(file.name, file.stem))], str)
    licences = Table("Licences", layout, sortable=False)
    licences.setHeaderHidden(True)
    licences.setFixedWidth(232)
    files = licence_files()
    licences.show_rows(files)

    def read(file: Path | None) -> None:
        if file:
            text.setPlainText(file.read_text(encoding="utf-8"))

    licences.picked.connect(read)
    licences.select(str(files[0]))
    read(files[0])
    title = label(f"{APP_NAME} {__version__}", "title")
    close = row(STRETCH, button("Close", dialog.accept, role="primary"))
    dialog.setLayout(column(title, label(COMPATIBILITY), (row(licences, (text, 1)), 1), close, margin=3 * GAP))
    dialog.resize(920, 560)
    dialog.open()
