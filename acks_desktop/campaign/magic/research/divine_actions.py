"""Tending a congregation, and blood sacrifice."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, one_of, optional, whole
from acks_desktop.campaign.magic.research.congregations import congregation_of, most_congregants
from acks_desktop.campaign.magic.research.queue import release_held, taking_power
from acks_desktop.campaign.magic.research.quotes import researcher
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.research.divine import sacrifice_power
from acks_desktop.rules.research.throws import odds_for
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Congregation
from acks_desktop.store.tables.roster import Character

MOST_CONGREGANTS = 10_000_000
MOST_A_MONTH = 10_000_000 * GP  # of proselytizing, whose every thousand is a die
MOST_VICTIMS = 100


class CongregationChanges(TypedDict, total=False):
    congregants: int
    pays_upkeep: bool
    charity_days: int
    missionaries: int
    realm_id: int | None
    domain_id: int | None


def _flock(tx: Tx, character_id: int) -> tuple[Character, Congregation]:
    caster = tx.get(Character, character_id)
    magic = tx.book.classes[caster.class_key].magic
    if magic is None or magic.kind != "divine":
        raise Refusal(f"{caster.name} is not a divine spellcaster.")
    return caster, tx.add(congregation_of(tx, character_id))


def edit_congregation(tx: Tx, character_id: int, **changes: Unpack[CongregationChanges]) -> None:
    caster, flock = _flock(tx, character_id)
    checks: dict[str, Check] = {
        "congregants": whole("The number of congregants", 0, MOST_CONGREGANTS),
        "pays_upkeep": bool,
        "charity_days": whole("The days of charity", 0, max(month.days for month in tx.calendar.months)),
        "missionaries": money("The missionaries' wages", 0, MOST_A_MONTH),
        **dict.fromkeys(("realm_id", "domain_id"), optional(lambda row_id: tx.get(Domain, row_id).id)),
    }
    flock.sqlmodel_update(checked(changes, checks))
    if (most := most_congregants(tx, flock)) is not None and flock.congregants > most:
        tx.warn(f"That realm has only {count(most, 'person', 'people')} (Congregations).")
    domain_id = changes.get("domain_id")
    if domain_id and (domain := tx.get(Domain, domain_id)).ruler_id != character_id:
        tx.warn(
            f"{caster.name} does not rule {domain.name}, and so must be its ruler's spiritual advisor (Congregations)."
        )


def proselytize(tx: Tx, character_id: int, buildings: int = 0, deeds: int = 0) -> None:
    """Toward this month's converts. `buildings` are paid for now; `deeds`, such as followers' spells, cost nothing."""
    caster, flock = _flock(tx, character_id)
    room = MOST_A_MONTH - flock.works
    checked({"buildings": buildings}, {"buildings": money("The buildings' cost", 0, room)})
    checked({"deeds": deeds}, {"deeds": money("The deeds' value", 0, room - buildings)})
    if not buildings + deeds:
        raise Refusal("Give the value of a building or of some deeds.", field="buildings")
    flock.works += buildings + deeds
    purses.spend(tx, caster.purse_id, caster.name, buildings, "Religious buildings")
    tx.note("research", f"{caster.name} did {gp(buildings + deeds)} of good works", Link(Subject.CASTER, character_id))


def sacrifice(
    tx: Tx,
    character_id: int,
    name: str,
    xp_each: int,
    number: int = 1,
    *,
    ground: str = "",
    unwilling_chaotic: bool = False,
    real: Sequence[int] = (),
) -> int:
    """A throw for each victim. Gives the power won, which goes into the project in hand or is lost (ruling R48)."""
    (caster, flock) = _flock(tx, character_id)
    rules = tx.book.research
    link = Link(Subject.CASTER, character_id)
    checks = {
        "name": clean_name,
        "xp_each": whole("A victim's XP", 1, 1_000_000),
        "number": whole("The number", 1, MOST_VICTIMS),
        "ground": one_of("unholy ground", ("", *grounds(tx))),
    }
    name = checked({"name": name, "xp_each": xp_each, "number": number, "ground": ground}, checks)["name"]
    flock.sacrifices = number + (flock.sacrifices if flock.sacrifice_day == tx.today else 0)
    flock.sacrifice_day = tx.today
    project = taking_power(tx, character_id)
    for problem, applies in (
        (f"{caster.name} is not Chaotic", caster.alignment != "chaotic"),
        ("A sacrifice must be made in a sinkhole of evil", not ground),
        (f"{caster.name} may make only {count(caster.level, 'sacrifice')} a day", flock.sacrifices > caster.level),
        (f"{caster.name} is not at work on a project that takes divine power, so it is lost", project is None),
    ):
        if applies:
            tx.warn(f"{problem} (Blood Sacrifice).")
    odds = odds_for(researcher(influences_on(tx, caster)), name, [], [], rules)
    cup = tx.free_cup(real)
    successes = sum(odds.succeeds(cup.roll(rules.die)) for _ in range(number))
    power = sacrifice_power(xp_each, successes, unwilling_chaotic=unwilling_chaotic)
    tx.log_roll(
        cup, f"Blood sacrifice by {caster.name}: {figure(successes)} of {number} made {odds.natural_needed}+", link
    )
    text = f"{caster.name} sacrificed {figure(number)} × {name}, for {gp(power)} of divine power"
    tx.note("research", text, link, odds.chance.why)
    if project:
        project.power += power
        release_held(tx, project.owner_id)
    return power
