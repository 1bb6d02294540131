"""Who can be brought into a fight."""

from dataclasses import dataclass

from acks_desktop.rules.roster.build import Build
from acks_desktop.rules.tables.bestiary import Monster


@dataclass(frozen=True, slots=True)
class Foe:
    """One of `monster`, `build`, `character_id`, `vessel` or `engine` says what it is."""

    monster: Monster | str = ""  # a stat block, or its key or name
    number: int = 1
    name: str = ""
    hp: tuple[int, ...] = ()  # of each; the last serves for the rest, and with none they are rolled
    for_war: bool = False  # a mount that is so trained
    build: Build | None = None
    alignment: str = "neutral"  # of a build
    character_id: int | None = None
    vessel: str = ""
    engine: str = ""
    crew: int = 4  # of an engine
    crew_level: int = 0
    room_id: int | None = None  # where it lives
    encounter_id: int | None = None  # or else where it was met
    known_there_as: str = ""
