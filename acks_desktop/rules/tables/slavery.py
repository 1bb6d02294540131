"""The shape of `slavery` in data/further.toml."""

from acks_desktop.core.constraints import (
    Positive,
    constraint,
    require,
)
from acks_desktop.core.schema import Coins, Data


class SlaveKind(Data):
    name: str
    price: Coins | None = None
    upkeep: Coins
    morale: int | None = None


class Slavery(Data):
    laborers_a_family: Positive
    morale: dict[int, int]
    wages_times: int
    less: Coins
    enslaved_adults_morale: int
    kinds: dict[str, SlaveKind]
    troops: dict[str, dict[str, Coins]]

    @constraint
    def _slaves_have_morale(self) -> None:
        for word, kind in self.kinds.items():
            require(
                kind.morale is not None or word == "soldier", "only soldiers can do without it", "kinds", word, "morale"
            )
