"""The party's chance of getting away."""

from dataclasses import replace

from acks_desktop.campaign.adventure.encounters.met_creatures import fighters, npc_build, npcs_of
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.company import once_each
from acks_desktop.campaign.people.parties.pacing import is_master_mariner, pace_of, vessel_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.rules.encounters import chases
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.load import movement
from acks_desktop.store.tables.travel import Journey

SURE = "Sure"
HOPELESS = "No throw"
_RULE = "Chases in the Wilderness"


def our_speed(view: View, now: OpenEncounter) -> int:
    """In feet a turn or, at sea, feet a round."""
    setting = now.encounter.setting
    if feet := view.value("SELECT feet FROM escort WHERE party_id = ?", now.encounter.party_id):
        return int(feet)
    journey = view.first(Journey, party_id=now.encounter.party_id)
    if not journey or setting == "dungeon" or bool(vessel_of(view, journey)) != (setting == "sea"):
        return min((each.movement.exploration.value for each in now.company.fellows), default=0)
    try:
        return pace_of(view, journey, now.company).feet
    except Refusal:
        return 0


def their_speed(view: View, now: OpenEncounter) -> int:
    book = view.book
    npcs = npcs_of(now.encounter)
    speeds = [max(each.monster.movement.values(), default=0) for each in now.members if each.monster][:1]
    if npcs and all(each.mounted for each in npcs):
        speeds = [book.equipment[book.encounters.npcs.mount].carrier[0].speed]
    elif npcs:
        speeds = [movement(Influences(npc_build(each, book), book)).exploration.value for each in npcs]
    if now.encounter.setting != "sea":
        return min(speeds, default=0)
    names = {each.name.lower() for each in now.members}
    ships = [
        max(each.sailing_feet, each.rowing_feet) for each in book.travel.vessels.values() if each.name.lower() in names
    ]
    return max(ships, default=min(speeds, default=0) // book.characters.load.combat_divisor)


@marks_house_rules
def evasion(view: View, now: OpenEncounter, modifier: int = 0, speed: int | None = None) -> Line:
    """Where there is no throw to make, the line's `word` says so. `speed` is the pursuers', if not their own."""
    encounter = now.encounter
    company = now.company
    rules = view.book.encounters.chases
    ours = our_speed(view, now)
    theirs = their_speed(view, now) if speed is None else speed
    bonuses = [Line("Circumstances", modifier)]
    if encounter.setting == "sea":
        if is_master_mariner(view, company):
            bonuses.append(Line("A master mariner", view.book.travel.sea.master_evasion))
        return chases.sea_evasion(theirs - ours, rules, bonuses)
    if encounter.setting == "dungeon":
        why = f"The party moves {ours}′ and they move {theirs}′. Only the faster side can simply flee."
        return Line("Evasion", 0, why=why, rule="Chases in the Dungeon", word=SURE if ours > theirs else HOPELESS)
    is_caught_out = len(now.surprised) == len(company.able) if company.able else now.followers_surprised
    if not encounter.chased and is_caught_out != now.foes_surprised:
        return _with_surprise(now)
    if encounter.terrain not in rules.open_terrains:
        bonuses += once_each(line for each in company.able for line in each.sometimes("throw.evasion"))
    return chases.wilderness_evasion(len(company.fellows) + company.followers, fighters(encounter), rules, bonuses)


def _with_surprise(now: OpenEncounter) -> Line:
    if now.foes_surprised:
        return Line("Evasion", 0, Unit.THROW, "They are surprised, so the party can slip away.", _RULE, word=SURE)
    guides = [each.throws["evade_surprised"] for each in now.company.able if "evade_surprised" in each.throws]
    if not guides:
        return Line("Evasion", 0, Unit.THROW, "The party is surprised, and has no explorer.", _RULE, word=HOPELESS)
    return replace(
        min(guides, key=lambda line: line.value), label="Evasion", why="Surprised, but guided by an explorer."
    )
