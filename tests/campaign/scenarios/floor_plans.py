from acks_desktop.campaign.adventure.floor_plans import actions, module_actions
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.plan import Door, Feature, FloorPlan
from tests.campaign.scenarios import scenario

ROOM = [(0, 0), (1, 0)]


def on_a_level(action, *, is_drawn=True, **arguments):
    def prepare(tx):
        where = {"locale_id": module_actions.add_empty_dungeon(tx, "The Pit"), "level": 1}
        if is_drawn:
            actions.outline_room(tx, **where, squares=ROOM)
            actions.set_backdrop(tx, **where, content=b"a picture")
        return where | arguments

    scenario(action, prepare, template="empty")


on_a_level(actions.generate_again)
on_a_level(actions.clear_plan)
on_a_level(actions.outline_room, squares=[(5, 5)], shape="cave")
on_a_level(actions.dig_corridor, trail=[(1, 0), (2, 0), (3, 0)])
on_a_level(actions.fill_in, squares=ROOM)
on_a_level(actions.set_door, one=ROOM[0], other=ROOM[1], door=Door(is_secret=True))
on_a_level(actions.set_feature, squares=ROOM, feature=Feature("water"))
on_a_level(actions.reveal, squares=ROOM)
on_a_level(actions.set_backdrop, content=b"another")
on_a_level(actions.place_backdrop, across=1, down=2, width=20)
on_a_level(module_actions.paste_key, text="1. Hall. Bare.\n2. Well. Dry.")
on_a_level(module_actions.stock_by_the_book)
on_a_level(
    module_actions.bring_in_level,
    is_drawn=False,
    plan=FloorPlan(dict.fromkeys(ROOM, 1)),
    keyed=[KeyedRoom(1, "Hall", "")],
)
scenario(module_actions.add_empty_dungeon, name="The Pit")
scenario(module_actions.add_empty_level, lambda tx: {"locale_id": module_actions.add_empty_dungeon(tx, "The Pit")})
