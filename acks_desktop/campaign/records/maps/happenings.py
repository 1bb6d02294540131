"""What maps announce to the topics above them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import HexMap

Spot = tuple[int, int, int]  # a map, a column and a row
_redrawing: set[Tx] = set()


class MapEdited(NamedTuple):
    """Its name, scale, grid or numbering. Every row that has a `map_id`, `col` and `row` has already been moved."""

    old: HexMap
    new: HexMap

    @property
    def shift(self) -> tuple[int, int]:
        return self.new.first_column - self.old.first_column, self.new.first_row - self.old.first_row

    @property
    def is_reshaped(self) -> bool:
        """Whether other hexes now touch."""
        right, down = self.shift
        flipped = bool((down if self.new.pointy else right) % 2)
        return (self.new.pointy, self.new.shift_even ^ flipped) != (self.old.pointy, self.old.shift_even)

    def shifted(self, cells: list[list[int]]) -> list[list[int]]:
        right, down = self.shift
        return [[col + right, row + down] for col, row in cells]


class HexesMoved(NamedTuple):
    """Every row that stands on one of them has already gone with it."""

    hexmap: HexMap
    moves: Mapping[Cell, Cell]


class MapCropped(NamedTuple):
    hexmap: HexMap


class LandLifted(NamedTuple):
    """Claims that are about to go for no reason in the game, counted by domain."""

    hexmap: HexMap
    hexes: Mapping[int, int]


class Drawn(NamedTuple):
    kind: str
    name: str


class SettlementsRedrawn(NamedTuple):
    before: dict[Spot, Drawn]
    after: dict[Spot, Drawn]


def drawn_settlements(view: View) -> dict[Spot, Drawn]:
    """The greatest settlement of each hex. The other game has no markets, so it has none."""
    if view.settings.system != "acks":
        return {}
    classes = view.book.demand.settlements
    found = dict[Spot, Drawn]()
    settled = f"kind IN ({', '.join('?' * len(classes))}) AND original_id IS NULL"
    query = f"SELECT map_id, col, row, kind, name FROM site WHERE {settled} ORDER BY id"
    for map_id, col, row, kind, name in sorted(view.rows(query, *classes), key=lambda site: classes[site[3]]):
        found.setdefault((map_id, col, row), Drawn(kind, name))
    return found


@contextmanager
def redrawing_sites(tx: Tx) -> Iterator[None]:
    """Announces the settlements that are drawn, changed, moved or erased meanwhile.

    It reads every settlement, so put one round a loop of changes: those within it then do nothing.
    """
    if tx in _redrawing:
        yield
        return
    before = drawn_settlements(tx)
    _redrawing.add(tx)
    try:
        yield
    finally:
        _redrawing.discard(tx)
    if (after := drawn_settlements(tx)) != before:
        tx.announce(SettlementsRedrawn(before, after))
