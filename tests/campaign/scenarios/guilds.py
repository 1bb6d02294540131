from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.guilds import actions, management_actions, member_actions, trial_actions
from acks_desktop.campaign.people.hirelings.henchman_actions import hire_henchman
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.store.tables.guilds import Crew, Syndicate, TreasureLead
from acks_desktop.store.tables.hirelings import Hireling
from tests.campaign.scenarios import scenario

WICK = 4
DUKE = 7
LAMPLIGHTERS = 1
TIDEWAITERS = 2


def carousers(tx):
    return tx.first(Crew, hijink="carousing").id


def prisoners(tx):
    return {"syndicate_id": LAMPLIGHTERS, "arrest_ids": [row for (row,) in tx.rows("SELECT id FROM arrest")]}


def strained(tx):
    underboss = create_character(tx, "Anzo", "thief", level=5)
    hire_henchman(tx, WICK, underboss)
    syndicate = tx.get(Syndicate, actions.found_syndicate(tx, underboss, 2))
    syndicate.strain = -3
    return {"syndicate_id": syndicate.id}


def lead(tx):
    found = TreasureLead(syndicate_id=LAMPLIGHTERS, finder="Moss", crew_id=carousers(tx), value=3000_00, miles=18)
    return {"lead_id": tx.add(found).id, "amount": 2500_00}


scenario(actions.found_syndicate, boss_id=WICK, market_id=2, hideout=10_000_00, built=False)
scenario(actions.edit_syndicate, syndicate_id=LAMPLIGHTERS, bribe=2, interpleader_id=DUKE)
scenario(actions.enlarge_hideout, syndicate_id=LAMPLIGHTERS, amount=5000_00)
scenario(actions.pay_for_members, syndicate_id=LAMPLIGHTERS, amount=150_00)
scenario(actions.disband, syndicate_id=LAMPLIGHTERS)
scenario(actions.add_npc_guilds, guilds=[actions.NpcGuild(1, members=42), actions.NpcGuild(2)])
scenario(management_actions.open_guild, syndicate_id=TIDEWAITERS)
scenario(management_actions.appoint_boss, syndicate_id=LAMPLIGHTERS, boss_id=DUKE)
scenario(management_actions.take_over, syndicate_id=TIDEWAITERS, boss_id=WICK, batch=25)

scenario(member_actions.enlist, syndicate_id=LAMPLIGHTERS, class_key="assassin", level=2, quantity=3)
scenario(
    member_actions.enlist_hirelings,
    lambda tx: {"syndicate_id": 1, "hireling_id": tx.first(Hireling, kind="footpad").id},
)
scenario(member_actions.enlist_character, syndicate_id=LAMPLIGHTERS, character_id=WICK)
scenario(member_actions.give_orders, lambda tx: {"crew_ids": [carousers(tx)], "by_table": True})
scenario(member_actions.move_members, lambda tx: {"crew_id": carousers(tx), "name": "Pip"})
scenario(member_actions.dismiss_members, lambda tx: {"crew_id": carousers(tx), "quantity": 2})
scenario(member_actions.put_on_roster, lambda tx: {"crew_id": carousers(tx)})
scenario(member_actions.try_loyalty, syndicate_id=LAMPLIGHTERS, modifier=-4)

scenario(trial_actions.try_prisoners, lambda tx: prisoners(tx) | {"attorney": 3, "interpleader_id": DUKE})
scenario(trial_actions.free_prisoners, prisoners)
scenario(trial_actions.change_charge, arrest_id=1, charge="heresy")
scenario(trial_actions.roll_underboss_loyalty, strained)
scenario(trial_actions.close_lead, lead)
scenario(
    advance_months, lambda tx: member_actions.enlist(tx, 1, "thief", 9, 3, hijink="treasure_hunting") and {"months": 1}
)
