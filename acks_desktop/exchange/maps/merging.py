"""Adding a hex key to a map that the campaign already has. Nothing on the map is replaced."""

from collections import defaultdict
from collections.abc import Mapping

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.settling_in import place_awaited
from acks_desktop.campaign.records.maps.drawing import Drawing, Spot
from acks_desktop.campaign.records.maps.drawing_actions import add_site, paint_terrain, write_hex_note
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.layers import read_layer
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, hex_number
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps.importing import matched_drawing, terrains_of
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.store.tables.maps import HexMap, HexNote, MapLabel, Site, TerrainBlock


def map_names(view: View) -> dict[int, str]:
    return {each.id: each.name for each in view.all(HexMap)}


def merge_key(tx: Tx, reading: MapReading, map_id: int, matches: Mapping[str, str | None]) -> int:
    """Gives the map's id."""
    if not reading.is_key:
        raise Refusal(f"Only a hex key can be added to another map, and this is a {reading.format} map.")
    hexmap = tx.get(HexMap, map_id)
    drawing = matched_drawing(reading, matches)
    outside = sorted(cell for patch in reading.patches.values() for cell in patch.cells if not hexmap.holds(cell))
    if len(outside) == reading.hexes:
        raise Refusal(f"None of the key's hexes, such as {hex_number(outside[0])}, is on the map {hexmap.name}.")
    if outside:
        tx.warn(f"Skipped {count(len(outside), 'hex', 'hexes')} not on the map, from {hex_number(outside[0])}.")
    _fill_blanks(tx, hexmap, drawing)
    if hexmap.row_first:
        tx.warn(f"{hexmap.name} prints its rows first, but a key's hex numbers are read column first.")
    with redrawing_sites(tx):
        for spot in [*drawing.sites, *(Spot(cell, "", text, secret) for cell, text, secret, _ in drawing.labels)]:
            if hexmap.holds(spot.cell):
                _place(tx, map_id, spot)
    for done, (cell, note) in enumerate(drawing.notes.items()):
        tx.progress(done / len(drawing.notes))
        if hexmap.holds(cell):
            _extend_note(tx, map_id, cell, note.split("\n\n"))
    place_awaited(tx)
    added = count(reading.hexes - len(outside), "hex", "hexes")
    tx.note("map", f"A key of {added} was added to {hexmap.name}", Link(Subject.MAP, map_id))
    return map_id


def _fill_blanks(tx: Tx, hexmap: HexMap, drawing: Drawing) -> None:
    codes = read_layer(tx, hexmap, TerrainBlock)
    terrains = terrains_of(tx)
    blanks = defaultdict(list)
    differing = 0
    for cell, terrain in drawing.terrain.items():
        if terrain and hexmap.holds(cell):
            if code := int(codes[cell[0] - hexmap.first_column, cell[1] - hexmap.first_row]):
                differing += code != terrains[terrain].code
            else:
                blanks[terrain].append(cell)
    for terrain, cells in blanks.items():
        paint_terrain(tx, hexmap.id, cells, terrain)
    if differing:
        tx.warn(f"The key gives another terrain for {count(differing, 'hex', 'hexes')}. The map's own was kept.")


def _place(tx: Tx, map_id: int, spot: Spot) -> None:
    """Unless the hex has it already."""
    at = {"map_id": map_id, "col": spot.cell[0], "row": spot.cell[1]}
    sites = tx.all(Site, **at)
    there = {fold(site.name) or site.kind for site in sites}
    if fold(spot.name) == spot.kind:  # `A tower` is the one that the map has named
        there |= {site.kind for site in sites}
    if (fold(spot.name) or spot.kind) not in there | {fold(label.text) for label in tx.all(MapLabel, **at)}:
        add_site(tx, map_id, spot.cell, spot.kind, spot.name, spot.secret)


def _extend_note(tx: Tx, map_id: int, cell: Cell, paragraphs: list[str]) -> None:
    written = tx.first(HexNote, map_id=map_id, col=cell[0], row=cell[1])
    old = written.text.split("\n\n") if written else []
    if new := [paragraph for paragraph in paragraphs if paragraph not in old]:
        if written and not written.secret:
            tx.warn("Notes that the players knew are for the judge only, where the key added to them.")
        write_hex_note(tx, map_id, cell, "\n\n".join(old + new), secret=True)
