"""Pasting hexes on a map, and cropping one."""

from collections import Counter
from collections.abc import Iterable

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.actions import add_features
from acks_desktop.campaign.records.maps.clippings import Clipping, across, pasted_hexes
from acks_desktop.campaign.records.maps.drawing import Drawing, stretches_on
from acks_desktop.campaign.records.maps.drawing_actions import set_fog, write_hex_note
from acks_desktop.campaign.records.maps.happenings import LandLifted, MapCropped, redrawing_sites
from acks_desktop.campaign.records.maps.layers import Fog, on_map, places, read_layer, write_layer
from acks_desktop.campaign.records.maps.placing import placed_tables
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import ROOT3, Cell, span_of
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.maps import FogBlock, HexMap, HexNote, MapPath, PicturePlace, TerrainBlock
from acks_desktop.store.tables.row import Fate

_LOST = {"site": ("site", "sites"), "maplabel": ("label", "labels"), "hexnote": ("note", "notes")}
_UNPLACED = {
    "market": ("market is", "markets are"),
    "locale": ("place of the gazetteer is", "places of the gazetteer are"),
    "sinkhole": ("sinkhole is", "sinkholes are"),
    "journey": ("party is", "parties are"),
}


def paste_hexes(tx: Tx, map_id: int, clipping: Clipping, at: Cell) -> list[Cell]:
    """Terrain replaces what is there, and the rest is added to it. Gives the hexes that were covered."""
    hexmap = tx.get(HexMap, map_id)
    on_map(hexmap, [at])
    grid = hexmap.grid
    copied = clipping.drawing
    origins = pasted_hexes(clipping, hexmap, at)

    def moved(cell: Cell) -> Cell:
        return across(cell, copied.grid, clipping.middle, grid, at)

    if beyond := sum(not hexmap.holds(moved(cell)) for cell in copied.terrain):
        tx.warn(f"{count(beyond, 'hex', 'hexes')} fell beyond the edge of the map, and were left out.")
    terrains = map_rules(tx).terrains
    codes = read_layer(tx, hexmap, TerrainBlock)
    keys = (copied.terrain[origin] for origin in origins.values())
    codes[places(hexmap, origins)] = [terrains[key].code if key in terrains else 0 for key in keys]
    write_layer(tx, hexmap, TerrainBlock, codes)
    set_fog(tx, map_id, [cell for cell, origin in origins.items() if origin in copied.secret_hexes], Fog.SECRET)
    icon_ids = {icon_id for (icon_id,) in tx.rows("SELECT id FROM mapicon")}
    sites = (
        each._replace(cell=moved(each.cell), icon=each.icon if each.icon and each.icon.id in icon_ids else None)
        for each in copied.sites
    )
    labels = (each._replace(cell=moved(each.cell)) for each in copied.labels)
    features = Drawing(
        sites=[each for each in sites if hexmap.holds(each.cell)],
        labels=[each for each in labels if hexmap.holds(each.cell)],
        paths=[
            path._replace(cells=stretch)
            for path in copied.paths
            for stretch in stretches_on(hexmap.holds, grid.joined(list(map(moved, path.cells))))
        ],
        inlets={cell: copied.inlets[origin] for cell, origin in origins.items() if origin in copied.inlets},
    )
    with redrawing_sites(tx):
        add_features(tx, map_id, features)
    for cell, note in ((moved(cell), note) for cell, note in copied.notes.items()):
        if hexmap.holds(cell):
            there = tx.first(HexNote, map_id=map_id, col=cell[0], row=cell[1])
            write_hex_note(tx, map_id, cell, f"{there.text}\n\n{note}" if there else note, secret=True)
    return list(origins)


def _take_off(tx: Tx, hexmap: HexMap, columns: range, rows: range) -> None:
    """Whatever is outside them goes as it would with the whole map."""
    outside = "map_id = ? AND NOT (col BETWEEN ? AND ? AND row BETWEEN ? AND ?)"
    values = (hexmap.id, columns[0], columns[-1], rows[0], rows[-1])
    lifted = Counter(domain_id for (domain_id,) in tx.rows(f"SELECT domain_id FROM claim WHERE {outside}", *values))
    tx.announce(LandLifted(hexmap, lifted))
    lost = []
    for each in placed_tables():
        name = str(each.table.__tablename__)
        if not (number := tx.value(f"SELECT count(*) FROM {name} WHERE {outside}", *values)):
            continue
        if name in _LOST:
            lost.append(count(number, *_LOST[name]))
        if name in _UNPLACED:
            tx.warn(f"{count(number, *_UNPLACED[name])} now on no map.")
        if each.policy.fate is Fate.REMOVED:
            tx.delete_where(each.table, outside, *values)
        else:
            resets = dict(each.policy.resets) | {"map_id": None}
            changes = ", ".join(f"{column} = ?" for column in resets)
            tx.execute(f"UPDATE {name} SET {changes} WHERE {outside}", *resets.values(), *values)
    if lost:
        tx.warn(f"Cropping removed {', '.join(lost)}.")


def crop_map(tx: Tx, map_id: int, cells: Iterable[Cell]) -> None:
    """To the columns and rows that some hexes span. Every hex that is left keeps its number."""
    hexmap = tx.get(HexMap, map_id)
    if not (listed := on_map(hexmap, cells)):
        raise Refusal("Select the hexes to keep.")
    columns, rows = span_of(listed)
    if (len(columns), len(rows)) == (hexmap.columns, hexmap.rows):
        raise Refusal("The selection reaches every edge of the map, so there is nothing to crop.")
    left = columns[0] - hexmap.first_column
    top = rows[0] - hexmap.first_row
    layers = {block: read_layer(tx, hexmap, block) for block in (TerrainBlock, FogBlock)}
    _take_off(tx, hexmap, columns, rows)
    hexmap = tx.get(HexMap, map_id)
    if place := tx.first(PicturePlace, map_id=map_id):
        place.across -= left * (1 if hexmap.pointy else ROOT3 / 2)
        place.down -= top * (ROOT3 / 2 if hexmap.pointy else 1)
    hexmap.sqlmodel_update(
        {"first_column": columns[0], "first_row": rows[0], "columns": len(columns), "rows": len(rows)}
    )
    for block, codes in layers.items():
        tx.execute(f"DELETE FROM {block.__tablename__} WHERE map_id = ?", map_id)
        write_layer(tx, hexmap, block, codes[left : left + len(columns), top : top + len(rows)])
    for path in tx.all(MapPath, map_id=map_id):
        course = [(col, row) for col, row in path.cells]
        if (stretches := stretches_on(hexmap.holds, course)) != [course]:
            for stretch in stretches:
                tx.add(path.but(id=None, cells=list(map(list, stretch))))
            tx.delete(path)
    tx.announce(MapCropped(hexmap))
