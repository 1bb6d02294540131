"""What comes of proficiencies: their uses, work on the clock, trained animals and familiars."""

from acks_desktop.store.tables.row import Row, json_column, owned_by, secret, table_args


class TalentUse(Row, table=True):
    """A use that counts toward a limit. It is kept until it no longer can."""

    __table_args__ = table_args()

    character_id: int = owned_by("character")
    talent: str
    subject: str = ""  # the name of its target, or of the way in which it was used
    day: int


class Occupation(Row, table=True):
    """Plying a trade, drilling troops or building an engine."""

    __table_args__ = table_args(number="number > 0")

    character_id: int = owned_by("character")
    kind: str
    key: str  # of the proficiency, the mercenaries or the equipment
    choice: str = ""
    number: int = 1
    since_day: int  # for a trade, the first day that has not been paid
    until_day: int | None = None


class TrainedAnimal(Row, table=True):
    __table_args__ = table_args()
    __secrets__ = (secret("most_tricks"),)
    __unsearched__ = "It is a course of lessons, listed under its trainer."

    character_id: int = owned_by("character")
    name: str
    is_tame: bool
    tricks: list[str] = json_column(list)
    most_tricks: int = 0
    lesson: str = ""  # the trick that it is learning, once it is tame
    until_day: int | None = None


class Familiar(Row, table=True):
    __table_args__ = table_args()
    __unsearched__ = "It is a part of its master's proficiency."

    character_id: int = owned_by("character", unique=True)
    name: str
    monster: str
    slain_at_level: int | None = None  # its master's
