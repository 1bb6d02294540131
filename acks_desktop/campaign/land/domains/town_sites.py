"""Keeping a town's market, and its symbol on the map, in step with the town."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.insets import match_copies
from acks_desktop.rules.domains.towns import size_of


def resize(tx: Tx, town_ids: Sequence[int]) -> None:
    rules = tx.book.domains.towns
    symbols = ", ".join(f"'{site}'" for site in {size.site for size in rules.sizes.values()})
    markets = []
    sites = []
    query = (
        "SELECT town.name, town.families, domain_id, followed, market_id, market_class, map_id, col, row FROM town"
        " JOIN market ON market.id = market_id JOIN domain ON domain.id = domain_id WHERE town.id IN"
        f" ({', '.join(map(str, town_ids))}) ORDER BY town.id"
    )
    for name, families, domain_id, followed, market_id, market_class, *place in tx.rows(query):
        size = size_of(families, rules)
        sites.append((size.site, *place))
        if size.market_class != market_class:
            markets.append((size.market_class, market_id))
            if followed:
                told = (
                    f"The town of {name} is now a {size.name.lower()}, with a class "
                    f"{tx.book.markets.classes[size.market_class - 1]} market"
                )
                tx.tell("domains", told, Link(Subject.DOMAIN, domain_id))
    tx.execute_many("UPDATE market SET market_class = ? WHERE id = ?", markets)
    at = f"map_id = ?2 AND col = ?3 AND row = ?4 AND kind != ?1 AND kind IN ({symbols})"
    tx.execute_many(f"UPDATE site SET kind = ?1 WHERE {at}", [site for site in sites if site[1]])
    match_copies(tx)
