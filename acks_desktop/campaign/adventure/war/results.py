"""What a battle leaves behind it, however it was settled."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from acks_desktop.campaign.adventure.war import lairs, marching, sieges
from acks_desktop.campaign.adventure.war.battles import MET, armies_in, narrate
from acks_desktop.campaign.adventure.war.captives import take_captive
from acks_desktop.campaign.adventure.war.mustering import disband, lose, stand_down
from acks_desktop.campaign.adventure.war.sides import Sides, commander_of, enrich, is_players_army, lords_of
from acks_desktop.campaign.adventure.war.troops import head_count, troops_in
from acks_desktop.campaign.adventure.war.upkeep import try_loyalty
from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.actions import hurt, treat
from acks_desktop.campaign.people.health.queries import living
from acks_desktop.campaign.people.roster.earning import earn
from acks_desktop.campaign.records.journal.mentions import happened_at
from acks_desktop.campaign.records.journal.queries import NOTE
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.core.explain import Line
from acks_desktop.core.explain import Unit as Measure
from acks_desktop.core.money import GP, gp, percent, share
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.war.account import ROUND, abridged, in_a_sentence
from acks_desktop.rules.war.battle import UNDECIDED, Clash
from acks_desktop.rules.war.odds import RULE
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Absence, Army, Battle, BattleUnit, Incident, Siege, Unit


class Losses(NamedTuple):
    dead: int = 0
    wounded: int = 0
    taken: int = 0


class Prevailed(NamedTuple):
    """Announced when raiders have beaten those who came out against them."""

    army_id: int


def units_in(view: View, battle: Battle) -> list[BattleUnit]:
    return view.all(BattleUnit, battle_id=battle.id)


def losses_of(view: View, battle: Battle, clash: Clash) -> dict[int, Losses]:
    """By the id of each of the battle's units. The beaten leave their wounded on the field."""
    winner = int(clash.winner[0])
    counts = zip(
        units_in(view, battle),
        clash.by_band(clash.down).tolist(),
        clash.by_band(clash.prisoners()).tolist(),
        strict=True,
    )
    losses = {}
    for row, down, caught in counts:
        dead = max(row.slain_by_heroes, share(down, view.book.war.aftermath.dead))
        is_beaten = winner not in (UNDECIDED, row.side) and not (battle.is_assault and row.side == 0)
        losses[row.id] = Losses(dead, 0, down - dead + caught) if is_beaten else Losses(dead, down - dead, 0)
    return losses


def _spoils(view: View, beaten: Sequence[BattleUnit]) -> int:
    worth = 0
    for row in beaten:
        wage = view.get(Unit, row.unit_id).wage if row.unit_id else 0
        worth += (row.dead + row.taken) * (wage or row.block["xp"] * GP)
    return share(worth, view.book.war.aftermath.spoils)


def _bury(tx: Tx, row: BattleUnit, captor: Army) -> None:
    """A unit may have dwindled since the battle began, so no more are lost than it has."""
    for men, is_taken in ((row.dead, False), (row.taken, True)):
        if men and (unit := tx.first(Unit, id=row.unit_id)):
            troops = troops_in(tx, unit)
            if lair_id := tx.get(Army, unit.army_id).lair_id:
                how = "Taken on a raid" if is_taken else "Slain on a raid"
                lairs.deplete(tx, lair_id, troops.band.block.name, min(men, troops.men), how)
            if is_taken:
                take_captive(tx, captor, troops, min(men, troops.men))
            else:
                lose(tx, troops, min(men, troops.men))
    if row.wounded and (unit := tx.first(Unit, id=row.unit_id)):
        troops = troops_in(tx, unit)
        unit.wounded = min(troops.men, troops.wounded + row.wounded)
        unit.healed_day = tx.today + tx.book.war.aftermath.heals_in


def _families_lost(view: View, rows: Sequence[BattleUnit]) -> Iterator[tuple[int, str]]:
    """Each levied or outlawed peasant is the head of one."""
    for row in rows:
        unit = view.first(Unit, id=row.unit_id) if row.dead or row.taken else None
        if unit and unit.domain_id and unit.origin in ("levy", "bandit") and not unit.block:
            who = "bandits" if unit.origin == "bandit" else "levy"
            lost = count(min(row.dead + row.taken, unit.men), "family", "families")
            told = f"{view.get(Domain, unit.domain_id).name} loses {lost} with its {who}"
            back = f". Any of the {figure(row.taken)} taken who are set free bring theirs back" if row.taken else ""
            yield unit.domain_id, told + back


def _commanders(view: View, armies: Sequence[Army]) -> list[Character]:
    return [commander for army in armies if (commander := commander_of(view, army))]


def _reward(tx: Tx, battle: Battle, commanders: Sequence[Character], beaten: Sequence[BattleUnit]) -> Iterator[str]:
    """Heroes have had their own XP for those whom they slew."""
    rate = tx.book.war.aftermath.commanders_xp
    worth = sum(max(0, row.dead + row.wounded + row.taken - row.slain_by_heroes) * row.block["xp"] for row in beaten)
    why = f"{percent(rate)} of the {figure(worth)} XP of the defeated, shared among the commanders."
    for commander in commanders:
        base = Line("Victory", share(worth, rate) // len(commanders), Measure.PLAIN, why, RULE)
        if xp := earn(tx, commander.id, base, battle.name):
            yield f"{commander.name} earns {figure(xp)} XP."


def _roll_for_the_fallen(tx: Tx, commanders: Sequence[Character], own: Sequence[BattleUnit]) -> Iterator[int]:
    down = sum(row.dead + row.wounded + row.taken for row in own)
    chance = share(100 * down // sum(row.men for row in own), tx.book.war.aftermath.risk)
    for commander in commanders if chance else ():
        cup = tx.free_cup()
        falls = cup.roll(100) <= chance
        told = f"{commander.name}, at {chance}%, {'is struck down' if falls else 'comes through the battle'}"
        tx.log_roll(cup, told, Link(Subject.CHARACTER, commander.id))
        if falls:
            yield commander.id


def _strike_down(tx: Tx, battle: Battle, commander: Character, real: Sequence[int]) -> str:
    """One who was already down is past further harm."""
    points = living(tx, commander.id).hp
    if points <= 0:
        return f"{commander.name} is carried from the field."
    warnings = list(tx.outcome.warnings)
    hurt(tx, commander.id, points, battle.name)
    tx.outcome.warnings[:] = warnings  # which would ask for the treatment that follows
    told = f"{commander.name} is struck down. {treat(tx, commander.id, tx.book.war.aftermath.treated, real)}"
    tx.warn(told)
    return told


def _toll(name: str, own: Sequence[BattleUnit]) -> str:
    dead, wounded, taken = (figure(sum(getattr(row, each) for row in own)) for each in Losses._fields)
    return f"{name} lost {dead} dead, {wounded} wounded and {taken} taken, of {figure(sum(row.men for row in own))}"


def _scatter(tx: Tx, army: Army) -> None:
    """Beaten bandits lie low until the month is out."""
    until_day = tx.calendar.first_day(tx.settings.open_month + 1)
    for unit in tx.all(Unit, army_id=army.id, origin="bandit"):
        source = unit.model_dump(include={"origin", "domain_id", "kind", "men", "wage"})
        tx.add(Absence(until_day=until_day, **source))
    tx.delete(army)


def _give_way(tx: Tx, battle: Battle, army: Army, has_bled: bool) -> None:
    """Raiders from the frontier flee for good. The judge's own monsters fall back as an army does."""
    army_id = army.id
    if army.kind == "bandits" or tx.first(Incident, army_id=army_id):
        narrate(battle, f"{army.name} scatters.")
        _scatter(tx, army)
    elif army.kind != "garrison":
        if has_bled:
            try_loyalty(tx, army, "defeat")
        if not battle.is_assault and tx.first(Army, id=army_id):
            name = army.name
            marching.retreat(tx, army)
            fate = "falls back" if tx.first(Army, id=army_id) else "takes refuge behind its walls"
            narrate(battle, f"{name} {fate}.")


def _move_on(tx: Tx, battle: Battle, hosts: Sequence[Sequence[Army]], has_bled: bool) -> None:
    """After a drawn battle it is the attackers who leave, unless they have walls or siege lines to go back to."""
    ids = [[army.id for army in armies] for armies in hosts]
    if battle.is_assault and battle.winner == 0 and (siege := tx.first(Siege, domain_id=hosts[1][0].domain_id)):
        sieges.fall(tx, siege, "by storm")
    for army_id in ids[0] + ids[1]:
        if (army := tx.first(Army, id=army_id)) and army.kind != "garrison" and not head_count(tx, army_id):
            sieges.lift(tx, army)
            disband(tx, army, f"{army.name} is no more")
    for army_id in ids[1 if battle.winner == 0 else 0]:
        if army := tx.first(Army, id=army_id):
            _give_way(tx, battle, army, has_bled and battle.winner is not None)
    stand_down(tx)
    victor = tx.first(Army, id=ids[0][0]) if battle.winner == 0 else None
    for army_id in ids[0 if battle.winner == 0 else 1]:
        if route := marching.route_of(tx, army_id):
            army = tx.get(Army, army_id)
            marching.march_on(tx, army, route)
            narrate(battle, f"{army.name} marches on.")
    if victor and not marching.opponent_of(tx, victor) and not marching.route_of(tx, victor.id):
        marching.invest(tx, victor, Sides(tx))
    for army_id in ids[battle.winner] if battle.winner is not None else ():
        if tx.first(Incident, army_id=army_id):
            tx.announce(Prevailed(army_id))


def conclude(
    tx: Tx,
    battle: Battle,
    winner: int | None,
    losses: Mapping[int, Losses],
    *,
    spoils: int | None = None,
    fallen: Collection[int] | None = None,
    real: Sequence[int] = (),
) -> None:
    """Spoils and falls that are not given are worked out. `real` is for the first commander to fall."""
    hosts = [armies_in(tx, battle, side) for side in (0, 1)]
    rows = units_in(tx, battle)
    for row in rows:
        row.sqlmodel_update(losses.get(row.id, Losses())._asdict())
    sides = [[row for row in rows if row.side == side] for side in (0, 1)]
    verdict = "Neither side holds the field." if winner is None else f"{battle.sides[winner]} holds the field."
    tolls = list(map(_toll, battle.sides, sides))
    told = [verdict, *(f"{each}." for each in tolls)]
    readers = dict.fromkeys(link for armies in hosts for army in armies for link in lords_of(army))
    is_players = any(is_players_army(tx, army) for armies in hosts for army in armies)
    places = {place_of(army) for armies in hosts for army in armies if army.kind != "garrison"}
    if winner is not None:
        gold = _spoils(tx, sides[1 - winner]) if spoils is None else spoils
        for army in hosts[1 - winner]:
            gold += army.loot
            army.loot = 0
        enrich(tx, hosts[winner][0], gold, f"Spoils: {battle.name}")
        told += [f"The spoils come to {gp(gold)}."] if gold else []
        told += _reward(tx, battle, _commanders(tx, hosts[winner]), sides[1 - winner])
    for armies, own in zip(hosts, sides, strict=True):
        commanders = _commanders(tx, armies)
        struck = list(_roll_for_the_fallen(tx, commanders, own)) if fallen is None else fallen
        for commander in (each for each in commanders if each.id in struck):
            told.append(_strike_down(tx, battle, commander, real))
            real = ()
    bereaved = list(_families_lost(tx, rows))
    for row in rows:
        _bury(tx, row, hosts[1 - row.side][0])
    battle.sqlmodel_update({"winner": winner, "is_over": True, "state": {}, "fight_id": None})
    narrate(battle, " ".join(told))
    decisions.withdraw(tx, MET, battle.id)
    news = ". ".join([f"{battle.name}: {in_a_sentence(verdict).removesuffix('.')}", *tolls])
    link = Link(Subject.BATTLE, battle.id)
    written = tx.tell("war", news, link, battle.account, also=readers)
    happened_at(tx, written, filter(None, places))
    if is_players and (rounds := [each for each in battle.account.splitlines() if each.startswith(ROUND)]):
        tx.tell(NOTE, f"How it went: {in_a_sentence(battle.name)}", link, abridged(rounds), also=readers)
    for domain_id, loss in bereaved:
        tx.tell("war", loss, Link(Subject.DOMAIN, domain_id))
        narrate(battle, f"{loss}.")
    _move_on(tx, battle, hosts, has_bled=any(map(any, losses.values())))
