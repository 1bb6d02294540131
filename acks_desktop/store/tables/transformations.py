"""Characters who have become monsters."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, owned_by, table_args


class Transformation(Row, table=True):
    __table_args__ = table_args()

    character_id: int = owned_by("character", unique=True)
    monster: dict[str, Any] = json_column(dict)
    hit_dice: int
    points: int
    keeps_spells: bool = False
    old_alignment: str = ""
    old_overrides: dict[str, Any] = json_column(dict)  # the judge's, that the form's figures have displaced
