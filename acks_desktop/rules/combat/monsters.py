"""A stat block, as a fight sees it."""

from dataclasses import replace

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import attack_throw, monster_saves
from acks_desktop.rules.combat.profile import Profile, Routine, Strike
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.amounts import parse_duration
from acks_desktop.rules.tables.bestiary import Attack, Monster, Special
from acks_desktop.rules.tables.effects import Effect

_CONDITIONS = {"blindness": "blinded"}  # where a fight has another key for what a monster inflicts


def _in_play(special: Special) -> Special:
    return special.but(
        magic=special.magic or special.save == "spells",
        inflicts=_CONDITIONS.get(special.inflicts, special.inflicts),
        lasts=parse_duration(f"{special.rounds} rounds") if special.rounds else special.lasts,
    )


def _routine(attacks: tuple[Attack, ...], monster: Monster, throw: Line) -> Routine:
    specials = {special.name: _in_play(special) for special in monster.specials}
    strikes = [
        Strike(
            attack.name,
            tally("Attack", [throw, Line(attack.name, -attack.bonus)], Unit.THROW, rule=throw.rule),
            attack.damage,
            missile=attack.missile,
            charges=attack.charge,
            special=specials.get(attack.special),
            rolled=Line("Dice", 0, word=str(attack.damage)),
        )
        for attack in attacks
        for _ in range(attack.times)
    ]
    name = ", ".join(each.name + (f" × {each.times}" if each.times > 1 else "") for each in attacks)
    return Routine(name[:1].upper() + name[1:], tuple(strikes))


def _shooting(monster: Monster) -> list[tuple[Attack, ...]]:
    """Whatever fights with a weapon may have one to shoot or throw."""
    attacks = [attack for routine in monster.routines for attack in routine]
    armed = next((each for each in attacks if each.weapon), None)
    if armed is None or any(each.missile for each in attacks):
        return []
    return [(armed.model_copy(update={"name": "missile weapon", "missile": True, "times": 1}),)]


def monster_profile(monster: Monster, book: Rulebook) -> Profile:
    """It cleaves by its whole Hit Dice (ruling F7). Unlisted undead are turned as those of like HD (ruling C20)."""
    throw = attack_throw(monster.hit_dice, book)
    dice = monster.hit_dice
    whole = dice.dice - (dice.dice == 1 and dice.bonus < 0)
    by_hit_dice = step_at(book.combat.turning.rows, dice.dice) if "undead" in monster.types else ""
    casts = any(each.name == "Spells" for each in monster.specials)
    types = list(monster.types)
    if casts:
        types.append("caster")
    if monster.regenerates:
        types.append("regenerator")
    return Profile(
        kind="monster",
        about=f"{monster.name}, {dice} HD",
        ac=Line("Armor Class", monster.ac, Unit.PLAIN, monster.name, "Monster Listings"),
        routines=(
            *(_routine(attacks, monster, throw) for attacks in (*monster.routines, *_shooting(monster))),
            *(Routine(each.name, special=_in_play(each)) for each in monster.specials if each.action),
        ),
        saves=monster_saves(monster, book),
        key=monster.key,
        types=tuple(types),
        alignment=monster.alignment,
        initiative=monster.initiative,
        cleaves=whole,
        hit_dice=dice.dice,
        hit_dice_bonus=dice.bonus,
        attack=throw,
        morale=monster.morale,
        xp=monster.xp,
        abilities=dice.stars,
        speed=max(monster.movement.values(), default=0) // book.characters.load.combat_divisor,
        runs_for=book.combat.monsters_run,
        swims="swim" in monster.movement,
        harmed_by=monster.harmed_by,
        regenerates=monster.regenerates,
        turn_as=monster.turn_as or by_hit_dice,
        notes=tuple(f"{each.name}: {each.text}" for each in monster.specials),
    )


def effects_of_form(monster: Monster) -> tuple[Effect, ...]:
    """What a sheet shows of a borrowed body."""
    feet = monster.movement.get("land", max(monster.movement.values(), default=0))
    return Effect(target="ac", becomes=monster.ac), Effect(target="movement", becomes=feet)


def in_the_form_of(monster: Monster, own: Profile, has_powers: bool, book: Rulebook) -> Profile:
    """It keeps its hit points and its saves (Polymorph Self, Polymorph Other)."""
    form = monster_profile(monster if has_powers else monster.but(specials=()), book)
    taken = ["ac", "routines", "speed", "swims", "shield"]
    if has_powers:
        taken += ["key", "types", "alignment", "harmed_by", "regenerates", "turn_as", "notes", "traits"]
    return replace(
        own, about=f"{own.about}, as {monster.name.lower()}", **{name: getattr(form, name) for name in taken}
    )
