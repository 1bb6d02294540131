"""Keeping slaves (ruling R34)."""

from typing import Any, NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.effects import end_effect, set_effect
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules import slavery
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.slavery import Slaves

_EFFECT = "slaves"
SLAVE_TROOPS = "Slave soldiers"


class Held(NamedTuple):
    id: int
    slaves: Slaves
    what: str
    owner: str
    domain: str
    upkeep: Line


def wage_of(view: View, trade: str, race: str) -> int:
    """What a free one would earn."""
    wages = view.book.hirelings.kinds[trade].wages
    return wages.get(race) or next(iter(wages.values()), 0)


@marks_house_rules
def upkeep_of(view: View, slaves: Slaves) -> Line:
    each = view.book.further.slavery.kinds[slaves.kind].upkeep
    why = f"{figure(slaves.number)} × {gp(each)}"
    if slaves.kind == "laborer" and slaves.domain_id:
        domain = view.get(Domain, slaves.domain_id)
        morale = slavery.labor_morale(_laborers(view, domain.id), domain.families, view.book.further.slavery)
        each = 0
        why = f"On a domain they feed themselves. {morale.why}: morale {morale.text}"
    return Line("Upkeep a month", each * slaves.number, Unit.MONEY, why, slavery.RULE)


def _laborers(view: View, domain_id: int) -> int:
    return sum(each.number for each in view.all(Slaves, domain_id=domain_id, kind="laborer"))


def reckon_domain(tx: Tx, domain_id: int) -> None:
    """Laborers work its land, and weigh on its morale."""
    rules = tx.book.further.slavery
    domain = tx.get(Domain, domain_id)
    if laborers := _laborers(tx, domain_id):
        morale = slavery.labor_morale(laborers, domain.families, rules).value
        label = count(laborers, "slave laborer")
        set_effect(tx, domain_id, _EFFECT, label, morale=morale, laborers=laborers // rules.laborers_a_family)
    else:
        end_effect(tx, domain_id, _EFFECT)


def muster(tx: Tx, domain_id: int) -> None:
    """Soldiers count toward its garrison at a free one's wage."""
    tx.delete(*tx.all(Hireling, domain_id=domain_id, employer_id=None, name=SLAVE_TROOPS, paid=False))
    for band in tx.all(Slaves, domain_id=domain_id, kind="soldier"):
        alike: dict[str, Any] = {"kind": band.trade, "race": band.race, "quantity": band.number, "morale": band.morale}
        tx.add(
            Hireling(
                domain_id=domain_id, name=SLAVE_TROOPS, wage=wage_of(tx, band.trade, band.race), paid=False, **alike
            )
        )
    reckon_domain(tx, domain_id)


def keeper_of(view: View, slaves: Slaves) -> Character | Domain:
    return view.get(Character, slaves.owner_id) if slaves.owner_id else view.get(Domain, slaves.domain_id or 0)


def pay_upkeep(tx: Tx) -> None:
    """At a month's close, which may also have changed their share of a domain's people."""
    everyone = tx.all(Slaves)
    for slaves in everyone:
        keeper = keeper_of(tx, slaves)
        purses.spend(tx, keeper.purse_id, keeper.name, upkeep_of(tx, slaves).value, "The upkeep of slaves")
    for domain_id in sorted({each.domain_id for each in everyone if each.domain_id}):
        reckon_domain(tx, domain_id)


def describe(view: View, slaves: Slaves) -> str:
    kind = view.book.further.slavery.kinds[slaves.kind].name
    race = f", {slaves.race}" if slaves.race != "human" else ""
    return f"{kind}: {view.book.hirelings.kinds[slaves.trade].name.lower()}{race}" if slaves.trade else kind


@marks_house_rules
def held(view: View) -> list[Held]:
    return [
        Held(
            each.id,
            slaves=each,
            what=describe(view, each),
            owner=keeper_of(view, each).name,
            domain=view.get(Domain, each.domain_id).name if each.domain_id else "",
            upkeep=upkeep_of(view, each),
        )
        for each in view.all(Slaves)
    ]
