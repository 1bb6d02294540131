"""Gathering the spoils and sharing them out; reserve XP and heirs."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.aftermath.hauling import LOOT
from acks_desktop.campaign.adventure.aftermath.queries import PURSE, division
from acks_desktop.campaign.adventure.aftermath.reserves import reserve_of
from acks_desktop.campaign.adventure.aftermath.stashes import leave_lying
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, money, optional, whole
from acks_desktop.campaign.magic.research.stock_actions import add_parts
from acks_desktop.campaign.magic.treasure.actions import cash_hoard, delete_hoard
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.campaign.people.roster.actions import MOST_XP
from acks_desktop.campaign.people.roster.earning import gain_xp
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, WHOLE, gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.aftermath import reserve_xp, treasure_xp
from acks_desktop.store.tables.aftermath import Share, Spoil
from acks_desktop.store.tables.roster import Character, Party
from acks_desktop.store.tables.treasure import FloorStash, Hoard, Stash

_SHARES = optional(whole("Shares", 0, 1000 * WHOLE, lambda rate: figure(rate / WHOLE)))


def _party(tx: Tx, party_id: int | None) -> int | None:
    return tx.get(Party, party_id).id if party_id else None


def add_defeated(tx: Tx, party_id: int | None, name: str, xp: int, number: int = 1) -> int:
    """Monsters that were outwitted, or beaten away from the tracker. `xp` is for each."""
    checks = {"name": clean_name, "xp": whole("XP", 0, 1_000_000), "number": whole("The number", 1, 100_000)}
    values = checked({"name": name, "xp": xp, "number": number}, checks)
    return tx.add(Spoil(party_id=_party(tx, party_id), kind="monsters", **values)).id


def add_treasure(tx: Tx, party_id: int | None, name: str, value: int, *, is_paid: bool = False) -> int:
    """If it `is_paid` already, as for an unused magic item that was sold, it earns only the XP."""
    values = checked({"name": name, "value": value}, {"name": clean_name, "value": money("The value", 1, MOST_XP * GP)})
    worth = (
        {"kind": "sale", "xp": treasure_xp(value, tx.book.treasure), "value": 0} if is_paid else {"kind": "treasure"}
    )
    return tx.add(Spoil(party_id=_party(tx, party_id), **(values | worth))).id


def take_hoard(tx: Tx, party_id: int | None, hoard_id: int) -> None:
    """It is home already, and weighs nothing. Whatever is still in it is shared with the spoils."""
    hoard = tx.get(Hoard, hoard_id)
    if party_id and party_is_away(tx, party_id):
        raise Refusal(f"{tx.get(Party, party_id).name} is not in town, and so must carry it.")
    tx.delete(*tx.all(Stash, hoard_id=hoard_id), *tx.all(FloorStash, hoard_id=hoard_id))
    spoil = tx.first(Spoil, hoard_id=hoard_id) or tx.add(Spoil(kind="hoard", name=hoard.name, hoard_id=hoard_id))
    spoil.party_id = _party(tx, party_id)


def drop_spoil(tx: Tx, spoil_id: int) -> None:
    """Loot is put down where the party is."""
    spoil = tx.get(Spoil, spoil_id)
    if spoil.kind == LOOT and spoil.hoard_id:
        tx.execute("UPDATE hoardlot SET bearer_id = NULL, is_packed = 0 WHERE hoard_id = ?", spoil.hoard_id)
        if spoil.party_id:
            tx.warn(f"The loot now lies {leave_lying(tx, spoil.party_id, spoil.hoard_id)}.")
    tx.delete(spoil)


def take_parts(tx: Tx, spoil_id: int, character_id: int, number: int) -> None:
    """Into a caster's stock. They earn no XP as treasure."""
    spoil = tx.get(Spoil, spoil_id)
    if not spoil.carcasses:
        raise Refusal(f"No carcass is left of {spoil.name}.")
    checked({"number": number}, {"number": whole("The number", 1, spoil.carcasses)})
    spoil.carcasses -= number
    add_parts(tx, character_id, spoil.name, spoil.xp, number, monster_key=spoil.monster_key, abilities=spoil.abilities)


class Shares(TypedDict, total=False):
    treasure: int | None
    xp: int | None


def set_shares(tx: Tx, party_id: int, character_id: int, **shares: Unpack[Shares]) -> None:
    """`treasure` or `xp`, with WHOLE for one share and None for the usual. They hold until they are changed."""
    values = checked(shares, {"treasure": _SHARES, "xp": _SHARES})
    owner = {"character_id": tx.get(Character, character_id).id} if character_id else {"party_id": _party(tx, party_id)}
    (tx.first(Share, **owner) or tx.add(Share(**owner))).sqlmodel_update(values)


def share_out(tx: Tx, party_id: int) -> None:
    """Pay the treasure and award the XP, which is due only back in civilization (ruling X5)."""
    party = tx.get(Party, party_id)
    plan = division(tx, party_id)
    if not plan.prizes:
        raise Refusal(f"{party.name} has nothing to share out.")
    if plan.xp.value and not any(each.xp_shares for each in plan.portions):
        raise Refusal("Nobody has a share of the XP.")
    if plan.is_away:
        tx.warn(f"{party.name} has not yet brought the spoils to a friendly town (Experience from Treasure).")
    memo = "A share of the spoils"
    for portion in plan.portions:
        who = None if portion.id == PURSE else tx.get(Character, portion.id)
        purses.post(tx, (who or party).purse_id, portion.treasure.value, memo)
        if who and portion.xp and (portion.xp.value or portion.treasure.value):
            told = f"{who.name} earned {portion.xp.text} XP and {portion.treasure.text} on an adventure"
            tx.tell(
                "roster", told, Link(Subject.CHARACTER, who.id), f"{portion.xp.account()}\n{portion.treasure.account()}"
            )
            gain_xp(tx, who, portion.xp.value)
    told = f"{party.name} shared out {plan.treasure.text} and {plan.xp.text} XP"
    tx.note("combat", told, Link(Subject.AFTERMATH, party_id), f"{plan.xp.account()}\n{plan.treasure.account()}")
    hoards = {prize.spoil.hoard_id: prize for prize in plan.prizes if prize.spoil.hoard_id}
    tx.delete(*(each.spoil for each in plan.prizes))
    for hoard_id, prize in hoards.items():
        cash_hoard(tx, hoard_id)
        if prize.magic:
            tx.warn(f"{prize.name} still holds {count(prize.magic, 'magic item')}, to be handed out under Treasure.")
        else:
            delete_hoard(tx, hoard_id)


def squander(tx: Tx, character_id: int, amount: int, on: str = "") -> None:
    """Money spent to no gain builds the player's reserve, with no bonus for prime requisites (ruling X8)."""
    checked({"amount": amount}, {"amount": money("The amount", 1, MOST_XP * GP)})
    who = tx.get(Character, character_id)
    if not who.player:
        raise Refusal(f"A reserve belongs to a player, and {who.name} has none.", field="character_id")
    earned = reserve_xp(amount, tx.book.combat)
    what = f" on {line(on)}" if line(on) else ""
    purses.spend(tx, who.purse_id, who.name, amount, f"Squandered{what}")
    reserve_of(tx, who.player).xp += earned
    told = f"{who.name} squandered {gp(amount)}{what}, adding {figure(earned)} XP to the reserve of {who.player}"
    tx.note("roster", told, Link(Subject.CHARACTER, character_id))


def set_reserve(tx: Tx, player: str, xp: int) -> None:
    values = checked({"player": player, "xp": xp}, {"player": clean_name, "xp": whole("XP", 0, MOST_XP)})
    reserve_of(tx, values["player"]).xp = xp
