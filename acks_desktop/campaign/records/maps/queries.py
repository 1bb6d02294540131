"""One hex for inspecting, and where a domain lies."""

import json
from dataclasses import dataclass

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.insets import details_of, enlargement_of, holder_of
from acks_desktop.campaign.records.maps.layers import Fog, code_at
from acks_desktop.campaign.records.maps.links import Place, Target, links_in, mentions, place_in
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.names import did_you_mean, fold
from acks_desktop.rules.domains.limits import suggested_classification
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import (
    Claim,
    FogBlock,
    HexDetail,
    HexMap,
    HexNote,
    MapLabel,
    MapPath,
    Site,
    TerrainBlock,
)
from acks_desktop.store.tables.world import Seat


@dataclass(frozen=True, slots=True)
class HexReport:
    cell: Cell
    terrain: str
    fog: Fog
    holder: Domain | None
    sites: list[Site]
    labels: list[MapLabel]
    paths: list[MapPath]
    note: str
    note_is_known: bool  # to the players
    links: dict[str, Target | None]
    mentioned_in: list[Cell]
    classification: str  # that a domain founded here would have
    classification_why: str
    own_classification: str


def hex_report(view: View, map_id: int, cell: Cell) -> HexReport:
    hexmap = view.get(HexMap, map_id)
    at = {"map_id": map_id, "col": cell[0], "row": cell[1]}
    holder_id = holder_of(view, Place(map_id, cell))
    detail = view.first(HexDetail, **at)
    own = detail.classification if detail else ""
    note = view.first(HexNote, **at)
    grid = hexmap.grid
    kinds = view.book.maps.sites
    towns = [
        (grid.distance(cell, (col, row)) * hexmap.miles, name)
        for col, row, kind, name in view.rows("SELECT col, row, kind, name FROM site WHERE map_id = ?", map_id)
        if kinds[kind].civilizes
    ]
    miles, town = min(towns, default=(None, ""))
    why = "no city or large town on this map" if miles is None else f"{miles:g} miles from {town or 'a large town'}"
    sites = view.all(Site, **at)
    labels = view.all(MapLabel, **at)
    crossing = view.rows("SELECT id FROM mappath WHERE map_id = ? AND instr(cells, ?)", map_id, json.dumps(cell))
    return HexReport(
        cell=cell,
        terrain=map_rules(view).keys_by_code.get(code_at(view, map_id, TerrainBlock, cell), ""),
        fog=Fog(code_at(view, map_id, FogBlock, cell)),
        holder=view.get(Domain, holder_id) if holder_id else None,
        sites=sites,
        labels=labels,
        paths=[view.get(MapPath, each) for (each,) in crossing],
        note=note.text if note else "",
        note_is_known=bool(note and not note.secret),
        links=links_in(view, hexmap, note.text if note else ""),
        mentioned_in=mentions(view, hexmap, cell, [each.name for each in sites] + [each.text for each in labels]),
        own_classification=own,
        classification=own or suggested_classification(miles, view.book.domains),
        classification_why="the hex has that classification of its own" if own else why,
    )


def sites_of(view: View, domain_id: int) -> list[tuple[Place, str]]:
    """What stands on a domain's land, the greatest first."""
    kinds = view.book.maps.sites
    rows = view.rows(
        "SELECT map_id, col, row, kind, name FROM site JOIN claim USING (map_id, col, row) WHERE domain_id = ?"
        " ORDER BY site.id",
        domain_id,
    )
    rows.sort(key=lambda site: -kinds[site[3]].weight)
    return [(Place(map_id, (col, row)), name or kinds[kind].name) for map_id, col, row, kind, name in rows]


def hexes_of(view: View, domain_id: int) -> dict[tuple[int, Cell], str]:
    """A domain's seat and its claims, each with its number and whatever stands there."""
    seat = seat_of(view, domain_id)
    named = dict(sites_of(view, domain_id)[::-1])
    claims = view.rows("SELECT map_id, col, row FROM claim WHERE domain_id = ? ORDER BY 1, 2, 3", domain_id)
    places = [Place(map_id, (col, row)) for map_id, col, row in claims]
    if seat:
        places.insert(0, seat)
    return {
        (
            place.map_id,
            place.cell,
        ): f"{view.get(HexMap, place.map_id).number(place.cell)} {named.get(place, '')}".strip()
        for place in places
        if place
    }


def seat_of(view: View, domain_id: int) -> Place | None:
    """The hex of its greatest site, or else the one that it was given or shares, or else its first."""
    if sites := sites_of(view, domain_id):
        return sites[0][0]
    at = view.first(Seat, domain_id=domain_id) or view.first(Claim, domain_id=domain_id)
    return Place(at.map_id, (at.col, at.row)) if at else None


def place_of(view: View, link: Link) -> Place | None:
    """Of a hex, a site or a market."""
    if place := place_in(link):
        return place if view.first(HexMap, id=place.map_id) else None
    table = {Subject.SITE: "site", Subject.MARKET_ON_MAP: "market"}.get(link.subject)
    rows = view.rows(f"SELECT map_id, col, row FROM {table} WHERE id = ? AND map_id > 0", link.id) if table else []
    return next((Place(map_id, (col, row)) for map_id, col, row in rows), None)


def sharing(view: View, place: Place, most: int = 12) -> list[tuple[int, str]]:
    """The ids and names of the domains that are seated on a hex without claiming it."""
    query = (
        "SELECT domain.id, name FROM seat JOIN domain ON domain.id = seat.domain_id LEFT JOIN claim USING "
        "(map_id, col, row)"
        " WHERE map_id = ? AND col = ? AND row = ? AND claim.domain_id IS NOT domain.id ORDER BY domain.id LIMIT ?"
    )
    return view.rows(query, place.map_id, *place.cell, most)


def maps_linked_at(view: View, place: Place) -> dict[str, Place]:
    """The same spot on each detail map that shows it, and on the map that this is a detail of."""
    point = view.get(HexMap, place.map_id).grid.centre(place.cell)
    inward = ((each.detail, each.down(point)) for each in details_of(view, place.map_id))
    found = {f"Step into {detail.name}": Place(detail.id, cell) for detail, cell in inward if detail.holds(cell)}
    if (outer := enlargement_of(view, place.map_id)) and outer.parent.holds(cell := outer.up(place.cell)):
        found[f"Step out to {outer.parent.name}"] = Place(outer.parent.id, cell)
    return found


def town_reach(miles_a_hex: float, rules: DomainRules) -> list[int]:
    """How many hexes from a large town a new domain is civilized, and how many it is at least borderlands."""
    return [int(reach * rules.hex_miles / miles_a_hex + 1e-9) for reach in rules.large_town_reach]


def map_named(view: View, name: str = "") -> int:
    """The first map, if no name is given."""
    maps = view.all(HexMap)
    if not maps:
        raise Refusal("The campaign has no map.")
    for each in maps:
        if fold(name) in ("", fold(each.name)):
            return each.id
    raise Refusal(f"There is no map named “{name}”.{did_you_mean(name, [each.name for each in maps])}")
