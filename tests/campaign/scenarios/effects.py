from acks_desktop.campaign.adventure.casting import actions as casting
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.people.effects import actions
from acks_desktop.campaign.people.parties.actions import form_party
from tests.campaign.scenarios import scenario
from tests.fights import recruit


def timed(tx):
    party_id = form_party(tx, "Us")
    return party_id, actions.start_timer(tx, party_id, "The tide", "3 turns")


scenario(actions.start_timer, lambda tx: {"party_id": form_party(tx, "Us"), "name": "The tide", "lasts": "2d4 turns"})
scenario(actions.let_time_pass, lambda tx: {"party_id": timed(tx)[0], "lasts": "1 hour"})
scenario(actions.end_conditions, lambda tx: {"condition_ids": [timed(tx)[1]]})
scenario(casting.use, lambda tx: {"user": User(recruit(tx, "Ada", "cleric", level=4)), "offer_key": key_of("Bless")})
