"""The table of those who were met."""

from collections.abc import Callable
from typing import NamedTuple

from acks_desktop.campaign.adventure.encounters.met_creatures import npc_build, npcs_of
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary.groups import Member
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.encounters.npc_parties import Npc
from acks_desktop.rules.roster.statistics import statistics
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table


class Met(NamedTuple):
    place: int
    number: int
    name: str
    ac: int | None
    dice: str
    note: str
    details: str


def met_table(set_number: Callable[[Met, str], object]) -> Table[Met]:
    columns: list[Column[Met]] = [
        Column("Number", lambda each: each.number, figure, 68, right=True, edit=set_number),
        Column("Who", lambda each: each.name, width=210),
        figure_column("AC", lambda each: each.ac, 40),
        Column("Hit Dice", lambda each: each.dice, width=150),
        Column("Notes", lambda each: each.note),
    ]
    return Table("Those met", Layout(columns, lambda each: each.place, hint=lambda each: each.note), sortable=False)


def met_rows(now: OpenEncounter, book: Rulebook) -> list[Met]:
    members = [_member(place, each, book) for place, each in enumerate(now.members)]
    return members + [_npc(place, each, book) for place, each in enumerate(npcs_of(now.encounter))]


def _member(place: int, member: Member, book: Rulebook) -> Met:
    block = member.monster
    name = capitalized(member.name)
    if block is None:
        return Met(
            place=place,
            number=member.number,
            name=name,
            ac=None,
            dice="",
            note=member.note or "does not fight",
            details="",
        )
    specials = "\n".join(f"{each.name}: {each.text}" for each in block.specials)
    details = "\n".join(filter(None, (stat_line(block, book), block.summary, specials)))
    return Met(
        place=place,
        number=member.number,
        name=name,
        ac=block.ac,
        dice=str(block.hit_dice),
        note=member.note,
        details=details,
    )


def _npc(place: int, npc: Npc, book: Rulebook) -> Met:
    build = npc_build(npc, book)
    stats = statistics(build, book)
    notes = [npc.alignment]
    if npc.mounted:
        notes.append("mounted")
    if npc.master:
        notes.append(f"henchman of {npc.master}")
    scores = ", ".join(f"{ability.upper()} {score}" for ability, score in npc.scores.items())
    arms = ", ".join(
        gear.name
        for gear in build.gear[len(npc.finds) :]
        if gear.listed and gear.listed.category in ("Weapons", "Armor")
    )
    arms += "".join(f", {find.text}" for find in npc.finds)
    details = (
        f"{stats.hp.value} hp, attack {stats.attack.text}, move {stats.movement.exploration.text}. {scores}.\n{arms}."
    )
    return Met(
        place=place,
        number=1,
        name=npc.name,
        ac=stats.ac.value,
        dice=f"{stats.kind.name} {npc.level}",
        note=", ".join(notes),
        details=details,
    )
