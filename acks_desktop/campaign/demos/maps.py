"""The demo campaign's map, from data/demo_map.toml."""

from typing import Any

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.drawing import Arms, Caption, Course, Drawing, Spot
from acks_desktop.campaign.records.maps.drawing_actions import set_fog, write_hex_note
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.campaign.records.maps.looks import look_of
from acks_desktop.campaign.records.maps.style_actions import set_livery
from acks_desktop.core.hexes import Cell, parse_hex_number
from acks_desktop.core.schema import read_table


def add_demo_map(tx: Tx) -> int:
    recipe = read_table("demo_map")
    drawing = _drawing(recipe)
    map_id = add_drawing(tx, recipe["name"], drawing)
    for number, note in recipe["known_notes"].items():
        write_hex_note(tx, map_id, cells_in(number)[0], note, secret=False)
    seen = {cell for number, radius in recipe["explored"] for cell in drawing.grid.within(cells_in(number)[0], radius)}
    set_fog(tx, map_id, seen.intersection(drawing.terrain), Fog.EXPLORED)
    return map_id


def add_demo_arms(tx: Tx) -> None:
    for name, arms in read_table("demo_map")["arms"].items():
        set_livery(tx, ids_named(tx, "domain", [name])[0], arms=Arms(**arms))


def cells_in(numbers: str) -> list[Cell]:
    return [cell for number in numbers.split() if (cell := parse_hex_number(number))]


def _drawing(recipe: dict[str, Any]) -> Drawing:
    drawing = Drawing()
    for row, letters in enumerate(recipe["terrain"].split(), 1):
        drawing.terrain |= {(col, row): recipe["letters"][letter] for col, letter in enumerate(letters, 1)}
    drawing.sites = [
        Spot(cells_in(number)[0], kind, name, name in recipe["secrets"]) for number, kind, name in recipe["sites"]
    ]
    drawing.labels = [
        Caption(cells_in(number)[0], text, look=look_of(recipe["looks"].get(text))) for number, text in recipe["labels"]
    ]
    drawing.notes = {cells_in(number)[0]: text for number, text in recipe["notes"].items()}
    for kind, name, numbers in recipe["paths"]:
        drawing.paths.append(Course(kind, name, drawing.grid.joined(cells_in(numbers)), name in recipe["secrets"]))
    return drawing
