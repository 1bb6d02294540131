"""Taking on, paying, testing and dismissing henchmen."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.base import hierarchy
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, optional, whole
from acks_desktop.campaign.people.hirelings.queries import morale_of, share_of, wage_of
from acks_desktop.campaign.people.hirelings.service import leave_service, take_to_heart
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.calamities import count_calamity
from acks_desktop.campaign.people.roster.happenings import LeftService
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.actions import transfer
from acks_desktop.core.dice import Hand
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, WHOLE, percent, share
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.hirelings import LOYALTY_RESULTS, result_of
from acks_desktop.store.tables.roster import Character

MODIFIER = whole("A modifier", -20, 20)
_TERMS: dict[str, Check] = {
    "wage": optional(money("The wage", 0, 10**10)),
    "treasure_share": optional(whole("The share", 0, WHOLE, percent)),
    "draws_wage": bool,
    "morale": MODIFIER,
    "levels_in_service": whole("Levels gained", 0, 14),
    "calamities": whole("Calamities", 0, 100),
}


class HenchmanTerms(TypedDict, total=False):
    wage: int | None
    treasure_share: int | None
    draws_wage: bool
    morale: int
    levels_in_service: int
    calamities: int


def hire_henchman(tx: Tx, employer_id: int, henchman_id: int, *, advanced: bool = False) -> None:
    """Rehiring keeps the record of service. An advanced character pays a gold piece for each of the henchman's XP."""
    employer = tx.get(Character, employer_id)
    henchman = tx.get(Character, henchman_id)
    hierarchy.refuse_loop(tx, "character", "employer", henchman_id, employer_id)
    if dead := next((each for each in (employer, henchman) if each.dead), None):
        raise Refusal(f"{dead.name} is dead.")
    if henchman.employer_id == employer_id:
        raise Refusal(f"{henchman.name} already serves {employer.name}.")
    leave_service(henchman)
    if henchman.former_employer_id != employer_id:
        henchman.sqlmodel_update(
            {"levels_in_service": 0, "calamities": 0, "morale": 0, "fanatic": False, "grudging": False}
        )
    elif henchman.hostile:
        tx.warn(f"{henchman.name} left as an enemy, and would never return (Henchman Loyalty).")
    henchman.employer_id = employer_id
    henchman.former_employer_id = None
    henchman.hostile = False
    henchman.party_id = henchman.party_id or employer.party_id
    limit = statistics_of(tx, employer).henchmen.value
    if len(tx.all(Character, employer_id=employer_id, dead=False)) > limit:
        tx.warn(
            f"{employer.name} can keep only {count(limit, 'henchman', 'henchmen')}; one of them will leave (Henchmen)."
        )
    if henchman.level >= employer.level:
        tx.warn("A henchman should be of lower level than the employer (Henchmen).")
    if advanced:
        purses.spend(tx, employer.purse_id, employer.name, henchman.xp * GP, f"The past service of {henchman.name}")
    tx.note(
        "hirelings", f"{henchman.name} entered the service of {employer.name}", Link(Subject.CHARACTER, henchman_id)
    )


def _serving(tx: Tx, henchman_id: int) -> tuple[Character, Character]:
    henchman = tx.get(Character, henchman_id)
    if henchman.employer_id is None:
        raise Refusal(f"{henchman.name} serves nobody.")
    return henchman, tx.get(Character, henchman.employer_id)


def dismiss_henchman(tx: Tx, henchman_id: int) -> None:
    henchman, employer = _serving(tx, henchman_id)
    leave_service(henchman)
    tx.note("hirelings", f"{employer.name} dismissed {henchman.name}", Link(Subject.CHARACTER, henchman_id))


def set_terms(tx: Tx, henchman_id: int, **terms: Unpack[HenchmanTerms]) -> None:
    """A better wage or share lifts the penalty for grudging loyalty."""
    henchman, _ = _serving(tx, henchman_id)
    before = wage_of(tx, henchman.level, henchman.wage), share_of(tx, henchman)
    henchman.sqlmodel_update(checked(terms, _TERMS))
    if wage_of(tx, henchman.level, henchman.wage) > before[0] or share_of(tx, henchman) > before[1]:
        henchman.grudging = False


def suffer_calamity(tx: Tx, henchman_id: int) -> None:
    henchman, _ = _serving(tx, henchman_id)
    count_calamity(henchman)
    tx.note("hirelings", f"{henchman.name} suffered a calamity", Link(Subject.CHARACTER, henchman_id))


def roll_loyalty(tx: Tx, henchman_id: int, modifier: int = 0, real: Sequence[int] | Hand = ()) -> str:
    """Gives what happened, in words."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    henchman, employer = _serving(tx, henchman_id)
    rules = tx.book.hirelings
    link = Link(Subject.CHARACTER, henchman_id)
    morale = morale_of(tx, henchman)
    bonus = morale.value + modifier + (rules.grudging if henchman.grudging else 0)
    total = tx.roll_freely(rules.reaction_roll, f"The loyalty of {henchman.name}", link, real) + bonus
    result = result_of(total, rules.loyalty_results)
    take_to_heart(henchman, result)
    told = f"{henchman.name} rolled {total} with {signed(bonus)}. {LOYALTY_RESULTS[result]}"
    tx.note("hirelings", told, link, morale.account())
    if henchman.employer_id is None:
        left = f"{henchman.name} has left the service of {employer.name}"
        tx.tell("hirelings", left, link, also=[Link(Subject.CHARACTER, employer.id)])
        tx.announce(LeftService(henchman, employer))
    return told


def pay_shares(tx: Tx, employer_id: int, treasure: int) -> None:
    """Each henchman's share of the employer's own treasure, out of the employer's purse (ruling E12)."""
    checked({"treasure": treasure}, {"treasure": money("The treasure", 1)})
    employer = tx.get(Character, employer_id)
    henchmen = tx.all(Character, employer_id=employer_id, dead=False)
    if not henchmen:
        raise Refusal(f"{employer.name} has no henchmen.")
    for henchman in henchmen:
        if due := share(treasure, share_of(tx, henchman)):
            transfer(
                tx, employer.purse_id, henchman.purse_id, due, f"{percent(share_of(tx, henchman))} of the treasure"
            )
