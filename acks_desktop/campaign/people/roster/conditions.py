"""The end of a condition."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.store.tables.roster import Character, Condition


def wear_off(tx: Tx, condition: Condition) -> None:
    """Hit points that it lent were the first to be lost, so the damage that they took goes with them (Potions)."""
    if condition.prior_damage is not None and condition.character_id:
        who = tx.get(Character, condition.character_id)
        lent = sum(each.get("amount", 0) for each in condition.effects if each["target"] == "hp")
        who.damage -= max(0, min(lent, who.damage - condition.prior_damage))
        who.nonlethal = min(who.nonlethal, who.damage)
    tx.delete(condition)
