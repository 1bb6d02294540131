"""What a proficiency or a class power lets someone do: a use with its limit, or a course of drill."""

from typing import Literal

from acks_desktop.core.constraints import Positive, constraint, require
from acks_desktop.core.schema import Data, Dice
from acks_desktop.rules.tables.abilities import Ability, Kinds


class Way(Data):
    """A spell's effect, or one of its own."""

    name: str = ""
    spell: str = ""
    does: Ability | None = None
    affects: Kinds = ()
    herb: str = ""  # equipment that helps the throw, and is used up
    while_kept_up: bool = False  # it lasts only as long as its user does nothing else

    @constraint
    def _does_one_thing(self) -> None:
        require(bool(self.spell) != bool(self.does), "it needs either a spell or an effect of its own", "spell")


class Talent(Data):
    name: str
    ranks: int | None = None  # exactly so many, if not any
    limit: Literal["", "a_day", "a_week", "each_target_a_day", "each_way_a_day"] = ""
    times: Literal["once", "rank", "level"] = "once"  # in that limit
    is_shared: bool = False  # the limit holds for a target, whoever uses it
    has_patients: bool = False  # only so many in a day as a healer of those ranks can tend
    throw: str = ""  # the key of one that must be made first
    herb_bonus: int = 0
    uses_up: str = ""  # equipment
    when: Literal["", "in_a_fight", "before_a_fight", "at_rest"] = ""
    is_mundane: bool = False
    restores_spell_in: int = 0  # turns
    ways: tuple[Way, ...] = ()


class Drill(Data):
    months: Positive
    ranks: Positive = 1
    needs: tuple[str, ...] = ()  # other proficiencies, each as a key or as "key:choice"


class Taming(Data):
    months_to_tame: Positive
    months_a_trick: Positive
    later_tricks_a_month: Positive
    most_tricks: Dice
