"""Declaring war, and raising, ordering and disbanding armies."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from acks_desktop.campaign.adventure.war import marching, mustering, plunder, pools, sieges, upkeep
from acks_desktop.campaign.adventure.war.battles import armies_in, at_leisure, battle_of, can_be_drawn_up
from acks_desktop.campaign.adventure.war.sides import (
    WILD,
    Sides,
    is_in_friendly_land,
    is_players_army,
    payer_of,
    tell,
)
from acks_desktop.campaign.adventure.war.troops import head_count, troops_in
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import before_removing
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.land.domains import news
from acks_desktop.campaign.land.domains.realm_actions import add_bond
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.parties.whereabouts import is_away, party_place
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.insets import where_land_is_held
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.placing import Where, place_of, placed
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.lineup import MOST_BANDS, MOST_MEN
from acks_desktop.store.tables.domains import Bond, Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Army, Battle, Siege, Unit, War

MOST_ENGINES = 100


class ArmyChanges(Where, total=False):
    name: str
    commander_id: int | None
    morale: int
    secret: bool


def _tell_realms(tx: Tx, text: str, *domains: Domain) -> None:
    first, *others = (Link(Subject.DOMAIN, each.id) for each in domains)
    lords = [link for each in domains for link in news.realm_of(tx, each)]
    tx.tell("war", text, first, also=dict.fromkeys([*others, *lords]))


def declare_war(tx: Tx, attacker_id: int, defender_id: int) -> int:
    attacker = tx.get(Domain, attacker_id)
    defender = tx.get(Domain, defender_id)
    if attacker_id == defender_id:
        raise Refusal(f"{attacker.name} cannot make war on itself.", field="defender_id")
    if tx.value(
        "SELECT 1 FROM war WHERE attacker_id IN (?1, ?2) AND defender_id IN (?1, ?2)", attacker_id, defender_id
    ):
        raise Refusal(f"{attacker.name} and {defender.name} are already at war.", field="defender_id")
    war = tx.add(War(attacker_id=attacker_id, defender_id=defender_id, since_day=tx.today))
    _tell_realms(tx, f"{attacker.name} went to war with {defender.name}", attacker, defender)
    plunder.mark_the_invaded(tx)
    if defender.liege_id and defender.liege_id not in Sides(tx).line_of(attacker_id):
        liege = tx.get(Domain, defender.liege_id)
        if not Sides(tx).are_at_war(attacker_id, liege.id):
            tx.warn(f"{liege.name}, the liege of {defender.name}, stays out of it until it declares war or strikes.")
    return war.id


def open_hostilities(tx: Tx, army_id: int, domain_id: int | None) -> None:
    """To strike at a domain is to declare war on it."""
    army = tx.get(Army, army_id)
    if army.kind not in WILD and army.domain_id and domain_id and not Sides(tx).are_at_war(army.domain_id, domain_id):
        declare_war(tx, army.domain_id, domain_id)
        tx.warn(f"{tx.get(Domain, army.domain_id).name} is now at war with {tx.get(Domain, domain_id).name}.")


def make_peace(tx: Tx, war_id: int) -> None:
    """Its sieges and occupations end, and its battles that are not yet over are called off."""
    war = tx.get(War, war_id)
    attacker = tx.get(Domain, war.attacker_id)
    defender = tx.get(Domain, war.defender_id)
    before = Sides(tx)
    tx.delete(war)
    after = Sides(tx)

    def are_reconciled(one: int | None, other: int | None) -> bool:
        return before.are_at_war(one, other) and not after.are_at_war(one, other)

    for battle in tx.all(Battle, is_over=False):
        leaders = [armies_in(tx, battle, side)[0] for side in (0, 1)]
        if all(each.kind not in WILD for each in leaders) and are_reconciled(*(each.domain_id for each in leaders)):
            tx.delete(battle)
    for siege in tx.all(Siege):
        army = tx.get(Army, siege.army_id)
        if are_reconciled(army.domain_id, siege.domain_id):
            sieges.lift(tx, army)
    mustering.stand_down(tx)
    _tell_realms(tx, f"{attacker.name} and {defender.name} made peace", attacker, defender)


def _appoint(tx: Tx, army: Army, commander_id: int | None) -> None:
    if commander_id and commander_id != army.commander_id:
        commander = tx.get(Character, commander_id)
        if commander.dead:
            raise Refusal(f"{commander.name} is dead.", field="commander_id")
        if other := tx.first(Army, commander_id=commander_id):
            raise Refusal(f"{commander.name} already commands {in_a_sentence(other.name)}.", field="commander_id")
        if is_away(tx, commander_id):
            tx.warn(
                f"{commander.name} is away travelling, and is taken to command {in_a_sentence(army.name)} all the same."
            )
    army.commander_id = commander_id


def raise_army(
    tx: Tx,
    name: str,
    domain_id: int | None = None,
    commander_id: int | None = None,
    troops: Mapping[str, int] | None = None,
    vassal_ids: Sequence[int] = (),
) -> int:
    """At the domain's seat, or else where the commander's party is. `troops` is as `muster` takes them."""
    if not (domain_id or commander_id):
        raise Refusal("An army needs a domain or a commander to pay for it.", field="commander_id")
    army = Army(name=checked({"name": name}, {"name": clean_name})["name"])
    army.domain_id = tx.get(Domain, domain_id).id if domain_id else None
    _appoint(tx, army, commander_id)
    party_id = tx.get(Character, commander_id).party_id if commander_id else None
    place = seat_of(tx, domain_id) if domain_id else party_place(tx, party_id) if party_id else None
    marching.set_down(tx, tx.add(army), _on_held_land(tx, place))
    army.secret = not is_players_army(tx, army)
    upkeep.feed(tx, army, upkeep.days_in(tx, tx.book.war.armies.weeks_of_food))
    tell(tx, army, f"{army.name} was raised")
    if troops and any(troops.values()):
        muster(tx, army.id, troops)
    call_to_arms(tx, army.id, vassal_ids)
    return army.id


def _on_held_land(tx: Tx, place: Place | None) -> Place | None:
    """A hex of a detail map stands for the one of its parent that it lies in."""
    if place is None:
        return None
    map_id, cells = where_land_is_held(tx, place.map_id, [place.cell])
    return Place(map_id, cells[0]) if cells else place


def _host(tx: Tx, army_id: int) -> Army:
    army = at_leisure(tx, army_id)
    if army.kind != "host":
        raise Refusal(f"{army.name} is not an army in the field, and takes no such order.")
    return army


def _take_in(tx: Tx, army: Army, drafts: Sequence[tuple[pools.Pool, int]]) -> int:
    """They bring food for as long as the army has it. Gives their number."""
    for pool, men in drafts:
        if sieges.is_besieged(tx, pool.domain_id) and pool.domain_id:
            raise Refusal(f"{tx.get(Domain, pool.domain_id).name} is in the enemy's grip, and can send nobody.")
        mustering.enlist(tx, army, pool, men)
    _refuse_too_many(tx, army)
    men = sum(men for _, men in drafts)
    upkeep.pay_for_food(tx, army, men, upkeep.days_of_food(tx, army))
    return men


def _refuse_too_many(tx: Tx, army: Army) -> None:
    if not can_be_drawn_up(tx, [army]):
        raise Refusal(f"An army has at most {MOST_MEN:,} men, in {MOST_BANDS} units. Raise another.")


def muster(tx: Tx, army_id: int, troops: Mapping[str, int]) -> None:
    """So many from each of its pools, by the pool's key."""
    army = _host(tx, army_id)
    offered = {each.key: each for each in pools.pools_for(tx, army.domain_id, army.commander_id)}
    wanted = {key: men for key, men in troops.items() if men}
    if not wanted:
        raise Refusal("Give a number of some troops.")
    for key, men in wanted.items():
        if key not in offered:
            raise Refusal("Those troops are no longer to be had.", field=key)
        checked({key: men}, {key: whole(f"The number of {offered[key].name.lower()}", 0, offered[key].men)})
    men = _take_in(tx, army, [(offered[key], men) for key, men in wanted.items()])
    tell(tx, army, f"{count(men, 'man was', 'men were')} mustered for {in_a_sentence(army.name)}")


def call_to_arms(tx: Tx, army_id: int, vassal_ids: Sequence[int]) -> None:
    """It is a duty, unless it already stands. Each vassal goes on paying its own troops, who leave when it ends."""
    army = _host(tx, army_id)
    for vassal in (tx.get(Domain, each) for each in dict.fromkeys(vassal_ids)):
        if vassal.liege_id is None or vassal.liege_id != army.domain_id:
            raise Refusal(f"{vassal.name} does not hold of the lord of {in_a_sentence(army.name)}.")
        if Sides(tx).are_at_war(vassal.id, army.domain_id):
            raise Refusal(f"{vassal.name} is at war with its liege, and will not answer.")
        if pools.has_answered(tx, vassal):
            raise Refusal(f"{vassal.name} has already answered the call.")
        if not (answer := pools.answer_of(tx, vassal)):
            raise Refusal(f"{vassal.name} has no troops at home to send.")
        if not tx.first(Bond, domain_id=vassal.id, kind="arms"):
            add_bond(tx, vassal.id, "arms")
        men = _take_in(tx, army, [(each, each.men) for each in answer])
        told = (
            f"{vassal.name} answered the call to arms with {count(men, 'man', 'men')}, for {in_a_sentence(army.name)}"
        )
        tell(tx, army, told, also=[Link(Subject.DOMAIN, vassal.id)])


def _end_service(tx: Tx, bond: Bond) -> None:
    """Those who are drawn up for battle stay until they are sent home."""
    if bond.kind != "arms":
        return
    query = "SELECT unit.id FROM unit JOIN army ON army.id = army_id WHERE unit.domain_id = ?1 AND army.domain_id != ?1"
    for (unit_id,) in tx.rows(query, bond.domain_id):
        unit = tx.get(Unit, unit_id)
        if not battle_of(tx, unit.army_id):
            mustering.send_home(tx, tx.get(Army, unit.army_id), troops_in(tx, unit))


def add_monsters(tx: Tx, army_id: int | None, monster: str, number: int, **where: Unpack[Where]) -> int:
    """The judge's own, who cost nothing but their food. With no army, they are a new one that is everyone's enemy."""
    listed = bestiary(tx)
    block = listed[listed.key_of(monster, "monster")]
    checked({"number": number}, {"number": whole("The number", 1, MOST_MEN)})
    army = at_leisure(tx, army_id) if army_id else tx.add(Army(name=mustering.band_of(block), kind="monsters"))
    mustering.enlist_monsters(tx, army, block, number)
    _refuse_too_many(tx, army)
    edit_army(tx, army.id, **where)
    return army.id


def release_unit(tx: Tx, unit_id: int) -> None:
    unit = tx.get(Unit, unit_id)
    army = at_leisure(tx, unit.army_id)
    if army.kind in ("garrison", "bandits"):
        raise Refusal(f"{army.name} is not an army in the field, and takes no such order.")
    troops = troops_in(tx, unit)
    tell(tx, army, f"{figure(troops.men)} {troops.band.name.lower()} left {in_a_sentence(army.name)}")
    mustering.send_home(tx, army, troops)


def transfer_unit(tx: Tx, unit_id: int, army_id: int) -> None:
    """To another army of the same lord in the same hex, which keeps the lesser store of food."""
    unit = tx.get(Unit, unit_id)
    source = _host(tx, unit.army_id)
    army = _host(tx, army_id)
    if army.id == source.id or army.domain_id != source.domain_id or place_of(army) != place_of(source):
        raise Refusal("Troops can pass only to another army of their lord in the same hex.", field="army_id")
    if upkeep.days_of_food(tx, source) < upkeep.days_of_food(tx, army):
        army.fed_until = source.fed_until
        army.hungry_weeks = source.hungry_weeks
    unit.army_id = army.id
    _refuse_too_many(tx, army)


def edit_army(tx: Tx, army_id: int, **changes: Unpack[ArmyChanges]) -> None:
    """`map_id` and `hex` put it there at once."""
    army = tx.get(Army, army_id)
    values: dict[str, Any] = dict(changes)
    if spot := placed(tx, army, values):
        if army.kind == "garrison":
            raise Refusal("A garrison stays at its stronghold.", field="hex")
        sieges.lift(tx, at_leisure(tx, army_id))
        marching.set_down(tx, army, _on_held_land(tx, place_of(army.but(**spot))))
    if "commander_id" in values:
        _appoint(tx, army, values.pop("commander_id"))
    army.sqlmodel_update(checked(values, {"name": clean_name, "morale": whole("Morale", -10, 10), "secret": bool}))


def order_march(tx: Tx, army_id: int, waypoints: Sequence[Cell]) -> None:
    """By the fastest way, to the last of the hexes by way of the others. With none, it halts."""
    army = at_leisure(tx, army_id)
    if army.kind == "garrison":
        raise Refusal(f"{army.name} is shut up behind its walls.")
    route = marching.plan_march(tx, army, waypoints) if waypoints else None
    if route is None or army.map_id is None:
        marching.halt(tx, army_id)
        return
    if not route.steps:
        raise Refusal(f"{army.name} is already there.")
    sieges.lift(tx, army)
    marching.set_out(tx, army, route)
    days = marching.days_of(tx, route)[-1]
    tell(
        tx, army, f"{army.name} set out for {ground_at(tx, army.map_id, waypoints[-1]).name}, {count(days, 'day')} away"
    )
    if army.fed_until is not None and upkeep.days_of_food(tx, army) < days:
        tx.warn(
            f"{army.name} has food for {upkeep.days_of_food(tx, army)} of the {days} days, "
            "and buys more only in friendly land (Armies)."
        )


def buy_rations(tx: Tx, army_id: int, weeks: int) -> None:
    army = _host(tx, army_id)
    checked({"weeks": weeks}, {"weeks": whole("The number of weeks", 1, 52)})
    if payer_of(tx, army) is None:
        raise Refusal(f"{army.name} has no domain and no commander to pay.")
    days = upkeep.days_in(tx, weeks)
    upkeep.pay_for_food(tx, army, head_count(tx, army_id), days)
    upkeep.feed(tx, army, days)


def buy_engines(tx: Tx, army_id: int, engine: str, number: int) -> None:
    """A number below zero abandons them. They slow the army, so a march that is under way is planned afresh."""
    army = _host(tx, army_id)
    owned = army.engines.get(engine, 0)
    engines = tx.book.combat.engines
    checks = {"engine": one_of("an engine", engines), "number": whole("The number", -owned, MOST_ENGINES - owned)}
    checked({"engine": engine, "number": number}, checks)
    if number > 0 and (payer := payer_of(tx, army)):
        times = 1 if is_in_friendly_land(tx, army) else tx.book.war.armies.convoy_times
        cost = number * times * tx.book.equipment[engine].price
        purses.spend(tx, payer.purse_id, payer.name, cost, f"{engines[engine].name} × {number}: {army.name}")
    army.engines = {key: each for key, each in (army.engines | {engine: owned + number}).items() if each}
    if route := marching.route_of(tx, army_id):
        marching.set_out(tx, army, marching.plan_march(tx, army, route))


def disband_army(tx: Tx, army_id: int) -> None:
    army = at_leisure(tx, army_id)
    if army.kind == "garrison":
        raise Refusal(f"{army.name} must hold its walls until the siege is over.")
    sieges.lift(tx, army)
    mustering.disband(tx, army, f"{army.name} was disbanded")


SERVICE_ENDS = before_removing(Bond, _end_service)
