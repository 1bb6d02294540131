"""The end of a condition."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.records.overrides.queries import overrides_of
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character, Condition, Item


def wear_off(tx: Tx, condition: Condition) -> None:
    """Hit points that it lent were the first to be lost, so the damage that they took goes with them (Potions)."""
    if condition.prior_damage is not None and condition.character_id:
        who = tx.get(Character, condition.character_id)
        lent = sum(each.get("amount", 0) for each in condition.effects if each["target"] == "hp")
        who.damage -= max(0, min(lent, who.damage - condition.prior_damage))
        who.nonlethal = min(who.nonlethal, who.damage)
    if "charges" in condition.displaced and condition.item_id:
        tx.get(Item, condition.item_id).charges = condition.displaced["charges"]
    if "alignment" in condition.displaced and condition.character_id:
        _return_to_the_old_self(tx, tx.get(Character, condition.character_id), condition)
    else:
        tx.delete(condition)


def _return_to_the_old_self(tx: Tx, who: Character, form: Condition) -> None:
    """The judge's later overrides stand. Wounds that the old form could not bear leave 1 hit point."""
    was_standing = who.damage < statistics_of(tx, who).hp.value
    later = overrides_of(tx, Link(Subject.CHARACTER, who.id))
    for key, (value, reason) in form.displaced["overrides"].items():
        if key not in later:
            tx.add(Override(subject="character", subject_id=who.id, key=key, value=value, reason=reason))
    who.alignment = form.displaced["alignment"]
    tx.delete(form)
    if was_standing:
        who.damage = max(0, min(who.damage, statistics_of(tx, who).hp.value - 1))
