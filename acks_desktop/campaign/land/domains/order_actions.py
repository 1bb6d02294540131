"""The judge's word on one month of a domain, and on its lasting effects."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.domains import effects
from acks_desktop.campaign.land.domains.actions import MOST_A_FAMILY, MOST_FAMILIES
from acks_desktop.campaign.land.domains.holdings import SKIPPED
from acks_desktop.campaign.records.overrides.actions import DOMAIN_KEYS
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, fold
from acks_desktop.rules.domains.accounts import EXPENSES
from acks_desktop.store.tables.domains import Domain, DomainEffect, MonthOrder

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
    tx.note("domains", f"Began in {name}: {values['label']}", Link(Subject.DOMAIN, domain_id))


def remove_effect(tx: Tx, effect_id: int) -> None:
    effect = tx.get(DomainEffect, effect_id)
    tx.note(
        "domains",
        f"Ended in {tx.get(Domain, effect.domain_id).name}: {effect.label}",
        Link(Subject.DOMAIN, effect.domain_id),
    )
    effects.end_effect(tx, effect.domain_id, effect.key)
