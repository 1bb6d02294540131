"""The ways in which a magic item can be used, as abilities."""

from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.magic import ways_to_cast
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.treasure import ItemUse, MagicItem
from acks_desktop.rules.treasure.finds import HeldSpell, listed_spell


def lowest_caster(spell: HeldSpell, book: Rulebook) -> int:
    """The level at which a spell is cast from an item (Scroll of Spells). For a ritual, that of any who casts one."""
    levels = (
        each.magic.caster_level[place]
        for each in book.classes.values()
        if each.magic and spell.magic in ("", each.magic.kind)
        for place, slots in enumerate(each.magic.spells_per_day)
        if any(slots[spell.level - 1 : spell.level])
    )
    return min(levels, default=book.research.rituals.from_level)


def level_of(use: ItemUse, book: Rulebook) -> int:
    return use.level or (lowest_caster(listed_spell(use.spell, book), book) if use.spell else 0)


def laid_over(use: ItemUse, spell: Ability) -> ItemUse:
    blank = Ability()
    unsaid = [name for name in Ability.model_fields if getattr(use, name) == getattr(blank, name)]
    way = use.but(**{name: getattr(spell, name) for name in unsaid})
    return way.but(lasts=None) if use.until_ended else way


def _is_for_friends(use: ItemUse) -> bool:
    """An item's plain use is, unless it has something to do with foes."""
    return use.helps or (use.aim == "one" and not (use.name or use.spell or use.save or use.damage or use.strikes))


def ways_of_use(use: ItemUse, name: str, book: Rulebook, unit: str = "charge") -> dict[str, ItemUse]:
    """By their own names. Each bears the item's `name`."""
    use = use.but(name=name, magic=True, helps=_is_for_friends(use))
    ways = {name: use}
    if use.spell:
        copied = ways_to_cast(book.spells[use.spell], False).items()
        ways = {title: laid_over(use, each) for title, each in copied if use.way in ("", title)} or ways
    if use.at_once == 1:
        return ways
    way = next(iter(ways.values()))
    return {count(number, unit): _several(way, number) for number in range(use.at_once, 0, -1)}


def _several(use: ItemUse, number: int) -> ItemUse:
    use = use.but(charges=use.charges * number)
    if use.heals:
        return use.but(heals=parse_amount(" plus ".join(str(use.heals) for _ in range(number))))
    return use.but(times=parse_amount(str(number)))


def use_of_held(spell: HeldSpell, item: MagicItem, book: Rulebook) -> ItemUse:
    """Research says, among an item's powers, how often each of its spells can be cast."""
    for key, each in book.research.items.uses.items():
        if f"{spell.name}: {each.name.lower()}" in item.powers:
            return ItemUse(charges=int(key == "charged"), is_last=key == "once", uses=each.uses, per=each.per)
    return ItemUse()
