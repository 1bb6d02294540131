"""What a fight needs to know of anyone in it: a character, a monster, a vessel or an engine."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from math import prod
from typing import Literal

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.bestiary import Attack, Circumstance, Special, Spellcasting
from acks_desktop.rules.tables.combat import CombatCondition
from acks_desktop.rules.tables.effects import IS_TRAIT, Effect, Nature, Save, Score

_MOST_STANCES = 1000
TACTICAL = "fight"  # the kind of a condition that ends with the fight
NO_BONUS = Line("Damage bonus", 0)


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
    special: Special | None = None
    structure: Expression | None = None  # what it does to a vessel
    rolled: Line | None = None  # its dice as a figure, which house rules can mark
    nature: tuple[Nature, ...] = ()
    burns: bool = False
    note: str = ""
    sometimes: tuple[tuple[str, Line], ...] = ()  # the weapon's own effects, with the situation as the reason
    listed: Attack | None = None  # in a monster's stat block
    maneuvers: dict[str, int] = field(default_factory=dict)  # that it is made for, each with its bonus

    @property
    def is_bare(self) -> bool:
        return "bare" in self.nature


@dataclass(frozen=True, slots=True)
class Routine:
    """What can be done with one round: some strikes, or a special attack."""

    name: str
    strikes: tuple[Strike, ...] = ()
    special: Special | None = None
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
    hit_dice_bonus: int = 0
    attack: Line | None = None  # its throw in melee, whatever the weapon
    scores: dict[Score, int] = field(default_factory=dict)  # of a person
    traits: tuple[tuple[str, Effect], ...] = ()  # each with the name of its source
    morale: int | None = None
    xp: int = 0
    abilities: int = 0
    speed: int = 0  # feet a round
    runs_for: int = 0  # rounds
    swims: bool = False
    flies: bool = False
    resists_magic: int = 0  # its throw, against a caster of the usual level
    load: int = 0  # stone
    harmed_by: str = ""
    regenerates: int = 0
    regenerates_except: tuple[Nature, ...] = ()
    when_felled: str = ""
    hp_a_head: int = 0
    specials: tuple[Special, ...] = ()
    casts: Spellcasting | None = None  # of one who has no sheet
    first_rounds: tuple[int, ...] = ()
    morale_when: dict[Circumstance, int] = field(default_factory=dict)
    rallies: int = 0
    led: int = 0
    turn_as: str = ""
    turner: Turner | None = None
    backstab: int = 0
    backstab_shown: Line | None = None  # the same as a line, which can bear a house rule's mark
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
        """Each kind is a type, a race, a class, an alignment, "person", or the start of monsters' keys."""
        own = (*self.types, self.kind, self.alignment)
        return any(kind in own or self.key.startswith(kind) for kind in kinds)

    def brought_by(self, strike: Strike) -> list[Special]:
        """The specials that a hit with it may bring into play."""
        named = [strike.special] if strike.special else []
        return named + [each for each in self.specials if strike.name in each.rides_on and each not in named]

    def when(self, situation: str, *targets: str) -> list[Line]:
        return [line for target, line in self.sometimes if target in targets and line.why == situation]


@dataclass(frozen=True)
class Mark:
    """A condition, as the rules see it."""

    key: str
    name: str
    kind: str = TACTICAL
    rounds: int | None = None  # that are left, this one included
    since: int = 0
    by: int | None = None  # the combatant who brought it on
    depends_on: int | None = None
    number: int = 1
    caster_level: int | None = None
    effects: tuple[Effect, ...] = ()
    ability: Ability | None = None
    id: int = 0
    is_on_sheet: bool = False  # so that the profile already has its effects

    @property
    def is_tactical(self) -> bool:
        return self.kind == TACTICAL


@cache
def combat_conditions(book: Rulebook) -> dict[str, CombatCondition]:
    listed = book.characters.conditions.items()
    return {key: CombatCondition(name=each.name, effects=each.effects) for key, each in listed} | book.combat.conditions


class Stance:
    """A profile as the conditions of the moment leave it."""

    def __init__(self, profile: Profile, marks: Sequence[Mark], routine: int, book: Rulebook) -> None:
        self.profile = profile
        self.marks = marks
        self._rules = book.combat
        self.routine = profile.routines[min(routine, len(profile.routines) - 1)] if profile.routines else None
        self.conditions: dict[str, CombatCondition] = {}
        self._effects: Sequence[tuple[str, Effect]] = profile.traits
        if marks:
            self._gather(book)
        if self._effects and self.routine and (speed := self._multiplier("attacks")) > 1:
            self.routine = replace(self.routine, strikes=self.routine.strikes * int(speed))

    def _gather(self, book: Rulebook) -> None:
        listed = combat_conditions(book)
        on_sheet = {mark.key for mark in self.marks if mark.is_on_sheet}
        self.conditions = {mark.key: listed[mark.key] for mark in self.marks if mark.key in listed}
        self._effects = [
            *self.profile.traits,
            *((each.name, it) for key, each in self.conditions.items() if key not in on_sheet for it in each.effects),
            *((mark.name, effect) for mark in self.marks if not mark.is_on_sheet for effect in mark.effects),
        ]

    def with_only(self, strikes: Sequence[Strike]) -> "Stance":
        """When it has lost the use of the others."""
        lamed = copy(self)
        lamed.routine = self.routine and replace(self.routine, strikes=tuple(strikes))
        return lamed

    def _multiplier(self, target: str) -> Fraction | int:
        """Two hastes are no better than one."""
        effects = [each for _, each in self._effects if each.target == target]
        if not effects:
            return 1
        left = prod((1 - Fraction(each.lose) for each in effects if each.lose), start=Fraction(1))
        return left * max((each.times for each in effects), default=1)

    @property
    def is_slowed(self) -> bool:
        return bool(self._effects) and self._multiplier("attacks") < 1

    @property
    def speed(self) -> int:
        return int(self.profile.speed * self._multiplier("movement"))

    @property
    def born_immunities(self) -> list[Nature]:
        return [nature for kind in self.profile.types for nature in self._rules.immunities.get(kind, ())]

    @property
    def harmed_only_by(self) -> list[str]:
        return [each.target.removeprefix("only.") for _, each in self._effects if each.target.startswith("only.")]

    def is_among(self, kinds: Sequence[str]) -> bool:
        """As its profile is, or by a condition's key, or as a "flier" or "unarmored"."""
        who = self.profile
        is_unarmored = who.ac.value <= self._rules.unarmored_up_to if who.kind == "monster" else not who.armor
        passing = {"flier": who.flies or self.has("flying"), "unarmored": is_unarmored}
        return who.is_among(kinds) or any(kind in self.conditions or passing.get(kind) for kind in kinds)

    def score(self, name: str) -> int:
        """An ability score, as drains have left it. A monster has only the Strength of its Hit Dice."""
        by_dice = self.profile.hit_dice if name == "str" else 0
        own = {str(key): score for key, score in self.profile.scores.items()}
        base: int = own.get(name, step_at(self._rules.monster_strength, by_dice))
        return base + self.total(f"ability.{name}")

    def has(self, target: str) -> str:
        """The name of something that gives it this effect, or nothing."""
        return next((name for name, each in self._effects if each.target == target and not each.situation), "")

    def total(self, *targets: str) -> int:
        return sum(line.value for line in self.lines(*targets))

    def sometimes(self, *targets: str) -> list[Line]:
        """Each with its situation as the reason."""
        own = [line for target, line in self.profile.sometimes if target in targets]
        return own + [
            Line(name, each.amount, why=each.situation)
            for name, each in self._effects
            if each.target in targets and each.situation and not IS_TRAIT(each.target)
        ]

    def against(self, other: Profile, *targets: str) -> list[Line]:
        """What holds only against such a creature."""
        return [line for line in self.sometimes(*targets) if self._means(line.why, other)]

    def against_natures(self, natures: Sequence[str], *targets: str) -> list[Line]:
        return [line for line in self.sometimes(*targets) if self._rules.situations.natures.get(line.why) in natures]

    def _means(self, situation: str, other: Profile) -> bool:
        """Any foe of another alignment counts as evil, or as good (Protection from Evil)."""
        if situation in self._rules.situations.alignments and other.alignment != self.profile.alignment:
            return True
        return other.is_among(self._rules.against.get(situation, ()))

    def having(self, trait: str) -> str:
        """The name of a condition with this trait, or nothing."""
        for each in self.conditions.values():
            if getattr(each, trait):
                return each.name
        return ""

    def lines(self, *targets: str) -> list[Line]:
        return [
            Line(name, each.amount) for name, each in self._effects if each.target in targets and not each.situation
        ]

    def armor_class_against(self, attacker: Profile, way: str, from_behind: bool) -> Line:
        """`way` is "melee" or "missile". A shield of force stands in for a worse Armor Class, but not from behind."""
        base = self.armor_class(from_behind)
        fixed = [(each.becomes or 0, name) for name, each in self._effects if each.target == f"ac.{way}"]
        best, source = max(fixed, default=(0, ""))
        changes = [*self.lines(f"ac.{way}"), *self.against(attacker, "ac")]
        if best > base.value and not from_behind:
            changes.append(Line(source, best - base.value, why=f"makes it {best}"))
        return tally(base.label, [*_parts(base), *changes], rule=base.rule) if changes else base

    def armor_class(self, from_behind: bool = False) -> Line:
        return self._armor_class(from_behind) if from_behind else self._from_the_front

    @cached_property
    def _from_the_front(self) -> Line:
        return self._armor_class(from_behind=False)

    def _armor_class(self, from_behind: bool) -> Line:
        if not (self.marks or self.profile.shield or self._effects):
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

    def initiative(self, casting: bool, book: Rulebook, in_round: int = 0) -> Line:
        parts = [Line("Own", self.profile.initiative), *self.lines("initiative")]
        if 0 < in_round <= len(self.profile.first_rounds):
            parts.append(Line(f"In round {in_round}", self.profile.first_rounds[in_round - 1]))
        if casting:
            parts += self.profile.when(book.combat.situations.casting, "initiative")
        elif self.routine:
            parts.append(Line(self.routine.name, self.routine.initiative))
        return tally("Initiative", parts, Unit.SIGNED, rule="Initiative")


_stances: dict[tuple[object, ...], Stance] = {}


def stance_of(profile: Profile, marks: Sequence[Mark], routine: int, book: Rulebook) -> Stance:
    """Remembered by the identity of its parts, which the stance keeps alive. A key in a fight changes few."""
    key = (id(profile), routine, book, *map(id, marks))
    if len(_stances) > _MOST_STANCES:
        _stances.clear()
    stance = _stances[key] = _stances.get(key) or Stance(profile, tuple(marks), routine, book)
    return stance


def _parts(line: Line) -> tuple[Line, ...]:
    return line.parts if line.parts and not line.is_overridden else (line,)


def multiplier(label: str, times: int) -> Line:
    return Line(label, times, word=f"× {times}")
