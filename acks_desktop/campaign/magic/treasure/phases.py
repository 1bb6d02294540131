"""Commissioned magic items on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import gp
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.treasure import MagicOrder

_PURPOSE = "magic order"


def _deliver(tx: Tx) -> None:
    for order in tx.all(MagicOrder):
        if order.due_day <= tx.today:
            patron = tx.get(Character, order.character_id)
            cup = tx.cup(_PURPOSE, order.id)
            succeeds = cup.roll(100) <= order.chance
            told = f"The {order.name} that {patron.name} commissioned "
            told += f"is finished, for a fee of {gp(order.fee)}" if succeeds else "has failed, and the advance is lost"
            tx.offer_roll(
                _PURPOSE, order.id, cup, f"Making {order.name} ({order.chance}%)", "Made" if succeeds else "Failed"
            )
            tx.tell(
                "roster", told, Link(Subject.CHARACTER, patron.id), f"Rolled {cup.faces[0]} against {order.chance}%"
            )
            if succeeds:
                purses.spend(tx, patron.purse_id, patron.name, order.fee, f"The maker's fee for {order.name}")
                give_magic_item(
                    tx,
                    patron.id,
                    order.key,
                    new=True,
                    charges=order.charges,
                    equipment=order.equipment,
                    quantity=order.quantity,
                )
            tx.delete(order)


DELIVER = Phase(lambda view: view.value("SELECT min(due_day) FROM magicorder"), _deliver)
