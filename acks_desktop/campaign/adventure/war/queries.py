"""Armies and realms' strength, as the window and the packets show them."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from acks_desktop.campaign.adventure.war import marching, pools, upkeep
from acks_desktop.campaign.adventure.war.captives import ransom_of, ransomer_of
from acks_desktop.campaign.adventure.war.mustering import IN_BATTLE
from acks_desktop.campaign.adventure.war.pools import Pool
from acks_desktop.campaign.adventure.war.sides import WILD, Sides, commander_of, is_players_domain
from acks_desktop.campaign.adventure.war.troops import (
    MEN,
    Troops,
    initiative_of,
    morale_of,
    pace_of,
    troops_of,
)
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import Token
from acks_desktop.campaign.records.ledger.queries import owner_of
from acks_desktop.campaign.records.maps.layers import Fog, code_at
from acks_desktop.campaign.records.maps.placing import hex_of, place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.explain import Unit as Measure
from acks_desktop.core.hexes import Cell
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.campaigning import ARMY_RULE, MUSTER_RULE
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import FogBlock, HexMap
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Army, Captives, Siege, War

ORIGINS = {
    "hired": "Listed troops",
    "garrison": "Flat garrison",
    "realm": "Its vassals' garrisons",
    "levy": "Levy",
    "bandit": "Outlaws",
    "wild": "",
}
_SOURCES = {"garrison": "Garrison of {}", "hired": "Listed in {}", "realm": "Vassals of {}", "levy": "Levy of {}"}
_MOST_NOTICES = 20
_MOST_GOALS = 40


class ListedArmy(NamedTuple):
    id: int
    name: str
    kind: str
    men: int


def armies(view: View) -> list[ListedArmy]:
    query = f"SELECT id, name, kind, (SELECT coalesce(sum({MEN}), 0) FROM unit WHERE army_id = army.id) FROM army"
    return list(map(ListedArmy._make, view.rows(f"{query} ORDER BY id")))


class UnitRow(NamedTuple):
    id: int
    name: str
    source: str
    men: int
    state: str
    figures: Line


@dataclass(frozen=True, slots=True)
class ArmyReport:
    army: Army
    commander: str
    doing: str
    units: list[UnitRow]
    strength: Line
    pace: Line
    food: Line
    morale: Line
    initiative: Line
    wages: Line


def source_of_troops(view: View, troops: Troops) -> str:
    if troops.unit.domain_id:
        name = view.get(Domain, troops.unit.domain_id).name
        return _SOURCES.get(troops.unit.origin, "{}").format(name)
    employer_id = troops.hireling and troops.hireling.employer_id
    return view.get(Character, employer_id).name if employer_id else ""


def _unit_row(view: View, troops: Troops) -> UnitRow:
    day = view.calendar.show_briefly
    state = f"{figure(troops.wounded)} wounded, until {day(troops.unit.healed_day)}" if troops.wounded else ""
    state = f"Joins on {day(troops.unit.joins_day)}" if troops.is_on_the_way else state
    figures = Line(troops.band.name, troops.band.men, Measure.PLAIN, stat_line(troops.band.block, view.book), "Battles")
    return UnitRow(troops.unit.id, troops.band.name, source_of_troops(view, troops), troops.men, state, figures)


def _doing(view: View, army: Army) -> str:
    at = f"At {hex_of(view, army)}" if army.map_id else "On no map"
    if view.value(f"SELECT ? IN ({IN_BATTLE})", army.id):
        return f"{at}, drawn up for battle"
    if siege := view.first(Siege, army_id=army.id):
        return f"{at}, {'besieging' if siege.next_day else 'occupying'} {view.get(Domain, siege.domain_id).name}"
    for col, row, day in view.rows("SELECT col, row, day FROM marchstep WHERE army_id = ? ORDER BY id", army.id)[-1:]:
        goal = view.get(HexMap, army.map_id or 0).number((col, row))
        return f"{at}, marching to {goal}, due on {view.calendar.show_briefly(day)}"
    return f"{at}, behind its walls" if army.kind == "garrison" else at


def _food(view: View, army: Army, men: int) -> Line:
    if army.fed_until is None:
        why = "It eats the stronghold's stores." if army.kind == "garrison" else "It lives off the land."
        return Line("Days of food", 0, Measure.PLAIN, why, ARMY_RULE, word="–")
    week = upkeep.price_of_food(view, army, men, upkeep.days_in(view, 1))
    why = f"A week more costs {week.text}: {week.why} In friendly land it buys more by itself."
    word = "None" if army.hungry_weeks else ""
    return Line("Days of food", upkeep.days_of_food(view, army), Measure.PLAIN, why, ARMY_RULE, word=word)


@marks_house_rules
def army_report(view: View, army_id: int) -> ArmyReport:
    army = view.get(Army, army_id)
    troops = troops_of(view, army_id)
    men = sum(each.men for each in troops)
    commander = commander_of(view, army)
    parts = [
        Line("On its rolls", men, Measure.PLAIN),
        Line("Wounded", -sum(each.wounded for each in troops if not each.is_on_the_way)),
        Line("On their way to it", -sum(each.men for each in troops if each.is_on_the_way)),
    ]
    paid = [
        Line(each.band.name, each.men * each.wage, Measure.MONEY, source_of_troops(view, each))
        for each in troops
        if each.unit.origin in ("garrison", "realm") or (each.hireling and each.hireling.paid)
    ]
    why = "Each is still paid by its own domain or employer, so an army adds only its rations."
    return ArmyReport(
        army=army,
        commander=commander.name if commander else "",
        doing=_doing(view, army),
        units=[_unit_row(view, each) for each in troops],
        strength=tally("Fit to fight", parts, rule=MUSTER_RULE),
        pace=pace_of(view, army),
        food=_food(view, army, men),
        morale=morale_of(view, army),
        initiative=initiative_of(view, army),
        wages=tally("Wages a month", paid, Measure.MONEY, why=why, rule=MUSTER_RULE),
    )


def engines_of(view: View, army: Army) -> str:
    return ", ".join(f"{view.book.combat.engines[key].name} × {number}" for key, number in army.engines.items())


def goals_for(view: View, army: Army) -> dict[Cell, str]:
    """Where it might march: to enemy armies, enemy strongholds, home, and then other armies and named rulers' seats."""
    if army.map_id is None:
        raise Refusal(f"{army.name} is on no map. Put it on one, under More, or have it strike from where it is.")
    sides = Sides(view)
    ranked = [
        (0 if sides.are_enemies(army, each) else 3, place_of(each), each.name)
        for each in view.all(Army, map_id=army.map_id)
        if each.kind != "garrison"
    ]
    query = "SELECT id, name FROM domain WHERE id IN (SELECT attacker_id FROM war UNION SELECT defender_id FROM war"
    query += (
        " UNION SELECT ? UNION SELECT * FROM (SELECT id FROM domain WHERE followed ORDER BY ruler_id IS NULL LIMIT ?))"
    )
    for domain_id, name in view.rows(query, army.domain_id, _MOST_GOALS):
        rank = 1 if sides.invades(army, domain_id) else 2 if domain_id == army.domain_id else 4
        ranked.append((rank, seat_of(view, domain_id), f"The stronghold of {name}"))
    number = view.get(HexMap, army.map_id).number
    goals: dict[Cell, str] = {}
    for _, place, name in sorted(ranked, key=lambda each: each[0]):
        if place and place.map_id == army.map_id and place != place_of(army):
            goals.setdefault(place.cell, f"{name} ({number(place.cell)})")
    return goals


def _is_in_sight(view: View, army: Army) -> bool:
    """Players do not see into the fog, even an army that they know of."""
    cell = (army.col or 0, army.row or 0)
    return not view.for_players or code_at(view, army.map_id or 0, FogBlock, cell) == Fog.EXPLORED


def army_tokens(view: View, map_id: int) -> list[Token]:
    return [
        Token(0, army.name, cell, cell, marching.route_of(view, army.id), "wild" if army.kind in WILD else army.kind)
        for army in view.all(Army, map_id=map_id)
        if _is_in_sight(view, army) and (cell := (army.col or 0, army.row or 0))
    ]


class ArmiesKnown(NamedTuple):
    own: list[ArmyReport]
    sighted: list[str]
    prisoners: list[str]  # whom the player holds
    captured: list[str]  # of the player's own men
    bandits: list[str]  # in the lands of the player's vassals


def _bandits_under(view: View, domain_ids: list[int]) -> list[str]:
    """Another player's are that player's to report."""
    vassals = (each for liege_id in domain_ids for each in view.all(Domain, liege_id=liege_id))
    return [
        f"{figure(men)} in {each.name}"
        for each in vassals
        if (men := pools.outlaws_of(view, each)) and not is_players_domain(view, each.id)
    ]


def armies_of(view: View, domain_ids: list[int], character_ids: list[int]) -> list[Army]:
    hosts = view.all(Army, kind="host", secret=False)
    return [each for each in hosts if each.domain_id in domain_ids or each.commander_id in character_ids]


@marks_house_rules
def armies_known(view: View, domain_ids: list[int], character_ids: list[int]) -> ArmiesKnown:
    """To one player. Of another's army, only the name and the hex."""
    known = ArmiesKnown([], [], [], [], _bandits_under(view, domain_ids))
    for army in view.all(Army):
        if army.kind not in WILD and (army.domain_id in domain_ids or army.commander_id in character_ids):
            known.own.append(army_report(view, army.id))
        elif army.map_id and _is_in_sight(view, army):
            known.sighted.append(f"{army.name}, at {hex_of(view, army)}")
    own_purses = {view.get(Domain, each).purse_id for each in domain_ids}
    own_purses |= {view.get(Character, each).purse_id for each in character_ids}
    for held, row in zip(view.all(Captives), captives(view), strict=True):
        ransom = f" (ransom {gp(row.ransom)})" if row.ransom else ""
        if held.purse_id in own_purses:
            known.prisoners.append(f"{row.who}{f' of {row.home}' if row.home else ''}{ransom}")
        elif row.home and (held.domain_id in domain_ids or held.employer_id in character_ids):
            known.captured.append(f"{row.who}, held by {row.holder}{ransom}")
    return known


class StrengthRow(NamedTuple):
    key: str
    source: str
    what: str
    men: int
    worth: int
    figures: Line


def _pool_row(view: View, pool: Pool) -> StrengthRow:
    source = ORIGINS[pool.origin] if pool.domain_id else "The ruler's own"
    why = {
        "garrison": "Their share of what the flat rate pays for, less any who are in the field or not yet replaced.",
        "levy": f"A man from each of {percent(view.book.war.muster.most_levied)} of the families. "
        "A family whose man is away pays nothing, and morale suffers.",
    }.get(pool.origin, f"At {gp(pool.wage)} a month each.")
    worth = 0 if pool.origin == "levy" else pool.men * pool.wage
    return StrengthRow(
        pool.key, source, pool.name, pool.men, worth, Line(pool.name, pool.men, Measure.PLAIN, why, MUSTER_RULE)
    )


def _vassal_row(view: View, vassal: Domain) -> StrengthRow:
    answer = pools.answer_of(view, vassal)
    parts = [Line(each.name, each.men, Measure.PLAIN, ORIGINS[each.origin].lower()) for each in answer]
    why = f"{percent(view.book.war.muster.call_to_arms)} of the garrison of its realm."
    figures = tally(vassal.name, parts, why=why, rule=MUSTER_RULE)
    what = "Has answered the call" if pools.has_answered(view, vassal) else "On a call to arms"
    worth = sum(each.men * each.wage for each in answer)
    return StrengthRow(f"vassal {vassal.id}", vassal.name, what, figures.value, worth, figures)


class Strength(NamedTuple):
    rows: list[StrengthRow]
    totals: list[Line]


@marks_house_rules
def realm_strength(view: View, domain_id: int) -> Strength:
    own = [_pool_row(view, each) for each in pools.pools_for(view, domain_id, None)]
    vassals = [_vassal_row(view, each) for each in view.all(Domain, liege_id=domain_id)]
    afield = [
        StrengthRow(
            f"army {army.id}",
            army.name,
            "In the field",
            report.strength.parts[0].value,
            report.wages.value,
            report.strength,
        )
        for army in view.all(Army, domain_id=domain_id)
        if army.kind not in WILD and (report := army_report(view, army.id))
    ]
    groups = {"At home": own, "From vassals": vassals, "In the field": afield}
    totals = [
        tally(
            name,
            [Line(f"{each.source}: {each.what.lower()}", each.men, Measure.PLAIN) for each in rows],
            rule=MUSTER_RULE,
        )
        for name, rows in groups.items()
    ]
    return Strength([*own, *vassals, *afield], [*totals, tally("Whole strength", totals, rule=MUSTER_RULE)])


def wars(view: View) -> dict[int, str]:
    return {
        war.id: f"{view.get(Domain, war.attacker_id).name} against {view.get(Domain, war.defender_id).name}"
        for war in view.all(War)
    }


class CaptivesRow(NamedTuple):
    id: int
    who: str
    holder: str
    home: str
    ransom: int | None


def captives(view: View) -> list[CaptivesRow]:
    rows = []
    for each in view.all(Captives):
        home = ransomer_of(view, each)
        who = f"{figure(each.men)} {each.name.lower()}"
        holder = owner_of(view, each.purse_id).name
        rows.append(
            CaptivesRow(each.id, who, holder, home.name if home else "", ransom_of(view, each) if home else None)
        )
    return rows


def rumors(view: View, most: int) -> list[tuple[int, int, str, str]]:
    """The latest first: its id, its day, what was heard, and the truth."""
    return view.rows("SELECT id, day, text, detail FROM event WHERE topic = 'rumors' ORDER BY id DESC LIMIT ?", most)


def standoffs(view: View) -> list[Notice]:
    """Enemies in one hex fight by themselves only when one has marched upon the other."""
    pairs = view.rows(
        "SELECT a.id, b.id FROM army a JOIN army b ON (a.map_id, a.col, a.row) = (b.map_id, b.col, b.row)"
        " WHERE a.id < b.id AND 'garrison' NOT IN (a.kind, b.kind) AND 'host' IN (a.kind, b.kind)"
        " AND NOT EXISTS (SELECT 1 FROM battle WHERE NOT is_over)"
    )
    sides = Sides(view)
    armies = ((view.get(Army, one), view.get(Army, other)) for one, other in pairs)
    facing = ((one, other) for one, other in armies if sides.are_enemies(one, other))
    words = "{} and {} are enemies in one hex, and will not fight until one strikes."
    return [
        Notice(words.format(one.name, in_a_sentence(other.name)), Link(Subject.ARMY, one.id))
        for one, other in islice(facing, _MOST_NOTICES)
    ]


def notices(view: View) -> list[Notice]:
    hungry = view.rows("SELECT id, name FROM army WHERE hungry_weeks AND kind = 'host' LIMIT ?", _MOST_NOTICES)
    leaderless = view.rows(
        "SELECT army.id, army.name FROM army JOIN character ON character.id = commander_id WHERE dead LIMIT ?",
        _MOST_NOTICES,
    )
    return [
        *(Notice(f"{name} has no food, and will desert (Armies).", Link(Subject.ARMY, row)) for row, name in hungry),
        *(Notice(f"The commander of {name} is dead.", Link(Subject.ARMY, row)) for row, name in leaderless),
        *standoffs(view),
    ]
