"""The demo campaign's workshops, sanctum, dungeon and congregation, from data/demo_research.toml."""

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.research import (
    actions,
    divine_actions,
    dungeon_actions,
    sanctum_actions,
    stock_actions,
)
from acks_desktop.campaign.magic.research.sanctums import apprentices_of
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table


def add_demo_research(tx: Tx) -> None:
    recipe = read_table("demo_research")
    mage = recipe["mage"]
    priest = recipe["priest"]
    mage_id, priest_id = ids_named(tx, "character", [mage["name"], priest["name"]])
    tower_id, parish_id = ids_named(tx, "domain", [mage["domain"], priest["domain"]])
    for caster_id, caster in ((mage_id, mage), (priest_id, priest)):
        edit_character(tx, caster_id, workshop=parse_money(caster["workshop"]))

    for parts in mage["parts"]:
        stock_actions.add_parts(tx, mage_id, **parts)
    stock_actions.add_formula(tx, mage_id, "item", **mage["potion"])
    actions.move_project(tx, actions.queue_project(tx, mage_id, "item", **mage["wand"]), 0)
    sanctum_actions.open_sanctum(tx, mage_id, real=mage["sanctum_dice"])
    assistant_id = apprentices_of(tx, mage_id)[0].id
    actions.queue_project(tx, assistant_id, "item", master_id=mage_id, repeats=mage["potions"] - 1, **mage["potion"])
    dungeon_id = dungeon_actions.dig_dungeon(tx, mage_id, domain_id=tower_id, standing=True, **mage["dungeon"])
    for lair in mage["lairs"]:
        dungeon_actions.add_denizens(tx, dungeon_id, **lair)

    divine_actions.edit_congregation(tx, priest_id, domain_id=parish_id, **priest["congregation"])
    actions.queue_project(tx, priest_id, "item", **priest["potion"])
