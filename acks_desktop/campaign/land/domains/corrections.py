"""What closed months would have come to with a figure put right. They are never rewritten."""

import json
import re
from typing import NamedTuple

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.validation import checked, one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import checked_orders
from acks_desktop.campaign.land.domains.closed import Closed
from acks_desktop.campaign.land.domains.rulers import ruler_of
from acks_desktop.campaign.land.domains.statements import history
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.columns import one
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp, percent
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import figure
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE, Accounts, income_for_xp
from acks_desktop.rules.domains.month import Lands
from acks_desktop.rules.roster.earning import HALF_SHARE, RULE, campaign_xp, over_threshold
from acks_desktop.rules.roster.statistics import xp_adjustment
from acks_desktop.store.tables.domains import Correction, Domain
from acks_desktop.store.tables.roster import Character

FIGURES = {
    "land_rate": "Land revenue a family",
    "tax_rate": "Tax a family",
    "garrison_rate": "Garrison a family",
    "liege_rate": "The liege's share",
    "stronghold": "Stronghold value",
}
_AWARD = re.compile(r"(.*): .* at level (\d+)")  # a month keeps its ruler's name and level only in these words


class Difference(NamedTuple):
    month: int
    domain_id: int
    name: str  # of the domain, or for XP of its ruler
    line: Line
    ruler_id: int | None = None  # if it is XP


def show_figure(field: str, value: int) -> str:
    return percent(value) if field == "liege_rate" else gp(value)


def months_since(view: View, domain_id: int, since: int, until: int | None = None) -> list[int]:
    return [month for month, *_ in history(view, domain_id) if since <= month <= (month if until is None else until)]


def unevenness(view: View, domain_id: int, field: str, since: int, until: int | None = None) -> str:
    """A warning, if the one figure would take the place of several."""
    closed = (Closed(view, month) for month in months_since(view, domain_id, since, until))
    values = [int(getattr(each.lands().holding, field)[rows_of(each.domains.ids, domain_id)]) for each in closed]
    if until is None:
        values.append(getattr(view.get(Domain, domain_id), field))
    if len(shown := dict.fromkeys(show_figure(field, each) for each in values if each is not None)) < 2:
        return ""
    return f"It has changed in that time: {', then '.join(shown)}. Your one figure replaces them all."


def _with(lands: Lands, row: int, field: str, value: int) -> Lands:
    column = getattr(lands.holding, field).copy()
    column[row] = value
    return lands._replace(holding=lands.holding._replace(**{field: column}))


@marks_house_rules
def differences(
    view: View, domain_id: int, field: str, value: int, since: int, until: int | None = None
) -> list[Difference]:
    """Of the domain and of each liege above it, under the rules of each month and after any earlier corrections.

    Population and morale stay as they were rolled.
    """
    checked({"field": field}, {"field": one_of("a figure that can be corrected", FIGURES)})
    try:
        checked_orders(view, {field: value})
    except Refusal as refusal:
        raise Refusal(str(refusal), field="value") from None
    found = []
    for month in months_since(view, domain_id, since, until):
        closed = Closed(view, month)
        ids = closed.domains.ids
        row = int(rows_of(ids, domain_id))
        if field == "liege_rate" and not closed.domains["liege_id"][row]:
            continue
        lands = closed.lands()
        for earlier in view.all(Correction, month=month):
            lands = _with(lands, int(rows_of(ids, earlier.domain_id)), earlier.field, earlier.value)
        before = lands.accounts(closed.rules)
        after = _with(lands, row, field, value).accounts(closed.rules)
        while row >= 0:
            if domain := view.first(Domain, id=int(ids[row])):
                found += _of_domain(view, closed, domain, one(before, row), one(after, row))
            row = int(lands.lieges[row])
    return found


def _of_domain(view: View, closed: Closed, domain: Domain, before: Accounts, after: Accounts) -> list[Difference]:
    month = closed.domains.month
    found = []
    for key, label in (REVENUE | EXPENSES).items():
        was = getattr(before, key)
        due = getattr(after, key)
        if due != was:
            amount = due - was if key in REVENUE else was - due
            line = Line(label, amount, Unit.MONEY, f"{gp(due)}, not {gp(was)}", key=key)
            found.append(Difference(month, domain.id, domain.name, line))
    incomes = [income_for_xp(each, closed.rules) for each in (before, after)]
    return found + _of_ruler(view, month, domain, incomes)


def _of_ruler(view: View, month: int, domain: Domain, incomes: list[int]) -> list[Difference]:
    """Against the threshold of that month, and at its share if it earned any.

    A ruler who has been renamed since is taken to be today's.
    """
    query = "SELECT json_extract(details, '$.xp[0]') FROM statement WHERE month = ? AND domain_id = ?"
    earned = json.loads(view.value(query, month, domain.id) or "{}")
    award = _AWARD.match(earned.get("why", ""))
    if award is None:
        return []
    ruler = view.first(Character, name_key=fold(award[1])) or ruler_of(view, domain)
    if ruler is None or ruler.dead:
        return []
    adjustment = xp_adjustment(influences_on(view, ruler)).value
    level = int(award[2])
    was_halved = any(part["label"] == HALF_SHARE for part in earned["parts"])
    serves = was_halved or (not earned["value"] and bool(ruler.employer_id or ruler.leader_id or not level))
    bases = (over_threshold("Domain income", income, level, view.book) for income in incomes)
    was, due = (campaign_xp(base, serves, adjustment, None, view.book).value for base in bases)
    line = Line("XP", due - was, Unit.SIGNED, f"{figure(due)}, not {figure(was)}", RULE, "xp")
    return [Difference(month, domain.id, ruler.name, line, ruler.id)] if line.value else []
