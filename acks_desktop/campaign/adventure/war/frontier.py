"""What the month brings to followed domains: bandits, raiders, monsters that would settle, and events."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from acks_desktop.campaign.adventure.war import marching, mustering, plunder, pools
from acks_desktop.campaign.adventure.war.battles import battle_of
from acks_desktop.campaign.adventure.war.lairs import raiding_party
from acks_desktop.campaign.adventure.war.sides import is_players_domain
from acks_desktop.campaign.adventure.war.troops import head_count
from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import news
from acks_desktop.campaign.land.domains.holdings import TROOPS_ELSEWHERE
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.placing import hex_of, place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.explain import Unit as Measure
from acks_desktop.core.money import gp, share
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.rules.bestiary.groups import Group, roll_group
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.encounters.wandering import wilderness_entry
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import HitDice
from acks_desktop.rules.war.campaigning import FRONTIER_RULE
from acks_desktop.rules.war.lineup import MOST_MEN
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.war import Army, Incident, Unit
from acks_desktop.store.tables.world import Locale

RAID = "raid"
BANDITRY = "banditry"
EVENT = "domain event"
LIVE_LAIR = "kind = 'lair' AND monster_key != '' AND id IN (SELECT locale_id FROM room WHERE NOT cleared AND xp)"
_USUAL_COUNTRY = "hills"  # the column of the encounter tables, for a domain that is on no map
_TRIES = 10
_FOLLOWED = "followed AND families > 0"


def _rebel_hero(view: View, level: int) -> Monster:
    rules = view.book.war.frontier
    dice = HitDice(level)
    return view.book.monsters[rules.hero].but(
        name="Rebel hero",
        hit_dice=dice,
        ac=rules.hero_ac,
        save_level=level,
        morale=view.book.combat.morale.never_breaks,
        xp=experience_value(dice, view.book).value,
    )


def _border_hex(view: View, domain: Domain, cup: Cup, toward: Place | None = None) -> Place | None:
    """The nearest of its hexes to a place, or else any but its seat."""
    seat = seat_of(view, domain.id)
    if seat is None:
        return None
    query = "SELECT col, row FROM claim WHERE domain_id = ? AND map_id = ? ORDER BY id"
    cells = [each for each in view.rows(query, domain.id, seat.map_id) if each != seat.cell] or [seat.cell]
    if toward:
        grid = view.get(HexMap, seat.map_id).grid
        return Place(seat.map_id, min(cells, key=lambda cell: grid.distance(cell, toward.cell)))
    return Place(seat.map_id, cup.choose(cells))


def gather_bandits(tx: Tx, domain: Domain) -> Army | None:
    """Its bandits and its rebel hero as one band, which grows and dwindles with the unrest."""
    rules = tx.book.war.frontier
    army = tx.first(Army, domain_id=domain.id, kind="bandits")
    if army and battle_of(tx, army.id):
        return army
    if army:
        tx.delete(*tx.all(Unit, army_id=army.id))
    men = max(0, min(MOST_MEN - 1, pools.bandits_at_large(tx, domain)))
    if not (men or domain.rebel_hero):
        tx.delete(*filter(None, [army]))
        return None
    if army is None:
        army = tx.add(Army(name=f"The outlaw band of {domain.name}", kind="bandits", domain_id=domain.id))
        army.secret = not is_players_domain(tx, domain.id)
        marching.set_down(tx, army, _border_hex(tx, domain, tx.cup("bandits", domain.id)))
    if men:
        wage = next(iter(tx.book.hirelings.kinds[rules.bandits].wages.values()), 0)
        source: dict[str, Any] = {"army_id": army.id, "origin": "bandit", "domain_id": domain.id}
        tx.add(Unit(**source, kind=rules.bandits, race="human", men=men, wage=wage))
    if domain.rebel_hero:
        mustering.enlist_monsters(tx, army, _rebel_hero(tx, domain.rebel_hero), 1, domain.id)
    return army


def _ask(tx: Tx, kind: str, incident: Incident, news_text: str, more: str = "") -> None:
    news.tell_lords(tx, tx.get(Domain, incident.domain_id), news_text.removesuffix("."))
    question = f"{news_text} {more}".strip()
    decisions.ask(tx, kind, tx.add(incident).id, question, days=tx.book.war.frontier.days_to_answer)


def _stir_bandits(tx: Tx, domain: Domain) -> None:
    if army := gather_bandits(tx, domain):
        hero = f", under a {ordinal(domain.rebel_hero)}-level fighter" if domain.rebel_hero else ""
        told = f"{count(head_count(tx, army.id), 'bandit is', 'bandits are')} in arms in {domain.name}{hero}."
        _ask(
            tx,
            BANDITRY,
            Incident(domain_id=domain.id, army_id=army.id),
            told,
            "Each one slain costs a family, and so does each prisoner until he is set free.",
        )


def lairs_near(view: View, domain: Domain) -> list[Locale]:
    seat = seat_of(view, domain.id)
    if seat is None:
        return []
    hexmap = view.get(HexMap, seat.map_id)
    lairs = view.rows(f"SELECT id, col, row FROM locale WHERE map_id = ? AND {LIVE_LAIR} ORDER BY id", seat.map_id)
    reach = view.book.war.frontier.lair_miles / hexmap.miles
    near = (view.get(Locale, row) for row, *cell in lairs if hexmap.grid.distance(seat.cell, tuple(cell)) <= reach)
    monsters = bestiary(view)
    return [each for each in near if each.monster_key in monsters and _would_raid(monsters[each.monster_key])]


def _would_raid(monster: Monster) -> bool:
    can_come = bool(monster.movement.get("land") or monster.movement.get("fly"))
    is_bold = monster.alignment == "chaotic" or (monster.alignment == "neutral" and monster.hit_dice.dice > 2)
    return can_come and is_bold and bool(monster.routines)


def _wanderers(tx: Tx, place: Place | None, cup: Cup) -> Group | None:
    """From the table of the land itself, since they come from beyond what is settled."""
    column = ground_at(tx, *place).terrain.encounters if place else _USUAL_COUNTRY
    column = _USUAL_COUNTRY if column in tx.book.travel.settled else column
    for _ in range(_TRIES):
        key = wilderness_entry(column, cup, tx.book).monster
        if key and _would_raid(tx.book.monsters[key]):
            return roll_group(tx.book.monsters[key], "wilderness", cup, tx.book)
    return None


def tribute_for(view: View, army: Army, domain: Domain) -> int:
    return share(plunder.takings(view, army, domain).gold.value, view.book.war.frontier.tribute)


def send_raiders(tx: Tx, domain: Domain, cup: Cup) -> bool:
    """From a lair nearby, or as often from the wilds. Those of the wilds who roll a lair mean to settle."""
    lairs = lairs_near(tx, domain)
    lair = cup.choose(lairs) if lairs and cup.roll(2) == 1 else None
    place = _border_hex(tx, domain, cup, place_of(lair) if lair else None)
    if lair:
        rolled = roll_group(bestiary(tx)[lair.monster_key], "wilderness", cup, tx.book, in_lair=False)
        group = raiding_party(tx, lair.id, rolled)
    else:
        group = _wanderers(tx, place, cup)
    if group is None:
        return False
    army = tx.add(Army(name=mustering.band_of(group.monster), kind="monsters", lair_id=lair.id if lair else None))
    fighters = [each for each in group.members if each.monster]
    for member in fighters:
        assert member.monster
        mustering.enlist_monsters(tx, army, member.monster, member.number)
    plunder.mark_attacked(tx, army, domain, is_news=False)
    marching.set_down(tx, army, place)
    deed = "come to settle in" if group.in_lair else "come raiding into"
    where = f", at {hex_of(tx, army)}" if place else ""
    told = f"Monsters have {deed} {domain.name}{where}: {replace(group, members=tuple(fighters[:3])).text}."
    source = f"They come from {lair.name}. " if lair else ""
    incident = Incident(domain_id=domain.id, army_id=army.id, will_settle=group.in_lair)
    _ask(tx, RAID, incident, told, f"{source}They would leave for {gp(tribute_for(tx, army, domain))}.")
    return True


def send_event(tx: Tx, domain: Domain, cup: Cup) -> bool:
    events = tx.book.war.frontier.events
    keys = [key for key, each in events.items() for _ in range(each.weight)]
    if keys:
        key = cup.choose(keys)
        told = events[key].text.replace("{domain}", domain.name)
        price = f"It would cost {gp(events[key].cost * domain.families)}."
        _ask(tx, EVENT, Incident(domain_id=domain.id, event=key), told, price)
    return bool(keys)


def _weakly_held(view: View) -> str:
    """SQL, of a `domain`: whether what is at home falls short of the normal garrison."""
    kinds = view.book.domains.classifications
    normal = " ".join(f"WHEN '{key}' THEN {each.garrison:d}" for key, each in kinds.items())
    listed = "(SELECT total(quantity * wage) FROM hireling WHERE domain_id = domain.id)"
    towns = "(SELECT total(families * garrison_rate) FROM town WHERE domain_id = domain.id)"
    return (
        f"max(families * garrison_rate + {towns}, {listed}) - {towns}"
        f" - (SELECT total(worth) FROM ({TROOPS_ELSEWHERE}) WHERE domain_id = domain.id)"
        f" < families * CASE classification {normal} END"
    )


def _raid_chance(view: View, classification: str, is_weak: bool) -> Line:
    rules = view.book.war.frontier
    parts = [
        Line(
            view.book.domains.classifications[classification].name, rules.raids.get(classification, 0), Measure.PERCENT
        ),
        Line("A weak garrison", rules.weak_garrison if is_weak else 0, Measure.PERCENT, "below the normal rate"),
    ]
    return tally("Chance of a raid", parts, Measure.PERCENT, why="Rolled as each month closes.", rule=FRONTIER_RULE)


def _watched(view: View) -> list[tuple[int, str, str, bool]]:
    """The domains of named rulers first."""
    chosen = f"SELECT id FROM domain WHERE {_FOLLOWED} ORDER BY ruler_id IS NULL, id LIMIT ?"
    query = f"SELECT id, name, classification, {_weakly_held(view)} FROM domain WHERE id IN ({chosen})"
    return view.rows(f"{query} ORDER BY ruler_id IS NULL, id", view.book.war.frontier.most_watched)


@marks_house_rules
def raid_chances(view: View) -> list[tuple[int, str, Line]]:
    return [(row, name, _raid_chance(view, kind, is_weak)) for row, name, kind, is_weak in _watched(view)]


def _troubles(tx: Tx) -> Iterator[bool]:
    """Each is sent when it is asked for, and says whether it came to anything."""
    rules = tx.book.war.frontier
    unrest = ", ".join(str(score) for score, each in tx.book.domains.morale.levels.items() if each.families_a_bandit)
    unbanded = "id NOT IN (SELECT domain_id FROM army WHERE kind = 'bandits')"
    query = f"SELECT id FROM domain WHERE {_FOLLOWED} AND (morale IN ({unrest}) OR rebel_hero) AND {unbanded}"
    for (domain_id,) in tx.rows(f"{query} ORDER BY ruler_id IS NULL, id"):
        _stir_bandits(tx, tx.get(Domain, domain_id))
        yield True
    for domain_id, _, classification, is_weak in _watched(tx):
        cup = tx.cup("frontier", domain_id)
        if cup.roll(100) <= _raid_chance(tx, classification, is_weak).value:
            yield send_raiders(tx, tx.get(Domain, domain_id), cup)
        elif cup.roll(100) <= rules.event:
            yield send_event(tx, tx.get(Domain, domain_id), cup)


def stir(tx: Tx) -> None:
    list(islice(filter(None, _troubles(tx)), tx.book.war.frontier.most_a_month))
