"""Doses, exposure, and the work of making poison. A dose is an item of gear that bears the poison's name."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.view import Tx, View
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.builds import influences_on, statistics_of
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.people.roster.kit import stored_effects
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.rules import poisons
from acks_desktop.rules.tables.poisons import Poison
from acks_desktop.rules.tables.spans import Span
from acks_desktop.store.tables.poisons import Coating, PoisonWork
from acks_desktop.store.tables.roster import Character, Condition, Item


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


def wear_of(view: View, coating: Coating) -> int:
    return view.today - coating.day + coating.hits


def coating_on(view: View, character_id: int, weapon: str, is_missile: bool) -> Coating | None:
    """Poisoned missiles serve any missile attack. Any other weapon goes by its name."""
    rules = view.book.further.poison
    for coating in view.all(Coating, character_id=character_id):
        fits = is_missile if coating.missiles else fold(weapon).startswith(fold(coating.weapon))
        if fits and not poisons.is_spent(rules.kinds[coating.poison], wear_of(view, coating), rules):
            return coating
    return None


def wear_away(tx: Tx, coating: Coating) -> None:
    """A missile is used up, or a blade's poison wears by a day."""
    rules = tx.book.further.poison
    if coating.missiles:
        coating.missiles -= 1
    else:
        coating.hits += 1
    if coating.missiles == 0 or poisons.is_spent(rules.kinds[coating.poison], wear_of(tx, coating), rules):
        tx.delete(coating)


def onset_for(poison: Poison, way: str) -> Span:
    if onset := poisons.onset_of(poison, way):
        return onset
    raise Refusal(f"{poison.name} does not work {poisons.WAYS[way].lower()}.", field="way")


def expose(tx: Tx, character: Character, poison: Poison, onset: Span, cup: Cup, wear: int = 0) -> str:
    """The harm is done at once; the Journal says how long it would take to show."""
    rules = tx.book.further.poison
    save = poisons.save_against(poison, statistics_of(tx, character).saves["poison_death"].value, wear, rules)
    result = poisons.take_effect(poison, onset, save.value, wear, cup, rules, tx.book.rulings.makes)
    told = f"{poison.name}: {character.name} {result.words}"
    tx.note("roster", told, Link(Subject.CHARACTER, character.id), f"{cup.account}\n{save.account()}")
    if result.damage:
        hurt(tx, character.id, result.damage, poison.name.lower())
    if poison.lasting and result.length:
        ailment = rules.ailments[poison.inflicts]
        days = result.length if poison.lasting.unit == "day" else 1
        note = f"From {poison.name.lower()}, for {poison.lasting.show(result.length)}. {ailment.note}".strip()
        effects = stored_effects(ailment.effects)
        tx.add(
            Condition(
                character_id=character.id,
                name=ailment.name,
                key=poison.inflicts,
                effects=effects,
                note=note,
                until_day=tx.today + days,
            )
        )
    if poison.deadly and not result.saved:
        set_dead(tx, character.id, True)
    return told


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
    rules = tx.book.further.poison
    tx.delete(
        *(each for each in tx.all(Coating) if poisons.is_spent(rules.kinds[each.poison], wear_of(tx, each), rules))
    )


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
    for coat in view.all(Coating):
        poison = rules.kinds[coat.poison]
        owner = coat.character_id
        if not poisons.is_spent(poison, wear := wear_of(view, coat), rules):
            what = f"{poison.name} on {coat.weapon.lower()}" + (f" ({coat.missiles})" if coat.missiles else "")
            found.append(
                HeldPoison(
                    kind="coating",
                    id=coat.id,
                    character_id=owner,
                    holder=names[owner],
                    poison=coat.poison,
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
