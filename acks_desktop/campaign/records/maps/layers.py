"""Terrain and fog are stored in square blocks of codes, so that a stroke rewrites little and a map loads at once.

In memory a layer is one array, indexed [column, row] and counted from the map's first.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import ROOT3, Cell, Grid
from acks_desktop.store.tables.maps import Block, HexMap

BLOCK = 32
Layer = NDArray[np.uint8]


class Fog(IntEnum):
    UNEXPLORED = 0
    EXPLORED = 1
    SECRET = 2  # stays hidden when the whole map is revealed


FOG_NAMES = {Fog.EXPLORED: "Explored", Fog.UNEXPLORED: "Unexplored", Fog.SECRET: "Judge only"}


def on_map(hexmap: HexMap, cells: Iterable[Cell]) -> list[Cell]:
    listed = sorted({(int(col), int(row)) for col, row in cells})
    for cell in listed:
        if not hexmap.holds(cell):
            raise Refusal(f"Hex {hexmap.number(cell)} is not on the map.")
    return listed


def places(hexmap: HexMap, cells: Iterable[Cell]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of some hexes in a layer."""
    pairs = np.fromiter(chain.from_iterable(cells), np.intp).reshape(-1, 2)
    return pairs[:, 0] - hexmap.first_column, pairs[:, 1] - hexmap.first_row


def _whole_blocks(view: View, hexmap: HexMap, table: type[Block]) -> tuple[Layer, Layer]:
    """The blocks that the map touches as one array, and the part of it that is the map."""
    (first_across, left) = divmod(hexmap.first_column, BLOCK)
    (first_down, top) = divmod(hexmap.first_row, BLOCK)
    right, bottom = left + hexmap.columns, top + hexmap.rows
    whole = np.zeros((right + -right % BLOCK, bottom + -bottom % BLOCK), np.uint8)
    query = f"SELECT across, down, codes FROM {table.__tablename__} WHERE map_id = ?"
    for across, down, codes in view.rows(query, hexmap.id):
        x, y = (across - first_across) * BLOCK, (down - first_down) * BLOCK
        whole[x : x + BLOCK, y : y + BLOCK] = np.frombuffer(codes, np.uint8).reshape(BLOCK, BLOCK)
    return whole, whole[left:right, top:bottom]


def read_layer(view: View, hexmap: HexMap, table: type[Block]) -> Layer:
    return _whole_blocks(view, hexmap, table)[1].copy()


def write_layer(tx: Tx, hexmap: HexMap, table: type[Block], codes: Layer) -> None:
    """Only the blocks that differ are written."""
    whole, part = _whole_blocks(tx, hexmap, table)
    before = whole.copy()
    part[:] = codes
    differs = (whole != before).reshape(len(whole) // BLOCK, BLOCK, -1, BLOCK).any(axis=(1, 3))
    first_across = hexmap.first_column // BLOCK
    first_down = hexmap.first_row // BLOCK
    rows = [
        (hexmap.id, first_across + x, first_down + y, whole[x * BLOCK :, y * BLOCK :][:BLOCK, :BLOCK].tobytes())
        for x, y in np.argwhere(differs).tolist()
    ]
    name = table.__tablename__
    tx.execute_many(f"DELETE FROM {name} WHERE map_id = ? AND across = ? AND down = ?", [row[:3] for row in rows])
    tx.execute_many(
        f"INSERT INTO {name} (map_id, across, down, codes) VALUES (?, ?, ?, ?)", [row for row in rows if any(row[3])]
    )


def code_at(view: View, map_id: int, table: type[Block], cell: Cell) -> int:
    query = f"SELECT codes FROM {table.__tablename__} WHERE map_id = ? AND across = ? AND down = ?"
    codes = view.value(query, map_id, cell[0] // BLOCK, cell[1] // BLOCK)
    return int(codes[cell[0] % BLOCK * BLOCK + cell[1] % BLOCK]) if codes else 0


def region(hexmap: HexMap, codes: Layer, cell: Cell) -> NDArray[np.bool_]:
    """The hexes that can be reached from one without leaving its code. It spreads a straight run at a time."""
    x, y = cell[0] - hexmap.first_column, cell[1] - hexmap.first_row
    alike = codes == codes[x, y]
    lines = [bytearray(each.tobytes() + b"\0") for each in (alike.T if hexmap.pointy else alike)]
    first = hexmap.first_row if hexmap.pointy else hexmap.first_column
    reached = np.zeros(codes.shape, np.bool_)
    spans = [(y, x, x + 1) if hexmap.pointy else (x, y, y + 1)]
    while spans:
        index, low, high = spans.pop()
        while 0 <= index < len(lines) and (found := lines[index].find(1, max(low, 0), high)) >= 0:
            start = lines[index].rfind(0, 0, found) + 1
            stop = lines[index].find(0, found)
            lines[index][start:stop] = bytes(stop - start)
            (reached.T if hexmap.pointy else reached)[index, start:stop] = True
            shifted = (first + index) % 2 != hexmap.shift_even
            spans += [(beside, start - 1 + shifted, stop + shifted) for beside in (index - 1, index + 1)]
    return reached


def beside(
    hexmap: HexMap, xs: NDArray[np.intp], ys: NDArray[np.intp], edges: NDArray[np.intp] | int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of the neighbour across an edge of each of some hexes. It may be off the layer."""
    parity = (ys + hexmap.first_row if hexmap.pointy else xs + hexmap.first_column) % 2
    steps = _steps(hexmap.grid)[parity, edges]
    return xs + steps[..., 0], ys + steps[..., 1]


def edges_beside(hexmap: HexMap, where: NDArray[np.bool_], *, off_the_map: bool = False) -> NDArray[np.uint8]:
    """For every hex, a mask with bit i set if its neighbour across edge i is one of some hexes."""
    padded = np.pad(where, 1, constant_values=off_the_map).view(np.uint8)
    masks = np.zeros(where.shape, np.uint8)
    first = hexmap.first_row if hexmap.pointy else hexmap.first_column
    for parity, steps in enumerate(_steps(hexmap.grid).tolist()):
        alternate = slice((parity - first) % 2, None, 2)
        lines = (slice(None), alternate) if hexmap.pointy else (alternate, slice(None))
        for edge, (across, down) in enumerate(steps):
            masks[lines] |= padded[1 + across :, 1 + down :][: len(where), : where.shape[1]][lines] << edge
    return masks


@cache
def _steps(grid: Grid) -> NDArray[np.intp]:
    return np.array([np.subtract(grid.neighbours((odd, odd)), odd) for odd in (0, 1)])


def centres(hexmap: HexMap, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.float64]:
    """`Grid.centre`, for many indexes of a layer."""
    cols = xs + hexmap.first_column
    rows = ys + hexmap.first_row
    line, along = (rows, cols) if hexmap.pointy else (cols, rows)
    points = np.column_stack((1.5 * line, ROOT3 * (along - (line + hexmap.shift_even) // 2 + line / 2)))
    return points[:, ::-1] if hexmap.pointy else points


def cells_at(hexmap: HexMap, points: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of the hex that each point is in, which is the nearer of those in the lines on either side of it."""
    across, along = points.T[::-1] if hexmap.pointy else points.T
    lines = np.floor(across / 1.5).astype(np.intp) + np.array([[0], [1]])
    stagger = lines / 2 - (lines + hexmap.shift_even) // 2
    alongs = np.round(along / ROOT3 - stagger).astype(np.intp)
    misses = (1.5 * lines - across) ** 2 + (ROOT3 * (alongs + stagger) - along) ** 2
    line, place = (np.where(misses[0] <= misses[1], each[0], each[1]) for each in (lines, alongs))
    cols, rows = (place, line) if hexmap.pointy else (line, place)
    return cols - hexmap.first_column, rows - hexmap.first_row
