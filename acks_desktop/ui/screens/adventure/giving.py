"""Handing one thing of a hoard to a character."""

from acks_desktop.campaign.base.naming import living_names
from acks_desktop.campaign.magic.treasure import actions
from acks_desktop.campaign.magic.treasure.queries import HeldLot
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.fields import Choice, whole_field


def ask_to_give(page: Acting, held: HeldLot, party_id: int) -> None:
    with page.desk.read() as view:
        takers = living_names(view, party_id)
    fields = [Choice("character_id", "To", takers, searchable=True), whole_field("quantity", "Number")]
    intro = "This earns no XP. For that, take the hoard home and divide it." if held.lot.kind != "magic" else ""
    values = {"quantity": held.lot.quantity}
    page.ask_to(f"Give {held.lot.name}", "Give", fields, actions.give_lot, held.id, values=values, intro=intro)
