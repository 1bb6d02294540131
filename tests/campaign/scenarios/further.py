from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.land.sinkholes import actions as sinkhole_actions
from acks_desktop.campaign.land.slavery import actions as slave_actions
from acks_desktop.campaign.people.aging import actions
from acks_desktop.campaign.people.poisons import actions as poison_actions
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.transformations import actions as transformation_actions
from acks_desktop.store.tables.poisons import PoisonWork
from tests.campaign.scenarios import scenario
from tests.support import character, domain


def mage(tx, **more):
    return {"character_id": character(tx, "Ilvane the Grey").id, **more}


def old_mage(tx, **more):
    edit_character(tx, **mage(tx), age=60)
    return mage(tx, **more)


def mummy(tx):
    transformation_actions.transform(tx, **mage(tx), monster="mummy", keeps_spells=True)
    return mage(tx)


def crypt(tx, **more):
    place = sinkhole_actions.add_sinkhole(tx, "Crypt", altar=500_000, dead=400, shadowed=True, hex="0303")
    return {"sinkhole_id": place, **more}


def purchase(tx):
    set_options(tx, slavery=True)
    return {"kind": "laborer", "number": 500, "domain_id": domain(tx, "Harrowmark").id}


def laborers(tx, **more):
    return {"slaves_id": slave_actions.buy_slaves(tx, **purchase(tx)), **more}


scenario(set_options, slavery=True)
scenario(actions.adjust_for_age, old_mage)
scenario(actions.grow_older, lambda tx: old_mage(tx, years=20))
scenario(poison_actions.buy_poison, lambda tx: mage(tx, poison="yew"))
scenario(poison_actions.make_poison, lambda tx: mage(tx, poison="yew", task="gather"))
scenario(poison_actions.coat_weapon, lambda tx: mage(tx, poison="yew", weapon="Dagger"))
scenario(
    poison_actions.poison_victim, lambda tx: {"poison": "hellebore", "victim_id": mage(tx)["character_id"], "real": [2]}
)
scenario(
    poison_actions.strike_with,
    lambda tx: {"coating_id": poison_actions.coat_weapon(tx, **mage(tx), poison="yew", weapon="Dagger"), "save": 14},
)
scenario(sinkhole_actions.add_sinkhole, name="Battlefield", dead=900)
scenario(sinkhole_actions.edit_sinkhole, lambda tx: crypt(tx, forsaken=True))
scenario(sinkhole_actions.dispel_evil, lambda tx: crypt(tx, source="altar"))
scenario(sinkhole_actions.leave_corpses, lambda tx: crypt(tx, corpses=1, real=[1]))
scenario(sinkhole_actions.delete_sinkhole, crypt)
scenario(slave_actions.buy_slaves, purchase)
scenario(slave_actions.edit_slaves, lambda tx: laborers(tx, domain_id=tx.value("SELECT max(id) FROM domain")))
scenario(slave_actions.release_slaves, lambda tx: laborers(tx, number=100))
scenario(transformation_actions.transform, lambda tx: mage(tx, monster="mummy"))
scenario(transformation_actions.gain_hit_die, mummy)
scenario(transformation_actions.restore_form, mummy)


@scenario(poison_actions.stop_making)
def _(tx):
    poison_actions.make_poison(tx, **mage(tx), poison="yew", task="dried")
    return {"work_id": tx.all(PoisonWork)[-1].id}


@scenario(sinkhole_actions.burn_corpses)
def _(tx):
    sinkhole_actions.leave_corpses(tx, **(place := crypt(tx)), corpses=1, real=[1])
    return place
