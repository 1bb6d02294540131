from acks_desktop.campaign.adventure.own_tables import actions as tables
from acks_desktop.campaign.reference.consulting import actions
from acks_desktop.store.tables.own_tables import OwnTable, Pin
from tests.campaign.scenarios import scenario


def table(name="Weather", **more):
    return lambda tx: {"table_id": tx.first(OwnTable, name=name).id, **more}


@scenario(actions.unpin_page)
def pinned(tx):
    actions.pin_page(tx, "Weather")
    return {"pin_id": tx.first(Pin).id}


scenario(actions.pin_page, name="Reactions", part="Monster Reaction")
scenario(actions.roll_table, name="On the road", times=3)
scenario(tables.add_table, text="Rain\nSnow", name="Winter")
scenario(tables.rewrite_table, table(text="1-3. Rain\n4. Snow", name="Weather"))
scenario(tables.delete_table, table())
scenario(tables.tie_to_terrain, table(terrain="forest"))
scenario(tables.tie_to_area, table(map_id=1, first="0202", last="0505"))
scenario(tables.tie_to_dungeon, table(level=2))
scenario(tables.untie_table, table("The drowned streets"))
