from acks_desktop.campaign.adventure.aftermath import loot_actions
from acks_desktop.campaign.adventure.combat import token_actions
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.adventure.delves import actions, move_actions, throw_actions
from acks_desktop.campaign.magic.treasure.actions import add_coins, save_hoard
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


@scenario(loot_actions.carry_loot)
def _(tx):
    dig(tx)
    go_in(tx)
    hoard_id = save_hoard(tx, "Too much")
    add_coins(tx, hoard_id, sp=900_000)
    return {"party_id": 1, "hoard_id": hoard_id}


@scenario(loot_actions.carry_loot)
def _(tx):
    hoard_id = save_hoard(tx, "Too much")
    add_coins(tx, hoard_id, sp=900_000)
    return {"party_id": 1, "hoard_id": hoard_id}


@scenario(throw_actions.attempt)
def _(tx):
    dig(tx)
    go_in(tx)
    return {"party_id": 1, "task": "hear_noise", "door": CRYPT_DOOR}


def in_a_fight(action, *, has_tokens=True, **arguments):
    def prepare(tx):
        dig(tx)
        go_in(tx)
        fight_id = start_fight(tx, 1, [Foe("orc", 2)])
        if has_tokens:
            token_actions.set_out_tokens(tx, fight_id)
        mover = {"combatant_id": tx.value("SELECT max(id) FROM combatant")} if arguments else {}
        return {"fight_id": fight_id} | mover | arguments

    scenario(action, prepare)


in_a_fight(token_actions.set_out_tokens, has_tokens=False)
in_a_fight(token_actions.put_tokens_away)
in_a_fight(token_actions.move_token, cell=(20, 0))
