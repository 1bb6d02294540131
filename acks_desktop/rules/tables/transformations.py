"""The shape of `transformation` in data/further.toml."""

from acks_desktop.core.constraints import (
    Positive,
)
from acks_desktop.core.schema import Data


class Transforming(Data):
    hit_die: Positive
    base_xp: int
    xp_an_ability: Positive
    rounded_above: int
    rounded_to: Positive
    casting: dict[str, int]
