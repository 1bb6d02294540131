from acks_desktop.campaign.research import actions, stock_actions
from acks_desktop.store.tables.research import Project
from tests.campaign.scenarios import scenario
from tests.support import character


def project(tx, name):
    return tx.first(Project, name=name).id


scenario(
    actions.queue_spell, lambda tx: {"caster_id": character(tx, "Ilvane the Grey").id, "name": "Fly", "spell_level": 3}
)
scenario(actions.pause_project, lambda tx: {"project_id": project(tx, "Teleport")})
scenario(actions.move_project, lambda tx: {"project_id": project(tx, "Haste"), "place": 0})
scenario(actions.cancel_project, lambda tx: {"project_id": project(tx, "Teleport")})


@scenario(actions.resume_project)
def _(tx):
    actions.pause_project(tx, project(tx, "Teleport"))
    return {"project_id": project(tx, "Teleport")}


scenario(
    stock_actions.add_parts, lambda tx: {"character_id": character(tx, "Saelith").id, "name": "Ogre", "xp_each": 140}
)
