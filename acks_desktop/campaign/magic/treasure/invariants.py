"""What must be true of hoards and magic items."""

from collections.abc import Iterator

from pydantic import ValidationError

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import lot_of, magic_items
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.store.tables.treasure import HoardLot


def _everything_can_be_read(view: View) -> Iterator[str]:
    try:
        bestiary(view)
        items = magic_items(view)
        keys = {lot.find.key for lot in map(lot_of, view.all(HoardLot)) if lot.find}
    except ValidationError as error:
        yield f"A {error.title} in the Library or in a hoard cannot be read."
        return
    keys |= {key for (key,) in view.rows("SELECT magic_key FROM item UNION SELECT key FROM magicorder")}
    yield from (f"The magic item {key} is unknown." for key in sorted(keys) if key and key not in items)


INVARIANTS: tuple[Invariant, ...] = (
    _everything_can_be_read,
    none_of(
        "The commission of {} is overdue.", "SELECT name FROM magicorder WHERE due_day < (SELECT today FROM settings)"
    ),
)
