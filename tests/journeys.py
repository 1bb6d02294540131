"""A small party on a small map, for tests of travel, encounters and dungeons."""

from acks_desktop.campaign.adventure.travel.actions import give_orders, place_party, set_route
from acks_desktop.campaign.adventure.travel.queries import log_of, outlook
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.store.tables.roster import Condition
from acks_desktop.store.tables.travel import Journey
from tests.support import ask, do, scores

PARTY = MAP = 1
START = (5, 2)


def set_out(campaign, terrain="clear", *, to=None, people=(("Ada", "fighter"), ("Bo", "thief")), knows=(), **orders):
    """Unladen, they go 24 miles a day. Nothing is thrown for or counted unless the orders say so."""
    with campaign.step("Set out") as tx:
        create_map(tx, "Wilds", 9, 60, terrain)
        members = [
            create_character(tx, name, key, level=5, hp=20, proficiencies=list(knows), **scores())
            for name, key in people
        ]
        form_party(tx, "The Few", members)
        place_party(tx, PARTY, MAP, START)
        give_orders(tx, PARTY, **{"throws": "none", "counts_supplies": False} | orders)
        if to:
            set_route(tx, PARTY, [to], fastest=False)


def give(campaign, key, quantity=1, place="carried", owner=1):
    return do(campaign, add_item, owner, key, key=key, quantity=quantity, place=place)


def journey(campaign):
    return ask(campaign, lambda view: view.first(Journey).but())


def today(campaign):
    return ask(campaign, lambda view: view.today)


def seen(campaign):
    return ask(campaign, lambda view: outlook(view, view.first(Journey)))


def figures(campaign):
    return {line.label: line.text for line, _ in seen(campaign).figures}


def log(campaign, tab="travel"):
    return "\n".join(f"{each.text}\n{each.detail}" for each in ask(campaign, log_of, tab, PARTY))


def conditions(campaign, owner=1):
    rows = ask(campaign, lambda view: [each.but() for each in view.all(Condition, character_id=owner)])
    return {each.name: [effect["amount"] for effect in each.effects] for each in rows}
