"""What an ability ends or undoes: conditions, other magic, years, and death."""

from collections.abc import Sequence

from acks_desktop.campaign.people.effects.laying import put_off
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.health.actions import restore
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import roll_rounds, rounds_in
from acks_desktop.rules.combat.profile import Mark, combat_conditions
from acks_desktop.rules.tables.abilities import DEATH, Ability

SLAIN_BY_POISON = "slain_by_poison"
_BODILY = ("wound", "dying", "rest", "disease", "poison")


def _named(who: C, words: Sequence[str]) -> list[Mark]:
    """Each word is a key, a kind or a nature. A curse that looks like a disease does not yield to a cure for one."""
    return [
        mark
        for mark in who.marks
        if not {mark.key, mark.kind, *(mark.ability.nature if mark.ability else ())}.isdisjoint(words)
        and not (mark.kind == "curse" and "disease" in words and "curse" not in words)
    ]


def _end(scene: Scene[C], who: C, marks: Sequence[Mark]) -> None:
    if marks:
        scene.say(f"{who.name} is rid of: {', '.join(dict.fromkeys(mark.name.lower() for mark in marks))}.", "good")
        scene.end(who, marks)


def cancel(scene: Scene[C], part: Ability, who: C) -> bool:
    """Gives whether it was spent on ending something."""
    marks = _named(who, part.cancels)
    _end(scene, who, marks)
    return bool(marks)


def cure(scene: Scene[C], part: Ability, who: C, level: int, modifier: int = 0) -> None:
    if part.raises:
        _raise(scene, part, who, level, modifier)
    if part.revives_within and who.is_dead:
        _revive(scene, part, who, level)
    if not part.cures or who.is_dead:
        return
    marks = _named(who, part.cures)
    _end(scene, who, [mark for mark in marks if _gives_way(scene, part, who, mark, level)])
    if not marks and not (part.damage or part.heals or part.revives_within):
        scene.say(f"{who.name} has nothing that it would end.", "miss")


def _gives_way(scene: Scene[C], part: Ability, who: C, mark: Mark, level: int) -> bool:
    if part.save_to_cure:
        save = mark.ability.save if mark.ability and mark.ability.save else "spells"
        needs = who.stance.save(save, True, Line(part.name, part.save_to_cure.roll(level, scene.cup)))
        die = scene.cup.roll(20)
        made = scene.book.rulings.makes(die, needs.value)
        scene.say(f"{who.name} {'saves' if made else 'fails to save'} again ({die} against {needs.text}).")
        return made
    levels_above = (mark.caster_level or 0) - level
    if part.yields_to_higher and levels_above > 0:
        scene.say(f"{mark.name} holds, being the work of a higher caster.", "miss")
        return False
    risk = levels_above * scene.book.combat.dispel_risk_a_level
    if not part.contested or risk <= 0:
        return True
    roll = scene.cup.roll(100)
    scene.say(f"{mark.name} {'gives way' if roll > risk else 'holds'} ({roll}, and it holds on {risk} or less).")
    return roll > risk


def note_death_by_poison(scene: Scene[C], who: C) -> None:
    """Its number is the rounds that it began with, so that its age is known."""
    a_day = rounds_in("day", scene.book)
    name = combat_conditions(scene.book)[SLAIN_BY_POISON].name
    scene.lay(who, Mark(SLAIN_BY_POISON, name, "poison", a_day, number=a_day))


def _revive(scene: Scene[C], part: Ability, who: C, level: int) -> None:
    """What only delays the poison gives back life for only as long as it lasts."""
    assert part.revives_within
    slain = who.mark(SLAIN_BY_POISON)
    limit = roll_rounds(part.revives_within, level, scene.cup, scene.book)
    if slain is None or slain.number - (slain.rounds or 0) > limit:
        scene.say(f"{who.name} was not slain by poison in the last {part.revives_within.shown(level)}.", "miss")
        return
    scene.end(who, [slain])
    scene.revive(who)
    scene.say(f"{who.name} lives again, with 1 hit point.", "good")
    if part.lasts:
        death = Ability(name="Poison", inflicts=DEATH, nature=("poison",))
        put_off(scene, who, death, roll_rounds(part.lasts, level, scene.cup, scene.book), level)


def _raise(scene: Scene[C], part: Ability, who: C, level: int, modifier: int) -> None:
    if part.raises == "restored" and who.character:
        scene.say(restore(scene.tx, who.character.id, max(1, level), part.in_temple, modifier, cup=scene.cup), "note")
        scene.reread(who)
        return
    scene.end(who, _named(who, _BODILY))
    if who.is_dead:
        scene.revive(who)
    scene.heal(who, who.most)


def age(scene: Scene[C], who: C, years: int, *, is_strain: bool) -> None:
    """A strain, such as haste, ages the long-lived by more. Nobody is made younger than an adolescent."""
    if (character := who.character) is None:
        return
    tx = scene.tx
    rules = tx.book.treasure.magic
    year = tx.calendar.days_in_year
    years *= rules.aging[tx.book.classes[character.class_key].race] if years > 0 and is_strain else 1
    if character.born_day is not None:
        youngest = max(character.born_day, tx.today - rules.youngest * year)
        character.born_day = min(character.born_day - years * year, youngest)
    scene.say(f"{who.name} is {count(abs(years), 'year')} {'older' if years > 0 else 'younger'}.")
