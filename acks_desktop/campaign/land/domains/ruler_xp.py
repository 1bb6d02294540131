"""The XP that rulers earn from their domains (Experience from Domain and Mercantile Income)."""

from dataclasses import replace

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import Seats
from acks_desktop.campaign.people.roster.earning import award_for, grant
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.numbers import signed
from acks_desktop.rules.domains.accounts import Accounts, income_for_xp
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.roster.earning import RULE, over_threshold
from acks_desktop.store.tables.roster import Character


def personal_domains(view: View, ruler_id: int | None = None) -> list[tuple[int, int]]:
    """Domain and ruler. Whoever holds several manages only the one that was founded first."""
    return view.rows(
        "SELECT min(domain.id), character.id FROM character CROSS JOIN domain"
        " ON ruler_id = character.id WHERE NOT dead AND character.id = coalesce(?, character.id) GROUP BY character.id",
        ruler_id,
    )


@marks_house_rules
def ruler_xp(view: View, ruler_id: int, income: int) -> Line:
    ruler = view.get(Character, ruler_id)
    base = over_threshold("Domain income", income, level_earned_by(view, ruler), view.book)
    award = award_for(view, ruler, base) if base.value else tally("", [base], key="xp", rule=RULE)
    changes = [f"{each.label.lower()} {signed(each.value)}" for each in award.parts[1:]]
    return replace(award, label="The ruler's XP", why="; ".join([f"{ruler.name}: {base.why}", *changes]))


def _marked_xp(tx: Tx, ruler_id: int, income: int) -> Line:
    """The month keeps the marks with the award, since the ruler will have changed by the time it is read."""
    return with_marks(lambda book: ruler_xp(tx.under(book), ruler_id, income), tx.book)


def reward_rulers(tx: Tx, seats: Seats, accounts: Accounts, month: int) -> dict[int, Line]:
    """Gives each one's award, by domain."""
    awards = {}
    incomes = income_for_xp(accounts, tx.book.domains)
    managed = personal_domains(tx)
    rulers = tx.many(Character, [each[1] for each in managed])
    for domain_id, ruler_id in managed:
        awards[domain_id] = award = _marked_xp(tx, ruler_id, int(incomes[seats.rows_of(domain_id)]))
        if award.value:
            grant(tx, rulers[ruler_id], award, f"domain income in {tx.calendar.show_month(month)}")
    return awards
