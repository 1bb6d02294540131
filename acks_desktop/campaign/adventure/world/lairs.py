"""Where stocked places meet the parties that travel and delve."""

from typing import Any

from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.actions import save_hoard
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.names import fold
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import HexMap, Site
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.store.tables.world import Locale, Room

_LONGEST_NAME = 90


def dungeon_names(view: View) -> dict[int, str]:
    """Of everything that has a room key."""
    return dict(view.rows("SELECT id, name FROM locale WHERE kind NOT IN ('start', 'settlement') ORDER BY id"))


def locale_named(view: View, name: str) -> Locale | None:
    return next(
        (view.get(Locale, row) for row, called in dungeon_names(view).items() if fold(called) == fold(name)), None
    )


def dungeon_of(view: View, delve: Delve) -> Locale | None:
    """That of the plan which it is on, or else the one whose name it bears."""
    if delve.floor_id:
        return view.get(Locale, view.value("SELECT locale_id FROM floor WHERE id = ?", delve.floor_id))
    return locale_named(view, delve.name)


def find_lair(tx: Tx, monster_key: str, place: Place) -> Room | None:
    """That monster's lair on the hex, or else a dynamic one, which is placed there. Gives the room that it is in."""
    at: dict[str, Any] = {"map_id": place.map_id, "col": place.cell[0], "row": place.cell[1]}
    here, dynamic = (tx.all(Locale, kind="lair", monster_key=monster_key, **where) for where in (at, {"map_id": None}))
    for lair in here + dynamic:
        if rooms := [each for each in tx.all(Room, locale_id=lair.id, cleared=False) if each.meeting]:
            if not lair.map_id:
                tx.add(Site(kind="lair", name=lair.name, **at))
                lair.sqlmodel_update(at)
                number = tx.get(HexMap, place.map_id).number(place.cell)
                tx.note("map", f"The dynamic lair {lair.name} was found at {number}", Link(Subject.DUNGEON, lair.id))
            return rooms[-1]
    return None


def address_of(view: View, room: Room) -> str:
    return f"{view.get(Locale, room.locale_id).name[:_LONGEST_NAME]}, level {room.level}, room {room.number}"


def hoard_in(tx: Tx, room: Room) -> int | None:
    """Its treasure as a hoard that can be shared out. It becomes one only once."""
    if room.treasure and not room.hoard_id:
        room.hoard_id = save_hoard(tx, address_of(tx, room), stock_of(room).treasure)
    return room.hoard_id if room.hoard_id and tx.find(Hoard, room.hoard_id) else None
