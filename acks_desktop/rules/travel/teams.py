"""How fast animals and vehicles go with their riders and baggage."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE, Line, Unit
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.tables.roster import Carrier
from acks_desktop.rules.tables.travel import Teams

_MOST_OF_A_KIND = 1000


class Bearer(NamedTuple):
    key: str
    carrier: Carrier


def animals_in(gear: Sequence[Gear]) -> list[Bearer]:
    return [
        Bearer(each.key, each.listed.carrier[0])
        for each in gear
        if each.listed and each.listed.carrier and each.listed.made_as == "animal"
        for _ in range(min(each.quantity, _MOST_OF_A_KIND))
    ]


def harnessed(gear: Sequence[Gear], rules: Teams) -> list[Bearer]:
    """Each vehicle takes its least team, and then a full one if animals are left. The rest carry packs."""
    animals = sorted(animals_in(gear), key=lambda each: rules.pull.get(each.key, 0))
    vehicles = [each for each in gear if each.key in rules.vehicles for _ in range(min(each.quantity, _MOST_OF_A_KIND))]
    if not vehicles:
        raise Refusal("Nobody in the party owns a cart or wagon.")
    power = spare = sum(rules.pull.get(each.key, 0) for each in animals)
    spare -= sum(rules.vehicles[each.key][0] for each in vehicles)
    if spare < 0:
        raise Refusal(
            f"The vehicles need the pull of {count(power - spare, 'mule')}, and the animals have that of {power}."
        )
    drawn = []
    for each in vehicles:
        assert each.listed
        teams = rules.vehicles[each.key]
        team = max(place for place, pull in enumerate(teams) if pull - teams[0] <= spare)
        spare -= teams[team] - teams[0]
        drawn.append(Bearer(each.key, each.listed.carrier[team]))
    while power > spare:
        power -= rules.pull.get(animals.pop().key, 0)
    return drawn + animals


def team_speed(bearers: Sequence[Bearer], riders: Sequence[int], baggage: int, rules: Teams) -> Line:
    """In feet a turn: the best pace at which every animal keeps up, with one rider at most on each."""
    if len(bearers) < len(riders):
        raise Refusal(f"The party has {count(len(bearers), 'mount')} for {count(len(riders), 'rider')}.")
    carriers = [each.carrier for each in bearers]
    weight = baggage + sum(riders)
    slowest = min(each.speed for each in carriers)
    laden = rules.laden_divisor
    paces = {pace for each in carriers for pace in (each.speed, each.speed // laden) if pace <= slowest}
    for pace in sorted(paces, reverse=True):
        loads = [STONE * (each.maximum_load if each.speed // laden >= pace else each.normal_load) for each in carriers]
        seats = zip(sorted(loads, reverse=True), sorted(riders, reverse=True), strict=False)
        if weight <= sum(loads) and all(rider <= load for load, rider in seats):
            why = f"{Unit.STONE.show(weight)} of the {Unit.STONE.show(sum(loads))} that they can bear at this pace"
            return Line("Animals", pace, Unit.FEET, why)
    most = STONE * sum(each.maximum_load for each in carriers)
    if weight <= most:
        raise Refusal("A rider with gear is too heavy for any mount that is left.")
    raise Refusal(f"The animals can bear at most {Unit.STONE.show(most)}, and have {Unit.STONE.show(weight)} to carry.")
