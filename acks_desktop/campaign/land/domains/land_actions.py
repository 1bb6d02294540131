"""Claiming land on a map."""

from collections.abc import Iterable

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.queries import domain_warnings
from acks_desktop.campaign.records.journal.mentions import happened_at
from acks_desktop.campaign.records.maps.insets import where_land_is_held
from acks_desktop.campaign.records.maps.layers import on_map
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap


def claim_hexes(tx: Tx, map_id: int, cells: Iterable[Cell], domain_id: int | None) -> None:
    """Give hexes to a domain, or to nobody. A domain's unplaced land is placed first, before its size grows.

    Hexes of a detail map stand for those of its parent that they lie in.
    """
    map_id, listed = where_land_is_held(tx, map_id, on_map(tx.get(HexMap, map_id), cells))
    miles = tx.get(HexMap, map_id).miles
    query = "SELECT domain_id FROM claim WHERE map_id = ? AND col = ? AND row = ?"
    holders = {cell: holder for cell in listed if (holder := tx.value(query, map_id, *cell)) != domain_id}
    touched = {each: tx.get(Domain, each) for each in sorted(filter(None, {domain_id, *holders.values()}))}
    warned = {warning for domain in touched.values() for warning in domain_warnings(tx, domain)}
    tx.execute_many("DELETE FROM claim WHERE map_id = ? AND col = ? AND row = ?", [(map_id, *cell) for cell in holders])
    if domain_id and holders:
        rows = [(map_id, *cell, domain_id) for cell in holders]
        tx.execute_many("INSERT INTO claim (map_id, col, row, domain_id) VALUES (?, ?, ?, ?)", rows)
        domain = touched[domain_id]
        domain.unplaced_hexes = max(
            0, round(domain.unplaced_hexes - standard_hexes(len(holders), miles, tx.book.domains), 6)
        )
        told = f"{domain.name} claimed {count(len(holders), 'hex', 'hexes')}"
        happened_at(
            tx, tx.tell("map", told, Link(Subject.DOMAIN, domain_id)), (Place(map_id, cell) for cell in holders)
        )
    for domain in touched.values():
        if lost := sum(holder == domain.id for holder in holders.values()):
            tx.tell("map", f"{domain.name} lost {count(lost, 'hex', 'hexes')}", Link(Subject.DOMAIN, domain.id))
            if domain_id:
                tx.warn(f"{touched[domain_id].name} took {count(lost, 'hex', 'hexes')} from {domain.name}.")
        for warning in domain_warnings(tx, domain):
            if warning not in warned:
                tx.warn(warning)
