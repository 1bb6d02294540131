"""A party that is away carries its dead until it is home."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.store.tables.roster import Character


def body_warning(name: str) -> str:
    return f"The party carries the body of {name}. To leave it, set Party to None under Details, on the Roster."


def take_up(tx: Tx, who: Character) -> None:
    who.body_carried = bool(who.party_id and party_is_away(tx, who.party_id))


def lay_down_if_home(tx: Tx, party_id: int) -> None:
    if not tx.value("SELECT away FROM journey WHERE party_id = ?", party_id):
        for who in tx.all(Character, party_id=party_id, body_carried=True):
            who.body_carried = False
