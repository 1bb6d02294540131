"""A month of favors and duties, which comes before the month's revenue (ruling R02)."""

from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.naming import unused_names
from acks_desktop.campaign.base.topic import Choice
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import bonds, news
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.domains.rulers import ruler_of
from acks_desktop.campaign.people.hirelings.queries import morale_of
from acks_desktop.campaign.people.hirelings.service import take_to_heart
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.happenings import LeftService
from acks_desktop.campaign.records.ledger import debts
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import signed
from acks_desktop.rules.domains.realms import RULE
from acks_desktop.rules.hirelings import LOYALTY_RESULTS, result_of
from acks_desktop.store.tables.domains import Bond, Domain

_USUAL_CHARISMA = 10


def pass_month(tx: Tx) -> None:
    players = (
        "SELECT domain.id FROM character CROSS JOIN domain ON ruler_id = character.id"
        " WHERE player != '' AND NOT dead AND followed AND NOT spared AND liege_id IS NOT NULL ORDER BY 1"
    )
    for (domain_id,) in tx.rows(players):
        vassal = tx.get(Domain, domain_id)
        if bonds.is_players(tx, tx.get(Domain, vassal.liege_id or 0)):  # who chooses what to grant and ask
            continue
        cup = tx.cup("favors", domain_id)
        result = bonds.roll(tx, vassal, cup)
        tx.offer_roll("favors", domain_id, cup, f"{vassal.name}: favors and duties", result)
        tx.log_roll(cup, f"Favors and duties for {vassal.name}: {result}", Link(Subject.DOMAIN, domain_id))
    for (domain_id,) in tx.rows("SELECT DISTINCT domain_id FROM bond ORDER BY 1"):
        vassal = tx.get(Domain, domain_id)
        rolls = 0 if bonds.is_players(tx, vassal) else bonds.loyalty_rolls(tx, domain_id).value
        for bond in tx.all(Bond, domain_id=domain_id):
            _keep(tx, vassal, bond)
        if not all(_stays_loyal(tx, vassal, number) for number in range(1, rolls + 1)):
            _renounce(tx, vassal, "has been asked too much")


def end_month(tx: Tx) -> None:
    """A favor that does not last is soon taken for granted."""
    tx.delete(
        *(bond for key, kind in tx.book.realms.bonds.items() if not kind.lasting for bond in tx.all(Bond, kind=key))
    )


def _keep(tx: Tx, vassal: Domain, bond: Bond) -> None:
    month = tx.settings.open_month
    liege = tx.get(Domain, vassal.liege_id or 0)
    if bond.kind == "tax":
        if bond.why != bonds.BY_THE_JUDGE:
            due = bonds.amount_for(tx, vassal.id, "tax")
            bond.amount = due.value
            bond.why = due.why
        debts.pay(tx, vassal.purse_id, liege.purse_id, bond.amount, "Special tax", month)
    if bond.last_month is not None and bond.last_month <= month:
        bonds.revoke(tx, bond, "Ended")
    elif bond.kind == "loan" and bond.month < month:
        ruler = ruler_of(tx, vassal)
        cup = tx.cup("loan", bond.id)
        chance = ruler.charisma if ruler else _USUAL_CHARISMA
        result = "Repaid" if cup.roll(100) <= chance else "Not repaid"
        tx.offer_roll("loan", bond.id, cup, f"{vassal.name}: its loan, {chance}%", result)
        tx.log_roll(
            cup, f"The loan from {vassal.name}, at {chance}%: {result.lower()}", Link(Subject.DOMAIN, vassal.id)
        )
        if result == "Repaid":
            bonds.revoke(tx, bond, "Repaid")


@marks_house_rules
def loyalty_of(view: View, vassal: Domain) -> Line:
    """A henchman's own morale; any other vassal has only what the liege inspires."""
    ruler = ruler_of(view, vassal)
    lord = ruler_of(view, view.get(Domain, vassal.liege_id or 0))
    if ruler and lord and ruler.employer_id == lord.id:
        parts = [*morale_of(view, ruler).parts, Line("Grudging", view.book.hirelings.grudging if ruler.grudging else 0)]
    else:
        who = influences_on(view, lord) if lord else None
        parts = [who.ability_line("cha"), *who.lines("hireling_morale")] if who else []
    return tally("Loyalty", parts, Unit.SIGNED, rule=RULE)


def _stays_loyal(tx: Tx, vassal: Domain, number: int) -> bool:
    rules = tx.book.hirelings
    purpose = f"loyalty {number}"
    loyalty = loyalty_of(tx, vassal)
    cup = tx.cup(purpose, vassal.id)
    total = rules.reaction_roll.roll(cup) + loyalty.value
    result = result_of(total, rules.loyalty_results)
    told = f"{total} with {signed(loyalty.value)}. {LOYALTY_RESULTS[result]}"
    tx.offer_roll(purpose, vassal.id, cup, f"{vassal.name}: loyalty, for too many duties", told)
    tx.log_roll(cup, f"The loyalty of {vassal.name}: {told}", Link(Subject.DOMAIN, vassal.id))
    ruler = ruler_of(tx, vassal)
    liege = tx.get(Domain, vassal.liege_id or 0)
    if ruler and ruler.employer_id and ruler.employer_id == liege.ruler_id:
        take_to_heart(ruler, result)
    return result not in ("hostility", "resignation")


def follow_its_ruler(tx: Tx, parting: LeftService) -> None:
    """A henchman who leaves takes along any domain that was held of the employer."""
    for vassal in tx.all(Domain, ruler_id=parting.henchman.id):
        lord = ruler_of(tx, tx.get(Domain, vassal.liege_id)) if vassal.liege_id else None
        if lord and lord.id == parting.employer.id:
            _renounce(tx, vassal, f"is ruled by {parting.henchman.name}, who has left the service of {lord.name}")


def _renounce(tx: Tx, vassal: Domain, why: str) -> None:
    liege = tx.get(Domain, vassal.liege_id or 0)
    news.tell_lords(tx, vassal, f"{vassal.name} renounced {liege.name}")
    if not vassal.followed:
        _leave(tx, vassal.id, "leave")
        return
    decisions.withdraw(tx, RENOUNCED.kind, vassal.id)
    decisions.ask(tx, RENOUNCED.kind, vassal.id, f"{vassal.name} {why}, and renounces {liege.name}.")


def _leave(tx: Tx, domain_id: int, option: str) -> None:
    if option == "leave":
        edit_domain(tx, domain_id, liege_id=None)
    elif option != "stay":
        edit_domain(tx, domain_id, ruler_id=None)


def _take_land(tx: Tx, domain_id: int, option: str) -> None:
    vassal = tx.get(Domain, domain_id)
    hexes = tx.book.realms.granted_hexes
    if option == "vassal":
        (name,) = unused_names(tx, "domain", f"{vassal.name} Grant", 1)
        alike = vassal.model_dump(include={"classification", "race"})
        found_domain(tx, name, liege_id=domain_id, unplaced_hexes=hexes, followed=False, **alike)
    elif option == "annex":
        edit_domain(tx, domain_id, unplaced_hexes=vassal.unplaced_hexes + hexes)


RENOUNCED = Choice(
    bonds.RENOUNCED,
    Domain,
    {
        "leave": "It goes free",
        "replace": "Its ruler is removed",
        "stay": "It is brought to heel",
    },
    _leave,
)
LAND = Choice(
    bonds.LAND_GRANTED,
    Domain,
    {"vassal": "Hold it as a vassal", "annex": "Add it to the domain", "decline": "Decline"},
    _take_land,
)
