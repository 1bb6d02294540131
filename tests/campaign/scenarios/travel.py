from acks_desktop.campaign.travel import actions
from tests.campaign.scenarios import scenario

scenario(actions.place_party, party_id=1, map_id=1, cell=(20, 20))
