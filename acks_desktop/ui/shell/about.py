"""The About dialog, with the licences."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from acks_desktop import APP_NAME, __version__
from acks_desktop.core.paths import bundled
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row

COMPATIBILITY = "Designed for use with the Adventurer Conqueror King System · autarch.co"


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(f"About {APP_NAME}")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    texts = [bundled("data", "licences", name).read_text(encoding="utf-8") for name in ("NOTICE.txt", "OGL.txt")]
    licences = QPlainTextEdit("\n\n".join(texts), readOnly=True)
    licences.setAccessibleName("Licences")
    close = row(STRETCH, button("Close", dialog.accept, role="primary"))
    dialog.setLayout(
        column(label(f"{APP_NAME} {__version__}", "title"), label(COMPATIBILITY), licences, close, margin=3 * GAP)
    )
    dialog.resize(720, 560)
    dialog.open()
