"""Something that can be used, and where its user stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.surroundings import sinkhole_under
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.creatures import Creature, companions, creatures_of
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.campaign.people.effects.scene import Scene
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.roster import Character


class User(NamedTuple):
    """One of the two. A character who is in a fight acts there, whichever screen asks."""

    character_id: int | None = None
    combatant_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Offer:
    key: str  # the same for as long as it is offered
    name: str
    left: str = ""  # such as "2 left"
    is_spent: bool = False  # a spell with no slot left
    text: str = ""
    ways: Mapping[str, Ability]  # by name, the usual one first. With none, it is for the judge to rule on
    level: int = 0
    reach: str = ""  # its range, as the book words it
    spend: Callable[[Tx], object]
    is_spell: bool = False
    spell_level: int = 1
    verb: str = "uses"
    kind: str = ""  # of the conditions that it leaves, if not the ability's own
    known_as: str = ""
    prelude: str = ""  # what is rolled or done before its ways, in words
    works: Callable[[Scene[Any], Ability, Sequence[Any], Use[Any]], bool] = resolve
    cautions: Callable[[Ability, Sequence[Creature]], list[str]] = lambda ability, targets: []

    @property
    def title(self) -> str:
        return f"{self.name} ({self.left})" if self.left else self.name


@dataclass(frozen=True)
class Situation:
    user: Creature
    present: Sequence[Creature]
    field: Field | None
    sinkhole: str


def combatant_of(view: View, user: User) -> Combatant | None:
    if user.combatant_id:
        return view.get(Combatant, user.combatant_id)
    return view.first(Combatant, character_id=user.character_id)


def situation_of(view: View, user: User) -> Situation:
    if combatant := combatant_of(view, user):
        field = Field(view, combatant.fight_id)
        return Situation(field[combatant.id], field.fighters, field, field.fight.sinkhole)
    character = view.get(Character, user.character_id or 0)
    present = creatures_of(view, companions(view, character))
    own = next(each for each in present if each.id == character.id)
    return Situation(own, present, None, sinkhole_under(view, character.party_id))
