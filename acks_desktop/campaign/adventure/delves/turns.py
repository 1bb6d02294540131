"""What each passing turn brings: lights and spells that end, weariness, and wandering monsters."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.encounters.rolling import meet
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.view import Tx, View
from acks_desktop.campaign.people.parties.adventuring import (
    WINDED,
    Cups,
    afflict,
    catch_breath,
    leave_encounters,
    record,
    toil,
)
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.roster.conditions import wear_off
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.delves import Delve, Timer
from acks_desktop.store.tables.roster import Condition, Party
from acks_desktop.store.tables.travel import Journey


def delve_of(view: View, party_id: int) -> Delve:
    delve = view.first(Delve, party_id=party_id)
    if delve is None:
        raise Refusal(f"{view.get(Party, party_id).name} is not in a dungeon.")
    return delve


def log(tx: Tx, delve: Delve, text: str, *detail: str) -> str:
    record(tx, delve.party_id, f"Turn {delve.turn}: {text}", detail, Subject.DELVE)
    return text


def end_timers(tx: Tx, timers: Sequence[Timer]) -> None:
    for each in timers:
        if each.condition_id and (condition := tx.session.get(Condition, each.condition_id)):
            wear_off(tx, condition)
    tx.delete(*timers)


def spend_turns(
    tx: Tx, delve: Delve, turns: int, doing: str, cups: Cups, *, resting: bool = False, detail: Sequence[str] = ()
) -> bool:
    """They stop short if something is met or runs out. Gives whether something was met.

    An encounter takes a turn, which is counted before the next.
    """
    rules = tx.book.travel.dungeon
    first = delve.turn + 1
    leave_encounters(tx, delve.party_id)
    if journey := tx.first(Journey, party_id=delve.party_id):
        toil(tx, journey)
    lost = int(delve.interrupted)
    delve.interrupted = False
    turns = turns + lost
    detail = [f"The encounter took turn {first}", *detail] if lost else [*detail]
    met = False
    ended = list[Timer]()
    throws = []
    while delve.turn + 1 < first + turns and not (met or (ended and delve.turn >= first + lost)):
        delve.turn += 1
        _tire(tx, delve, resting and delve.turn >= first + lost)
        ended = [each for each in tx.all(Timer, delve_id=delve.id) if each.ends <= delve.turn]
        if delve.throws and not delve.turn % rules.turns_between_throws:
            face = cups["encounter"].roll(6)
            met = face + delve.modifier >= rules.encounter_throw
            throws.append(f"{face}{f' {signed(delve.modifier)}' if delve.modifier else ''}")
        if not delve.turn % rules.turns_a_day:
            advance_days(tx, 1)
    thrown = [f"For wandering monsters, against {rules.encounter_throw}+: {', '.join(throws)}"] if throws else []
    log(tx, delve, doing + (f", from turn {first + lost}" if delve.turn > first + lost else ""), *detail, *thrown)
    for each in ended:
        tx.warn(log(tx, delve, f"{each.name} {'went out' if each.light_feet else 'ended'}") + ".")
    was_lit = any(each.light_feet for each in ended)
    end_timers(tx, ended)
    if was_lit and not any(each.light_feet for each in tx.all(Timer, delve_id=delve.id)):
        tx.warn("The party is in the dark (Light and Darkness).")
    if met:
        meet(tx, delve.party_id, cups)
    return met


def _tire(tx: Tx, delve: Delve, resting: bool) -> None:
    delve.active = 0 if resting else delve.active + 1
    if resting:
        catch_breath(tx, delve.party_id)
    elif delve.active == tx.book.travel.dungeon.turns_between_rests + 1:
        tired = [each.id for each in company_of(tx, delve.party_id).fellows if not each.ranks("endurance")]
        afflict(tx, tired, WINDED, "In need of a turn's rest", {"attack": -1, "damage": -1})
        if tired:
            tx.warn("The party pressed on without rest: −1 to attack and damage until it rests for a turn (Rest).")
