"""Reading proficiencies and equipment as a judge writes them: `Healing 2`, `Craft (smith)`, `2 daggers`, `Sword +1`."""

import re

from acks_desktop.core.names import slug
from acks_desktop.core.numbers import plain_signs
from acks_desktop.rules.roster.build import Gear, Rank
from acks_desktop.rules.rulebook import Rulebook

_ROMAN = {"ii": 2, "iii": 3, "iv": 4}


def read_ranks(text: str, book: Rulebook) -> list[Rank]:
    """A rank for each time that it is taken. An unknown proficiency keeps its name as its key."""
    name = " ".join(text.split())
    times = 1
    if match := re.fullmatch(r"(.+?)(?: ?[x×] ?| | ?\()([1-9]|ii|iii|iv)\)?", name, re.IGNORECASE):
        name = match[1]
        times = _ROMAN.get(match[2].lower()) or int(match[2])
    match = re.fullmatch(r"(.+?) ?(?:\((.*)\)|: ?(.*)| - (.*))", name)
    head, choice = (match[1], match[2] or match[3] or match[4] or "") if match else (name, "")
    key = book.proficiencies.find(head)
    if key is None:
        return [Rank(name)] * times
    return [Rank(key, listed_choice(choice, book.proficiencies[key].choices))] * times


def listed_choice(typed: str, choices: tuple[str, ...]) -> str:
    """The listed choice with the same words, but for filler, such as `two weapons` for `Two-Weapon Fighting`."""

    def words(choice: str) -> set[str]:
        return {word.removesuffix("s") for word in slug(choice).split("_")} - {"", "and", "fighting", "style"}

    same = [choice for choice in choices if words(choice) == words(typed)]
    near = same or [choice for choice in choices if words(typed) and words(typed) < words(choice)]
    return near[0] if len(near) == 1 else " ".join(typed.lower().split())


def read_gear(text: str, book: Rulebook) -> Gear:
    """Something that the price lists lack becomes a custom item."""
    name = " ".join(plain_signs(text).split())
    quantity = 1
    plus = 0
    key = book.equipment.find(name) if "+" not in name else None
    if key is None:
        if match := re.fullmatch(r"([1-9]\d{0,5})(?: ?[x×])? (.+)", name):
            quantity = int(match[1])
            name = match[2]
        elif match := re.fullmatch(r"(.+?) (?:[x×] ?|\()([1-9]\d{0,5})\)?", name):
            name = match[1]
            quantity = int(match[2])
        plain = name
        if match := re.fullmatch(r"(.+?),? ?([+-]\d)|([+-]\d) (.+)", name):
            plain = match[1] or match[4]
            plus = int(match[2] or match[3])
        key = book.equipment.find(plain) or book.equipment.find(plain.removesuffix("s"))
    if key is None:
        return Gear(name, quantity=quantity)
    listed = book.equipment[key]
    bundle = re.search(r"\((\d+)\)|with (\d+)", listed.name)
    if (
        bundle and quantity > 1 and re.search(r"s\b", name) and not name.startswith(listed.name)
    ):  # `12 torches` is two of `Torches (6)`
        quantity = -(-quantity // int(bundle[1] or bundle[2]))
    return Gear(f"{listed.name} {plus:+}" if plus else listed.name, key, listed, quantity, plus=plus)


def rank_phrase(rank: Rank, book: Rulebook) -> str:
    """As `read_ranks` reads it."""
    listed = book.proficiencies.get(rank.key)
    return ((listed.name if listed else rank.key) + (f" ({rank.choice})" if rank.choice else "")).replace(";", ",")


def gear_phrase(gear: Gear) -> str:
    """As `read_gear` reads it. A listed item loses its own name, to keep its figures, unless its magic is in that."""
    name = gear.listed.name + (f" {gear.plus:+}" if gear.plus else "") if gear.listed else gear.name
    name = gear.name if gear.category == "rod" or (gear.category and "," in gear.name) else name
    return ((f"{gear.quantity} x " if gear.quantity > 1 or name[:1].isdigit() else "") + name).replace(";", ",")
