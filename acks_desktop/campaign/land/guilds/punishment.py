"""A sentence, as it lands on a character's sheet."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.health.actions import maim
from acks_desktop.campaign.people.health.afflictions import add_wound
from acks_desktop.campaign.people.hirelings.service import leave_service
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.item_actions import add_condition
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import gp
from acks_desktop.rules.guilds.trials import Judgment, months_to_work_off
from acks_desktop.rules.tables.guilds import Penalty
from acks_desktop.store.tables.roster import Character


def punish(tx: Tx, who: Character, found: Judgment, cup: Cup) -> bool:
    """A fine that the boss does not pay comes out of the character's own purse. Gives False if it is worked off."""
    court = tx.book.guilds.court
    if found.days:
        add_condition(tx, who.id, "In the stocks", days=found.days)
    can_pay = purses.balance(tx, who.purse_id) >= found.owed or not found.owed
    if can_pay:
        purses.post(tx, who.purse_id, -found.owed, "A fine")
    else:
        days = tx.calendar.months_later(tx.today, months_to_work_off(found.owed, court)) - tx.today
        add_condition(tx, who.id, "Indentured", days=days, note=f"Working off a fine of {gp(found.owed)}.")
    for mark in found.marks:
        leave_mark(tx, who, court.penalties[mark], cup)
    return can_pay


def leave_mark(tx: Tx, who: Character, penalty: Penalty, cup: Cup) -> None:
    if penalty.kills:
        set_dead(tx, who.id, True)
    elif penalty.wound:
        add_wound(tx, who, penalty.wound).note = penalty.mark
    elif penalty.wound_row:
        maim(tx, who.id, penalty.wound_row, cup)
    else:
        add_condition(tx, who.id, penalty.mark, penalty.effects, kind="condition" if penalty.forfeits else "wound")
    if penalty.forfeits:
        purses.post(tx, who.purse_id, -max(0, purses.balance(tx, who.purse_id)), "Forfeited on being proscribed")
        who.coins = {}
        leave_service(who)
        tx.warn(f"{who.name} is exiled, and has forfeited the purse. Any other property and rights are forfeit too.")
