"""Importing a map in the window."""

from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.view import Link
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps.importing import import_map, read_map
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Typed, number_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open, tell


def ask_to_import_map(desk: Desk, parent: QWidget) -> None:
    path = ask_to_open(parent, "Import a map", "Text Mapper maps (*.txt *.md)")
    try:
        reading = path and desk.at_length("Reading the map", lambda _: read_map(path), cancellable=False)
    except Refusal as refusal:
        return tell(parent, "The map cannot be imported", str(refusal))
    if not path or not reading:
        return None

    def add(given: dict[str, Any]) -> None:
        made: list[int] = []
        if not desk.act_at_length(
            "Import a map", lambda tx: made.append(import_map(tx, reading, **given)), back_up=True
        ):
            raise Cancelled
        desk.go(Link("map", made[0]))

    found = (
        f"{count(len(reading.drawing.terrain), 'hex', 'hexes')}, {count(reading.labels, 'label')} and "
        f"{count(len(reading.drawing.paths), 'path')}"
    )
    fields = [Typed("name", "Name"), number_field("miles", "Miles across a hex")]
    ask(
        parent,
        "Import a map",
        "Import",
        fields,
        add,
        {"name": path.stem, "miles": 6},
        intro=f"{path.name} has {found}.",
    )
    return None
