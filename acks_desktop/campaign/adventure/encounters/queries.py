"""An encounter as it stands: distance, surprise and reaction."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from acks_desktop.campaign.adventure.encounters.met_creatures import members_of
from acks_desktop.campaign.adventure.world.memory import HEARD
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import treasure_in
from acks_desktop.campaign.people.parties.company import Company, Fellow, company_of
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.groups import Member
from acks_desktop.rules.encounters import opening
from acks_desktop.rules.roster.parleying import approach_lines
from acks_desktop.rules.tables.encounters import Reaction
from acks_desktop.rules.treasure.hoards import Treasure
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.store.tables.world import Room

_VALUABLES = {"gem": ("gem",), "jewelry": ("piece of jewelry", "pieces of jewelry"), "goods": ("other valuable",)}


class EncounterRow(NamedTuple):
    id: int
    day: int
    title: str
    place: str
    outcome: str
    pinned: bool


@dataclass(frozen=True, slots=True)
class OpenEncounter:
    encounter: Encounter
    company: Company
    members: list[Member]
    distance: Line
    feet: int
    party_surprise: Line
    surprised: list[Fellow]
    followers_surprised: bool  # those who are not on the roster
    foe_surprise: Line
    foes_surprised: bool
    reaction_roll: Line
    reaction: Reaction


def encounter_rows(view: View, party_id: int) -> list[EncounterRow]:
    """The open one first, and then the newest."""
    rows = view.rows(
        "SELECT id, day, title, place, outcome, pinned FROM encounter WHERE party_id = ?"
        " ORDER BY outcome != '', day DESC, id DESC",
        party_id,
    )
    return list(map(EncounterRow._make, rows))


def hoard_of(view: View, encounter: Encounter) -> Hoard | None:
    return view.find(Hoard, encounter.hoard_id) if encounter.hoard_id else None


def treasure_summary(view: View, hoard: Hoard | None) -> str:
    lots = treasure_in(view, hoard.id).lots if hoard else ()
    told = [lot.text for lot in lots if lot.kind == "coins"]
    for kind, nouns in _VALUABLES.items():
        if alike := tuple(lot for lot in lots if lot.kind == kind):
            told.append(f"{count(sum(lot.quantity for lot in alike), *nouns)} ({gp(Treasure(lots=alike).value)})")
    worth = f"Worth {gp(Treasure(lots=lots).value)}: {', '.join(told)}." if told else ""
    magic = "; ".join(lot.text for lot in lots if lot.find)
    return " ".join(filter(None, (worth, magic and f"Magic: {magic}."))) or "None."


@marks_house_rules
def standing(view: View, encounter_id: int) -> OpenEncounter:
    encounter = view.get(Encounter, encounter_id)
    rules = view.book.encounters
    company = company_of(view, encounter.party_id)
    members = members_of(encounter)
    rolled = encounter.distance_roll
    dice = encounter.distance_dice
    if encounter.setting == "dungeon":
        distance = Line("Distance in feet", rolled, Unit.PLAIN, dice, "Dungeon Encounters")
        feet = rolled
    else:
        distance = opening.sighting(rolled, dice, rules, encounter.height, encounter.elevation)
        feet = distance.value * rules.feet_a_yard
    party, surprised = _party_surprise(view, encounter, company)
    foes = opening.surprise_roll(
        "Their surprise", encounter.foe_die, [Line("Their wariness", encounter.foe_modifier)], rules
    )
    if encounter.forewarned:
        foes = replace(foes, why=f"{encounter.forewarned}, whatever the roll.")
    foes_surprised = opening.is_surprised(foes, rules) and not encounter.forewarned
    roll = _reaction_roll(view, encounter, company, members)
    reaction = opening.reaction_at(roll.value, rules)
    roll = replace(roll, why=f"{reaction.name}. {reaction.meaning}")
    return OpenEncounter(
        encounter=encounter,
        company=company,
        members=members,
        distance=distance,
        feet=feet,
        party_surprise=party,
        surprised=surprised,
        followers_surprised=bool(company.followers)
        and opening.is_surprised(party, rules)
        and not _were_heard(view, encounter),
        foe_surprise=foes,
        foes_surprised=foes_surprised,
        reaction_roll=roll,
        reaction=reaction,
    )


def _were_heard(view: View, encounter: Encounter) -> bool:
    return bool(encounter.room_id and [encounter.day, HEARD] in view.get(Room, encounter.room_id).history)


def _party_surprise(view: View, encounter: Encounter, company: Company) -> tuple[Line, list[Fellow]]:
    rules = view.book.encounters
    where = "underground" if encounter.setting == "dungeon" else encounter.setting
    stealth = Line("Their stealth", encounter.party_modifier)
    roll = opening.surprise_roll("The party's surprise", encounter.party_die, [stealth], rules)
    if _were_heard(view, encounter):
        return replace(roll, why="The party heard them through the door, whatever the roll."), []
    surprised = []
    told = [roll.why]
    for each in company.able:
        own = tally("", [Line("", roll.value), *each.who.lines("surprise"), *each.sometimes("surprise", where)])
        if opening.is_surprised(own, rules):
            surprised.append(each)
        if own.parts[1:]:
            told.append(f"{each.name} counts it as {own.value} ({', '.join(part.label for part in own.parts[1:])}).")
    if surprised:
        told.append(f"Surprised: {', '.join(each.name for each in surprised)}.")
    return replace(roll, why="\n".join(told)), surprised


def _reaction_roll(view: View, encounter: Encounter, company: Company, members: list[Member]) -> Line:
    are_animals = any(each.monster and "animal" in each.monster.types for each in members[:1])

    def charm(each: Fellow) -> list[Line]:
        charisma = each.who.ability_line("cha")
        lines = [replace(charisma, label=f"{each.name}, {charisma.label}"), *each.who.lines("reaction")]
        lines += approach_lines(each.who, encounter.approaches)
        if are_animals:
            return lines + each.sometimes("reaction", "normal animals")
        return lines

    speakers = [each for each in company.able if each.id == encounter.speaker] or company.able
    parts = [
        Line(str(view.book.encounters.reaction_roll), encounter.reaction_roll, Unit.PLAIN),
        *max(map(charm, speakers), key=lambda lines: sum(line.value for line in lines), default=[]),
        Line("Below their own level" if encounter.steps > 0 else "Above their own level", -encounter.steps),
        Line("A bribe", encounter.bribe),
        Line("Fellowship", encounter.sway or 0),
        Line("Circumstances", encounter.reaction_modifier),
    ]
    return tally("Reaction", parts, rule="Reactions")
