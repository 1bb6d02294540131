"""A character's sheet, as a fight sees it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from acks_desktop.core.dice import parse_dice
from acks_desktop.core.explain import STONE, Line, Unit, tally
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.combat.profile import NO_BONUS, Profile, Routine, Strike, Turner, multiplier
from acks_desktop.rules.roster import combat
from acks_desktop.rules.roster.build import ON_PERSON, Build
from acks_desktop.rules.roster.influences import Influences, weapon_lines
from acks_desktop.rules.roster.load import movement
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.rules.roster.throws import turning
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.monster_notation import parse_hit_dice


def person_profile(build: Build, alignment: str, book: Rulebook) -> Profile:
    who = Influences(build, book)
    rules = book.combat
    moving = movement(who)
    turns = turning(who)
    sometimes = tuple(who.situational())
    ac = combat.armor_class(who)
    level = build.level
    may_backstab = any(line.why == rules.situations.backstab for _, line in sometimes)
    backstab = max((step_at(power.backstab, level) for power in who.powers), default=0) if may_backstab else 0
    casts = bool(who.kind.magic and any(who.kind.magic.spells_per_day[level - 1]))
    weapons = {gear.name for gear in build.gear if gear.is_weapon}
    types = [who.kind.race, build.class_key]
    if casts and who.kind.magic:
        types += ["caster", who.kind.magic.kind]
    return Profile(
        kind="person",
        about=f"{who.kind.name} {level}",
        ac=ac,
        routines=(*_armed(who), *_unarmed(who), *_torch(who)),
        saves=combat.saving_throws(who),
        hp=hit_points(who).value,
        types=tuple(types),
        alignment=alignment,
        shield=combat.shield_bonus(who),
        shield_plus=who.shield.plus if who.shield else 0,
        armor=who.armor_class,
        against_magic=combat.save_against_magic(who).value,
        initiative=combat.initiative(who).value,
        cleaves=combat.cleaves(who).value,
        hit_dice=level,
        attack=combat.attack_throw(who, missile=False),
        scores={name: sum(part.value for part in who.score_parts(name)) for name in who.scores},
        traits=tuple(who.traits()),
        xp=experience_value(parse_hit_dice(f"{level or '1-1'}{'*' if casts or may_backstab else ''}"), book).value,
        speed=moving.combat.value,
        runs_for=who.scores["con"] * rules.rounds_a_con,
        load=moving.load.value // STONE,
        turner=Turner(turns.level, who.total("turning"), turns.verb == "Control", alignment == "lawful")
        if turns
        else None,
        backstab=backstab,
        backstab_shown=multiplier("Backstab", backstab) if backstab else None,
        constitution=who.modifier("con"),
        steed=next((rules.steeds[gear.key] for gear in build.gear if gear.key in rules.steeds), ""),
        saddled=any(gear.key == rules.war_saddle for gear in build.gear),
        ranks=dict(Counter(rank.key for rank in who.ranks.elements())),
        sometimes=tuple(each for each in sometimes if each[1].label not in weapons),
        regenerates=who.total("regenerates"),
        damage_times=who.total("damage_times"),
        is_dying=any(name == row.name for name, _ in build.conditions for row in book.health.mortal.rows.values()),
        conditions=tuple(name for name, _ in build.conditions),
    )


def _armed(who: Influences) -> Iterator[Routine]:
    rules = who.book.combat
    situational = who.situational()
    focuses = {rank.choice for rank in who.ranks if rank.key == "weapon_focus"}
    for attack in sorted(combat.attacks(who), key=lambda each: bool(each.gear and each.gear.key in rules.flasks.keys)):
        gear = attack.gear
        assert gear and gear.listed and gear.listed.weapon
        weapon = gear.listed.weapon
        missile = attack.style == "missile"
        is_flask = gear.key in rules.flasks.keys
        focus = any(gear.key in rules.focus.get(group, ()) for group in focuses)
        shot = attack.use.removeprefix("with ") if missile and attack.use.startswith("with ") else ""
        feet = combat.hurled(who, gear)
        ranges = weapon.ranges or ((feet, feet, feet) if feet else None)
        strike = Strike(
            name=gear.name,
            throw=attack.throw,
            dice=attack.dice,
            bonus=NO_BONUS if is_flask else attack.bonus,
            key=gear.key,
            missile=missile,
            ranges=ranges if missile else None,
            shot=shot,
            charges=weapon.pole and not missile,
            most_cleaves=0 if is_flask else weapon.most_cleaves if missile else None,
            plus=gear.plus,
            magic=gear.plus > 0 or bool(gear.category) or bool(shot),
            sometimes=tuple(each for each in situational if each[1].label == gear.name),
            silver=gear.key in rules.silver_weapons,
            focus=focus or (attack.use == "thrown" and rules.situations.thrown in focuses),
            rolled=attack.rolled,
            nature=weapon.nature,
            maneuvers=weapon.maneuvers,
        )
        by_style = sum(line.value for line in who.lines("initiative", style="pole")) - who.total("initiative")
        own = sum(line.value for line in weapon_lines(gear, "initiative"))
        routine = Routine(
            gear.name if attack.use == "missile" else f"{gear.name}, {attack.use}",
            (strike,),
            initiative=weapon.initiative + own + (by_style if strike.charges and attack.style != "shield" else 0),
            no_shield=attack.style == "two_handed" or bool(weapon.damage_two_handed and not weapon.damage),
        )
        yield routine
        silver = rules.silver_ammunition.get(weapon.ammunition)
        if attack.use == "missile" and any(each.key == silver and each.place in ON_PERSON for each in who.build.gear):
            yield replace(routine, name=f"{routine.name}, silver-tipped", strikes=(replace(strike, silver=True),))


def _unarmed(who: Influences) -> Iterator[Routine]:
    throw = combat.attack_throw(who, missile=False)
    bonus = combat.damage_bonus(who, missile=False)
    for key, blow in who.book.combat.brawling.items():
        sides = max((each.value for each in who.settings(f"die.{key}")), default=0)
        dice = parse_dice(f"1d{sides}") if sides > 1 else blow.damage
        own = tally(throw.label, [*throw.parts, Line(blow.name, -blow.attack)], Unit.THROW, rule="Brawling")
        yield Routine(blow.name, (Strike(blow.name, own, dice, bonus, brawl=True, nature=("bare",)),))


def _torch(who: Influences) -> Iterator[Routine]:
    torch = who.book.combat.torch
    if any(gear.key == torch.key and gear.place in ON_PERSON for gear in who.build.gear):
        throw = combat.attack_throw(who, missile=False)
        bonus = combat.damage_bonus(who, missile=False)
        yield Routine("Torch", (Strike("Torch", throw, torch.damage, bonus, nature=("fire",)),))
