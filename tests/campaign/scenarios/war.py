from acks_desktop.campaign.adventure.war import army_actions as armies
from acks_desktop.campaign.adventure.war import battle_actions as battles
from acks_desktop.campaign.adventure.war import frontier_actions, siege_actions
from acks_desktop.campaign.adventure.war.results import Losses
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.store.tables.war import BattleUnit, Captives
from tests.campaign.scenarios import scenario
from tests.wars import BIANCA, BLUE, BLUE_SEAT, PINK, RED, RUFUS, borderland

HOST = 1


def in_the_borderland(action, prepare=lambda tx: {}, **arguments):
    """Red's host is part of its garrison, at war with Blue."""

    def set_the_scene(tx):
        borderland(tx)
        armies.declare_war(tx, RED, BLUE)
        armies.raise_army(tx, "Host", RED, RUFUS, {"garrison heavy_infantry": 60})
        return prepare(tx) | arguments

    scenario(action, set_the_scene, template="empty")


def at_the_gates(tx):
    armies.edit_army(tx, HOST, map_id=1, hex="0903")
    return {"army_id": HOST, "domain_id": BLUE}


def besieging(tx):
    return {"siege_id": siege_actions.lay_siege(tx, **at_the_gates(tx))}


def taken(tx):
    siege_actions.surrender(tx, **(siege := besieging(tx)))
    return siege


def orcs(tx):
    return {"enemy_id": armies.add_monsters(tx, None, "orc", 30)}


def in_battle(tx):
    return {"battle_id": battles.attack(tx, HOST, **orcs(tx))}


def after_battle(tx):
    battles.withdraw(tx, side=1, **(battle := in_battle(tx)))
    return battle


def with_heroes(tx):
    return in_battle(tx) | {"party_id": form_party(tx, "Us", [BIANCA]), "unit_id": tx.first(BattleUnit, side=1).id}


def marching(tx):
    armies.order_march(tx, HOST, [BLUE_SEAT])
    return {}


in_the_borderland(armies.declare_war, attacker_id=PINK, defender_id=RED)
in_the_borderland(armies.open_hostilities, army_id=HOST, domain_id=PINK)
in_the_borderland(armies.make_peace, lambda tx: besieging(tx) and {}, war_id=1)
in_the_borderland(armies.raise_army, name="Levy", domain_id=BLUE, troops={"levy peasants": 50})
in_the_borderland(armies.muster, army_id=HOST, troops={"garrison crossbowmen": 9})
in_the_borderland(armies.call_to_arms, army_id=HOST, vassal_ids=[PINK])
in_the_borderland(armies.add_monsters, army_id=HOST, monster="ogre", number=2)
in_the_borderland(armies.release_unit, unit_id=1)
in_the_borderland(armies.transfer_unit, lambda tx: {"army_id": armies.raise_army(tx, "Second", RED)}, unit_id=1)
in_the_borderland(armies.edit_army, army_id=HOST, name="Van", map_id=1, hex="0803")
in_the_borderland(armies.order_march, army_id=HOST, waypoints=[BLUE_SEAT])
in_the_borderland(armies.buy_rations, army_id=HOST, weeks=2)
in_the_borderland(armies.buy_engines, marching, army_id=HOST, engine="ballista", number=2)
in_the_borderland(armies.disband_army, army_id=HOST)
in_the_borderland(advance_days, marching, days=9)
in_the_borderland(battles.attack, orcs, army_id=HOST)
in_the_borderland(battles.edit_battle, in_battle, name="The Ford", frontage=12, cover=1)
in_the_borderland(battles.fight_battle, in_battle)
in_the_borderland(battles.withdraw, in_battle, side=0)
in_the_borderland(
    battles.enter_result, in_battle, winner=0, losses={1: Losses(3, 4), 2: Losses(9, 0, 5)}, fallen=[RUFUS]
)
in_the_borderland(battles.send_heroes, with_heroes, number=4)
in_the_borderland(battles.forget_battle, after_battle)
in_the_borderland(
    battles.free_captives, lambda tx: taken(tx) and {"captives_id": tx.first(Captives).id}, for_ransom=True
)
in_the_borderland(siege_actions.lay_siege, at_the_gates)
in_the_borderland(siege_actions.pillage, at_the_gates)
in_the_borderland(siege_actions.set_stores, besieging, days=7)
in_the_borderland(siege_actions.annex, taken)
for order in (siege_actions.assault, siege_actions.sally, siege_actions.surrender, siege_actions.lift_siege):
    in_the_borderland(order, besieging)
in_the_borderland(frontier_actions.send_garrison, orcs, domain_id=BLUE)
in_the_borderland(frontier_actions.hunt_bandits, lambda tx: edit_domain(tx, BLUE, morale=-2) or {}, domain_id=BLUE)
in_the_borderland(frontier_actions.stir_up, domain_id=BLUE, what="raid")
