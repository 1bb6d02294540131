"""The demo's party, about to leave home, from data/demo_travel.toml."""

from acks_desktop.campaign.adventure.encounters.actions import part_ways, pin_lair, roll_encounter
from acks_desktop.campaign.adventure.travel.actions import place_party, set_route
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.demos.maps import cells_in
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.travel import Footstep


def set_out(tx: Tx, map_id: int) -> None:
    recipe = read_table("demo_travel")
    (party_id,) = ids_named(tx, "party", [recipe["party"]])
    lair = recipe["lair"]
    for owner, key, quantity, place in recipe["kit"]:
        (character_id,) = ids_named(tx, "character", [owner])
        add_item(tx, character_id, tx.book.equipment[key].name, key=key, quantity=quantity, place=place)
    walked = tx.get(HexMap, map_id).grid.joined(cells_in(recipe["last_month"]))
    for step, (col, row) in enumerate(walked):
        day = tx.today - len(walked) + step
        tx.add(Footstep(map_id=map_id, col=col, row=row, party_id=party_id, day=day, is_start=not step))
    place_party(tx, party_id, map_id, *cells_in(lair["hex"]))
    found = roll_encounter(tx, party_id, monster=lair["monster"], in_lair=True)
    assert found
    pin_lair(tx, found, lair["name"], known=True)
    part_ways(tx, found)
    place_party(tx, party_id, map_id, *cells_in(recipe["home"]))
    set_route(tx, party_id, cells_in(recipe["bound_for"]))
