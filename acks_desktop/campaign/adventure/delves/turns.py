"""What each passing turn brings: lights and spells that end, weariness, and wandering monsters."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.combat.fight_results import FightEnded
from acks_desktop.campaign.adventure.encounters.rolling import meet
from acks_desktop.campaign.adventure.travel.supplies import provide_below
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.passing import live_through_midnight, pass_party_time
from acks_desktop.campaign.people.effects.queries import lights_of
from acks_desktop.campaign.people.parties.adventuring import (
    WINDED,
    Cups,
    afflict,
    catch_breath,
    leave_encounters,
    record_below,
    toil,
)
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Journey


def delve_of(view: View, party_id: int) -> Delve:
    delve = view.first(Delve, party_id=party_id)
    if delve is None:
        raise Refusal(f"{view.get(Party, party_id).name} is not in a dungeon.")
    return delve


def log(tx: Tx, delve: Delve, text: str, *detail: str) -> str:
    record_below(tx, delve, text, detail)
    return text


def spend_turns(
    tx: Tx,
    delve: Delve,
    turns: int,
    doing: str,
    cups: Cups,
    *,
    resting: bool = False,
    detail: Sequence[str] = (),
    were_fought: bool = False,
) -> bool:
    """They stop short if something is met or runs out. Gives whether something was met.

    An encounter takes a turn, which is counted before the next. A fight has already worn down what was running.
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
    was_lit = bool(lights_of(tx, delve.party_id))
    ended = list[str]()
    throws = []
    while delve.turn + 1 < first + turns and not (met or (ended and delve.turn >= first + lost)):
        delve.turn += 1
        if not resting or delve.turn >= first + lost:
            _tire(tx, delve, resting)
        if not were_fought:
            ended += pass_party_time(tx, delve.party_id, rules.rounds_a_turn)
        if delve.throws and not delve.turn % rules.turns_between_throws:
            face = cups["encounter"].roll(6)
            met = face + delve.modifier >= rules.encounter_throw
            throws.append(f"{face}{f' {signed(delve.modifier)}' if delve.modifier else ''}")
        if not delve.turn % rules.turns_a_day:
            meal, troubles = provide_below(tx, delve, company_of(tx, delve.party_id))
            detail += meal
            ended += troubles
            live_through_midnight(tx, delve.party_id)
            advance_days(tx, 1)
    thrown = [f"For wandering monsters, against {rules.encounter_throw}+: {', '.join(throws)}"] if throws else []
    log(tx, delve, doing + (f", from turn {first + lost}" if delve.turn > first + lost else ""), *detail, *thrown)
    for ending in ended:
        tx.warn(log(tx, delve, ending.removesuffix(".")) + ".")
    if was_lit and not lights_of(tx, delve.party_id):
        tx.warn("The party is in the dark (Light and Darkness).")
    if met:
        meet(tx, delve.party_id, cups)
    return met


def count_fight(tx: Tx, fight: FightEnded) -> None:
    """It is the turn of the encounter that led to it."""
    if delve := tx.first(Delve, party_id=fight.party_id):
        delve.interrupted = False
        spend_turns(tx, delve, fight.turns, "Fought", Cups(tx, {}), were_fought=True)


def _tire(tx: Tx, delve: Delve, resting: bool) -> None:
    delve.active = 0 if resting else delve.active + 1
    if resting:
        catch_breath(tx, delve.party_id)
    elif delve.active == tx.book.travel.dungeon.turns_between_rests + 1:
        fellows = company_of(tx, delve.party_id).fellows
        tired = [each.id for each in fellows if not (each.ranks("endurance") or each.who.cannot("weariness"))]
        afflict(tx, tired, WINDED, "In need of a turn's rest", {"attack": -1, "damage": -1})
        if tired:
            tx.warn("The party pressed on without rest: −1 to attack and damage until it rests for a turn (Rest).")
