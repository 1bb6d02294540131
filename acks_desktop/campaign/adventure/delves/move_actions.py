"""Moving a party about a dungeon's plans, and ordering its march."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.delves.actions import enter_dungeon, leave_dungeon
from acks_desktop.campaign.adventure.delves.exploring import Explorers, meet_dwellers, open_room, put_on_level
from acks_desktop.campaign.adventure.delves.turns import delve_of, log
from acks_desktop.campaign.adventure.delves.walking import walk_to
from acks_desktop.campaign.adventure.floor_plans.keeping import levels_of, saved_floor
from acks_desktop.campaign.adventure.world.rooms import depth_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups, Faces, leave_encounters
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import Square, middle_of
from acks_desktop.store.tables.delves import Delve, MarchingPlace
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Locale, Room


def _on_a_plan(tx: Tx, party_id: int) -> Explorers:
    party = Explorers.of(tx, delve_of(tx, party_id))
    if party is None:
        raise Refusal("The party is on no plan. Click a square to put it there.")
    return party


def walk(tx: Tx, party_id: int, goal: Square, real: Faces = NO_FACES) -> None:
    """The real dice are for `encounter` throws, `traps`, `saves` against one, and `noticing` secret doors."""
    walk_to(_on_a_plan(tx, party_id), goal, Cups(tx, real))


def put_party(tx: Tx, party_id: int, locale_id: int, level: int, square: Square) -> None:
    """No time passes, and no trap is set off."""
    party = Explorers(tx, delve_of(tx, party_id), saved_floor(tx, locale_id, level))
    if square not in party.plan.areas:
        raise Refusal("That is solid rock.")
    leave_encounters(tx, party_id)
    party.appear(square)


def enter_room(tx: Tx, room_id: int, party_id: int) -> None:
    """The party is put there, from wherever it is, even if the room is not on a plan."""
    room = tx.get(Room, room_id)
    locale = tx.get(Locale, room.locale_id)
    if not tx.first(Delve, party_id=party_id):
        enter_dungeon(tx, party_id, locale.name, depth_of(locale, room.level), at_the_entrance=False)
    delve = delve_of(tx, party_id)
    party = Explorers(tx, delve, saved_floor(tx, locale.id, room.level))
    leave_encounters(tx, party_id)
    if squares := party.plan.rooms().get(room.area):
        party.appear(middle_of(squares))
    else:
        delve.sqlmodel_update({"name": locale.name, "level": depth_of(locale, room.level), "floor_id": None})
        open_room(tx, delve, room)
        meet_dwellers(tx, delve, room)


def take_stairs(tx: Tx, party_id: int) -> None:
    """Those that it stands on. The way up from the top level leads out."""
    party = _on_a_plan(tx, party_id)
    floor = party.floor
    stairs = party.plan.features.get(party.delve.square)
    if stairs is None or stairs.kind not in ("up", "down"):
        raise Refusal("There are no stairs on this square.")
    levels = levels_of(tx, floor.locale_id)
    is_down = stairs.kind == "down"
    beyond = [each for each in levels if each > floor.level] if is_down else levels[: levels.index(floor.level)][::-1]
    if beyond:
        which = party.plan.stairs(stairs.kind).index(party.delve.square)
        log(tx, party.delve, f"{'Down' if is_down else 'Up'} the stairs, to level {beyond[0]}")
        put_on_level(tx, party.delve, floor.locale_id, beyond[0], "up" if is_down else "down", which)
    elif is_down:
        raise Refusal("The level below has not been made. Add one under World, Dungeons.")
    else:
        leave_dungeon(tx, party_id)


def set_marching_order(tx: Tx, character_ids: Sequence[int]) -> None:
    """From the front."""
    for place, character_id in enumerate(character_ids):
        owner = {"character_id": tx.get(Character, character_id).id}
        (tx.first(MarchingPlace, **owner) or tx.add(MarchingPlace(place=place, **owner))).place = place
