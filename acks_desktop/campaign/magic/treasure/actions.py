"""Hoards: rolling them, adding to them by hand, and handing them out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict, Unpack, get_args

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, one_of, optional, whole
from acks_desktop.campaign.magic.treasure.queries import lot_of, magic_items, treasure_in
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.people.roster.builds import coins_on
from acks_desktop.campaign.people.roster.kit import item_for, listed_gear
from acks_desktop.campaign.people.roster.magic_items import hand_over, warn_of_load
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import COINS, GP, gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary.groups import Group, roll_group
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.tables.bestiary import Setting
from acks_desktop.rules.treasure import hoards
from acks_desktop.rules.treasure.finds import KINDS, make
from acks_desktop.rules.treasure.hoards import Lot, Treasure
from acks_desktop.rules.treasure.scavenging import scavenge
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.treasure import Hoard, HoardLot

MOST_ROLLED = 500
_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "quantity": whole("The number", 1, 10**9),
    "value": money("The value", 0, 10**9),
    "weight": optional(whole("The weight", 0, 10**5 * STONE, lambda units: figure(units / STONE))),
    "number": whole("The number", 1, MOST_ROLLED),
    "identified": bool,
    "charges": whole("The number of charges", 0, 10**6),
    "looks": clean_name,
}


class HoardChanged(NamedTuple):
    hoard_id: int


class LotChanges(TypedDict, total=False):
    name: str
    quantity: int
    value: int
    weight: int | None
    number: int
    identified: bool
    charges: int
    looks: str


def _put(tx: Tx, hoard_id: int, lots: Iterable[Lot]) -> None:
    """A lot joins one that is just like it."""
    piles = {(row.kind, row.name, row.value, row.weight): row for row in tx.all(HoardLot, hoard_id=hoard_id)}
    tx.get(Hoard, hoard_id)
    for lot in lots:
        if lot.kind != "magic" and (pile := piles.get((lot.kind, lot.name, lot.value, lot.weight))):
            pile.quantity += lot.quantity
        elif lot.quantity:
            find = lot.find.model_dump(mode="json", exclude_defaults=True) if lot.find else {}
            row = HoardLot(hoard_id=hoard_id, find=find, **lot.model_dump(exclude={"find"}))
            piles[lot.kind, lot.name, lot.value, lot.weight] = tx.add(row)
    tx.announce(HoardChanged(hoard_id))


def save_hoard(tx: Tx, name: str, treasure: Treasure | None = None, source: str = "") -> int:
    hoard = tx.add(Hoard(name=clean_name(name), day=tx.today, source=source))
    _put(tx, hoard.id, treasure.lots if treasure else ())
    return hoard.id


def refill_hoard(tx: Tx, hoard_id: int, treasure: Treasure) -> None:
    """A magic item that stays in it is still identified, or not."""
    lots = list(treasure.lots)
    for row in tx.all(HoardLot, hoard_id=hoard_id):
        if row.kind == "magic" and lot_of(row) in lots:
            lots.remove(lot_of(row))
        else:
            tx.delete(row)
    _put(tx, hoard_id, lots)


def _log(tx: Tx, cup: Cup, hoard_id: int, lots: Iterable[Lot]) -> None:
    told = Treasure(lots=tuple(lots)).text
    tx.log_roll(
        cup,
        f"{tx.get(Hoard, hoard_id).name}: {told[:400]}{'…' if len(told) > 400 else ''}",
        Link(Subject.HOARD, hoard_id),
    )


def roll_hoard(
    tx: Tx,
    letters: Sequence[str],
    name: str = "",
    *,
    special: bool = False,
    smaller: bool = False,
    cup: Cup | None = None,
    real: Sequence[int] = (),
) -> int:
    """With no letters it is empty, to be filled by hand."""
    letters = hoards.type_letters(letters, tx.book.treasure)
    cup = cup or tx.free_cup(real)
    treasure = hoards.roll_treasure(letters, cup, tx.book, special=special, smaller=smaller)
    source = ", ".join(letters)
    hoard_id = save_hoard(tx, name.strip() or (f"Type {source}"[:60] if letters else "Hoard"), treasure, source)
    if letters:
        _log(tx, cup, hoard_id, treasure.lots)
    return hoard_id


def roll_hoard_for(
    tx: Tx, group: Group, name: str = "", *, special: bool = False, cup: Cup | None = None
) -> int | None:
    """None if the monsters turn out to have nothing."""
    cup = cup or tx.free_cup()
    treasure = hoards.treasure_of(group, cup, tx.book, special=special)
    if not treasure.lots:
        return None
    name = name.strip() or f"{group.monster.name} {group.noun}"[:100]
    hoard_id = save_hoard(tx, name, treasure, ", ".join(group.treasure))
    _log(tx, cup, hoard_id, treasure.lots)
    return hoard_id


def roll_lair_hoard(tx: Tx, key: str, setting: Setting = "dungeon", *, special: bool = False) -> int | None:
    checked({"setting": setting}, {"setting": one_of("a setting", get_args(Setting))})
    monsters = bestiary(tx)
    cup = tx.free_cup()
    group = roll_group(monsters[monsters.key_of(key, "key")], setting, cup, tx.book, in_lair=True)
    hoard_id = roll_hoard_for(tx, group, special=special, cup=cup)
    if hoard_id is None:
        tx.log_roll(cup, f"A lair of {group.text} has no treasure")
        tx.warn(f"The dice gave this {group.noun} no treasure.")
    return hoard_id


def rename_hoard(tx: Tx, hoard_id: int, name: str) -> None:
    tx.get(Hoard, hoard_id).name = clean_name(name)


def identify_hoard(tx: Tx, hoard_id: int) -> None:
    for lot in tx.all(HoardLot, hoard_id=hoard_id, kind="magic"):
        lot.identified = True


def delete_hoard(tx: Tx, hoard_id: int) -> None:
    tx.delete(tx.get(Hoard, hoard_id))


def add_coins(tx: Tx, hoard_id: int, **coins: int) -> None:
    numbers = checked(coins, dict.fromkeys(COINS, whole("The number of coins", 0, 10**9)))
    _put(tx, hoard_id, [hoards.coins(coin, number, tx.book) for coin, number in numbers.items()])


def add_valuable(
    tx: Tx, hoard_id: int, name: str, value: int, quantity: int = 1, kind: str = "goods", weight: int | None = None
) -> None:
    given = {"name": name, "value": value, "quantity": quantity, "weight": weight, "kind": kind}
    values = checked(given, _CHECKS | {"kind": one_of("a kind of valuable", ("gem", "jewelry", "goods"))})
    _put(tx, hoard_id, [Lot(**values | {"weight": hoards.usual_weight(kind, tx.book) if weight is None else weight})])


def add_rolled(tx: Tx, hoard_id: int, kind: str, number: int = 1, real: Sequence[int] = ()) -> None:
    """Gems or jewelry of a grade, or magic items of a kind."""
    known = one_of("a kind of treasure", (*tx.book.treasure.grades, *KINDS))
    checked({"kind": kind, "number": number}, _CHECKS | {"kind": known})
    lots = hoards.lots_of(kind, number, cup := tx.free_cup(real), tx.book)
    _put(tx, hoard_id, lots)
    _log(tx, cup, hoard_id, lots)


def add_magic(tx: Tx, hoard_id: int, key: str, equipment: str = "") -> None:
    items = magic_items(tx)
    cup = tx.free_cup()
    lots = [hoards.magic_lot(find, tx.book) for find in make(items.key_of(key, "key"), items, cup, tx.book, equipment)]
    _put(tx, hoard_id, lots)
    _log(tx, cup, hoard_id, lots)


def add_scavenged(tx: Tx, hoard_id: int, key: str, number: int = 1, real: Sequence[int] = ()) -> None:
    """Each piece has its own roll for wear."""
    checked({"number": number}, _CHECKS)
    key = tx.book.equipment.key_of(key, "key")
    cup = tx.free_cup(real)
    lots = [scavenge(key, cup, tx.book) for _ in range(number)]
    _put(tx, hoard_id, lots)
    _log(tx, cup, hoard_id, lots)


def edit_lot(tx: Tx, lot_id: int, **changes: Unpack[LotChanges]) -> None:
    lot = tx.get(HoardLot, lot_id)
    values = checked(changes, _CHECKS)
    if lot.kind in ("coins", "magic") and values.get("value", lot.value) != lot.value:
        raise Refusal("Coins have their own worth, and a magic item has none until it is sold.", field="value")
    values = {key: value for key, value in values.items() if value is not None}
    lot.sqlmodel_update({key: value for key, value in values.items() if key in HoardLot.model_fields})
    if lot.find:
        lot.find = lot.find | {key: values[key] for key in ("name", "charges", "looks", "weight") if key in values}
    tx.announce(HoardChanged(lot.hoard_id))


def remove_lot(tx: Tx, lot_id: int, quantity: int | None = None) -> None:
    lot = tx.get(HoardLot, lot_id)
    quantity = lot.quantity if quantity is None else quantity
    checked({"quantity": quantity}, {"quantity": whole("The number", 1, lot.quantity)})
    hoard_id = lot.hoard_id
    if quantity == lot.quantity:
        tx.delete(lot)
    else:
        lot.quantity -= quantity
    tx.announce(HoardChanged(hoard_id))


def give_lot(tx: Tx, lot_id: int, character_id: int, quantity: int | None = None, *, pays: bool = False) -> None:
    """Coins go to the purse, and anything else to the inventory. No XP is given for it here.

    One who `pays` puts its worth into the hoard, where it is shared out and earns its XP.
    """
    row = tx.get(HoardLot, lot_id)
    taker = tx.get(Character, character_id)
    hoard = tx.get(Hoard, row.hoard_id)
    identified = row.identified
    lot = lot_of(row).model_copy(update={"quantity": row.quantity if quantity is None else quantity})
    if pays and lot.kind != "coins" and (worth := lot.value * lot.quantity):
        _put(tx, hoard.id, [hoards.coins("gp", worth // GP, tx.book), hoards.coins("cp", worth % GP, tx.book)])
        purses.post(tx, taker.purse_id, -worth, f"Kept from a hoard: {lot.name}")
    remove_lot(tx, lot_id, lot.quantity)
    told = lot.text
    if lot.kind == "coins":
        if is_away(tx, character_id):  # there is nowhere to bank it
            taker.coins = dict(Counter(coins_on(tx, taker)) + Counter({hoards.coin_of(lot.value): lot.quantity}))
        purses.post(tx, taker.purse_id, lot.value * lot.quantity, "From a hoard")  # a statement prints the memo
    elif lot.find:
        find = lot.find.model_copy(update={"quantity": lot.quantity})
        item = hand_over(tx, taker, find, identified=identified or lot.kind != "magic")
        item.value = lot.value
        told = item.known_as.lower() or told
    else:
        key = tx.book.equipment.find(lot.name)
        unlisted = Gear(lot.name, quantity=lot.quantity, weight=lot.weight)
        gear = listed_gear(key, lot.quantity, tx.book) if key else unlisted
        tx.add(item_for(character_id, gear)).value = lot.value
    tx.note("roster", f"{taker.name} took {told} from {hoard.name}", Link(Subject.CHARACTER, character_id))
    warn_of_load(tx, taker)


def cash_hoard(tx: Tx, hoard_id: int) -> int:
    """Take out all but the magic items, and give their worth for the caller to pay."""
    hoard = tx.get(Hoard, hoard_id)
    value = treasure_in(tx, hoard_id).value
    tx.execute("DELETE FROM hoardlot WHERE hoard_id = ? AND kind != 'magic'", hoard_id)
    tx.execute("UPDATE hoardlot SET bearer_id = NULL, is_packed = 0 WHERE hoard_id = ? AND bearer_id", hoard_id)
    tx.announce(HoardChanged(hoard_id))
    if value:
        tx.note("money", f"{hoard.name} came to {gp(value)}", Link(Subject.HOARD, hoard_id))
    return value
