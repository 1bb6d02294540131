"""The demo's hoards, magic items and inventions: the recipe in data/demo_treasure.toml."""

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure import actions
from acks_desktop.campaign.magic.treasure.design_actions import add_own_item
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.market_actions import commission_magic
from acks_desktop.campaign.people.bestiary.actions import add_own_monster, set_ability
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table


def add_demo_treasure(tx: Tx) -> None:
    recipe = read_table("demo_treasure")
    for monster in map(dict, recipe["monsters"]):
        abilities = monster.pop("abilities")
        key = add_own_monster(tx, **monster)
        for ability in abilities:
            set_ability(tx, key, **ability)
    for item in recipe["inventions"]:
        add_own_item(tx, **item | {"price": parse_money(item["price"])})
    for action, entries in ((give_magic_item, recipe["owned"]), (commission_magic, recipe["commissions"])):
        for entry in map(dict, entries):
            action(tx, ids_named(tx, "character", [entry.pop("owner")])[0], **entry)
    for hoard in recipe["hoards"]:
        hoard_id = actions.roll_hoard(
            tx, hoard["letters"], hoard["name"], special=True, cup=Cup(hoard["dice"].encode())
        )
        for name in hoard.get("magic", ()):
            actions.add_magic(tx, hoard_id, name)
