"""Making maps, and setting their grids."""

import json
from typing import Any, TypedDict, Unpack

import numpy as np

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, number, text, whole
from acks_desktop.campaign.records.maps.drawing import LONGEST_SIDE, Drawing, Look
from acks_desktop.campaign.records.maps.drawing_actions import set_detail
from acks_desktop.campaign.records.maps.happenings import MapEdited
from acks_desktop.campaign.records.maps.layers import Fog, places, read_layer, write_layer
from acks_desktop.campaign.records.maps.links import renumbered
from acks_desktop.campaign.records.maps.looks import stored_look
from acks_desktop.campaign.records.maps.placing import placed_tables
from acks_desktop.campaign.records.maps.terrain import terrain_code
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import ROOT3, span_of
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.maps import (
    FogBlock,
    HexMap,
    HexNote,
    Inset,
    MapLabel,
    MapPath,
    PicturePlace,
    Site,
    TerrainBlock,
)

MOST_HEXES = 4_000_000
_FURTHEST = 999_999
_MOST_DIGITS = 6


class MapLayout(TypedDict, total=False):
    miles: float
    first_column: int
    first_row: int
    overlay_col: int
    overlay_row: int
    pointy: bool
    shift_even: bool
    digits: int
    separator: str
    row_first: bool


class MapChanges(MapLayout, total=False):
    name: str


def _is_separator(value: str) -> bool:
    return len(value) <= 3 and value.isprintable() and not any(each.isdigit() or each in "[]" for each in value)


def _separator(value: str) -> str:
    if not _is_separator(value):
        raise Refusal("A separator is at most 3 characters, with no digit or square bracket.")
    return value


_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "miles": number("Miles a hex", 0.01, 1000),
    "columns": whole("The number of columns", 1, LONGEST_SIDE),
    "rows": whole("The number of rows", 1, LONGEST_SIDE),
    "first_column": whole("The first column", -_FURTHEST, _FURTHEST),
    "first_row": whole("The first row", -_FURTHEST, _FURTHEST),
    "overlay_col": whole("The overlay's column", -_FURTHEST, _FURTHEST),
    "overlay_row": whole("The overlay's row", -_FURTHEST, _FURTHEST),
    "pointy": bool,
    "shift_even": bool,
    "digits": whole("The number of digits", 1, _MOST_DIGITS),
    "separator": _separator,
    "row_first": bool,
}


def _refuse_too_many(columns: int, rows: int) -> None:
    if columns * rows > MOST_HEXES:
        raise Refusal(f"A map can span at most {MOST_HEXES:,} hexes, not {columns:,} × {rows:,}.", field="rows")


def create_map(tx: Tx, name: str, columns: int, rows: int, terrain: str = "", **layout: Unpack[MapLayout]) -> int:
    values = checked({"name": name, "columns": columns, "rows": rows} | layout, _CHECKS)
    _refuse_too_many(columns, rows)
    hexmap = tx.add(HexMap(**values))
    write_layer(tx, hexmap, TerrainBlock, np.full((columns, rows), terrain_code(tx, terrain), np.uint8))
    return hexmap.id


def add_features(tx: Tx, map_id: int, drawing: Drawing) -> None:
    """Its sites, labels, notes, paths and inlets. No hex of its notes may have one already."""

    def styled(look: Look) -> str | None:
        return json.dumps(stored) if (stored := stored_look(look)) else None

    sites = [
        (*cell, kind, line(name), secret, styled(look), icon and icon.id)
        for cell, kind, name, secret, look, icon in drawing.sites
    ]
    labels = [(*cell, line(words), secret, styled(look)) for cell, words, secret, look in drawing.labels]
    paths = [(kind, line(title), json.dumps(cells), secret) for kind, title, cells, secret in drawing.paths if cells]
    for table, columns_of, values in (
        (Site, "col, row, kind, name, secret, look, icon_id", sites),
        (MapLabel, "col, row, text, secret, look", labels),
        (HexNote, "col, row, text, secret", [(*cell, text(note), True) for cell, note in drawing.notes.items()]),
        (MapPath, "kind, name, cells, secret", paths),
    ):
        marks = ", ?" * len(columns_of.split(","))
        tx.execute_many(f"INSERT INTO {table.__tablename__} (map_id, {columns_of}) VALUES ({map_id}{marks})", values)
    for cell, edges in drawing.inlets.items():
        set_detail(tx, map_id, [cell], inlets=edges)


def add_drawing(tx: Tx, name: str, drawing: Drawing, miles: float = 6) -> int:
    """A new map, just large enough for the drawing. None of it is explored yet."""
    columns, rows = span_of(drawing.terrain)
    digits, separator, row_first = drawing.numbering
    layout: dict[str, Any] = {
        "first_column": columns.start,
        "first_row": rows.start,
        "pointy": drawing.grid.pointy,
        "shift_even": drawing.grid.shift_even,
        "digits": min(max(digits, 1), _MOST_DIGITS),
        "separator": separator if _is_separator(separator) else ".",
        "row_first": row_first,
    }
    map_id = create_map(tx, name, len(columns), len(rows), miles=miles, **layout)
    hexmap = tx.get(HexMap, map_id)
    codes = {terrain: terrain_code(tx, terrain) for terrain in set(drawing.terrain.values())}
    terrain, fog = np.zeros((2, len(columns), len(rows)), np.uint8)
    terrain[places(hexmap, drawing.terrain)] = [codes[key] for key in drawing.terrain.values()]
    fog[places(hexmap, filter(hexmap.holds, drawing.secret_hexes))] = Fog.SECRET
    write_layer(tx, hexmap, TerrainBlock, terrain)
    write_layer(tx, hexmap, FogBlock, fog)
    add_features(tx, map_id, drawing)
    tx.note("map", f"A map of {count(len(drawing.terrain), 'hex', 'hexes')} was added", Link(Subject.MAP, map_id))
    return map_id


def edit_map(tx: Tx, map_id: int, **changes: Unpack[MapChanges]) -> None:
    """Change its name, scale, grid or numbering. Whatever is on the map, and links to its hexes, keep their places."""
    hexmap = tx.get(HexMap, map_id)
    if not {"columns", "rows"}.isdisjoint(changes):
        raise Refusal("A map changes size only by growing.")
    old = HexMap(**hexmap.model_dump())
    new = HexMap(**hexmap.model_dump() | checked(changes, _CHECKS))
    right = new.first_column - old.first_column
    down = new.first_row - old.first_row
    reshaped = new.grid != old.grid
    if right or down:
        new.shift_even ^= bool((down if new.pointy else right) % 2)  # so that the same hexes touch
        new.overlay_col = new.overlay_col + right
        new.overlay_row = new.overlay_row + down
        _move_contents(tx, old, new)
        for inset in tx.all(Inset, detail_id=map_id):
            inset.detail_col += right
            inset.detail_row += down
    hexmap.sqlmodel_update(new.model_dump(exclude={"id"}))
    if right or down or reshaped:
        for path in tx.all(MapPath, map_id=map_id):
            path.cells = list(map(list, new.grid.joined([(col + right, row + down) for col, row in path.cells])))
            if reshaped:
                tx.warn("Other hexes now touch, so rivers and roads were joined up again.")
    for note in tx.all(HexNote, map_id=map_id):
        note.text = renumbered(note.text, old, new)
    tx.announce(MapEdited(old, new))


def _move_contents(tx: Tx, old: HexMap, new: HexMap) -> None:
    for block in (TerrainBlock, FogBlock):
        codes = read_layer(tx, old, block)
        tx.execute(f"DELETE FROM {block.__tablename__} WHERE map_id = ?", old.id)
        write_layer(tx, new, block, codes)
    aside = 8 * _FURTHEST  # by way of empty columns, since no two rows may share a hex even for a moment
    moves = [(aside, 0, old.id), (new.first_column - old.first_column - aside, new.first_row - old.first_row, old.id)]
    for table in (each.table for each in placed_tables(with_areas=True)):
        tx.execute_many(f"UPDATE {table.__tablename__} SET col = col + ?, row = row + ? WHERE map_id = ?", moves)


def grow_map(
    tx: Tx, map_id: int, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0, terrain: str = ""
) -> None:
    """Every hex keeps its number, so new ones on the left or at the top count down through zero."""
    sides = {"left": left, "top": top, "right": right, "bottom": bottom}
    checked(sides, dict.fromkeys(sides, whole("The number to add", 0, LONGEST_SIDE)))
    if not any(sides.values()):
        raise Refusal("Add at least one column or row.")
    hexmap = tx.get(HexMap, map_id)
    grown = {
        "columns": hexmap.columns + left + right,
        "rows": hexmap.rows + top + bottom,
        "first_column": hexmap.first_column - left,
        "first_row": hexmap.first_row - top,
    }
    checked(grown, _CHECKS)
    _refuse_too_many(grown["columns"], grown["rows"])
    codes = read_layer(tx, hexmap, TerrainBlock)
    codes = np.pad(codes, ((left, right), (top, bottom)), constant_values=terrain_code(tx, terrain))
    if place := tx.first(PicturePlace, map_id=map_id):
        place.across += left * (1 if hexmap.pointy else ROOT3 / 2)
        place.down += top * (ROOT3 / 2 if hexmap.pointy else 1)
    hexmap.sqlmodel_update(grown)
    write_layer(tx, hexmap, TerrainBlock, codes)


def delete_map(tx: Tx, map_id: int) -> None:
    hexmap = tx.get(HexMap, map_id)
    tx.note("map", f"The map {hexmap.name} was removed")
    tx.delete(hexmap)
