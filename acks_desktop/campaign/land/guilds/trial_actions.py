"""Trying and freeing prisoners, an underboss's loyalty, and following treasure maps."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, one_of, whole
from acks_desktop.campaign.land.guilds import bosses, queries
from acks_desktop.campaign.land.guilds.actions import checks
from acks_desktop.campaign.land.guilds.court import Sitting, summon
from acks_desktop.campaign.land.guilds.members import Membership, defence_with
from acks_desktop.campaign.land.guilds.month import reward_member
from acks_desktop.campaign.records.ledger.books import Account, Posting, book
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.rules.guilds.hijinks import member_xp
from acks_desktop.store.tables.guilds import Arrest, Crew, Syndicate, TreasureLead
from acks_desktop.store.tables.roster import Character


def _sitting(tx: Tx, syndicate_id: int, arrest_ids: Sequence[int]) -> Sitting:
    sitting = Sitting(tx, tx.get(Syndicate, syndicate_id), arrest_ids)
    if not sitting.cases:
        raise Refusal("Choose somebody who awaits trial.")
    return sitting


def try_prisoners(
    tx: Tx,
    syndicate_id: int,
    arrest_ids: Sequence[int],
    attorney: int = 0,
    bribe: int = 0,
    payment: str = "fine",
    interpleader_id: int | None = None,
    evidence: int = 0,
    real: Sequence[int] = (),
) -> None:
    """The real dice are each prisoner's: the evidence for, the evidence against, the verdict, and any that follow."""
    given = {"attorney": attorney, "bribe": bribe, "payment": payment, "interpleader_id": interpleader_id}
    checked(given | {"evidence": evidence}, checks(tx) | {"evidence": whole("The modifier", -20, 20)})
    sitting = _sitting(tx, syndicate_id, arrest_ids)
    if bribe and not queries.has_briber(tx, sitting.syndicate):
        tx.warn(queries.NO_BRIBER)
    if interpleader_id and not tx.value("SELECT 1 FROM domain WHERE ruler_id = ?", interpleader_id):
        tx.warn("Only the ruler of a domain can plead for a prisoner (Crime and Punishment).")
    sitting.hear(defence_with(tx, attorney, bribe, payment, interpleader_id, evidence), real)


def free_prisoners(tx: Tx, syndicate_id: int, arrest_ids: Sequence[int]) -> None:
    """With no trial, as the ruler of the domain where it happened may."""
    _sitting(tx, syndicate_id, arrest_ids).free("the ruler's order")


def change_charge(tx: Tx, arrest_id: int, charge: str) -> None:
    arrest = tx.get(Arrest, arrest_id)
    if arrest.crew_id is None:
        raise Refusal("That case is closed.")
    arrest.sqlmodel_update(checked({"charge": charge}, {"charge": one_of("a crime", tx.book.guilds.court.crimes)}))
    summon(tx, tx.get(Syndicate, arrest.syndicate_id))


def roll_underboss_loyalty(tx: Tx, syndicate_id: int, real: Sequence[int] = ()) -> None:
    if tx.get(Syndicate, syndicate_id).strain is None:
        raise Refusal("Its boss has no cause to roll for loyalty.")
    bosses.roll_for_underboss(tx, syndicate_id, real=real)


def close_lead(tx: Tx, lead_id: int, amount: int = 0) -> None:
    """The site leaves the map. What is brought back is hijink income, and earns the finder XP (ruling R56)."""
    checked({"amount": amount}, {"amount": money("The amount")})
    lead = tx.get(TreasureLead, lead_id)
    syndicate = tx.get(Syndicate, lead.syndicate_id)
    if amount:
        if not (payee := Membership(tx, syndicate).patron_of(lead.patron_id)):
            raise Refusal(f"{syndicate.name} has no boss to take the hoard.")
        posting = Posting(tx.get(Character, payee).purse_id, "hoard", amount, f"{syndicate.name}: a hoard")
        book(tx, Account("syndicate", syndicate.id, tx.settings.open_month), [posting])
        tx.note("guilds", f"{syndicate.name} looted a hoard of {gp(amount)}", Link(Subject.SYNDICATE, syndicate.id))
        if (crew := tx.first(Crew, id=lead.crew_id)) and crew.character_id:
            reward_member(tx, crew.character_id, amount)
        elif crew and crew.xp:
            crew.xp = [*crew.xp[1:], crew.xp[0] + member_xp(amount, tx.book)]
    tx.execute("DELETE FROM site WHERE id = ?", lead.site_id)
    tx.delete(lead)
