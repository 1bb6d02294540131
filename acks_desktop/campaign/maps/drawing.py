"""A whole map that is not yet in a campaign, as an importer or a generator makes one."""

from dataclasses import dataclass, field

from acks_desktop.core.hexes import Cell, Grid


@dataclass
class Drawing:
    grid: Grid = field(default_factory=Grid)
    terrain: dict[Cell, str] = field(default_factory=dict)  # an empty key is a blank hex
    sites: list[tuple[Cell, str, str]] = field(default_factory=list)  # with its kind and name
    labels: list[tuple[Cell, str]] = field(default_factory=list)
    notes: dict[Cell, str] = field(default_factory=dict)
    paths: list[tuple[str, str, list[Cell]]] = field(default_factory=list)  # kind, name and hexes
