"""Things that may stand on a hex, or nowhere."""

from typing import Any, Protocol, TypedDict

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.store.removal import Reference, references
from acks_desktop.store.tables.maps import HexMap


class Where(TypedDict, total=False):
    map_id: int | None
    hex: str


class Placeable(Protocol):
    map_id: int | None
    col: int | None
    row: int | None


def placed_tables(*, with_areas: bool = False) -> list[Reference]:
    """Those whose rows stand on a hex, and perhaps those that cover so many columns and rows from one."""
    on_hexes = (each for each in references() if each.column == "map_id" and "col" in each.table.model_fields)
    return [each for each in on_hexes if with_areas or "columns" not in each.table.model_fields]


def place_of(thing: Placeable) -> Place | None:
    return Place(thing.map_id, (thing.col or 0, thing.row or 0)) if thing.map_id else None


def hex_of(view: View, thing: Placeable) -> str:
    place = place_of(thing)
    return view.get(HexMap, place.map_id).number(place.cell) if place else ""


def hex_named(hexmap: HexMap, number: str, field: str) -> Cell:
    if (cell := hexmap.parse(number)) and hexmap.holds(cell):
        return cell
    if not number.strip():
        raise Refusal("Give a hex’s number here too.", field=field)
    raise Refusal(f"“{number.strip()[:20]}” is not a hex of {hexmap.name}.", field=field)


def placed(view: View, thing: Placeable, changes: dict[str, Any]) -> dict[str, int | None]:
    """Takes `map_id` and `hex` out of some changes, and gives the columns that they come to. No hex means nowhere."""
    if changes.keys().isdisjoint(("map_id", "hex")):
        return {}
    number = changes.pop("hex", hex_of(view, thing)).strip()
    map_id = changes.pop("map_id", thing.map_id) or view.value("SELECT min(id) FROM hexmap")
    if not number:
        return {"map_id": None, "col": None, "row": None}
    if not map_id:
        raise Refusal("The campaign has no map.", field="hex")
    cell = hex_named(view.get(HexMap, map_id), number, "hex")
    return {"map_id": map_id, "col": cell[0], "row": cell[1]}
