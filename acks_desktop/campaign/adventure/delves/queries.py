"""A delve as the Dungeon tab shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from acks_desktop.campaign.adventure.floor_plans.keeping import level_at_depth
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel, level_shown
from acks_desktop.campaign.adventure.world.lairs import dungeon_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.queries import Running, lights_of, running_on
from acks_desktop.campaign.people.parties.company import Fellow, company_of
from acks_desktop.campaign.people.parties.marching import marching_order
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import whole_units
from acks_desktop.rules.floor_plans.plan import Square
from acks_desktop.rules.roster.influences import easing
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.floor_plans import Floor
from acks_desktop.store.tables.travel import Journey


class Task(NamedTuple):
    name: str
    done: str
    rule: str
    takes_a_turn: bool = True
    is_for_the_front: bool = False  # only the first ranks of the marching order are near enough to try


TASKS = {  # by the key of the throw on a sheet
    "hear_noise": Task("Listen", "Listened", "Doors", takes_a_turn=False, is_for_the_front=True),
    "secret_doors": Task("Search for secret doors", "Searched for secret doors", "Doors"),
    "notice_secret_doors": Task("Notice a secret door in passing", "Passed a secret door", "Doors", takes_a_turn=False),
    "find_traps": Task("Search for traps", "Searched for traps", "Traps and Trap Detection"),
    "remove_traps": Task("Remove a trap", "Worked at a trap", "Thief"),
    "open_locks": Task("Pick a lock", "Picked at a lock", "Doors"),
}


@dataclass(frozen=True, slots=True)
class Progress:
    order: list[Fellow]  # of march
    running: list[Running]
    figures: list[tuple[Line, str]]  # each with a note to go under it
    fuel: dict[str, int | None]  # how many more of each light can be lit; None if it is not counted


def entrance(view: View, party_id: int) -> str:
    """The name of a site where the party stands, if that is no settlement."""
    journey = view.first(Journey, party_id=party_id)
    sites = ground_at(view, journey.map_id, journey.cell).sites if journey else []
    return next((each.name for each in sites if each.kind not in view.book.travel.havens), "")


@marks_house_rules
def door_throw(view: View, chosen: Sequence[Fellow]) -> Line:
    best = sorted(chosen, key=lambda each: each.throws["open_doors"].value)[:2]
    own = best[0].throws["open_doors"]
    helped = [Line(f"Helped by {each.name}", view.book.travel.dungeon.helper_bonus) for each in best[1:]]
    parts = [Line(best[0].name, own.value, Unit.THROW), *easing(helped)]
    return tally(" and ".join(each.name for each in best), parts, Unit.THROW, rule="Doors")


@marks_house_rules
def progress_of(view: View, delve: Delve) -> Progress:
    rules = view.book.travel.dungeon
    company = company_of(view, delve.party_id)
    hours, minutes = divmod(delve.turn * rules.minutes_a_turn, 60)
    why = f"A turn is {rules.minutes_a_turn} minutes, and every {rules.turns_a_day} move the calendar on a day."
    turn = Line("Turns passed", delve.turn, Unit.PLAIN, why, "Time and Movement")
    speeds = tuple(replace(each.movement.exploration, label=each.name, why="") for each in company.able)
    slowest = min((each.value for each in speeds), default=0)
    pace = Line(
        "Feet a turn", slowest, Unit.FEET, "That of the slowest, while mapping.", "Time and Movement", parts=speeds
    )
    figures = [
        (turn, f"{hours} h {minutes:02} min"),
        (pace, f"{round(slowest * (1 - delve.paced))}′ left this turn" if delve.floor_id else "exploring"),
        _light(view, lights_of(view, delve.party_id)),
        _rest(view, delve),
        _next_throw(view, delve),
    ]
    fuel = {
        kind: delve.spare.get(kind, 0) + company.owned(light.fuel) * light.uses + company.loose(light.name)
        if light.fuel
        else None
        for kind, light in rules.lights.items()
    }
    return Progress(marching_order(view, company), running_on(view, delve.party_id), figures, fuel)


def _light(view: View, lights: Sequence[Running]) -> tuple[Line, str]:
    rule = "Light and Darkness"
    if not lights:
        why = "Those without infravision attack at −4. The party can surprise others."
        return Line("Light", 0, why=why, rule=rule, word="Dark"), "nothing is lit"
    why = "The turns until the last light goes out. A party with a light surprises nobody."
    parts = tuple(_burning(view, each) for each in lights)
    line = replace(parts[-1], label="Light", why=why, rule=rule, parts=parts)
    return line, f"{'turn' if line.value == 1 else 'turns'}, out to {max(each.light_feet for each in lights)}′"


def _burning(view: View, light: Running) -> Line:
    turns = whole_units(light.rounds or 0, "turn", view.book)
    return Line(light.name, turns, Unit.PLAIN, f"{light.light_feet}′ radius", word="" if light.rounds else "∞")


def _rest(view: View, delve: Delve) -> tuple[Line, str]:
    between = view.book.travel.dungeon.turns_between_rests
    why = (
        f"{count(delve.active, 'turn')} since a rest. After {between}, those without Endurance must rest for one,"
        " or have −1 to attack and damage."
    )
    line = Line("Rest in", between - delve.active, Unit.PLAIN, why, "Rest")
    if line.value > 0:
        return line, "turn" if line.value == 1 else "turns"
    return replace(line, word="Now"), "weary: −1" if line.value else "a rest is due"


def _next_throw(view: View, delve: Delve) -> tuple[Line, str]:
    rules = view.book.travel.dungeon
    parts = [Line("On 1d6", rules.encounter_throw, Unit.THROW), *easing([Line("Noise or stealth", delve.modifier)])]
    why = f"Thrown every {rules.turns_between_throws} turns."
    rule = "Wandering Monsters in the Dungeon"
    line = tally("Wandering monsters", parts, Unit.THROW, why=why, rule=rule)
    wait = rules.turns_between_throws - delve.turn % rules.turns_between_throws
    return (line, f"thrown in {count(wait, 'turn')}") if delve.throws else (replace(line, word="–"), "not thrown")


def level_of(view: View, delve: Delve) -> ShownLevel | None:
    """The one that it is on, if its dungeon is keyed."""
    if delve.floor_id:
        floor = view.get(Floor, delve.floor_id)
        return level_shown(view, floor.locale_id, floor.level)
    locale = dungeon_of(view, delve)
    level = locale and level_at_depth(view, locale, delve.level)
    return level_shown(view, locale.id, level) if locale and level else None


def square_of(delve: Delve, level: ShownLevel | None) -> Square | None:
    return delve.square if delve.floor_id and level and delve.square in level.plan.areas else None
