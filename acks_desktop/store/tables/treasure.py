"""Hoards, and magic items that are being made to order."""

from typing import Any

from acks_desktop.store.tables.maps import OnHex
from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret, table_args

_UNIDENTIFIED = "kind = 'magic' AND NOT identified AND json_extract(find, '$.name') IS NOT NULL"
_LOOKS = "coalesce(json_extract(find, '$.looks'), '')"


class Hoard(Row, table=True):
    __table_args__ = table_args()

    name: str
    day: int
    source: str = ""  # the treasure types that were rolled


class HoardLot(Row, table=True):
    __table_args__ = table_args(size="quantity > 0 AND value >= 0 AND weight >= 0")
    __secrets__ = (
        secret("name", when=_UNIDENTIFIED, seems=_LOOKS),
        secret("find", when=_UNIDENTIFIED, seems=f"json_object('name', {_LOOKS})"),
    )

    hoard_id: int = owned_by("hoard")
    kind: str
    name: str
    quantity: int
    value: int  # of each
    weight: int
    find: dict[str, Any] = json_column(dict)  # of a magic item, or of gear
    identified: bool = False
    bearer_id: int | None = refers_to("character", resets={"is_packed": False})  # who is carrying it home
    is_packed: bool = False  # on the bearer's animals


class Stash(OnHex, table=True):
    """The hex where a hoard was left lying."""

    __table_args__ = table_args()

    hoard_id: int = owned_by("hoard", unique=True)


class FloorStash(Row, table=True):
    """The square of a plan where a hoard was left lying, if it is no room's own."""

    __table_args__ = table_args()

    hoard_id: int = owned_by("hoard", unique=True)
    floor_id: int = owned_by("floor")
    x: int
    y: int


class MagicOrder(Row, table=True):
    __table_args__ = table_args()
    __unsearched__ = "It is found as an item once it is delivered."

    character_id: int = owned_by("character")
    key: str
    equipment: str = ""
    charges: int | None = None
    quantity: int = 1
    name: str
    due_day: int
    fee: int  # paid on delivery
    chance: int  # that the maker succeeds, in percent
