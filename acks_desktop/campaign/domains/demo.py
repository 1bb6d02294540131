"""The domains' part of the demo campaign, from data/demo_domains.toml."""

from acks_desktop.campaign.domains.town_actions import add_town
from acks_desktop.campaign.maps.demo import cells_in
from acks_desktop.campaign.naming import ids_named
from acks_desktop.campaign.view import Tx
from acks_desktop.core.schema import read_table


def add_demo_towns(tx: Tx, map_id: int) -> None:
    for town in read_table("demo_domains")["towns"]:
        (domain_id,) = ids_named(tx, "domain", [town["domain"]])
        add_town(tx, domain_id, town["name"], town["families"], (map_id, cells_in(town["hex"])[0]))
