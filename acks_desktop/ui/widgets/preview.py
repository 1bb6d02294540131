"""Looking at a PDF before saving or printing it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QByteArray, QLocale, QMargins, Qt
from PySide6.QtGui import QPageSize, QPainter, QTransform
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.numbers import count
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, label, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Choice, Field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.messages import ask_to_save
from acks_desktop.ui.widgets.progress import run_long

if TYPE_CHECKING:
    from acks_desktop.pdf.document import Document

PAPERS = {"letter": "Letter", "a4": "A4"}
_PRINTED_DPI = 300


class Preview(Dialog):
    """`make` is given the paper and the other options by keyword, on the worker thread."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        make: Callable[..., "Document"],
        options: Sequence[Field] = (),
        papers: dict[str, str] = PAPERS,
    ) -> None:
        self._title = title
        self._make = make
        self.options = Form([Choice("paper", "Paper", papers), *options], 1)
        self.view = QPdfView()
        self._pages = label("", "muted")
        self._warnings = prose("", "notice")
        side = holding(column(self.options, self._pages, self._warnings, STRETCH))
        side.setFixedWidth(200)
        super().__init__(parent, title, "Save as PDF…", self._save, (row((self.view, 1), side, gap=16), 1), width=760)
        self.buttons.insertWidget(2, button("Print…", self._print, "printer-outline"))
        self.resize(1040, max(480, parent.window().height() - 48))
        self.pdf = QPdfDocument(self)
        self._buffer = QBuffer(self)
        self.view.setAccessibleName("Preview")
        self.view.setDocument(self.pdf)
        self.view.setPageMode(QPdfView.PageMode.MultiPage)
        self.view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        self.view.setDocumentMargins(QMargins(12, 12, 12, 12))
        usual = "a4" if QLocale.system().measurementSystem() == QLocale.MeasurementSystem.MetricSystem else "letter"
        self.options.show_values({"paper": recall("paper", usual)})
        self.options.typing.connect(self._set)
        self._set()

    def _set(self) -> None:
        options: dict[str, Any] = self.options.values()
        if options["paper"] in PAPERS:
            remember("paper", options["paper"])
        document = run_long(self, "Setting the pages", lambda _: self._make(**options), cancellable=False)
        assert document
        self.document = document
        self.pdf.close()
        self._buffer.close()
        self._buffer.setData(QByteArray(document.content))
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.pdf.load(self._buffer)
        self._pages.setText(count(self.pdf.pageCount(), "page"))
        show_lines(self._warnings, document.warnings)

    def file_name(self) -> str:
        return f"{self._title}.pdf"

    def _save(self) -> None:
        path = ask_to_save(self, "Save as PDF", self.file_name(), "PDF (*.pdf)")
        if path is None:
            raise Cancelled
        self.document.save(path)
        self.handed_over()

    def handed_over(self) -> None:
        """It has been saved or printed."""

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title)
        printer.setPageSize(QPageSize(self.pdf.pagePointSize(0), QPageSize.Unit.Point))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.pdf.pageCount())
        if dialog.exec():
            self.print_on(printer)
            self.handed_over()

    def print_on(self, printer: QPrinter) -> None:
        printer.setFullPage(True)  # the pages have their own margins
        pages = range(
            (printer.fromPage() or 1) - 1, min(printer.toPage() or self.pdf.pageCount(), self.pdf.pageCount())
        )
        painter = QPainter()
        if not painter.begin(printer):
            raise Refusal("The printer could not be reached. Save the PDF instead, and print that.")
        with painter:
            for page in pages:
                if page != pages.start:
                    printer.newPage()
                image = self.pdf.render(page, (self.pdf.pagePointSize(page) * _PRINTED_DPI / 72).toSize())
                room = painter.viewport()
                if (image.width() > image.height()) != (room.width() > room.height()):
                    image = image.transformed(QTransform().rotate(90))
                room.setSize(image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
                painter.drawImage(room, image)
