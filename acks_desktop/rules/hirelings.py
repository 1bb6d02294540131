"""Finding, hiring and keeping henchmen, mercenaries and specialists."""

from collections.abc import Mapping

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import count, divide_up
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.hirelings import HirelingKind, HirelingRules

OFFER_RESULTS = {
    "slander": "Refuses, and slanders the employer",
    "refuse": "Refuses",
    "haggle": "Wants a better offer",
    "accept": "Accepts",
    "elan": "Accepts with élan",
}
LOYALTY_RESULTS = {
    "hostility": "Hostility: leaves as an enemy",
    "resignation": "Resignation: leaves without ill will",
    "grudging": "Grudging loyalty",
    "loyalty": "Loyalty",
    "fanatic": "Fanatic loyalty",
}
WEEKS = 3


def arrivals(pool: int, rates: tuple[int, int]) -> tuple[int, int, int]:
    """By week. The first rounds up, and the second down, but to at least 1 if anyone is left (ruling E10)."""
    first = divide_up(pool * rates[0], WHOLE)
    second = min(pool - first, max(1, pool * rates[1] // WHOLE))
    return first, second, pool - first - second


def result_of(total: int, results: Mapping[int, str]) -> str:
    return str(step_at(results, max(total, min(results))))


def henchman_morale(
    from_employer: list[Line], levels_gained: int, calamities: int, is_fanatic: bool, other: int, rules: HirelingRules
) -> Line:
    """One score, for morale and loyalty alike (ruling E14)."""
    own = [
        Line(f"{count(levels_gained, 'level')} gained in service", levels_gained * rules.a_level_gained),
        Line(count(calamities, "calamity", "calamities"), calamities * rules.a_calamity),
        Line("Fanatic loyalty", rules.fanatic if is_fanatic else 0),
        Line("Terms and treatment", other),
    ]
    return tally("Morale", [*from_employer, *own], Unit.SIGNED, rule="Henchmen")


def troop_morale(kind: HirelingKind, from_employer: list[Line], other: int) -> Line:
    """Their own training counts, and the employer's command, but not Charisma."""
    parts = [Line(kind.name, kind.morale), *from_employer, Line("Terms and treatment", other)]
    return tally("Morale", parts, Unit.SIGNED, rule="Mercenaries")


def engineers_needed(project_value: int, rules: HirelingRules) -> int:
    """Ruling E13."""
    return divide_up(project_value, rules.value_an_engineer)


def armory(armorers: int, journeymen: int, apprentices: int, rules: HirelingRules) -> tuple[int, int]:
    """What they make in a month, and the troops that they keep equipped. The largest shops are staffed first."""
    makes = troops = 0
    for shop in rules.armories[::-1]:
        shops = min(
            [
                armorers,
                *(
                    have // need
                    for have, need in ((journeymen, shop.journeymen), (apprentices, shop.apprentices))
                    if need
                ),
            ]
        )
        armorers = armorers - shops
        journeymen = journeymen - shops * shop.journeymen
        apprentices = apprentices - shops * shop.apprentices
        makes = makes + shops * shop.makes
        troops = troops + shops * shop.troops
    return makes, troops
