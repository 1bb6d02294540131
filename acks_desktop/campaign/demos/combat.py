"""The demo's latest fight: the recipe in data/demo_combat.toml."""

from acks_desktop.campaign.adventure.aftermath.actions import add_treasure, set_reserve
from acks_desktop.campaign.adventure.combat.effect_actions import leave
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight, start_fight
from acks_desktop.campaign.adventure.combat.turn_actions import act_now, attack, roll_initiative
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.health.afflictions import add_wound
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.roster import Character


def add_demo_fight(tx: Tx) -> None:
    recipe = read_table("demo_combat")
    (party_id,) = ids_named(tx, "party", [recipe["party"]])
    foes = [Foe(**each) for each in recipe["foes"]]
    fight_id = start_fight(tx, party_id, foes, title=recipe["title"], foes_surprised=True, sinkhole="")
    ids = dict(tx.rows("SELECT name, id FROM combatant WHERE fight_id = ?", fight_id))
    roll_initiative(tx, fight_id)
    for who, target, dice in recipe["blows"]:
        act_now(tx, fight_id, ids[who])
        attack(tx, fight_id, [ids[target]], real=dice)
    leave(tx, fight_id, [ids[recipe["yields"]]], "surrendered")
    end_fight(tx, fight_id)
    for treasure in recipe["treasure"]:
        add_treasure(tx, party_id, treasure["name"], parse_money(treasure["value"]))
    for wound in recipe["wounds"]:
        who = tx.get(Character, ids_named(tx, "character", [wound["who"]])[0])
        add_wound(tx, who, wound["key"]).note = wound["note"]
    for player, xp in recipe["reserves"].items():
        set_reserve(tx, player, xp)
