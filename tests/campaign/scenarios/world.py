from acks_desktop.campaign.adventure.world import actions, notable_actions, region_actions, room_actions
from acks_desktop.campaign.adventure.world.planning import plan_world
from acks_desktop.campaign.adventure.world.plans import Landscape
from acks_desktop.rules.world.settling import Wish
from acks_desktop.store.tables.world import Locale, Notable, Room
from tests.campaign.scenarios import scenario


def county(tx):
    return {"plan": plan_world(Wish(1, "county", 4), Landscape(size=(12, 12)), tx.book)}


scenario(actions.build_plan, county)


@scenario(notable_actions.open_notable)
def _(tx):
    actions.build_plan(tx, **county(tx))
    return {"notable_id": tx.all(Notable)[-1].id}


def locale(tx, name="Hollowmere", **more):
    return {"locale_id": tx.first(Locale, name=name).id, **more}


def room(tx, **more):
    return {"room_id": tx.first(Room).id, **more}


scenario(region_actions.stock_region, map_id=1, seed=1)
scenario(region_actions.rename_region, region_id=1, name="The Fens")
scenario(region_actions.add_dungeon, rooms=4, hex="0505")
scenario(region_actions.add_settlement, name="Withy", hex="1018")
scenario(region_actions.add_level, lambda tx: locale(tx, rooms=3))
scenario(region_actions.add_lair, monster="troll")
scenario(region_actions.edit_locale, lambda tx: locale(tx, hex="2915"))
scenario(region_actions.choose_starting_city, lambda tx: locale(tx, "Harrow Keep"))
scenario(region_actions.delete_locale, locale)
scenario(room_actions.add_room, lambda tx: locale(tx, level=1))
scenario(room_actions.reroll_room, lambda tx: room(tx, contents="unique"))
scenario(room_actions.edit_room, lambda tx: room(tx, number=2))
scenario(room_actions.set_monsters, lambda tx: room(tx, monster="orc", number=6, in_lair=True))
scenario(room_actions.set_treasure, lambda tx: room(tx, letters="E", value=1050))
scenario(room_actions.delete_room, room)


@scenario(room_actions.balance_level)
def _(tx):
    for each in tx.all(Room, **locale(tx)):
        room_actions.set_treasure(tx, each.id)
    return locale(tx, level=1)
