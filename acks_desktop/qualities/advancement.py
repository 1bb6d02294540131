"""Adventure Points, gaining a level, and a Magician's wand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, figure
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.statistics import Person, agility_modifier
from acks_desktop.qualities.tables import Rules

POOLS = {"vitality": "Vitality", "astral": "Astral Energy"}
COMBAT = {"attack": "Attack", "defence": "Defence"}
_OTHER = {"attack": "defence", "defence": "attack"}


def share(awards: Sequence[Line], among: int) -> Line:
    """What each character gets. A remainder is dropped."""
    total = sum(award.value for award in awards)
    why = f"{figure(total)} shared among {count(among, 'character')}" + (", rounded down" if total % among else "")
    return Line("Adventure Points each", total // among, Unit.PLAIN, why, "Adventure Points", parts=tuple(awards))


def progress(who: Person, game: Game) -> tuple[Line, str]:
    """A character's points, and a few words on the next level."""
    if who.level >= game.rules.levels.highest:
        note = "top level"
        why = "There is no higher level."
    else:
        following = game.points_for(who.level + 1)
        needs = f"{figure(following.value or 0)}{following.mark}"
        note = f"next: {needs}"
        why = f"Level {who.level + 1} needs {needs}."
    return Line("Adventure Points", who.points, Unit.PLAIN, why, "Adventure Points"), note


def levels_due(who: Person, game: Game) -> int:
    return max(0, game.level_at(who.points) - who.level)


def lasting_combat(values: dict[str, Any], key: str, rules: Rules) -> int:
    """Attack or Defence with Agility's part and without magic, which is what the limit applies to."""
    return int(values[key]) + (agility_modifier(values["agility"], rules) if values["agility_to"] == key else 0)


def agility_step(agility: int, rules: Rules) -> bool:
    """Whether one more point of Agility also raises Attack or Defence."""
    return agility_modifier(agility + 1, rules) != agility_modifier(agility, rules)


def earns_bonus(agility: int, rules: Rules) -> bool:
    """Whether one more point brings Agility's bonus, which can go to either. A penalty is lifted where it lay."""
    return agility + 1 == rules.scores.high


@dataclass(frozen=True, slots=True)
class Advance:
    """A level's choices, checked. The die is still to be rolled."""

    changes: dict[str, Any]
    die: int
    gains: list[str]


def plan_level(
    who: Person,
    game: Game,
    *,
    pool: str = "vitality",
    quality: str = "",
    combat: str = "",
    agility_to: str = "",
    warrior: bool = False,
) -> Advance:
    """`agility_to` places the bonus when Agility first earns one. A Quality or a combat score may be passed over."""
    rules = game.rules
    kind = game.rules.classes[who.class_key]
    if who.level >= rules.levels.highest:
        raise Refusal(f"Level {rules.levels.highest} is the highest.")
    if not levels_due(who, game):
        raise Refusal(f"{who.name} has {figure(who.points)} Adventure Points. {progress(who, game)[0].why}")
    if pool == "astral" and not kind.astral:
        raise Refusal("Only Magicians and Elves can take Astral Energy.", field="pool")
    die = game.number("astral_die", rules.levels.vitality_die if pool == "vitality" else None)
    before = {key: getattr(who, key) for key in (*rules.scores.names, *COMBAT, "agility_to")}
    after = before | {"level": who.level + 1}
    gains = []
    if quality:
        name = rules.scores.names[quality]
        if before[quality] >= rules.scores.highest:
            raise Refusal(f"{name} cannot be raised over {rules.scores.highest}.", field="quality")
        after[quality] += 1
        gains.append(f"{name} {before[quality]} → {after[quality]}")
    if quality == "agility" and agility_step(before["agility"], rules):
        if earns_bonus(before["agility"], rules):
            after["agility_to"] = agility_to or _OTHER.get(combat, who.agility_to)
        if combat == after["agility_to"]:
            message = f"This point of Agility already raises {COMBAT[combat]}, so raise {COMBAT[_OTHER[combat]]}."
            raise Refusal(message, field="combat")
    if combat:
        after[combat] += 1
    for key, cap in rules.scores.combat_caps.items():
        old, new = (lasting_combat(values, key, rules) for values in (before, after))
        if new > cap:
            raise Refusal(f"{COMBAT[key]} cannot be raised over {cap}.", field="combat" if key == combat else "quality")
        if new != old:
            gains.append(f"{COMBAT[key]} {old} → {new}" + (" by Agility" if key != combat else ""))
    if warrior:
        _check_warrior(who, after, rules)
        after |= {"class_key": kind.becomes, "former_class": who.class_key}
        gains.append(f"becomes a {rules.classes[kind.becomes].name}")
    return Advance(after, die.value or 0, [f"{POOLS[pool]} +1d{die.value}{die.mark}", *gains])


def _check_warrior(who: Person, after: dict[str, Any], rules: Rules) -> None:
    """Changing class is the last step, so the Quality just raised counts."""
    if not rules.classes[who.class_key].becomes:
        raise Refusal("Only an Adventurer or a Dwarf can become a Warrior.", field="warrior")
    for key, least in rules.levels.warrior_needs.items():
        if after[key] < least:
            message = f"A Warrior needs {rules.scores.names[key]} {least}, and {who.name} would have {after[key]}."
            raise Refusal(message, field="warrior")


@dataclass(frozen=True, slots=True)
class Enchantment:
    level: int
    cost: Line
    highest: Line  # the highest total of the dice that succeeds
    chance: Line


def enchantment(wand_level: int, intelligence: int, charisma: int, game: Game) -> Enchantment | None:
    """The try for the wand's next level, if it has one."""
    guild = game.rules.guild
    level = wand_level + 1
    rule = "Enchanting the wand"
    if level > len(guild.wand_powers):
        return None
    cost = game.number(f"wand_cost_{level}", guild.wand_costs.get(level))
    added = game.number(f"wand_adjustment_{level}", guild.wand_adjustments.get(level))
    parts = [
        Line("Intelligence", intelligence, Unit.PLAIN),
        Line("Charisma", charisma),
        Line(f"Adjustment{added.mark}", -(added.value or 0)),
    ]
    lost = "The adjustment for this level is lost and still blank, so none is made." if added.value is None else ""
    highest = tally("Highest total that succeeds", parts, why=lost, rule=rule)
    totals = [sum(faces) for faces in product(*(range(1, sides + 1) for sides in guild.wand_dice))]
    good = sum(total <= highest.value for total in totals)
    odds = f"{good} of the {len(totals)} rolls come to {highest.text} or less. {lost}".strip()
    return Enchantment(
        level,
        Line(f"Astral Energy{cost.mark}", cost.value or 0, Unit.PLAIN, "Spent on the try, whatever comes of it.", rule),
        highest,
        Line("Chance", round(100 * good / len(totals)), Unit.PERCENT, odds, rule, parts=highest.parts),
    )


def spell_cost(cost: int, who: Person, with_wand: bool, rules: Rules) -> Line:
    guild = rules.guild
    helped = with_wand and rules.classes[who.class_key].guild and who.wand_level >= guild.discount_from
    saved = Line(f"Level {who.wand_level} wand", -min(cost, guild.discount) if helped else 0)
    return tally("Astral Energy", [Line("The spell", cost, Unit.PLAIN), saved], rule="Enchanting the wand")
