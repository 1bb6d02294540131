"""Magic items that the judge, or a character's research, has invented."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, text, whole
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.abilities import AbilityFields, changed_ability, unless_blank
from acks_desktop.campaign.people.bestiary.actions import own_row, some_dice
from acks_desktop.campaign.people.bestiary.queries import OWN
from acks_desktop.campaign.people.roster.kit import checked_effects
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, fold
from acks_desktop.rules.tables.amounts import HIGHEST_LEVEL, Amount, Duration, parse_duration
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.treasure import CATEGORIES, ItemUse, MagicItem
from acks_desktop.store.tables.bestiary import Invention


class OwnItemFields(TypedDict, total=False):
    summary: str
    looks: str
    equipment: str
    plus: int
    versus: Mapping[str, int]
    effects: Mapping[str, int]
    charges: str
    quantity: str
    powers: Sequence[str]
    spells: Sequence[str]
    price: int
    cursed: bool
    consumed: bool
    ammunition: bool


class OwnItemChanges(OwnItemFields, total=False):
    name: str
    category: str


class UseFields(AbilityFields, total=False):
    level: int
    charges: int
    uses: int
    per: str


def _effects(amounts: Mapping[str, int]) -> tuple[Effect, ...]:
    return tuple(map(Effect.model_validate, checked_effects(amounts)))


def _changed(tx: Tx, item: MagicItem, fields: Mapping[str, Any]) -> dict[str, Any]:
    bonus = whole("The magic bonus", -9, 9)
    checks: dict[str, Check] = {
        "name": clean_name,
        "category": one_of("a kind of magic item", CATEGORIES),
        "summary": text,
        "looks": line,
        "equipment": lambda key: (
            key and (key if key in tx.book.treasure.magic.bases else tx.book.equipment.key_of(key))
        ),
        "plus": bonus,
        "versus": lambda bonuses: {clean_name(foes, "The foe"): bonus(plus) for foes, plus in bonuses.items()},
        "effects": _effects,
        **dict.fromkeys(("charges", "quantity"), some_dice),
        "powers": lambda powers: tuple(filter(None, map(line, powers))),
        "spells": lambda spells: tuple(map(tx.book.spells.key_of, spells)),
        "price": money("The base cost"),
        **dict.fromkeys(("cursed", "consumed", "ammunition"), bool),
    }
    return item.model_copy(update=checked(fields, checks)).model_dump(mode="json", exclude_defaults=True)


def add_own_item(tx: Tx, name: str, category: str = "", like: str = "", **fields: Unpack[OwnItemFields]) -> str:
    """Gives its key, which is that of an earlier invention if it is the same in every way.

    It starts as a copy of the item named by `like`. `effects` gives an amount for each statistic that it changes while
    worn.
    """
    items = magic_items(tx)
    model = items[items.key_of(like, "like")] if like else MagicItem(name="", category="misc")
    unlisted = model.model_copy(update={"rolls": (0, 0), "variant_of": "", "title": "", "may_be": {}})
    stored = _changed(tx, unlisted, fields | {"name": name, "category": category or model.category})
    same = (row for row in tx.all(Invention, kind="item", retired=False) if row.fields == stored)
    return f"{OWN}{(next(same, None) or tx.add(Invention(kind='item', fields=stored))).id}"


def edit_own_item(tx: Tx, key: str, **fields: Unpack[OwnItemChanges]) -> None:
    """Those that have already been found keep their names, bonuses and charges."""
    own_row(tx, key, "item").fields = _changed(tx, magic_items(tx)[key], fields)


def set_item_use(tx: Tx, key: str, name: str, replacing: str = "", **fields: Unpack[UseFields]) -> None:
    """Add a way to use it, or change the one whose key is `replacing`."""
    row = own_row(tx, key, "item")
    item = magic_items(tx)[key]
    checks: dict[str, Check] = {
        "name": clean_name,
        "level": whole("The caster's level", 0, HIGHEST_LEVEL),
        "charges": whole("The number of charges", 0, 1000),
        "uses": whole("The number of uses", 1, 1000),
        "per": unless_blank(parse_duration),
    }
    given: dict[str, Any] = {"name": name, **fields}
    use = item.does.get(replacing, ItemUse()).but(**checked({k: given.pop(k) for k in checks if k in given}, checks))
    if use.uses > 1 and not use.per:
        raise Refusal("Say in how long, such as 1 day.", field="per")
    if any(fold(each.name) == fold(use.name) for word, each in item.does.items() if word != replacing):
        raise Refusal(f"{item.name} already has a use of that name.", field="name")
    word = replacing or next(f"use_{place}" for place in count(1) if f"use_{place}" not in item.does)
    use = changed_ability(use, given, tx.book)
    figures: list[Amount | Duration | None] = [use.damage, use.heals, use.most, use.lasts]
    follows_level = any(term.every for each in figures if each for term in each.terms)
    if follows_level and not (use.level or use.spell or use.is_last):
        raise Refusal("A figure follows the caster's level, so give one.", field="level")
    _keep_uses(row, item, item.does | {word: use})


def remove_item_use(tx: Tx, key: str, word: str) -> None:
    item = magic_items(tx)[key]
    _keep_uses(own_row(tx, key, "item"), item, {other: use for other, use in item.does.items() if other != word})


def _keep_uses(row: Invention, item: MagicItem, uses: dict[str, ItemUse]) -> None:
    row.fields = item.model_copy(update={"does": uses}).model_dump(mode="json", exclude_defaults=True)


def retire_own_item(tx: Tx, key: str) -> None:
    own_row(tx, key, "item").retired = True
