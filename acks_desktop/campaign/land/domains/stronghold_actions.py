"""Planning and building strongholds, and manning them."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, one_of, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import followers, works
from acks_desktop.campaign.land.domains.queries import domain_warnings
from acks_desktop.campaign.land.domains.rulers import custom_of, ruler_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.strongholds import RULE, Design, first_wave_day
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.strongholds import Wave, Works

MOST_OF_A_PART = 10_000
_MOST_VALUE = 100_000_000 * GP


class PlanFields(TypedDict, total=False):
    parts: Mapping[str, int]
    buried: Mapping[str, int]
    other: int
    hurry: int
    favored: bool
    builder_pays: bool


def _checks(view: View) -> dict[str, Check]:
    rules = view.book.strongholds

    def numbers(parts: Mapping[str, int]) -> dict[str, int]:
        part = one_of("part of a stronghold", rules.parts)
        number = whole("The number", 0, MOST_OF_A_PART)
        return {part(key): number(each) for key, each in parts.items() if each}

    def hurry(saved: int) -> int:
        return int(one_of("a saving of time", list(map(str, rules.hurry)))(str(saved)))

    checks: dict[str, Check] = {"name": clean_name, "other": money("Other work", 0, _MOST_VALUE), "hurry": hurry}
    return checks | {"parts": numbers, "buried": numbers, "favored": bool, "builder_pays": bool}


def checked_design(view: View, given: Mapping[str, Any]) -> Design:
    return Design(**checked({"parts": {}} | {key: given[key] for key in Design._fields if key in given}, _checks(view)))


def draw_plan(tx: Tx, domain_id: int, name: str, works_id: int | None = None, **given: Unpack[PlanFields]) -> int:
    """A new plan, or a change to one that is not begun. It costs nothing."""
    values = checked({"name": name} | given, _checks(tx))
    plan = (
        _in_state(tx, works_id, "plan")
        if works_id
        else tx.add(Works(domain_id=tx.get(Domain, domain_id).id, name=name))
    )
    plan.sqlmodel_update(values)
    if not 0 < works.quote_for(tx, domain_id, works.design_of(plan)).value.value <= _MOST_VALUE:
        raise Refusal(f"A plan needs something to build, worth at most {gp(_MOST_VALUE)}.")
    return plan.id


def _in_state(tx: Tx, works_id: int, *states: str) -> Works:
    found = tx.get(Works, works_id)
    if found.state not in states:
        words = {"plan": "only a plan", "building": "being built", "paused": "paused"}
        raise Refusal(f"{found.name} is {words.get(found.state, found.state)}.")
    return found


def begin_works(tx: Tx, works_id: int, days_done: int = 0, *, pays_later: bool = False) -> None:
    """The ruler is the builder. Days that are already done count as paid for."""
    plan = _in_state(tx, works_id, "plan")
    domain = tx.get(Domain, plan.domain_id)
    quote = works.quote_for(tx, domain.id, works.design_of(plan))
    ruler = ruler_of(tx, domain)
    checked({"days_done": days_done}, {"days_done": whole("The days done", 0, quote.days.value - 1)})
    for objection in quote.objections:
        tx.warn(objection)
    if plan.favored and not custom_of(tx, domain).favored:
        tx.warn(f"Only a cleric or bladedancer in favor builds at the lower price ({RULE}).")
    plan.sqlmodel_update(
        {name: getattr(quote, name).value for name in ("value", "cost", "days", "xp")}
        | {"state": "building", "since_day": tx.today, "days_done": days_done, "paid_days": days_done}
        | {"builder_id": ruler.id if ruler else None}
    )
    told = f"Begun in {domain.name}: {plan.name}, for {quote.total.text} over {count(plan.days, 'day')}"
    tx.tell("domains", told, Link(Subject.DOMAIN, domain.id), quote.value.account())
    if not followers.why_none_come(tx, domain, domain.stronghold + plan.value):
        followers.summon(tx, domain, plan)
    if not pays_later:
        works.pay_instalments(tx)
    works.FINISH.run(tx)


def pause_works(tx: Tx, works_id: int) -> None:
    """Nothing more is paid, and what was paid in advance keeps."""
    found = _in_state(tx, works_id, "building")
    found.sqlmodel_update({"days_done": works.days_done(tx, found), "since_day": None, "state": "paused"})
    tx.tell("domains", f"Work stopped on {found.name}", Link(Subject.DOMAIN, found.domain_id))


def resume_works(tx: Tx, works_id: int) -> None:
    _in_state(tx, works_id, "paused").sqlmodel_update({"since_day": tx.today, "state": "building"})
    works.pay_instalments(tx)


def abandon_works(tx: Tx, works_id: int) -> None:
    """Nothing is refunded. If nobody has arrived yet, another stronghold may draw them."""
    found = _in_state(tx, works_id, "plan", "building", "paused")
    waves = tx.all(Wave, works_id=works_id)
    if waves and works.days_done(tx, found) < first_wave_day(found.days, tx.book.strongholds):
        tx.get(Domain, found.domain_id).unsettled |= any(wave.families for wave in waves)
        if waves[0].leader_id and waves[0].troops:
            tx.get(Character, waves[0].leader_id).drew_followers = False
    if found.state != "plan":
        tx.tell("domains", f"Abandoned: {found.name}", Link(Subject.DOMAIN, found.domain_id))
    tx.delete(*waves, found)


def call_followers(tx: Tx, domain_id: int) -> None:
    """To a stronghold that was claimed, or built before the ruler had the level."""
    domain = tx.get(Domain, domain_id)
    if reason := followers.why_none_come(tx, domain, domain.stronghold):
        raise Refusal(reason)
    followers.summon(tx, domain)
    works.FINISH.run(tx)


def race_raised(domain: Domain, wages: Mapping[str, int]) -> str:
    """Its own people, if they have such troops."""
    return domain.race if domain.race in wages else next(iter(wages))


def raise_troops(tx: Tx, domain_id: int, kind: str, quantity: int, race: str = "", *, paid: bool = True) -> int:
    """Straight into the garrison, without a search. The domain pays them."""
    domain = tx.get(Domain, domain_id)
    kinds = tx.book.hirelings.kinds
    listed = kinds[one_of("a kind of troop", [key for key, each in kinds.items() if each.role == "mercenary"])(kind)]
    race = race or race_raised(domain, listed.wages)
    checks = {
        "quantity": whole("The number", 1, 1_000_000),
        "race": one_of(f"a race of {listed.name.lower()}", listed.wages),
    }
    checked({"quantity": quantity, "race": race}, checks)
    warned = domain_warnings(tx, domain)
    ruler = ruler_of(tx, domain)
    band = Hireling(domain_id=domain_id, kind=kind, race=race, quantity=quantity, wage=listed.wages[race], paid=paid)
    band_id = followers.station(tx, band.but(employer_id=ruler.id if ruler else None))
    tx.tell(
        "domains",
        f"Joined the garrison of {domain.name}: {listed.name} × {figure(quantity)}",
        Link(Subject.DOMAIN, domain_id),
    )
    for warning in domain_warnings(tx, domain):
        if warning not in warned:
            tx.warn(warning)
    return band_id
