"""Doses, exposure, and the work of making poison. A dose is an item of gear that bears the poison's name."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import PartyScene
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.rules import poisons
from acks_desktop.rules.tables.amounts import Duration
from acks_desktop.rules.tables.poisons import Poison
from acks_desktop.store.tables.poisons import PoisonWork
from acks_desktop.store.tables.roster import Character, Condition, Item

COATING = "coating"  # the kind of a condition whose key is a poison's, and whose number is of missiles, if any
COATED = "Poisoned: "  # its name, before the weapon's


class HeldPoison(NamedTuple):
    """Some doses or plants, a coated weapon, or work in hand."""

    kind: str
    id: int
    character_id: int
    holder: str
    poison: str
    what: str
    state: str


def plant_name(poison: Poison) -> str:
    return f"Fresh {poison.plant}"


def stow(tx: Tx, character_id: int, name: str, number: int = 1) -> None:
    if item := tx.first(Item, character_id=character_id, name=name):
        item.quantity += number
    else:
        tx.add(Item(character_id=character_id, name=name, quantity=number, weight=0))


def use_up(tx: Tx, character: Character, name: str) -> None:
    if item := tx.first(Item, character_id=character.id, name=name):
        remove_item(tx, item.id, 1)
    else:
        tx.warn(f"{character.name} had no {name.lower()} to use.")


def wear_of(view: View, coating: Condition) -> int:
    return view.today - (coating.since_day or 0)


def coating_on(view: View, character_id: int, weapon: str, is_missile: bool) -> Condition | None:
    """Poisoned missiles serve any missile attack. Any other weapon goes by its name."""
    rules = view.book.further.poison
    for coating in view.all(Condition, character_id=character_id, kind=COATING):
        fits = is_missile if coating.number else fold(weapon).startswith(fold(coating.name.removeprefix(COATED)))
        if fits and not poisons.is_spent(rules.kinds[coating.key], wear_of(view, coating), rules):
            return coating
    return None


def wear_away(tx: Tx, coating: Condition) -> None:
    """A missile is used up, or a blade's poison is a day older."""
    rules = tx.book.further.poison
    is_the_last = coating.number == 1
    if coating.number:
        coating.number -= 1
    else:
        coating.since_day = (coating.since_day or 0) - 1
        coating.until_day = coating.since_day + poisons.days_to_evaporate(rules.kinds[coating.key], rules)
    if is_the_last or poisons.is_spent(rules.kinds[coating.key], wear_of(tx, coating), rules):
        tx.delete(coating)


def onset_for(poison: Poison, way: str) -> Duration:
    if onset := poisons.onset_of(poison, way):
        return onset
    raise Refusal(f"{poison.name} does not work {poisons.WAYS[way].lower()}.", field="way")


def expose(tx: Tx, character: Character, poison: Poison, onset: Duration, cup: Cup, wear: int = 0) -> str:
    with PartyScene(tx, [character]) as scene:
        scene.use_dice(cup)
        resolve(scene, poisons.ability_of(poison, onset, wear, tx.book), scene.creatures, Use())
    return scene.told


def ranks_for(view: View, character: Character, task: str) -> int:
    key = view.book.further.poison.tasks[task].proficiency
    return sum(held for rank, held in influences_on(view, character).ranks.items() if rank.key == key)


@marks_house_rules
def throw_for(view: View, character: Character, poison: str, task: str) -> Line:
    rules = view.book.further.poison
    ranks = ranks_for(view, character, task)
    return poisons.task_throw(rules.tasks[task], rules.kinds[poison], ranks, view.book.characters.rank_step)


def _finish(tx: Tx, work: PoisonWork) -> None:
    character = tx.get(Character, work.character_id)
    poison = tx.book.further.poison.kinds[work.poison]
    target = throw_for(tx, character, work.poison, work.task).value
    cup = tx.cup("poison", work.id)
    die = cup.roll(20)
    made = plant_name(poison) if work.task == "gather" else poison.name
    succeeds = die >= target and die > 1
    result = f"{'gained' if succeeds else 'failed to get'} {made.lower()}"
    tx.note("roster", f"{character.name} {result}", Link(Subject.CHARACTER, character.id), f"{die} against {target}+")
    if succeeds:
        stow(tx, character.id, made)
    elif die == 1:
        expose(tx, character, poison, onset_for(poison, "injury" if poison.injury else "ingestion"), cup)
        tx.warn(f"{character.name} was exposed to {poison.name.lower()} by accident.")
    tx.offer_roll("poison", work.id, cup, f"{character.name}: {made.lower()}, {target}+", result)


def _finish_work(tx: Tx) -> None:
    for work in tx.all(PoisonWork):
        if work.due_day <= tx.today:
            if not tx.get(Character, work.character_id).dead:
                _finish(tx, work)
            tx.delete(work)


FINISH = Phase(lambda view: view.value("SELECT min(due_day) FROM poisonwork"), _finish_work)


def holdings(view: View) -> list[HeldPoison]:
    rules = view.book.further.poison
    names = dict(view.rows("SELECT id, name FROM character"))
    stock = {each.name: (key, "dose") for key, each in rules.kinds.items()}
    stock |= {plant_name(each): (key, "plant") for key, each in rules.kinds.items() if each.plant}
    query = f"SELECT id, character_id, name, quantity FROM item WHERE name IN ({', '.join('?' * len(stock))})"
    found = [
        HeldPoison(
            kind=stock[name][1],
            id=row,
            character_id=owner,
            holder=names[owner],
            poison=stock[name][0],
            what=name,
            state=count(number, stock[name][1]),
        )
        for row, owner, name, number in view.rows(query, *stock)
    ]
    for coat in view.all(Condition, kind=COATING):
        poison = rules.kinds[coat.key]
        owner = coat.character_id or 0
        if not poisons.is_spent(poison, wear := wear_of(view, coat), rules):
            what = f"{poison.name} on {coat.name.removeprefix(COATED).lower()}"
            what += f" ({coat.number})" if coat.number else ""
            found.append(
                HeldPoison(
                    kind="coating",
                    id=coat.id,
                    character_id=owner,
                    holder=names[owner],
                    poison=coat.key,
                    what=what,
                    state=poisons.strength_of(poison, wear, rules),
                )
            )
    for work in view.all(PoisonWork):
        target = throw_for(view, view.get(Character, owner := work.character_id), work.poison, work.task)
        state = f"{target.text} on {view.calendar.show(work.due_day)}"
        found.append(
            HeldPoison(
                kind="work",
                id=work.id,
                character_id=owner,
                holder=names[owner],
                poison=work.poison,
                what=f"Making {rules.kinds[work.poison].name.lower()}",
                state=state,
            )
        )
    return found
