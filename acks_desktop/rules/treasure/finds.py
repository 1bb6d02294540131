"""One magic item in particular: which it is, its charges, spells, mind and disguise."""

import re
from collections.abc import Callable, Mapping

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import STONE
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import Data
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.roster import SpellList
from acks_desktop.rules.tables.treasure import CATEGORIES, MagicItem, roll_on
from acks_desktop.rules.treasure.sentience import Mind, chance_of_mind, roll_mind

KINDS = {"any": "Any kind", "arms": "Sword, weapon or armor"} | {str(key): name for key, name in CATEGORIES.items()}
_MISSILE = STONE // 120  # twenty are one item
_MOST_TRIES = 200


class HeldSpell(Data):
    name: str
    level: int
    magic: str = ""  # "arcane" or "divine"
    spent: bool = False  # from an item that can be refilled


class HiddenTraits(Data):
    """What only one who has identified an item knows of it."""

    language: str = ""
    spells: tuple[HeldSpell, ...] = ()
    mind: Mind | None = None
    curse: int | None = None  # its place among the curses of scrolls
    slays: str = ""  # a kind of creature
    true_alignment: str = ""  # of a wearer whose alignment it has changed
    note: str = ""

    def describe(self, plus: int) -> str:
        spells = ", ".join(
            f"{each.name} ({f'{each.magic} {each.level}'.strip()}{', spent' if each.spent else ''})"
            for each in self.spells
        )
        words = (
            self.language and f"Written in {self.language}.",
            spells and f"Spells: {spells}.",
            self.slays and f"It slays {self.slays}.",
            self.note,
            self.mind.describe(plus) if self.mind else "",
        )
        return " ".join(filter(None, words))


class Find(Data):
    """A magic item, or scavenged gear, that has no owner yet."""

    name: str
    key: str = ""  # among the magic items
    category: str = ""  # empty unless it is magical
    equipment: str = ""
    looks: str = ""
    quantity: int = 1
    plus: int = 0
    weight: int | None = None
    effects: tuple[Effect, ...] = ()
    charges: int | None = None
    cursed: bool = False
    lore: HiddenTraits = HiddenTraits()

    def gear(self, book: Rulebook, quantity: int) -> Gear:
        listed = book.equipment.get(self.equipment)
        return Gear(
            name=self.name,
            key=self.equipment,
            listed=listed,
            quantity=quantity,
            place="carried",
            plus=self.plus,
            weight=self.weight,
            effects=self.effects,
            category=self.category,
        )

    def newly_made(self) -> "Find":
        """With no mind, and in its maker's own hand."""
        return self.model_copy(update={"lore": self.lore.model_copy(update={"mind": None, "language": ""})})

    @property
    def text(self) -> str:
        details = [count(self.charges, "charge")] if self.charges is not None else []
        details += [each.name for each in self.lore.spells if not self.name.endswith(each.name)]
        if self.lore.mind:
            details.append("sentient")
        return (
            self.name
            + (f" × {self.quantity}" if self.quantity > 1 else "")
            + (f" ({', '.join(details)})" if details else "")
        )


def table_of(name: str, book: Rulebook) -> Mapping[int, str]:
    """The keys on a category's table, or on that of one item's variants, by their highest rolls."""
    return book.magic_tables.get(name, {})


def roll_spell(magic: str, cup: Cup, book: Rulebook) -> HeldSpell:
    """Above the lists it is a ritual (ruling S6)."""
    level = roll_on(book.treasure.magic.spell_levels[magic], cup)
    lists: tuple[SpellList, ...] = ("arcane",) if magic == "arcane" else ("cleric", "bladedancer")
    keys = [key for each in lists for row in book.spell_tables.lists[each][level - 1 : level] for key in row]
    names = [book.spells[key].name for key in dict.fromkeys(keys)]
    names += [each.name for each in book.research.rituals.listed.values() if (each.magic, each.level) == (magic, level)]
    return HeldSpell(name=cup.choose(names or ["A ritual of the judge's choice"]), level=level, magic=magic)


def listed_spell(key: str, book: Rulebook) -> HeldSpell:
    spell = book.spells[key]
    kinds = {"arcane" if each == "arcane" else "divine" for each in spell.levels}
    return HeldSpell(name=spell.name, level=min(spell.levels.values()), magic=kinds.pop() if len(kinds) == 1 else "")


def _lore(item: MagicItem, cup: Cup, book: Rulebook) -> HiddenTraits:
    rules = book.treasure.magic
    spells = [listed_spell(key, book) for key in item.spells]
    note = ""
    curse = None
    if item.spell_count:
        magic = roll_on(rules.scroll_kinds, cup)
        spells = [roll_spell(magic, cup, book) for _ in range(item.spell_count.roll(cup))]
    slays = cup.choose(rules.slain) if item.slays else ""
    if item.deludes:
        sound = [each for each in table_of(item.category, book).values() if not book.magic_items[each].cursed]
        note = f"It seems to be: {book.magic_items[cup.choose(sound)].name}."
    if item.curses:
        curse = cup.roll(len(rules.curses)) - 1
        note = f"The curse: {rules.curses[curse].name.lower()}."
    chance = chance_of_mind(item, book.treasure.sentience)
    return HiddenTraits(
        language=roll_on(rules.languages, cup) if item.category == "scroll" and any(item.rolls) else "",
        spells=tuple(sorted(spells, key=lambda each: each.level)),
        mind=roll_mind(cup, book.treasure.sentience)
        if any(item.rolls) and chance and cup.roll(100) <= chance
        else None,
        curse=curse,
        slays=slays,
        note=note,
    )


def effects_of(item: MagicItem) -> tuple[Effect, ...]:
    bonuses = {f"against {foes}": plus for foes, plus in item.versus.items()}
    bonuses |= {"in a dwarf's hand": item.dwarven} if item.dwarven else {}
    sometimes = (
        Effect(target=target, amount=plus - item.plus, situation=situation)
        for situation, plus in bonuses.items()
        for target in ("attack", "damage")
    )
    return (*item.effects, *sometimes)


def specimen(key: str, item: MagicItem, book: Rulebook, equipment: str = "") -> Find:
    """One as it would be newly made, with all its charges. Where the kind of armor is open, it is the last listed."""
    name = item.title or item.name
    bases = book.treasure.magic.bases.get(item.equipment)
    noun = ""
    if equipment and item.takes_any_arms:
        noun = book.equipment[equipment := book.equipment.key_of(equipment, "equipment")].name
    else:
        noun, equipment = ("", bases[max(bases)][1]) if bases else ("", item.equipment)
    return Find(
        name=_named_as(name, noun),
        key=key,
        category=item.category,
        equipment=equipment,
        plus=item.plus,
        weight=_MISSILE if item.ammunition else item.stone and item.stone * STONE,
        effects=effects_of(item),
        charges=max(0, item.charges.highest) if item.charges else item.doses or None,
        cursed=item.cursed,
        lore=HiddenTraits(spells=tuple(listed_spell(spell, book) for spell in item.spells)),
    )


def _named_as(name: str, noun: str) -> str:
    """Armor +1 becomes Chain Mail +1."""
    return re.sub(r"^.*?(?= [+-]\d| AC)", noun, name, count=1) if noun else name


def _find(key: str, item: MagicItem, equipment: str, cup: Cup, book: Rulebook) -> Find:
    rules = book.treasure.magic
    find = specimen(key, item, book, equipment)
    looks = item.looks
    if item.equipment in rules.bases and not equipment:
        looks, rolled = roll_on(rules.bases[item.equipment], cup)
        find = find.model_copy(update={"name": _named_as(find.name, looks), "equipment": rolled})
    if options := rules.looks.get(looks or ("" if find.equipment else item.category)):
        looks = cup.choose(options)
    details = {
        "looks": looks or (book.equipment[find.equipment].name if find.equipment else rules.looks["misc"][0]),
        "quantity": max(1, item.quantity.roll(cup)) if item.quantity else 1,
        "charges": max(0, item.charges.roll(cup)) if item.charges else find.charges,
        "lore": _lore(item, cup, book),
    }
    return find.model_copy(update=details)


def make(key: str, items: Mapping[str, MagicItem], cup: Cup, book: Rulebook, equipment: str = "") -> tuple[Find, ...]:
    """Whatever the item leaves open is rolled. `equipment` chooses the kind of a weapon or armor."""
    item = items[key]
    for chance, other in item.may_be.items():
        if cup.roll(100) <= chance:
            return make(other, items, cup, book)
    if variants := table_of(key, book):
        return make(roll_on(variants, cup), items, cup, book)
    if item.parts:
        first, *others = item.parts
        finds = make(first, items, cup, book, equipment)
        return (*finds, *(find for part in others for find in make(part, items, cup, book)))
    return (_find(key, item, equipment, cup, book),)


def roll_magic(kind: str, cup: Cup, book: Rulebook, suits: Callable[[Find], bool] = lambda _: True) -> tuple[Find, ...]:
    """One row of a table. A row that does not suit is rolled again; if none seems to, there is nothing."""
    rules = book.treasure.magic
    for _ in range(_MOST_TRIES):
        if kind in ("any", "no_weapon"):
            category: str = roll_on(rules.categories, cup)
        else:
            category = cup.choose(rules.arms) if kind == "arms" else kind
        if kind != "no_weapon" or category not in ("sword", "weapon"):
            finds = make(roll_on(table_of(category, book), cup), book.magic_items, cup, book)
            if all(map(suits, finds)):
                return finds
    return ()
