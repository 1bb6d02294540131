"""One dragon in particular: its alignment, speech, spells and special abilities, and the family that it is met with."""

from dataclasses import replace
from typing import get_args

from acks_desktop.core.dice import Cup
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.bestiary import (
    Alignment,
    Attack,
    DragonAbility,
    DragonKind,
    Monster,
    Special,
    Spellcasting,
)
from acks_desktop.rules.tables.dragon_blocks import breath, claws_and_bite


def _spells(per_day: tuple[int, ...], level: int, cup: Cup, book: Rulebook) -> Spellcasting:
    lists = zip(book.spell_tables.lists["arcane"], per_day, strict=False)
    known = {
        book.spells[key].name: spell_level
        for spell_level, (listed, number) in enumerate(lists, 1)
        for key in cup.sample(listed, number)
    }
    return Spellcasting(level=level, slots=per_day, known=known)


def _speech(casts: Spellcasting) -> Special:
    spells = f"{'/'.join(map(str, casts.slots))} a day: {', '.join(casts.known)}"
    return Special(name="Spells", text=f"It speaks Common, Draconic and one more, and casts {spells}.")


def _special(ability: DragonAbility, kind: DragonKind, dice: int, book: Rulebook) -> Special:
    special = Special(**{name: getattr(ability, name) for name in Special.model_fields})
    if ability.bites_on_a_save and ability.save:
        _, bite = claws_and_bite(dice, book.dragons)
        more = parse_amount("+".join([str(bite.damage)] * ability.bites_on_a_save))
        special = special.but(on_a_save=Ability(damage=more))
    return special.but(nature=kind.nature) if ability.is_elemental else special


def _routine(dice: int, abilities: list[DragonAbility], book: Rulebook) -> tuple[Attack, ...]:
    attacks = {attack.name: attack for attack in claws_and_bite(dice, book.dragons)}
    for ability in abilities:
        if ability.extra_attack:
            name, like, times = ability.extra_attack
            attacks[name] = Attack(name=name, damage=attacks[like].damage, times=times)
        if ability.dives:
            attacks["claw"] = attacks["claw"].model_copy(update={"charge": True})
    return tuple(attacks.values())


def roll_dragon(dragon: Monster, alignment: Alignment, cup: Cup, book: Rulebook) -> Monster:
    """Speech is one more special ability for XP, except at the ages that always have it. It casts by its Hit Dice."""
    assert dragon.dragon
    rules = book.dragons
    kind = rules.kinds[dragon.dragon[0]]
    age = rules.ages[dragon.dragon[1]]
    speaks = cup.roll(100) <= age.speech
    allowed = [each for each in rules.abilities if each.only in ("", alignment, "caster" if speaks else "")]
    abilities = cup.sample(allowed, age.abilities)
    hit_dice = replace(
        dragon.hit_dice,
        dice=dragon.hit_dice.dice + sum(each.more_dice for each in abilities),
        stars=dragon.hit_dice.stars + (speaks and age.speech < 100),
    )
    specials = [breath(kind, hit_dice.dice, rules)]
    casts = _spells(age.spells, hit_dice.dice, cup, book) if speaks else None
    if casts:
        specials.append(_speech(casts))
    specials += [_special(each, kind, hit_dice.dice, book) for each in abilities]
    slower = sum(each.slows for each in abilities)
    return dragon.but(
        alignment=alignment,
        hit_dice=hit_dice,
        ac=dragon.ac + (age.gem_armor if any(each.gem_armor for each in abilities) else 0),
        movement={mode: feet - slower for mode, feet in dragon.movement.items()},
        routines=(_routine(hit_dice.dice, abilities, book),),
        specials=tuple(specials),
        casts=casts,
        harmed_by="magic" if any(each.invulnerable for each in abilities) else "",
        xp=experience_value(hit_dice, book).value,
        printed_xp=None,
    )


def roll_dragons(dragon: Monster, number: int, cup: Cup, book: Rulebook) -> list[Monster]:
    """One or two are of the age asked for. More are a grown pair and their young."""
    assert dragon.dragon
    kind, age = dragon.dragon
    ages = [age] * number
    rules = book.dragons
    if number > 2:
        grown = rules.ages[age].grown
        other = cup.choose([key for key, each in rules.ages.items() if each.grown != grown])
        ages = [age if grown else other] * 2 + [other if grown else age] * (number - 2)
    alignment = rules.kinds[kind].alignment or cup.choose(get_args(Alignment))
    return [roll_dragon(book.monsters[f"dragon_{kind}_{each}"], alignment, cup, book) for each in ages]
