from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.magic.research import (
    actions,
    divine_actions,
    dungeon_actions,
    sanctum_actions,
    stock_actions,
)
from acks_desktop.campaign.magic.research.sanctums import apprentices_of
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.store.tables.research import Component, Creature, Denizen, Formula, Project, SanctumDungeon, Student
from tests.campaign.scenarios import scenario
from tests.support import character, domain


def project(tx, name):
    return tx.first(Project, name=name).id


def mage(tx, key="character_id", **more):
    return {key: character(tx, "Ilvane the Grey").id} | more


def priest(tx, **more):
    return {"character_id": character(tx, "Mother Osyth").id} | more


def dungeon(tx, **more):
    return {"dungeon_id": tx.first(SanctumDungeon).id} | more


def golem_awaiting_its_throw(tx):
    golem = {"name": "Tin Man", "hit_dice": 1, "days_done": 8, "own_dice": True}
    project_id = actions.queue_project(tx, **mage(tx, "caster_id"), kind="construct", **golem)
    actions.move_project(tx, project_id, 0)
    advance_days(tx, 1)
    return {"project_id": project_id, "real": [20]}


def creature(tx, **more):
    actions.make_throw(tx, **golem_awaiting_its_throw(tx))
    return {"creature_id": tx.first(Creature).id} | more


scenario(actions.queue_spell, lambda tx: mage(tx, "caster_id", name="Fly", spell_level=3))
scenario(actions.queue_project, lambda tx: mage(tx, "caster_id", kind="item", form="weapon", base="sword", plus=1))
scenario(actions.pause_project, lambda tx: {"project_id": project(tx, "Teleport")})
scenario(actions.move_project, lambda tx: {"project_id": project(tx, "Haste"), "place": 0})
scenario(actions.cancel_project, lambda tx: {"project_id": project(tx, "Teleport")})
scenario(actions.repeat_project, lambda tx: {"project_id": project(tx, "Potion of Flying")})
scenario(actions.adjust_project, lambda tx: {"project_id": project(tx, "Wand of Magic Missiles"), "monster": "any"})
scenario(actions.make_throw, golem_awaiting_its_throw)
scenario(actions.set_away, lambda tx: mage(tx, days=3))


@scenario(actions.resume_project)
def _(tx):
    actions.pause_project(tx, project(tx, "Teleport"))
    return {"project_id": project(tx, "Teleport")}


scenario(stock_actions.invest, lambda tx: mage(tx, what="laboratory", amount=1000_00))
scenario(stock_actions.add_parts, lambda tx: mage(tx, name="Troll"))
scenario(stock_actions.remove_parts, lambda tx: {"parts_id": tx.first(Component).id, "number": 1, "to_id": 1})
scenario(stock_actions.add_formula, lambda tx: mage(tx, kind="ritual", name="Wish"))
scenario(stock_actions.remove_formula, lambda tx: {"formula_id": tx.first(Formula).id})
scenario(stock_actions.edit_creature, lambda tx: creature(tx, name="Rusty"))
scenario(stock_actions.remove_creature, creature)
scenario(
    stock_actions.release_ritual,
    lambda tx: {"item_id": add_item(tx, **priest(tx), name="Scroll of Harvest"), "domain_id": domain(tx, "Vigil").id},
)

scenario(divine_actions.edit_congregation, lambda tx: priest(tx, congregants=900))
scenario(divine_actions.proselytize, lambda tx: priest(tx, buildings=1500_00))
scenario(divine_actions.sacrifice, lambda tx: priest(tx, name="Goat", xp_each=10))

scenario(sanctum_actions.open_sanctum, lambda tx: {"character_id": character(tx, "Saelith").id})
scenario(sanctum_actions.add_student, lambda tx: mage(tx, name="Pim", intelligence=13, months=2))
scenario(sanctum_actions.dismiss_student, lambda tx: {"student_id": tx.first(Student).id})
scenario(
    sanctum_actions.take_apprentice, lambda tx: mage(tx, "master_id", character_id=create_character(tx, "Pim", "mage"))
)
scenario(
    sanctum_actions.release_apprentice, lambda tx: {"character_id": apprentices_of(tx, **mage(tx, "master_id"))[0].id}
)
scenario(sanctum_actions.close_sanctum, mage)
scenario(
    dungeon_actions.dig_dungeon,
    lambda tx: mage(tx, name="Pit", terrain="swamp", rooms=3, squares=9, domain_id=domain(tx, "Vigil").id),
)
scenario(dungeon_actions.edit_dungeon, lambda tx: dungeon(tx, hired=True))
scenario(dungeon_actions.delete_dungeon, dungeon)
scenario(dungeon_actions.set_bait, lambda tx: dungeon(tx, **mage(tx), bait=500_00))
scenario(dungeon_actions.add_denizens, lambda tx: dungeon(tx, monster="Ogre", number=6))
scenario(dungeon_actions.harvest, lambda tx: mage(tx, denizen_id=tx.first(Denizen).id, number=1))
