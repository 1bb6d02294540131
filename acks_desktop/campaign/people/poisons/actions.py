"""Buying, making and using poison. Those that roll give what happened, in words."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, whole
from acks_desktop.campaign.people.poisons.doses import (
    COATED,
    COATING,
    expose,
    onset_for,
    plant_name,
    ranks_for,
    stow,
    use_up,
    wear_away,
    wear_of,
)
from acks_desktop.campaign.people.poisons.strangers import poison_a_stranger
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.rules import poisons
from acks_desktop.rules.tables.poisons import Poison
from acks_desktop.store.tables.poisons import PoisonWork
from acks_desktop.store.tables.roster import Character, Condition, Item


def _poison(tx: Tx, key: str) -> Poison:
    kinds = tx.book.further.poison.kinds
    return kinds[checked({"poison": key}, {"poison": one_of("a poison", kinds)})["poison"]]


def _living(tx: Tx, character_id: int) -> Character:
    character = tx.get(Character, character_id)
    if character.dead:
        raise Refusal(f"{character.name} is dead.")
    return character


def buy_poison(tx: Tx, poison: str, character_id: int, doses: int = 1, free: bool = False) -> None:
    checked({"doses": doses}, {"doses": whole("The number of doses", 1, 1000)})
    kind = _poison(tx, poison)
    buyer = tx.get(Character, character_id)
    what = f"{count(doses, 'dose')} of {kind.name.lower()}"
    purses.spend(tx, buyer.purse_id, buyer.name, 0 if free else kind.cost * doses, what)
    stow(tx, character_id, kind.name, doses)
    tx.note("roster", f"{buyer.name} {'came by' if free else 'bought'} {what}", Link(Subject.CHARACTER, character_id))


def make_poison(tx: Tx, poison: str, character_id: int, task: str) -> None:
    """It is thrown for when the work ends. One piece of work waits for the last."""
    rules = tx.book.further.poison
    kind = _poison(tx, poison)
    maker = _living(tx, character_id)
    if kind.source == "magic":
        raise Refusal("A magical poison is made by research, as a potion.")
    checked({"task": task}, {"task": one_of(f"a way to get {kind.name.lower()}", poisons.tasks_for(kind, rules))})
    if not ranks_for(tx, maker, task):
        tx.warn(f"{maker.name} lacks {tx.book.proficiencies[rules.tasks[task].proficiency].name} (Poisons).")
    if task == "fresh":
        use_up(tx, maker, plant_name(kind))
    start = max([tx.today, *(each.due_day for each in tx.all(PoisonWork, character_id=character_id))])
    tx.add(PoisonWork(character_id=character_id, poison=poison, task=task, due_day=start + rules.tasks[task].days))


def stop_making(tx: Tx, work_id: int) -> None:
    tx.delete(tx.get(PoisonWork, work_id))


def coat_weapon(tx: Tx, poison: str, character_id: int, weapon: str, missiles: bool = False) -> int:
    kind = _poison(tx, poison)
    owner = _living(tx, character_id)
    if not kind.injury:
        raise Refusal(f"{kind.name} works only in food or drink.")
    weapon = checked({"weapon": weapon}, {"weapon": lambda name: clean_name(name, "The weapon")})["weapon"]
    dose = tx.first(Item, character_id=character_id, name=kind.name)
    potion = tx.first(Item, character_id=character_id, magic_key=kind.potion) if kind.potion and not dose else None
    use_up(tx, owner, potion.name if potion else kind.name)
    rules = tx.book.further.poison
    coating = Condition(
        character_id=character_id,
        kind=COATING,
        key=poison,
        name=f"{COATED}{weapon}",
        note=f"{kind.name}.",
        number=rules.missiles if missiles else 0,
        since_day=tx.today,
        until_day=tx.today + poisons.days_to_evaporate(kind, rules),
    )
    return tx.add(coating).id


def poison_victim(
    tx: Tx,
    poison: str,
    way: str = "injury",
    victim_id: int | None = None,
    save: int | None = None,
    name: str = "",
    wear: int = 0,
    real: Sequence[int] = (),
) -> str:
    """A character suffers it on the sheet. For anyone else, give the throw that saves against Poison."""
    rules = tx.book.further.poison
    kind = _poison(tx, poison)
    cup = tx.free_cup(real)
    checked(
        {"way": way, "wear": wear}, {"way": one_of("a way of poisoning", poisons.WAYS), "wear": whole("Wear", 0, 10**6)}
    )
    onset = onset_for(kind, way)
    if poisons.is_spent(kind, wear, rules):
        raise Refusal(f"The {kind.name.lower()} has evaporated.")
    if victim_id:
        return expose(tx, _living(tx, victim_id), kind, onset, cup, wear)
    if save is None:
        raise Refusal("Choose a character, or give the victim’s save against Poison.", field="save")
    checked({"save": save}, {"save": whole("The saving throw", -10, 30)})
    ability = poisons.ability_of(kind, onset, wear, tx.book)
    return poison_a_stranger(tx, line(name) or "The victim", save, ability, cup)


def strike_with(
    tx: Tx,
    coating_id: int,
    victim_id: int | None = None,
    save: int | None = None,
    name: str = "",
    real: Sequence[int] = (),
) -> str:
    """A hit with a poisoned weapon outside the combat tracker."""
    coating = tx.get(Condition, coating_id)
    told = poison_victim(tx, coating.key, "injury", victim_id, save, name, wear_of(tx, coating), real)
    wear_away(tx, coating)
    return told
