"""Turning a character into a monster. The form is a condition, so the old self returns when it ends."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.marks import store
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.conditions import wear_off
from acks_desktop.campaign.people.roster.kit import stored_effects
from acks_desktop.campaign.people.transformations.forms import form_of
from acks_desktop.campaign.records.overrides.actions import clear_override
from acks_desktop.campaign.records.overrides.queries import overrides_of
from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary import statistics
from acks_desktop.rules.combat.forms import TRANSFORMED, effects_of_transformation, grown
from acks_desktop.rules.combat.profile import Mark
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.roster import Character, Condition


def _change_of(tx: Tx, character_id: int) -> Condition:
    if change := tx.first(Condition, character_id=character_id, key=TRANSFORMED):
        return change
    raise Refusal(f"{tx.get(Character, character_id).name} has not been transformed.")


def _put_on_sheet(tx: Tx, character: Character, change: Condition, points: int, keeps_spells: bool) -> None:
    """The judge's overrides of the old body's figures are set aside."""
    monster = bestiary(tx)[change.ability["form"]]
    monster = grown(monster, change.number, monster.hit_dice.stars)
    effects = effects_of_transformation(monster, points, keeps_spells, tx.book)
    link = Link(Subject.CHARACTER, character.id)
    judged = overrides_of(tx, link)
    set_aside = {each.target: list(judged[each.target]) for each in effects if each.target in judged}
    for key in set_aside:
        clear_override(tx, link, key)
    powers = "".join(f" {each.name}." for each in monster.specials)
    change.displaced = change.displaced | {"overrides": set_aside | change.displaced["overrides"]}
    change.effects = stored_effects(effects)
    change.note = f"{statistics.stat_line(monster, tx.book).rpartition('; SV')[0]}.{powers} Class powers are lost."
    if keeps_spells:
        _keep_up_spells(tx, character, change.number)


def transform(
    tx: Tx, character_id: int, monster: str, keeps_spells: bool = False, keeps_alignment: bool = False
) -> None:
    """The Hit Dice are the monster's, or the character's level if that is more. Hit points are rolled anew."""
    character = tx.get(Character, character_id)
    key = bestiary(tx).key_of(monster, "monster")
    form = bestiary(tx)[key]
    link = Link(Subject.CHARACTER, character_id)
    if keeps_spells and not tx.book.classes[character.class_key].magic:
        raise Refusal(f"{character.name} has no spells to keep.", field="keeps_spells")
    displaced = {"alignment": character.alignment, "overrides": {}}
    if earlier := tx.first(Condition, character_id=character_id, key=TRANSFORMED):
        displaced = dict(earlier.displaced)
        tx.delete(earlier)
    dice = max(form.hit_dice.dice, character.level, 1)
    rolled = form.hit_dice.points if dice == form.hit_dice.dice else _dice(tx, dice)
    points = max(1, tx.roll_freely(rolled, f"Hit points for {character.name}", link))
    ability = Ability(form=key, form_has_powers=True)
    mark = Mark(TRANSFORMED, f"Transformed: {form.name}", "condition", number=dice, ability=ability)
    change = tx.get(Condition, store(tx, mark, character_id=character_id, displaced=displaced))
    character.alignment = character.alignment if keeps_alignment else form.alignment
    character.damage = min(character.damage, points - 1)
    _put_on_sheet(tx, character, change, points, keeps_spells)
    tx.note("roster", f"{character.name} was transformed: {form.name.lower()}, of {dice} Hit Dice", link)


def _dice(tx: Tx, number: int) -> Expression:
    return parse_dice(f"{number}d{tx.book.further.transformation.hit_die}")


def _keep_up_spells(tx: Tx, character: Character, hit_dice: int) -> None:
    level = min(hit_dice, tx.book.classes[character.class_key].top_level)
    if level > character.level:
        xp = character.xp
        warned = list(tx.outcome.warnings)
        edit_character(tx, character.id, level=level)
        character.xp = xp
        tx.outcome.warnings[:] = warned


def gain_hit_die(tx: Tx, character_id: int, real: Sequence[int] = ()) -> None:
    change = _change_of(tx, character_id)
    character = tx.get(Character, character_id)
    form = form_of(tx, change)
    if character.xp < form.next_xp.value:
        tx.warn(f"{character.name} needs {figure(form.next_xp.value)} XP for that Hit Die (Transformations).")
    link = Link(Subject.CHARACTER, character_id)
    points = sum(each.get("becomes", 0) for each in change.effects if each["target"] == "hp")
    points += tx.roll_freely(_dice(tx, 1), f"A Hit Die for {character.name}", link, real)
    change.number += 1
    _put_on_sheet(tx, character, change, points, form.keeps_spells)
    tx.note("roster", f"{character.name} now has {change.number} Hit Dice", link)


def restore_form(tx: Tx, character_id: int) -> None:
    wear_off(tx, _change_of(tx, character_id))
    name = tx.get(Character, character_id).name
    tx.note("roster", f"{name} is no longer transformed", Link(Subject.CHARACTER, character_id))
