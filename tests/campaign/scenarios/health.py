from acks_desktop.campaign.people.health import actions
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from tests.campaign.scenarios import scenario

MAUD = 1
WICK = 4


def after(damage, **arguments):
    return lambda tx: actions.hurt(tx, WICK, damage) or arguments


scenario(actions.hurt, character_id=WICK, points=5, cause="A pit")
scenario(actions.heal, after(5, character_id=WICK, points=3))
scenario(actions.rest_days, after(9, character_ids=[MAUD, WICK], days=2))
scenario(actions.inflict_wound, character_id=WICK, key="spine_waist")
scenario(actions.maim, character_id=WICK, total=11)
scenario(actions.treat, after(50, character_id=WICK, timing="round", real=[10, 3]))
scenario(actions.restore, lambda tx: set_dead(tx, WICK, True) or {"character_id": WICK, "caster_level": 9})
