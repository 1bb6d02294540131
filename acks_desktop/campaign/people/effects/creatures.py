"""Someone who can use an ability or meet one: a character anywhere, or anything that is in a fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.marks import marks_on
from acks_desktop.campaign.people.roster.builds import load_influences
from acks_desktop.core.explain import Line
from acks_desktop.rules.combat.conjured import conjured
from acks_desktop.rules.combat.forms import in_form
from acks_desktop.rules.combat.people import person_profile
from acks_desktop.rules.combat.profile import Mark, Profile, Stance, stance_of
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.roster import Character

L = TypeVar("L", bound=Line | None)


class Creature:
    """Out of a fight it is a character, and has the character's id."""

    def __init__(self, view: View, own: Profile, character: Character | None, marks: list[Mark]) -> None:
        self.book = view.book
        self.character = character
        self.id = character.id if character else 0
        self.name = character.name if character else ""
        self.update(view, own, marks)

    def update(self, view: View, own: Profile, marks: list[Mark]) -> None:
        """`own` is its profile in its own form."""
        self.own = self.profile = own
        self.marks = marks
        self._stance: Stance | None = None
        for mark in marks:
            if mark.ability and (mark.ability.form or mark.ability.weapon):
                self.profile = _altered(view, self.profile, mark, mark.ability)

    @property
    def side(self) -> str:
        return "party"

    @property
    def most(self) -> int:
        return self.profile.hp

    @property
    def hp(self) -> int:
        assert self.character
        return self.most - self.character.damage

    @property
    def out(self) -> str:
        """Why it can take no part, or nothing."""
        if self.character and (self.character.dead or self.hp <= 0):
            return "dead" if self.character.dead else "down"
        return ""

    @property
    def is_dead(self) -> bool:
        return self.out in ("dead", "destroyed")

    @property
    def stance(self) -> Stance:
        self._stance = self._stance or self._take_stance(self.book)
        return self._stance

    def stance_under(self, book: Rulebook) -> Stance:
        return self.stance if book is self.book else self._take_stance(book)

    def explain(self, figure: Callable[[Stance], L]) -> L:
        """With the house rules of its conditions marked."""
        return with_marks(lambda book: figure(self.stance_under(book)), self.book)

    def _take_stance(self, book: Rulebook) -> Stance:
        return stance_of(self.profile, self.marks, 0, book)

    def mark(self, key: str) -> Mark | None:
        return next((each for each in self.marks if each.key == key), None)


def _altered(view: View, profile: Profile, mark: Mark, ability: Ability) -> Profile:
    if monster := ability.form and bestiary(view).get(ability.form):
        profile = in_form(monster, mark, profile, view.book)
    if ability.weapon:
        weapon = conjured(mark.name, ability.weapon, mark.caster_level or 0, profile)
        profile = replace(profile, routines=(*profile.routines, weapon))
    return profile


@lru_cache(200)
def _profile(who: Influences, alignment: str) -> Profile:
    return with_marks(partial(person_profile, who.build, alignment), who.book)


def profiles_of(view: View, people: Sequence[Character]) -> dict[int, Profile]:
    influences = load_influences(view, people)
    return {who.id: _profile(influences[who.id], who.alignment) for who in people}


def creatures_of(view: View, people: Sequence[Character]) -> list[Creature]:
    profiles = profiles_of(view, people)
    marks = marks_on(view, "character_id", profiles)
    return [Creature(view, profiles[who.id], who, marks[who.id]) for who in people]


def companions(view: View, who: Character) -> list[Character]:
    """Its party, or itself alone."""
    return view.all(Character, party_id=who.party_id) if who.party_id else [who]
