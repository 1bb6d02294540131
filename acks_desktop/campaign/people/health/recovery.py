"""Losing and regaining hit points. `Character.damage` is the only count of them, in a fight or out of one."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.health.afflictions import add_wound, put_to_bed
from acks_desktop.campaign.people.health.queries import Patient, patient, treatment_modifier
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.calamities import count_calamity
from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.health import Fate, Treatment, roll_fate
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.roster import Character, Condition

MOST_DAMAGE = 10_000


def wound(tx: Tx, who: Character, most: int, points: int, nonlethal: bool, natures: Sequence[str] = ()) -> None:
    """Only nonlethal damage from before the fall helps on Mortal Wounds."""
    who.seared = min(who.seared, who.damage)
    if natures and not set(natures).isdisjoint(tx.book.treasure.magic.searing):
        who.seared += points
    if who.damage < most:
        if nonlethal:
            who.nonlethal += points
        if who.damage + points >= most:
            who.fell_day = tx.today
    who.damage = min(MOST_DAMAGE, who.damage + points)
    who.healed_day = tx.today


def regain(who: Character, points: int) -> int:
    healed = min(points, who.damage)
    who.damage -= healed
    who.nonlethal = max(0, min(who.nonlethal - healed, who.damage))
    return healed


def regenerable(who: Character) -> int:
    return max(0, who.damage - who.seared)


def regenerate(tx: Tx, who: Patient, rounds: int) -> int:
    """Gives the hit points regained."""
    a_round = influences_on(tx, who.character).total("regenerates") if can_mend(who) else 0
    return regain(who.character, min(regenerable(who.character), max(0, a_round) * rounds))


def cure(tx: Tx, who: Patient, points: int, magical: bool) -> str:
    """Gives what came of it. In bed, healing restores nothing, but magic may shorten the rest (ruling F17)."""
    character = who.character
    dying = who.having("dying")
    resting = who.having("rest")
    if resting and not dying:
        return _hasten(tx, character, resting, magical)
    if who.is_untreated:
        tx.warn(f"{character.name} was healed without a roll on the Mortal Wounds table (Effects of Damage).")
    told = f"{character.name} regained {count(regain(character, points), 'hit point')}"
    if who.hp > 0:
        character.fell_day = None
        if dying:
            row = tx.book.health.mortal.row(dying.key)
            tx.delete(dying)
            put_to_bed(tx, character, row.rest_days if row else 0, dying.key)
            saved = f"will live after {count(row.rest_days if row else 0, 'day')} in bed"
            tx.tell("roster", f"{character.name} {saved}", Link(Subject.CHARACTER, character.id))
            told += f", and {saved}"
    return told


def _hasten(tx: Tx, who: Character, resting: Condition, magical: bool) -> str:
    row = tx.book.health.mortal.row(resting.key)
    days = row.rest_days_with_magic if row and magical else None
    if days is None or tx.today + days >= (resting.until_day or 0):
        tx.warn(f"{who.name} regains no hit points until the bed rest is over (Healing).")
        return f"Healing did nothing for {who.name}, who needs bed rest"
    up = f"{who.name} will be out of bed on {tx.calendar.show(tx.today + days)}"
    tx.tell("roster", up, Link(Subject.CHARACTER, who.id))
    if not days:
        tx.delete(resting)
        return f"Healing spared {who.name} the bed rest"
    resting.until_day = tx.today + days
    return f"Healing cut the bed rest of {who.name} to {count(days, 'night')}"


def meet_fate(tx: Tx, who: Patient, care: Treatment, cup: Cup) -> tuple[Fate, str]:
    """Roll on Mortal Wounds, and put the result on the sheet."""
    character = who.character
    modifier = treatment_modifier(tx, who, care)
    fate = roll_fate(modifier.value, cup, tx.book.health)
    short_by = 1 - who.hp
    healing = care.healing
    row = fate.row
    character.nonlethal = 0
    character.fell_day = None
    told = f"{character.name}: {row.name.lower()} ({figure(fate.total)}, with {signed(modifier.value)}). {fate.words}."
    if fate.wound and (worse := add_wound(tx, character, fate.wound, fate.number)).key != fate.wound:
        told += f" With the old ones, that makes: {worse.name.lower()}."
    most = patient(tx, character.id).most.value  # a wound may have lowered it
    if row.dies_within and healing < short_by:
        character.damage = most - 1 + short_by - healing
        told += f" Dies within {row.dies_within} without {count(short_by - healing, 'more hit point')} of healing."
        note = f"Dies within {row.dies_within}, unless healed to 1 hit point."
        dying = Condition(character_id=who.id, kind="dying", key=row.key, name=row.name, note=note)
        dying.until_day = tx.today + 1
        if not tx.first(Combatant, character_id=who.id):  # a fight keeps its own count
            dying.rounds_left = row.dies_in_rounds or None
        tx.add(dying)
    elif not row.killed:
        character.damage = max(0, most - 1 - (healing - short_by if row.dies_within else 0))
        put_to_bed(tx, character, row.rest_days, row.key)
        told += f" Has {count(most - character.damage, 'hit point')}"
        told += f", and needs {count(row.rest_days, 'day')} in bed." if row.rest_days else "."
        if row.rest_days and row.rest_days_with_magic is not None:
            told += " Magical healing would shorten that."
    detail = f"{cup.account}\n{modifier.account()}"
    tx.tell("roster", told, Link(Subject.CHARACTER, character.id), detail)
    if row.killed:
        set_dead(tx, character.id, True)
        character.killed_instantly = True
    elif row.dies_within:
        count_calamity(character)
    return fate, told


def go_on_dying(tx: Tx, character_id: int, rounds_left: int | None) -> None:
    """After a fight, whose last moments are allowed for a cure."""
    if rounds_left and (dying := tx.first(Condition, character_id=character_id, kind="dying")):
        dying.rounds_left = rounds_left
        name = tx.get(Character, character_id).name
        tx.warn(f"{name} has {count(rounds_left, 'round')} to live, and must be healed before time moves on.")


def can_mend(who: Patient) -> bool:
    return 0 < who.hp < who.most.value and not who.character.dead and not who.having("rest")


def mend(tx: Tx, who: Patient, is_tended: bool, cup: Cup) -> int:
    """A full day of rest."""
    slowest = max((line.value for line in influences_on(tx, who.character).lines("slow_healing")), default=0)
    if slowest > 1 and tx.today % slowest:
        return 0
    points = tx.book.characters.natural_healing.roll(cup) + (tx.book.health.healer_bonus.roll(cup) if is_tended else 0)
    one_in = max((line.value for line in influences_on(tx, who.character).lines("sleepless")), default=0)
    return 0 if one_in and cup.roll(one_in) == 1 else regain(who.character, points)
