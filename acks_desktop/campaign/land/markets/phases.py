"""Commissions on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.kit import listed_gear, receive
from acks_desktop.store.tables.markets import Commission
from acks_desktop.store.tables.roster import Character


def _deliver(tx: Tx) -> None:
    for order in tx.all(Commission):
        if order.due_day <= tx.today:
            owner = tx.get(Character, order.character_id)
            gear = listed_gear(order.key, order.quantity, tx.book)
            receive(tx, owner, [gear])
            tx.note(
                "roster",
                f"{owner.name} received a commission: {gear.name} × {gear.quantity}",
                Link(Subject.CHARACTER, owner.id),
            )
            tx.delete(order)


DELIVER = Phase(lambda view: view.value("SELECT min(due_day) FROM commission"), _deliver)
