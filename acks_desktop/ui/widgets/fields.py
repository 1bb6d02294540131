"""The kinds of field that a form is declared from. Each turns what is typed into a value, and back."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QGridLayout,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QWidget,
)

from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import gp, parse_money, parse_rate, percent
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import figure, parse_decimal, parse_whole
from acks_desktop.ui.theme import dress_list_of
from acks_desktop.ui.widgets.basics import literal, tip

HOW_TO_TYPE_DICE = (
    "Type real dice in order, before any modifier: each face, such as 4 5, or the total of dice that are added, "
    "such as 9. An = marks a total that could be a face: =5 =6. The app rolls whatever you leave out."
)


class Field(QObject):
    finished = Signal()  # the judge is done with it for now
    typing = Signal()

    def __init__(self, key: str, title: str, widget: QWidget, hint: str = "") -> None:
        super().__init__(widget)
        self.key = key
        self.title = title
        self.widget = widget
        self.hint = hint
        self.has_label = True
        widget.setObjectName(key)
        widget.setAccessibleName(title)

    def value(self) -> Any:
        """Raises a refusal if what is typed makes no sense."""
        raise TypeError("A kind of field must say how to read it.")

    def show_value(self, value: Any) -> None:
        raise TypeError("A kind of field must say how to show a value.")

    def text(self) -> str:
        """What it holds, in words, whether or not that makes sense."""
        return str(self.value())


class Typed(Field):
    """A line of text. With a placeholder it may be left empty, which gives None unless it is plain text."""

    def __init__(
        self,
        key: str,
        title: str,
        parse: Callable[[str], Any] = str,
        show: Callable[[Any], str] = str,
        *,
        hint: str = "",
        placeholder: str = "",
    ) -> None:
        self.edit = QLineEdit(placeholderText=placeholder)
        super().__init__(key, title, self.edit, hint)
        self._parse = parse
        self._show = show
        self.edit.editingFinished.connect(self.finished)
        self.edit.textEdited.connect(self.typing)

    def text(self) -> str:
        return self.edit.text()

    def value(self) -> Any:
        text = self.edit.text()
        if self._parse is not str and not text.strip():
            if self.edit.placeholderText():
                return None
            raise Refusal("This cannot be empty.")
        return self._parse(text)

    def show_value(self, value: Any) -> None:
        self.edit.setText("" if value is None else self._show(value))
        self.edit.setCursorPosition(0)


def whole_field(key: str, title: str, **options: str) -> Typed:
    return Typed(key, title, parse_whole, figure, **options)


def number_field(key: str, title: str, **options: str) -> Typed:
    return Typed(key, title, lambda text: float(parse_decimal(text)), lambda number: figure(number, 6), **options)


def money_field(key: str, title: str, **options: str) -> Typed:
    return Typed(key, title, parse_money, gp, **options)


def rate_field(key: str, title: str, **options: str) -> Typed:
    return Typed(key, title, parse_rate, percent, **options)


def stone_field(key: str, title: str = "Stone, each") -> Typed:
    return Typed(
        key,
        title,
        lambda text: round(parse_decimal(text) * STONE),
        lambda units: figure(units / STONE, 4),
        placeholder="The usual",
    )


def real_dice_field(dice: object = "", key: str = "real", title: str = "Real dice") -> Typed:
    """`dice` names what is rolled, in order. Left empty, the app rolls."""
    field = Typed(key, f"{title} ({dice})" if dice else title, parse_faces, show_faces, placeholder="The app rolls")
    field.edit.setToolTip(tip(HOW_TO_TYPE_DICE))
    return field


class Combo(QComboBox):
    """It neither grows to fit its longest entry, nor changes when the page is scrolled past it."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setView(QListView(uniformItemSizes=True))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """After a first click, typing replaces the entry. The click itself has yet to place the cursor."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason and (edit := self.lineEdit()):
            QTimer.singleShot(0, edit, edit.selectAll)


class Choice(Field):
    """One of some options.

    A searchable one can be typed into, and holds any number; a free one takes other text too. Among `proper_names`,
    such as players', one that is nearly the same is another. If a free one `completes`, Enter takes the first match.
    """

    entered = Signal()  # Enter was pressed while matches were listed, which keeps the key from the dialog

    def __init__(
        self,
        key: str,
        title: str,
        options: Mapping[Any, str],
        *,
        hint: str = "",
        searchable: bool = False,
        free: bool = False,
        proper_names: bool = False,
        completes: bool = False,
    ) -> None:
        self.combo = Combo()
        super().__init__(key, title, self.combo, hint)
        self._names = QStringListModel(self.combo)
        self._options: dict[Any, str] = {}
        self._free = free
        self._completes = completes
        self._proper_names = proper_names
        self.combo.setModel(self._names)
        self.combo.activated.connect(self.typing)
        self.combo.activated.connect(self.finished)
        if searchable or free:
            self._make_searchable()
        self.set_options(options)

    def _make_searchable(self) -> None:
        self.combo.setEditable(True)
        self.combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        completer = self.combo.completer()
        edit = self.combo.lineEdit()
        assert completer and edit
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        edit.editingFinished.connect(self._show_beginning)
        edit.editingFinished.connect(self.finished)
        edit.textEdited.connect(self.typing)
        edit.textEdited.connect(lambda: dress_list_of(completer), Qt.ConnectionType.SingleShotConnection)
        edit.returnPressed.connect(self._take_match)

    def _show_beginning(self) -> None:
        if (edit := self.combo.lineEdit()) and not edit.hasFocus():
            edit.setCursorPosition(0)

    def _take_match(self) -> None:
        completer = self.combo.completer()
        matches = completer and completer.popup()
        if not (matches and matches.isVisible()):
            return
        is_picked = matches.currentIndex().isValid()
        if (self._completes or not self._free) and not is_picked and (meant := self._matcher().complete(self.text())):
            self.show_value(list(self._options)[meant[0]])
            self.typing.emit()
        self.entered.emit()

    def _matcher(self) -> Matcher[int]:
        return Matcher((name, place) for place, name in enumerate(self._options.values()))

    def text(self) -> str:
        return self.combo.currentText()

    def set_options(self, options: Mapping[Any, str]) -> None:
        """What was chosen stays chosen, if it is still offered."""
        if list(options.items()) != list(self._options.items()):
            chosen = list(self._options)[self.combo.currentIndex()] if self._options else None
            self._options = dict(options)
            self._names.setStringList(list(options.values()))
            self.show_value(chosen)

    def value(self) -> Any:
        keys = list(self._options)
        text = self.combo.currentText()
        index = self.combo.currentIndex()
        if index >= 0 and text == self._options[keys[index]]:
            return keys[index]
        names = self._matcher()
        place = names.exactly(text) if self._proper_names else names.find(text)
        if place is not None:
            return keys[place]
        if self._free:
            return text
        if not text.strip() and (None in self._options or not keys):
            return None
        if len(meant := names.complete(text)) == 1:
            return keys[meant[0]]
        if meant:
            raise Refusal(f"“{text}” could be {' or '.join(map(names.name_of, meant[:4]))}.")
        if not text.strip():
            raise Refusal("Choose one from the list.")
        raise Refusal(f"“{text}” is not in the list.{names.hint(text)}")

    def show_value(self, value: Any) -> None:
        index = list(self._options).index(value) if value in self._options else -1 if self._free else 0
        self.combo.setCurrentIndex(index)
        if edit := self.combo.lineEdit():
            edit.setText(self.combo.itemText(index) if index >= 0 else value or "")
            edit.setCursorPosition(0)


class Tick(Field):
    def __init__(self, key: str, title: str, *, hint: str = "") -> None:
        self.box = QCheckBox(literal(title))
        super().__init__(key, title, self.box, hint)
        self.has_label = False
        self.box.clicked.connect(self.typing)
        self.box.clicked.connect(self.finished)

    def text(self) -> str:
        return "Yes" if self.value() else "No"

    def value(self) -> bool:
        return self.box.isChecked()

    def show_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class Ticks(Field):
    """Any number of some options."""

    def __init__(self, key: str, title: str, options: Mapping[str, str], across: int = 1) -> None:
        super().__init__(key, title, QWidget())
        self._across = across
        self._boxes: dict[str, QCheckBox] = {}
        self._grid = QGridLayout(self.widget)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.set_options(options)

    def set_options(self, options: Mapping[str, str]) -> None:
        """What was ticked stays ticked, if it is still offered."""
        if [(key, literal(title)) for key, title in options.items()] == [
            (key, box.text()) for key, box in self._boxes.items()
        ]:
            return
        ticked = self.value()
        for box in self._boxes.values():
            box.hide()
            box.deleteLater()
        self._boxes = {key: QCheckBox(literal(title)) for key, title in options.items()}
        for place, (box, title) in enumerate(zip(self._boxes.values(), options.values(), strict=True)):
            box.setAccessibleName(title)
            self._grid.addWidget(box, *divmod(place, self._across))
            box.clicked.connect(self.typing)
            box.clicked.connect(self.finished)
        self.show_value(ticked)

    def value(self) -> list[str]:
        return [key for key, box in self._boxes.items() if box.isChecked()]

    def text(self) -> str:
        return ", ".join(self.value())

    def show_value(self, value: Any) -> None:
        for key, box in self._boxes.items():
            box.setChecked(key in (value or ()))


class _NotesEdit(QPlainTextEdit):
    left = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class Notes(Field):
    def __init__(self, key: str, title: str, *, hint: str = "", height: int = 88) -> None:
        self.edit = _NotesEdit(tabChangesFocus=True)
        super().__init__(key, title, self.edit, hint)
        self.edit.setFixedHeight(height)
        self.edit.left.connect(self.finished)
        self.edit.textChanged.connect(self.typing)

    def value(self) -> str:
        return self.edit.toPlainText()

    def show_value(self, value: Any) -> None:
        if self.value() != (value or ""):
            with QSignalBlocker(self):
                self.edit.setPlainText(value or "")
