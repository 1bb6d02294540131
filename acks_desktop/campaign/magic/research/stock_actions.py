"""What a caster owns: rooms, precious materials, monster parts, formulas and creatures."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, whole
from acks_desktop.campaign.magic.research import queue
from acks_desktop.campaign.magic.research.drafts import DesignFields, monster_check, read_design
from acks_desktop.campaign.magic.research.formulas import learn_ritual, write_formula
from acks_desktop.campaign.magic.research.offered_designs import stored_rituals
from acks_desktop.campaign.magic.research.results import take_effect
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.rules.research.designs import RitualDesign
from acks_desktop.rules.research.work import FACILITIES
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Component, Creature, Formula
from acks_desktop.store.tables.roster import Character, Item

MOST_PARTS = 1_000_000
PURCHASES = {**{place: place.title() for place in FACILITIES}, "precious": "Precious materials"}


class CreatureChanges(TypedDict, total=False):
    name: str
    attitude: str
    hp: int
    character_id: int


def invest(tx: Tx, character_id: int, what: str, amount: int) -> None:
    """Buy more of a library or the like, or of precious materials, out of the purse."""
    owner = tx.get(Character, character_id)
    checked({"what": what}, {"what": one_of("something to invest in", PURCHASES)})
    checked({"amount": amount}, {"amount": money("The amount", 1, MOST - getattr(owner, what))})
    setattr(owner, what, getattr(owner, what) + amount)
    purses.spend(tx, owner.purse_id, owner.name, amount, PURCHASES[what])
    tx.note(
        "research", f"{owner.name} spent {gp(amount)}: {PURCHASES[what].lower()}", Link(Subject.CASTER, character_id)
    )


def add_parts(
    tx: Tx,
    character_id: int,
    name: str,
    xp_each: int | None = None,
    number: int = 1,
    *,
    monster_key: str = "",
    abilities: int | None = None,
    price: int = 0,
) -> int:
    """The parts of `number` monsters of one kind. What is not given of them is taken from the bestiary."""
    owner = tx.get(Character, character_id)
    monsters = bestiary(tx)
    listed = monsters.get(monster_key or monsters.find(name) or "")
    if xp_each is None and listed is None:
        raise Refusal("Give the XP value of a monster that the bestiary lacks.", field="xp_each")
    if listed:
        name = name if monster_key else listed.name
        monster_key = listed.key
        xp_each = listed.xp if xp_each is None else xp_each
        abilities = listed.hit_dice.stars if abilities is None else abilities
    checks = {
        "name": clean_name,
        "xp_each": whole("A monster's XP", 1, MOST_PARTS),
        "abilities": whole("The number of special abilities", 0, 100),
    }
    kind = checked({"name": name, "xp_each": xp_each, "abilities": abilities or 0}, checks)
    checked(
        {"number": number, "price": price}, {"number": whole("The number", 1, MOST_PARTS), "price": money("The price")}
    )
    if parts := tx.first(Component, character_id=character_id, **kind):
        parts.number += number
    else:
        parts = tx.add(Component(character_id=character_id, monster_key=monster_key, number=number, **kind))
    lot = f"{figure(number)} × {parts.name}"
    purses.spend(tx, owner.purse_id, owner.name, price, f"The parts of {lot}")
    text = f"{owner.name} stored the parts of {lot}, worth {figure(number * parts.xp_each)} XP"
    tx.note("research", text, Link(Subject.CASTER, character_id))
    queue.release_held(tx, character_id)
    return parts.id


def remove_parts(tx: Tx, parts_id: int, number: int, to_id: int | None = None) -> None:
    """Throw them away, or hand them to another character."""
    parts = tx.get(Component, parts_id)
    checked({"number": number}, {"number": whole("The number", 1, parts.number)})
    if to_id == parts.character_id:
        raise Refusal("They are already in that character's stock.", field="to_id")
    if to_id:
        add_parts(
            tx, to_id, parts.name, parts.xp_each, number, monster_key=parts.monster_key, abilities=parts.abilities
        )
    if number == parts.number:
        tx.delete(parts)
    else:
        parts.number -= number


def add_formula(
    tx: Tx, character_id: int, kind: str, *, is_sample: bool = False, monster: str = "", **fields: Unpack[DesignFields]
) -> None:
    """One that is found or already known: of an "item", a "construct" or a "ritual", with the fields of its design."""
    owner = tx.get(Character, character_id)
    one_of("a kind of formula", ("item", "construct", "ritual"))(kind)
    monster = checked({"monster": monster}, {"monster": monster_check(tx)})["monster"]
    design = read_design(tx, owner, kind, {key: value for key, value in fields.items() if value is not None})
    if isinstance(design, RitualDesign):
        learn_ritual(tx, character_id, design, monster)
    else:
        write_formula(tx, character_id, kind, design, monster, is_sample=is_sample)
    queue.reprice(tx, character_id)
    queue.start_work(tx)


def remove_formula(tx: Tx, formula_id: int) -> None:
    formula = tx.get(Formula, formula_id)
    tx.delete(formula)
    queue.reprice(tx, formula.character_id)


def release_ritual(tx: Tx, item_id: int, domain_id: int | None = None, subject_id: int | None = None) -> None:
    """Use up a scroll or a ring in which a ritual was stored."""
    item = tx.get(Item, item_id)
    owner = tx.get(Character, item.character_id)
    ritual = stored_rituals(tx, item.character_id).get(item_id)
    if ritual is None:
        raise Refusal(f"{item.name} holds no ritual.", field="item_id")
    if (listed := tx.book.research.rituals.listed.get(ritual.key)) and listed.land and domain_id is None:
        raise Refusal(f"{ritual.name} needs a domain.", field="domain_id")
    targets = {"domain_id": domain_id and tx.get(Domain, domain_id).id, "subject_id": subject_id}
    remove_item(tx, item_id, 1)
    deed, detail = take_effect(tx, ritual.model_copy(update=targets))
    tx.note("research", f"{owner.name} {deed}", Link(Subject.CASTER, owner.id), detail)


def edit_creature(tx: Tx, creature_id: int, **changes: Unpack[CreatureChanges]) -> None:
    checks: dict[str, Check] = {
        "name": clean_name,
        "attitude": line,
        "hp": whole("Hit points", 0, 100_000),
        "character_id": lambda row_id: tx.get(Character, row_id).id,
    }
    tx.get(Creature, creature_id).sqlmodel_update(checked(changes, checks))


def remove_creature(tx: Tx, creature_id: int) -> None:
    creature = tx.get(Creature, creature_id)
    tx.delete(creature)
    tx.note("research", f"{creature.name} is gone", Link(Subject.CASTER, creature.character_id))
