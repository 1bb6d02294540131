"""Traps, which are the deadlier the deeper they lie (Placing Traps)."""

import re
from collections.abc import Sequence

from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.world import Trap

_DICE = r"([1-9]\d?d[1-9]\d?(?: ?[+-] ?\d\d?)?)\b"
_DAMAGE = re.compile(
    rf"\b{_DICE}(?: \w+){{0,2}} (?:damage|dmg)"
    rf"|\b(?:for|takes?|does|deals) {_DICE}(?! (?:round|turn|hour|day))|\({_DICE}\)"
)
_SAVES = {
    "poison|death": "poison_death",
    "blast|breath": "blast_breath",
    "paraly|petrif": "petrification_paralysis",
    "wand|sta(?:ff|ves)": "staffs_wands",
    "spell": "spells",
}
TRAP_WORDS = "trap|trapped|pit|needles?|darts?|scythes?|deadfall|tripwire|pressure plate|gas"
TRAP_STATES = {"": "Hidden", "found": "Found", "disarmed": "Disarmed", "sprung": "Sprung"}


def _times(level: int, book: Rulebook) -> int:
    return 1 + (level - 1) // book.dungeons.levels_a_die


def _fall(level: int, book: Rulebook) -> str:
    """The dice of a fall into a pit, unless it is too shallow to hurt."""
    rules = book.dungeons
    dice = rules.feet_a_level * level // rules.feet_a_die
    return f"{dice}d{rules.falling_die}" if dice else ""


def trap_text(trap: Trap, level: int, book: Rulebook) -> str:
    times = _times(level, book)
    dice = f"{trap.damage}" + (f" × {times}" if times > 1 else "")
    if trap.is_pit and not trap.damage:
        dice = _fall(level, book) or "no damage"
    return trap.text.format(dice=dice, level=level, feet=book.dungeons.feet_a_level * level)


def trap_ability(trap: Trap, level: int, book: Rulebook) -> Ability:
    ability = trap.does.but(name=trap.name)
    if trap.damage:
        times = _times(level, book)
        ability = ability.but(damage=parse_amount(f"({trap.damage})x{times}" if times > 1 else str(trap.damage)))
    elif trap.is_pit and (fall := _fall(level, book)):
        ability = ability.but(damage=parse_amount(fall))
    if trap.shoots:
        fighter = book.classes[book.characters.level_zero_becomes]
        ability = ability.but(touch=True, throw=fighter.attack[min(level, fighter.top_level) - fighter.first_level])
    return ability


def trap_in(feature: str, book: Rulebook) -> Trap | None:
    """The one that a room's description names."""
    words = feature.lower()
    return next((each for each in book.dungeons.traps if each.name.lower() in words), None)


def trap_name(text: str) -> str:
    """Its opening words, short of any dice."""
    opening = re.split(r"[.,:;(]| for \d*d\d", re.sub(r"(?i)^trap ?[:.–—-] *", "", text))[0]
    return opening.strip()[:60] or "A trap"


def own_trap(text: str) -> Trap | None:
    """One in the judge's words, if they give its damage, or a save “or die”."""
    words = text.lower()
    dice = _DAMAGE.search(words)
    saving = words.partition("save")[2]
    save = next((key for named, key in _SAVES.items() if re.search(named, saving)), None)
    kills = save and "or die" in saving
    if not (dice or kills) or (saving and not save):
        return None
    aim = "all" if re.search(r"\b(?:everyone|all)\b", words) else "some" if re.search(r"\bpit\b", words) else "one"
    does: dict[str, object] = {"aim": aim}
    if kills:
        death = {"nature": ["poison"] if "poison" in words else [], "save": save, "inflicts": "death"}
        does |= {"rider": death | {"name": "The trap"}} if dice else death
    elif save:
        does |= {"save": save, "half": "half" in saving}
    damage = dice and "".join(filter(None, dice.groups()))
    name = trap_name(text)
    return Trap.model_validate({"name": name, "text": "", "damage": damage, "does": does})


def tells_of_a_trap(feature: str, book: Rulebook) -> bool:
    """Rather than of a wonder."""
    return bool(trap_in(feature, book) or (re.search(rf"(?i)\b(?:{TRAP_WORDS})\b", feature) and own_trap(feature)))


def is_armed(state: str) -> bool:
    return state in ("", "found")


def caught_by(trap: Trap | None, order: Sequence[int], place: int, abreast: int) -> list[int]:
    """Of a marching order, when the one in that place trips it: that one, the whole rank, or everyone."""
    aim = trap.does.aim if trap else "one"
    first = place - place % abreast
    return list(order if aim == "all" else order[first : first + abreast] if aim == "some" else [order[place]])
