from acks_desktop.campaign.land.markets import actions as markets
from acks_desktop.campaign.people.hirelings import actions, henchman_actions
from tests.campaign.scenarios import scenario

MAUD = 1
WICK = 4
BRANNOC = 5
DUKE = 7


def seek(tx):
    return actions.seek_hirelings(tx, WICK, 1, "light_infantry")


def dismissed(tx):
    actions.dismiss_hirelings(tx, 3)
    return {"hireling_id": 3}


scenario(markets.add_market, name="Deephold", inhabitants=4000, people="dwarven")
scenario(markets.edit_market, market_id=2, market_class=4)
scenario(markets.buy, character_id=WICK, key="sword", quantity=3, market_id=1)
scenario(markets.buy, character_id=WICK, key="plate", market_id=1, commissioned=True)
scenario(markets.delete_market, lambda tx: seek(tx) and {"market_id": 1})

scenario(actions.seek_hirelings, employer_id=WICK, market_id=1, kind="bowmen")
scenario(actions.stop_seeking, lambda tx: {"search_id": seek(tx)})
scenario(actions.make_offer, lambda tx: {"employer_id": WICK, "search_id": seek(tx), "real": [1, 1]})
scenario(actions.make_offer, lambda tx: {"employer_id": WICK, "search_id": seek(tx), "real": [6, 6], "quantity": 2})
scenario(actions.hire, employer_id=WICK, kind="sage", quantity=1)
scenario(actions.edit_hirelings, hireling_id=1, domain_id=None, wage=1500)
scenario(actions.split_hirelings, hireling_id=1, quantity=20)
scenario(actions.dismiss_hirelings, hireling_id=1)
scenario(actions.rehire, dismissed)

scenario(henchman_actions.hire_henchman, employer_id=DUKE, henchman_id=BRANNOC)
scenario(henchman_actions.dismiss_henchman, henchman_id=BRANNOC)
scenario(henchman_actions.set_terms, henchman_id=BRANNOC, draws_wage=False)
scenario(henchman_actions.suffer_calamity, henchman_id=BRANNOC)
scenario(henchman_actions.roll_loyalty, henchman_id=BRANNOC)
scenario(henchman_actions.pay_shares, employer_id=MAUD, treasure=1000_00)
