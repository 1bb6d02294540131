from itertools import product

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps import (
    actions,
    area_actions,
    drawing_actions,
    inset_actions,
    moving_actions,
    style_actions,
    terrain_actions,
)
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.clippings import clipping_of
from acks_desktop.campaign.records.maps.drawing import Arms, Caption, Course, Drawing, Spot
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


scenario(
    moving_actions.move_hexes, map_id=1, cells=list(product(range(7, 19), range(12, 19))), start=(7, 12), end=(8, 14)
)
scenario(moving_actions.move_site, site_id=1, cell=(9, 14))
scenario(moving_actions.move_label, label_id=1, point=(20.2, 20.3))
scenario(moving_actions.move_path_point, path_id=5, start=(13, 14), end=(13, 16))
scenario(area_actions.crop_map, map_id=1, cells=[(9, 9), (20, 18)])
scenario(inset_actions.make_detail_map, map_id=1, cells=[(7, 15), (9, 17)], name="Wexmouth Bay", miles=1.5)
scenario(drawing_actions.set_detail, map_id=1, cells=[(8, 16)], classification="wilderness")
scenario(style_actions.style_name, table=MapLabel, row_id=1, size=0.7, angle=12, curve=40)
scenario(style_actions.set_symbol, site_id=3, kind="inn")
scenario(style_actions.add_icon, name="Obelisk", picture=PICTURE["content"])
scenario(style_actions.set_livery, domain_id=3, colour="#336699", arms=Arms("azure", "bend"))
scenario(actions.add_features, map_id=1, drawing=DRAWING)


@scenario(area_actions.paste_hexes)
def hexes_to_paste(tx):
    return {"map_id": 1, "clipping": clipping_of(load_chart(tx, 1), [(8, 16), (9, 16), (10, 15)]), "at": (30, 20)}


@scenario(style_actions.remove_icon)
def an_icon_that_is_in_use(tx):
    icon_id = style_actions.add_icon(tx, "Obelisk", PICTURE["content"])
    style_actions.set_symbol(tx, 1, "city", icon_id)
    return {"icon_id": icon_id}


@scenario(advance_months)
def a_month_in_which_a_realm_changes(tx):
    edit_domain(tx, domain(tx, "Vigil").id, liege_id=None)
    claim_hexes(tx, 1, [(23, 22)], domain(tx, "Vigil").id)
    return {"months": 1}
