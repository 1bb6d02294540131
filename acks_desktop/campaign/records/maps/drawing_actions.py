"""Drawing on a map: terrain, paths, sites, labels, notes, fog and the picture to trace."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, number, one_of, text, whole
from acks_desktop.campaign.records.maps.drawing import stretches_on
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.insets import match_copies, original_of
from acks_desktop.campaign.records.maps.layers import Fog, on_map, places, read_layer, region, write_layer
from acks_desktop.campaign.records.maps.terrain import terrain_code
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.store import pictures
from acks_desktop.store.tables.maps import (
    Block,
    FogBlock,
    HexDetail,
    HexMap,
    HexNote,
    MapIcon,
    MapLabel,
    MapPath,
    Picture,
    PicturePlace,
    Site,
    TerrainBlock,
)

Feature = Site | MapLabel | MapPath
ERASABLE = ("terrain", "paths", "sites", "notes")
LARGEST_PICTURE = 24 * 2**20
_PICTURE_STARTS = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")
_PLACE_CHECKS: dict[str, Check] = {
    "across": number("The distance", -10_000, 10_000),
    "down": number("The distance", -10_000, 10_000),
    "width": number("The width", 0.1, 10_000),
    "height": number("The height", 0.1, 10_000),
    "cover": whole("The percentage", 0, 100),
}


class PictureChanges(TypedDict, total=False):
    across: float
    down: float
    width: float
    height: float
    cover: int


def _set_codes(tx: Tx, map_id: int, table: type[Block], cells: Iterable[Cell], code: int) -> None:
    hexmap = tx.get(HexMap, map_id)
    codes = read_layer(tx, hexmap, table)
    codes[places(hexmap, on_map(hexmap, cells))] = code
    write_layer(tx, hexmap, table, codes)


def _at(tx: Tx, map_id: int, cell: Cell) -> dict[str, Any]:
    ((col, row),) = on_map(tx.get(HexMap, map_id), [cell])
    return {"map_id": map_id, "col": col, "row": row}


def paint_terrain(tx: Tx, map_id: int, cells: Iterable[Cell], terrain: str) -> None:
    """An empty key blanks the hexes."""
    _set_codes(tx, map_id, TerrainBlock, cells, terrain_code(tx, terrain))


def fill_terrain(tx: Tx, map_id: int, cell: Cell, terrain: str) -> None:
    """Paint a hex, and all that are joined to it by its own terrain."""
    hexmap = tx.get(HexMap, map_id)
    codes = read_layer(tx, hexmap, TerrainBlock)
    codes[region(hexmap, codes, *on_map(hexmap, [cell]))] = terrain_code(tx, terrain)
    write_layer(tx, hexmap, TerrainBlock, codes)


def set_fog(tx: Tx, map_id: int, cells: Iterable[Cell], fog: Fog) -> None:
    _set_codes(tx, map_id, FogBlock, cells, Fog(fog))


def set_all_fog(tx: Tx, map_id: int, explored: bool) -> None:
    """Hexes that are for the judge only stay so."""
    hexmap = tx.get(HexMap, map_id)
    codes = read_layer(tx, hexmap, FogBlock)
    codes[codes != Fog.SECRET] = Fog.EXPLORED if explored else Fog.UNEXPLORED
    write_layer(tx, hexmap, FogBlock, codes)


def set_detail(
    tx: Tx, map_id: int, cells: Iterable[Cell], classification: str | None = None, inlets: int | None = None
) -> None:
    """A hex's own classification, which is empty for its domain's; or the edges by which water cuts into it."""
    given = {"classification": classification, "inlets": inlets}
    changes = {name: value for name, value in given.items() if value is not None}
    if classification:
        one_of("a classification", tx.book.domains.classifications)(classification)
    for col, row in on_map(tx.get(HexMap, map_id), cells):
        detail = tx.first(HexDetail, map_id=map_id, col=col, row=row) or HexDetail(map_id=map_id, col=col, row=row)
        detail.sqlmodel_update(changes)
        if detail.classification or detail.inlets:
            tx.add(detail)
        elif detail.id:
            tx.delete(detail)


def draw_path(tx: Tx, map_id: int, waypoints: Sequence[Cell], kind: str, name: str = "", secret: bool = False) -> None:
    hexmap = tx.get(HexMap, map_id)
    one_of("a kind of path", tx.book.maps.paths)(kind)
    if len(on_map(hexmap, waypoints)) < 2:
        raise Refusal(f"A {tx.book.maps.paths[kind].name.lower()} needs at least two hexes.")
    cells = [[int(col), int(row)] for col, row in hexmap.grid.joined(waypoints)]
    tx.add(MapPath(map_id=map_id, kind=kind, name=line(name), cells=cells, secret=secret))


def add_site(
    tx: Tx, map_id: int, cell: Cell, kind: str, name: str = "", secret: bool = True, icon_id: int | None = None
) -> None:
    """With no kind, the name is a plain label."""
    at = _at(tx, map_id, cell)
    if one_of("a kind of site", ("", *tx.book.maps.sites))(kind):
        with redrawing_sites(tx):
            tx.add(
                Site(**at, kind=kind, name=line(name), secret=secret, icon_id=icon_id and tx.get(MapIcon, icon_id).id)
            )
    elif line(name):
        tx.add(MapLabel(**at, text=line(name), secret=secret))
    else:
        raise Refusal("A label needs some text.", field="name")


def set_site(tx: Tx, map_id: int, cell: Cell, kind: str, name: str, secret: bool = True) -> None:
    """Set the hex's first site. With no kind, the name is a plain label; with neither, the site is removed."""
    at = _at(tx, map_id, cell)
    old = tx.first(Site, **at) or tx.first(MapLabel, **at)
    if isinstance(old, Site) and kind:
        with redrawing_sites(tx):
            original_of(tx, old).kind = one_of("a kind of site", tx.book.maps.sites)(kind)
    if old and (kind if isinstance(old, Site) else not kind and line(name)):
        edit_feature(tx, type(old), old.id, name, secret)
        return
    if old:
        remove_feature(tx, type(old), old.id)
    if kind or line(name):
        add_site(tx, map_id, cell, kind, name, secret)


def edit_feature(tx: Tx, table: type[Feature], row_id: int, name: str, secret: bool) -> None:
    if table is MapLabel and not line(name):
        raise Refusal("A label needs some text.", field="name")
    feature: Feature = original_of(tx, tx.get(Site, row_id)) if table is Site else tx.get(table, row_id)
    with redrawing_sites(tx):
        feature.sqlmodel_update({"text" if table is MapLabel else "name": line(name), "secret": secret})
    match_copies(tx)


def remove_feature(tx: Tx, table: type[Feature], row_id: int) -> None:
    with redrawing_sites(tx):
        tx.delete(tx.get(table, row_id))


def write_hex_note(tx: Tx, map_id: int, cell: Cell, note: str, secret: bool | None = None) -> None:
    """Unless `secret` is given, a new note is for the judge only, and an old one stays as it was."""
    at = _at(tx, map_id, cell)
    written = tx.first(HexNote, **at)
    if written and note.strip():
        written.text = text(note)
        written.secret = written.secret if secret is None else secret
    elif written:
        tx.delete(written)
    elif note.strip():
        tx.add(HexNote(**at, text=text(note), secret=secret is not False))


def erase(tx: Tx, map_id: int, cells: Iterable[Cell], what: Collection[str] = ERASABLE) -> None:
    """A path that is rubbed out in the middle becomes two."""
    hexmap = tx.get(HexMap, map_id)
    listed = on_map(hexmap, cells)
    gone = set(listed)
    if "terrain" in what:
        paint_terrain(tx, map_id, listed, "")
        shores = tx.rows("SELECT col, row FROM hexdetail WHERE map_id = ? AND inlets", map_id)
        set_detail(tx, map_id, gone.intersection(shores), inlets=0)
    for part, table in (("sites", Site), ("sites", MapLabel), ("notes", HexNote)):
        if part in what:
            rows = tx.rows(f"SELECT id, col, row FROM {table.__tablename__} WHERE map_id = ?", map_id)
            rubbed = json.dumps([row_id for row_id, col, row in rows if (col, row) in gone])
            with redrawing_sites(tx):
                tx.delete_where(table, "id IN (SELECT value FROM json_each(?))", rubbed)
    for path in tx.all(MapPath, map_id=map_id) if "paths" in what else ():
        if not gone.isdisjoint(map(tuple, path.cells)):
            for run in stretches_on(lambda cell: cell not in gone, [(col, row) for col, row in path.cells], beyond=0):
                tx.add(path.but(id=None, cells=list(map(list, run))))
            tx.delete(path)


def set_picture(tx: Tx, map_id: int, content: bytes, width: float, height: float) -> None:
    """The picture is kept in the campaign, so that it travels with the file. Its size is in hexes."""
    if not content.startswith(_PICTURE_STARTS):
        raise Refusal("The picture must be a PNG or JPEG file.")
    if len(content) > LARGEST_PICTURE:
        raise Refusal(f"A picture can be at most {LARGEST_PICTURE // 2**20} MB.")
    remove_picture(tx, tx.get(HexMap, map_id).id)
    tx.add(Picture(map_id=map_id, digest=pictures.keep(tx.db, content)))
    tx.add(PicturePlace(map_id=map_id, **checked({"width": width, "height": height}, _PLACE_CHECKS)))


def place_picture(tx: Tx, map_id: int, **changes: Unpack[PictureChanges]) -> None:
    place = tx.first(PicturePlace, map_id=map_id)
    if place is None:
        raise Refusal("This map has no picture to place.")
    place.sqlmodel_update(checked(changes, _PLACE_CHECKS))


def remove_picture(tx: Tx, map_id: int) -> None:
    tx.delete(*tx.all(Picture, map_id=map_id), *tx.all(PicturePlace, map_id=map_id))
