"""A character's or a monster's numbers, under whatever magic is on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import divide_up, signed
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.tables import ItemKind, Rules

HOARD = "hoard"  # the one effect that no item gives


class Person(Protocol):
    name: str
    class_key: str
    former_class: str
    level: int
    points: int
    attack: int
    defence: int
    agility_to: str
    protection: int
    armour_penalty: int
    wand_level: int


class Influence(Protocol):
    """An effect in force."""

    key: str
    quality: str
    amount: int
    weapon_id: int | None


class Arm(Protocol):
    id: int
    damage: str
    ranged: bool
    unfamiliar: bool


@dataclass(frozen=True, slots=True)
class Damage:
    dice: Expression  # its own bonus is part of `add`
    add: Line
    halved: bool

    @property
    def sides(self) -> list[int]:
        return [sides for number, sides in self.dice.dice for _ in range(number)]

    @property
    def text(self) -> str:
        dice = "+".join(f"{number}d{sides}" for number, sides in self.dice.dice)
        return dice + (signed(self.add.value) if self.add.value else "") + (", halved" if self.halved else "")

    def roll(self, cup: Cup) -> int:
        total = max(0, cup.add_up(self.sides) + self.add.value)
        return divide_up(total, 2) if self.halved else total


@dataclass(frozen=True, slots=True)
class Statistics:
    qualities: dict[str, Line]
    tested: dict[str, Line]  # as they count in a test
    attack: Line
    defence: Line
    protection: Line
    melee: Line
    transformed: bool


def damage_dice(text: str) -> Expression:
    dice = parse_dice(text)
    if not dice.dice or dice.times != 1 or not all(0 < number <= 20 for number, _ in dice.dice):
        raise Refusal("Damage is up to 20 dice and an add, such as 1d6+2.")
    return dice


def condition(effect: Influence, rules: Rules) -> str:
    if effect.key == HOARD:
        return rules.hoard.condition
    kind = rules.items[effect.key]
    return f"{kind.condition} of {rules.scores.names[effect.quality]}" if kind.any_quality else kind.condition


def _kinds(effects: Sequence[Influence], rules: Rules) -> list[ItemKind]:
    return [rules.items[effect.key] for effect in effects if effect.key != HOARD]


def agility_modifier(agility: int, rules: Rules) -> int:
    scores = rules.scores
    return scores.penalty if agility <= scores.low else scores.bonus if agility >= scores.high else 0


def strength_damage(strength: int, rules: Rules) -> Line:
    scores = rules.scores
    if strength >= scores.high:
        value = strength - scores.high + 1
        why = f"Strength {strength} − {scores.high - 1}"
    elif strength <= scores.low:
        value = scores.penalty
        why = f"Strength {strength} is {scores.low} or less"
    else:
        value = 0
        why = f"Strength {strength} is neither high nor low"
    return Line("Hand-to-hand damage", value, Unit.SIGNED, why, "Strength")


def affected(key: str, name: str, base: int, effects: Sequence[Influence], game: Game, *more: Line) -> Line:
    """One score. Bonuses come first, and halving last."""
    rules = game.rules
    kinds = _kinds(effects, game.rules)
    parts = [Line("Own score", base, Unit.PLAIN), *more]
    notes = []
    if any(kind.transforms for kind in kinds) and f"small_{key}" in rules.gaps:
        small = game.number(f"small_{key}")
        if small.value is None:
            notes.append("A small creature's score is lost and still blank, so this is unchanged.")
        else:
            parts = [Line(f"As a small creature{small.mark}", small.value, Unit.PLAIN)]
    for effect in (each for each in effects if each.quality == key):
        parts.append(Line(condition(effect, rules), effect.amount))
        if not (effect.amount):
            notes.append(rules.items[effect.key].summary)
    total = sum(part.value for part in parts)
    if total < 0:
        parts.append(Line("Never below 0", -total))
    elif halving := next((kind for kind in kinds if key in kind.halves), None):
        parts.append(Line(halving.condition, divide_up(total, 2) - total, why=f"half of {total}, rounded up"))
    return tally(name, parts, key=key, why=" ".join(notes), rule="Magic items" if len(parts) > 1 + len(more) else "")


def statistics(who: Person, effects: Sequence[Influence], game: Game) -> Statistics:
    rules = game.rules
    qualities = {key: affected(key, name, getattr(who, key), effects, game) for key, name in rules.scores.names.items()}
    agility = qualities["agility"]
    modifier = Line(f"Agility {agility.value}", agility_modifier(agility.value, rules))
    from_agility = {who.agility_to: [modifier]}
    attack, defence = (
        affected(key, key.title(), getattr(who, key), effects, game, *from_agility.get(key, []))
        for key in ("attack", "defence")
    )
    armoured = tally(
        "Agility in a test", [*agility.parts, Line("Armour penalty", -who.armour_penalty)], rule="Testing Qualities"
    )
    return Statistics(
        qualities=qualities,
        tested=qualities | {"agility": armoured},
        attack=attack,
        defence=defence,
        protection=affected("protection", "Protection", who.protection, effects, game),
        melee=strength_damage(qualities["strength"].value, rules),
        transformed=any(kind.transforms for kind in _kinds(effects, rules)),
    )


def damage(text: str, effects: Sequence[Influence], rules: Rules, *more: Line) -> Damage:
    dice = damage_dice(text)
    halved = any("damage" in kind.halves for kind in _kinds(effects, rules))
    why = "The total is then halved, rounding up." if halved else ""
    return Damage(
        dice, tally("Damage add", [Line("The weapon's own", dice.bonus), *more], Unit.SIGNED, why=why), halved
    )


def weapon_damage(weapon: Arm, melee: Line, effects: Sequence[Influence], rules: Rules) -> Damage:
    """Strength counts only hand to hand."""
    parts = [] if weapon.ranged else [replace(melee, label="Strength")]
    if weapon.unfamiliar:
        parts.append(Line("Unfamiliar", rules.scores.unfamiliar_weapon))
    parts += [Line(condition(effect, rules), effect.amount) for effect in effects if effect.weapon_id == weapon.id]
    return damage(weapon.damage, effects, rules, *parts)


def class_name(who: Person, rules: Rules) -> str:
    name = rules.classes[who.class_key].name
    return f"{rules.classes[who.former_class].name} {name}" if who.former_class and can_sense(who, rules) else name


def can_sense(who: Person, rules: Rules) -> bool:
    """A Dwarf who becomes a Warrior keeps some of a Dwarf's gifts. The list is lost; the sense is assumed to be one."""
    return any(rules.classes[key].senses for key in (who.class_key, who.former_class) if key)
