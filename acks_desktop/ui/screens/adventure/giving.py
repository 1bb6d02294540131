"""Handing one thing of a hoard to a character."""

from acks_desktop.campaign.base.naming import living_names
from acks_desktop.campaign.magic.treasure import actions
from acks_desktop.campaign.magic.treasure.queries import HeldLot
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, whole_field


def ask_to_give(page: Acting, held: HeldLot, party_id: int, *, pays: bool = False) -> None:
    with page.desk.read() as view:
        takers = living_names(view, party_id)
    fields: list[Field] = [Choice("character_id", "To", takers, searchable=True), whole_field("quantity", "Number")]
    intro = "" if held.lot.kind == "magic" else "Only what is left in the hoard when it is shared out earns XP."
    if held.lot.kind not in ("magic", "coins"):
        fields.append(Tick("pays", "Pays its worth into the hoard"))
    values = {"quantity": held.lot.quantity, "pays": pays}
    page.ask_to(f"Give {held.lot.name}", "Give", fields, actions.give_lot, held.id, values=values, intro=intro)
