"""Prisoners of war."""

from acks_desktop.campaign.adventure.war.mustering import change_families, lose
from acks_desktop.campaign.adventure.war.sides import payer_of
from acks_desktop.campaign.adventure.war.troops import Troops
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.followers import station
from acks_desktop.core.money import share
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Absence, Army, Captives


def take_captive(tx: Tx, captor: Army, troops: Troops, men: int) -> None:
    """Those whom monsters or bandits take are not seen again."""
    if men and (payer := payer_of(tx, captor)):
        unit = troops.unit
        employer_id = troops.hireling.employer_id if troops.hireling else None
        alike = unit.model_dump(include={"origin", "domain_id", "kind", "race"})
        alike |= {"purse_id": payer.purse_id, "name": troops.band.name, "employer_id": employer_id, "wage": troops.wage}
        if held := tx.first(Captives, **alike):
            held.men += men
        else:
            tx.add(Captives(men=men, **alike))
    lose(tx, troops, men)


def ransomer_of(view: View, captives: Captives) -> Domain | Character | None:
    if captives.origin in ("bandit", "wild"):
        return None
    if captives.domain_id:
        return view.get(Domain, captives.domain_id)
    employer = view.get(Character, captives.employer_id) if captives.employer_id else None
    return None if employer is None or employer.dead else employer


def ransom_of(view: View, captives: Captives) -> int:
    return share(captives.men * captives.wage, view.book.war.aftermath.ransom)


def _fill_their_places(tx: Tx, captives: Captives) -> None:
    """Those of their places that have not been filled since."""
    origin, kind = ("garrison", "") if captives.origin == "hired" else (captives.origin, captives.kind)
    left = captives.men
    for absence in tx.all(Absence, domain_id=captives.domain_id, origin=origin, kind=kind, wage=captives.wage)[::-1]:
        filled = min(left, absence.men)
        left -= filled
        if filled == absence.men:
            tx.delete(absence)
        else:
            absence.men -= filled


def set_free(tx: Tx, captives: Captives) -> None:
    """They go back to whatever they were taken from, if it is still there."""
    if captives.domain_id and captives.origin in ("levy", "bandit") and captives.kind:
        change_families(tx.get(Domain, captives.domain_id), captives.men)
    if captives.origin == "hired" and ransomer_of(tx, captives):
        employer = tx.get(Character, captives.employer_id) if captives.employer_id else None
        band = Hireling(quantity=captives.men, **captives.model_dump(include={"domain_id", "kind", "race", "wage"}))
        band.employer_id = employer.id if employer and not employer.dead else None
        station(tx, band)
    if captives.domain_id:
        _fill_their_places(tx, captives)
    tx.delete(captives)
