from acks_desktop.campaign.land.domains import town_actions as actions
from acks_desktop.campaign.land.domains.awaiting import await_names
from acks_desktop.store.tables.domains import Town
from tests.campaign.scenarios import scenario
from tests.support import domain


def new_town(tx):
    return {"domain_id": domain(tx, "Harrowmark").id, "name": "Newton", "families": 80, "place": (1, (3, 3))}


scenario(actions.add_town, new_town)
scenario(actions.found_town, new_town)
scenario(actions.add_towns, lambda tx: {"drafts": [new_town(tx)]})
scenario(actions.edit_town, lambda tx: {"town_id": tx.first(Town).id, "name": "Oldham", "families": 90})
scenario(actions.abandon_town, lambda tx: {"town_id": tx.first(Town).id})


@scenario(actions.edit_town)
def place_a_town_that_awaits_its_hex(tx):
    town_id = tx.first(Town).id
    await_names(tx, "site", {town_id: "0303"})
    return {"town_id": town_id, "place": (1, (3, 3))}
