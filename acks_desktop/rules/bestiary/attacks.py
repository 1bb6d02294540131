"""Attack routines as words, such as `2 claws 1d3, bite 1d6 + poison, or rock 3d6 at -2 (missile)`."""

import re
from collections.abc import Iterable

from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs, signed
from acks_desktop.rules.tables.bestiary import Attack
from acks_desktop.rules.tables.monster_notation import plural

_ATTACK = re.compile(
    r"(?:(?P<times>[1-9]\d?) )?(?P<name>[^\d+(]+?)(?: (?P<damage>(?:\d*d)?\d[-+x*\dd ]*?))?"
    r"(?: at (?P<bonus>[+-]\d\d?))?(?: \((?P<tag>missile|charge)(?: (?P<ranges>\d{1,4}(?:/\d{1,4}/\d{1,4})?)['′]?)?\))?"
    r"(?: \+ ?(?P<special>[^\d+(]+))?"
)


def ranges_text(ranges: tuple[int, int, int]) -> str:
    """One figure, for a missile that is as good at any distance within it."""
    return "/".join(map(str, ranges if ranges[0] < ranges[-1] else ranges[:1])) + "′"


def _ranges(typed: str | None) -> tuple[int, int, int] | None:
    if typed is None:
        return None
    feet = sorted(map(int, typed.split("/")))
    return feet[0], feet[len(feet) // 2], feet[-1]


def attack_text(attack: Attack) -> str:
    flight = f"(missile {ranges_text(attack.ranges)})" if attack.ranges else "(missile)"
    words = (
        f"{attack.times} {plural(attack.name)}" if attack.times > 1 else attack.name,
        str(attack.damage or ""),
        f"at {signed(attack.bonus)}" if attack.bonus else "",
        flight if attack.missile else "",
        "(charge)" if attack.charge else "",
        f"+ {attack.special.lower()}" if attack.special else "",
    )
    return " ".join(filter(None, words))


def attacks_text(routines: Iterable[Iterable[Attack]]) -> str:
    return ", or ".join(", ".join(map(attack_text, routine)) for routine in routines)


def _parse_attack(typed: str) -> Attack:
    match = _ATTACK.fullmatch(typed.strip()) if len(typed) < 120 else None
    if not match or re.search(r"\bd$", match["name"]):
        raise Refusal(
            f"“{typed.strip()[:60]}” is not an attack. Try: 2 claws 1d3, bite 1d6 + poison, or rock 2d6 (missile 200)"
        )
    times = int(match["times"] or 1)
    name = re.sub(r"hooves$", "hoofs", match["name"]).removesuffix("s") if times > 1 else match["name"]
    return Attack(
        name=name,
        damage=parse_dice(match["damage"]) if match["damage"] else None,
        times=times,
        bonus=int(match["bonus"] or 0),
        weapon=name == "weapon",
        missile=match["tag"] == "missile",
        ranges=_ranges(match["ranges"]) if match["tag"] == "missile" else None,
        charge=match["tag"] == "charge",
        special=(match["special"] or "").capitalize(),
    )


def parse_attacks(text: str) -> tuple[tuple[Attack, ...], ...]:
    routines = re.split(r",? or ", " ".join(plain_signs(text).lower().split()))
    try:
        return tuple(tuple(map(_parse_attack, re.split("[,;]", routine))) for routine in routines if routine)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="attacks") from None


def retyped(text: str, earlier: Iterable[Iterable[Attack]]) -> tuple[tuple[Attack, ...], ...]:
    """An attack that keeps its name keeps whatever the words cannot say."""
    by_name = {attack.name: attack for routine in earlier for attack in routine}

    def merged(attack: Attack) -> Attack:
        said = {name: getattr(attack, name) for name in attack.model_fields_set - {"weapon"}}
        return by_name.get(attack.name, attack).model_copy(update=said)

    return tuple(tuple(map(merged, routine)) for routine in parse_attacks(text))
