from acks_desktop.campaign.magic.treasure import actions, design_actions, item_actions, market_actions, use_actions
from acks_desktop.campaign.people.roster.magic_items import hand_over
from acks_desktop.core.dice import Cup
from acks_desktop.rules.bestiary.groups import roll_group
from acks_desktop.rules.treasure.finds import Find, HiddenTraits
from acks_desktop.rules.treasure.hoards import Treasure
from acks_desktop.rules.treasure.sentience import roll_mind
from acks_desktop.store.tables.treasure import HoardLot
from tests.campaign.scenarios import scenario
from tests.support import character


def maud(tx):
    return character(tx, "Maud Ferrers").id


def hoard(**more):
    return lambda tx: {"hoard_id": actions.roll_hoard(tx, "RR"), **more}


def lot(**more):
    return lambda tx: {"lot_id": tx.first(HoardLot, hoard_id=actions.roll_hoard(tx, "RR")).id, **more}


def owned(key, **how):
    return lambda tx: {"item_id": item_actions.give_magic_item(tx, maud(tx), key, **how)}


def invented(**more):
    return lambda tx: {"key": design_actions.add_own_item(tx, "Lamp of Dawn", "misc"), **more}


scenario(actions.save_hoard, name="Under the floor")
scenario(actions.roll_hoard, letters="Q, N", special=True)
scenario(
    actions.roll_hoard_for,
    lambda tx: {"group": roll_group(tx.book.monsters["elephant"], "wilderness", Cup(), tx.book)},
)
scenario(actions.rename_hoard, hoard(name="The wyrm's bed"))
scenario(actions.delete_hoard, hoard())
scenario(actions.cash_hoard, hoard())
scenario(actions.refill_hoard, hoard(treasure=Treasure()))
scenario(actions.add_coins, hoard(gp=120))
scenario(actions.add_valuable, hoard(name="Idol", value=50_000))
scenario(actions.add_rolled, hoard(kind="gem", number=3))
scenario(actions.add_magic, hoard(key="Ring of Protection"))
scenario(actions.add_scavenged, hoard(key="sword", number=2))
scenario(actions.edit_lot, lot(quantity=7))
scenario(actions.remove_lot, lot())
scenario(actions.give_lot, lambda tx: lot(character_id=maud(tx))(tx))
scenario(item_actions.give_magic_item, lambda tx: {"character_id": maud(tx), "key": "Wand of Cold"})
scenario(item_actions.give_random_item, lambda tx: {"character_id": maud(tx), "kind": "any"})
scenario(item_actions.identify_item, owned("Sword +2", identified=False))
scenario(item_actions.lift_curse, owned("Ring of Weakness"))
scenario(design_actions.set_item_use, invented(name="Blast", damage="2d6"))
scenario(
    design_actions.remove_item_use,
    lambda tx: {"key": design_actions.add_own_item(tx, "Cold Rod", like="wand_of_cold"), "word": "harm"},
)
scenario(design_actions.add_own_item, name="Lamp of Dawn", category="misc", charges="2d6")
scenario(design_actions.edit_own_item, invented(effects={"save": 1}))
scenario(design_actions.retire_own_item, invented())


@scenario(item_actions.contest_wills)
def _(tx):
    sword = Find(
        name="Sword +1", category="sword", lore=HiddenTraits(mind=roll_mind(Cup(), tx.book.treasure.sentience))
    )
    return {"item_id": hand_over(tx, character(tx, "Maud Ferrers"), sword).id}


scenario(actions.roll_lair_hoard, key="dragon_red_old")
scenario(market_actions.buy_magic, lambda tx: {"character_id": maud(tx), "key": "Potion of Healing", "market_id": 1})
scenario(market_actions.commission_magic, lambda tx: {"character_id": maud(tx), "key": "Armor +1"})
scenario(market_actions.sell_item, owned("Ring of Invisibility", identified=False))
scenario(market_actions.sell_lot, lambda tx: {"lot_id": tx.first(HoardLot, kind="magic").id})
scenario(item_actions.awaken_weapon, owned("Spear +1"))
scenario(use_actions.refill_item, owned("Cube of Force", charges=3))
scenario(actions.identify_hoard, hoard())
