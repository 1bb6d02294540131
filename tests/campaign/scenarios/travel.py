from acks_desktop.campaign.adventure.delves import actions as delves
from acks_desktop.campaign.adventure.delves import throw_actions
from acks_desktop.campaign.adventure.encounters import actions as encounters
from acks_desktop.campaign.adventure.encounters import chase_actions, fight_actions
from acks_desktop.campaign.adventure.travel import actions, day_actions
from tests.campaign.scenarios import scenario

PARTY = {"party_id": 1}

scenario(actions.place_party, map_id=1, cell=(20, 20), **PARTY)
scenario(actions.take_off_map, **PARTY)
scenario(actions.give_orders, forced=True, **PARTY)
scenario(actions.set_route, waypoints=[(8, 16)], **PARTY)
for action in (day_actions.travel_day, day_actions.travel_on, day_actions.make_camp, day_actions.hunt):
    scenario(action, **PARTY)
scenario(encounters.roll_encounter, column="woods", **PARTY)
scenario(encounters.roll_for_hex, map_id=1, cell=(1, 1), **PARTY)
scenario(delves.enter_dungeon, name="The Pit", **PARTY)


@scenario(actions.find_bearings)
def _(tx):
    actions.place_party(tx, 1, 1, (27, 19))
    actions.give_orders(tx, 1, throws="none", feet=60)
    actions.set_route(tx, 1, [(27, 24)], fastest=False)
    day_actions.travel_day(tx, 1, {"navigation": [1, 1]})
    return PARTY


@scenario(day_actions.make_camp)
def _(tx):
    actions.place_party(tx, 1, 1, (27, 19))
    actions.give_orders(tx, 1, throws="none", food=0)
    tx.execute("DELETE FROM item WHERE key LIKE '%ration%'")
    return PARTY


@scenario(day_actions.run_before_gale)
def _(tx):
    actions.place_party(tx, 1, 1, (1, 10))
    actions.give_orders(tx, 1, means="small_sailing_ship")
    actions.set_route(tx, 1, [(1, 20)])
    day_actions.travel_day(tx, 1, {"wind": [20, 1]})
    return PARTY | {"hours": 2}


def meeting(monster, **arguments):
    return lambda tx: {"encounter_id": encounters.roll_encounter(tx, 1, monster=monster, in_lair=False), **arguments}


for action in (
    encounters.meet_again,
    encounters.pin_lair,
    encounters.part_ways,
    encounters.discard_encounter,
    chase_actions.flee,
    fight_actions.fight,
    fight_actions.outwit,
    chase_actions.drop_lure,
):
    scenario(action, meeting("ogre"))
scenario(encounters.adjust_encounter, meeting("ogre", elevation=24))
scenario(encounters.set_number, meeting("ogre", place=0, number=99))
scenario(chase_actions.sneak_past, meeting("ogre", watch="passive"))
scenario(encounters.split_into_henchmen, meeting(encounters.NPC_PARTY, place=0))
scenario(encounters.put_on_roster, meeting(encounters.NPC_PARTY, place=0))


def underground(**arguments):
    def prepare(tx):
        delves.enter_dungeon(tx, 1, "The Pit")
        delves.kindle(tx, 1, "torch")
        return PARTY | arguments

    return prepare


for action in (delves.leave_dungeon, throw_actions.force_door, throw_actions.batter_door, throw_actions.risk_trap):
    scenario(action, underground())
scenario(delves.edit_delve, underground(level=2))
scenario(delves.pass_turns, underground(turns=8))
scenario(delves.kindle, underground(kind="lantern"))
scenario(throw_actions.attempt, underground(task="secret_doors", spot="The altar"))
