"""A borrowed body: one that a spell lends, or one into which a character is transformed."""

from collections import Counter
from dataclasses import replace

from acks_desktop.core.names import capitalized
from acks_desktop.rules.bestiary.statistics import attack_throw, monster_saves
from acks_desktop.rules.combat.monsters import effects_of_form, in_the_form_of, monster_profile
from acks_desktop.rules.combat.profile import Mark, Profile
from acks_desktop.rules.roster.combat import Attack
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.monster_notation import parse_hit_dice

TRANSFORMED = "transformed"  # the key of a condition whose number is its bearer's Hit Dice


def grown(monster: Monster, hit_dice: int, abilities: int) -> Monster:
    gained = hit_dice - monster.hit_dice.dice
    dice = parse_hit_dice(f"{hit_dice}{'*' * abilities}") if gained else replace(monster.hit_dice, stars=abilities)
    return monster.but(hit_dice=dice, save_level=monster.save_level + gained)


def effects_of_transformation(monster: Monster, points: int, keeps_spells: bool, book: Rulebook) -> list[Effect]:
    """Unlike a polymorph, it brings its own hit points, attack throw and saves (Transformations)."""
    effects = [
        *effects_of_form(monster),
        Effect(target="hp", becomes=points),
        Effect(target="attack", becomes=attack_throw(monster.hit_dice, book).value),
        *(Effect(target=f"save.{key}", becomes=line.value) for key, line in monster_saves(monster, book).items()),
    ]
    if not keeps_spells:
        effects.append(Effect(target="no.spells", amount=1))
    if monster.regenerates:
        effects.append(Effect(target="regenerates", amount=monster.regenerates))
    if "undead" in monster.types:
        effects.append(Effect(target="no.aging", amount=1))
    return effects


def in_form(monster: Monster, mark: Mark, own: Profile, book: Rulebook) -> Profile:
    """One who is transformed keeps its gear, and loses its class powers. Its sheet already has the form's figures."""
    assert mark.ability
    if mark.key != TRANSFORMED:
        return in_the_form_of(monster, own, mark.ability.form_has_powers, book)
    monster = grown(monster, mark.number, monster.hit_dice.stars)
    form = in_the_form_of(monster, own, True, book)
    casts = not any(each.target == "no.spells" for each in mark.effects)
    return replace(
        form,
        ac=own.ac,
        alignment=own.alignment,
        routines=(*form.routines, *own.routines),
        types=(*form.types, "caster") if casts else form.types,
        traits=(*form.traits, *own.traits),
        hit_dice=mark.number,
        cleaves=monster_profile(monster, book).cleaves,
        turner=None,
        backstab=0,
    )


def natural_attacks(form: Profile, own: Profile) -> list[Attack]:
    """As rows of a sheet."""
    rows = []
    for routine in (each for each in form.routines if each not in own.routines):
        times = Counter(strike.name for strike in routine.strikes)
        for name, strike in {strike.name: strike for strike in routine.strikes}.items():
            row = Attack(
                weapon=capitalized(name),
                use=f"{times[name]} a round",
                throw=strike.throw,
                dice=strike.dice,
                bonus=strike.bonus,
                notes=(strike.special.name.lower(),) if strike.special else (),
            )
            if row not in rows:
                rows.append(row)
    return rows
