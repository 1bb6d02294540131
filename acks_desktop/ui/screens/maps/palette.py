"""The terrains to paint with, and the dialog for the judge's own."""

from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QListView, QListWidget, QListWidgetItem, QWidget

from acks_desktop.campaign.records.maps.terrain import OWN_CODES, PicturedTerrain
from acks_desktop.campaign.records.maps.terrain_actions import add_terrain, edit_terrain, remove_terrain
from acks_desktop.rules.tables.maps import MapRules, Terrain, travel_facts
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.icons import icon
from acks_desktop.ui.maps.legend import Swatches
from acks_desktop.ui.maps.own_pictures import KINDS, square_png
from acks_desktop.ui.maps.sprites import BLANK
from acks_desktop.ui.widgets.basics import button, column, label, row, tip, yielding
from acks_desktop.ui.widgets.fields import Choice, Typed
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open

_CELL = QSize(112, 30)
_ACROSS = 2
_MOST_ROWS = 11
_TABLES = {"movement": "Movement", "navigation": "Navigation", "encounters": "Encounters", "distance": "Sighting"}


def terrain_names(rules: MapRules) -> dict[str, str]:
    return {key: each.name for key, each in rules.terrains.items()} | {"": "Blank"}


def colour_field(title: str = "Colour", placeholder: str = "") -> Typed:
    field = Typed("colour", title, placeholder=placeholder)

    def choose() -> None:
        if (chosen := QColorDialog.getColor(QColor(field.value()), field.edit)).isValid():
            field.show_value(chosen.name())
            field.typing.emit()

    def spell_out() -> None:
        name = "".join(field.edit.text().lower().split())
        if name in QColor.colorNames():
            field.edit.setText(QColor(name).name())
            field.typing.emit()

    field.edit.editingFinished.connect(spell_out)
    action = field.edit.addAction(icon("palette-outline"), QLineEdit.ActionPosition.TrailingPosition)
    action.setText("Choose a colour")
    action.triggered.connect(choose)
    return field


class Palette(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rules = desk.book.maps
        self.key = "forest"
        self._name = yielding(label("", "strong"))
        self._list = QListWidget()
        self._own = (
            button("", lambda: self._ask(self.key), "pencil-outline", "quiet", "Change this terrain…"),
            button("", self._remove, "trash-can-outline", "quiet", "Remove this terrain"),
        )
        view = self._list
        view.setAccessibleName("Terrains")
        view.setFlow(QListView.Flow.LeftToRight)
        view.setWrapping(True)
        view.setWordWrap(True)
        view.setStyleSheet("QListWidget { font-size: 11px; }")
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setIconSize(QSize(26, 26))
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.currentRowChanged.connect(lambda at: self.choose(list(terrain_names(self._rules))[at]))
        adder = button("", self.add, "plus", "quiet", "Add a terrain…")
        chooser = button("", self._choose_picture, "image-outline", "quiet", "Draw this terrain with a picture…")
        self._unpicture = button("", self._remove_picture, "image-off-outline", "quiet", "Draw it without its picture")
        self.setLayout(column(row((self._name, 1), *self._own, self._unpicture, chooser, adder, gap=0), view, gap=2))
        self._fill()

    @property
    def _terrain(self) -> Terrain | None:
        return self._rules.terrains.get(self.key)

    @property
    def name(self) -> str:
        return terrain_names(self._rules)[self.key]

    @property
    def colour(self) -> QColor:
        return QColor(self._terrain.colour if self._terrain else BLANK)

    def show_rules(self, rules: MapRules) -> None:
        if rules.terrains != self._rules.terrains:
            self._rules = rules
            self._fill()

    def _fill(self) -> None:
        rules = self._rules
        swatches = Swatches(self._rules)
        names = terrain_names(self._rules)
        self._list.blockSignals(True)
        self._list.clear()
        for key, name in names.items():
            facts = [fact for fact, _ in travel_facts(rules.terrains[key], rules)] if key else []
            item = QListWidgetItem(swatches.icon(key), name, self._list)
            item.setToolTip(tip("\n".join([name, *facts])))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setSizeHint(_CELL)
        self._list.blockSignals(False)
        self._list.setFixedHeight(_CELL.height() * min(-(-len(names) // _ACROSS), _MOST_ROWS) + 4)
        self.choose(self.key if self.key in names else "forest")

    def choose(self, key: str) -> None:
        self.key = key
        self._list.setCurrentRow(list(terrain_names(self._rules)).index(key))
        self._name.setText(self.name)
        for each in self._own:
            each.setVisible(self._terrain is not None and self._terrain.code in OWN_CODES)
        self._unpicture.setVisible(isinstance(self._terrain, PicturedTerrain) and bool(self._terrain.picture))
        self.changed.emit()

    def add(self) -> None:
        self._ask("")

    def _ask(self, key: str) -> None:
        def submit(given: dict[str, Any]) -> None:
            if key:
                self._desk.act("Change a terrain", lambda tx: edit_terrain(tx, key, **given))
            else:
                self.choose(self._desk.act("Add a terrain", lambda tx: add_terrain(tx, **given)))

        book = self._desk.book.maps
        like = self._terrain or self._rules.terrains["clear"]
        fields = [
            Typed("name", "Name"),
            colour_field(),
            Choice("glyph", "Drawn like", {each: terrain.name for each, terrain in book.terrains.items()}),
            *(
                Choice(table, f"{title} as", {each: entry.name for each, entry in getattr(book, table).items()})
                for table, title in _TABLES.items()
            ),
        ]
        values = like.model_dump() | {"glyph": like.glyph or self.key, "name": like.name if key else ""}
        ask(self, "Change a terrain" if key else "Add a terrain", "Apply" if key else "Add", fields, submit, values)

    def _remove(self) -> None:
        self._desk.act("Remove a terrain", lambda tx: remove_terrain(tx, self.key))

    def _choose_picture(self) -> None:
        """One of the book's terrains is left as it is: a terrain like it is added, with the picture."""
        path = ask_to_open(self, "Choose a picture for the terrain", KINDS)
        if path is None:
            return
        picture = square_png(path, fills=True)
        key = self.key
        if isinstance(self._terrain, PicturedTerrain):
            self._desk.act("Give a terrain a picture", lambda tx: edit_terrain(tx, key, picture=picture))
        else:
            name = f"{self.name} ({path.stem[:40]})"
            self.choose(
                self._desk.act("Add a terrain", lambda tx: add_terrain(tx, name, key or "clear", picture=picture))
            )

    def _remove_picture(self) -> None:
        key = self.key
        self._desk.act("Remove a terrain’s picture", lambda tx: edit_terrain(tx, key, picture=None))
