"""Turning a character into a monster. Its statistics go on the sheet as overrides, so the old self can return."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.transformations.forms import form_of
from acks_desktop.campaign.records.overrides.actions import clear_override
from acks_desktop.campaign.records.overrides.queries import overrides_of
from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary import statistics
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character, Condition
from acks_desktop.store.tables.transformations import Transformation

_REASON = "Transformed: "
_KEY = "transformed"


def _change_of(tx: Tx, character_id: int) -> Transformation:
    if change := tx.first(Transformation, character_id=character_id):
        return change
    raise Refusal(f"{tx.get(Character, character_id).name} has not been transformed.")


def _strip(tx: Tx, character_id: int) -> None:
    overrides = tx.all(Override, subject="character", subject_id=character_id)
    tx.delete(*(each for each in overrides if each.reason.startswith(_REASON)))
    tx.delete(*tx.all(Condition, character_id=character_id, key=_KEY))


def _put_on_sheet(tx: Tx, change: Transformation) -> None:
    monster = form_of(tx, change).monster
    who = change.character_id
    numbers = {f"save.{key}": line.value for key, line in statistics.monster_saves(monster, tx.book).items()}
    numbers |= {
        "hp": change.points,
        "ac": monster.ac,
        "attack": statistics.attack_throw(monster.hit_dice, tx.book).value,
    }
    numbers["movement"] = monster.movement.get("land", max(monster.movement.values(), default=0))
    _strip(tx, who)
    judged = overrides_of(tx, Link(Subject.CHARACTER, who))
    change.old_overrides = {key: list(judged[key]) for key in numbers if key in judged} | change.old_overrides
    for key, value in numbers.items():
        clear_override(tx, Link(Subject.CHARACTER, who), key)
        tx.add(Override(subject="character", subject_id=who, key=key, value=value, reason=f"{_REASON}{monster.name}"))
    powers = "".join(f" {each.name}." for each in monster.specials)
    tx.add(
        Condition(
            character_id=who,
            name=f"{_REASON}{monster.name}",
            key=_KEY,
            effects=[] if change.keeps_spells else [{"target": "no.spells", "amount": 1}],
            note=f"{statistics.stat_line(monster, tx.book).rpartition('; SV')[0]}.{powers} Class powers are lost.",
        )
    )


def transform(
    tx: Tx, character_id: int, monster: str, keeps_spells: bool = False, keeps_alignment: bool = False
) -> None:
    """The Hit Dice are the monster's, or the character's level if that is more. Hit points are rolled anew."""
    character = tx.get(Character, character_id)
    monsters = bestiary(tx)
    form = monsters[monsters.key_of(monster, "monster")]
    link = Link(Subject.CHARACTER, character_id)
    if keeps_spells and not tx.book.classes[character.class_key].magic:
        raise Refusal(f"{character.name} has no spells to keep.", field="keeps_spells")
    earlier = tx.first(Transformation, character_id=character_id)
    old_alignment = earlier.old_alignment if earlier else character.alignment
    old_overrides = dict(earlier.old_overrides) if earlier else {}
    if earlier:
        tx.delete(earlier)
    dice = max(form.hit_dice.dice, character.level, 1)
    points = form.hit_dice.points if dice == form.hit_dice.dice else _dice(tx, dice)
    change = Transformation(
        character_id=character_id,
        monster=form.model_dump(mode="json"),
        hit_dice=dice,
        points=max(1, tx.roll_freely(points, f"Hit points for {character.name}", link)),
        keeps_spells=keeps_spells,
        old_alignment=old_alignment,
        old_overrides=old_overrides,
    )
    character.alignment = character.alignment if keeps_alignment else form.alignment
    character.damage = min(character.damage, change.points - 1)
    _put_on_sheet(tx, tx.add(change))
    _keep_up_spells(tx, character, change)
    tx.note("roster", f"{character.name} was transformed: {form.name.lower()}, of {dice} Hit Dice", link)


def _dice(tx: Tx, number: int) -> Expression:
    return parse_dice(f"{number}d{tx.book.further.transformation.hit_die}")


def _keep_up_spells(tx: Tx, character: Character, change: Transformation) -> None:
    level = min(change.hit_dice, tx.book.classes[character.class_key].top_level)
    if change.keeps_spells and level > character.level:
        xp = character.xp
        warned = list(tx.outcome.warnings)
        edit_character(tx, character.id, level=level)
        character.xp = xp
        tx.outcome.warnings[:] = warned


def gain_hit_die(tx: Tx, character_id: int, real: Sequence[int] = ()) -> None:
    change = _change_of(tx, character_id)
    character = tx.get(Character, character_id)
    if character.xp < (needed := form_of(tx, change).next_xp.value):
        tx.warn(f"{character.name} needs {figure(needed)} XP for that Hit Die (Transformations).")
    link = Link(Subject.CHARACTER, character_id)
    change.points += tx.roll_freely(_dice(tx, 1), f"A Hit Die for {character.name}", link, real)
    change.hit_dice += 1
    _put_on_sheet(tx, change)
    _keep_up_spells(tx, character, change)
    tx.note("roster", f"{character.name} now has {change.hit_dice} Hit Dice", link)


def restore_form(tx: Tx, character_id: int) -> None:
    """With the old alignment, and the judge's overrides. Wounds that the old form could not bear leave 1 hit point."""
    change = _change_of(tx, character_id)
    character = tx.get(Character, character_id)
    link = Link(Subject.CHARACTER, character_id)
    was_standing = character.damage < change.points
    _strip(tx, character_id)
    for key, (value, reason) in (change.old_overrides | overrides_of(tx, link)).items():
        clear_override(tx, link, key)
        tx.add(Override(subject="character", subject_id=character_id, key=key, value=value, reason=reason))
    character.alignment = change.old_alignment
    if was_standing:
        character.damage = max(0, min(character.damage, statistics_of(tx, character).hp.value - 1))
    tx.delete(change)
    tx.note("roster", f"{character.name} is no longer transformed", link)
