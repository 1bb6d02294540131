"""A second window, for a display at the table. It is given only the players' chart, so it has no secret to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.campaign.records.maps.charts import hex_key
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.placement import show_within_screen
from acks_desktop.ui.widgets.basics import GAP, button, column, prose, row

_LONGEST_NOTE = 500


class PlayersWindow(QWidget):
    """It stays on the map that it was last given, whichever the judge turns to."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._desk = desk
        self._map_id = 0
        self.setWindowTitle("The players’ map")
        self.view = MapView()
        self.view.setAccessibleName("The players’ map")
        self._caption = prose()
        legend = button("Legend", self.view.toggle_legend, "format-list-bulleted", "quiet")
        fit = button("Fit", self.view.fit, "fit-to-screen-outline", "quiet")
        full = button("Full screen", self._toggle_full_screen, "fullscreen", "quiet", "F11")
        self.setLayout(column((self.view, 1), row((self._caption, 1), fit, legend, full, margin=GAP), gap=0))
        self.resize(1024, 720)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        self.view.picked.connect(self._describe)
        desk.changed.connect(self._refresh)

    def show_map(self, map_id: int, like: MapView) -> None:
        self._map_id = map_id
        if not self.isVisible():
            show_within_screen(self)
        self._refresh()
        self.view.follow(like)
        self.raise_()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        with self._desk.read() as view:
            if view.first(HexMap, id=self._map_id) is None:
                self.close()
                return
            known = view.as_players_see_it()
            self.view.show_atlas(load_atlas(known, self._map_id, Layers()))
            self.view.show_tokens(tokens(known, self._map_id))
        self._describe()

    def _describe(self) -> None:
        assert self.view.atlas
        chart = self.view.atlas.chart
        cell = self.view.selected
        if cell is None:
            words = chart.hexmap.name if chart.fog.any() else "Nothing has been explored yet."
        elif entry := next((each for each in hex_key(chart) if each.cell == cell), None):
            words = ". ".join(filter(None, (f"{entry.number}: {entry.title}", entry.setting, entry.note)))
        else:
            terrain = chart.rules.terrains.get(chart.rules.keys_by_code.get(int(chart.terrain[chart.place(cell)]), ""))
            known = "Blank" if chart.explored()(cell) else "Unexplored"
            words = f"{chart.hexmap.number(cell)}: {terrain.name if terrain else known}"
        self._caption.setText(" ".join(words.split())[:_LONGEST_NOTE])
