"""Who tends the hurt: their own party's healers, and then hired ones, for a fee."""

from collections.abc import Sequence

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.queries import Patient, healing_ranks
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.schema import step_at
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.proficiencies import TalentUse
from acks_desktop.store.tables.roster import Character


def hired_healers(view: View, patient: Character) -> list[Hireling]:
    """Those who serve the patient, its employer or one of its party. The cheapest come first."""
    kinds = view.book.hirelings.kinds
    rows = view.rows(
        "SELECT h.id, h.kind FROM hireling h JOIN character c ON c.id = h.employer_id"
        " WHERE NOT dismissed AND NOT c.dead AND (c.id IN (?, ?) OR c.party_id = ?) ORDER BY h.id",
        patient.id,
        patient.employer_id,
        patient.party_id,
    )
    healers = [view.get(Hireling, row_id) for row_id, kind in rows if kinds[kind].healing_ranks]
    return sorted(healers, key=lambda band: kinds[band.kind].fee)


def tended(view: View, resting: Sequence[Patient]) -> dict[int, Hireling | None]:
    """Those for whom a healer has time, the worst hurt first, each with the hired one if it is such."""
    patients = view.book.health.patients
    kinds = view.book.hirelings.kinds
    parties = {who.character.party_id for who in resting}
    room = {party: sum(step_at(patients, ranks) for ranks in healing_ranks(view, party)) for party in parties}
    chosen: dict[int, Hireling | None] = {}
    for who in sorted(resting, key=lambda who: -who.character.damage):
        if room[who.character.party_id]:
            room[who.character.party_id] -= 1
            chosen[who.id] = None
            continue
        for band in hired_healers(view, who.character):
            taken = sum(each is band for each in chosen.values())
            if taken < band.quantity * step_at(patients, kinds[band.kind].healing_ranks):
                chosen[who.id] = band
                break
    return chosen


def pay_healer(tx: Tx, band: Hireling, patient: str, day: int | None = None) -> None:
    """A day's fee, unless it was paid for a cure on that `day`."""
    kind = tx.book.hirelings.kinds[band.kind]
    employer = tx.get(Character, band.employer_id or 0)
    if band.paid and not tx.first(TalentUse, character_id=employer.id, talent=kind.name, subject=patient, day=day):
        purses.spend(tx, employer.purse_id, employer.name, kind.fee, f"{kind.name}, for {patient}")
