"""A small dungeon that is drawn by hand, for tests of delving on a plan.

Room 1 (the stairs) is at x 0 to 1, a corridor runs east along y 0 to x 25, and room 2 is at x 26 to 28. Room 3 lies
behind a secret door south of room 1.
"""

from acks_desktop.campaign.adventure.delves import actions as delves
from acks_desktop.campaign.adventure.floor_plans import actions, module_actions
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Feature
from acks_desktop.store.tables.combat import Combatant

HALL, CRYPT, VAULT = 1, 2, 3
STAIRS = (0, 0)
CRYPT_DOOR = ((25, 0), (26, 0))
SECRET_DOOR = ((0, 1), (0, 2))


def dig(tx, door="closed"):
    """Gives the dungeon's id and its level."""
    where = (module_actions.add_empty_dungeon(tx, "The Crypt"), 1)
    for box in (Bounds(0, 0, 2, 2), Bounds(26, 0, 29, 3), Bounds(0, 2, 2, 4)):
        actions.outline_room(tx, *where, box.squares())
    actions.dig_corridor(tx, *where, [(x, 0) for x in range(1, 27)])
    actions.set_door(tx, *where, *CRYPT_DOOR, Door(state=door))
    actions.set_door(tx, *where, *SECRET_DOOR, Door(is_secret=True))
    actions.set_feature(tx, *where, [STAIRS], Feature("up"))
    return where


def go_in(tx, party_id=1):
    """With a lantern, and no wandering monsters."""
    delves.enter_dungeon(tx, party_id, "The Crypt")
    delves.edit_delve(tx, party_id, throws=False)
    delves.kindle(tx, party_id, "lantern")


def slay(tx, number):
    """So many of the foes in the fight."""
    fight_id = tx.value("SELECT max(id) FROM fight")
    foes = [each.id for each in tx.all(Combatant, fight_id=fight_id, is_foe=True)]
    tx.execute_many(
        "UPDATE combatant SET damage = hp + 20, out = 'dead' WHERE id = ?", [(each,) for each in foes[:number]]
    )
