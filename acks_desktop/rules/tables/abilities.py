"""What a spell, an item, a breath, a poison or a trap does to those that it meets."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from acks_desktop.core.constraints import between, constraint, entries, require
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.schema import Data, Dice, Written
from acks_desktop.rules.tables.amounts import WrittenAmount, WrittenDuration
from acks_desktop.rules.tables.effects import Effect, Nature, Save, Target
from acks_desktop.rules.tables.monster_notation import HitDice, parse_hit_dice

Aim = Literal["one", "some", "self", "allies", "enemies", "all"]
Kinds = tuple[str, ...]  # each a type, race, class or alignment, "person", "caster", or the start of monsters' keys
Limit = Annotated[HitDice, Written(parse_hit_dice)]  # "4" takes in any bonus to 4 Hit Dice, and "4+1" no more than 1
DEATH = "death"
DRAIN = "drain"
TOO_SOON = "too_soon"  # the key of a condition that only marks the wait for another use
CHOSEN = "chosen"  # a form that the caster picks


class Weapon(Data):
    """One that is conjured. It is magical, and uses its wielder's attack throw."""

    damage: Dice
    plus: WrittenAmount | None = None  # to the throw and the damage
    damage_bonus: WrittenAmount | None = None
    nature: tuple[Nature, ...] = ()


class Summons(Data):
    monster: str
    number: WrittenAmount = Field(default="1", validate_default=True)
    is_plain: bool = False  # it comes without its special abilities
    hp_a_die: int = 0  # more than is usual


class Outcome(Data):
    text: str
    does: "Ability | None" = None


class Table(Data):
    """Its rows are keyed by their highest rolls."""

    name: str = ""
    dice: Dice = Field(default_factory=lambda: parse_dice("d100"))
    less: WrittenAmount | None = None  # taken off the roll
    times: Annotated[int, between(1, 100)] = 1
    is_secret: bool = False
    rows: Annotated[dict[int, Outcome], entries(1)]

    def row(self, roll: int) -> Outcome:
        return self.rows[min((top for top in self.rows if top >= roll), default=max(self.rows))]


class Ability(Data, defer_build=False):  # built once, for the many tables that hold it
    name: str = ""
    text: str = ""
    magic: bool = False
    is_free: bool = False  # it follows from an earlier use, and spends nothing
    nature: tuple[Nature, ...] = ()  # what immunities, resistances and wards go by

    # Whom it takes.
    aim: Aim = "one"
    helps: bool = False  # it is meant for friends
    affects: Kinds = ()
    spares: Kinds = ()
    most_hit_dice: Limit | None = None
    least_hit_dice: int = 0
    most: WrittenAmount | None = None  # creatures
    pool: WrittenAmount | None = None  # of Hit Dice, spent on the weakest first
    pools_up_to: Limit | None = None
    pools_halves: bool = False  # one of less than a Hit Die costs half of one
    or_one: bool = False  # a single target needs no pool
    touch: bool = False  # it needs an attack throw
    throw: int | None = None  # for that, in place of its user's own
    once_a_day: bool = False  # for each target

    # Their save.
    save: Save | None = None
    save_bonus: int = 0
    save_alone: int = 0  # for a single target
    save_threatened: int = 0  # in a fight
    save_bonus_for: dict[str, int] = Field(default_factory=dict)  # by kind
    no_save_for: Kinds = ()
    no_save_up_to: Limit | None = None
    saves_anyway: Kinds = ()
    saves_from_intelligence: int | None = None  # a character who has so much saves all the same
    half: bool = False  # a save halves the damage, rather than avoiding it
    on_a_save: "Ability | None" = None

    # What it does at once.
    damage: WrittenAmount | None = None
    times: WrittenAmount | None = None  # missiles, dealt round the targets, each with its own damage
    percent: Annotated[int, between(1, 100)] = 100  # of the damage, for a poison that has weakened
    double_for: Kinds = ()
    levels: int = 0  # drained
    heals: WrittenAmount | None = None
    is_mundane: bool = False  # its healing does nothing that only magic's does
    cures: tuple[str, ...] = ()  # conditions, by key, kind or nature
    contested: bool = False  # each cure may fail against the work of a higher caster
    yields_to_higher: bool = False  # each cure always fails against that
    save_to_cure: WrittenAmount | None = None  # each cure is only a new save, with this bonus
    cancels: tuple[str, ...] = ()  # likewise, but a target that has one loses it and gets nothing else
    revives_within: WrittenDuration | None = None  # one slain by poison
    raises: Literal["", "restored", "reborn"] = ""
    in_temple: bool = False  # of the caster's god
    years: int = 0  # that a human ages
    sends_away: bool = False  # out of a fight
    tables: tuple[Table, ...] = ()

    # What it leaves on them.
    inflicts: str = ""  # a condition's key, DEATH or DRAIN
    effects: tuple[Effect, ...] = ()
    rolled: dict[Target, WrittenAmount] = Field(default_factory=dict)  # more effects
    number: WrittenAmount | None = None  # such as of images
    weapon: Weapon | None = None
    extra_damage: Dice | None = None  # with each hit, and magical
    form: str = ""  # a monster's key, or CHOSEN
    form_has_powers: bool = False
    summons: Summons | None = None
    onset: WrittenDuration | None = None  # what it inflicts or summons comes only after so long
    lasts: WrittenDuration | None = None
    ends_when: Literal["", "user_falls", "user_attacks"] = ""
    lasts_by_strength: dict[int, WrittenDuration] = Field(default_factory=dict)  # instead, from each score on
    until_ended: bool = False  # it leaves a condition, though it changes no figure and has no set end
    concentration: bool = False
    breaks_free: bool = False  # what was summoned turns on the caster when that is lost
    resists_dispelling: bool = False
    ongoing: bool = False  # the damage repeats each round
    latches: bool = False  # that starts next round, and the limb that does it makes no other attack
    each_round: "Ability | None" = None
    saves_again: Literal["", "each_round", "by_mind", "by_mind_or_hit_dice"] = ""
    then: "Ability | None" = None  # when its time is up
    renews: bool = False  # and after that its time begins again
    at_scores: dict[int, "Ability"] = Field(default_factory=dict)  # as its drains, which add up, bring a score so low
    allows: "Ability | None" = None  # what its bearer can do while it lasts

    rider: "Ability | None" = None  # for each on whom it has worked, with a save of its own
    also: tuple["Ability", ...] = ()  # further parts, each with its own targets and save

    @constraint
    def _makes_sense(self) -> None:
        for key in ("times", "double_for"):
            require(self.damage or not getattr(self, key), "it needs damage", key)
        for key in ("on_a_save", "saves_again", "save_alone", "save_bonus_for", "no_save_for", "no_save_up_to"):
            require(self.save or not getattr(self, key), "it needs a save", key)
        for key in ("pools_up_to", "pools_halves", "or_one"):
            require(self.pool or not getattr(self, key), "it needs a pool", key)
        for key in ("contested", "yields_to_higher"):
            require(self.cures or not getattr(self, key), "it needs something to cure", key)
        require(not (self.heals and self.damage), "it cannot both heal and do damage: make one a part", "heals")
        require(self.summons or not self.breaks_free, "it needs something summoned", "breaks_free")
        require(self.inflicts or self.summons or not self.onset, "it needs something to put off", "onset")
        require((self.then and self.lasts) or not self.renews, "it needs a duration and a sequel", "renews")
        require(self.form or not self.form_has_powers, "it needs a form", "form_has_powers")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def natures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (*self.nature, self.inflicts, "magic" if self.magic else ""))))

    @property
    def deferred(self) -> "Ability":
        """With an onset, what it leaves for now is only the wait."""
        if self.onset is None:
            return self
        sequel = Ability(nature=self.nature, inflicts=self.inflicts, levels=self.levels, summons=self.summons)
        return self.but(onset=None, inflicts="", summons=None, lasts=self.onset, then=sequel)

    @property
    def adds_up(self) -> bool:
        """Whether it can be borne several times over."""
        return bool(self.summons or self.latches or self.at_scores or (self.then and self.then.inflicts == DEATH))

    @property
    def leaves_a_condition(self) -> bool:
        return bool(
            self.inflicts not in ("", DEATH, DRAIN)
            or self.effects
            or self.rolled
            or self.weapon
            or self.extra_damage
            or self.form
            or self.summons
            or (self.lasts and self.inflicts not in (DEATH, DRAIN))
            or self.until_ended
            or self.concentration
            or self.ongoing
            or self.each_round
        )

    @property
    def acts_at_once(self) -> bool:
        return bool(
            self.damage
            or self.heals
            or self.cures
            or self.raises
            or self.revives_within
            or self.years
            or self.tables
            or self.sends_away
            or self.inflicts in (DEATH, DRAIN)
        )

    @property
    def parts(self) -> tuple["Ability", ...]:
        """Those that do something, itself first."""
        own = (self,) if self.acts_at_once or self.leaves_a_condition or self.cancels or self.save else ()
        return (*own, *(self.passed_to(part) for part in self.also))

    def passed_to(self, inner: "Ability") -> "Ability":
        """One that is inside this, with its name and its magic."""
        return inner.but(name=inner.name or self.name, magic=inner.magic or self.magic)

    def walk(self, key: tuple[object, ...] = ()) -> Iterator[tuple[tuple[object, ...], "Ability"]]:
        """It and every ability inside it, each with its key."""
        yield key, self
        for name in ("on_a_save", "each_round", "then", "allows", "rider"):
            if inner := getattr(self, name):
                yield from inner.walk((*key, name))
        for place, part in enumerate(self.also, 1):
            yield from part.walk((*key, "also", place))
        for score, inner in self.at_scores.items():
            yield from inner.walk((*key, "at_scores", score))
        for place, table in enumerate(self.tables, 1):
            for top, row in table.rows.items():
                if row.does:
                    yield from row.does.walk((*key, "tables", place, "rows", top, "does"))
