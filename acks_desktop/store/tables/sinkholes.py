"""Sinkholes of evil."""

from acks_desktop.store.tables.row import Row, owned_by, refers_to, table_args


class Sinkhole(Row, table=True):
    """A chaotic altar, a place of death, or both."""

    __table_args__ = table_args(size="square_feet > 0 AND dead >= 0 AND altar >= 0")

    name: str
    map_id: int | None = refers_to("hexmap", resets={"col": None, "row": None})
    col: int | None = None
    row: int | None = None
    altar: int = 0
    dead: int = 0
    square_feet: int = 2500
    shrine: int = 0
    cremated: bool = False
    shadowed: bool = False  # by its dead
    forsaken: bool = False
    check_day: int


class Rising(Row, table=True):
    """Corpses that will return as undead."""

    __table_args__ = table_args()

    sinkhole_id: int = owned_by("sinkhole")
    number: int
    due_day: int
