"""The living members of a party, and what they can do together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import load_influences
from acks_desktop.core.explain import STONE, Line
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.load import Movement, movement, shares_of
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.rules.roster.throws import throws
from acks_desktop.store.tables.roster import Character, Party
from acks_desktop.store.tables.travel import Journey

_movement = lru_cache(200)(movement)  # a delve asks for these twice at each move
_throws = lru_cache(200)(throws)
_hit_points = lru_cache(200)(hit_points)


@dataclass(frozen=True)
class Fellow:
    character: Character
    who: Influences
    is_helpless: bool = False

    @property
    def id(self) -> int:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def is_up(self) -> bool:
        return not self.is_helpless and (not self.character.damage or self.character.damage < self.most_hit_points)

    @property
    def is_lame(self) -> bool:
        usual = max(self.who.book.characters.load.speeds.values())
        slowed = (*self.who.lines("movement"), *self.who.losses("movement", usual))
        return any(each.value < 0 for each in slowed) or bool(self.who.settings("movement.most"))

    @property
    def most_hit_points(self) -> int:
        return _hit_points(self.who).value

    @property
    def movement(self) -> Movement:
        return _movement(self.who)

    @property
    def throws(self) -> Mapping[str, Line]:
        return _throws(self.who)

    @property
    def weight(self) -> int:
        """To whoever carries him or her, with all the gear."""
        return self.who.book.travel.teams.rider * STONE + self.movement.load.value

    def bearing(self, **weights: Any) -> "Fellow":
        """With other figures in the build for loot, or for the fallen."""
        if all(getattr(self.who.build, key) == weight for key, weight in weights.items()):
            return self
        return replace(self, who=Influences(replace(self.who.build, **weights), self.who.book))

    def ranks(self, proficiency: str) -> int:
        return sum(held for rank, held in self.who.ranks.items() if rank.key == proficiency)

    def sometimes(self, target: str, word: str = "") -> list[Line]:
        """The effects that hold only in a situation, such as those whose situation has a word in it."""
        return [line for each, line in self.who.situational() if each == target and word in line.why]


@dataclass(frozen=True)
class Company:
    name: str
    fellows: list[Fellow]
    followers: int  # who travel with it, and are not on the roster
    dead: Sequence[Fellow] = ()  # whose bodies it is bringing home
    fallen_on: Literal["backs", "animals", "followers"] = "backs"

    @property
    def fallen(self) -> list[Fellow]:
        return [*(each for each in self.fellows if not each.is_up), *self.dead]

    def shouldering(self) -> "Company":
        """With the weight of the fallen shared among those who walk well, if nothing else bears it."""
        if self.fallen_on != "backs" or not (fallen := self.fallen):
            return self
        bearers = [each for each in self.able if not each.is_lame] or self.able
        able = [each.bearing(fallen=0) for each in bearers]
        shares = shares_of(
            sum(each.weight for each in fallen),
            [each.movement.load.value for each in able],
            [each.movement.most_load.value for each in able],
        )
        laden = {each.id: each.bearing(fallen=share) for each, share in zip(able, shares, strict=True)}
        return replace(self, fellows=[laden.get(each.id, each) for each in self.fellows])

    @property
    def able(self) -> list[Fellow]:
        return [each for each in self.fellows if each.is_up]

    @property
    def gear(self) -> list[Gear]:
        return [gear for each in self.fellows for gear in each.who.build.gear]

    def loose(self, name: str) -> int:
        """Of something that the price list has only in bundles."""
        return sum(
            gear.quantity for gear in self.gear if (gear.key, gear.name) == ("", name) and gear.place != "stored"
        )

    def owned(self, key: str) -> int:
        """How many are with the party: nothing that is stored."""
        return sum(gear.quantity for gear in self.gear if gear.key == key and gear.place != "stored")


def once_each(lines: Iterable[Line]) -> list[Line]:
    """A bonus that several members bring counts once (ruling T6)."""
    return list({line.label: line for line in sorted(lines, key=lambda line: line.value)}.values())


def hired(view: View, journey: Journey) -> int:
    """The members' mercenaries who are not on garrison duty and, on a vessel, their mariners."""
    bands = view.rows(
        "SELECT kind, quantity FROM hireling JOIN character c ON c.id = hireling.employer_id"
        " WHERE c.party_id = ? AND NOT c.dead AND NOT dismissed AND (domain_id IS NULL OR hireling.away)"
        " AND NOT EXISTS (SELECT 1 FROM unit WHERE hireling_id = hireling.id)",
        journey.party_id,
    )
    kinds = view.book.hirelings.kinds
    crew = view.book.travel.sea.crew_family
    is_afloat = journey.means in view.book.travel.vessels
    return sum(
        quantity
        for key, quantity in bands
        if kinds[key].role == "mercenary" or (is_afloat and kinds[key].family == crew)
    )


def _helpless(view: View, party_id: int) -> set[int]:
    listed = view.book.combat.conditions
    query = "SELECT character_id, key FROM condition JOIN character c ON c.id = character_id WHERE c.party_id = ?"
    return {who for who, key in view.rows(query, party_id) if key in listed and listed[key].helpless}


def company_of(view: View, party_id: int) -> Company:
    members = [each for each in view.all(Character, party_id=party_id) if each.body_carried or not each.dead]
    influences = load_influences(view, members)
    helpless = _helpless(view, party_id) if any(each.build.conditions for each in influences.values()) else ()
    everyone = [Fellow(each, influences[each.id], each.id in helpless) for each in members]
    journey = view.first(Journey, party_id=party_id)
    followers = journey.followers + (hired(view, journey) if journey.hirelings else 0) if journey else 0
    followers += view.value("SELECT hands FROM escort WHERE party_id = ?", party_id) or 0
    company = Company(
        name=view.get(Party, party_id).name,
        fellows=[each for each in everyone if not each.character.dead],
        followers=followers,
        dead=[each for each in everyone if each.character.dead],
    )
    if not company.fallen or view.value("SELECT 1 FROM delve WHERE party_id = ?", party_id):
        return company.shouldering()
    room = sum(each.movement.mounts_carry - each.movement.on_mounts.value for each in company.fellows)
    if (journey and journey.means != "foot") or room >= sum(each.weight for each in company.fallen):
        return replace(company, fallen_on="animals")
    if followers >= view.book.travel.teams.litter_bearers * len(company.fallen):
        return replace(company, fallen_on="followers")
    return company.shouldering()
