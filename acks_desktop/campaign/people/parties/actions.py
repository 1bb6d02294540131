"""Forming, renaming and disbanding parties."""

from collections.abc import Sequence

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.actions import join_party
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import gp
from acks_desktop.core.names import clean_name, fold
from acks_desktop.store.tables.roster import Character, Party


def form_party(tx: Tx, name: str, member_ids: Sequence[int] = ()) -> int:
    """Put characters in the party of this name, which is made if it is new."""
    name = clean_name(name, "The party's name")
    party = tx.first(Party, name_key=fold(name)) or tx.add(
        Party(name=name, name_key=fold(name), purse_id=purses.open_purses(tx, [0])[0])
    )
    for member_id in member_ids:
        join_party(tx, member_id, party.id)
    return party.id


def rename_party(tx: Tx, party_id: int, name: str) -> None:
    name = clean_name(name, "The party's name")
    tx.get(Party, party_id).sqlmodel_update({"name_key": naming.free_key(tx, "party", name, party_id), "name": name})


def disband_party(tx: Tx, party_id: int) -> None:
    """Its purse is shared out evenly among the living, or else among the estates of the dead."""
    party = tx.get(Party, party_id)
    everyone = tx.all(Character, party_id=party_id)
    members = [each for each in everyone if not each.dead] or everyone
    held = purses.balance(tx, party.purse_id)
    if held and not members:
        tx.warn(f"{party.name} had no members, so the {gp(held)} in its purse went to nobody.")
    for place, member in enumerate(members):
        purses.post(tx, member.purse_id, (held + place) // len(members), f"A share of the purse of {party.name}")
    tx.delete(party)
