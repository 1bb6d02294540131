"""The demo campaign's region, from data/demo_world.toml."""

from acks_desktop.campaign.adventure.own_tables.actions import add_table, tie_to_dungeon
from acks_desktop.campaign.adventure.world import region_actions
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.sinkholes.actions import add_sinkhole
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.world import Region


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
