from acks_desktop.campaign.magic.treasure.identifying_actions import examine_item, examiners
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.proficiencies.throw_actions import make_throws
from acks_desktop.store.tables.roster import Item
from tests.campaign.scenarios import scenario
from tests.fights import recruit


def adept(tx, *proficiencies):
    return recruit(tx, "Ada", level=4, proficiencies=list(proficiencies))


scenario(make_throws, character_ids=[1, 2], throw="save.spells")


@scenario(examine_item)
def _examine(tx):
    who = adept(tx, "Alchemy")
    give_magic_item(tx, who, "Potion of Healing", identified=False)
    item = tx.first(Item, character_id=who)
    return {"item_id": item.id, "examiner": next(iter(examiners(tx, item))), "real": [20]}
