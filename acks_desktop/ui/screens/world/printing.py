"""Previews of the gazetteer and of a dungeon's key."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.world.map_reading import region_chart
from acks_desktop.campaign.adventure.world.queries import entry_of, keyed_in_full, points
from acks_desktop.store.tables.world import Locale, Region
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Choice

if TYPE_CHECKING:
    from acks_desktop.pdf.document import Document

_COPIES = {"judge": "The judge’s", "player": "The players’"}


def preview_gazetteer(desk: Desk, parent: QWidget, region: Region | None) -> None:
    from acks_desktop.pdf.gazetteer import gazetteer
    from acks_desktop.ui.maps.atlas import Atlas, Layers
    from acks_desktop.ui.maps.exports import printable
    from acks_desktop.ui.widgets.preview import Preview

    def make(paper: str, copy: str) -> "Document":
        with desk.read() as whole:
            view = whole.for_copy(players=copy == "player")
            entries = [keyed_in_full(view, entry_of(view, each.locale)) for each in points(view, region)]
            chart = region and region_chart(view, region)
        return gazetteer(title, entries, printable(Atlas(chart, Layers(tier=2))) if chart else None, paper)

    title = region.name if region else "Gazetteer"
    hint = "The players’ copy has only the settlements that they know of."
    Preview(parent, title, make, [Choice("copy", "Copy", _COPIES, hint=hint)]).open()


def preview_key(desk: Desk, parent: QWidget, locale: Locale) -> None:
    from acks_desktop.ui.floor_plans.exports import dungeon_pdf
    from acks_desktop.ui.widgets.preview import Preview

    def make(paper: str, copy: str) -> "Document":
        with desk.read() as view:
            return dungeon_pdf(view, locale.id, copy == "player", paper)

    hint = "The players’ copy has only the squares that they have seen."
    Preview(parent, locale.name, make, [Choice("copy", "Copy", _COPIES, hint=hint)]).open()
