"""The demo's border war, from data/demo_war.toml."""

from acks_desktop.campaign.adventure.war import army_actions, pools
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.core.money import parse_rate, share
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.domains import Domain


def add_demo_war(tx: Tx) -> None:
    recipe = read_table("demo_war")
    army_actions.declare_war(tx, *ids_named(tx, "domain", [each["domain"] for each in recipe["armies"]]))
    write_note(tx, **recipe["note"])
    for army in recipe["armies"]:
        domain = tx.get(Domain, ids_named(tx, "domain", [army["domain"]])[0])
        unlisted = [each for each in pools.garrison_pools(tx, domain) if not each.hireling_id]
        troops = {each.key: share(each.men, parse_rate(army["share"])) for each in unlisted}
        commander_id = domain.ruler_id if army["is_led"] else None
        army_id = army_actions.raise_army(tx, army["name"], domain.id, commander_id, troops)
        army_actions.edit_army(tx, army_id, secret=False)
        for engine, number in army.get("engines", {}).items():
            army_actions.buy_engines(tx, army_id, engine, number)
