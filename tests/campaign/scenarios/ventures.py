from acks_desktop.campaign.adventure.ventures import actions, journey_actions, market_actions, tour_actions
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.store.tables.ventures import Shipment
from tests.campaign.scenarios import scenario
from tests.campaign.scenarios.trade import after

WICK = 4
CARAVAN = 1
VISIT = 1
MERCHANT = 1


def waiting(tx):
    return {"shipment_id": tx.first(Shipment, visit_id=VISIT).id, "real": [6, 6]}


def taken_aboard(tx):
    shipment_id = waiting(tx)["shipment_id"]
    journey_actions.solicit(tx, shipment_id, real=[6, 6])
    return {"shipment_id": shipment_id, "delivered": False}


def wanting_hides(tx):
    market_actions.set_merchant(tx, VISIT, MERCHANT, "hides", 5)
    return {"merchant_id": MERCHANT, "loads": 4, "selling": True}


def elsewhere(tx):
    actions.edit_venture(tx, CARAVAN, market_id=2)
    return {"venture_id": CARAVAN}


scenario(actions.fit_out, name="Tern", kind="wagons_10", leader_id=WICK, market_id=1, capital=100_00, buy=True)
scenario(actions.edit_venture, venture_id=CARAVAN, partners=[WICK], market_id=2)
scenario(actions.refit, venture_id=CARAVAN, numbers={"mule": 4, "guard": 0}, buy=True)
scenario(actions.pay_expense, venture_id=CARAVAN, amount=40_00)
scenario(actions.end_expedition, venture_id=CARAVAN)
scenario(actions.wind_up, venture_id=CARAVAN)

scenario(market_actions.enter_market, elsewhere)
scenario(market_actions.seek_merchants, visit_id=VISIT, real=[4, 4])
scenario(market_actions.persuade, merchant_id=MERCHANT, ware="hides", selling=True)
scenario(market_actions.persuade_all, visit_id=VISIT, ware="gems", selling=False)
scenario(market_actions.trade, merchant_id=MERCHANT, loads=2, selling=False)
scenario(market_actions.trade, wanting_hides)
scenario(market_actions.set_merchant, visit_id=VISIT, merchant_id=None, ware="silk", loads=3)
scenario(market_actions.set_price, visit_id=VISIT, good="silk", special=2, roll=16)

scenario(journey_actions.choose_destination, venture_id=CARAVAN, bound_id=2, miles=60)
scenario(journey_actions.set_out, venture_id=CARAVAN)
scenario(journey_actions.delay, after(journey_actions.set_out, CARAVAN, venture_id=CARAVAN, days=-30))
scenario(journey_actions.add_cargo, venture_id=CARAVAN, ware="mounts/warhorses", loads=1, cost=400_00)
scenario(journey_actions.lose_cargo, cargo_id=1, loads=2)
scenario(journey_actions.solicit, waiting)
scenario(journey_actions.discharge, taken_aboard)

scenario(tour_actions.follow_tour, venture_id=CARAVAN, market_ids=[1, 2, 1], weeks=0)
scenario(tour_actions.give_up_tour, after(tour_actions.follow_tour, CARAVAN, [1, 2], 2, venture_id=CARAVAN))


def about_to_meet(tx):
    journey_actions.choose_destination(tx, CARAVAN, 2)
    journey_actions.set_out(tx, CARAVAN)
    journey_actions.delay(tx, CARAVAN, 25)
    return {"days": 25}


scenario(advance_days, about_to_meet)
