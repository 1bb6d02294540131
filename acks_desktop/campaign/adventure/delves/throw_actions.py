"""Doors, listening, searching and traps. The judge throws in secret, with each character's own figure.

On a plan they are tried where the party stands, or at a `door` to which it first walks, and their results take effect.
"""

from collections.abc import Sequence
from typing import get_args

from acks_desktop.campaign.adventure.delves import findings
from acks_desktop.campaign.adventure.delves.exploring import Explorers, doors_at
from acks_desktop.campaign.adventure.delves.queries import TASKS, door_throw
from acks_desktop.campaign.adventure.delves.turns import delve_of, log, spend_turns
from acks_desktop.campaign.adventure.delves.walking import walk_to
from acks_desktop.campaign.adventure.encounters.actions import MODIFIER
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups
from acks_desktop.campaign.people.parties.company import Fellow, company_of
from acks_desktop.campaign.people.parties.marching import marching_order, removes_traps
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, divide_up, signed
from acks_desktop.rules.floor_plans.plan import CORRIDOR, DoorState, Edge, beside
from acks_desktop.rules.floor_plans.routes import way_to
from acks_desktop.rules.roster.throws import succeeds
from acks_desktop.store.tables.delves import Delve


def _chosen(tx: Tx, party_id: int, character_ids: Sequence[int]) -> list[Fellow]:
    """In marching order. Everyone who is up, if nobody is named."""
    order = marching_order(tx, company_of(tx, party_id))
    chosen = [each for each in order if each.is_up and (not character_ids or each.id in character_ids)]
    if not chosen:
        raise Refusal("Nobody who is chosen is able to try.")
    return chosen


def _throwers(tx: Tx, party_id: int, task: str, character_ids: Sequence[int]) -> list[Fellow]:
    kind = TASKS[task]
    chosen = _chosen(tx, party_id, character_ids)
    if kind.is_for_the_front and not character_ids:
        rules = tx.book.travel.dungeon
        chosen = chosen[: rules.listening_ranks * rules.abreast]
    able = [each for each in chosen if (removes_traps(each) if task == "remove_traps" else task in each.throws)]
    if not able:
        raise Refusal(f"Nobody who is chosen can {kind.name.lower()}.")
    return able


def _reaches(party: Explorers | None, door: Edge | None) -> bool:
    """It walks to the nearer side of the door. Gives whether nothing halted it."""
    if party is None or door is None:
        return True
    ways = {side: way_to(party.plan, party.delve.square, side, party.seen) for side in door}
    known = {side: len(way) for side, way in ways.items() if way is not None}
    return walk_to(party, min(known, key=known.__getitem__, default=door[0]), Cups(party.tx, NO_FACES))


def _door_at_hand(party: Explorers, door: Edge | None, *states: str) -> Edge:
    """The one that is meant, or else one beside the party: first, one that is in any of these states."""
    near = {edge: each for edge, each in doors_at(party.plan, party.delve.square).items() if not each.is_hidden}
    shut = [edge for edge, each in near.items() if each.kind != "opening" and door in (edge, None)]
    if not shut:
        raise Refusal("The party is at no door. Walk up to one, or right-click it.")
    return min(shut, key=lambda edge: near[edge].state not in states)


def _throw(tx: Tx, fellow: Fellow, task: str, modifier: int, cup: Cup) -> tuple[bool, str]:
    face = cup.roll(20)
    throw = fellow.throws["find_traps" if task == "remove_traps" else task]
    told = f"{fellow.name}: {face}{f' {signed(modifier)}' if modifier else ''} against {throw.text}"
    return succeeds(throw, face, modifier, tx.book.rulings), told


def _fresh_at_a_named_spot(delve: Delve, chosen: Sequence[Fellow], task: str, spot: str) -> list[Fellow]:
    marks = {each.id: f"{task}/{each.id}/{delve.level}/{fold(spot)}" for each in chosen}
    fresh = [each for each in chosen if not spot or marks[each.id] not in delve.tried]
    if spot:
        delve.tried = list(dict.fromkeys([*delve.tried, *marks.values()]))
    return fresh


def attempt(
    tx: Tx,
    party_id: int,
    task: str,
    character_ids: Sequence[int] = (),
    spot: str = "",
    modifier: int = 0,
    real: Sequence[int] = (),
    door: Edge | None = None,
) -> bool:
    """Each has one chance at a spot, but for those whom the judge names. Gives whether something was met."""
    checked({"task": task, "modifier": modifier}, {"task": one_of("a task", TASKS), "modifier": MODIFIER})
    delve = delve_of(tx, party_id)
    kind = TASKS[task]
    spot = line(spot)
    party = None if spot else Explorers.of(tx, delve)
    if not _reaches(party, door):
        return False
    chosen = _throwers(tx, party_id, task, character_ids)
    if party:
        door = _door_at_hand(party, door, "locked") if task == "open_locks" else door
        sought = findings.SOUGHT[task](party, door)
        fresh = [each for each in chosen if party.take_chance(each, task, sought.spot)]
    else:
        fresh = _fresh_at_a_named_spot(delve, chosen, task, spot)
    if again := [each.name for each in chosen if each not in fresh]:
        told = f"Each has only one chance at a spot, and these have had it: {', '.join(again)} ({kind.rule})."
        if character_ids:
            tx.warn(told)
        elif not fresh:
            raise Refusal(f"{told} Select them, to allow another.")
    cup = tx.free_cup(real)
    results = {each.name: _throw(tx, each, task, modifier, cup) for each in (chosen if character_ids else fresh)}
    winners = [name for name, (has_won, _) in results.items() if has_won]
    told = f"{kind.done}{f' at {spot}' if spot else ''}. {', '.join(winners) or 'Nobody'} succeeded"
    if party:
        told += sought.take_effect(bool(winners), chosen)
    throws = [account for _, account in results.values()]
    if kind.takes_a_turn:
        return spend_turns(tx, delve, 1, told, Cups(tx, NO_FACES), detail=throws)
    log(tx, delve, told, *throws)
    return False


def search_walls(
    tx: Tx, party_id: int, character_ids: Sequence[int] = (), modifier: int = 0, real: Sequence[int] = ()
) -> bool:
    """The searchers share the walls of the room, at a turn for each 10 feet. Gives whether something was met."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    delve = delve_of(tx, party_id)
    party = Explorers.of(tx, delve)
    area = party.plan.areas[delve.square] if party else CORRIDOR
    if party is None or area == CORRIDOR:
        raise Refusal("The party is in no room of a plan.")
    plan = party.plan
    chosen = _throwers(tx, party_id, "secret_doors", character_ids)
    rim = [square for square in plan.rooms()[area] if any(plan.areas.get(each) != area for each in beside(square))]
    a_turn = len(chosen) * max(1, tx.book.travel.dungeon.searched_feet // plan.feet)
    turns = divide_up(len(rim), a_turn)
    first = delve.turn + delve.interrupted
    is_met = spend_turns(tx, delve, turns, f"Searched the walls, for {count(turns, 'turn')}", Cups(tx, NO_FACES))
    searched = rim[: (delve.turn - first) * a_turn]
    cup = tx.free_cup(real)
    found = 0
    for place, square in enumerate(searched):
        for edge, door in doors_at(plan, square).items():
            in_turn = chosen[place % len(chosen) :] + chosen if door.is_hidden else []
            if who := next((each for each in in_turn if party.take_chance(each, "secret_doors", str(square))), None):
                has_won, account = _throw(tx, who, "secret_doors", modifier, cup)
                log(tx, delve, f"{who.name} {'found' if has_won else 'missed'} a secret door", account)
                party.change_door(edge, door._replace(is_found=has_won))
                found += has_won
    cut_short = "The search was cut short. " if len(searched) < len(rim) else ""
    log(tx, delve, f"{cut_short}They found {count(found, 'secret door') if found else 'nothing'}")
    return is_met


def force_door(
    tx: Tx,
    party_id: int,
    character_ids: Sequence[int] = (),
    modifier: int = 0,
    real: Sequence[int] = (),
    door: Edge | None = None,
) -> None:
    """The front rank, or the best two of those chosen. It takes a round, and may be tried again."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    delve = delve_of(tx, party_id)
    party = Explorers.of(tx, delve)
    if not _reaches(party, door):
        return
    edge = party and _door_at_hand(party, door, "stuck")
    if party and edge and party.plan.doors[edge].state == "locked":
        raise Refusal("It is locked, not stuck. Pick the lock, batter it down, or open it with its key.")
    chosen = _chosen(tx, party_id, character_ids)
    throw = door_throw(tx, chosen if character_ids else chosen[: tx.book.travel.dungeon.abreast])
    face = tx.free_cup(real).roll(20)
    opens = face > 1 and face + modifier >= throw.value
    rolled = f"{face} {signed(modifier)}" if modifier else str(face)
    rolled += f" against {throw.text}"
    if face == 1:
        rolled += "; a 1 always fails"
    told = f"{throw.label} {'forced the door' if opens else 'failed to force the door'}"
    log(tx, delve, told, rolled, throw.account())
    if party and edge and opens:
        findings.throw_open(party, edge)


def batter_door(tx: Tx, party_id: int, kind: str = "standard", door: Edge | None = None) -> bool:
    """With an axe. Gives whether something was met, which interrupts the work."""
    delve = delve_of(tx, party_id)
    doors = tx.book.travel.dungeon.battering
    turns = doors[one_of("a kind of door", doors)(kind)]
    party = Explorers.of(tx, delve)
    if not _reaches(party, door):
        return False
    edge = party and _door_at_hand(party, door, "locked", "stuck")
    if not any("axe" in gear.key and gear.place != "stored" for gear in company_of(tx, party_id).gear):
        tx.warn("Nobody has an axe to batter a door with (Doors).")
    last = delve.turn + delve.interrupted + turns
    is_met = spend_turns(tx, delve, turns, f"Battered at a {kind} door", Cups(tx, NO_FACES))
    if party and edge and delve.turn == last:
        findings.throw_open(party, edge)
        log(tx, delve, "The door gave way")
    return is_met


def work_door(tx: Tx, party_id: int, state: DoorState, door: Edge | None = None) -> None:
    """With no throw: it is opened with its key or by magic, shut, spiked or locked. A secret one is then known."""
    checked({"state": state}, {"state": one_of("the state of a door", get_args(DoorState))})
    delve = delve_of(tx, party_id)
    party = Explorers.of(tx, delve)
    if party is None:
        raise Refusal("The party is on no plan.")
    edge = door if door in party.plan.doors else _door_at_hand(party, None)
    party.change_door(edge, party.plan.doors[edge]._replace(state=state, is_found=party.plan.doors[edge].is_secret))
    party.look_from([delve.square])
    log(tx, delve, f"A door is now {state}")


def risk_trap(tx: Tx, party_id: int, character_ids: Sequence[int] = (), real: Sequence[int] = ()) -> None:
    """Those chosen, or else the first in the order, do what could set off the trap that is here.

    The real dice are one for each of them, and then those of the trap itself.
    """
    delve = delve_of(tx, party_id)
    party = Explorers.of(tx, delve)
    if party and (traps := findings.traps_near(party)):
        chosen = _chosen(tx, party_id, character_ids)[: len(character_ids) or 1]
        party.risk(traps[0], chosen, tx.free_cup(real[: len(chosen)]), tx.hand(real[len(chosen) :]))
        return
    face = tx.free_cup(real).roll(6)
    springs = tx.book.travel.dungeon.trap_springs
    told = "The trap springs" if face <= springs else "The trap does not spring"
    log(tx, delve, told, f"{face} on 1d6; it springs on {springs} or less")
