"""Building on the clock. Work is paid for a month at a time, in advance."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import followers
from acks_desktop.campaign.land.domains.coming import END_DAYS, WAVE_DAYS
from acks_desktop.campaign.land.domains.rulers import custom_of
from acks_desktop.campaign.people.roster.builds import proficiencies_learned
from acks_desktop.campaign.people.roster.earning import earn
from acks_desktop.campaign.records.ledger import debts
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.rules.domains import strongholds
from acks_desktop.rules.domains.strongholds import Design, StrongholdQuote
from acks_desktop.rules.hirelings import engineers_needed
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.strongholds import Wave, Works


def design_of(works: Works) -> Design:
    return Design(works.parts, works.buried, works.other, works.hurry, works.favored)


def days_done(view: View, works: Works) -> int:
    return works.days_done + (0 if works.since_day is None else view.today - works.since_day)


def _spare_engineers(view: View, builder_id: int | None, value: int, before: int | None = None) -> int:
    """For work of this value: those on the builder's payroll, and as many as the household's Engineering replaces.

    Earlier work has the first call on both.
    """
    rules = view.book.hirelings
    query = "SELECT sum(quantity) FROM hireling WHERE employer_id = ? AND kind = 'engineer' AND NOT dismissed"
    on_staff: int = view.value(query, builder_id) or 0
    household = view.rows("SELECT id FROM character WHERE ? IN (id, employer_id) AND NOT dead", builder_id)
    overseen = sum(each.oversees for (member,) in household for each in proficiencies_learned(view, member))
    for earlier in view.all(Works, builder_id=builder_id, state="building"):
        if not before or earlier.id < before:
            on_staff -= engineers_needed(max(0, earlier.value - overseen), rules)
            overseen = max(0, overseen - earlier.value)
    replaced = engineers_needed(value, rules) - engineers_needed(max(0, value - overseen), rules)
    return max(0, on_staff) + replaced


@marks_house_rules
def quote_for(view: View, domain_id: int, design: Design) -> StrongholdQuote:
    domain = view.get(Domain, domain_id)
    book = view.book
    custom = custom_of(view, domain)
    unstaffed = strongholds.quote(design, custom, 0, book.strongholds, book.hirelings)
    spare = _spare_engineers(view, domain.ruler_id, unstaffed.value.value)
    return strongholds.quote(design, custom, spare, book.strongholds, book.hirelings) if spare else unstaffed


def payments_left(view: View, works: Works) -> list[tuple[int, int, int]]:
    """For each: the day of the work on which it falls, its share of the building, and the engineers' wages."""
    book = view.book
    paid = works.paid_days
    payments = []
    hired = max(
        0,
        engineers_needed(works.value, book.hirelings) - _spare_engineers(view, works.builder_id, works.value, works.id),
    )
    while paid < works.days:
        until, amount = strongholds.instalment(works.cost, works.days, paid, book.strongholds)
        payments.append((paid, amount, hired * strongholds.engineers_wage(book.hirelings)))
        paid = until
    return payments


def pay_instalments(tx: Tx) -> None:
    for works in tx.all(Works, state="building"):
        if works.paid_days <= days_done(tx, works) < works.days:
            _, amount, wages = payments_left(tx, works)[0]
            builder = tx.get(Character, works.builder_id) if works.builder_pays and works.builder_id else None
            purse_id = (builder or tx.get(Domain, works.domain_id)).purse_id
            works.paid_days = min(works.days, works.paid_days + tx.book.strongholds.days_an_instalment)
            for memo, due in ((f"Building {works.name}", amount), (f"Engineers for {works.name}", wages)):
                debts.pay(tx, purse_id, None, due, memo, tx.settings.open_month)


def _finish(tx: Tx, works: Works) -> None:
    domain = tx.get(Domain, works.domain_id)
    works.sqlmodel_update({"state": "finished", "days_done": works.days, "since_day": None})
    domain.stronghold += works.value
    told = f"Finished in {domain.name}: {works.name}. The stronghold is now worth {gp(domain.stronghold)}"
    tx.tell("domains", told, Link(Subject.DOMAIN, domain.id))
    base = Line("Construction", works.xp, Unit.PLAIN, f"1 for each {tx.book.strongholds.gp_an_xp} gp spent")
    works.xp = earn(tx, works.builder_id, base, f"building {works.name}") if works.builder_id else 0
    for wave in tx.all(Wave, works_id=works.id):
        wave.sqlmodel_update({"works_id": None, "due_day": tx.today + wave.work_day - works.days})


def _advance(tx: Tx) -> None:
    for (works_id,) in tx.rows(f"SELECT id FROM ({END_DAYS}) WHERE day <= ?", tx.today):
        _finish(tx, tx.get(Works, works_id))
    for (wave_id,) in tx.rows(f"SELECT id FROM ({WAVE_DAYS}) WHERE day <= ? ORDER BY id", tx.today):
        followers.arrive(tx, tx.get(Wave, wave_id))


FINISH = Phase(lambda view: view.value(f"SELECT min(day) FROM ({WAVE_DAYS} UNION ALL {END_DAYS})"), _advance)
PAY = Phase(
    lambda view: view.value("SELECT min(since_day + paid_days - days_done) FROM works WHERE paid_days < days"),
    pay_instalments,
)
