"""A monster's Hit Dice, attacks and saves, as books and other programs write them."""

import re
from collections.abc import Iterable
from itertools import groupby

from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs
from acks_desktop.rules.bestiary.attacks import parse_attacks
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Attack, Monster
from acks_desktop.rules.tables.monster_notation import parse_hit_dice

_DICE = r"\d*d\d+(?: ?[+-] ?\d+(?! ?d))?"
_SAVE_LETTERS = {"f": "fighter", "c": "cleric", "m": "mage", "mu": "mage", "t": "thief", "nm": "fighter"}
_SAVE_LETTERS |= {"d": "dwarven_vaultguard", "e": "elven_spellsword"}


def hit_dice_in(cell: str) -> str:
    """Another program may give the dice themselves, and a book half a die."""
    typed = plain_signs(cell).lower()
    typed = re.sub(r"^(?:1/2|½)(?: \(.*\))?", "1d4 hp", typed)
    typed = re.sub(r"^(\d+) ?d8", r"\1", typed)
    typed = re.sub(rf"^({_DICE})(\**)$", r"\1 hp\2", typed)
    typed = re.sub(r"^([^(]+?) ?\((?:hp )?[\d, ]+(?: ?hp)?\)$", r"\1", typed)
    parse_hit_dice(typed)
    return typed


def _attack_names(cell: str) -> list[str]:
    """One for each blow: `3 (2 claws, bite)` has three."""
    bracketed = re.search(r"\((.*)\)", cell)
    names = []
    for part in re.split(r"[,/]| and ", (bracketed[1] if bracketed else cell).partition(" or ")[0].lower()):
        if named := re.fullmatch(r"(?:(\d\d?) )?([a-z][a-z -]*)", part.strip()):
            names += [named[2].removesuffix("s") if named[1] else named[2] for _ in range(int(named[1] or 1))]
    return names


def attacks_in(attacks: str, damage: str) -> str:
    """In our own words, from a number or list of attacks and their damage."""
    if not damage:
        parse_attacks(attacks)
        return attacks
    names = _attack_names(attacks)
    number = re.match(r"\d\d?", attacks)
    parts = re.split(r"/|,(?![^()]*\))", plain_signs(damage).lower().partition(" or ")[0])
    blows = []
    for place in range(max(len(parts), len(names), int(number[0]) if number else 1)):
        part = parts[min(place, len(parts) - 1)]
        dice = re.search(_DICE, part) or re.match(r" ?\d+\b", part)
        own = re.search(r"\(([a-z][a-z -]*)\)", part)
        name = (
            own[1]
            if own
            else names[min(place, len(names) - 1)]
            if names
            else "weapon"
            if "weapon" in part
            else "attack"
        )
        blows.append(f"{name} {dice[0].strip() if dice else '1d6' if 'weapon' in part else ''}".strip())
    runs = ((blow, len(list(run))) for blow, run in groupby(blows))
    words = ", ".join(f"{times} {blow}" if times > 1 else blow for blow, times in runs)
    parse_attacks(words)
    return words


def _damage_of(routine: Iterable[Attack]) -> list[str]:
    return sorted(str(attack.damage or "") for attack in routine for _ in range(attack.times))


def strikes_alike(monster: Monster, attacks: str) -> bool:
    return any(
        _damage_of(ours) == _damage_of(theirs) for ours in monster.routines for theirs in parse_attacks(attacks)[:1]
    )


def save_in(cell: str, book: Rulebook) -> tuple[str, int]:
    """A class and a level."""
    given = re.fullmatch(r"(?:as )?([a-z][a-z -]*?)?:? ?(\d\d?)?", cell.lower())
    word = (given[1] or "f") if given else ""
    key = _SAVE_LETTERS.get(word) or book.classes.find(word)
    if not given or key not in book.classes:
        raise Refusal("write it as a class and a level, such as F2")
    return key or "", int(given[2] or 0)
