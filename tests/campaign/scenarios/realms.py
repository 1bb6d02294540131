from acks_desktop.campaign.land.domains import realm_actions as realms
from acks_desktop.campaign.land.domains import stronghold_actions as strongholds
from acks_desktop.campaign.land.domains.actions import appoint_rulers
from acks_desktop.store.tables.domains import Bond
from acks_desktop.store.tables.strongholds import Works
from tests.campaign.scenarios import scenario
from tests.support import character, domain


def at(name, /, **arguments):
    return lambda tx: {"domain_id": domain(tx, name).id, **arguments}


def works(name):
    return lambda tx: {"works_id": tx.first(Works, name=name).id}


scenario(strongholds.draw_plan, at("Vigil", name="A bell tower", parts={"small_tower": 1}))
scenario(strongholds.begin_works, works("The curtain wall"))
scenario(strongholds.pause_works, works("The Ford Gate"))
scenario(strongholds.abandon_works, works("The Ford Gate"))
scenario(strongholds.call_followers, at("Vigil"))
scenario(strongholds.raise_troops, at("Vigil", kind="bowmen", quantity=20))
scenario(realms.add_vassals, lambda tx: {"liege_id": domain(tx, "Vigil").id, "families": [100, 120]})
scenario(realms.grant_land, at("Harrowmark", name="Fordside", hexes=2))
scenario(realms.add_bond, at("Caldwick", kind="festival"))
scenario(realms.roll_bond, at("Caldwick", real=[3, 3]))
scenario(realms.conquer, lambda tx: at("Harrowmark")(tx) | {"ruler_id": character(tx, "Saelith").id})


@scenario(strongholds.resume_works)
def _(tx):
    strongholds.pause_works(tx, **works("The Ford Gate")(tx))
    return works("The Ford Gate")(tx)


@scenario(realms.revoke_bond)
def _(tx):
    realms.add_bond(tx, domain(tx, "Caldwick").id, "loan")
    return {"bond_id": tx.all(Bond)[-1].id}


scenario(appoint_rulers, lambda tx: {"rulers": {domain(tx, "Oakhanger").id: character(tx, "Saelith").id}})
