"""A map for drawing, and one hex for inspecting."""

import json
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.maps.terrain import BLOCK, blocks, code_at
from acks_desktop.campaign.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.domains.limits import suggested_classification
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import Claim, HexMap, HexNote, MapLabel, Site


@dataclass(frozen=True, slots=True)
class Chart:
    """The arrays are indexed [column, row], counted from the map's first."""

    hexmap: HexMap
    terrain: NDArray[np.uint8]
    holders: NDArray[np.int32]  # a domain's id, or 0
    domains: dict[int, tuple[str, int | None]]  # every domain's name and liege
    sites: list[tuple[Cell, str, str]]
    labels: list[tuple[Cell, str]]
    paths: list[tuple[str, str, list[Cell]]]


@dataclass(frozen=True, slots=True)
class HexReport:
    cell: Cell
    terrain: str
    holder: Domain | None
    sites: list[Site]
    labels: list[MapLabel]
    note: str
    classification: str  # that a domain founded here would have
    classification_why: str


def load_chart(view: View, map_id: int) -> Chart:
    hexmap = view.get(HexMap, map_id)
    left, top = hexmap.first_column, hexmap.first_row
    padded = np.zeros((hexmap.columns + 2 * BLOCK, hexmap.rows + 2 * BLOCK), np.uint8)
    for (col, row), codes in blocks(view, map_id):
        x, y = col - left + BLOCK, row - top + BLOCK
        padded[x : x + BLOCK, y : y + BLOCK] = np.frombuffer(codes, np.uint8).reshape(BLOCK, BLOCK)
    holders = np.zeros((hexmap.columns, hexmap.rows), np.int32)
    claims = np.array(view.rows("SELECT col, row, domain_id FROM claim WHERE map_id = ?", map_id), np.int32).reshape(
        -1, 3
    )
    holders[claims[:, 0] - left, claims[:, 1] - top] = claims[:, 2]
    on_map = f"WHERE map_id = {map_id:d} ORDER BY id"
    return Chart(
        hexmap,
        padded[BLOCK:-BLOCK, BLOCK:-BLOCK].copy(),
        holders,
        {row: (name, liege) for row, name, liege in view.rows("SELECT id, name, liege_id FROM domain")},
        [
            ((col, row), kind, name)
            for col, row, kind, name in view.rows(f"SELECT col, row, kind, name FROM site {on_map}")
        ],
        [((col, row), text) for col, row, text in view.rows(f"SELECT col, row, text FROM maplabel {on_map}")],
        [
            (kind, name, [(col, row) for col, row in json.loads(cells)])
            for kind, name, cells in view.rows(f"SELECT kind, name, cells FROM mappath {on_map}")
        ],
    )


def hex_report(view: View, map_id: int, cell: Cell) -> HexReport:
    hexmap, at = view.get(HexMap, map_id), {"map_id": map_id, "col": cell[0], "row": cell[1]}
    claim, note = view.first(Claim, **at), view.first(HexNote, **at)
    towns = [
        (hexmap.grid.distance(cell, (col, row)) * hexmap.miles, name)
        for col, row, kind, name in view.rows("SELECT col, row, kind, name FROM site WHERE map_id = ?", map_id)
        if view.book.maps.sites[kind].civilizes
    ]
    miles, town = min(towns, default=(None, ""))
    return HexReport(
        cell,
        view.book.maps.keys_by_code.get(code_at(view, map_id, cell), ""),
        view.get(Domain, claim.domain_id) if claim else None,
        view.all(Site, **at),
        view.all(MapLabel, **at),
        note.text if note else "",
        suggested_classification(miles, view.book.domains),
        f"{miles:g} miles from {town or 'a large town'}" if miles is not None else "no city or large town on this map",
    )


def first_hex_of(view: View, domain_id: int) -> tuple[int, Cell] | None:
    claim = view.first(Claim, domain_id=domain_id)
    return (claim.map_id, (claim.col, claim.row)) if claim else None
