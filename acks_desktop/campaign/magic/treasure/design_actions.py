"""Magic items that the judge, or a character's research, has invented."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, text, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.actions import own_row, some_dice
from acks_desktop.campaign.people.bestiary.queries import OWN
from acks_desktop.campaign.people.roster.kit import checked_effects
from acks_desktop.core.names import clean_name
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.treasure import CATEGORIES, MagicItem
from acks_desktop.store.tables.bestiary import Invention


class OwnItemFields(TypedDict, total=False):
    summary: str
    looks: str
    equipment: str
    plus: int
    versus: Mapping[str, int]
    effects: Mapping[str, int]
    grants: Mapping[str, int]
    charges: str
    turns: str
    heals: str
    deals: str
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
        "grants": _effects,
        **dict.fromkeys(("charges", "turns", "heals", "deals", "quantity"), some_dice),
        "powers": lambda powers: tuple(filter(None, map(line, powers))),
        "spells": lambda spells: tuple(map(tx.book.spells.key_of, spells)),
        "price": money("The base cost"),
        **dict.fromkeys(("cursed", "consumed", "ammunition"), bool),
    }
    return item.model_copy(update=checked(fields, checks)).model_dump(mode="json", exclude_defaults=True)


def add_own_item(tx: Tx, name: str, category: str = "", like: str = "", **fields: Unpack[OwnItemFields]) -> str:
    """Gives its key, which is that of an earlier invention if it is the same in every way.

    It starts as a copy of the item named by `like`. `effects` gives an amount for each statistic that it changes while
    worn, and `grants` the same for the `turns` after it is used.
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


def retire_own_item(tx: Tx, key: str) -> None:
    own_row(tx, key, "item").retired = True
