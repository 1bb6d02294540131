"""The shape of `transformation` in data/further.toml."""

from typing import Annotated

from acks_desktop.core.constraints import Positive, between
from acks_desktop.core.schema import Data


class Transforming(Data):
    hit_die: Positive
    base_xp: int
    xp_an_ability: Positive
    times_a_die: Annotated[int, between(2, 3)]
    rounded_above: int
    rounded_to: Positive
    casting: dict[str, int]
