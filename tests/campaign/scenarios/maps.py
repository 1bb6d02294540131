from acks_desktop.campaign.maps import actions
from acks_desktop.campaign.maps.drawing import Caption, Course, Drawing, Spot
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
scenario(actions.edit_map, map_id=1, name="Renamed", miles=12)
scenario(actions.delete_map, map_id=1)
scenario(actions.paint_terrain, map_id=1, cells=[(31, 5), (32, 5)], terrain="swamp")
scenario(actions.write_hex_note, map_id=1, cell=(5, 5), note="A standing stone")
scenario(actions.set_site, map_id=1, cell=(5, 5), kind="tower", name="Gull Tower")
scenario(
    actions.claim_hexes, lambda tx: {"map_id": 1, "cells": [(18, 17), (23, 21)], "domain_id": domain(tx, "Vigil").id}
)
