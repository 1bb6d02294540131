from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps import actions, drawing_actions, terrain_actions
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Drawing, Spot
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.store.tables.maps import MapLabel, Site
from tests.campaign.scenarios import scenario
from tests.support import domain

DRAWING = Drawing(
    terrain={(1, 1): "forest", (2, 1): "hills"},
    sites=[Spot((1, 1), "ruin", "Old Hall")],
    labels=[Caption((2, 1), "The Downs")],
    notes={(1, 1): "Haunted"},
    paths=[Course("road", "", [(1, 1), (2, 1)])],
)

scenario(actions.create_map, name="Isles", columns=5, rows=4, terrain="ocean")
scenario(actions.add_drawing, name="Downs", drawing=DRAWING)
scenario(actions.edit_map, map_id=1, name="Renamed", miles=12, first_column=40, first_row=0, row_first=True)
scenario(actions.delete_map, map_id=1)
scenario(drawing_actions.paint_terrain, map_id=1, cells=[(31, 5), (32, 5)], terrain="swamp")
scenario(drawing_actions.write_hex_note, map_id=1, cell=(5, 5), note="A standing stone")
scenario(drawing_actions.set_site, map_id=1, cell=(5, 5), kind="tower", name="Gull Tower")
scenario(claim_hexes, lambda tx: {"map_id": 1, "cells": [(18, 17), (23, 21)], "domain_id": domain(tx, "Vigil").id})
scenario(actions.grow_map, map_id=1, left=3, bottom=40, terrain="ocean")
scenario(drawing_actions.fill_terrain, map_id=1, cell=(1, 1), terrain="ice")
scenario(drawing_actions.set_fog, map_id=1, cells=[(40, 30), (8, 16)], fog=Fog.SECRET)
scenario(drawing_actions.set_all_fog, map_id=1, explored=False)
scenario(drawing_actions.draw_path, map_id=1, waypoints=[(1, 1), (5, 5)], kind="road")
scenario(drawing_actions.add_site, map_id=1, cell=(8, 16), kind="temple")
scenario(drawing_actions.edit_feature, table=MapLabel, row_id=1, name="The Snarl", secret=True)
scenario(drawing_actions.remove_feature, table=Site, row_id=1)
scenario(drawing_actions.erase, map_id=1, cells=[(8, 16), (13, 14)])
scenario(terrain_actions.add_terrain, name="Salt flat", glyph="desert", colour="#ffffff")

PICTURE = {"map_id": 1, "content": b"\x89PNG\r\n\x1a\n", "width": 30, "height": 20}
scenario(drawing_actions.set_picture, **PICTURE)


@scenario(drawing_actions.place_picture)
def a_picture_to_move(tx):
    drawing_actions.set_picture(tx, **PICTURE)
    return {"map_id": 1, "across": 2.5}


@scenario(drawing_actions.remove_picture)
def a_picture_to_remove(tx):
    drawing_actions.set_picture(tx, **PICTURE)
    return {"map_id": 1}


@scenario(terrain_actions.edit_terrain)
def a_terrain_to_change(tx):
    return {"key": terrain_actions.add_terrain(tx, "Salt flat", "desert"), "movement": "open"}


@scenario(terrain_actions.remove_terrain)
def a_terrain_that_is_in_use(tx):
    key = terrain_actions.add_terrain(tx, "Salt flat", "desert")
    drawing_actions.paint_terrain(tx, 1, [(3, 3)], key)
    return {"key": key}
