"""What a throw is made at on a plan, and what comes of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from acks_desktop.campaign.adventure.delves.exploring import Explorers, SetTrap, doors_at, traps_at
from acks_desktop.campaign.adventure.world.memory import HEARD, remember
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.people.parties.company import Fellow
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import Edge
from acks_desktop.rules.world.traps import trap_in
from acks_desktop.store.tables.world import Room

_SILENT = {"undead", "construct", "ooze"}


class Sought(NamedTuple):
    spot: str  # at which each has one chance
    take_effect: Callable[[bool, Sequence[Fellow]], str]  # given whether any succeeded; it ends the line of the log


def throw_open(party: Explorers, edge: Edge) -> None:
    party.change_door(edge, party.plan.doors[edge]._replace(state="open"))
    party.look_from([party.delve.square])


def traps_near(party: Explorers) -> list[SetTrap]:
    """Under the party or one step ahead of it, even through a door."""
    here = party.delve.square
    ahead = [other for other, door in party.plan.ways_from(here) if not (door and door.is_hidden)]
    found = (
        trap for square in (here, *ahead) for trap in traps_at(party.tx, party.plan, square, party.room_at(square))
    )
    return list({trap.spot: trap for trap in found}.values())


def _makes_noise(room: Room) -> bool:
    meeting = None if room.cleared else stock_of(room).meeting
    if meeting is None or meeting.group is None:
        return meeting is not None
    return any(not (each.monster and _SILENT & set(each.monster.types)) for each in meeting.group.members)


def _noises(party: Explorers, door: Edge | None) -> Sought:
    here = party.delve.square
    edges = [door] if door else list(doors_at(party.plan, here))
    rooms = [room for edge in edges if (room := party.room_at(edge[edge[0] == here]))]

    def take_effect(has_won: bool, _: Sequence[Fellow]) -> str:
        noisy = list(filter(_makes_noise, rooms))
        for room in noisy if has_won else ():
            remember(party.tx, room, HEARD)
        heard = [f"{room.monsters}, in room {room.number}" for room in noisy]
        return f", and heard {'; '.join(heard) or 'nothing'}" if has_won else ""

    return Sought(str(edges[0] if edges else here), take_effect)


def _secret_doors(party: Explorers, _: Edge | None) -> Sought:
    hidden = {edge: door for edge, door in doors_at(party.plan, party.delve.square).items() if door.is_hidden}

    def take_effect(has_won: bool, _: Sequence[Fellow]) -> str:
        for edge, door in hidden.items() if has_won else ():
            party.change_door(edge, door._replace(is_found=True))
        return f", and found {'a secret door' if hidden else 'none'}" if has_won else ""

    return Sought(str(party.delve.square), take_effect)


def _traps(party: Explorers, _: Edge | None) -> Sought:
    hidden = [each for each in traps_near(party) if each.state != "found"]

    def take_effect(has_won: bool, _: Sequence[Fellow]) -> str:
        for trap in hidden if has_won else ():
            party.change_trap(trap, "found")
        return f", and found {', '.join(each.name.lower() for each in hidden) or 'none'}" if has_won else ""

    return Sought(hidden[0].spot if hidden else str(party.delve.square), take_effect)


def _found_trap(party: Explorers, _: Edge | None) -> Sought:
    trap = next((each for each in traps_near(party) if each.state == "found"), None)
    if trap is None:
        raise Refusal("No trap has been found here. It must be found before it is removed.")

    def take_effect(has_won: bool, _: Sequence[Fellow]) -> str:
        if has_won:
            party.change_trap(trap, "disarmed")
        return ", and disarmed it" if has_won else ""

    return Sought(trap.spot, take_effect)


def _lock(party: Explorers, door: Edge | None) -> Sought:
    if door is None or party.plan.doors[door].state != "locked":
        raise Refusal("That door is not locked.")

    def take_effect(has_won: bool, pickers: Sequence[Fellow]) -> str:
        for trap in traps_near(party):
            if trap.state != "found" and (kind := trap_in(trap.text, party.tx.book)) and kind.in_a_lock:
                party.risk(trap, pickers, party.tx.free_cup())
        if has_won:
            throw_open(party, door)
        return ", and opened it" if has_won else ""

    return Sought(str(door), take_effect)


SOUGHT: dict[str, Callable[[Explorers, Edge | None], Sought]] = {
    "hear_noise": _noises,
    "secret_doors": _secret_doors,
    "notice_secret_doors": _secret_doors,
    "find_traps": _traps,
    "remove_traps": _found_trap,
    "open_locks": _lock,
}
