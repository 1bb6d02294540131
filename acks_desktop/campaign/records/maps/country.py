"""A map for finding routes on, and what one hex of it means to a party."""

import json
from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.insets import classification_at
from acks_desktop.campaign.records.maps.layers import code_at, read_layer
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.tables.maps import Terrain
from acks_desktop.rules.travel.country import Country, is_water
from acks_desktop.store.tables.maps import HexMap, Site, TerrainBlock

_EXACT = 10**6


@dataclass(frozen=True, slots=True)
class HexSetting:
    name: str  # its greatest known site, or else its terrain, with its number
    key: str
    terrain: Terrain
    encounters: str  # its column of the encounter tables
    settled: bool
    haven: bool  # a party can eat and sleep here, and is not away
    dry: bool
    sites: list[Site]


def exact(number: float) -> Fraction:
    """The fraction that a stored number stands for."""
    return Fraction(number).limit_denominator(_EXACT)


def country_of(view: View, map_id: int) -> Country:
    """A path that only the judge knows of helps nobody."""
    hexmap = view.get(HexMap, map_id).but()
    paths = view.rows("SELECT kind, cells FROM mappath WHERE map_id = ? AND NOT secret ORDER BY id DESC", map_id)
    return Country(
        grid=hexmap.grid,
        first=(hexmap.first_column, hexmap.first_row),
        codes=read_layer(view, hexmap, TerrainBlock),
        miles=exact(hexmap.miles),
        paths=[(kind, [(col, row) for col, row in json.loads(cells)]) for kind, cells in paths],
        maps=map_rules(view),
        rules=view.book.travel,
        number=hexmap.number,
    )


def ground_at(view: View, map_id: int, cell: Cell, *, afloat: bool = False) -> HexSetting:
    """A blank hex counts as the first terrain. Land with a settlement, or that is civilized, is settled."""
    maps = map_rules(view)
    rules = view.book.travel
    key = maps.keys_by_code.get(code_at(view, map_id, TerrainBlock, cell)) or next(iter(maps.terrains))
    terrain = maps.terrains[key]
    sites = sorted(
        view.all(Site, map_id=map_id, col=cell[0], row=cell[1]), key=lambda site: -maps.sites[site.kind].weight
    )
    known = [site for site in sites if not site.secret or site.kind in rules.cities]
    haven = any(site.kind in rules.havens for site in known)
    civilized = classification_at(view, Place(map_id, cell)) == "civilized"
    if any(site.kind in rules.cities for site in known):
        column = "city"
    elif haven or (civilized and not is_water(terrain)):
        column = "inhabited"
    else:
        column = terrain.encounters
    settled = column in rules.settled
    if afloat and not haven and not is_water(terrain):
        column = "river"
    dry = column in rules.food.dry and not any(
        kind in rules.rivers and not is_water(terrain)
        for (kind,) in view.rows(
            "SELECT kind FROM mappath WHERE map_id = ? AND instr(cells, ?)", map_id, json.dumps(cell)
        )
    )
    number = view.get(HexMap, map_id).number(cell)
    name = f"{known[0].name} ({number})" if known and known[0].name else f"hex {number} ({terrain.name.lower()})"
    return HexSetting(
        name=name, key=key, terrain=terrain, encounters=column, settled=settled, haven=haven, dry=dry, sites=sites
    )
