"""Beginning and stopping a trade, a drill, an engine or an animal's lesson."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.people.health.queries import living
from acks_desktop.campaign.people.proficiencies.pursuits import has_a_trainer
from acks_desktop.campaign.people.proficiencies.work import DRILL, ENGINE, TRADE, pay_trade
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.markets.availability import days_to_make
from acks_desktop.rules.roster import occupations
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.tables.talents import Taming
from acks_desktop.store.tables.proficiencies import Occupation, TrainedAnimal
from acks_desktop.store.tables.roster import Character

_NUMBER = whole("The number", 1, 10_000)


def ply_trade(tx: Tx, character_id: int, trade: Rank) -> int:
    """In place of any other."""
    who = living(tx, character_id).character
    if trade not in occupations.trades_of(influences_on(tx, who)):
        raise Refusal(f"{who.name} cannot earn a living by that.", field="trade")
    for old in tx.all(Occupation, character_id=who.id, kind=TRADE):
        stop_work(tx, old.id)
    return _begin(tx, who, kind=TRADE, key=trade.key, choice=trade.choice)


def drill_troops(tx: Tx, character_id: int, kind: str, number: int) -> int:
    who = living(tx, character_id).character
    manual = tx.book.proficiencies[occupations.DRILLING]
    checked({"kind": kind, "number": number}, {"kind": one_of("a kind of troops", manual.drills), "number": _NUMBER})
    drill = manual.drills[kind]
    if lacking := occupations.lacking_for(influences_on(tx, who), drill):
        tx.warn(f"To train them, {who.name} needs {' and '.join(lacking)} ({manual.name}).")
    if number > manual.most_drilled:
        tx.warn(f"Only {manual.most_drilled} can be trained at a time ({manual.name}).")
    until = tx.calendar.months_later(tx.today, drill.months)
    return _begin(tx, who, kind=DRILL, key=kind, number=number, until_day=until)


def build_engine(tx: Tx, character_id: int, key: str, number: int = 1) -> int:
    """At the price and the pace of a commission, wherever the builder is."""
    who = living(tx, character_id).character
    craft = tx.book.proficiencies[occupations.ENGINES]
    checked({"key": key, "number": number}, {"key": one_of("a war machine", craft.builds), "number": _NUMBER})
    if occupations.ranks_in(influences_on(tx, who), occupations.ENGINES) < craft.most_ranks:
        tx.warn(f"It takes {craft.most_ranks} ranks to build a war machine ({craft.name}).")
    engine = tx.book.equipment[key]
    purses.spend(tx, who.purse_id, who.name, engine.price * number, f"Building: {engine.name} × {number}")
    until = tx.today + days_to_make(engine, number, tx.book.markets)
    return _begin(tx, who, kind=ENGINE, key=key, number=number, until_day=until)


def _begin(
    tx: Tx, who: Character, *, kind: str, key: str, choice: str = "", number: int = 1, until_day: int | None = None
) -> int:
    if tx.first(Occupation, character_id=who.id):
        tx.warn(f"{who.name} already has other work, which takes the whole day.")
    work = Occupation(
        character_id=who.id, kind=kind, key=key, choice=choice, number=number, since_day=tx.today, until_day=until_day
    )
    return tx.add(work).id


def stop_work(tx: Tx, occupation_id: int) -> None:
    """A trade is paid for its days so far. Anything else is lost."""
    work = tx.get(Occupation, occupation_id)
    if work.kind == TRADE:
        pay_trade(tx, work, tx.settings.open_month)
    tx.delete(work)


def take_animal(tx: Tx, character_id: int, name: str, is_tame: bool = False, real: Sequence[int] = ()) -> int:
    """The dice are for the tricks that it can learn. A wild one begins to be tamed."""
    who = living(tx, character_id).character
    name = checked({"name": name}, {"name": clean_name})["name"]
    most = tx.roll_freely(
        _taming(tx).most_tricks, f"Tricks that {name} can learn", Link(Subject.CHARACTER, who.id), real
    )
    animal = tx.add(TrainedAnimal(character_id=who.id, name=name, is_tame=bool(is_tame), most_tricks=most))
    if not is_tame:
        train_animal(tx, animal.id)
    return animal.id


def train_animal(tx: Tx, animal_id: int, trick: str = "") -> None:
    """It is tamed if it is wild, and else taught the trick. A lesson that is broken off is lost."""
    animal = tx.get(TrainedAnimal, animal_id)
    who = living(tx, animal.character_id).character
    rules = _taming(tx)
    animal.lesson = checked({"trick": trick}, {"trick": clean_name})["trick"] if animal.is_tame else ""
    if not (occupations.ranks_in(influences_on(tx, who), occupations.TAMING) or has_a_trainer(tx, who.id)):
        tx.warn(f"{who.name} has neither the proficiency nor a hired trainer (Animal Training).")
    if len(animal.tricks) >= animal.most_tricks:
        tx.warn(f"{animal.name} has learned all that it can (Animal Training).")
    months = rules.months_a_trick if animal.is_tame else rules.months_to_tame
    days = tx.calendar.months_later(tx.today, months) - tx.today
    animal.until_day = tx.today + (divide_up(days, rules.later_tricks_a_month) if animal.tricks else days)


def release_animal(tx: Tx, animal_id: int) -> None:
    tx.delete(tx.get(TrainedAnimal, animal_id))


def _taming(tx: Tx) -> Taming:
    if (rules := tx.book.proficiencies[occupations.TAMING].taming) is None:
        raise Refusal("The house rules give no times for training an animal.")
    return rules
