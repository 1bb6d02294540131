"""A stat block, as a fight sees it."""

from collections.abc import Iterator
from dataclasses import replace

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.names import capitalized
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import attack_throw, monster_saves
from acks_desktop.rules.combat.profile import Profile, Routine, Strike
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Attack, Monster, Special
from acks_desktop.rules.tables.effects import Effect, Nature
from acks_desktop.rules.tables.monster_notation import plus

_CONDITIONS = {"blindness": "blinded"}  # where a fight has another key for what a monster inflicts


def in_play(special: Special) -> Special:
    return special.but(
        magic=special.magic or special.save == "spells", inflicts=_CONDITIONS.get(special.inflicts, special.inflicts)
    )


def _nature(attack: Attack) -> tuple[Nature, ...]:
    if attack.nature:
        return attack.nature
    if attack.missile:
        return ("plain_missile",) if attack.weapon else ()
    return ("metal", "edged") if attack.weapon else ("bare",)


def _routine(attacks: tuple[Attack, ...], monster: Monster, throw: Line) -> Routine:
    specials = {special.name: in_play(special) for special in monster.specials}
    strikes = [
        Strike(
            attack.name,
            tally("Attack", [throw, Line(attack.name, -attack.bonus)], Unit.THROW, rule=throw.rule),
            attack.damage,
            missile=attack.missile,
            ranges=attack.ranges,
            charges=attack.charge,
            special=specials.get(attack.special),
            rolled=Line("Dice", 0, word=str(attack.damage)),
            nature=_nature(attack),
            listed=attack,
        )
        for attack in attacks
        for _ in range(attack.times)
    ]
    name = ", ".join(each.name + (f" × {each.times}" if each.times > 1 else "") for each in attacks)
    return Routine(capitalized(name), tuple(strikes))


def missile_weapons(monster: Monster, book: Rulebook) -> list[Attack]:
    """Whatever fights with a weapon may have one to shoot or throw. A leader keeps its bonuses with it."""
    attacks = [attack for routine in monster.routines for attack in routine]
    armed = next((each for each in attacks if each.weapon), None)
    if armed is None or any(each.missile for each in attacks):
        return []
    shot = armed.model_copy(update={"missile": True, "times": 1, "nature": ()})
    own_bonus = armed.damage.bonus if armed.damage else 0
    found = []
    for key, bonus in (monster.shoots or {book.combat.usual_missile: 0}).items():
        listed = book.equipment.get(key)
        if listed and listed.weapon and (dice := listed.weapon.damage or listed.weapon.damage_two_handed):
            named = {"name": listed.name.lower(), "damage": plus(dice, max(bonus, own_bonus) if own_bonus else bonus)}
            changes = named if monster.shoots else {"name": "missile weapon"}
            found.append(shot.model_copy(update={**changes, "ranges": listed.weapon.ranges}))
    return found


def _routines(monster: Monster, throw: Line, book: Rulebook) -> Iterator[Routine]:
    """One that has only weapons has its fists too, for when it is disarmed."""
    yield from (_routine(attacks, monster, throw) for attacks in monster.routines)
    yield from (_routine((attack,), monster, throw) for attack in missile_weapons(monster, book))
    in_melee = [routine for routine in monster.routines if routine and not routine[0].missile]
    if in_melee and all(any(each.weapon for each in routine) for routine in in_melee):
        for blow in list(book.combat.brawling.values())[:1]:
            yield Routine(blow.name, (Strike(blow.name, throw, blow.damage, brawl=True, nature=("bare",)),))
    yield from (
        Routine(each.name, special=in_play(each)) for each in monster.specials if each.action and not each.is_free
    )


def monster_profile(monster: Monster, book: Rulebook) -> Profile:
    """It cleaves by its whole Hit Dice (ruling F7). Unlisted undead are turned as those of like HD (ruling C20)."""
    throw = attack_throw(monster.hit_dice, book)
    dice = monster.hit_dice
    whole = dice.dice - (dice.dice == 1 and dice.bonus < 0)
    by_hit_dice = step_at(book.combat.turning.rows, dice.dice) if "undead" in monster.types else ""
    casts = monster.casts or any(each.name == "Spells" for each in monster.specials)
    types = list(monster.types)
    if casts:
        types.append("caster")
    if monster.kin:
        types.append(monster.kin)
    if any("cold" in each.nature for each in monster.specials):
        types.append("cold_user")
    if monster.regenerates:
        types.append("regenerator")
    return Profile(
        kind="monster",
        about=f"{monster.name}, {dice} HD",
        ac=Line("Armor Class", monster.ac, Unit.PLAIN, monster.name, "Monster Listings"),
        routines=tuple(_routines(monster, throw, book)),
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
        flies="fly" in monster.movement,
        traits=tuple((monster.name, effect) for effect in monster.effects),
        resists_magic=monster.resists_magic,
        regenerates=monster.regenerates,
        regenerates_except=monster.regenerates_except,
        when_felled=monster.when_felled,
        hp_a_head=monster.hp_a_head,
        specials=tuple(map(in_play, monster.specials)),
        first_rounds=monster.first_rounds,
        morale_when=monster.morale_when,
        rallies=monster.rallies,
        led=monster.led,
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
    taken = ["ac", "routines", "speed", "swims", "flies", "shield"]
    if has_powers:
        taken += ["key", "types", "alignment", "harmed_by", "regenerates", "turn_as", "notes", "traits"]
        taken += ["specials", "resists_magic", "regenerates_except"]
    return replace(
        own, about=f"{own.about}, as {monster.name.lower()}", **{name: getattr(form, name) for name in taken}
    )
