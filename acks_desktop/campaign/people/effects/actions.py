"""Letting time pass for a party, timing something of the judge's own, and ending what is running."""

from collections.abc import Sequence

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked
from acks_desktop.campaign.people.effects.marks import store
from acks_desktop.campaign.people.effects.passing import pass_party_time
from acks_desktop.campaign.people.roster.conditions import wear_off
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.rules.combat.lasting import roll_rounds, rounds_in
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.tables.amounts import parse_duration
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.roster import Condition, Party


def _rounds(tx: Tx, lasts: str) -> int:
    duration = checked({"lasts": lasts}, {"lasts": parse_duration})["lasts"]
    return roll_rounds(duration, 1, tx.free_cup(), tx.book)


def start_timer(tx: Tx, party_id: int, name: str, lasts: str) -> int:
    """`lasts` is such as “3 turns”."""
    title = checked({"name": name}, {"name": clean_name})["name"]
    return store(tx, Mark("", title, "condition", _rounds(tx, lasts)), party_id=tx.get(Party, party_id).id)


def let_time_pass(tx: Tx, party_id: int, lasts: str) -> None:
    """Within a day, while nothing happens."""
    party = tx.get(Party, party_id)
    if tx.first(Fight, party_id=party_id):
        raise Refusal(f"{party.name} is in a fight, whose rounds are its time.")
    rounds = _rounds(tx, lasts)
    if rounds >= rounds_in("day", tx.book):
        raise Refusal("For a day or more, advance the calendar.", field="lasts")
    for ending in pass_party_time(tx, party_id, rounds):
        tx.warn(ending)


def end_conditions(tx: Tx, condition_ids: Sequence[int]) -> None:
    """One may take another with it."""
    for condition_id in condition_ids:
        if condition := tx.first(Condition, id=condition_id):
            wear_off(tx, condition)
