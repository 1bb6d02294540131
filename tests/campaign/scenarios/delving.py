from acks_desktop.campaign.adventure.delves import actions, move_actions, throw_actions
from tests.campaign.scenarios import scenario
from tests.crypts import CRYPT_DOOR, dig, go_in


def in_the_crypt(action, **arguments):
    def prepare(tx):
        dig(tx)
        go_in(tx)
        return {"party_id": 1} | arguments

    scenario(action, prepare)


in_the_crypt(move_actions.walk, goal=(27, 1))
in_the_crypt(move_actions.take_stairs)
in_the_crypt(actions.camp)
in_the_crypt(throw_actions.search_walls)
in_the_crypt(throw_actions.work_door, state="locked", door=CRYPT_DOOR)
scenario(move_actions.set_marching_order, character_ids=[2, 1])
scenario(move_actions.enter_room, lambda tx: {"room_id": tx.value("SELECT max(id) FROM room"), "party_id": 1})


@scenario(move_actions.put_party)
def _(tx):
    locale_id, level = dig(tx)
    go_in(tx)
    return {"party_id": 1, "locale_id": locale_id, "level": level, "square": (9, 0)}
