"""The talents that a character has, and what each does."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.magic import ways_to_cast
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.talents import Talent, Way


class HeldTalent(NamedTuple):
    talent: Talent
    source: str  # the name of its proficiency or power
    summary: str
    ranks: int
    level: int

    @property
    def times(self) -> int:
        """That it can be used within its limit."""
        return {"once": 1, "rank": self.ranks, "level": max(1, self.level)}[self.talent.times]


class Means(NamedTuple):
    ability: Ability
    herb: str = ""


def talents_of(who: Influences) -> Iterator[HeldTalent]:
    level = who.build.level
    for power in () if who.forbidden else who.powers:
        yield from (HeldTalent(each, power.name, power.summary, 1, level) for each in power.talents)
    for _, listed, held in who.proficiencies():
        ranks = min(held, listed.most_ranks or held)
        for each in listed.talents:
            if each.ranks in (None, ranks):
                yield HeldTalent(each, listed.name, listed.summary, ranks, level)


def means_of(talent: Talent, carried: Collection[str], book: Rulebook) -> dict[str, Means]:
    """By name. A way that a carried herb helps is offered both with it and without."""
    found = {}
    for way in talent.ways:
        for name, ability in _abilities(talent, way, book).items():
            found[name] = Means(ability)
            if way.herb in carried:
                herb = book.equipment[way.herb].name.lower()
                found[f"{name}, with {herb} (+{talent.herb_bonus})"] = Means(ability.but(), way.herb)
    return found


def _abilities(talent: Talent, way: Way, book: Rulebook) -> dict[str, Ability]:
    own = {talent.name: way.does.but(name=talent.name)} if way.does else ways_to_cast(book.spells[way.spell], False)
    found = {}
    for name, listed in own.items():
        ability = listed.but(affects=way.affects or listed.affects)
        if talent.is_mundane:
            ability = ability.but(magic=False, is_mundane=True, also=(), cancels=())
        if way.while_kept_up:
            ability = ability.but(concentration=True, lasts=None)
        found[way.name or name] = ability
    return found
