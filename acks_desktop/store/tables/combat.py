"""Fights that are under way."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, table_args


class Fight(Row, table=True):
    __table_args__ = table_args(round="round > 0", distance="distance >= 0")

    party_id: int | None = refers_to("party")
    title: str
    round: int = 1
    acting_id: int | None = None  # a combatant; None until initiative is rolled
    distance: int = 30  # feet, or yards if it is outdoors
    outdoors: bool = False
    dark: bool = False
    sunlit: bool = False
    sinkhole: str = ""
    hoard_id: int | None = None  # which may since have been deleted
    tested: list[str] = json_column(list)  # what has happened that counts only once, such as each cause for morale
    prompts: list[dict[str, Any]] = json_column(list)  # the rolls that are due, in order
    has_tokens: bool = False
    floor_id: int | None = refers_to("floor")  # on which they stand, or else it is an empty field


class Squad(Row, table=True):
    """Combatants who are alike, and share an initiative roll."""

    __table_args__ = table_args()
    __unsearched__ = "It lasts only for a fight."

    fight_id: int = owned_by("fight")
    name: str
    profile: str  # JSON
    room_id: int | None = refers_to("room")  # where they live
    encounter_id: int | None = refers_to("encounter")  # that stands for their home, if they have no room
    known_there_as: str = ""


class Combatant(Row, table=True):
    """A character's hit points and figures stay on the sheet."""

    __table_args__ = table_args(one_source="(squad_id IS NULL) != (character_id IS NULL)", damage="damage >= 0")
    __unsearched__ = "It lasts only for a fight."

    fight_id: int = owned_by("fight")
    squad_id: int | None = owned_by("squad", optional=True)
    character_id: int | None = owned_by("character", optional=True)
    name: str
    side: str
    is_foe: bool  # at first, whatever side it is on now
    hp: int = 0
    damage: int = 0
    nonlethal: int = 0
    seared: int = 0  # of its damage, what it cannot regenerate
    mended: int = 0  # of a vessel, at sea
    absent: int = 0  # of its rowers
    morale: int | None = None
    out: str = ""  # how it left the fight
    fell_round: int = 0
    used: dict[str, int] = json_column(dict)  # its special attacks, spells and missiles
    routine: int = 0
    target_id: int | None = None
    mount_id: int | None = None  # what it rides, or is aboard

    # This round:
    declared: str = ""
    spell: str = ""
    die: int | None = None
    initiative: int | None = None
    acted: bool = False
    last_blow: bool = False  # it fell on its own number, and so still acts
    strikes: int = 0
    cleaves: int = 0
    cleaving: bool = False
    landed: list[str] = json_column(list)  # each of its hits, as the attack and the target's id


class Stand(Row, table=True):
    """Where a combatant's token is, in cells of 5 feet, or of 5 yards out of doors."""

    __table_args__ = table_args()

    combatant_id: int = owned_by("combatant", unique=True)
    x: int
    y: int
    moved: int = 0  # how far, in that round
    round: int = 0


class Moment(Row, table=True):
    """A line of a fight's log."""

    __table_args__ = table_args()

    fight_id: int = owned_by("fight")
    text: str
    tone: str = ""
    dice: str = ""
