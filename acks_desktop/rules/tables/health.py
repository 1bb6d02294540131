"""The shape of data/wounds.toml."""

from pydantic import Field

from acks_desktop.core.constraints import Positive, constraint, require
from acks_desktop.core.schema import Data, Dice
from acks_desktop.rules.tables.effects import Effect, Save

Marks = tuple[str, str, str, str, str, str]  # by the face of a d6


class Peril(Data):
    """A danger that comes round: a save or die, or a chance of some event."""

    months: int = 0
    days: int = 0
    save: Save | None = None
    one_in: int = 0
    event: str = ""

    @constraint
    def _event_has_one_blank(self) -> None:
        rest = self.event.replace("{}", "", 1)
        require("{" not in rest and "}" not in rest, "it can have {} once, for the name, and no other braces", "event")


class Lasting(Data):
    name: str
    summary: str = ""
    effects: tuple[Effect, ...] = ()
    peril: Peril | None = None


class Wound(Lasting):
    body: int = 0
    number: Dice | None = None
    adds_up: int = 0
    into: str = ""


class SideEffect(Lasting):
    rolled: dict[str, Dice] = Field(default_factory=dict)  # what each target loses
    until_next_level: bool = False
    changes_sex: bool = False
    boon: bool = False
    cleanses: bool = False  # of every side effect that is not a boon
    quicker: Dice | None = None  # days off the bed rest
    days: int | None = None  # that it lasts, if not for ever
    prime_requisite: int = 0


class Timing(Data):
    name: str
    modifier: int


class MortalRow(Data):
    key: str
    name: str
    killed: bool = False
    dies_within: str = ""  # unless healed to 1 hit point
    dies_in_rounds: int | None = None
    rest_days: int = 0
    rest_days_with_magic: int | None = None
    marks: Marks


class Mortal(Data):
    at_zero: int
    below_zero: dict[int, int]
    healer: int
    untreated: str
    untreated_after: int
    timings: dict[str, Timing]
    rows: dict[int, MortalRow]

    def row(self, key: str) -> MortalRow | None:
        return next((row for row in self.rows.values() if row.key == key), None)


class TamperingRow(Data):
    name: str
    fails: bool = False
    rest: Dice | None = None
    marks: Marks


class Failure(Data):
    summary: str
    further: int | None = None


class Tampering(Data):
    a_day_dead: int
    a_side_effect: int
    killed_instantly: int
    levels_a_point: Positive
    away_from_temple: int
    from_level: int
    days_dead: int
    days_dead_a_level: int
    rows: dict[int, TamperingRow]
    failures: dict[str, Failure]


class HealthRules(Data):
    nonlethal_a_day: int
    healer_bonus: Dice
    patients: dict[int, int]
    bed_rest: tuple[Effect, ...]
    mortal: Mortal
    tampering: Tampering
    wounds: dict[str, Wound]
    side_effects: dict[str, SideEffect]
