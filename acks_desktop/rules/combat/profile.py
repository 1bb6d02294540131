"""What a fight needs to know of anyone in it: a character, a monster, a vessel or an engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.combat import CombatCondition
from acks_desktop.rules.tables.effects import Effect, Save

NO_BONUS = Line("Damage bonus", 0)


@dataclass(frozen=True, slots=True)
class Hazard:
    """A spell, a breath, a poison: something that is saved against, or simply suffered."""

    name: str
    save: Save | None = None
    modifier: int = 0
    magic: bool = False
    damage: Expression | None = None
    half: bool = False  # a save halves the damage, instead of avoiding it
    inflicts: str = ""  # a condition's key, "death" or "drain"
    rounds: Expression | None = None
    levels: int = 0
    ongoing: bool = False  # the damage repeats each round
    on_roll: int = 0  # the natural attack roll that brings it
    uses: int = 0
    spares: tuple[str, ...] = ()  # the kinds of creature that are immune
    text: str = ""


@dataclass(frozen=True, slots=True)
class Strike:
    name: str
    throw: Line
    dice: Expression | None
    bonus: Line = NO_BONUS
    key: str = ""  # of the weapon
    missile: bool = False
    ranges: tuple[int, int, int] | None = None
    nearest: int = 0  # feet
    shot: str = ""  # the name of its magic ammunition
    charges: bool = False  # does double damage in a charge, or set against one
    most_cleaves: int | None = None
    plus: int = 0
    magic: bool = False
    silver: bool = False
    focus: bool = False
    brawl: bool = False
    hazard: Hazard | None = None
    structure: Expression | None = None  # what it does to a vessel
    rolled: Line | None = None  # its dice as a figure, which house rules can mark
    burns: bool = False
    note: str = ""
    sometimes: tuple[tuple[str, Line], ...] = ()  # the weapon's own effects, with the situation as the reason


@dataclass(frozen=True, slots=True)
class Routine:
    """What can be done with one round: some strikes, or a special attack."""

    name: str
    strikes: tuple[Strike, ...] = ()
    hazard: Hazard | None = None
    initiative: int = 0
    no_shield: bool = False


@dataclass(frozen=True, slots=True)
class Turner:
    level: int
    bonus: int
    controls: bool
    lawful: bool


@dataclass(frozen=True, slots=True)
class Profile:
    kind: Literal["person", "monster", "vessel", "engine"]
    about: str
    ac: Line
    routines: tuple[Routine, ...]
    saves: dict[Save, Line] = field(default_factory=dict)
    hp: int = 0  # of a person; each monster has its own
    key: str = ""
    types: tuple[str, ...] = ()
    alignment: str = ""
    shield: int = 0  # the AC that goes with it (ruling F11)
    shield_plus: int = 0
    armor: int = 0
    against_magic: int = 0
    constitution: int = 0
    initiative: int = 0
    cleaves: int = 0
    hit_dice: int = 0
    morale: int | None = None
    xp: int = 0
    abilities: int = 0
    speed: int = 0  # feet a round
    runs_for: int = 0  # rounds
    swims: bool = False
    load: int = 0  # stone
    harmed_by: str = ""
    regenerates: int = 0
    turn_as: str = ""
    turner: Turner | None = None
    backstab: int = 0
    damage_times: int = 0  # extra multiples of its dice
    is_dying: bool = False
    steed: str = ""  # the key of the monster that an owned mount is
    saddled: bool = False
    reload: int = 0
    ranks: dict[str, int] = field(default_factory=dict)
    sometimes: tuple[tuple[str, Line], ...] = ()
    conditions: tuple[str, ...] = ()  # on the sheet, whose effects are already counted
    notes: tuple[str, ...] = ()

    @property
    def is_creature(self) -> bool:
        return self.kind in ("person", "monster")

    def is_among(self, kinds: Sequence[str]) -> bool:
        """Each kind is a type, a race, a class, or the start of monsters' keys."""
        return any(kind in self.types or self.key.startswith(kind) for kind in kinds)

    def when(self, situation: str, *targets: str) -> list[Line]:
        return [line for target, line in self.sometimes if target in targets and line.why == situation]


@dataclass(frozen=True)
class Mark:
    """A condition that a combatant has. `until` is its last round."""

    key: str
    name: str
    until: int | None = None
    since: int = 0
    by: int = 0  # who holds, or turned, the combatant
    dice: str = ""  # the damage that it does as time passes
    changes: dict[str, int] = field(default_factory=dict)  # the judge's own effects


@cache
def combat_conditions(book: Rulebook) -> dict[str, CombatCondition]:
    listed = book.characters.conditions.items()
    return {key: CombatCondition(name=each.name, effects=each.effects) for key, each in listed} | book.combat.conditions


@cache
def conditions_by_name(book: Rulebook) -> dict[str, str]:
    return {each.name: key for key, each in combat_conditions(book).items()}


class Stance:
    """A profile as the conditions of the moment leave it."""

    def __init__(self, profile: Profile, marks: Sequence[Mark], routine: int, book: Rulebook) -> None:
        self.profile = profile
        self.marks = marks
        self.routine = profile.routines[min(routine, len(profile.routines) - 1)] if profile.routines else None
        self.conditions: dict[str, CombatCondition] = {}
        self._effects: list[tuple[str, Effect]] = []
        if marks or profile.conditions:
            self._gather(book)

    def _gather(self, book: Rulebook) -> None:
        profile = self.profile
        marks = self.marks
        listed = combat_conditions(book)
        by_name = conditions_by_name(book)
        on_sheet = [by_name[name] for name in profile.conditions if name in by_name]
        self.conditions = {key: listed[key] for key in (*on_sheet, *(mark.key for mark in marks)) if key in listed}
        self._effects = [
            (each.name, effect)
            for key, each in self.conditions.items()
            if key not in on_sheet
            for effect in each.effects
        ]

    def having(self, trait: str) -> str:
        """The name of a condition with this trait, or nothing."""
        return next((each.name for each in self.conditions.values() if getattr(each, trait)), "")

    def lines(self, *targets: str) -> list[Line]:
        listed = [
            Line(name, each.amount) for name, each in self._effects if each.target in targets and not each.situation
        ]
        own = [Line(mark.name, by) for mark in self.marks for target, by in mark.changes.items() if target in targets]
        return listed + own

    def armor_class(self, from_behind: bool = False) -> Line:
        if not (self.marks or self.conditions or self.profile.shield):
            return self.profile.ac
        base = self.profile.ac
        changes = self.lines("ac")
        openings = {each.name for each in self.conditions.values() if each.opening}
        changes += [  # a sheet states an opening as a worse AC, which must not count twice
            Line(each.label, -each.value, why="counted on the attack instead")
            for each in base.parts
            if each.label in openings and not base.is_overridden
        ]
        bare = self.having("no_shield") or ("From behind" if from_behind else "")
        if self.profile.shield and (bare or (self.routine and self.routine.no_shield)):
            changes.append(Line("No shield", -self.profile.shield, why=bare.lower() or "both hands are in use"))
        return tally(base.label, [*_parts(base), *changes], rule=base.rule) if changes else base

    def save(self, save: Save, magic: bool = False, *others: Line) -> Line:
        """Wisdom counts against magic of any kind (ruling C6)."""
        base = self.profile.saves[save]
        bonuses = [
            *self.lines("save", f"save.{save}"),
            Line("Wisdom", self.profile.against_magic if magic else 0),
            *others,
        ]
        return tally(base.label, [*_parts(base), *easing(bonuses)], Unit.THROW, rule="Saving Throws")

    def initiative(self, casting: bool, book: Rulebook) -> Line:
        parts = [Line("Own", self.profile.initiative), *self.lines("initiative")]
        if casting:
            parts += self.profile.when(book.combat.situations.casting, "initiative")
        elif self.routine:
            parts.append(Line(self.routine.name, self.routine.initiative))
        return tally("Initiative", parts, Unit.SIGNED, rule="Initiative")


def _parts(line: Line) -> tuple[Line, ...]:
    return line.parts if line.parts and not line.is_overridden else (line,)
