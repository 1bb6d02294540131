"""Plain arrows, bolts, bullets and darts. `Item.shots` is what is left in the bundle that has been begun."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.roster.build import ON_PERSON
from acks_desktop.store.tables.roster import Character, Item


def bundle_of(view: View, item: Item) -> int:
    """The shots that come with one. Magic missiles are counted singly, as any item is."""
    listed = view.book.equipment.get(item.key)
    return listed.shots if listed and (listed.weapon or not item.magic) else 0


def shots_in(view: View, item: Item) -> int:
    bundle = bundle_of(view, item)
    if item.shots is not None and view.book.equipment[item.key].outlasts_its_shots:
        return item.shots
    begun = bundle if item.shots is None else item.shots
    return begun + bundle * (item.quantity - 1)


def shoot(tx: Tx, who: Character, weapon_key: str, *, silver: bool) -> None:
    """The last empty quiver is kept, so that the sheet shows the lack."""
    listed = tx.book.equipment.get(weapon_key)
    if not (listed and listed.weapon and (listed.shots or listed.weapon.ammunition) and tx.settings.counts_ammunition):
        return
    key = listed.weapon.ammunition or weapon_key
    key = tx.book.combat.silver_ammunition.get(key, key) if silver else key
    owned = tx.all(Item, character_id=who.id, key=key)
    at_hand = [each for each in owned if each.place in ON_PERSON and bundle_of(tx, each) and shots_in(tx, each)]
    if not at_hand:
        tx.warn(f"{who.name} has no ammunition at hand for the {listed.name.lower()} (Missile Attacks).")
        return
    item = min(at_hand, key=lambda each: each.shots is None)
    left = shots_in(tx, item) - 1
    if not left and len(at_hand) == 1:
        tx.warn(f"That was the last shot of {who.name} for the {listed.name.lower()}.")
    if not left and bundle_of(tx, item) == 1:
        tx.delete(item)
    else:
        keep_shots(tx, item, left)


def keep_shots(tx: Tx, item: Item, shots: int) -> None:
    bundle = bundle_of(tx, item)
    if tx.book.equipment[item.key].outlasts_its_shots:
        item.shots = shots
        return
    item.quantity = max(1, divide_up(shots, bundle))
    begun = shots - bundle * (item.quantity - 1)
    item.shots = None if begun == bundle else begun
