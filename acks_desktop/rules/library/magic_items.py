"""Magic items and the treasure types as entries to read."""

from collections.abc import Iterator, Mapping

from acks_desktop.core.money import gp, gp_number
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import describe
from acks_desktop.rules.tables.treasure import CATEGORIES, ItemUse, MagicItem
from acks_desktop.rules.treasure.finds import effects_of, specimen
from acks_desktop.rules.treasure.prices import base_cost
from acks_desktop.rules.treasure.sentience import chance_of_mind


def _rolls(item: MagicItem) -> str:
    low, high = item.rolls
    return "" if not high else f"{low:02}" + (f"–{high:02}" if high > low else "")


def _users(item: MagicItem, book: Rulebook) -> str:
    return ", ".join(
        book.classes[each].name if each in book.classes else f"{each.title()} casters" for each in item.users
    )


def item_entry(key: str, items: Mapping[str, MagicItem], book: Rulebook) -> LibraryEntry:
    item = items[key]
    usual = specimen(key, items[key], book)
    variants = {other: each for other, each in items.items() if each.variant_of == key and not each.spells}
    cost = base_cost(usual, item, book)
    table = [
        (
            _rolls(each),
            each.name,
            gp(price) if (price := base_cost(specimen(other, each, book), each, book).value) else "",
        )
        for other, each in variants.items()
    ]
    chance = chance_of_mind(item, book.treasure.sentience) if any(item.rolls) else 0
    costed_with = f", with {usual.charges} charges" if item.charges and item.charges.dice and not item.price else ""
    usual_use = item.does.get("use", ItemUse())
    facts = {
        "Uses": "; ".join(each.name for each in item.does.values() if each.name),
        "Powers": "; ".join(item.powers),
        "Spells": ", ".join(book.spells[spell].name for spell in item.spells),
        **{items[part].name: items[part].summary for part in item.parts},
        "Usable by": _users(item, book),
        "Charges": str(item.charges or ""),
        "Number found": str(item.quantity or ""),
        "Lasts": str(usual_use.lasts or ""),
        "On the sheet": "; ".join(map(describe, (*effects_of(item), *usual_use.effects))),
        "Sentient": f"{chance}% of them" if chance else "",
        "Base cost": f"{gp(cost.value)}{' each' if item.quantity else ''}{costed_with}" if cost.value else "",
        "Rolled on": f"{_rolls(item)} on the d100" if any(item.rolls) else "",
    }
    data = {
        "key": key,
        "category": item.category,
        "rolls": list(item.rolls),
        "plus": item.plus,
        "charges": item.charges and str(item.charges),
        "cursed": item.cursed,
        "base_cost_gp": gp_number(cost.value) or None,
        "variants": [each.name for each in variants.values()],
    }
    rows = (("d100", "Kind", "Base cost"), *table) if table else ()
    brief = CATEGORIES[item.category] + (", cursed" if item.cursed else "")
    return LibraryEntry(
        shelf="magic-items",
        name=item.name,
        brief=brief,
        summary=item.summary,
        facts=facts,
        data=data,
        table=rows,
        keys=(key,),
    )


def item_entries(book: Rulebook, items: Mapping[str, MagicItem] | None = None) -> Iterator[LibraryEntry]:
    """One for each row of the book's tables, and for each invention."""
    items = book.magic_items if items is None else items
    return (item_entry(key, items, book) for key, item in items.items() if not item.variant_of)
