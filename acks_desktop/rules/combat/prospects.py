"""What an ability can do to one target: whether it is immune, the save that it needs, the damage, and the odds."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.odds import chance_of, expected
from acks_desktop.rules.combat.defences import damage_taken, harm_barred, immunity_to
from acks_desktop.rules.combat.profile import Profile, Stance
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import DEATH, DRAIN, TOO_SOON, Ability
from acks_desktop.rules.tables.monster_notation import HitDice

_D20 = range(1, 21)


@dataclass(frozen=True, slots=True)
class Casting:
    """The circumstances in which an ability is used."""

    level: int = 0
    caster: Stance | None = None
    targets: int = 1
    in_a_fight: bool = False
    modifier: int = 0  # the judge's, to the saves
    is_spell: bool = False  # and so helped by the caster's proficiencies
    place: int = 0  # how many targets come before this one
    pool_spent: float = 0  # the Hit Dice of those that a pool takes before it


class Prospect(NamedTuple):
    immune: str  # why it can do nothing, or nothing
    save: Line | None
    mean_damage: float
    chance: float | None  # that a condition, or death, takes hold; None if it has none


def is_within(who: Profile, limit: HitDice) -> bool:
    if who.hit_dice == limit.dice and limit.bonus:
        return who.hit_dice_bonus <= limit.bonus
    return who.hit_dice <= limit.dice


def immunity(ability: Ability, target: Stance, casting: Casting) -> str:
    """Why it can do nothing to the target, as words that follow a name. Nothing, if it can."""
    who = target.profile
    if not who.is_creature:
        return "" if ability.damage else "is no creature"
    if ability.affects and not target.is_among(ability.affects):
        return "is not of a kind that it affects"
    if target.is_among(ability.spares):
        return "is immune"
    if ability.once_a_day and any((each.key, each.name) == (TOO_SOON, had_today(ability)) for each in target.marks):
        return "has already had it today"
    if ability.most_hit_dice and not is_within(who, ability.most_hit_dice):
        return f"has more than {ability.most_hit_dice} Hit Dice"
    if "gaze" in ability.nature and "blinded" in target.conditions:
        return "is blind to it"
    if who.hit_dice - (who.hit_dice == 1 and who.hit_dice_bonus < 0) < ability.least_hit_dice:
        return f"has fewer than {ability.least_hit_dice} Hit Dice"
    if ability.pools_up_to and casting.targets > 1 and not is_within(who, ability.pools_up_to):
        return f"has more than {ability.pools_up_to} Hit Dice, and can be taken only alone"
    natures = [each for each in ability.natures if each != "magic" or target is not casting.caster]
    only_harms = ability.damage and not (ability.inflicts or ability.effects or ability.cures)
    return immunity_to(natures, target) or (harm_barred(natures, target) if only_harms else "")


def magic_resistance(ability: Ability, target: Stance, casting: Casting, book: Rulebook) -> Line | None:
    """The throw by which it ignores another's harmful magic."""
    if not (target.profile.resists_magic and ability.magic) or ability.helps or target is casting.caster:
        return None
    stronger = casting.level - book.combat.resisted_level if casting.level else 0
    parts = [Line("Its own", target.profile.resists_magic, Unit.THROW), Line("The caster's level", stronger)]
    if casting.caster and casting.is_spell:
        parts += casting.caster.lines("penetration")
    return tally("Magic resistance", parts, Unit.THROW, rule="Monster Characteristics")


def had_today(ability: Ability) -> str:
    return f"Has had the {ability.name.lower()} today"


def cost_in_pool(ability: Ability, who: Profile) -> float:
    """A bonus to Hit Dice does not count."""
    is_small = who.hit_dice == 0 or (who.hit_dice == 1 and who.hit_dice_bonus < 0)
    return 0.5 if is_small and ability.pools_halves else max(1, who.hit_dice)


def order_in_pool(who: Profile) -> tuple[int, int]:
    return who.hit_dice, who.hit_dice_bonus


def uses_pool(ability: Ability, casting: Casting) -> bool:
    return ability.pool is not None and not (ability.or_one and casting.targets == 1)


def _may_save(ability: Ability, who: Profile) -> bool:
    wits = ability.saves_from_intelligence
    if who.is_among(ability.saves_anyway) or (wits and who.scores.get("int", 0) >= wits):
        return True
    is_too_weak = ability.no_save_up_to and is_within(who, ability.no_save_up_to)
    return not (is_too_weak or who.is_among(ability.no_save_for))


def save_against(ability: Ability, target: Stance, casting: Casting) -> Line | None:
    who = target.profile
    if ability.save is None or not who.is_creature or not _may_save(ability, who):
        return None
    caster = casting.caster
    others = [
        Line(ability.name, ability.save_bonus),
        Line("The only target", ability.save_alone if casting.targets == 1 else 0),
        Line("Threatened", ability.save_threatened if casting.in_a_fight else 0),
        *(Line(kind.capitalize(), by) for kind, by in ability.save_bonus_for.items() if who.is_among([kind])),
        *target.lines(*(f"ward.{nature}" for nature in ability.natures)),
        *target.against_natures(ability.natures, "save", f"save.{ability.save}"),
        Line("The judge", casting.modifier),
    ]
    if caster:
        others += target.against(caster.profile, "save", f"save.{ability.save}")
    if caster and casting.is_spell:
        words = (
            ability.natures if "poison" in ability.natures else (*ability.natures, ability.save)
        )  # Poison, not Death
        skills = caster.lines(*(f"potency.{word}" for word in words))
        others += [Line(each.label, -each.value) for each in skills]
    return target.save(ability.save, ability.magic, *others)


def damage_dice(ability: Ability, casting: Casting) -> Expression | None:
    if ability.damage is None:
        return None
    dice = ability.damage.at(casting.level)
    if not (casting.caster and casting.is_spell):
        return dice
    a_die = casting.caster.total(*(f"damage_a_die.{nature}" for nature in ability.natures))
    return dice.plus(a_die * dice.number) if a_die else dice


def harm(ability: Ability, rolled: int, dice: Expression, target: Stance, saved: bool) -> int:
    """The hit points that one roll of its damage takes from a target."""
    if saved and not ability.half:
        return 0
    points = max(0, rolled) * (2 if target.is_among(ability.double_for) else 1)
    points = max(min(points, 1), points * ability.percent // 100)
    points = damage_taken(points, dice.number, ability.natures, target)
    return points // 2 if saved else points


def prospect(ability: Ability, target: Stance, casting: Casting, book: Rulebook, is_ally: bool = False) -> Prospect:
    """Of all its parts together. An attack throw that it may need is taken to hit."""
    parts = [part for part in ability.parts if part is ability or reaches(part, is_ally, target is casting.caster)]
    found = [_prospect_of_part(part, target, casting, book) for part in parts]
    open_to = [each for each in found if not each.immune]
    chances = [each.chance for each in found if each.chance is not None]
    resistance = magic_resistance(ability, target, casting, book)
    unresisted = sum(face < resistance.value for face in _D20) / len(_D20) if resistance else 1
    return Prospect(
        immune=found[0].immune if found and not open_to else "",
        save=next((each.save for each in open_to if each.save), None),
        mean_damage=unresisted * sum(each.mean_damage for each in open_to),
        chance=unresisted * max(chances) if chances else None,
    )


def reaches(part: Ability, is_ally: bool, is_caster: bool) -> bool:
    """Whether a further part of an ability is meant for one of its targets."""
    return {"allies": is_ally, "enemies": not is_ally, "self": is_caster}.get(part.aim, True)


def _prospect_of_part(part: Ability, target: Stance, casting: Casting, book: Rulebook) -> Prospect:
    has_a_hold = part.leaves_a_condition or part.inflicts in (DEATH, DRAIN)
    if why := immunity(part, target, casting):
        return Prospect(why, None, 0.0, 0.0 if has_a_hold else None)
    save = save_against(part, target, casting)
    saves = sum(book.rulings.makes(face, save.value) for face in _D20) / len(_D20) if save else 0.0
    taken = 1.0
    if part.pool and uses_pool(part, casting):
        taken = chance_of(part.pool.at(casting.level), ceil(casting.pool_spent + cost_in_pool(part, target.profile)))
    if part.most and casting.targets > 1:
        taken *= chance_of(part.most.at(casting.level), casting.place + 1)
    after_saving = _mean_harm(part, target, casting, saved=True)
    if part.on_a_save:
        after_saving += _mean_harm(part.passed_to(part.on_a_save), target, casting, saved=False)
    mean = saves * after_saving + (1 - saves) * _mean_harm(part, target, casting, saved=False)
    return Prospect("", save, taken * mean, taken * (1 - saves) if has_a_hold else None)


def _mean_harm(part: Ability, target: Stance, casting: Casting, *, saved: bool) -> float:
    if (dice := damage_dice(part, casting)) is None:
        return 0.0
    shots = 1.0
    if part.times:
        shots = expected(part.times.at(casting.level), lambda many: len(range(casting.place, many, casting.targets)))
    return shots * expected(dice, lambda rolled: harm(part, rolled, dice, target, saved))
