"""The magic items that an NPC, or a monster's leader, has for their own use."""

from acks_desktop.core.dice import Cup
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.treasure import CATEGORIES
from acks_desktop.rules.treasure.finds import Find, roll_magic


def may_use(find: Find, class_key: str, book: Rulebook) -> bool:
    """Whether a class has any use for one of the book's items."""
    kind = book.classes[class_key]
    training = book.powers.classes[class_key]
    item = book.magic_items[find.key]
    magic = kind.magic.kind if kind.magic else "none"
    listed = book.equipment.get(find.equipment)
    if item.users and magic not in item.users and class_key not in item.users:
        return False
    if item.category == "scroll":
        return all(each.magic == magic for each in find.lore.spells)
    if listed and item.category == "armor":
        return "shield" in training.styles if listed.shield else (listed.armor or 0) <= training.heaviest_armor
    if listed and listed.weapon and listed.weapon.melee and not listed.weapon.damage:
        return "two_handed" in training.styles and (training.weapons == "any" or find.equipment in training.weapons)
    arms = book.equipment if training.weapons == "any" else training.weapons
    shot = {weapon.ammunition for key in arms if (weapon := book.equipment[key].weapon)}
    return not listed or find.equipment in arms or find.equipment in shot


def useful_categories(class_key: str, level: int, cup: Cup, book: Rulebook) -> tuple[str, ...]:
    """A chance by level for each category that the class can use."""
    training = book.powers.classes[class_key]
    chance = level * book.treasure.npc_magic_a_level
    usable = {
        "sword": training.weapons == "any" or "sword" in training.weapons,
        "armor": training.heaviest_armor > 0,
        "rod": book.classes[class_key].magic is not None,
    }
    return tuple(each for each in CATEGORIES if chance and usable.get(each, True) and cup.roll(100) <= chance)


def useful_item(category: str, class_key: str, alignment: str, cup: Cup, book: Rulebook) -> tuple[Find, ...]:
    """Nothing cursed or too big to carry, and no weapon whose mind is set against its owner."""

    def suits(find: Find) -> bool:
        item = book.magic_items[find.key]
        mind = find.lore.mind
        unfit = find.cursed or item.leads_to or item.stone or (mind and mind.alignment != alignment)
        return not unfit and may_use(find, class_key, book)

    return roll_magic(category, cup, book, suits)


def personal_magic(class_key: str, level: int, alignment: str, cup: Cup, book: Rulebook) -> list[Find]:
    categories = useful_categories(class_key, level, cup, book)
    return [find for each in categories for find in useful_item(each, class_key, alignment, cup, book)]
