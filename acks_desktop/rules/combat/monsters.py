"""A stat block, as a fight sees it."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import attack_throw, monster_saves
from acks_desktop.rules.combat.profile import Hazard, Profile, Routine, Strike
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Attack, Monster, Special

_CONDITIONS = {"blindness": "blinded"}  # where a fight has another key for what a monster inflicts


def _hazard(special: Special) -> Hazard:
    return Hazard(
        name=special.name,
        save=special.save,
        modifier=special.save_bonus,
        magic=special.save == "spells",
        damage=special.damage,
        half=special.half,
        inflicts=_CONDITIONS.get(special.inflicts, special.inflicts),
        rounds=special.rounds,
        levels=special.levels,
        ongoing=special.ongoing,
        on_roll=special.on_roll,
        uses=special.uses,
        spares=special.spares,
        text=special.text,
    )


def _routine(attacks: tuple[Attack, ...], monster: Monster, throw: Line) -> Routine:
    specials = {special.name: _hazard(special) for special in monster.specials}
    strikes = [
        Strike(
            attack.name,
            tally("Attack", [throw, Line(attack.name, -attack.bonus)], Unit.THROW, rule=throw.rule),
            attack.damage,
            missile=attack.missile,
            charges=attack.charge,
            hazard=specials.get(attack.special),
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
            *(Routine(each.name, hazard=_hazard(each)) for each in monster.specials if each.action),
        ),
        saves=monster_saves(monster, book),
        key=monster.key,
        types=tuple(types),
        alignment=monster.alignment,
        initiative=monster.initiative,
        cleaves=whole,
        hit_dice=dice.dice,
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
