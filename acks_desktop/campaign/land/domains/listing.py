"""A line for every domain."""

from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

from pydantic_core import from_json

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


_FIELDS = (
    "domain.id",
    "domain.liege_id",
    "domain.name",
    "domain.classification",
    "domain.families",
    "domain.morale",
    "balance",
    "cash",
    "balance < 0 OR domain.morale <= ? OR secured IS 0",
)
_RULERS = (  # a character comes last, and so prevails
    "SELECT domain_id, name FROM notable WHERE domain_id > 0 AND class_key = '' UNION ALL"
    " SELECT domain.id, character.name FROM domain JOIN character ON character.id = ruler_id WHERE ruler_id > 0"
)


def domain_rows(view: View) -> list[DomainRow]:
    """In the order of their ids. Whole columns come out of SQLite faster than rows do."""
    (columns,) = view.rows(
        f"SELECT {', '.join(f'json_group_array({each})' for each in _FIELDS)}"
        " FROM domain CROSS JOIN purse ON purse.id = domain.purse_id"
        " LEFT JOIN statement ON month = (SELECT max(number) FROM closedmonth) AND statement.domain_id = domain.id",
        max((score for score, mood in view.book.domains.morale.levels.items() if mood.revenue_lost), default=-99),
    )
    rulers = dict(view.rows(_RULERS))
    with without_collection():
        ids, lieges, names, *others = map(from_json, columns)
        fields = zip(ids, lieges, names, map(rulers.get, ids), *others, strict=True)
        return sorted(map(tuple.__new__, repeat(DomainRow), fields), key=itemgetter(0))
