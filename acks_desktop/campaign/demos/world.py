"""The demo campaign's region, from data/demo_world.toml."""

from itertools import pairwise

from acks_desktop.campaign.adventure.floor_plans.keeping import (
    plan_of,
    rooms_on,
    save_plan,
    saved_floor,
    seen_on,
    set_seen,
)
from acks_desktop.campaign.adventure.own_tables.actions import add_table, tie_to_dungeon
from acks_desktop.campaign.adventure.world import region_actions
from acks_desktop.campaign.adventure.world.memory import ENTERED
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.sinkholes.actions import add_sinkhole
from acks_desktop.core.schema import read_table
from acks_desktop.rules.floor_plans.plan import edge_between, middle_of
from acks_desktop.rules.floor_plans.routes import in_sight, way_to
from acks_desktop.store.tables.world import Region, Room


def add_demo_region(tx: Tx, map_id: int) -> None:
    recipe = read_table("demo_world")
    tx.add(Region(map_id=map_id, **recipe["region"]))
    settlements = [region_actions.add_settlement(tx, **each) for each in recipe["settlements"]]
    region_actions.choose_starting_city(tx, settlements[0])
    dungeons = [region_actions.add_dungeon(tx, **each) for each in recipe["dungeons"]]
    for lair in recipe["lairs"]:
        region_actions.add_lair(tx, **lair)
    streets, *_ = [add_table(tx, text) for text in recipe["tables"]]
    tie_to_dungeon(tx, streets, dungeons[0])
    add_sinkhole(tx, **recipe["sinkhole"])
    _recall_a_visit(tx, dungeons[0], **recipe["first_visit"])


def _recall_a_visit(tx: Tx, locale_id: int, days_ago: int, rooms: int) -> None:
    """The rooms nearest to the entrance were explored, until the party met something and ran."""
    floor = saved_floor(tx, locale_id, 1)
    plan = plan_of(tx, floor)
    middles = {area: middle_of(squares) for area, squares in plan.rooms().items()}
    start = plan.entrance or min(plan.areas)
    ways = {room.id: way_to(plan, start, middles[room.area], ()) or [] for room in rooms_on(tx, locale_id, 1)}
    day = tx.today - days_ago
    for room_id in sorted(ways, key=lambda each: len(ways[each]))[:rooms]:
        room = tx.get(Room, room_id)
        way = [start, *ways[room_id]]
        for edge in {edge_between(*step) for step in pairwise(way)} & plan.doors.keys():
            plan.doors[edge] = plan.doors[edge]._replace(state="open")
        set_seen(tx, floor, seen_on(tx, floor) | in_sight(plan, way, tx.book.travel.dungeon.lights["torch"].feet))
        room.history = [[day, ENTERED], *([[day, f"Fled from {room.monsters}"]] if room.monsters else [])]
        room.trap_state = "sprung" if room.contents == "trap" else ""
    save_plan(tx, floor, plan)
