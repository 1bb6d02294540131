from acks_desktop.campaign.world import actions, notable_actions
from acks_desktop.campaign.world.plans import Landscape, plan_world
from acks_desktop.rules.world.settling import Wish
from acks_desktop.store.tables.world import Notable
from tests.campaign.scenarios import scenario


def county(tx):
    return {"plan": plan_world(Wish(1, "county", 4), Landscape(size=(12, 12)), tx.book)}


scenario(actions.build_plan, county)


@scenario(notable_actions.open_notable)
def _(tx):
    actions.build_plan(tx, **county(tx))
    return {"notable_id": tx.all(Notable)[-1].id}
