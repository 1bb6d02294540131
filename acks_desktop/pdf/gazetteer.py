"""A region's gazetteer, and a dungeon's key."""

from collections.abc import Sequence
from itertools import zip_longest

from reportlab.platypus import CondPageBreak, Flowable, Indenter, PageBreak, Spacer

from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.campaign.adventure.world.queries import Floor, Keyed, LocaleInFull
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure, ordinal
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.floor_plan import plan_page
from acks_desktop.pdf.map import MapContents, map_page
from acks_desktop.pdf.parts import GAP, Box, Parts
from acks_desktop.store.tables.world import Room

_INDENT = 16
_ROOM_TO_START = 44
_SECTIONS = {
    "Settlements": ("Settlement",),
    "Dungeons": ("Great dungeon", "Dungeon"),
    "Lairs": ("Lair",),
    "Dynamic lairs": ("Dynamic lair",),
}


def _indented(flowables: list[Flowable]) -> list[Flowable]:
    return [Indenter(_INDENT), *flowables, Indenter(-_INDENT)]


def _facts(entry: LocaleInFull) -> str:
    """Most speak for themselves."""
    named = {"Ruler": "Ruled by {}", "Market": "{} market", "Dungeon level": "Dungeon level {}", "Guild": "Guild: {}"}
    return " ".join(f"{named.get(name, '{}').format(value)}." for name, value in entry.facts)


def _room(parts: Parts, room: Room, keyed: Keyed, *, alone: bool = False) -> list[Flowable]:
    name = f"{room.number}. {room.name}".rstrip(". ") + (" (cleared)" if room.cleared else "")
    details = parts.prose(room.feature)
    if room.monsters:
        details.append(parts.entry("Monsters", f"{room.monsters}. {figure(room.xp)} XP."))
        details += _indented(
            [each for name, line in keyed.stat_lines[room.id] for each in parts.prose(f"{name}: {line}")]
        )
    if room.riches:
        details.append(
            parts.entry(
                "Treasure",
                f"{room.riches}." + (f" In all, {gp(room.value)}." if room.value and ";" in room.riches else ""),
            )
        )
    first = room.notes[:1000]
    rest = room.notes[1000:]
    if alone:
        return [*parts.prose(room.notes), *details]
    return [CondPageBreak(_ROOM_TO_START), parts.entry(name, first), *_indented([*parts.prose(rest), *details])]


def _starting_city(parts: Parts, entry: LocaleInFull) -> list[Flowable]:
    listed = entry.listed
    flowables = [
        *parts.title(listed.name, f"The starting city · {listed.form} · hex {listed.number}"),
        *parts.prose(listed.locale.description),
    ]
    flowables += [
        Spacer(1, GAP),
        parts.table([("", 1), ("", 4)], [*entry.facts, *((who.role, figures) for who, figures in entry.notables)]),
    ]
    if entry.classed:
        levels = [
            [ordinal(level), *(figure(number) if number else "" for number in numbers)]
            for level, numbers in enumerate(zip_longest(*entry.classed.values()), 1)
        ]
        total = ["In all", *(figure(sum(numbers)) for numbers in entry.classed.values())]
        columns = [("Level", 1.0), *((f">{name}", 1.0) for name in entry.classed)]
        flowables += [*parts.heading("NPCs by class and level"), parts.table(columns, [*levels, total])]
    return flowables


def _point(parts: Parts, keyed: Keyed) -> list[Flowable]:
    entry = keyed.entry
    listed = keyed.entry.listed
    head = parts.entry(f"{listed.number} {listed.name}".strip(), f"{listed.form}. {_facts(entry)}".removeprefix(". "))
    flowables = [CondPageBreak(_ROOM_TO_START), Spacer(1, GAP), head]
    rooms = [room for floor in entry.floors for room in floor.rooms] if listed.locale.kind == "lair" else []
    return flowables + _indented(
        [
            *parts.prose(listed.locale.description),
            *(each for room in rooms for each in _room(parts, room, keyed, alone=len(rooms) == 1)),
        ]
    )


def _with_symbols_only(contents: MapContents) -> MapContents:
    """The last group of its legend, which leaves more of the page to the map."""
    headings = [place for place, (_, picture) in enumerate(contents.legend) if not picture]
    return contents._replace(legend=contents.legend[max(headings, default=0) :])


def gazetteer(title: str, points: Sequence[Keyed], contents: MapContents | None, paper: str) -> Document:
    """Its lairs are keyed in full. A dungeon has a key of its own."""
    parts = parts_for(paper)
    chapters = [
        (title, map_page(parts, _with_symbols_only(contents), paper) if contents else parts.title(title, "A gazetteer"))
    ]
    body = [
        each
        for keyed in points
        if keyed.entry.listed.locale.kind == "start"
        for each in _starting_city(parts, keyed.entry)
    ]
    for section, kinds in _SECTIONS.items():
        if chosen := [each for each in points if each.entry.listed.kind in kinds]:
            aside = "Write in the hex when one is found" if section == "Dynamic lairs" else ""
            body += parts.heading(section, aside)
            body += [
                each
                for keyed in sorted(chosen, key=lambda each: each.entry.listed.number)
                for each in _point(parts, keyed)
            ]
    if contents and body:
        chapters.append(("Gazetteer", body))
    else:
        chapters[0][1].extend(body)
    return bind(title, paper, parts, chapters)


def _floor(parts: Parts, floor: Floor, keyed: Keyed, plan: ShownLevel) -> list[Flowable]:
    boxes = [
        Box("Rooms", figure(len(floor.rooms))),
        Box("Monsters’ XP", figure(floor.xp)),
        Box("Treasure", gp(floor.value)),
        Box("Gold to XP", floor.ratio.text),
    ]
    flowables = [
        *parts.heading(f"Level {floor.level}", f"Dungeon level {floor.depth} on the tables", 120),
        parts.boxes(boxes, 13),
    ]
    for room in floor.rooms:
        flowables += _room(parts, room, keyed)
        if notes := plan.notes_in(plan.area_of(room.id)):
            flowables += _indented([parts.entry("Marked on the plan", " · ".join(notes))])
        if exits := plan.exits_in_words(room.id):
            flowables += _indented([parts.entry("Ways out", f"{'. '.join(exits)}.")])
    unkeyed = sorted(set(plan.plan.areas.values()) - plan.rooms.keys())
    if notes := [note for area in unkeyed for note in plan.notes_in(area)]:
        flowables.append(parts.entry("In the passages", " · ".join(notes)))
    if table := keyed.tables.get(floor.level):
        rows = [(each.label, without_brackets(each.text)) for each in table.entries]
        flowables += [Spacer(1, GAP), parts.table([(str(table.dice), 1.0), ("Wandering monsters", 8.0)], rows)]
    return flowables


def dungeon_key(keyed: Keyed, plans: Sequence[ShownLevel], paper: str) -> Document:
    """Each level's plan has a page, and its key follows."""
    parts = parts_for(paper)
    entry = keyed.entry
    listed = keyed.entry.listed
    about = " · ".join(
        filter(None, (listed.form, listed.number and f"hex {listed.number}", count(len(plans), "level")))
    )
    floors = {floor.level: floor for floor in entry.floors}
    opening = parts.prose(listed.locale.description)
    chapters = []
    for plan in plans:
        key = [*opening, *(_floor(parts, floors[plan.level], keyed, plan) if plan.level in floors else ())]
        opening = []
        if plan.plan.areas:
            chapters.append(
                (plan.title, [*plan_page(parts, plan, paper, about), *([PageBreak(), *key] if key else ())])
            )
        else:
            chapters.append((plan.title, [*parts.title(plan.title, about), *key]))
    return bind(listed.name, paper, parts, chapters)
