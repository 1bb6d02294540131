"""Marking, cleansing and feeding sinkholes of evil."""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, money, whole
from acks_desktop.campaign.records.maps.placing import Where, placed
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.sinkholes import grade_of, is_at_rest
from acks_desktop.store.tables.sinkholes import Rising, Sinkhole

_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "altar": money("The altar's value"),
    "shrine": money("The shrine's value"),
    "dead": whole("The number of dead", 0, 10**9),
    "square_feet": whole("The area", 1, 10**12),
} | dict.fromkeys(("cremated", "shadowed", "forsaken"), bool)


class SinkholeFields(Where, total=False):
    altar: int
    shrine: int
    dead: int
    square_feet: int
    cremated: bool
    shadowed: bool
    forsaken: bool


class SinkholeChanges(SinkholeFields, total=False):
    name: str


def add_sinkhole(tx: Tx, name: str, **given: Unpack[SinkholeFields]) -> int:
    """`map_id` and `hex`, a hex's number, put it on a map."""
    place = tx.add(Sinkhole(name=clean_name(name), check_day=tx.today + tx.calendar.days_in_year))
    edit_sinkhole(tx, place.id, **given)
    return place.id


def edit_sinkhole(tx: Tx, sinkhole_id: int, **changes: Unpack[SinkholeChanges]) -> None:
    place = tx.get(Sinkhole, sinkhole_id)
    rules = tx.book.further.sinkholes
    figures = dict(changes)
    where = placed(tx, place, figures)
    before = grade_of(place, rules)
    place.sqlmodel_update(checked(figures, _CHECKS) | where)
    place.shadowed &= not is_at_rest(place, rules)
    if changes.get("shadowed") and not place.shadowed:
        raise Refusal("No dead lie here unburned and without a shrine, so they cannot shadow it.", field="shadowed")
    if changes.get("forsaken") and not (place.altar and place.shadowed):
        tx.warn("Only a blighted place becomes forsaken (Forsaken Sinkholes).")
    if (grade := grade_of(place, rules)) != before:
        tx.note("map", f"{place.name} is now {grade or 'clean'}", Link(Subject.SINKHOLE, sinkhole_id))


def dispel_evil(tx: Tx, sinkhole_id: int, source: str) -> None:
    """One casting deals with one source: the `altar` or the `dead`, which may shadow the place again in time."""
    place = tx.get(Sinkhole, sinkhole_id)
    if place.forsaken:
        raise Refusal(f"{place.name} is forsaken, and only a ritual can cleanse it. Untick Forsaken when one has.")
    if not {"altar": place.altar, "dead": place.shadowed}.get(source):
        raise Refusal(f"No shadow falls on {place.name} from that source.")
    edit_sinkhole(tx, sinkhole_id, **({"altar": 0} if source == "altar" else {"shadowed": False}))


def leave_corpses(tx: Tx, sinkhole_id: int, corpses: int, real: Sequence[int] = ()) -> str:
    """Each is thrown for, and those that will rise go on the calendar. Gives the result in words."""
    checked({"corpses": corpses}, {"corpses": whole("The number of corpses", 1, 10_000)})
    place = tx.get(Sinkhole, sinkhole_id)
    rules = tx.book.further.sinkholes
    cup = tx.free_cup(real)
    if not (key := grade_of(place, rules)):
        raise Refusal(f"{place.name} is clean, and its dead stay dead.")
    grade = rules.grades[key]
    unit, dice = next(iter(grade.after.at(1).items()), ("round", parse_dice("0")))
    waits = Counter(dice.roll(cup) for _ in range(corpses) if cup.roll(100) <= grade.rising)
    for wait, number in sorted(waits.items()):
        days = {"month": tx.calendar.months_later(tx.today, wait), "day": tx.today + wait}
        if unit in days:
            tx.add(Rising(sinkhole_id=sinkhole_id, number=number, due_day=days[unit]))
    when = ", ".join(f"{figure(number)} in {count(wait, unit)}" for wait, number in sorted(waits.items()))
    told = f"Of {count(corpses, 'corpse')} at {place.name}, " + (
        f"these will rise: {when}" if waits else "none will rise"
    )
    tx.log_roll(cup, told, Link(Subject.SINKHOLE, sinkhole_id))
    return told


def burn_corpses(tx: Tx, sinkhole_id: int) -> None:
    tx.delete(*tx.all(Rising, sinkhole_id=tx.get(Sinkhole, sinkhole_id).id))


def delete_sinkhole(tx: Tx, sinkhole_id: int) -> None:
    tx.delete(tx.get(Sinkhole, sinkhole_id))
