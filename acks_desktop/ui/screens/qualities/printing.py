"""Previewing sheets, from the Roster or the File menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.qualities.queries import sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.desk import Desk


def preview_sheets(desk: Desk, parent: QWidget, names: Sequence[str] = ()) -> None:
    from acks_desktop.pdf.qualities_sheet import hero_sheets
    from acks_desktop.ui.widgets.preview import Preview

    with desk.read() as view:
        found = sheets(view, names)
    if not found:
        raise Refusal("Nobody is on the roster, so there is no sheet to export.")
    Preview(parent, found[0].hero.name if len(found) == 1 else "Character sheets", partial(hero_sheets, found)).open()
