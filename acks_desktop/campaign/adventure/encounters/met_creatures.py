"""Those who were met, as an encounter's row keeps them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.people.roster.kit import listed_gear, outfit
from acks_desktop.rules.bestiary.groups import Group, Member, head_count
from acks_desktop.rules.encounters.meetings import Meeting, without
from acks_desktop.rules.encounters.npc_parties import Npc
from acks_desktop.rules.roster.build import Build
from acks_desktop.rules.roster.creation import rank_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.store.tables.encounters import Encounter


def stored_members(members: Iterable[Member]) -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "number": each.number,
            "monster": each.monster and each.monster.model_dump(mode="json"),
            "note": each.note,
        }
        | ({"hp": list(each.hp)} if each.hp else {})
        for each in members
    ]


def members_of(encounter: Encounter) -> list[Member]:
    return [
        Member(
            each["name"],
            each["number"],
            each["monster"] and Monster.model_validate(each["monster"]),
            each["note"],
            hp=tuple(each.get("hp", ())),
        )
        for each in encounter.members
    ]


@cache
def _npc_shape() -> TypeAdapter[Npc]:
    return TypeAdapter(Npc)


def stored_npcs(npcs: Iterable[Npc]) -> list[dict[str, Any]]:
    return [_npc_shape().dump_python(each, mode="json") for each in npcs]


def npcs_of(encounter: Encounter) -> list[Npc]:
    return [_npc_shape().validate_python(each) for each in encounter.npcs]


def those_left(encounter: Encounter) -> Meeting | None:
    members = tuple(members_of(encounter))
    monster = next((each.monster for each in members if each.monster), None)
    group = Group(monster, "", encounter.in_lair, members, (), ()) if monster else None
    meeting = Meeting(encounter.title, group, tuple(npcs_of(encounter)))
    return without(meeting, encounter.lost) if encounter.lost else meeting


def npc_build(npc: Npc, book: Rulebook) -> Build:
    """With the proficiencies, arms and armor of the class's template, and its magic items in use."""
    template = book.powers.classes[npc.class_key].template
    picks = zip(template.proficiencies if template else (), ("class", "general"), strict=False)
    kit = [listed_gear(each.item, each.quantity, book, each.name) for each in template.kit] if template else []
    ranks = tuple(rank_of(pick, slot) for pick, slot in picks)
    magic = [find.gear(book, find.quantity) for find in npc.finds]
    magic = [replace(gear, place="worn") if gear.effects and not gear.listed else gear for gear in magic]
    armored = {bool(gear.listed.armor) for gear in magic if gear.listed and gear.listed.category == "Armor"}
    kit = [
        gear
        for gear in kit
        if not (gear.listed and gear.listed.category == "Armor" and bool(gear.listed.armor) in armored)
    ]
    return Build(npc.class_key, npc.level, npc.scores, npc.hit_dice, ranks, gear=tuple(outfit([*magic, *kit])))


def fighters(encounter: Encounter) -> int:
    return len(encounter.npcs) + sum(int(each["number"]) for each in encounter.members if each["monster"])


def roll_call(encounter: Encounter) -> str:
    return head_count(members_of(encounter), (each["name"] for each in encounter.npcs))


def tab_of(encounter: Encounter) -> Subject:
    """In whose log it belongs."""
    return Subject.DELVE if encounter.setting == "dungeon" else Subject.TRAVEL
