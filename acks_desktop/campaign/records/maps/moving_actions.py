"""Moving what is on a map, with all that is tied to it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.drawing import bent
from acks_desktop.campaign.records.maps.drawing_actions import write_hex_note
from acks_desktop.campaign.records.maps.happenings import HexesMoved, LandLifted, drawn_settlements
from acks_desktop.campaign.records.maps.insets import holder_of
from acks_desktop.campaign.records.maps.layers import on_map, places, read_layer, write_layer
from acks_desktop.campaign.records.maps.links import Place, relinked
from acks_desktop.campaign.records.maps.looks import look_of, stored_look
from acks_desktop.campaign.records.maps.placing import placed_tables
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.maps import FogBlock, HexMap, HexNote, MapLabel, MapPath, Site, TerrainBlock

Moves = Mapping[Cell, Cell]
_STAYS_WITH_THE_LAND = frozenset({"claim", "hexdetail", "site", "maplabel", "journey", "footstep", "army", "marchstep"})
_KNOWN_BY_NAME = ("locale", "sinkhole", "market")


def _make_way(tx: Tx, map_id: int, table: str, in_the_way: list[tuple[int, Cell, int]]) -> None:
    """For the tables that have one row to a hex. Each row comes with its hex, and the row that is coming there."""
    if table == "claim":
        holders = dict(tx.rows("SELECT id, domain_id FROM claim WHERE map_id = ?", map_id))
        tx.announce(LandLifted(tx.get(HexMap, map_id), Counter(holders[row_id] for row_id, _, _ in in_the_way)))
    elif table == "hexnote":
        for row_id, _, coming_id in in_the_way:
            there = tx.get(HexNote, row_id)
            coming = tx.get(HexNote, coming_id)
            both = f"{coming.text}\n\n{there.text}"
            write_hex_note(tx, map_id, (coming.col, coming.row), both, coming.secret or there.secret)
    elif table != "hexdetail":
        return
    tx.execute_many(f"DELETE FROM {table} WHERE id = ?", [(row_id,) for row_id, _, _ in in_the_way])


def _carry(tx: Tx, map_id: int, table: str, moves: Moves, staying: Collection[int] = ()) -> None:
    """The foremost rows go first, since no two of some tables may share a hex even for a moment."""
    rows = tx.rows(f"SELECT id, col, row FROM {table} WHERE map_id = ?", map_id)
    going = [(row_id, (col, row)) for row_id, col, row in rows if (col, row) in moves and row_id not in staying]
    if not going:
        return
    arriving = {moves[cell]: row_id for row_id, cell in going}
    standing = ((row_id, (col, row)) for row_id, col, row in rows if (col, row) not in moves)
    if in_the_way := [(row_id, cell, arriving[cell]) for row_id, cell in standing if cell in arriving]:
        _make_way(tx, map_id, table, in_the_way)
    centre = tx.get(HexMap, map_id).grid.centre
    first = going[0][1]
    going.sort(key=lambda each: centre(each[1]), reverse=centre(moves[first]) > centre(first))
    changes = [(*moves[cell], row_id) for row_id, cell in going]
    tx.execute_many(f"UPDATE {table} SET col = ?, row = ? WHERE id = ?", changes)


def _relink_notes(tx: Tx, hexmap: HexMap, moves: Moves) -> None:
    for note_id, text in tx.rows("SELECT id, text FROM hexnote WHERE map_id = ? AND instr(text, '[[')", hexmap.id):
        if (changed := relinked(text, hexmap, moves)) != text:
            tx.get(HexNote, note_id).text = changed


def _refuse_two_settlements(tx: Tx, hexmap: HexMap, moves: Moves) -> None:
    """A hex has one market."""
    settled = {(col, row): site for (map_id, col, row), site in drawn_settlements(tx).items() if map_id == hexmap.id}
    for cell, site in settled.items():
        if cell in moves and moves[cell] in settled and moves[cell] not in moves:
            there = settled[moves[cell]].name or "a settlement"
            raise Refusal(
                f"{site.name or 'A settlement'} cannot go to hex {hexmap.number(moves[cell])}, which has {there}."
            )


def _set_course(tx: Tx, path: MapPath, cells: Iterable[Cell]) -> None:
    course = [list(cell) for cell, _ in groupby(cells)]
    if len(course) < 2:
        tx.delete(path)
    else:
        path.cells = course


def move_hexes(tx: Tx, map_id: int, cells: Iterable[Cell], start: Cell, end: Cell) -> None:
    """As far as from one hex to another, leaving blank hexes behind. A path that leads out of them stretches."""
    hexmap = tx.get(HexMap, map_id)
    listed = on_map(hexmap, cells)
    moves = dict(zip(listed, hexmap.grid.shifted(listed, start, end), strict=True))
    if start == end or not moves:
        return
    if beyond := sum(not hexmap.holds(cell) for cell in moves.values()):
        raise Refusal(f"{count(beyond, 'hex', 'hexes')} would go off the map. Grow the map first.")
    _refuse_two_settlements(tx, hexmap, moves)
    sources = places(hexmap, moves)
    targets = places(hexmap, moves.values())
    for block in (TerrainBlock, FogBlock):
        codes = read_layer(tx, hexmap, block)
        lifted = codes[sources]
        codes[sources] = 0
        codes[targets] = lifted
        write_layer(tx, hexmap, block, codes)
    for each in placed_tables():
        _carry(tx, map_id, str(each.table.__tablename__), moves)
    for path in tx.all(MapPath, map_id=map_id):
        course = [(col, row) for col, row in path.cells]
        if not moves.keys().isdisjoint(course):
            _set_course(tx, path, hexmap.grid.joined([moves.get(cell, cell) for cell in course]))
    _relink_notes(tx, hexmap, moves)
    tx.announce(HexesMoved(hexmap, moves))


def _drag_paths(tx: Tx, hexmap: HexMap, start: Cell, end: Cell, paths: Iterable[MapPath]) -> None:
    for path in paths:
        course = [(col, row) for col, row in path.cells]
        _set_course(tx, path, bent(hexmap.grid, course, course.index(start), end))


def _paths_through(tx: Tx, map_id: int, cell: Cell) -> list[MapPath]:
    return [path for path in tx.all(MapPath, map_id=map_id) if list(cell) in path.cells]


def move_path_point(tx: Tx, path_id: int, start: Cell, end: Cell) -> None:
    """Its branches, of the same kind, stay joined to it."""
    path = tx.get(MapPath, path_id)
    hexmap = tx.get(HexMap, path.map_id)
    on_map(hexmap, [end])
    if list(start) not in path.cells:
        raise Refusal(f"That path does not go through hex {hexmap.number(start)}.")
    joined = [
        each
        for each in _paths_through(tx, hexmap.id, start)
        if each is path or (each.kind == path.kind and list(start) in (each.cells[0], each.cells[-1]))
    ]
    _drag_paths(tx, hexmap, start, end, joined)


def move_site(tx: Tx, site_id: int, cell: Cell) -> None:
    """The hex's greatest site takes its market, dungeon, note and roads along; another, only what bears its name."""
    site = tx.get(Site, site_id)
    hexmap = tx.get(HexMap, site.map_id)
    start = (site.col, site.row)
    (end,) = on_map(hexmap, [cell])
    if start == end:
        return
    kinds = tx.book.maps.sites
    here = tx.all(Site, map_id=hexmap.id, col=site.col, row=site.row)
    is_greatest = site is max(here, key=lambda each: kinds[each.kind].weight)
    others = {each.name for each in here if each is not site and each.name}
    moves = {start: end}
    settlement = drawn_settlements(tx).get((hexmap.id, *start))
    has_market = settlement == (site.kind, site.name)
    if has_market:
        _refuse_two_settlements(tx, hexmap, moves)
    for table in (str(each.table.__tablename__) for each in placed_tables()):
        if table == "market" and settlement:
            if has_market:
                _carry(tx, hexmap.id, table, moves)
        elif table in _KNOWN_BY_NAME:
            named = tx.rows(f"SELECT id, name FROM {table} WHERE map_id = ? AND col = ? AND row = ?", hexmap.id, *start)
            staying = [row for row, name in named if name != site.name and (name in others or not is_greatest)]
            _carry(tx, hexmap.id, table, moves, staying)
        elif is_greatest and table not in _STAYS_WITH_THE_LAND:
            _carry(tx, hexmap.id, table, moves)
    if is_greatest:
        roads = [path for path in _paths_through(tx, hexmap.id, start) if path.kind in ("road", "trail")]
        _drag_paths(tx, hexmap, start, end, roads)
        _relink_notes(tx, hexmap, moves)
    site = tx.get(Site, site_id)
    site.sqlmodel_update({"col": end[0], "row": end[1]})
    holder = holder_of(tx, Place(hexmap.id, start))
    if holder and holder != holder_of(tx, Place(hexmap.id, end)):
        domain = tx.value("SELECT name FROM domain WHERE id = ?", holder)
        tx.warn(f"{site.name or kinds[site.kind].name} is no longer on the land of {domain}.")


def move_label(tx: Tx, label_id: int, point: Point) -> None:
    """Its middle goes to a point, in hex sides, and it belongs to the hex there."""
    label = tx.get(MapLabel, label_id)
    hexmap = tx.get(HexMap, label.map_id)
    ((col, row),) = on_map(hexmap, [hexmap.grid.cell_at(point)])
    x, y = hexmap.grid.centre((col, row))
    look = look_of(label.look)._replace(shift=(round(point[0] - x, 2), round(point[1] - y, 2)))
    label.sqlmodel_update({"col": col, "row": row, "look": stored_look(look)})
