"""Parties of NPC adventurers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from acks_desktop.core.dice import Cup
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.roster.creation import pick, random_name
from acks_desktop.rules.roster.levels import hit_dice_at, minimum_scores
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Score
from acks_desktop.rules.tables.encounters import NpcRules, Purse
from acks_desktop.rules.treasure.finds import Find
from acks_desktop.rules.treasure.hoards import Lot, Treasure, gathered, magic_lot, roll_treasure
from acks_desktop.rules.treasure.personal import personal_magic


@dataclass(frozen=True, slots=True)
class Npc:
    name: str
    class_key: str
    level: int
    alignment: str
    sex: str
    scores: dict[Score, int]
    hit_dice: tuple[int, ...]
    mounted: bool = False
    finds: tuple[Find, ...] = ()  # its magic items
    master: str = ""  # the name of the one whom it serves as a henchman


def purse_of(level: int, rules: NpcRules) -> Purse:
    purse: Purse = step_at(rules.treasure, level)
    return purse


def roll_npc_party(
    number: int,
    base_level: int,
    cup: Cup,
    book: Rulebook,
    *,
    class_key: str = "",
    led_only: bool = False,
    outdoors: bool = False,
) -> tuple[Npc, ...]:
    """The dice go in the book's order: each one's class, the party's alignment, each one's level, and then the rest."""
    rules = book.encounters.npcs
    classes = [
        class_key if class_key and not (led_only and place) else step_at(rules.classes, rules.class_roll.roll(cup))
        for place in range(number)
    ]
    alignment = pick(rules.alignments, cup)
    levels = [base_level + pick(rules.levels, cup) for _ in classes]
    if led_only:
        levels.sort(reverse=True)
    return tuple(
        roll_npc(key, level, pick(rules.within_a_step[alignment], cup) if place else alignment, outdoors, cup, book)
        for place, (key, level) in enumerate(zip(classes, levels, strict=True))
    )


def roll_npc(class_key: str, level: int, alignment: str, outdoors: bool, cup: Cup, book: Rulebook) -> Npc:
    rules = book.encounters.npcs
    kind = book.classes[class_key]
    level = min(max(level, 1), kind.top_level)
    least = minimum_scores(kind, book.characters)
    sex = book.powers.classes[class_key].usual_sex or pick(("Male", "Female"), cup)
    return Npc(
        name=random_name(book.names.races[kind.race], sex, cup),
        class_key=class_key,
        level=level,
        alignment=alignment,
        sex=sex,
        scores={ability: max(least.get(ability, 0), book.characters.ability_roll.roll(cup)) for ability in ABILITIES},
        hit_dice=tuple(cup.roll(kind.hit_die) for _ in range(hit_dice_at(level, book.characters))),
        mounted=outdoors and cup.roll(100) <= rules.mount_percent * level,
        finds=tuple(personal_magic(class_key, level, alignment, cup, book)),
    )


def with_henchmen(party: Sequence[Npc], place: int, cup: Cup, book: Rulebook) -> tuple[Npc, ...]:
    """One NPC gives way to two of its class and two levels lower, who serve the highest of the others."""
    rules = book.encounters.npcs
    gone = party[place]
    others = [each for index, each in enumerate(party) if index != place]
    master = max(others, key=lambda each: each.level).name if others else ""
    level = gone.level - rules.henchman_levels
    henchmen = (roll_npc(gone.class_key, level, gone.alignment, False, cup, book) for _ in range(rules.henchmen))
    return (*others, *(replace(each, master=master, mounted=gone.mounted) for each in henchmen))


def carried_by(party: Sequence[Npc], cup: Cup, book: Rulebook) -> Treasure:
    """Each one's treasure by level, and its own magic items. A fraction of a type is that part of every lot."""
    lots: list[Lot] = []
    for npc in party:
        purse = purse_of(npc.level, book.encounters.npcs)
        rolls, parts = purse.times
        for lot in roll_treasure(purse.letter * rolls, cup, book, magic=False).lots:
            whole, left = divmod(lot.quantity, parts)
            lots.append(lot.model_copy(update={"quantity": whole + (left > 0 and cup.roll(parts) <= left)}))
        lots += [magic_lot(find, book) for find in npc.finds]
    return gathered(lots)
