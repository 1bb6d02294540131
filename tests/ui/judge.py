"""Drives the real window with the mouse and keyboard, finding things by the names that a person would."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.widgets.basics import Pressable
from acks_desktop.ui.widgets.tables import Table

LEFT = Qt.MouseButton.LeftButton


class Judge:
    def __init__(self, qtbot, monkeypatch):
        self._qtbot = qtbot
        self._monkeypatch = monkeypatch
        self.launch()

    def launch(self):
        self.window = MainWindow()
        self.window.show()
        self._qtbot.waitExposed(self.window)
        self.settle()

    def quit(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        if not self.window.close():
            self.window.unsaved.discard()
            self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        if not self.top.isActiveWindow():
            self.top.activateWindow()
            QApplication.processEvents()

    @property
    def campaign(self):
        return self.window.workspace.desk.campaign

    @property
    def screen(self):
        return self.window.workspace.current

    @property
    def dialog(self):
        if not any(isinstance(each, QDialog) and each.isVisible() for each in QApplication.topLevelWidgets()):
            return None
        return next((each for each in self.window.findChildren(QDialog)[::-1] if each.isVisible()), None)

    @property
    def top(self):
        return self.dialog or self.window

    def find(self, name, kind=QWidget):
        shown = [each for each in self.top.findChildren(kind) if each.isVisible()]
        found = [each for each in shown if each.accessibleName() == name]
        found = found or [each for each in shown if each.accessibleName().startswith((f"{name}: ", f"{name} ("))]
        assert found, f"no {name!r} among {sorted({each.accessibleName() for each in shown})}"
        return found[-1]

    def text(self):
        """Every label that can be read."""
        return "\n".join(each.text() for each in self.top.findChildren(QLabel) if each.isVisible())

    def click(self, name):
        try:
            widget = self.find(name, QAbstractButton)
        except AssertionError:
            widget = self.find(name, Pressable)
        assert widget.isEnabled(), f"{name} is disabled"
        spot = widget.rect().center()
        spot.setX(min(spot.x(), 10))  # a check box answers only over its own mark and text
        QTest.mouseClick(widget, LEFT, pos=spot)
        self.settle()

    def card(self, caption):
        return self.find(caption, Pressable).figure.text()

    def menu(self, text):
        actions = self.top.findChildren(QAction)
        action = next(each for each in actions if each.text().replace("&", "").startswith(text) and each.isVisible())
        assert action.isEnabled(), f"{text} is disabled"
        action.trigger()
        self.settle()

    def will_choose(self, path):
        """The answer to the next file dialog, which belongs to the system."""
        for question in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, question, lambda *_, **__: (str(path), ""))

    def will_choose_several(self, paths):
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (list(map(str, paths)), ""))

    def will_choose_folder(self, path):
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: str(path))

    def open(self, path):
        self.will_choose(path)
        self.menu("Open…")

    def tab(self, title):
        for bar in filter(QWidget.isVisible, self.top.findChildren(QTabBar)):
            for index in range(bar.count()):
                if bar.tabText(index).replace("&&", "&") == title:
                    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
                    return self.settle()
        raise AssertionError(f"no tab {title!r}")

    def type(self, name, text, then=Qt.Key.Key_Tab):
        widget = self.find(name)
        edit = widget.lineEdit() if isinstance(widget, QComboBox) else widget
        widget.setFocus()
        edit.selectAll()
        QTest.keyClick(edit, Qt.Key.Key_Backspace)
        if text.isascii() and text.isprintable():
            QTest.keyClicks(edit, text)
        else:
            edit.insertPlainText(text) if isinstance(edit, QPlainTextEdit) else edit.insert(text)
        if popup := QApplication.activePopupWidget():
            popup.hide()
        if then:
            QTest.keyClick(widget, then)
        self.settle()

    def choose(self, name, text):
        combo = self.find(name, QComboBox)
        index = combo.findText(text)
        assert index >= 0, f"no {text!r} in {name}"
        combo.setCurrentIndex(index)
        combo.activated.emit(index)
        self.settle()

    def table(self, name):
        """In a dialog, a tab with the table's name is opened first."""
        bars = self.dialog.findChildren(QTabBar) if self.dialog else []
        if any(bar.tabText(index) == name for bar in bars for index in range(bar.count())):
            self.tab(name)
        return self.find(name, Table)

    def rows(self, table):
        rows = self.table(table).rows
        return [[column.text(row) for column in rows.layout.columns] for row in rows.in_order()]

    def row(self, table, text):
        return next(row for row in self.rows(table) if text in row)

    def pick(self, table, text, column=0):
        """Click the first row that has a cell with this text."""
        view = self.table(table)
        layout = view.rows.layout
        row = next(row for row in view.rows.in_order() if any(each.text(row) == text for each in layout.columns))
        index = view.rows.index_of(layout.key(row)).siblingAtColumn(column)
        view.setFocus()
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.settle()

    def edit_cell(self, table, text, column, typed):
        self.table(table).clearSelection()  # a click on a selected cell would open its editor after a delay
        self.pick(table, text, column)
        QTest.keyClick(self.find(table, Table), Qt.Key.Key_F2)
        editor = QApplication.focusWidget()
        editor.selectAll()
        QTest.keyClicks(editor, typed)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        self.settle()

    def drag_over(self, *cells):
        view = self.find("Map", MapView)
        points = [view.position_of(cell).toPoint() for cell in cells]
        QTest.mousePress(view, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(view, point)
        QTest.mouseRelease(view, LEFT, pos=points[-1])
        self.settle()
