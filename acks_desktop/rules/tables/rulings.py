"""The shape of data/rulings.toml."""

from collections.abc import Callable
from typing import Literal

from acks_desktop.core.schema import Data

Makes = Callable[[int, int], bool]  # whether a d20 makes a throw


class Rulings(Data):
    natural_throws: bool
    full_first_hit_die: bool
    whole_stones: bool
    running_needs_light_load: bool
    one_foraging_throw: bool
    strength_on_thrown: bool
    magic_missiles_add_to_both: bool
    cleaves_by_hit_dice: bool
    heir_spends_reserve: bool
    hijinks: Literal["chosen", "rolled", "table"]
    treasure_hunting_pays: bool

    def makes(self, face: int, needed: int) -> bool:
        """Whether a d20 makes a saving throw or an adventuring throw (ruling G3)."""
        return face == 20 if self.natural_throws and face in (1, 20) else face >= needed
