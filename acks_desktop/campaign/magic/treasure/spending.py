"""What using an item takes from it: a dose, a charge, a spell, or one of its uses for the day."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.magic_items import (
    count_on,
    disenchant,
    hidden_traits,
    keep_hidden_traits,
    take_one,
    wait_on,
)
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import roll_rounds, rounds_in
from acks_desktop.rules.tables.treasure import ItemUse, MagicItem
from acks_desktop.rules.treasure.finds import HeldSpell
from acks_desktop.store.tables.roster import Item


def charges_in(item: Item, listed: MagicItem) -> int | None:
    return (listed.doses or None) if item.charges is None else item.charges


def _tally_name(item: Item, spell: HeldSpell | None) -> str:
    return f"{item.name} has cast {spell.name}" if spell else f"{item.name} has been used"


def uses_left(view: View, item: Item, use: ItemUse, spell: HeldSpell | None) -> int:
    """In its present period."""
    wait = wait_on(view, item, _tally_name(item, spell))
    return max(0, use.uses - (wait.number if wait else 0))


def spend(tx: Tx, item: Item, listed: MagicItem, use: ItemUse, spell: HeldSpell | None, cup: Cup) -> None:
    held = charges_in(item, listed)
    if held is not None and use.charges > held:
        raise Refusal(f"{item.name} has only {count(held, 'charge')}, and that takes {use.charges}.")
    item.used = True
    if use.per:
        count_on(tx, item, _tally_name(item, spell), 1, roll_rounds(use.per, 1, cup, tx.book))
    if spell and (listed.refills or item.category == "scroll" or use.is_last):
        _lose_spell(tx, take_one(tx, item), listed, spell)
    elif use.is_last or (held is not None and use.charges):
        _lose_charges(tx, take_one(tx, item), listed, 0 if use.is_last else (held or 0) - use.charges)
    elif listed.is_consumed:
        tx.delete(take_one(tx, item))


def _lose_spell(tx: Tx, item: Item, listed: MagicItem, spell: HeldSpell) -> None:
    traits = hidden_traits(item)
    spells = list(traits.spells)
    if listed.is_consumed or item.category == "scroll":
        spells.remove(spell)
    else:
        spells[spells.index(spell)] = spell.model_copy(update={"spent": True})
    keep_hidden_traits(item, traits.model_copy(update={"spells": tuple(spells)}))
    if not spells:
        tx.delete(item)


def _lose_charges(tx: Tx, item: Item, listed: MagicItem, left: int) -> None:
    item.charges = left
    if listed.renews and listed.charges:
        wait = count_on(tx, item, f"{item.name} renews its charges", 1, rounds_in("day", tx.book))
        wait.displaced = {"charges": listed.charges.highest}
    if left or listed.refills or item.category == "sword":
        return
    if listed.is_consumed:
        tx.delete(item)
    else:
        disenchant(item)
