"""Ending service, so that both sides agree."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.hirelings import Hireling, Search
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Unit


def leave_service(henchman: Character, *, hostile: bool = False) -> None:
    """The record of service is kept, for a rehiring."""
    if henchman.employer_id:
        henchman.former_employer_id = henchman.employer_id
        henchman.employer_id = None
        henchman.hostile = hostile
        henchman.loyalty_due = False


def take_to_heart(henchman: Character, result: str) -> None:
    """The result of a loyalty roll."""
    henchman.grudging = result == "grudging"
    henchman.loyalty_due = False
    henchman.fanatic |= result == "fanatic"
    if result in ("hostility", "resignation"):
        leave_service(henchman, hostile=result == "hostility")


def release_everyone(tx: Tx, employer: Character) -> None:
    """Troops in a garrison stay with their domain. Everyone else is dismissed."""
    for henchman in tx.all(Character, employer_id=employer.id):
        leave_service(henchman)
        tx.note("hirelings", f"{henchman.name} no longer serves {employer.name}", Link(Subject.CHARACTER, henchman.id))
    for band in tx.all(Hireling, employer_id=employer.id):
        if band.domain_id:
            band.employer_id = None
        else:
            tx.delete(*tx.all(Unit, hireling_id=band.id))
            band.dismissed = True
    for search in tx.all(Search, employer_id=employer.id):
        search.continuing = False
