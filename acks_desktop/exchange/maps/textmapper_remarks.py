"""What Text Mapper's format cannot say (notes, secrets, numbering, awkward names), in remarks that it skips."""

import re

from pydantic import BaseModel, ValidationError

from acks_desktop.campaign.records.maps.drawing import Caption, Course, Drawing, Numbering, Spot
from acks_desktop.core.hexes import Cell
from acks_desktop.core.schema import read_table

_REMARK = "# acks "


class Remark(BaseModel):
    numbering: Numbering | None = None
    hex: Cell | None = None
    features: list[tuple[str, str, bool]] | None = None  # a kind, a name and its secrecy; a label has no kind
    note: str = ""
    blank: bool = False
    secret: bool = False
    path: Course | None = None

    def line(self) -> str:
        return _REMARK + self.model_dump_json(exclude_defaults=True)


def read_remarks(text: str, drawing: Drawing) -> list[str]:
    """Add what the text's remarks say to the drawing that was read from it. Gives warnings of any that are damaged."""
    kinds = {"", *read_table("terrain")["sites"]}
    damaged = 0
    features: dict[Cell, list[tuple[str, str, bool]]] = {}
    paths: dict[tuple[str, tuple[Cell, ...]], Course] = {}
    for match in re.finditer(f"\n{_REMARK}(.*)", f"\n{text}"):
        try:
            remark = Remark.model_validate_json(match[1])
        except ValidationError:
            damaged += 1
            continue
        drawing.numbering = remark.numbering or drawing.numbering
        if remark.path:
            paths[remark.path.kind, tuple(remark.path.cells)] = remark.path
        if remark.hex is None or remark.hex not in drawing.terrain:
            continue
        if remark.features and all(kind in kinds for kind, _, _ in remark.features):
            features[remark.hex] = remark.features
        if remark.note:
            drawing.notes[remark.hex] = remark.note
        if remark.blank:
            drawing.terrain[remark.hex] = ""
        if remark.secret:
            drawing.secret_hexes.add(remark.hex)
    spots = [Spot(cell, *feature) for cell, listed in features.items() for feature in listed]
    drawing.sites = [each for each in drawing.sites if each.cell not in features] + [
        each for each in spots if each.kind
    ]
    drawing.labels = [each for each in drawing.labels if each.cell not in features]
    drawing.labels += [Caption(cell, name, secret) for cell, kind, name, secret, *_ in spots if not kind]
    drawing.paths = [paths.get((each.kind, tuple(each.cells)), each) for each in drawing.paths]
    return [f"Skipped as damaged: {damaged:,} of the lines that start with “{_REMARK.strip()}”."] if damaged else []
