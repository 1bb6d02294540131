"""Drawing armies up for battle, and reading a battle that has begun."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.war.mustering import IN_BATTLE
from acks_desktop.campaign.adventure.war.sides import Sides, is_players_army, lords_of, tell
from acks_desktop.campaign.adventure.war.troops import fit_to_fight, head_count, initiative_of, morale_of, troops_of
from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.war import campaigning
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.battle import Clash
from acks_desktop.rules.war.lineup import MOST_BANDS, MOST_MEN, Host, Lineup, open_ground
from acks_desktop.rules.war.troops import Band
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army, Battle, BattleUnit, MarchStep, Siege

MET = "armies met"
_OPEN_GROUND = "plains"


def battle_of(view: View, army_id: int) -> Battle | None:
    query = "SELECT battle_id FROM battleunit JOIN battle ON battle.id = battle_id WHERE army_id = ? AND NOT is_over"
    battle_id = view.value(query, army_id)
    return view.get(Battle, battle_id) if battle_id else None


def at_leisure(view: View, army_id: int) -> Army:
    army = view.get(Army, army_id)
    if battle := battle_of(view, army_id):
        raise Refusal(f"{army.name} is drawn up for battle. Settle “{battle.name}” first.")
    return army


def armies_in(view: View, battle: Battle, side: int) -> list[Army]:
    """The one that leads the side comes first."""
    ids = dict.fromkeys(each.army_id for each in view.all(BattleUnit, battle_id=battle.id, side=side))
    return [view.get(Army, each) for each in ids if each]


def _band(row: BattleUnit) -> Band:
    return Band(row.name, Monster.model_validate(row.block), row.men, row.are_archers, row.are_mounted)


def lineup_of(view: View, battle: Battle) -> Lineup:
    hosts = []
    for side, name in enumerate(battle.sides):
        leader = armies_in(view, battle, side)[0]
        walls = view.book.war.sieges.walls_morale if battle.is_assault and side else 0
        morale = morale_of(view, leader).value + battle.heartened[side] + walls
        bands = list(map(_band, view.all(BattleUnit, battle_id=battle.id, side=side)))
        hosts.append(Host(name, bands, morale, initiative_of(view, leader).value))
    sighting = battle.sighting if battle.sighting in view.book.maps.distance else _OPEN_GROUND
    ground = open_ground(sighting, view.book)._replace(
        frontage=battle.frontage, cover=battle.cover, is_walled=battle.is_assault
    )
    return Lineup(hosts, ground, view.book, battle.state.get("sizes", ()))


def resume(tx: Tx, battle: Battle, cup: Cup | None = None) -> Clash:
    clash = Clash(lineup_of(tx, battle), 1, list(tx.free_key()), cup)
    if battle.state:
        clash.restore(battle.state)
    return clash


def can_be_drawn_up(view: View, armies: Sequence[Army]) -> bool:
    units = sum(view.value("SELECT count(*) FROM unit WHERE army_id = ?", each.id) for each in armies)
    return units <= MOST_BANDS and sum(head_count(view, each.id) for each in armies) <= MOST_MEN


def _with_allies(view: View, army: Army, enemy: Army, *, may_sally: bool) -> list[Army]:
    """Whoever else in the hex is that enemy's enemy, and is free to fight, as far as a side has room."""
    if army.map_id is None:
        return [army]
    sides = Sides(view)
    busy = {row for (row,) in view.rows(IN_BATTLE)} | {army.id, enemy.id}
    host = [army]
    for each in view.all(Army, map_id=army.map_id, col=army.col, row=army.row):
        is_free = each.id not in busy and (may_sally or each.kind != "garrison")
        is_ally = sides.are_enemies(each, enemy) and not sides.are_enemies(each, army)
        if is_free and is_ally and can_be_drawn_up(view, [*host, each]):
            host.append(each)
    return host


def _draw_up(tx: Tx, battle: Battle, hosts: Sequence[Sequence[Army]]) -> None:
    is_seen = any(is_players_army(tx, army) for armies in hosts for army in armies)
    for side, armies in enumerate(hosts):
        for army in armies:
            army.secret = army.secret and not is_seen
            tx.delete_where(MarchStep, "army_id = ?", army.id)
            for troops in (each for each in troops_of(tx, army.id) if each.band.men):
                band = troops.band._asdict()
                band["block"] = troops.band.block.model_dump(mode="json", exclude_defaults=True)
                tx.add(BattleUnit(battle_id=battle.id, side=side, army_id=army.id, unit_id=troops.unit.id, **band))


def join_battle(tx: Tx, attacker: Army, defender: Army, assault: Siege | None = None) -> Battle:
    """It is fought tomorrow, unless the judge settles it first."""
    for army in (attacker, defender):
        if not fit_to_fight(tx, army.id):
            raise Refusal(f"{army.name} has nobody who is fit to fight.")
    place = place_of(defender if defender.kind != "garrison" else attacker) or place_of(attacker)
    ground = ground_at(tx, *place) if place else None
    sighting = ground.terrain.distance if ground else _OPEN_GROUND
    battle = Battle(
        name=f"The battle at {ground.name}" if ground else f"{attacker.name} against {in_a_sentence(defender.name)}",
        day=tx.today,
        sides=[attacker.name, defender.name],
        sighting=sighting,
        frontage=open_ground(sighting, tx.book).frontage,
        heartened=[0, 0],
    )
    if assault:
        rules = tx.book.war.sieges
        breaches = campaigning.breaches(assault.walls, assault.damage, rules)
        battle.name = f"The assault on {tx.get(Domain, assault.domain_id).name}"
        battle.sighting = _OPEN_GROUND
        battle.is_assault = True
        if assault.walls:
            battle.frontage = rules.ladders + breaches * rules.men_a_breach
            battle.cover = rules.breached_cover if breaches else rules.cover
    attackers = _with_allies(tx, attacker, defender, may_sally=not assault)
    defenders = [defender] if assault else _with_allies(tx, defender, attacker, may_sally=True)
    _draw_up(tx, tx.add(battle), [attackers, [each for each in defenders if each not in attackers]])
    battle.state = resume(tx, battle).saved()
    told = f"{battle.name}: {in_a_sentence(attacker.name)} faces {in_a_sentence(defender.name)}"
    tell(tx, attacker, told, also=lords_of(defender))
    decisions.ask(tx, MET, battle.id, f"{told}.", days=1)
    return battle


def call_off(tx: Tx, army: Army) -> None:
    """A battle cannot go on without one of its armies."""
    if battle := battle_of(tx, army.id):
        tx.delete(battle)


def narrate(battle: Battle, *paragraphs: str) -> None:
    battle.account = "\n".join(filter(None, [battle.account, *paragraphs]))
