"""What a stroke on the map can do. Each tool is a small object with its own options."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QListView, QWidget

from acks_desktop.campaign.maps.actions import claim_hexes, paint_terrain
from acks_desktop.campaign.naming import names_by_id
from acks_desktop.campaign.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.mapping.furniture import Swatches
from acks_desktop.ui.mapping.sprites import BLANK
from acks_desktop.ui.widgets.basics import column, label, tip, yielding
from acks_desktop.ui.widgets.fields import Choice


class Tool(QWidget):
    """The plain tool selects and pans. The widget holds a tool's options."""

    changed = Signal()
    title, symbol, hint = (
        "Select",
        "cursor-default-outline",
        "Click a hex to inspect it. Drag to pan, and scroll to zoom.",
    )

    def __init__(self, desk: Desk, *options: QWidget) -> None:
        super().__init__()
        self.desk = desk
        self.setLayout(column(*options, yielding(label(self.hint, "muted", wrap=True))))

    def brush(self) -> QColor | None:
        return None

    def refresh(self, view: View) -> None:
        """Bring the options up to date."""

    def stroke(self, map_id: int, cells: list[Cell]) -> None:
        """One stroke is one undo step."""


class Paint(Tool):
    title, symbol, hint = "Paint", "brush", "Drag to paint. The right button pans."

    def __init__(self, desk: Desk, swatches: Swatches) -> None:
        self._names = {key: each.name for key, each in desk.book.maps.terrains.items()} | {"": "Blank"}
        self.palette_view, self._name = QListView(), label("", "strong")
        super().__init__(desk, self._name, self.palette_view)
        model, view = QStandardItemModel(self), self.palette_view
        for key, name in self._names.items():
            item = QStandardItem(swatches.icon(key), "")
            item.setEditable(False)
            item.setToolTip(tip(name))
            item.setAccessibleText(name)
            item.setSizeHint(QSize(36, 36))
            model.appendRow(item)
        view.setAccessibleName("Terrain")
        view.setModel(model)
        view.setViewMode(QListView.ViewMode.IconMode)
        view.setMovement(QListView.Movement.Static)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setIconSize(QSize(32, 32))
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setFixedHeight(36 * 4 + 6)
        view.selectionModel().currentChanged.connect(self._chosen)
        view.setCurrentIndex(model.index(list(self._names).index("forest"), 0))

    @property
    def terrain(self) -> str:
        return list(self._names)[self.palette_view.currentIndex().row()]

    def _chosen(self) -> None:
        self._name.setText(self._names[self.terrain])
        self.changed.emit()

    def brush(self) -> QColor:
        return QColor(self.desk.book.maps.terrains[self.terrain].colour if self.terrain else BLANK)

    def stroke(self, map_id: int, cells: list[Cell]) -> None:
        self.desk.act(
            f"Paint {self._names[self.terrain].lower()}", lambda tx: paint_terrain(tx, map_id, cells, self.terrain)
        )


class Claim(Tool):
    title, symbol = "Claim", "flag-outline"
    hint = "Drag over hexes to claim them. Land that the domain has off the map is placed first; after that it grows."

    def __init__(self, desk: Desk) -> None:
        self.domain = Choice("domain", "Claim for", {}, searchable=True)
        super().__init__(desk, label("Claim for", "strong"), self.domain.widget)

    def brush(self) -> QColor:
        return QColor(122, 36, 38, 110)

    def refresh(self, view: View) -> None:
        self.domain.set_options(names_by_id(view, "domain"))

    def stroke(self, map_id: int, cells: list[Cell]) -> None:
        domain_id = self.domain.value()
        if domain_id is None:
            raise Refusal("There is no domain to claim land for. Select a hex, and found one there.")
        self.desk.act(
            f"Claim {count(len(cells), 'hex', 'hexes')}", lambda tx: claim_hexes(tx, map_id, cells, domain_id)
        )


class Release(Tool):
    title, symbol, hint = (
        "Release",
        "flag-off-outline",
        "Drag over hexes to take them from their domain, which shrinks.",
    )

    def brush(self) -> QColor:
        return QColor(255, 255, 255, 150)

    def stroke(self, map_id: int, cells: list[Cell]) -> None:
        self.desk.act(f"Release {count(len(cells), 'hex', 'hexes')}", lambda tx: claim_hexes(tx, map_id, cells, None))
