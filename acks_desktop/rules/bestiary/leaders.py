"""The stat block of a leader, or of another of a monster's company."""

from dataclasses import replace

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import attack_throw, experience_value
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Companion, Monster, Special, Spellcasting
from acks_desktop.rules.tables.monster_notation import HitDice, plus

_A_MAN = "men_brigand"


def _rearmed(monster: Monster, damage: Expression | None, more: int, bonus: int = 0) -> Monster:
    def changed(old: Expression | None) -> Expression | None:
        return old and plus(damage or old, more)

    routines = tuple(
        tuple(each.model_copy(update={"damage": changed(each.damage), "bonus": each.bonus + bonus}) for each in routine)
        for routine in monster.routines
    )
    return monster.but(routines=routines)


def _of_class(monster: Monster, class_key: str, level: int, book: Rulebook) -> Monster:
    """The bonus on its attacks turns the throw of its Hit Dice into that of its class. Spells are a special ability."""
    kind = book.classes[class_key]
    dice = min(level, book.characters.most_hit_dice)
    later = (level - dice) * kind.hp_a_level_after_dice
    points = plus(parse_dice(f"{dice}d{kind.hit_die}"), later)
    hit_dice = HitDice(level, 0, monster.hit_dice.stars + bool(kind.magic), points)
    more = sum(
        step_at(effect.by_level, level)
        for power in book.powers.classes[class_key].powers
        for effect in power.effects
        if effect.target == "damage"
    )
    bonus = attack_throw(hit_dice, book).value - kind.attack[level - kind.first_level]
    casts = Spellcasting(level=level, like=class_key) if kind.magic and level else None
    armed = _rearmed(monster, None, more, bonus)
    return armed.but(hit_dice=hit_dice, save_class=class_key, save_level=level, casts=casts)


def npc_block(class_key: str, level: int, book: Rulebook, name: str = "") -> Monster:
    """One of a class who is met among monsters, with the weapon and the armor of the class's template."""
    template = book.powers.classes[class_key].template
    kit = [book.equipment[each.item] for each in template.kit if each.item] if template else []
    weapons = (each.weapon.damage for each in kit if each.weapon and each.weapon.melee)
    block = _of_class(_rearmed(book.monsters[_A_MAN], next(weapons, None), 0), class_key, level, book)
    calling = book.classes[class_key].name
    return block.but(
        name=f"{name} ({calling.lower()} {level})" if name else f"{calling} (level {level})",
        summary="",
        ac=sum(each.armor or bool(each.shield) for each in kit),
        xp=experience_value(block.hit_dice, book).value,
        shoots={},
        treasure=(),
        company=(),
    )


def companion_block(companion: Companion, kin: Monster, level: int, cup: Cup, book: Rulebook) -> Monster | None:
    """None for one that does not fight. A leader saves as its kin do, or by its own Hit Dice if that is better."""
    if companion.monster:
        return book.monsters[cup.choose(book.monsters.family(companion.monster))]
    model = next(each for each in kin.company if each.name == companion.like) if companion.like else companion
    hit_dice = model.hit_dice or (HitDice(level) if level else None)
    if not hit_dice:
        return None
    if model.class_key:
        block = _of_class(kin, model.class_key, level, book)
    else:
        saves = max(kin.save_level, hit_dice.dice) if hit_dice.dice > kin.hit_dice.dice else kin.save_level
        block = _rearmed(kin, model.damage, model.damage_bonus).but(hit_dice=hit_dice, save_level=saves)
    if companion.casts:
        spells = Special(name="Spells", text=f"It casts as a {companion.casts} of level {level}.")
        block = block.but(casts=Spellcasting(level=max(1, level), like=companion.casts))
        block = block.but(hit_dice=replace(hit_dice, stars=hit_dice.stars + 1), specials=(*block.specials, spells))
    return block.but(
        name=f"{kin.name} {companion.name}",
        ac=kin.ac if model.ac is None else model.ac,
        xp=experience_value(block.hit_dice, book).value,
        printed_xp=None,
        company=(),
        rallies=companion.morale,
    )
