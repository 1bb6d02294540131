"""The campaign's title, and which optional rules are in force."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.base.options import options_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.slavery import Slaves


def set_title(tx: Tx, title: str) -> None:
    tx.change_settings(title=line(title))


class OptionChanges(TypedDict, total=False):
    aging: bool
    slavery: bool
    frontier: bool


def set_options(tx: Tx, **changes: Unpack[OptionChanges]) -> None:
    """Years that pass while aging is off are not made up for afterwards."""
    values = checked(changes, {"aging": bool, "slavery": bool, "frontier": bool})
    options = options_of(tx)
    if values.get("slavery") is False and tx.first(Slaves):
        raise Refusal("There are still slaves in the campaign. Free them first.", field="slavery")
    if values.get("aging") and not options.aging:
        tx.execute("DELETE FROM lifespan")
    tx.add(options).sqlmodel_update(values)
