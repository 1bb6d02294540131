"""Rolling an encounter, changing it, and keeping its lair."""

from dataclasses import replace
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.encounters.met_creatures import (
    npcs_of,
    roll_call,
    stored_members,
    stored_npcs,
    those_left,
)
from acks_desktop.campaign.adventure.encounters.queries import hoard_of
from acks_desktop.campaign.adventure.encounters.rolling import fill_purses, meet, open_afresh, scene_for
from acks_desktop.campaign.adventure.encounters.sources import entry_for, scene_at, scene_of
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, one_of, optional, whole
from acks_desktop.campaign.magic.treasure.actions import delete_hoard
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups, Faces, record
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.campaign.people.roster.magic_items import hand_over
from acks_desktop.campaign.records.maps.drawing_actions import add_site, write_hex_note
from acks_desktop.campaign.records.maps.layers import on_map
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.encounters.npc_parties import Npc, with_henchmen
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import HexMap, HexNote
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Room

NPC_PARTY = "npc_party"
DEEPEST = 100
MODIFIER = whole("The modifier", -20, 20)
_MOST_MET = 1000
_MOST_NPCS = 50


class EncounterChanges(TypedDict, total=False):
    distance_roll: int
    reaction_roll: int
    speaker: int | None
    height: int
    elevation: int
    party_die: int
    foe_die: int
    party_modifier: int
    foe_modifier: int
    reaction_modifier: int


def roll_encounter(
    tx: Tx,
    party_id: int,
    *,
    column: str = "",
    level: int | None = None,
    monster: str = "",
    number: int | None = None,
    in_lair: bool | None = None,
    npc_level: int | None = None,
    prehistoric: bool = False,
    real: Faces = NO_FACES,
) -> int | None:
    """Where the party is, or on a chosen column or dungeon level. `monster`, or an NPC party, skips the table."""
    checks: dict[str, Check] = {
        "column": one_of("a column of the encounter tables", ("", *tx.book.maps.encounters)),
        "level": optional(whole("The dungeon level", 1, DEEPEST)),
        "npc_level": optional(whole("The base level", 1, max(tx.book.encounters.npcs.treasure))),
    }
    checked({"column": column, "level": level, "npc_level": npc_level}, checks)
    scene = scene_for(tx, party_id, column, level)
    cups = Cups(tx, real)
    if monster == NPC_PARTY:
        entry = TableResult(tx.book.encounters.results[NPC_PARTY].name)
    elif monster:
        monsters = bestiary(tx)
        key = monster if monster in monsters else monsters.key_of(monster, "monster")
        entry = TableResult(monsters[key].name, key)
    else:
        entry = entry_for(tx, party_id, scene, cups["table"], prehistoric=prehistoric)
    if number is not None:
        checked({"number": number}, {"number": whole("The number met", 1, _MOST_MET if entry.monster else _MOST_NPCS)})
        entry = replace(entry, number=parse_dice(str(number)), steps=0)
    encounter = meet(tx, party_id, cups, scene, replace(entry, npc_level=npc_level or entry.npc_level), in_lair=in_lair)
    return encounter.id if encounter else None


def roll_for_hex(tx: Tx, party_id: int, map_id: int, cell: Cell) -> int | None:
    """On the tables of any hex, wherever the party is."""
    place = Place(map_id, *on_map(tx.get(HexMap, map_id), [cell]))
    encounter = meet(tx, party_id, Cups(tx, NO_FACES), scene_at(tx, place))
    return encounter.id if encounter else None


def meet_again(tx: Tx, encounter_id: int) -> None:
    """Those that are left, with distance, surprise and reaction rolled afresh."""
    encounter = tx.get(Encounter, encounter_id)
    left = stock_of(tx.get(Room, encounter.room_id)).meeting if encounter.room_id else those_left(encounter)
    if left is None:
        raise Refusal("None of them is left.")
    encounter.members = stored_members(left.group.members if left.group else ())
    encounter.npcs = stored_npcs(left.npcs)
    encounter.lost = {}
    terrain = tx.book.maps.terrains.get(encounter.terrain)
    scene = scene_of(tx, encounter.party_id) or scene_for(
        tx, encounter.party_id, terrain.encounters if terrain else "", 1
    )
    encounter.setting = scene.setting
    encounter.terrain = scene.terrain
    encounter.chased = False
    encounter.account = [*encounter.account, f"Met again on {tx.calendar.show(tx.today)}"]
    open_afresh(tx, encounter, scene, Cups(tx, NO_FACES))


def adjust_encounter(tx: Tx, encounter_id: int, **changes: Unpack[EncounterChanges]) -> None:
    """The judge's own dice and modifiers."""
    checks: dict[str, Check] = {
        "distance_roll": whole("The distance", 0, 10_000),
        "reaction_roll": whole("The reaction roll", 2, 12),
        "speaker": lambda speaker: tx.get(Character, speaker).id if speaker else None,
        **dict.fromkeys(("height", "elevation"), whole("The height", 0, 1000)),
        **dict.fromkeys(("party_die", "foe_die"), whole("A d6", 1, 6)),
        **dict.fromkeys(("party_modifier", "foe_modifier", "reaction_modifier"), MODIFIER),
    }
    tx.get(Encounter, encounter_id).sqlmodel_update(checked(changes, checks))


def set_number(tx: Tx, encounter_id: int, place: int, number: int) -> None:
    """How many there are of one kind. With none, the kind is gone."""
    encounter = tx.get(Encounter, encounter_id)
    checks = {"number": whole("The number", 0, _MOST_MET), "place": whole("The row", 0, len(encounter.members) - 1)}
    checked({"number": number, "place": place}, checks)
    members = [each | {"number": number} if index == place else each for index, each in enumerate(encounter.members)]
    if not any(each["number"] for each in members):
        raise Refusal("That would leave nobody. Discard the encounter instead.", field="number")
    encounter.members = [each for each in members if each["number"]]


def _npc_at(encounter: Encounter, place: int) -> Npc:
    if not 0 <= place < len(encounter.npcs):
        raise Refusal("Select an NPC first.")
    return npcs_of(encounter)[place]


def split_into_henchmen(tx: Tx, encounter_id: int, place: int) -> None:
    encounter = tx.get(Encounter, encounter_id)
    gone = _npc_at(encounter, place)
    if gone.level <= tx.book.encounters.npcs.henchman_levels:
        tx.warn(f"{gone.name} is too low in level to be worth two henchmen (NPC Parties).")
    encounter.npcs = stored_npcs(with_henchmen(npcs_of(encounter), place, tx.free_cup(), tx.book))
    _drop_hoard(tx, encounter)
    fill_purses(tx, encounter)


def put_on_roster(tx: Tx, encounter_id: int, place: int) -> int:
    """An NPC whom the campaign will see again becomes a whole character."""
    encounter = tx.get(Encounter, encounter_id)
    npc = _npc_at(encounter, place)
    character = tx.get(Character, generate_npc(tx, npc.class_key, npc.level, npc.name))
    scores = {SCORE_FIELDS[ability]: score for ability, score in npc.scores.items()}
    character.sqlmodel_update(scores | {"hit_dice": list(npc.hit_dice), "alignment": npc.alignment, "sex": npc.sex})
    character.judge_notes = f"Met at {encounter.place}, on {tx.calendar.show(encounter.day)}."
    for find in npc.finds:
        hand_over(tx, character, find)
    return character.id


def pin_lair(tx: Tx, encounter_id: int, name: str = "", known: bool = False) -> None:
    """A site on the hex where it was found, with a note for the judge. The encounter is kept, to be met again."""
    encounter = tx.get(Encounter, encounter_id)
    if encounter.map_id is None:
        raise Refusal("This encounter was not on a map.")
    if encounter.pinned:
        raise Refusal("This lair is already on the map.")
    cell = (encounter.col, encounter.row)
    name = line(name) or f"{encounter.title} lair"
    add_site(tx, encounter.map_id, cell, "lair", name, secret=not known)
    old = tx.first(HexNote, map_id=encounter.map_id, col=encounter.col, row=encounter.row)
    if old is None or old.secret:
        write_hex_note(
            tx, encounter.map_id, cell, f"{old.text if old else ''}\n\n{name}: {roll_call(encounter)}.".strip()
        )
    encounter.pinned = encounter.in_lair = True
    encounter.place = f"{name} ({tx.get(HexMap, encounter.map_id).number(cell)})"
    record(tx, encounter.party_id, f"{encounter.place} was marked on the map")


def part_ways(tx: Tx, encounter_id: int) -> None:
    tx.get(Encounter, encounter_id).outcome = "Parted"


def discard_encounter(tx: Tx, encounter_id: int) -> None:
    """Its treasure goes too, unless the party has won it or it was stocked beforehand."""
    encounter = tx.get(Encounter, encounter_id)
    _drop_hoard(tx, encounter)
    tx.delete(encounter)


def _drop_hoard(tx: Tx, encounter: Encounter) -> None:
    if encounter.owns_hoard and (hoard := hoard_of(tx, encounter)):
        delete_hoard(tx, hoard.id)
