"""The Layers and Key tabs."""

import json
from contextlib import suppress
from dataclasses import asdict

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.records.maps.charts import Chart, KeyEntry, chains_of, hex_key
from acks_desktop.campaign.records.maps.shading import THEMES
from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.ui.maps.atlas import Layers
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, scrolled
from acks_desktop.ui.widgets.fields import Choice, Field, Tick
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_TIERS = {None: "To suit the map", 0: "Every domain", 1: "Sovereign realms", 2: "Their vassals’ realms"}


class LayersPanel(QWidget):
    changed = Signal()
    retrace = Signal()

    def __init__(self, rules: MapRules, has_domains: bool) -> None:
        super().__init__()
        self._tier = Choice("tier", "Realms at the tier of", _TIERS)
        ticks = {
            "terrain": "Terrain",
            "paths": "Rivers and roads",
            **({"routes": "Trade routes"} if has_domains else {}),
            "sites": "Sites and notes",
            "labels": "Labels",
            "numbers": "Hex numbers, when close",
            "overlay": f"{rules.large_hex_miles}-mile hexes",
            "fog": "Shade what is unexplored",
            "picture": "The picture to trace",
        }
        theme = Choice("theme", "Colour domains by", THEMES | {"": "Nothing"})
        fields: list[Field] = []
        if has_domains:
            fields += [theme, self._tier]
        fields += (Tick(*each) for each in ticks.items())
        self._form = Form(fields, 1)
        self._form.show_values(asdict(Layers()))
        with suppress(ValueError, TypeError):  # the preferences are a file that anyone can edit
            self._form.show_values(json.loads(recall("map_layers", "{}")))
        self._form.typing.connect(lambda: remember("map_layers", json.dumps(self._form.values())))
        self._form.typing.connect(self.changed)
        hint = "The map or its markets have changed since they were last traced."
        self.stale = button("Trace the trade routes", self.retrace.emit, "routes", hint=hint)
        about = prose("Hiding a layer changes nothing on the map. Exports show what is on.", "muted")
        self.setLayout(column(scrolled(column(self._form, self.stale, about, STRETCH, gap=16))))
        self.stale.hide()

    @property
    def layers(self) -> Layers:
        return Layers(**self._form.values())

    def show_chart(self, chart: Chart) -> None:
        deepest = max(map(len, chains_of(chart).values()), default=0)
        self._tier.set_options(_TIERS | {tier: f"{tier - 1} steps below the sovereign" for tier in range(3, deepest)})
        self._tier.widget.setEnabled(self.layers.theme == "realms")
        self._form.fields["overlay"].widget.setEnabled(chart.hexmap.miles < chart.rules.large_hex_miles)


class KeyPanel(QWidget):
    """It lists the hexes only while it can be seen."""

    def __init__(self) -> None:
        super().__init__()
        layout: Layout[KeyEntry] = Layout(
            (Column("Hex", lambda entry: entry.number, width=64), Column("What is there", lambda entry: entry.title)),
            key=lambda entry: entry.cell,
            hint=lambda entry: f"{entry.title}\n{entry.note[:600]}".strip(),
            words=lambda entry: " ".join(entry[1:]),
        )
        self.table = Table("Hex key", layout, empty="Hexes with a site, a label or a note are listed here.")
        self._waiting: Chart | None = None
        self.setLayout(column(self.table.filter_box("Find a name or a note…"), self.table))

    def show_chart(self, chart: Chart | None) -> None:
        self._waiting = chart
        if chart and self.isVisible():
            self._waiting = None
            self.table.show_rows(hex_key(chart))

    def showEvent(self, event: QShowEvent) -> None:
        self.show_chart(self._waiting)
