"""Refilling an item. It is used through `adventure/casting`."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.magic_items import hidden_traits, keep_hidden_traits, listing_of
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.roster import Item


def refill_item(tx: Tx, item_id: int) -> None:
    """Its stored spells are cast into it again, or its charges return."""
    item = tx.get(Item, item_id)
    listed = listing_of(tx, item)
    traits = hidden_traits(item)
    if not listed.refills:
        raise Refusal(f"{item.name} cannot be refilled.")
    item.charges = listed.charges.highest if listed.charges else None
    spells = tuple(each.model_copy(update={"spent": False}) for each in traits.spells)
    keep_hidden_traits(item, traits.model_copy(update={"spells": spells}))
