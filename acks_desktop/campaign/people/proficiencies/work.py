"""Trades, drill, engines and animals' lessons on the clock."""

from dataclasses import replace

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.hirelings.actions import hire
from acks_desktop.campaign.people.parties.whereabouts import is_away
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.happenings import Died
from acks_desktop.campaign.people.roster.kit import listed_gear, receive
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.roster.influences import rank_name
from acks_desktop.rules.roster.occupations import trades_of
from acks_desktop.store.tables.proficiencies import Occupation, TrainedAnimal
from acks_desktop.store.tables.roster import Character

TRADE = "trade"
DRILL = "drill"
ENGINE = "engine"


def pay_trade(tx: Tx, trade: Occupation, month: int) -> None:
    """For the days of that month that have been worked."""
    who = tx.get(Character, trade.character_id)
    rank = Rank(trade.key, trade.choice)
    dice = trades_of(influences_on(tx, who)).get(rank)
    length = tx.calendar.first_day(month + 1) - tx.calendar.first_day(month)
    days = min(length, tx.today - trade.since_day)
    trade.since_day = tx.today
    if dice is None or days < 1:
        return
    name = rank_name(rank, tx.book)
    cup = tx.cup("trade", trade.id)
    earned = dice.roll(cup) * GP * days // length
    purses.post(tx, who.purse_id, earned, f"Earned by {name}")
    detail = f"{dice} gp a month, for {days} of {length} days"
    if cup.faces:
        tx.offer_roll("trade", trade.id, cup, f"{who.name}: {name}", gp(earned))
        detail += f"\n{cup.account}"
    tx.tell("roster", f"{who.name} earned {gp(earned)} by {name}", Link(Subject.CHARACTER, who.id), detail)
    if is_away(tx, who.id):
        tx.warn(f"{who.name} was paid for {name}, but is away. Stop the trade under Pursuits.")


def pay_trades(tx: Tx, month: int) -> None:
    for trade in tx.all(Occupation, kind=TRADE):
        pay_trade(tx, trade, month)


def _finish(tx: Tx, work: Occupation) -> None:
    """Drilled troops serve the trainer's employer, if there is one."""
    who = tx.get(Character, work.character_id)
    if work.kind == DRILL:
        hire(tx, who.employer_id or who.id, work.key, work.number)
        told = f"{who.name} finished drilling: {tx.book.hirelings.kinds[work.key].name} × {figure(work.number)}"
    else:
        engine = listed_gear(work.key, work.number, tx.book)
        receive(tx, who, [replace(engine, place="stored")])
        told = f"{who.name} finished building: {engine.name} × {figure(work.number)}"
    tx.tell("roster", told, Link(Subject.CHARACTER, who.id))
    tx.delete(work)


def _end_lesson(tx: Tx, animal: TrainedAnimal) -> None:
    if animal.is_tame:
        animal.tricks = [*animal.tricks, animal.lesson]
        told = f"{animal.name} learned a trick: {animal.lesson}"
    else:
        told = f"{animal.name} is tame"
    if len(animal.tricks) >= animal.most_tricks:
        told += ". It can learn no more"
    animal.is_tame = True
    animal.lesson = ""
    animal.until_day = None
    tx.tell("roster", told, Link(Subject.CHARACTER, animal.character_id))


def _end_what_is_due(tx: Tx) -> None:
    for (row_id,) in tx.rows("SELECT id FROM occupation WHERE until_day <= ? ORDER BY id", tx.today):
        _finish(tx, tx.get(Occupation, row_id))
    for (row_id,) in tx.rows("SELECT id FROM trainedanimal WHERE until_day <= ? ORDER BY id", tx.today):
        _end_lesson(tx, tx.get(TrainedAnimal, row_id))


def break_off(tx: Tx, death: Died) -> None:
    for trade in tx.all(Occupation, character_id=death.character.id, kind=TRADE):
        pay_trade(tx, trade, tx.settings.open_month)
    tx.delete_where(Occupation, "character_id = ?", death.character.id)
    for animal in tx.all(TrainedAnimal, character_id=death.character.id):
        animal.lesson = ""
        animal.until_day = None


_DUE = "SELECT min(until_day) FROM (SELECT until_day FROM occupation UNION ALL SELECT until_day FROM trainedanimal)"
TRAINING_ENDS = Phase(lambda view: view.value(_DUE), _end_what_is_due)
