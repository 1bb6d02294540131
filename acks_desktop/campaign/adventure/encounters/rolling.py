"""Rolling a whole encounter: who, how many, their treasure, and the dice with which it opens."""

from dataclasses import replace

from acks_desktop.campaign.adventure.encounters.met_creatures import (
    members_of,
    npcs_of,
    roll_call,
    stored_members,
    stored_npcs,
    tab_of,
)
from acks_desktop.campaign.adventure.encounters.sources import EncounterSetting, entry_for, npc_base_level, scene_of
from acks_desktop.campaign.adventure.world.lairs import find_lair, hoard_in
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.actions import roll_hoard_for, save_hoard
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.parties.adventuring import Cups, leave_encounters, record
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.encounters.meetings import Meeting, roll_meeting
from acks_desktop.rules.encounters.npc_parties import carried_by
from acks_desktop.rules.encounters.opening import height_of
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.world import Locale

_LONGEST_NAME = 100
KEPT = 30  # of each party's encounters, besides the lairs that are pinned


def scene_for(tx: Tx, party_id: int, column: str = "", level: int | None = None) -> EncounterSetting:
    scene = scene_of(tx, party_id, column=column, level=level)
    if scene is None:
        name = tx.get(Party, party_id).name
        raise Refusal(f"{name} is neither on a map nor in a dungeon. Choose a terrain or a level.", field="where")
    return scene


def meet(
    tx: Tx,
    party_id: int,
    cups: Cups,
    scene: EncounterSetting | None = None,
    entry: TableResult | None = None,
    *,
    in_lair: bool | None = None,
) -> Encounter | None:
    """Nothing that is met in the air is in its lair. A result of the judge's own that has no creature is only told."""
    scene = scene or scene_for(tx, party_id)
    entry = entry or entry_for(tx, party_id, scene, cups["table"])
    if entry.is_happening:
        record(
            tx,
            party_id,
            f"At {scene.name}: {entry.name}",
            entry.account,
            Subject.DELVE if scene.level else Subject.TRAVEL,
        )
        tx.warn(f"No encounter, but: {entry.name}")
        return None
    meeting = roll_meeting(
        entry,
        "dungeon" if scene.level else "wilderness",
        bestiary(tx),
        cups["count"],
        tx.book,
        in_lair=False if scene.flying and in_lair is None else in_lair,
        npc_level=npc_base_level(tx, party_id, scene),
    )
    at_home = meeting.group and meeting.group.in_lair and not scene.level and entry.number is None
    lair = find_lair(tx, entry.monster, scene.place) if at_home and scene.place else None
    if lair and (stocked := stock_of(lair).meeting):
        meeting = replace(stocked, account=(*entry.account, f"The stocked lair {tx.get(Locale, lair.locale_id).name}"))
    encounter = keep(tx, party_id, cups, scene, meeting)
    encounter.steps = entry.steps
    encounter.reaction_modifier = entry.reaction
    if lair:
        encounter.hoard_id = hoard_in(tx, lair)
        encounter.owns_hoard = False
        encounter.pinned = True
        encounter.room_id = lair.id
    elif meeting.group:
        encounter.hoard_id = roll_hoard_for(tx, meeting.group, f"{meeting.title}, {scene.name}"[:_LONGEST_NAME])
    else:
        fill_purses(tx, encounter)
    return encounter


def fill_purses(tx: Tx, encounter: Encounter) -> None:
    """What an NPC party carries is one hoard."""
    treasure = carried_by(npcs_of(encounter), tx.free_cup(), tx.book)
    name = f"{encounter.title}, {encounter.place}"
    encounter.hoard_id = save_hoard(tx, name[:_LONGEST_NAME], treasure) if treasure.lots else None


def keep(tx: Tx, party_id: int, cups: Cups, scene: EncounterSetting, meeting: Meeting) -> Encounter:
    group = meeting.group
    encounter = Encounter(
        party_id=tx.get(Party, party_id).id,
        day=tx.today,
        title=meeting.title,
        place=scene.name,
        setting=scene.setting,
        terrain=scene.terrain,
        members=stored_members(group.members if group else ()),
        npcs=stored_npcs(meeting.npcs),
        in_lair=bool(group and group.in_lair),
        account=list(meeting.account),
    )
    if scene.place:
        encounter.map_id, (encounter.col, encounter.row) = scene.place
    open_afresh(tx, encounter, scene, cups)
    tx.add(encounter)
    tx.delete(*tx.all(Encounter, party_id=party_id, pinned=False)[:-KEPT])
    return encounter


def open_afresh(tx: Tx, encounter: Encounter, scene: EncounterSetting, cups: Cups) -> None:
    """Distance, surprise and reaction."""
    rules = tx.book.encounters
    party = tx.get(Party, encounter.party_id)
    leave_encounters(tx, party.id)
    first = next((each.monster for each in members_of(encounter) if each.monster), None)
    dice = rules.dungeon_feet if scene.level else parse_dice(tx.book.maps.distance[scene.sighting].yards)
    encounter.day = tx.today
    encounter.outcome = ""
    encounter.latest = ""
    encounter.approaches = []
    encounter.bribe = 0
    encounter.sway = None
    encounter.distance_dice = str(dice).replace("x", "×")
    encounter.distance_roll = dice.roll(cups["distance"])
    encounter.height = height_of(first.key if first else "", rules)
    encounter.party_die = cups["surprise"].roll(6)
    encounter.foe_die = cups["surprise"].roll(6)
    encounter.party_modifier, encounter.foe_modifier = (
        (first.lurks.get(scene.terrain, first.surprise), rules.wary.get(first.key, 0)) if first else (0, 0)
    )
    encounter.reaction_roll = rules.reaction_roll.roll(cups["reaction"])
    swims = bool(scene.setting == "sea" and first and "swim" in first.movement)
    encounter.forewarned = (
        "The party's light gives it away" if scene.lit else ("A vessel surprises nothing that swims" if swims else "")
    )
    told = f"Encounter{', in a lair' if encounter.in_lair else ''}: {encounter.title}"
    record(tx, party.id, told, [roll_call(encounter), *encounter.account], tab_of(encounter))
    if delve := tx.first(Delve, party_id=party.id):
        delve.interrupted = True
