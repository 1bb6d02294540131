"""Turning what a judge has typed into a project. Nonsense is refused here, with its field."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any, TypedDict

from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.components import ANY, SEPARATOR
from acks_desktop.campaign.magic.research.kinds import KINDS, POWER_USES
from acks_desktop.campaign.magic.research.offered_designs import rituals_for
from acks_desktop.campaign.magic.research.quotes import alchemy_ranks, price
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.repertoire import find_form
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import WHOLE
from acks_desktop.core.names import clean_name, fold
from acks_desktop.rules.research.designs import (
    MOST_CHARGES,
    CreatureDesign,
    Design,
    Enchantment,
    Identification,
    ItemDesign,
    RitualDesign,
    SpellDesign,
)
from acks_desktop.rules.research.items import bases_for, has_bonus
from acks_desktop.rules.research.listed_items import name_for
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, Item

MOST_EFFECTS = 20
MOST_REPEATS = 999
MOST_HIT_DICE = 200
Fields = Mapping[str, Any]
_SIDES = ("first", "second", "both")


class DesignFields(TypedDict, total=False):
    """Each kind of project takes only its own."""

    name: str
    description: str
    spell_level: int | None
    is_new: bool
    item_id: int | None
    store: str
    domain_id: int | None
    subject_id: int | None
    form: str
    effects: Sequence[tuple[str, int, str]]
    charges: int | None
    base: str
    plus: int
    versus: str
    versus_plus: int
    hit_dice: int
    abilities: Sequence[str]
    model: str
    mate: str
    ac: int | None
    attacks: int
    damage: str
    speed: int | None
    moves_as: str
    fights_as: str
    ground: str
    willing: bool
    scales_damage: bool


class AdjustableTerms(TypedDict, total=False):
    monster: str
    repeats: int
    modifier: int
    own_dice: bool
    power_use: str


class ProjectTerms(AdjustableTerms, total=False):
    precious: int
    given_pattern: str | None
    given_cost: int | None
    given_days: int | None
    master_id: int | None
    days_done: int


class ProjectFields(DesignFields, ProjectTerms):
    """What is to be made, and on what terms."""


def _level(view: View) -> Check:
    return whole("A spell's level", 1, view.book.research.spells.highest)


def _read(fields: Fields, checks: dict[str, Check], **needed: str) -> dict[str, Any]:
    for key, what in needed.items():
        if not fields.get(key) and fields.get(key) != 0:
            raise Refusal(what, field=key)
    return checked(fields, {"name": clean_name, "description": text, **checks})


def _spell(view: View, caster: Character, fields: Fields) -> Design:
    given = _read(fields, {"spell_level": _level(view), "is_new": bool}, name="Choose a spell, or name a new one.")
    given["level"] = given.pop("spell_level")
    if not given.get("is_new") and (form := find_form(view, caster, given["name"])):
        given |= {"key": form.key, "name": form.name, "description": "" if form.key else form.description}
    return SpellDesign(**given)


def _identification(view: View, caster: Character, fields: Fields) -> Design:
    item = view.get(
        Item, _read(fields, {"item_id": int}, item_id="Choose an item that is not yet identified.")["item_id"]
    )
    if not item.known_as:
        raise Refusal(f"{item.name} is already identified.", field="item_id")
    return Identification(name=item.known_as, item_id=item.id)


def _ritual(view: View, caster: Character, fields: Fields) -> Design:
    checks = {
        "spell_level": _level(view),
        "store": one_of("a way to keep a ritual", ("", *view.book.research.rituals.stores)),
        "domain_id": lambda row_id: view.get(Domain, row_id).id,
        "subject_id": lambda row_id: view.get(Character, row_id).id,
    }
    given = _read(fields, checks, name="Choose a ritual, or name a new one.")
    known = next((each for name, each in rituals_for(view, caster).items() if fold(name) == fold(given["name"])), None)
    level = given.pop("spell_level", None)
    if known:
        return known.model_copy(update={key: given[key] for key in given.keys() - {"name", "description"}})
    if level is None:
        raise Refusal("A new ritual needs a level.", field="spell_level")
    return RitualDesign(level=level, **given)


def _effects(view: View, rows: Sequence[Sequence[Any]]) -> tuple[Enchantment, ...]:
    """Each is a spell, its level and its use."""
    if len(rows) > MOST_EFFECTS:
        raise Refusal(f"An item can have at most {MOST_EFFECTS} effects.")
    use = one_of("a way to use an effect", view.book.research.items.uses)
    return tuple(
        Enchantment(spell=clean_name(spell, "A spell's name"), level=_level(view)(level), use=use(how))
        for spell, level, how in rows
    )


def _item(view: View, caster: Character, fields: Fields) -> Design:
    rules = view.book.research
    plus = whole("A magic bonus", 0, len(rules.arms.costs))
    checks = {
        "name": lambda name: name.strip() and clean_name(name),
        "form": one_of("a form of item", rules.items.forms),
        "effects": lambda rows: _effects(view, rows),
        "charges": whole("The number of charges", 1, MOST_CHARGES),
        "base": str,
        "plus": plus,
        "versus": lambda foes: foes.strip() and clean_name(foes, "The foes"),
        "versus_plus": plus,
        "item_id": int,
    }
    design = ItemDesign(**{"name": ""} | _read(fields, checks, form="Choose what to make."))
    if design.item_id:
        design = _improving(view, design)
    elif rules.items.forms[design.form].arms:
        checked({"base": design.base}, {"base": one_of("something to enchant", bases_for(design.form, view.book))})
    elif has_bonus(design) or design.base:
        raise Refusal("Only weapons, armor and ammunition take a magic bonus.", field="plus")
    is_charged = any(each.use == "charged" for each in design.effects)
    for field, problem, applies in (
        ("effects", "Choose a spell for the item, or give it a bonus.", not design.effects and not has_bonus(design)),
        ("charges", "A charged effect needs a number of charges.", is_charged and not design.charges),
        ("versus", "Name the foes that the higher bonus is for.", design.versus_plus and not design.versus),
        ("versus_plus", "The bonus against foes must be above the usual one.", 0 < design.versus_plus <= design.plus),
    ):
        if applies:
            raise Refusal(problem, field=field)
    tidy = {"charges": design.charges if is_charged else 0, "versus": design.versus if design.versus_plus else ""}
    return design.model_copy(update=tidy | {"name": design.name or name_for(design, view.book)})


def _improving(view: View, design: ItemDesign) -> ItemDesign:
    item = view.get(Item, design.item_id or 0)
    if item.key not in bases_for(design.form, view.book):
        raise Refusal(f"{item.name} is not of that kind.", field="item_id")
    if design.effects or design.versus_plus:
        raise Refusal("Improving an item raises only its plain bonus.", field="item_id")
    if design.plus <= item.plus or item.plus < 0:
        raise Refusal(f"{item.name} can be improved only to a higher bonus, from +0 or more.", field="plus")
    return design.model_copy(update={"base": item.key, "from_plus": item.plus})


def _creature(view: View, caster: Character, fields: Fields) -> Design:
    monster = lambda name: name and bestiary(view).key_of(name)  # noqa: E731
    checks = {
        "hit_dice": whole("The Hit Dice", 1, MOST_HIT_DICE),
        "abilities": lambda names: tuple(clean_name(name, "An ability") for name in names),
        "model": monster,
        "mate": monster,
        "ac": whole("The Armor Class", 0, 100),
        "attacks": whole("The number of attacks", 1, 20),
        "damage": lambda dice: parse_dice(dice).text,
        "speed": whole("The movement", 0, 1000),
        "moves_as": one_of("a progenitor", _SIDES),
        "fights_as": one_of("a progenitor", _SIDES),
        "ground": one_of("unholy ground", ("", *grounds(view))),
        "subject_id": lambda row_id: view.get(Character, row_id).id,
        **dict.fromkeys(("willing", "scales_damage"), bool),
    }
    return CreatureDesign(**_read(fields, checks, name="Name the creature.", hit_dice="Give its Hit Dice."))


def _crossbreed(view: View, caster: Character, fields: Fields) -> Design:
    _read(
        {key: fields.get(key) for key in ("model", "mate")},
        {"model": str, "mate": str},
        model="Choose a progenitor.",
        mate="Choose a second progenitor.",
    )
    return _creature(view, caster, fields)


_READERS: dict[str, Callable[[View, Character, Fields], Design]] = {
    "spell": _spell,
    "item": _item,
    "identify": _identification,
    "crossbreed": _crossbreed,
    **dict.fromkeys(("ritual", "casting"), _ritual),
    **dict.fromkeys(("design", "construct", "undead"), _creature),
}


def read_design(view: View, caster: Character, kind: str, fields: Fields) -> Design:
    return _READERS[one_of("a kind of project", KINDS)(kind)](view, caster, fields)


def monster_check(view: View) -> Check:
    """Kinds with semicolons between. One that the bestiary lacks, such as "heroes", is matched by name."""

    def check(typed: str) -> str:
        names = filter(None, map(line, typed.split(SEPARATOR.strip())))
        keys = dict.fromkeys(
            ANY if fold(name) in (ANY, "any monster") else bestiary(view).find(name) or clean_name(name)
            for name in names
        )
        return SEPARATOR.join(sorted(keys, key=ANY.__eq__))

    return check


def term_checks(view: View) -> dict[str, Check]:
    """What may be set on a project of any kind."""
    return {
        "precious": money("The value of precious materials"),
        "modifier": whole("The modifier", -20, 20),
        "repeats": whole("The number of repeats", 0, MOST_REPEATS),
        "own_dice": bool,
        "monster": monster_check(view),
        "power_use": one_of("a use of divine power", POWER_USES),
        "given_pattern": optional(one_of("something to work from", ("", "formula", "sample"))),
        "given_cost": optional(money("The cost")),
        "given_days": optional(whole("The number of days", 1, 100_000)),
    }


def draft(view: View, caster_id: int, kind: str, fields: Fields) -> Project:
    """Priced, but not saved. `fields` are those of the kind's design, the terms, `master_id` and `days_done`."""
    caster = view.get(Character, caster_id)
    checks = term_checks(view)
    given = {key: value for key, value in fields.items() if value is not None}
    brews = kind == "item" and alchemy_ranks(view, caster_id) >= view.book.research.assistants.alchemy_ranks
    if view.book.classes[caster.class_key].magic is None and not brews:
        raise Refusal(f"{caster.name} is not a spellcaster.")
    owner = view.get(Character, given.pop("master_id", caster_id))
    done = given.pop("days_done", 0)
    terms = checked({key: given.pop(key) for key in checks if key in given}, checks)
    design = read_design(view, caster, kind, given)
    project = Project(
        caster_id=caster_id,
        owner_id=owner.id,
        kind=kind,
        name=design.name,
        design=design.model_dump(mode="json", exclude_defaults=True),
        spell_level=getattr(design, "level", max((each.level for each in getattr(design, "effects", ())), default=0)),
        **terms,
    )
    price(view, project)
    checked({"days_done": done}, {"days_done": whole("The days already done", 0, ceil(project.days) - 1)})
    project.days_done = done
    project.paid = done > 0
    project.revealed = project.revealed or done >= project.days * view.book.research.revealed_at / WHOLE
    return project
