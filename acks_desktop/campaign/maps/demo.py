"""The demo campaign's map, from data/demo_map.toml."""

from itertools import pairwise
from typing import Any

from acks_desktop.campaign.maps.actions import add_drawing
from acks_desktop.campaign.maps.drawing import Caption, Course, Drawing, Spot
from acks_desktop.campaign.view import Tx
from acks_desktop.core.hexes import Cell, parse_hex_number
from acks_desktop.core.schema import read_table


def add_demo_map(tx: Tx) -> int:
    recipe = read_table("demo_map")
    return add_drawing(tx, recipe["name"], _drawing(recipe))


def cells_in(numbers: str) -> list[Cell]:
    return [cell for number in numbers.split() if (cell := parse_hex_number(number))]


def _drawing(recipe: dict[str, Any]) -> Drawing:
    drawing = Drawing()
    for row, letters in enumerate(recipe["terrain"].split(), 1):
        drawing.terrain |= {(col, row): recipe["letters"][letter] for col, letter in enumerate(letters, 1)}
    drawing.sites = [Spot(cells_in(number)[0], kind, name) for number, kind, name in recipe["sites"]]
    drawing.labels = [Caption(cells_in(number)[0], text) for number, text in recipe["labels"]]
    drawing.notes = {cells_in(number)[0]: text for number, text in recipe["notes"].items()}
    for kind, name, numbers in recipe["paths"]:
        waypoints = cells_in(numbers)
        drawing.paths.append(
            Course(
                kind,
                name,
                [waypoints[0], *(cell for leg in pairwise(waypoints) for cell in drawing.grid.line(*leg)[1:])],
            )
        )
    return drawing
