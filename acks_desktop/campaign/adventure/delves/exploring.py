"""A party on a floor plan: what it sees, and what it finds where it arrives."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from acks_desktop.campaign.adventure.casting.staging import befall
from acks_desktop.campaign.adventure.delves.trap_actions import spring_trap
from acks_desktop.campaign.adventure.delves.turns import log
from acks_desktop.campaign.adventure.encounters.rolling import fill_purses, keep, scene_for
from acks_desktop.campaign.adventure.floor_plans.keeping import (
    plan_of,
    save_plan,
    saved_floor,
    seen_on,
    set_door_of,
    set_seen,
)
from acks_desktop.campaign.adventure.world.lairs import hoard_in
from acks_desktop.campaign.adventure.world.memory import ENTERED, clear_if_bare, has_a_trap, remember, was_entered
from acks_desktop.campaign.adventure.world.rooms import depth_of, stock_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.actions import HoardChanged
from acks_desktop.campaign.people.effects.queries import lights_of
from acks_desktop.campaign.people.effects.resolving import Use
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups
from acks_desktop.campaign.people.parties.company import Fellow, company_of
from acks_desktop.campaign.people.parties.marching import marching_order, removes_traps
from acks_desktop.core.dice import Cup, Hand
from acks_desktop.rules.floor_plans.plan import (
    CORRIDOR,
    Bounds,
    Door,
    Edge,
    FeatureKind,
    FloorPlan,
    Square,
    edge_between,
)
from acks_desktop.rules.floor_plans.routes import in_sight
from acks_desktop.rules.roster.throws import succeeds
from acks_desktop.rules.tables.amounts import HIGHEST_LEVEL
from acks_desktop.rules.world.traps import caught_by, is_armed, own_trap, trap_ability, trap_in, trap_name
from acks_desktop.store.tables.delves import Delve, SpentChance
from acks_desktop.store.tables.floor_plans import Floor
from acks_desktop.store.tables.world import Locale, Room

_BETTER_WITH_LEVELS = ("open_locks", "remove_traps", "find_traps")


class SetTrap(NamedTuple):
    """A room's, or else one square's."""

    text: str
    state: str
    room: Room | None = None
    square: Square = (0, 0)

    @property
    def spot(self) -> str:
        return f"area {self.room.area}" if self.room else str(self.square)

    @property
    def name(self) -> str:
        return trap_name(self.text)


def traps_at(view: View, plan: FloorPlan, square: Square, room: Room | None) -> list[SetTrap]:
    """Those that are still armed."""
    found = []
    if (feature := plan.features.get(square)) and feature.kind == "trap":
        found.append(SetTrap(feature.text, feature.state, square=square))
    if room and has_a_trap(room, view.book):
        found.append(SetTrap(room.feature, room.trap_state, room))
    return [each for each in found if is_armed(each.state)]


def doors_at(plan: FloorPlan, square: Square) -> dict[Edge, Door]:
    return {edge_between(square, other): door for other, door in plan.ways_from(square) if door}


class Explorers:
    """A party that is on a plan, for the length of one step."""

    def __init__(self, tx: Tx, delve: Delve, floor: Floor) -> None:
        self.tx = tx
        self.delve = delve
        self.floor = floor
        self.plan = plan_of(tx, floor)
        self.seen = seen_on(tx, floor)
        query = "SELECT area, id FROM room WHERE locale_id = ? AND level = ? AND area > 0"
        self._room_ids = dict(tx.rows_again(query, floor.locale_id, floor.level))

    @classmethod
    def of(cls, tx: Tx, delve: Delve) -> "Explorers | None":
        """None if it is on no plan, or if the floor has been filled in under it."""
        party = cls(tx, delve, tx.get(Floor, delve.floor_id)) if delve.floor_id else None
        return party if party and delve.square in party.plan.areas else None

    @cached_property
    def order(self) -> list[Fellow]:
        return marching_order(self.tx, company_of(self.tx, self.delve.party_id))

    @property
    def able(self) -> list[Fellow]:
        return [each for each in self.order if each.is_up]

    def room_at(self, square: Square) -> Room | None:
        room_id = self._room_ids.get(self.plan.areas.get(square, CORRIDOR))
        return self.tx.get(Room, room_id) if room_id else None

    def stand_on(self, square: Square) -> None:
        locale = self.tx.get(Locale, self.floor.locale_id)
        room = self.room_at(square)
        where = {"name": locale.name, "level": depth_of(locale, self.floor.level), "floor_id": self.floor.id}
        self.delve.sqlmodel_update(where | {"x": square[0], "y": square[1], "room_id": room and room.id})

    def appear(self, square: Square) -> None:
        """By the stairs, or by the judge's word."""
        self.stand_on(square)
        self.look_from([square])
        if room := self.room_at(square):
            open_room(self.tx, self.delve, room)
            self._meet_dwellers(room)

    def _meet_dwellers(self, room: Room) -> bool:
        own_area = room.area
        box = Bounds.of(each for each, area in self.plan.areas.items() if area == own_area)
        return meet_dwellers(self.tx, self.delve, room, max(box.width, box.height) * self.plan.feet)

    def look_from(self, squares: Collection[Square], feet: int | None = None) -> None:
        """As far as its lights reach, unless `feet` says how far they did."""
        visible = in_sight(self.plan, squares, self.light_feet() if feet is None else feet)
        if not visible <= self.seen:
            self.seen |= visible
            set_seen(self.tx, self.floor, self.seen)

    def light_feet(self) -> int:
        return max((each.light_feet for each in lights_of(self.tx, self.delve.party_id)), default=0)

    def change_door(self, edge: Edge, door: Door) -> None:
        self.plan.doors[edge] = door
        set_door_of(self.tx, self.floor, edge, door)

    def change_trap(self, trap: SetTrap, state: str) -> None:
        if trap.room:
            trap.room.trap_state = state
            remember(self.tx, trap.room, f"Its trap was {state}")
            clear_if_bare(self.tx, trap.room)
        else:
            self.plan.features[trap.square] = self.plan.features[trap.square]._replace(state=state)
            save_plan(self.tx, self.floor, self.plan)

    def take_chance(self, fellow: Fellow, task: str, spot: str) -> bool:
        """False if it has been had already. A thief's skill may be tried again at a higher level."""
        level = fellow.character.level
        at: dict[str, Any] = {"floor_id": self.floor.id, "character_id": fellow.id, "task": task, "spot": spot}
        had = self.tx.first(SpentChance, **at)
        if had is None:
            self.tx.add(SpentChance(level=level, **at))
            return True
        is_skill = task in _BETTER_WITH_LEVELS and (task != "find_traps" or removes_traps(fellow))
        is_renewed = is_skill and level > had.level
        had.level = level if is_renewed else had.level
        return is_renewed

    def is_eventful(self, before: Square, square: Square) -> bool:
        """Whether anything may happen on taking that step."""
        feature = self.plan.features.get(square)
        is_new_room = self.plan.areas[square] != self.plan.areas[before] and self.plan.areas[square] in self._room_ids
        is_by_a_secret = any(door.is_hidden for door in doors_at(self.plan, square).values())
        return is_new_room or is_by_a_secret or bool(feature and feature.kind == "trap")

    def arrive(self, room: Room | None, cups: Cups) -> bool:
        """`room` is given if it has just come into one. Gives whether something has halted it."""
        square = self.delve.square
        if room:
            open_room(self.tx, self.delve, room)
        is_halted = self._notice_secrets(square, cups)
        for trap in traps_at(self.tx, self.plan, square, room):
            kind = trap_in(trap.text, self.tx.book)
            if trap.state != "found" and not (kind and kind.in_a_lock):
                is_halted |= self.risk(trap, self.able, cups["traps"], cups.hand("saves"))
        if room:
            is_halted |= self._meet_dwellers(room)
        return is_halted

    def _notice_secrets(self, square: Square, cups: Cups) -> bool:
        """An elf may see a secret door in passing."""
        task = "notice_secret_doors"
        for edge, door in doors_at(self.plan, square).items():
            for each in self.able if door.is_hidden and self.light_feet() else ():
                if task in each.throws and self.take_chance(each, task, str(edge)):
                    face = cups["noticing"].roll(20)
                    has_noticed = succeeds(each.throws[task], face, 0, self.tx.book.rulings)
                    told = f"{each.name} {'noticed' if has_noticed else 'passed'} a secret door"
                    log(self.tx, self.delve, told, f"{face} against {each.throws[task].text}")
                    if has_noticed:
                        self.change_door(edge, door._replace(is_found=True))
                        self.tx.warn(f"{told}.")
                        return True
        return False

    def risk(self, trap: SetTrap, passing: Sequence[Fellow], cup: Cup, saves: Hand | None = None) -> bool:
        """Each in turn may set it off (Traps and Trap Detection). Gives whether one has."""
        rules = self.tx.book.travel.dungeon
        rolls = []
        for place, each in enumerate(passing):
            face = cup.roll(6)
            rolls.append(f"{each.name} {face}")
            if face > rules.trap_springs:
                continue
            kind = trap_in(trap.text, self.tx.book)
            own = own_trap(trap.text)
            told = log(self.tx, self.delve, f"{each.name} set off a trap: {trap.name.lower()}", _risked(rolls, self.tx))
            self.change_trap(trap, "sprung")
            real = saves.take_all() if saves else ()
            if kind and (not own or trap.name.lower() == kind.name.lower()):
                caught = caught_by(kind, [who.id for who in passing], place, rules.abreast)
                spring_trap(self.tx, kind.name, min(self.delve.level, HIGHEST_LEVEL), caught, real=real)
            elif own:
                caught = caught_by(own, [who.id for who in passing], place, rules.abreast)
                ability = trap_ability(own, 1, self.tx.book)  # its dice are as written, at any depth
                befall(self.tx, f"A trap springs: {own.name.lower()}.", ability, caught, Use(level=1), real)
            else:
                self.tx.warn(f"{told}. Its words give no damage or save that is known, so its effect is yours to rule.")
            vars(self).pop("order", None)  # since some may now be down
            return True
        log(self.tx, self.delve, f"A trap did not spring: {trap.name.lower()}", _risked(rolls, self.tx))
        return False


def _risked(rolls: Sequence[str], view: View) -> str:
    return f"On 1d6, for {view.book.travel.dungeon.trap_springs} or less: {', '.join(rolls)}"


def open_room(tx: Tx, delve: Delve, room: Room) -> None:
    delve.room_id = room.id
    if not was_entered(room):
        remember(tx, room, ENTERED)
        log(tx, delve, f"Room {room.number}: {room.name}".rstrip(": "))
    if not room.cleared:
        hoard_in(tx, room)


def meet_dwellers(tx: Tx, delve: Delve, room: Room, farthest: int | None = None) -> bool:
    """Gives whether anyone is there. They are no farther off than the room is long."""
    meeting = stock_of(room).meeting
    if meeting is None or room.cleared:
        return False
    encounter = keep(tx, delve.party_id, Cups(tx, NO_FACES), scene_for(tx, delve.party_id), meeting)
    encounter.room_id = room.id
    encounter.hoard_id = hoard_in(tx, room)
    encounter.owns_hoard = False
    if farthest and encounter.distance_roll > farthest:
        encounter.distance_dice += f" came to {encounter.distance_roll}, but the room is only so long"
        encounter.distance_roll = farthest
    if meeting.npcs and not room.hoard_id:
        fill_purses(tx, encounter)
        room.hoard_id = encounter.hoard_id
        if room.hoard_id:
            tx.announce(HoardChanged(room.hoard_id))
    return True


def put_on_level(tx: Tx, delve: Delve, locale_id: int, level: int, stairs: FeatureKind, which: int = 0) -> None:
    """On its stairs of that kind, or else at its entrance."""
    party = Explorers(tx, delve, saved_floor(tx, locale_id, level))
    flights = party.plan.stairs(stairs)
    if square := flights[min(which, len(flights) - 1)] if flights else party.plan.entrance:
        party.appear(square)
    else:
        depth = depth_of(tx.get(Locale, locale_id), level)
        delve.sqlmodel_update({"floor_id": None, "room_id": None, "level": depth})
