"""Characters who have become monsters."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.explain import Line
from acks_desktop.rules.combat.forms import TRANSFORMED, grown
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.transformations import xp_for_hit_dice
from acks_desktop.store.tables.roster import Character, Condition


class MonsterForm(NamedTuple):
    id: int  # the character's
    name: str
    xp: int
    monster: Monster  # at the character's own Hit Dice
    keeps_spells: bool
    next_xp: Line


@marks_house_rules
def form_of(view: View, change: Condition) -> MonsterForm:
    character = view.get(Character, change.character_id or 0)
    rules = view.book.further.transformation
    monster = bestiary(view)[change.ability["form"]]
    magic = view.book.classes[character.class_key].magic
    keeps_spells = not any(each["target"] == "no.spells" for each in change.effects)
    abilities = monster.hit_dice.stars + (rules.casting[magic.kind] if magic and keeps_spells else 0)
    return MonsterForm(
        id=character.id,
        name=character.name,
        xp=character.xp,
        monster=grown(monster, change.number, abilities),
        keeps_spells=keeps_spells,
        next_xp=xp_for_hit_dice(change.number + 1, abilities, rules),
    )


@marks_house_rules
def forms(view: View) -> list[MonsterForm]:
    """A house rule may have taken a monster out of the book, which leaves only its figures on the sheet."""
    changes = view.all(Condition, key=TRANSFORMED)
    return [form_of(view, each) for each in changes if bestiary(view).get(each.ability["form"])]


@marks_house_rules
def form_taken(view: View, character_id: int) -> MonsterForm | None:
    change = view.first(Condition, character_id=character_id, key=TRANSFORMED)
    return form_of(view, change) if change and bestiary(view).get(change.ability["form"]) else None


def notices(view: View) -> list[Notice]:
    ready = (each for each in forms(view) if each.xp >= each.next_xp.value)
    return [
        Notice(f"{each.name} has the XP for another Hit Die.", Link(Subject.TRANSFORMATIONS, each.id)) for each in ready
    ]
