"""Drawing maps and claiming land."""

import json
from collections.abc import Iterable
from itertools import product
from typing import Any

from acks_desktop.campaign.domains.queries import domain_warnings
from acks_desktop.campaign.maps.drawing import Drawing
from acks_desktop.campaign.maps.terrain import write_codes
from acks_desktop.campaign.validation import Check, checked, line, number, one_of, text, whole
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, hex_number
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import Claim, HexMap, HexNote, MapLabel, MapPath, Site, TerrainBlock

MOST_HEXES = 4_000_000
LONGEST_SIDE = 4000

_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "miles": number("Miles a hex", 0.01, 1000),
    "columns": whole("The number of columns", 1, LONGEST_SIDE),
    "rows": whole("The number of rows", 1, LONGEST_SIDE),
    "first_column": whole("The first column", -999_999, 999_999),
    "first_row": whole("The first row", -999_999, 999_999),
    "pointy": bool,
    "shift_even": bool,
}


def _code(tx: Tx, terrain: str) -> int:
    terrains = tx.book.maps.terrains
    return terrains[one_of("a terrain", terrains)(terrain)].code if terrain else 0


def create_map(tx: Tx, name: str, columns: int, rows: int, terrain: str = "", **layout: Any) -> int:
    values = checked({"name": name, "columns": columns, "rows": rows} | layout, _CHECKS)
    if columns * rows > MOST_HEXES:
        raise Refusal(f"A map can span at most {MOST_HEXES:,} hexes, not {columns:,} × {rows:,}.", field="rows")
    hexmap = tx.add(HexMap(**values))
    if code := _code(tx, terrain):
        across, down = (
            range(first, first + size) for first, size in ((hexmap.first_column, columns), (hexmap.first_row, rows))
        )
        write_codes(tx, hexmap.id, dict.fromkeys(product(across, down), code))
    return hexmap.id


def add_drawing(tx: Tx, name: str, drawing: Drawing, miles: float = 6) -> int:
    """A new map, just large enough for the drawing."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*drawing.terrain, strict=True))
    grid = drawing.grid
    layout: dict[str, Any] = {
        "first_column": columns.start,
        "first_row": rows.start,
        "pointy": grid.pointy,
        "shift_even": grid.shift_even,
    }
    map_id = create_map(tx, name, len(columns), len(rows), miles=miles, **layout)
    codes = {terrain: _code(tx, terrain) for terrain in set(drawing.terrain.values())}
    write_codes(tx, map_id, {cell: codes[terrain] for cell, terrain in drawing.terrain.items()})
    for table, columns_of, values in (
        (Site, "col, row, kind, name", [(*cell, kind, line(title)) for cell, kind, title, _ in drawing.sites]),
        (MapLabel, "col, row, text", [(*cell, line(label)) for cell, label, _ in drawing.labels]),
        (HexNote, "col, row, text", [(*cell, text(note)) for cell, note in drawing.notes.items()]),
        (
            MapPath,
            "kind, name, cells",
            [(kind, line(title), json.dumps(cells)) for kind, title, cells, _ in drawing.paths],
        ),
    ):
        marks = ", ?" * len(columns_of.split(","))
        tx.execute_many(f"INSERT INTO {table.__tablename__} (map_id, {columns_of}) VALUES ({map_id}{marks})", values)
    tx.note("map", f"A map of {count(len(drawing.terrain), 'hex', 'hexes')} was added", Link("map", map_id))
    return map_id


def edit_map(tx: Tx, map_id: int, name: str, miles: float) -> None:
    tx.get(HexMap, map_id).sqlmodel_update(checked({"name": name, "miles": miles}, _CHECKS))


def delete_map(tx: Tx, map_id: int) -> None:
    """Domains keep their size: what they claimed here becomes land that is not yet placed."""
    hexmap = tx.get(HexMap, map_id)
    for domain_id, hexes in tx.rows("SELECT domain_id, count(*) FROM claim WHERE map_id = ? GROUP BY 1", map_id):
        tx.get(Domain, domain_id).unplaced_hexes += standard_hexes(hexes, hexmap.miles, tx.book.domains)
    tx.note("map", f"The map {hexmap.name} was removed")
    for table in (Claim, Site, MapLabel, HexNote, MapPath, TerrainBlock):
        tx.execute(f"DELETE FROM {table.__tablename__} WHERE map_id = ?", map_id)
    tx.delete(hexmap)


def _on_map(tx: Tx, map_id: int, cells: Iterable[Cell]) -> list[Cell]:
    hexmap, listed = tx.get(HexMap, map_id), sorted({(int(col), int(row)) for col, row in cells})
    for cell in listed:
        if not hexmap.holds(cell):
            raise Refusal(f"Hex {hex_number(cell)} is not on the map.")
    return listed


def paint_terrain(tx: Tx, map_id: int, cells: Iterable[Cell], terrain: str) -> None:
    """An empty key blanks the hexes."""
    write_codes(tx, map_id, dict.fromkeys(_on_map(tx, map_id, cells), _code(tx, terrain)))


def claim_hexes(tx: Tx, map_id: int, cells: Iterable[Cell], domain_id: int | None) -> None:
    """Give hexes to a domain, or to nobody. A domain's unplaced land is placed first, before its size grows."""
    miles, listed = tx.get(HexMap, map_id).miles, _on_map(tx, map_id, cells)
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
        tx.note("map", f"{domain.name} claimed {count(len(holders), 'hex', 'hexes')}", Link("domain", domain_id))
    for domain in touched.values():
        if lost := sum(holder == domain.id for holder in holders.values()):
            tx.note("map", f"{domain.name} lost {count(lost, 'hex', 'hexes')}", Link("domain", domain.id))
            if domain_id:
                tx.warn(f"{touched[domain_id].name} took {count(lost, 'hex', 'hexes')} from {domain.name}.")
        for warning in domain_warnings(tx, domain):
            if warning not in warned:
                tx.warn(warning)


def write_hex_note(tx: Tx, map_id: int, cell: Cell, note: str) -> None:
    ((col, row),) = _on_map(tx, map_id, [cell])
    written = tx.first(HexNote, map_id=map_id, col=col, row=row)
    if written and note.strip():
        written.text = text(note)
    elif written:
        tx.delete(written)
    elif note.strip():
        tx.add(HexNote(map_id=map_id, col=col, row=row, text=text(note)))


def set_site(tx: Tx, map_id: int, cell: Cell, kind: str, name: str) -> None:
    """Set the hex's first site. With no kind, the name is a plain label; with neither, the site is removed."""
    ((col, row),) = _on_map(tx, map_id, [cell])
    one_of("a kind of site", ("", *tx.book.maps.sites))(kind)
    site = tx.first(Site, map_id=map_id, col=col, row=row)
    if site and kind:
        site.kind, site.name = kind, line(name)
        return
    if old := site or tx.first(MapLabel, map_id=map_id, col=col, row=row):
        tx.delete(old)
    if kind:
        tx.add(Site(map_id=map_id, col=col, row=row, kind=kind, name=line(name)))
    elif line(name):
        tx.add(MapLabel(map_id=map_id, col=col, row=row, text=line(name)))
