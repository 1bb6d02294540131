"""What a party meets."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, table_args


class Encounter(Row, table=True):
    """It keeps its dice and modifiers, from which distance, surprise and reaction are explained."""

    __table_args__ = table_args()

    party_id: int = owned_by("party")
    day: int
    title: str
    place: str  # in words
    setting: str  # "wilderness", "sea" or "dungeon"
    terrain: str = ""
    map_id: int | None = refers_to("hexmap", resets={"pinned": False})
    col: int = 0
    row: int = 0
    members: list[dict[str, Any]] = json_column(list)  # each with its whole stat block
    npcs: list[dict[str, Any]] = json_column(list)
    room_id: int | None = refers_to("room")  # where they live
    in_lair: bool = False
    pinned: bool = False
    hoard_id: int | None = None  # which may since have been shared out and deleted
    owns_hoard: bool = True  # it was rolled with the encounter, and has not been fought for
    account: list[str] = json_column(list)
    chased: bool = False  # or fought: surprise is over
    latest: str = ""  # what came of the last attempt to get away
    outcome: str = ""  # empty while it is open
    lost: dict[str, int] = json_column(dict)  # by kind, since they were met; a room keeps its own count
    survivors: dict[str, list[list[int]]] = json_column(dict)  # as a room's, if they have none

    distance_dice: str = ""
    distance_roll: int = 0
    height: int = 0
    elevation: int = 0
    party_die: int = 0
    party_modifier: int = 0
    foe_die: int = 0
    foe_modifier: int = 0
    forewarned: str = ""  # why the foes cannot be surprised
    reaction_roll: int = 0
    reaction_modifier: int = 0
    approaches: list[str] = json_column(list)  # the proficiencies that the speaker brings to bear
    bribe: int = 0  # the bonus that one bought
    sway: int | None = None  # what the spell Fellowship did to the roll, once they have saved against it
    steps: int = 0  # how far the dungeon level is below the monsters' own
    speaker: int | None = None  # a character's id; the one with the best bonus speaks if it names nobody
