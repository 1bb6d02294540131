"""The demo campaign's guilds, from data/demo_guilds.toml."""

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.guilds.actions import NpcGuild, add_npc_guilds, edit_syndicate, found_syndicate
from acks_desktop.campaign.land.guilds.member_actions import enlist
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table


def add_demo_guilds(tx: Tx) -> None:
    recipe = read_table("demo_guilds")
    markets = dict(tx.rows("SELECT name, id FROM market"))
    own = recipe["syndicate"]
    (boss_id,) = ids_named(tx, "character", [own["boss"]])
    syndicate_id = found_syndicate(tx, boss_id, markets[own["market"]], own["name"], parse_money(own["hideout"]))
    edit_syndicate(tx, syndicate_id, attorney=own["attorney"])
    for crew in recipe["crews"]:
        enlist(tx, syndicate_id, **crew)
    add_npc_guilds(
        tx, [NpcGuild(markets[each["market"]], each["name"], each["boss_name"]) for each in recipe["rivals"]]
    )
