"""Terrain is stored in square blocks of codes, so that a stroke rewrites little and a map loads at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from acks_desktop.campaign.view import Tx, View
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import TerrainBlock

BLOCK = 32


def blocks(view: View, map_id: int) -> Iterator[tuple[Cell, bytes]]:
    """Each block's first hex, and its codes column by column."""
    for across, down, codes in view.rows("SELECT across, down, codes FROM terrainblock WHERE map_id = ?", map_id):
        yield (across * BLOCK, down * BLOCK), codes


def code_at(view: View, map_id: int, cell: Cell) -> int:
    query = "SELECT codes FROM terrainblock WHERE map_id = ? AND across = ? AND down = ?"
    codes = view.value(query, map_id, cell[0] // BLOCK, cell[1] // BLOCK)
    return int(codes[cell[0] % BLOCK * BLOCK + cell[1] % BLOCK]) if codes else 0


def write_codes(tx: Tx, map_id: int, codes: Mapping[Cell, int]) -> None:
    by_block: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for (col, row), code in codes.items():
        by_block[col // BLOCK, row // BLOCK].append((col % BLOCK * BLOCK + row % BLOCK, code))
    for (across, down), changes in sorted(by_block.items()):
        block = tx.first(TerrainBlock, map_id=map_id, across=across, down=down)
        painted = bytearray(block.codes if block else BLOCK * BLOCK)
        for place, code in changes:
            painted[place] = code
        if block:
            block.codes = bytes(painted)
        elif any(painted):
            tx.add(TerrainBlock(map_id=map_id, across=across, down=down, codes=bytes(painted)))
