"""Walking on a plan: distance costs turns at the party's speed, and it stops at whatever needs the judge."""

from collections.abc import Sequence
from math import ceil

from acks_desktop.campaign.adventure.delves.exploring import Explorers
from acks_desktop.campaign.adventure.delves.turns import log, spend_turns
from acks_desktop.campaign.adventure.world.memory import was_entered
from acks_desktop.campaign.people.parties.adventuring import Cups, leave_encounters
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import Square, edge_between
from acks_desktop.rules.floor_plans.routes import way_to

_HAIR = 1e-9  # so that twelve twelfths make a turn


def walk_to(party: Explorers, goal: Square, cups: Cups) -> bool:
    """Gives whether it got there with nothing to halt it."""
    tx = party.tx
    delve = party.delve
    plan = party.plan
    if goal == delve.square:
        return True
    if tx.value("SELECT id FROM fight WHERE party_id = ?", delve.party_id):
        raise Refusal("The party is in a fight. End it first, on the Combat tab.")
    if goal not in plan.areas:
        raise Refusal("That is solid rock.")
    way = way_to(plan, delve.square, goal, party.seen)
    if way is None:
        raise Refusal("The party knows no way there. Search for a secret door, or right-click to put it there.")
    leg: list[Square] = []
    for before, square in zip([delve.square, *way], way, strict=False):
        door = plan.doors.get(edge_between(before, square))
        if door and door.bars_the_way:
            if _cover(party, leg, cups):
                log(tx, delve, f"A {door.words} bars the way")
            return False
        leg.append(square)
        if party.is_eventful(before, square):
            room = party.room_at(square) if plan.areas[square] != plan.areas[before] else None
            is_on_the_way = bool(room and not was_entered(room) and plan.areas[goal] != room.area)
            if not _cover(party, leg, cups, stops_short=True) or party.arrive(room, cups) or is_on_the_way:
                return False
            leg = []
    return _cover(party, leg, cups)


def _cover(party: Explorers, leg: Sequence[Square], cups: Cups, *, stops_short: bool = False) -> bool:
    """Gives whether it got to the end, having met nothing. If it has not and `stops_short`, the last step waits."""
    tx = party.tx
    delve = party.delve
    if not leg:
        return True
    if not party.able:
        raise Refusal("Nobody in the party is able to walk.")
    slowest = min(party.able, key=lambda each: each.movement.exploration.value)
    speed = slowest.movement.exploration.value
    if speed <= 0:
        advice = " To leave one of the fallen, set Party to None on the Roster." if slowest.who.build.fallen else ""
        raise Refusal(f"{slowest.name} cannot move, with {slowest.movement.load.text}.{advice}")
    cost = party.plan.feet / speed
    light = party.light_feet()
    turns = int(delve.paced + cost * len(leg) + _HAIR)
    steps = len(leg)
    done = 0
    is_met = False
    if turns or delve.interrupted:
        first = delve.turn + delve.interrupted
        is_met = spend_turns(tx, delve, turns, f"Walked at {speed}′ a turn", cups)
        done = delve.turn - first
    else:
        leave_encounters(tx, delve.party_id)
    if is_met or done < turns:
        steps = min(len(leg) - stops_short, max(0, ceil((done - delve.paced) / cost - _HAIR)))
    delve.paced = max(0, delve.paced + cost * steps - done)
    for before, square in zip([delve.square, *leg], leg[:steps], strict=False):
        door = party.plan.doors.get(edge := edge_between(before, square))
        if door and door.state != "open":
            party.change_door(edge, door._replace(state="open"))
    if steps:
        party.stand_on(leg[steps - 1])
        party.look_from(leg[:steps], light)
    return steps == len(leg) and not is_met
