"""Entering and leaving a dungeon, passing turns, and timing lights and spells."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.delves.turns import delve_of, end_timers, log, spend_turns
from acks_desktop.campaign.adventure.encounters.actions import DEEPEST, MODIFIER
from acks_desktop.campaign.adventure.travel.supplies import use_up
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.validation import Check, checked, line, one_of, optional, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.magic.research.queue import start_work
from acks_desktop.campaign.people.parties.adventuring import Cups, record
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.rules.travel.durations import turns_lasting
from acks_desktop.store.tables.delves import Delve, Timer
from acks_desktop.store.tables.roster import Party

MOST_TURNS = 1000
_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "level": whole("The dungeon level", 1, DEEPEST),
    "modifier": MODIFIER,
    "throws": bool,
}


class DelveChanges(TypedDict, total=False):
    name: str
    level: int
    modifier: int
    throws: bool


def enter_dungeon(tx: Tx, party_id: int, name: str, level: int = 1) -> None:
    party = tx.get(Party, party_id)
    if delve := tx.first(Delve, party_id=party_id):
        raise Refusal(f"{party.name} is already in {delve.name}.")
    delve = tx.add(Delve(party_id=party_id, **checked({"name": name, "level": level}, _CHECKS)))
    record(tx, party_id, f"{party.name} entered {delve.name}", tab=Subject.DELVE)
    start_work(tx)


def edit_delve(tx: Tx, party_id: int, **changes: Unpack[DelveChanges]) -> None:
    delve = delve_of(tx, party_id)
    level = delve.level
    delve.sqlmodel_update(checked(changes, _CHECKS))
    if delve.level != level:
        log(tx, delve, f"{'Down' if delve.level > level else 'Up'} to level {delve.level}")


def leave_dungeon(tx: Tx, party_id: int) -> None:
    delve = delve_of(tx, party_id)
    record(
        tx,
        party_id,
        f"{tx.get(Party, party_id).name} left {delve.name} after {count(delve.turn, 'turn')}",
        tab=Subject.DELVE,
    )
    tx.delete(delve)


def pass_turns(tx: Tx, party_id: int, turns: int = 1, resting: bool = False, real: Sequence[int] = ()) -> bool:
    """Gives whether something was met. The real dice are the throws for wandering monsters."""
    checked({"turns": turns}, {"turns": whole("The number of turns", 1, MOST_TURNS)})
    doing = "Rested" if resting else "Explored"
    return spend_turns(tx, delve_of(tx, party_id), turns, doing, Cups(tx, {"encounter": real}), resting=resting)


def kindle(tx: Tx, party_id: int, kind: str) -> None:
    """Its fuel comes off a sheet. A party that has none is warned."""
    delve = delve_of(tx, party_id)
    lights = tx.book.travel.dungeon.lights
    company = company_of(tx, party_id)
    light = lights[one_of("a kind of light", lights)(kind)]
    if light.needs and company.owned(light.needs) <= len(tx.all(Timer, delve_id=delve.id, kind=kind)):
        tx.warn(f"The party has no {tx.book.equipment[light.needs].name.lower()} that is not already alight.")
    spare = delve.spare.get(kind, 0)
    if light.fuel and not spare:
        spare = use_up(tx, company, light.fuel) * light.uses
        if not spare:
            tx.warn(f"Nobody has any {tx.book.equipment[light.fuel].name} on their sheet.")
    delve.spare = delve.spare | {kind: max(0, spare - 1)}
    tx.add(Timer(delve_id=delve.id, name=light.name, ends=delve.turn + light.turns, light_feet=light.feet, kind=kind))
    log(tx, delve, f"Lit a {light.name.lower()}, for {count(light.turns, 'turn')}")


def start_timer(
    tx: Tx, party_id: int, name: str, turns: int | None = None, caster_level: int = 1, real: Sequence[int] = ()
) -> None:
    """A listed spell lasts as its entry says, unless `turns` is given. Anything else needs them."""
    checks: dict[str, Check] = {
        "name": clean_name,
        "turns": optional(whole("The number of turns", 1, 1_000_000)),
        "caster_level": whole("The caster's level", 1, 36),
    }
    checked({"name": name, "turns": turns, "caster_level": caster_level}, checks)
    delve = delve_of(tx, party_id)
    rules = tx.book.travel.dungeon
    key = tx.book.spells.find(name)
    spell = tx.book.spells[key] if key else None
    if spell and not turns:
        turns = turns_lasting(spell.duration, caster_level, tx.free_cup(real), rules)
    if not turns:
        raise Refusal(f"Say how many turns {line(name)} lasts.", field="turns")
    timer = Timer(delve_id=delve.id, name=spell.name if spell else line(name), ends=delve.turn + turns)
    timer.light_feet = rules.shining.get(key or "", 0)
    tx.add(timer)
    details = [f"Duration: {spell.duration}"] if spell else []
    log(tx, delve, f"{timer.name} began, for {count(turns, 'turn')}", *details)


def end_timer(tx: Tx, timer_id: int) -> None:
    timer = tx.get(Timer, timer_id)
    log(tx, tx.get(Delve, timer.delve_id), f"{timer.name} was {'put out' if timer.light_feet else 'ended'}")
    end_timers(tx, [timer])
