"""A line for every domain."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.core.bulk import without_collection


class DomainRow(NamedTuple):
    id: int
    liege_id: int | None
    name: str
    ruler: str | None
    classification: str
    families: int
    morale: int
    treasury: int
    net: int | None  # in the latest closed month
    is_troubled: bool  # in debt or unrest, or unsecured in that month


def domain_rows(view: View) -> list[DomainRow]:
    rows = view.rows(
        "SELECT domain.id, domain.liege_id, domain.name, coalesce(character.name, notable.name),"
        " domain.classification, domain.families,"
        " domain.morale, balance, cash, balance < 0 OR domain.morale <= ? OR secured IS 0"
        " FROM domain JOIN purse ON purse.id = domain.purse_id"
        " LEFT JOIN character ON character.id = ruler_id"
        " LEFT JOIN notable ON notable.domain_id = domain.id AND notable.class_key = ''"
        " LEFT JOIN statement ON month = (SELECT max(number) FROM closedmonth) AND statement.domain_id = domain.id"
        " ORDER BY domain.id",
        max((score for score, mood in view.book.domains.morale.levels.items() if mood.revenue_lost), default=-99),
    )
    with without_collection():
        return list(map(DomainRow._make, rows))
