"""Lasting effects on a domain, whatever causes them. A shift in morale moves the score once (ruling R28)."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.rules.domains.morale import base_morale
from acks_desktop.store.tables.domains import Domain, DomainEffect


def set_effect(
    tx: Tx,
    domain_id: int,
    key: str,
    label: str,
    *,
    land: int = 0,
    morale: int = 0,
    garrison: int = 0,
    laborers: int = 0,
    months: int | None = None,
) -> None:
    """It replaces the one with this key. `months` counts the open one."""
    effect = tx.first(DomainEffect, domain_id=domain_id, key=key) or tx.add(
        DomainEffect(domain_id=tx.get(Domain, domain_id).id, key=key, label=label)
    )
    if morale != effect.morale:
        _shift(tx, effect, morale)
    last = None if months is None else tx.settings.open_month + months - 1
    effect.sqlmodel_update(
        {"label": label, "land": land, "morale": morale, "garrison": garrison, "laborers": laborers, "last_month": last}
    )


def _shift(tx: Tx, effect: DomainEffect, morale: int) -> None:
    """The score stops at its ends, so only as much is given back as was taken."""
    domain = tx.get(Domain, effect.domain_id)
    rules = tx.book.domains.morale
    without = int(base_morale(domain.morale - effect.shifted, rules))
    domain.morale = int(base_morale(without + morale, rules))
    effect.shifted = domain.morale - without


def end_effect(tx: Tx, domain_id: int, key: str) -> None:
    if effect := tx.first(DomainEffect, domain_id=domain_id, key=key):
        _shift(tx, effect, 0)
        tx.delete(effect)


def expire(tx: Tx, month: int) -> None:
    query = "SELECT domain_id, key, label, name FROM domaineffect JOIN domain ON domain.id = domain_id"
    for domain_id, key, label, name in tx.rows(f"{query} WHERE last_month <= ?", month):
        end_effect(tx, domain_id, key)
        tx.tell("domains", f"Ended in {name}: {label}", Link(Subject.DOMAIN, domain_id))
