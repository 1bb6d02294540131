"""The settlers and followers whom a stronghold draws (Attracting Peasants and Followers; ruling R25)."""

from itertools import accumulate, pairwise
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import placed_hexes
from acks_desktop.campaign.land.domains.rulers import custom_of, ruler_of
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.domains import limits, strongholds
from acks_desktop.rules.domains.population import roll_settlers
from acks_desktop.rules.tables.domains import StrongholdRules
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.strongholds import Wave, Works

FOLLOWERS = "Followers"


def _secured(view: View, domain: Domain, stronghold: int) -> tuple[float, int]:
    hexes = domain.unplaced_hexes + placed_hexes(view, domain.id).get(domain.id, 0)
    return limits.room_in(hexes, stronghold, domain.classification, domain.race, view.book.domains)


def why_none_come(view: View, domain: Domain, stronghold: int) -> str:
    """Empty if a stronghold of this value would draw somebody."""
    ruler = ruler_of(view, domain)
    level = view.book.strongholds.follower_level
    custom = custom_of(view, domain)
    if ruler and ruler.level < level:
        return f"Nobody comes until {ruler.name} reaches level {level} (Establishing Strongholds Before 9th Level)."
    if not _secured(view, domain, stronghold)[0]:
        return "Nobody comes until the stronghold secures some land."
    if domain.unsettled or (ruler and custom.troops and not ruler.drew_followers):
        return ""
    if ruler and custom.elsewhere:
        return f"The followers of a {custom.stronghold.lower()} are kept on the {custom.elsewhere} screen."
    return f"The followers of {ruler.name} have been called." if ruler else "Followers come only to a named ruler."


def summon(tx: Tx, domain: Domain, works: Works | None = None) -> None:
    """Roll for them now. They come as the work goes on or, to a stronghold that stands, from today."""
    rules = tx.book.strongholds
    ruler = ruler_of(tx, domain)
    custom = custom_of(tx, domain)
    cup = tx.free_cup()
    hexes, room = _secured(tx, domain, domain.stronghold + (works.value if works else 0))
    settlers = roll_settlers(hexes, domain.classification, cup, tx.book.domains) if domain.unsettled else 0
    settlers = min(settlers, max(0, room - domain.families))
    troops = []
    leaders = []
    if ruler and custom.troops and not ruler.drew_followers:
        troops = strongholds.roll_troops(custom, cup, rules)
        ruler.drew_followers = True
        leaders = [
            rules.followers.leader_level.roll(cup) for _ in range(custom.leaders.roll(cup) if custom.leaders else 0)
        ]
    domain.unsettled = False
    people = domain.race if domain.race == "beastman" else custom.people or "human"
    days = (
        (strongholds.first_wave_day(works.days, rules), works.days, works.days + rules.last_wave_days)
        if works
        else (0, 0, rules.last_wave_days)
    )
    early = divide_up(settlers * rules.first_settlers, WHOLE)
    waves = zip(days, (early, settlers - early, 0), _in_waves(troops, rules), _in_waves(leaders, rules), strict=True)
    for day, arriving, soldiers, levels in waves:
        when: dict[str, Any] = {"works_id": works.id, "work_day": day} if works else {"due_day": tx.today + day}
        bands = strongholds.enlisted(soldiers, people, rules, tx.book.hirelings)
        if arriving or bands or levels:
            leader_id = ruler.id if ruler else None
            tx.add(
                Wave(domain_id=domain.id, leader_id=leader_id, families=arriving, troops=bands, leaders=levels, **when)
            )
    told = _told(settlers, len(troops), len(leaders))
    tx.log_roll(cup, f"The stronghold of {domain.name} will draw {told}", Link(Subject.DOMAIN, domain.id))


def _in_waves(people: list[Any], rules: StrongholdRules) -> list[list[Any]]:
    return [people[start:end] for start, end in pairwise((0, *accumulate(strongholds.waves(len(people), rules))))]


def _told(families: int, soldiers: int, leaders: int) -> str:
    parts = []
    if families:
        parts.append(count(families, "family", "families"))
    if soldiers:
        parts.append(count(soldiers, "soldier"))
    if leaders:
        parts.append(count(leaders, "leader"))
    return ", ".join(parts) or "nobody"


def describe(wave: Wave) -> str:
    return _told(wave.families, sum(band[3] for band in wave.troops), len(wave.leaders))


def arrive(tx: Tx, wave: Wave) -> None:
    """The soldiers join the garrison, and the leaders the roster. None follow one who has died or is gone."""
    domain = tx.get(Domain, wave.domain_id)
    leader = tx.get(Character, wave.leader_id) if wave.leader_id else None
    if leader is None or leader.dead:
        wave.troops = []
        wave.leaders = []
    domain.families = domain.anchor = domain.families + wave.families
    names = []
    if leader:
        custom = tx.book.strongholds.custom_of(leader.class_key)
        for kind, race, name, number in wave.troops:
            wage = tx.book.hirelings.kinds[kind].wages[race]
            terms = {"paid": custom.paid, "morale": custom.morale}
            station(
                tx,
                Hireling(
                    employer_id=leader.id,
                    domain_id=domain.id,
                    kind=kind,
                    race=race,
                    name=name or FOLLOWERS,
                    quantity=number,
                    wage=wage,
                ).but(**terms),
            )
            names.append(f"{tx.book.hirelings.kinds[kind].name} × {figure(number)}")
        for level in wave.leaders:
            follower = tx.get(Character, generate_npc(tx, leader.class_key, level))
            follower.sqlmodel_update({"leader_id": leader.id, "alignment": leader.alignment})
            follower.notes = f"A follower of {leader.name}, at {domain.name}."
            names.append(f"{follower.name}, level {level}")
    tx.tell("domains", f"Arrived in {domain.name}: {describe(wave)}", Link(Subject.DOMAIN, domain.id), "\n".join(names))
    tx.delete(wave)


def station(tx: Tx, band: Hireling) -> int:
    """Like troops make one band."""
    if alike := tx.first(Hireling, **band.model_dump(exclude={"id", "quantity"})):
        alike.quantity += band.quantity
        return alike.id
    return tx.add(band).id
