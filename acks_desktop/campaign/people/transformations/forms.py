"""Characters who have become monsters."""

from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.profile import Profile
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import parse_hit_dice
from acks_desktop.rules.transformations import xp_for_hit_dice
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.transformations import Transformation


class MonsterForm(NamedTuple):
    id: int  # the character's
    name: str
    xp: int
    monster: Monster  # at the character's own Hit Dice
    keeps_spells: bool
    next_xp: Line


@marks_house_rules
def form_of(view: View, change: Transformation) -> MonsterForm:
    character = view.get(Character, change.character_id)
    rules = view.book.further.transformation
    monster = Monster.model_validate(change.monster)
    magic = view.book.classes[character.class_key].magic
    abilities = monster.hit_dice.stars + (rules.casting[magic.kind] if magic and change.keeps_spells else 0)
    gained = change.hit_dice - monster.hit_dice.dice
    monster = monster.but(
        hit_dice=parse_hit_dice(f"{change.hit_dice}{'*' * abilities}")
        if gained
        else replace(monster.hit_dice, stars=abilities),
        save_level=monster.save_level + gained,
    )
    next_xp = xp_for_hit_dice(change.hit_dice + 1, abilities, rules)
    return MonsterForm(character.id, character.name, character.xp, monster, change.keeps_spells, next_xp)


@marks_house_rules
def forms(view: View) -> list[MonsterForm]:
    return [form_of(view, each) for each in view.all(Transformation)]


@marks_house_rules
def in_its_form(view: View, change: Transformation, person: Profile) -> Profile:
    """It fights with the monster's attacks and nature, and then with its gear. Its class powers are lost."""
    monster = monster_profile(form_of(view, change).monster, view.book)
    taken = ("about", "hit_dice", "cleaves", "speed", "swims", "harmed_by", "regenerates", "turn_as", "notes")
    types = list(monster.types)
    if change.keeps_spells:
        types.append("caster")
    return replace(
        person,
        routines=(*monster.routines, *person.routines),
        types=tuple(types),
        turner=None,
        backstab=0,
        **{name: getattr(monster, name) for name in taken},
    )


def notices(view: View) -> list[Notice]:
    ready = (each for each in forms(view) if each.xp >= each.next_xp.value)
    return [
        Notice(f"{each.name} has the XP for another Hit Die.", Link(Subject.TRANSFORMATIONS, each.id)) for each in ready
    ]
