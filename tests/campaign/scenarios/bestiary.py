from acks_desktop.campaign.people.bestiary import actions
from tests.campaign.scenarios import scenario


def own(**more):
    return lambda tx: {"key": actions.add_own_monster(tx, "Marsh Bear", "bear_black"), **more}


scenario(actions.add_own_monster, name="Mire Hag", hit_dice="5**", attacks="2 claws 1d6")
scenario(actions.edit_own_monster, own(ac=7))
scenario(actions.set_ability, own(name="Roar", save="spells", inflicts="fear"))
scenario(actions.remove_ability, own(name="Hug"))
scenario(actions.retire_own_monster, own())
