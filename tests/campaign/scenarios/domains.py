from acks_desktop.campaign.land.domains import actions
from tests.campaign.scenarios import scenario
from tests.support import domain

scenario(
    actions.add_domains, drafts=[{"name": "Low", "families": 90, "liege": "High"}, {"name": "High", "families": 400}]
)
scenario(actions.found_domain, name="Newholt", classification="wilderness", liege_id=1, ruler_id=4, treasury=5000)
scenario(actions.edit_domain, lambda tx: {"domain_id": domain(tx, "Vigil").id, "tax_rate": 300, "liege_id": None})
scenario(actions.delete_domain, lambda tx: {"domain_id": domain(tx, "Caldwick").id})
