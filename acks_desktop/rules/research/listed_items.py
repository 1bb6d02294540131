"""The listed magic items as designs, so that making one gives the very item that is found as treasure."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.research.items import bases_for, usual_name
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.treasure import MagicItem


class Listing(NamedTuple):
    key: str
    design: ItemDesign


def _form(item: MagicItem) -> str:
    if item.category == "rod":
        return next((form for form in ("wand", "staff") if item.name.lower().startswith(form)), "rod")
    return "ammunition" if item.ammunition else "weapon" if item.category == "sword" else item.category


def _effects(key: str, item: MagicItem, book: Rulebook) -> tuple[Enchantment, ...]:
    """An effect that matches no spell is named for its item."""
    own = re.sub(r"^(Potion|Ring|Rod|Scroll|Staff|Wand) of ", "", item.name)
    spells = [
        book.spells[each].name if each in book.spells else each for each in book.research.items.spells.get(key, ())
    ]
    names = chain(spells, repeat(own))
    return tuple(
        Enchantment(spell=name, level=level, use=use) for (level, use), name in zip(item.made, names, strict=False)
    )


def _designs(key: str, item: MagicItem, book: Rulebook) -> Iterator[ItemDesign]:
    """One for each weapon or armor that it may be."""
    form = _form(item)
    name = item.title or item.name
    within_the_table = [pair for pair in item.versus.items() if pair[1] <= len(book.research.arms.costs)]
    versus, versus_plus = max(within_the_table, key=lambda pair: pair[1], default=("", 0))
    design = ItemDesign(name=name, form=form, effects=_effects(key, item, book))
    if not book.research.items.forms[form].arms:
        yield from ([design] if design.effects else [])
        return
    arms = {"plus": item.plus, "versus": versus, "versus_plus": versus_plus}
    bases = bases_for(form, book)
    kinds = {base: noun for noun, base in book.treasure.magic.bases.get(item.equipment, {}).values()}
    for base in [each for each in kinds if each in bases]:
        yield design.model_copy(update=arms | {"base": base, "name": re.sub(r"^.*?(?= \+)", bases[base], name)})
    if not kinds and item.equipment in bases:
        yield design.model_copy(update=arms | {"base": item.equipment})


def listed_designs(items: Mapping[str, MagicItem], book: Rulebook) -> dict[str, Listing]:
    """By name. Nobody sets out to make a cursed item."""
    return {
        design.name: Listing(key, design)
        for key, item in items.items()
        if (item.made or item.plus > 0) and not item.cursed
        for design in _designs(key, item, book)
    }


@cache
def _by_recipe(book: Rulebook) -> dict[tuple[object, ...], list[Listing]]:
    found: dict[tuple[object, ...], list[Listing]] = {}
    for listing in listed_designs(book.magic_items, book).values():
        found.setdefault(listing.design.recipe, []).append(listing)
    return found


def listing_for(design: ItemDesign, book: Rulebook) -> Listing | None:
    """The book's item that does the same, whatever the design is called."""
    return next(iter(_by_recipe(book).get(design.recipe, ())), None)


def name_for(design: ItemDesign, book: Rulebook) -> str:
    listing = listing_for(design, book)
    return listing.design.name if listing else usual_name(design, book)
