"""Health on the calendar: daily healing, the perils of old wounds, and what happens to those left untreated."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health import healers, recovery
from acks_desktop.campaign.people.health.afflictions import next_peril
from acks_desktop.campaign.people.health.queries import Patient, patients
from acks_desktop.campaign.people.parties.whereabouts import unrested
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import rounds_in
from acks_desktop.rules.health import Treatment
from acks_desktop.store.tables.roster import Character, Condition

_HURT = "FROM character WHERE damage > 0 AND NOT dead"


def _next_due(view: View) -> int | None:
    day: int | None = view.value(
        f"SELECT min(day) FROM (SELECT min(healed_day) + 1 AS day {_HURT}"
        " UNION ALL SELECT min(peril_day) FROM condition WHERE ability = '{}')"
    )
    return day


def _run(tx: Tx) -> None:
    _pass_the_night(tx)
    for (row_id,) in tx.rows("SELECT id FROM condition WHERE peril_day <= ? AND ability = '{}' ORDER BY id", tx.today):
        _face_peril(tx, tx.get(Condition, row_id))


def _pass_the_night(tx: Tx) -> None:
    """Whoever was hurt yesterday, and had nothing else to do, has rested for a day."""
    rows = tx.rows(f"SELECT id {_HURT} AND healed_day < ? ORDER BY id", tx.today)
    if not rows:
        return
    hurt = patients(tx, [tx.get(Character, row_id) for (row_id,) in rows])
    busy = unrested(tx)
    for who in hurt:
        if regained := recovery.regenerate(tx, who, rounds_in("day", tx.book)):
            told = f"{who.character.name} regenerated {count(regained, 'hit point')}"
            tx.note("roster", told, Link(Subject.CHARACTER, who.id))
    since_yesterday = [who for who in hurt if who.character.healed_day == tx.today - 1]
    for who in since_yesterday:
        if recovery.can_mend(who):
            recovery.regain(who.character, min(who.character.nonlethal, tx.book.health.nonlethal_a_day))
    resting = [who for who in since_yesterday if who.id not in busy and recovery.can_mend(who)]
    tended = healers.tended(tx, resting)
    for who in resting:
        cup = tx.cup("healing", who.id)
        name = who.character.name
        if band := tended.get(who.id):
            healers.pay_healer(tx, band, name, tx.today - 1)
        healed = count(recovery.mend(tx, who, who.id in tended, cup), "hit point")
        tx.offer_roll("healing", who.id, cup, f"Rest for {name}", healed)
        tx.log_roll(cup, f"{name} rested, and healed {healed}", Link(Subject.CHARACTER, who.id))
        if not who.character.damage:
            tx.tell("roster", f"{name} is fully healed", Link(Subject.CHARACTER, who.id))
    for who in hurt:
        who.character.healed_day = tx.today
        if who.is_untreated:
            _lie_untreated(tx, who)


def _lie_untreated(tx: Tx, who: Patient) -> None:
    rules = tx.book.health.mortal
    character = who.character
    if character.fell_day is None:
        character.fell_day = tx.today
    elif tx.today >= character.fell_day + rules.untreated_after:
        cup = tx.cup("mortal wounds", who.id)
        fate, told = recovery.meet_fate(tx, who, Treatment(rules.untreated), cup)
        tx.offer_roll("mortal wounds", who.id, cup, f"{character.name} lies untreated", fate.row.name)
        tx.warn(told)


def _face_peril(tx: Tx, condition: Condition) -> None:
    rules = tx.book.health
    who = tx.get(Character, condition.character_id or 0)
    listed = rules.wounds.get(condition.key) or rules.side_effects.get(condition.key)
    condition.peril_day = next_peril(tx, listed)
    if who.dead or not listed or not listed.peril:
        return
    peril = listed.peril
    cup = tx.cup("peril", condition.id)
    link = Link(Subject.CHARACTER, who.id)
    spared = (
        tx.book.rulings.makes(cup.roll(20), statistics_of(tx, who).saves[peril.save].value)
        if peril.save
        else cup.roll(peril.one_in) > 1
    )
    title = f"{who.name}, {listed.name.lower()}"
    result = "spared" if spared else "not spared"
    tx.offer_roll("peril", condition.id, cup, title, result)
    tx.log_roll(cup, f"{title}: {result}", link)
    if not spared:
        told = peril.event.format(who.name) or f"{who.name} succumbed to an old wound"
        tx.note("roster", told, link)
        tx.warn(f"{told}.")
        set_dead(tx, who.id, bool(peril.save))


RECOVER = Phase(_next_due, _run)
