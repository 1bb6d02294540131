"""Sharing out the weight of a hoard."""

from collections.abc import Mapping, Sequence

from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.treasure.hoards import Lot

Loads = list[dict[int, int]]  # for each lot, how many each bearer has


def worth_for_weight(lot: Lot) -> tuple[bool, float]:
    """Magic comes before anything that has a price."""
    return lot.kind == "magic", lot.value / max(1, lot.weight)


def share_by_room(lots: Sequence[Lot], rooms: Mapping[int, int]) -> Loads:
    """The best value for weight goes first, and each lot as evenly as there is room for."""
    rooms = dict(rooms)
    loads: Loads = [{} for _ in lots]
    for place in sorted(range(len(lots)), key=lambda place: worth_for_weight(lots[place]), reverse=True):
        lot = lots[place]
        left = lot.quantity
        while left and (able := [each for each in rooms if rooms[each] >= lot.weight]):
            even_share = divide_up(left, len(able))
            for bearer in sorted(able, key=lambda each: -rooms[each]):
                if taken := min(left, even_share, rooms[bearer] // lot.weight if lot.weight else left):
                    loads[place][bearer] = loads[place].get(bearer, 0) + taken
                    rooms[bearer] -= taken * lot.weight
                    left -= taken
    return loads


def takes_everything(lots: Sequence[Lot], loads: Loads) -> bool:
    return all(sum(load.values()) == lot.quantity for lot, load in zip(lots, loads, strict=True))
