"""Putting imported domains and towns on the hexes that were given for them, once there is a map."""

import re

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.awaiting import await_names, awaited
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.town_actions import edit_town
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import fold
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.maps import HexMap

_OPENING = re.compile(r"(?:^|\n\n)\**([^\n.,:;(*–—]{1,120}?)(?: ?[\n.,:;(*–—]| - |$)")


def _cells(hexmap: HexMap, numbers: str) -> dict[str, Cell]:
    """Those that the map has."""
    parsed = {number: hexmap.parse(number) for number in numbers.split("; ")}
    return {number: cell for number, cell in parsed.items() if cell and hexmap.holds(cell)}


def place_awaited(tx: Tx) -> None:
    """Each goes on the map that has most of its hexes, or else on the first. A hex that no map has goes on waiting."""
    if maps := tx.all(HexMap):
        with tx.telling_nobody():
            _place_by_numbers(tx, maps)
            _place_by_notes(tx)


def _place_by_numbers(tx: Tx, maps: list[HexMap]) -> None:
    for domain_id, numbers in awaited(tx, "hexes").items():
        hexmap = max(maps, key=lambda each: len(_cells(each, numbers)))
        cells = _cells(hexmap, numbers)
        claim_hexes(tx, hexmap.id, cells.values(), domain_id)
        tx.execute("DELETE FROM awaited WHERE role = 'hexes' AND domain_id = ?", domain_id)
        if left := [number for number in numbers.split("; ") if number not in cells]:
            await_names(tx, "hexes", {domain_id: "; ".join(left)})
            tx.warn(f"{tx.get(Domain, domain_id).name} has hexes that are on no map yet: {', '.join(left[:10])}.")
    for town_id, number in awaited(tx, "site").items():
        if holder := next((each for each in maps if _cells(each, number)), None):
            edit_town(tx, town_id, (holder.id, _cells(holder, number)[number]))
        else:
            tx.warn(f"{tx.get(Town, town_id).name} is in hex {number}, which is on no map yet.")


def _place_by_notes(tx: Tx) -> None:
    """A town goes to the one hex whose entry in the key opens with its name, unless that is another domain's."""
    towns = tx.rows(
        "SELECT town.id, town.name, domain_id FROM town JOIN market ON market.id = market_id"
        " WHERE map_id IS NULL AND town.id NOT IN (SELECT town_id FROM awaited WHERE town_id IS NOT NULL)"
    )
    if not towns:
        return
    hexes: dict[str, set[tuple[int, int, int]]] = {}
    for map_id, column, row, text in tx.rows("SELECT map_id, col, row, text FROM hexnote"):
        for opening in _OPENING.findall(text):
            hexes.setdefault(fold(opening), set()).add((map_id, column, row))
    for town_id, name, domain_id in towns:
        if len(named := hexes.get(fold(name), set())) == 1:
            map_id, column, row = named.pop()
            holder = tx.value(
                "SELECT domain_id FROM claim WHERE map_id = ? AND col = ? AND row = ?", map_id, column, row
            )
            if holder in (None, domain_id):
                edit_town(tx, town_id, (map_id, (column, row)))
