"""Growing old."""

from acks_desktop.store.tables.row import Row, owned_by, table_args


class Lifespan(Row, table=True):
    """How far a character's age has been reckoned. It starts afresh if the birthday or the class is edited."""

    __table_args__ = table_args()

    character_id: int = owned_by("character", unique=True)
    born_day: int
    class_key: str
    stage: int
    adjusted: bool = False  # whether the app has changed the scores for age
    saves: int  # against old age, that have fallen due
    due_day: int | None = None  # the next birthday that matters
    save_day: int | None = None
    ended: bool = False  # by a failed save
