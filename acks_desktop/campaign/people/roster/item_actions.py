"""Possessions, carried coins, conditions and portraits."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster import ammunition
from acks_desktop.campaign.people.roster.builds import coins_on
from acks_desktop.campaign.people.roster.conditions import wear_off
from acks_desktop.campaign.people.roster.kit import checked_effects, stored_effects
from acks_desktop.campaign.people.roster.magic_items import (
    on_parting,
    on_wearing,
    warn_of_load,
    warn_of_touching,
)
from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import COINS, gp
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import figure
from acks_desktop.rules.roster.build import PLACES
from acks_desktop.store import pictures
from acks_desktop.store.tables.roster import Character, Condition, Item, Portrait

MOST_OF_AN_ITEM = 1_000_000
LARGEST_PORTRAIT = 2**20


class ItemFields(TypedDict, total=False):
    key: str
    quantity: int
    place: str
    plus: int
    weight: int | None
    magic: bool
    known_as: str
    notes: str
    effects: Mapping[str, int]
    value: int
    charges: int | None
    cursed: bool


class ItemChanges(ItemFields, total=False):
    name: str


def checked_item(view: View, fields: Mapping[str, Any]) -> dict[str, Any]:
    checks: dict[str, Check] = {
        "name": clean_name,
        "key": lambda key: key and view.book.equipment.key_of(key),
        "quantity": whole("The number", 1, MOST_OF_AN_ITEM),
        "place": one_of("a place", PLACES),
        "plus": whole("The magic bonus", -9, 9),
        "weight": lambda weight: weight and whole("The weight", 0, 10**6 * STONE, lambda n: figure(n / STONE))(weight),
        "magic": bool,
        "known_as": line,
        "notes": text,
        "effects": checked_effects,
        "value": money("The value"),
        "charges": optional(whole("The number of charges", 0, MOST_OF_AN_ITEM)),
        "cursed": bool,
    }
    return checked(fields, checks)


def _warn_of_load(tx: Tx, character_id: int) -> None:
    warn_of_load(tx, tx.get(Character, character_id))


def _recognised(tx: Tx, values: dict[str, Any]) -> dict[str, Any]:
    """An item that is typed in by the name of one in the book becomes that one, but keeps what was said of it."""
    if values.get("key") and not values.get("plus"):
        return values
    reader = ItemReader(tx.book)
    typed = reader.read(values["name"])
    if not reader.is_known(values["name"]):
        nearest = typed.suggestions[:1] or [typed.columns["name"]]
        if nearest[0] != values["name"] and fold(nearest[0]) not in fold(values["name"]):
            tx.warn(f"{values['name']} is not in the book, so it does nothing of itself. Did you mean {nearest[0]}?")
        return values
    said = {field: value for field, value in values.items() if value and (field, value) != ("quantity", 1)}
    if (typed.columns.get("magic_key") and not values.get("key")) or typed.columns["quantity"] > 1:
        del said["name"]
    return values | typed.columns | said


def add_item(tx: Tx, character_id: int, name: str, **fields: Unpack[ItemFields]) -> int:
    """Free of charge. `key` is the listed thing that it counts as; `effects` gives an amount for each statistic."""
    values = checked_item(tx, {"name": name} | fields)
    values["magic"] = bool(values.get("magic") or values.get("plus"))
    item = tx.add(Item(character_id=tx.get(Character, character_id).id, **_recognised(tx, values)))
    _warn_of_load(tx, character_id)
    return item.id


def edit_item(tx: Tx, item_id: int, **changes: Unpack[ItemChanges]) -> None:
    item = tx.get(Item, item_id)
    values = checked_item(tx, changes)
    if values.get("place", item.place) != item.place:
        on_parting(tx, item, values["place"])
        item.used |= values["place"] in ("worn", "off_hand")
        if values["place"] == "worn":
            on_wearing(tx, item)
    item.sqlmodel_update(values)
    item.magic = item.magic or bool(item.plus)
    _warn_of_load(tx, item.character_id)


def remove_item(tx: Tx, item_id: int, quantity: int | None = None) -> None:
    """Some of it, or all."""
    item = tx.get(Item, item_id)
    quantity = item.quantity if quantity is None else quantity
    checked({"quantity": quantity}, {"quantity": whole("The number", 1, item.quantity)})
    on_parting(tx, item)
    if quantity == item.quantity:
        tx.delete(item)
    else:
        item.quantity -= quantity


def count_shots(tx: Tx, item_id: int, shots: int) -> None:
    """After some are picked up, or lost."""
    item = tx.get(Item, item_id)
    if not ammunition.bundle_of(tx, item):
        raise Refusal(f"{item.name} is not plain ammunition.")
    ammunition.keep_shots(tx, item, checked({"shots": shots}, {"shots": whole("The number", 0, 100_000)})["shots"])


def set_ammunition_counted(tx: Tx, is_counted: bool) -> None:
    tx.change_settings(counts_ammunition=bool(is_counted))


def give_item(tx: Tx, item_id: int, to_id: int, quantity: int | None = None) -> None:
    item = tx.get(Item, item_id)
    taker = tx.get(Character, to_id)
    giver = tx.get(Character, item.character_id)
    if taker is giver:
        raise Refusal(f"{giver.name} already has it.", field="to_id")
    place = "carried" if item.place in ("worn", "off_hand") else item.place
    on_parting(tx, item)
    given = item.but(id=None, character_id=to_id, place=place, quantity=quantity or item.quantity, made=False)
    given.shots = item.shots if given.quantity == item.quantity else None
    tx.add(given)
    for condition in tx.all(Condition, item_id=item_id) if given.quantity == item.quantity else ():
        condition.sqlmodel_update({"item_id": given.id, "character_id": to_id})
    remove_item(tx, item_id, quantity)
    warn_of_touching(tx, given)
    tx.note(
        "roster", f"{giver.name} gave {given.known_as or given.name} to {taker.name}", Link(Subject.CHARACTER, to_id)
    )
    _warn_of_load(tx, to_id)


def carry_coins(tx: Tx, character_id: int, **coins: int) -> None:
    """How much of the purse is on the character, by coin. Only that weighs; the rest is banked or stored."""
    character = tx.get(Character, character_id)
    carried = coins_on(tx, character) | checked(coins, dict.fromkeys(COINS, whole("The number of coins", 0, 10**9)))
    character.coins = {coin: carried[coin] for coin in COINS if carried.get(coin)}
    worth = sum(COINS[coin] * number for coin, number in character.coins.items())
    purse = purses.balance(tx, character.purse_id)
    if worth > max(purse, 0):
        raise Refusal(f"That is {gp(worth)} in coin, and {character.name} owns only {gp(max(purse, 0))}.")
    _warn_of_load(tx, character_id)


def add_condition(
    tx: Tx,
    character_id: int,
    name: str,
    effects: Mapping[str, int] | None = None,
    *,
    days: int | None = None,
    note: str = "",
    kind: str = "condition",
) -> int:
    """`name` is the key of a listed condition, or the name of one that has the judge's own effects.

    With `days`, the clock ends it. A `kind` of "wound" is one that restore life and limb would mend.
    """
    checked(
        {"days": days, "kind": kind},
        {"days": optional(whole("The number of days", 1, 1_000_000)), "kind": one_of("a kind", ("condition", "wound"))},
    )
    listed = tx.book.characters.conditions.get(name)
    own = checked_effects(effects or {})
    all_effects = stored_effects(listed.effects) + own if listed else own
    return tx.add(
        Condition(
            character_id=tx.get(Character, character_id).id,
            name=listed.name if listed else clean_name(name),
            effects=all_effects,
            kind=kind,
            key=name if listed else "",
            note=line(note),
            until_day=days and tx.today + days,
        )
    ).id


def end_condition(tx: Tx, condition_id: int) -> None:
    wear_off(tx, tx.get(Condition, condition_id))


def set_portrait(tx: Tx, character_id: int, jpeg: bytes | None) -> None:
    if jpeg is not None and not (jpeg.startswith(b"\xff\xd8") and len(jpeg) <= LARGEST_PORTRAIT):
        raise Refusal("A portrait must be a JPEG of at most 1 MB.")
    tx.delete(*tx.all(Portrait, character_id=character_id))
    if jpeg:
        tx.add(Portrait(character_id=tx.get(Character, character_id).id, digest=pictures.keep(tx.db, jpeg)))
