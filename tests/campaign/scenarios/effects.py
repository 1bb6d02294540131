from acks_desktop.campaign.adventure.casting import actions as casting
from acks_desktop.campaign.adventure.casting import items
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.delves.trap_actions import spring_trap
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.effects import actions
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster import spell_actions
from tests.campaign.scenarios import scenario
from tests.fights import recruit


def timed(tx):
    party_id = form_party(tx, "Us")
    return party_id, actions.start_timer(tx, party_id, "The tide", "3 turns")


scenario(actions.start_timer, lambda tx: {"party_id": form_party(tx, "Us"), "name": "The tide", "lasts": "2d4 turns"})
scenario(actions.let_time_pass, lambda tx: {"party_id": timed(tx)[0], "lasts": "1 hour"})
scenario(actions.end_conditions, lambda tx: {"condition_ids": [timed(tx)[1]]})
scenario(casting.use, lambda tx: {"user": User(recruit(tx, "Ada", "cleric", level=4)), "offer_key": key_of("Bless")})
scenario(spring_trap, lambda tx: {"trap": "Spiked pit", "level": 2, "character_ids": [recruit(tx, "Ada")]})


@scenario(casting.use)
def drinking(tx):
    ada = recruit(tx, "Ada")
    return {"user": User(ada), "offer_key": items.key_of(give_magic_item(tx, ada, "Potion of Heroism"), "use")}


@scenario(spell_actions.set_spell_effects)
def inventing(tx):
    spell_actions.add_spell(tx, recruit(tx, "Ada", "mage"), "Frost Lace")
    return {"name": "Frost Lace", "damage": "1d4"}
