"""The judge's word on one month of a domain, and on its lasting effects."""

from collections import Counter
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, whole
from acks_desktop.campaign.land.domains import corrections, effects
from acks_desktop.campaign.land.domains.actions import MOST_A_FAMILY, MOST_FAMILIES, edit_domain
from acks_desktop.campaign.land.domains.holdings import SKIPPED
from acks_desktop.campaign.people.roster.earning import gain_xp
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import DOMAIN_KEYS
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import figure
from acks_desktop.rules.domains.accounts import EXPENSES
from acks_desktop.store.tables.domains import Correction, Domain, DomainEffect, MonthOrder
from acks_desktop.store.tables.roster import Character

SKIPPABLE = tuple(key for key in EXPENSES if key != "other_costs")
OVERRIDABLE = tuple(key for key in DOMAIN_KEYS if key != "limit")
_EFFECT: dict[str, Check] = {
    "label": clean_name,
    "land": money("Land revenue a family", -MOST_A_FAMILY, MOST_A_FAMILY),
    "morale": whole("The shift in morale", -8, 8),
    "garrison": money("The garrison a family", 0, MOST_A_FAMILY),
    "laborers": whole("Laborers", 0, MOST_FAMILIES),
    "months": optional(whole("The number of months", 1, 1200)),
}


class EffectFields(TypedDict, total=False):
    label: str
    land: int
    morale: int
    garrison: int
    laborers: int
    months: int | None


def skip_payment(tx: Tx, domain_id: int, key: str) -> None:
    """In the open month. Tax and upkeep become arrears; the rest tell on morale or growth (ruling R05)."""
    _order(tx, domain_id, one_of("a payment that can be skipped", SKIPPABLE)(key), None, SKIPPED)


def set_line(tx: Tx, domain_id: int, key: str, value: int, reason: str) -> None:
    """An amount for the open month alone. Expenses are given as positive amounts."""
    checked({"value": value}, {"value": money("The amount", 0, 10**9)})
    if not line(reason):
        raise Refusal("Give a reason, so that the number still explains itself.", field="reason")
    _order(tx, domain_id, one_of("a line that can be set", OVERRIDABLE)(key), value, line(reason))


def _order(tx: Tx, domain_id: int, key: str, value: int | None, reason: str) -> None:
    domain = tx.get(Domain, domain_id)
    if key == "liege_tax" and not domain.liege_id:
        raise Refusal(f"{domain.name} has no liege to pay.")
    restore_line(tx, domain_id, key)
    tx.add(MonthOrder(domain_id=domain_id, key=key, value=value, reason=reason))


def restore_line(tx: Tx, domain_id: int, key: str) -> None:
    tx.delete(*tx.all(MonthOrder, domain_id=domain_id, key=key))


def add_effect(tx: Tx, domain_id: int, **given: Unpack[EffectFields]) -> None:
    """One of the judge's own, such as a blight or an occupying army. It needs a `label`."""
    values = checked(given, _EFFECT)
    name = tx.get(Domain, domain_id).name
    if not any(values.get(key) for key in ("land", "morale", "garrison", "laborers")):
        raise Refusal("An effect must change something.")
    effects.set_effect(tx, domain_id, f"own {fold(values['label'])}", **values)
    tx.tell("domains", f"Began in {name}: {values['label']}", Link(Subject.DOMAIN, domain_id))


def remove_effect(tx: Tx, effect_id: int) -> None:
    effect = tx.get(DomainEffect, effect_id)
    tx.tell(
        "domains",
        f"Ended in {tx.get(Domain, effect.domain_id).name}: {effect.label}",
        Link(Subject.DOMAIN, effect.domain_id),
    )
    effects.end_effect(tx, effect.domain_id, effect.key)


def correct_since(tx: Tx, domain_id: int, field: str, value: int, since: int, *, until: int | None = None) -> None:
    """A figure should have had this value since a month. Each difference is entered today, under its own month.

    With a last month, today's figure is left as it is.
    """
    if until is not None and until < since:
        raise Refusal("The last month cannot come before the first.", field="until")
    found = corrections.differences(tx, domain_id, field, value, since, until)
    if not found:
        raise Refusal("That would change nothing in those months.", field="value")
    domain = tx.get(Domain, domain_id)
    cause = f"{corrections.FIGURES[field].lower()} was {corrections.show_figure(field, value)} in {domain.name}"
    months = f"Correction since {tx.calendar.show_month(found[0].month)}"
    cash = Counter[int]()
    xp = Counter[int]()
    for each in found:
        if each.ruler_id:
            xp[each.ruler_id] += each.line.value
        else:
            cash[each.domain_id] += each.line.value
            memo = f"Correction to {tx.calendar.show_month(each.month)}: {each.line.label.lower()}, {each.line.why}"
            purses.post(tx, tx.get(Domain, each.domain_id).purse_id, each.line.value, memo, each.month)
    for row, amount in cash.items():
        payee = tx.get(Domain, row)
        why = cause if row == domain_id else "a vassal's figures were put right"
        told = f"{months}: {why}, so {payee.name} {'gains' if amount >= 0 else 'loses'} {gp(abs(amount))}"
        tx.tell("money", told, Link(Subject.DOMAIN, row))
        purses.warn_of_debt(tx, payee.purse_id, payee.name)
    for ruler_id, points in xp.items():
        ruler = tx.get(Character, ruler_id)
        told = f"{months}: {ruler.name} {'gains' if points >= 0 else 'loses'} {figure(abs(points))} XP"
        tx.tell("roster", told, Link(Subject.CHARACTER, ruler_id))
        gain_xp(tx, ruler, max(points, -ruler.xp))
    for month in sorted({each.month for each in found}):
        tx.add(Correction(domain_id=domain_id, month=month, field=field, value=value))
    if until is None:
        change: dict[str, Any] = {field: value}
        edit_domain(tx, domain_id, **change)
