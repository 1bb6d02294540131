from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.adventure.aftermath.estates import bequests
from acks_desktop.campaign.adventure.ventures import market_actions, order_actions
from acks_desktop.campaign.adventure.ventures.company_and_cargo import open_visit
from acks_desktop.campaign.adventure.ventures.journey_actions import add_cargo, delay, lose_cargo
from acks_desktop.campaign.adventure.ventures.tour_actions import solicit_those_who_fit
from acks_desktop.campaign.land.domains import actions as domains
from acks_desktop.campaign.land.domains.order_actions import correct_since
from acks_desktop.campaign.land.markets.actions import sell_gear
from acks_desktop.campaign.people.roster import actions as roster
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.spell_actions import choose_spells
from acks_desktop.campaign.records.journal import actions as journal
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.reference.orders.actions import Untaken, carry_out, turn_down
from acks_desktop.campaign.reference.orders.sheets import change_for, order_sheet
from acks_desktop.campaign.reference.packets.actions import hand_over
from acks_desktop.store.tables.roster import Item
from acks_desktop.store.tables.ventures import Cargo, Merchant, Shipment, Venture
from tests.campaign.scenarios import scenario
from tests.support import character, domain

scenario(domains.edit_domains, edits=[(5, "tax_rate", 300), (6, "treasury", 0), (7, "liege", "Caldwick")])
scenario(domains.name_rulers, names={3: "Old Wat"})
scenario(correct_since, domain_id=5, field="land_rate", value=1100, since=0)
scenario(journal.dismiss_warnings, texts=["Vigil is in debt."])
scenario(choose_spells, character_id=2, names=["Sleep", "Web"])
scenario(sell_gear, lambda tx: {"item_id": tx.first(Item, character_id=1, magic=False).id, "price": 100})
scenario(roster.join_party, lambda tx: {"character_id": character(tx, "Maud Ferrers").id, "party_id": None})


@scenario(journal.restore_warnings)
def _(tx):
    journal.dismiss_warnings(tx, ["Vigil is in debt."])
    return {}


@scenario(settle_estate)
def _(tx):
    set_dead(tx, 2, True)
    return {"character_id": 2, "heirs": {each.key: 6 for each in bequests(tx, 2)}, "through_bank": True}


@scenario(order_actions.fill_order)
def _(tx):
    venture = tx.first(Venture, quick="")
    if venture.arrive_day:
        delay(tx, venture.id, -1000)
    visit = open_visit(tx, venture)
    visit_id = visit.id if visit else market_actions.enter_market(tx, venture.id)
    for merchant in tx.all(Merchant, visit_id=visit_id):
        merchant.state = "lost"
    tx.add(Merchant(visit_id=visit_id, day=tx.today + 7, ware="salt", loads=1))
    return {"venture_id": venture.id, "ware": "salt", "loads": 2, "selling": False}


@scenario(carry_out)
def _(tx):
    line = order_sheet(tx, player_named(tx, "Ines")).lines[f"domain-{domain(tx, 'Harrowmark').id}-troops"]
    return {"changes": [change_for(tx, line, "10 bowmen")]}


@scenario(turn_down)
def _(tx):
    line = order_sheet(tx, player_named(tx, "Ines")).lines[f"domain-{domain(tx, 'Harrowmark').id}-troops"]
    return {"orders": [Untaken.of(line, "10 dragons", "was unclear")]}


@scenario(order_actions.send_on)
def _(tx):
    venture = tx.first(Venture, quick="")
    origin = venture.market_id
    if venture.arrive_day:
        delay(tx, venture.id, -1000)
    return {"venture_id": venture.id, "market_id": origin if origin != venture.market_id else 1 + (origin == 1)}


scenario(order_actions.cancel_orders, lambda tx: {"venture_id": tx.first(Venture, quick="").id})


@scenario(hand_over)
def _(tx):
    write_note(tx, "A comet", "all")
    return {"names": ["Ines"]}


@scenario(order_actions.order_for_later)
def _(tx):
    venture = tx.first(Venture, quick="")
    venture.bound_id = venture.bound_id or 1 + (venture.market_id == 1)
    return {"venture_id": venture.id, "ware": "salt", "loads": 2, "selling": False}


@scenario(order_actions.sell_what_is_aboard)
def _(tx):
    venture = tx.first(Venture, quick="")
    if venture.arrive_day:
        delay(tx, venture.id, -1000)
    add_cargo(tx, venture.id, "salt", 2)
    return {"venture_id": venture.id}


scenario(
    order_actions.take_customers, lambda tx: {"venture_id": tx.first(Venture, quick="").id, "takes_customers": True}
)


@scenario(solicit_those_who_fit)
def _(tx):
    venture = tx.first(Venture, quick="")
    origin = venture.market_id
    if venture.arrive_day:
        delay(tx, venture.id, -1000)
    visit = open_visit(tx, venture)
    visit_id = visit.id if visit else market_actions.enter_market(tx, venture.id)
    venture.bound_id = origin if origin != venture.market_id else 1 + (origin == 1)
    for lot in tx.all(Cargo, venture_id=venture.id):
        lose_cargo(tx, lot.id, lot.loads)
    tx.add(Shipment(venture_id=venture.id, visit_id=visit_id, day=tx.today, loads=0, far_miles=0))
    return {"visit_id": visit_id}
