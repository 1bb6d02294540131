"""Hurting, healing, treating the fallen and raising the dead. Most give what happened, in words."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.people.health import healers, recovery
from acks_desktop.campaign.people.health.afflictions import add_side_effect, add_wound, put_to_bed
from acks_desktop.campaign.people.health.queries import (
    Patient,
    days_dead,
    living,
    patient,
    patients,
    restoring_modifier,
    untreated,
)
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.calamities import count_calamity
from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.health import Treatment, fate_at, most_days_dead, row_for
from acks_desktop.rules.tables.health import HealthRules, TamperingRow
from acks_desktop.store.tables.aging import Lifespan
from acks_desktop.store.tables.roster import Character

POINTS = whole("Hit points", 0, recovery.MOST_DAMAGE)
MODIFIER = whole("The modifier", -100, 100)


class Care(TypedDict, total=False):
    magic_level: int
    by_healer: bool
    modifier: int
    healing: int


def hurt(tx: Tx, character_id: int, points: int, cause: str = "", *, nonlethal: bool = False) -> None:
    checked({"points": points}, {"points": POINTS})
    who = living(tx, character_id)
    recovery.wound(tx, who.character, who.most.value, points, nonlethal)
    told = f"{who.character.name} lost {count(points, 'hit point')}{': ' if line(cause) else ''}{line(cause)}"
    tx.note("roster", told, Link(Subject.CHARACTER, character_id))
    if who.is_untreated:
        tx.warn(f"{who.character.name} is down, and must be treated: see Aftermath, under Adventure.")


def heal(tx: Tx, character_id: int, points: int, *, magical: bool = True) -> str:
    checked({"points": points}, {"points": POINTS})
    told = recovery.cure(tx, living(tx, character_id), points, magical)
    tx.note("roster", told, Link(Subject.CHARACTER, character_id))
    return told


def rest_days(tx: Tx, character_ids: Sequence[int], days: int = 1, real: Sequence[int] = ()) -> None:
    """Full days of rest, without moving the clock. Those in bed or down regain nothing."""
    checked({"days": days}, {"days": whole("The number of days", 1, 1000)})
    everyone = [tx.get(Character, each) for each in character_ids]
    resting = [who for who in patients(tx, [each for each in everyone if each.damage]) if recovery.can_mend(who)]
    tended = healers.tended(tx, resting)
    hand = tx.hand(real)
    for who in resting:
        cup = tx.free_cup(hand)
        healed = 0
        for _ in range(days):
            if who.character.damage and (band := tended.get(who.id)):
                healers.pay_healer(tx, band, who.character.name)
            healed += recovery.mend(tx, who, who.id in tended, cup) if who.character.damage else 0
        told = f"{who.character.name} rested, and healed {count(healed, 'hit point')}"
        tx.note("roster", told, Link(Subject.CHARACTER, who.id), cup.account)


def inflict_wound(tx: Tx, character_id: int, key: str, note: str = "") -> int:
    checked({"key": key}, {"key": one_of("a permanent wound", tx.book.health.wounds)})
    who = tx.get(Character, character_id)
    wound = add_wound(tx, who, key)
    wound.note = f"{line(note)} {wound.note}".strip()
    tx.tell("roster", f"{who.name}: {wound.name.lower()}", Link(Subject.CHARACTER, character_id), line(note))
    return wound.id


def maim(tx: Tx, character_id: int, total: int, cup: Cup | None = None) -> str:
    """Roll a permanent wound alone, in the row of Mortal Wounds that has this total. Gives its name."""
    who = tx.get(Character, character_id)
    cup = cup or tx.free_cup()
    fate = fate_at(total, cup, tx.book.health)
    if fate.wound:
        add_wound(tx, who, fate.wound, fate.number)
    detail = cup.account
    tx.note("roster", f"{who.name}: {fate.words.lower()}", Link(Subject.CHARACTER, character_id), detail)
    return fate.words


def checked_care(rules: HealthRules, timing: str, **care: Unpack[Care]) -> Treatment:
    checks = {
        "timing": one_of("a time of treatment", rules.mortal.timings),
        "magic_level": whole("The spell's level", 0, 9),
        "by_healer": bool,
        "modifier": MODIFIER,
        "healing": POINTS,
    }
    return Treatment(**checked({"timing": timing, **care}, checks))


def treat(tx: Tx, character_id: int, timing: str, real: Sequence[int] = (), **care: Unpack[Care]) -> str:
    """Roll on Mortal Wounds."""
    treatment = checked_care(tx.book.health, timing, **care)
    return recovery.meet_fate(tx, untreated(tx, character_id), treatment, tx.free_cup(real))[1]


def restore(
    tx: Tx,
    character_id: int,
    caster_level: int,
    in_temple: bool = False,
    modifier: int = 0,
    real: Sequence[int] = (),
    cup: Cup | None = None,
) -> str:
    """Restore life and limb, on the dead or the maimed. The dice are a d20, a d6, and any that the result calls for."""
    checked(
        {"caster_level": caster_level, "modifier": modifier},
        {"caster_level": whole("The caster's level", 1, 36), "modifier": MODIFIER},
    )
    who = patient(tx, character_id)
    rules = tx.book.health.tampering
    cup = cup or tx.free_cup(real)
    character = who.character
    _warn_of_limits(tx, character, caster_level)
    bonus = restoring_modifier(tx, who, caster_level, in_temple, modifier)
    total = cup.roll(20) + bonus.value
    row = row_for(rules.rows, total)
    mark = row.marks[cup.roll(6) - 1]
    told = f"{character.name}: {row.name.lower()} ({figure(total)}, with {signed(bonus.value)})."
    if row.fails:
        failure = rules.failures[mark]
        character.further_attempts = further = failure.further
        again = f"Another attempt is at {signed(further)}" if further else "Another attempt may be made"
        told += f" {failure.summary}. {'No other attempt may be made' if further is None else again}."
    else:
        told += _make_whole(tx, who, row, mark, cup)
    detail = f"{cup.account}\n{bonus.account()}"
    tx.tell("roster", told, Link(Subject.CHARACTER, character_id), detail)
    return told


def _warn_of_limits(tx: Tx, who: Character, caster_level: int) -> None:
    most = most_days_dead(caster_level, tx.book.health.tampering)
    if days_dead(tx, who) > most:
        tx.warn(
            f"A caster of level {caster_level} can raise only those dead {most} days or less (Restore Life and Limb)."
        )
    if who.dead and tx.first(Lifespan, character_id=who.id, ended=True):
        tx.warn(f"{who.name} died of old age, which restore life and limb does not undo (Aging and Death).")
    if who.further_attempts is None:
        tx.warn(f"The last attempt on {who.name} allowed no other (Tampering with Mortality).")
    if who.dead and who.died_in_bed:
        tx.warn(f"{who.name} died before the bed rest was over, and only a ritual can undo that (Healing).")


def _make_whole(tx: Tx, who: Patient, row: TamperingRow, mark: str, cup: Cup) -> str:
    character = who.character
    side_effect = tx.book.health.side_effects.get(mark)
    was_down = character.dead or who.hp <= 0
    hp = who.hp
    tx.delete(*(each for each in who.conditions if each.kind in ("wound", "dying", "rest")))
    days = row.rest.roll(cup) if row.rest else 0
    if side_effect:
        add_side_effect(tx, character, mark, cup)
        days -= side_effect.quicker.roll(cup) if side_effect.quicker else 0
    put_to_bed(tx, character, days)  # before any work can start again
    if character.dead:
        count_calamity(character)
    set_dead(tx, character.id, False)
    character.damage = max(0, patient(tx, character.id).most.value - (1 if was_down else hp)) if row.rest else 0
    character.nonlethal = 0
    character.fell_day = None
    character.further_attempts = 0
    character.healed_day = tx.today
    told = f" {side_effect.name}. {side_effect.summary}".rstrip() if side_effect else " No side effect."
    return told + (f" Needs {count(days, 'day')} in bed." if days > 0 else "")


def rest(tx: Tx, character_id: int, *, full_day: bool = False, real: Sequence[int] = ()) -> None:
    """A night's rest restores spells. A full day's also heals."""
    character = tx.get(Character, character_id)
    character.spells_cast = []
    if full_day:
        rest_days(tx, [character_id], real=real)
