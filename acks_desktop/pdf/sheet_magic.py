"""The sheet's page of spells and research."""

from itertools import zip_longest

from reportlab.platypus import Flowable

from acks_desktop.campaign.magic.research.holdings import Holdings
from acks_desktop.campaign.magic.research.kinds import task
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count, figure, ordinal
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.pdf.sheet_front import shown
from acks_desktop.rules.research.work import FACILITIES

_GUTTER = ("", 0.25)


def _spells(parts: Parts, sheet: Sheet) -> list[Flowable]:
    stats = sheet.stats
    flowables = []
    if stats.spells_per_day:
        places = [f"repertoire {number}" for number in stats.repertoire] or [""] * len(stats.spells_per_day)
        boxes = [Box(line.label, shown(line), note) for line, note in zip(stats.spell_slots, places, strict=True)]
        flowables += [*parts.heading("Spells per day"), parts.boxes(boxes, 14)]
    for level in sorted({each.level for each in sheet.spells}):
        spells = [each for each in sheet.spells if each.level == level]
        flowables += parts.heading(f"{ordinal(level)}-level spells")
        for each in filter(lambda each: each.known, spells):
            signature = f" Signature: {each.known.signature}" if each.known and each.known.signature else ""
            name = each.name + (f" ({each.status.lower()})" if each.status != "Ready" else "")
            flowables.append(parts.entry(name, each.description + signature))
        if granted := [each.name for each in spells if not each.known]:
            flowables += parts.prose("; ".join(granted))
    if sheet.holdings and sheet.holdings.rituals:
        flowables += parts.heading("Rituals")
        flowables += [
            parts.entry(f"{each.name} ({ordinal(each.level)})", each.description) for each in sheet.holdings.rituals
        ]
    return flowables


def _boxes(sheet: Sheet) -> list[Box]:
    who = sheet.character
    held = sheet.holdings
    boxes = [Box("Research throw", shown(sheet.research) if sheet.research else "")]
    for place in FACILITIES:
        own = getattr(who, place)
        borrowed = getattr(who, f"borrowed_{place}")
        if own or borrowed or place in FACILITIES[:2]:
            boxes.append(Box(place.title(), gp(own) if own else "", f"borrows {gp(borrowed)}" if borrowed else ""))
    if who.precious:
        boxes.append(Box("Precious materials", gp(who.precious)))
    if held and held.congregation and held.power:
        boxes.append(Box("Congregants", figure(held.congregation.congregants), f"{held.power.text} of power a week"))
    elif sheet.stats.kind.magic and sheet.stats.kind.magic.kind == "divine":
        boxes.append(Box("Congregants", ""))
    return boxes


def _queue(parts: Parts, held: Holdings) -> list[Flowable]:
    rows = []
    for entry, components in held.queue:
        project = entry.project
        work = task(entry.project.kind, entry.project.name)
        asides = (components, f"{gp(project.power)} of divine power" if project.power else "")
        name = work[0].upper() + work[1:] + (f", {count(project.repeats + 1, 'time')}" if project.repeats else "")
        needs = ", ".join(f"{odds.natural_needed}+" for odds in entry.quote.throws) if entry.quote else ""
        cost = gold(project.cost + project.precious)
        rows.append((name, entry.status, entry.progress, cost, needs, "", "; ".join(filter(None, asides))))
    columns = (
        ("Project", 5),
        ("Status", 2.2),
        (">Days", 1.5),
        (">Cost, gp", 1.3),
        (">Throw", 1.1),
        _GUTTER,
        ("Components", 5),
    )
    return [parts.table(columns, rows)] if rows else []


def _stock(parts: Parts, held: Holdings | None) -> Flowable:
    known = [
        f"{each.name} ({each.kind.lower()}{f': {each.components}' if each.components else ''})"
        for each in (held.patterns if held else ())
        if each.id
    ]
    stock = [
        f"{figure(each.number)} × {each.name}: {figure(each.number * each.xp_each)} XP"
        for each in (held.parts if held else ())
    ]
    columns = (("Formulas and samples known", 1), ("Special components possessed", 1))
    return parts.table(columns, list(zip_longest(known, stock, fillvalue="")), 2)


def _sanctum(parts: Parts, held: Holdings) -> list[Flowable]:
    entries = [
        (f"{each.creature.name} ({each.creature.attitude.lower()})", f"{each.creature.hp} hp; {each.statistics}")
        for each in held.creatures
    ]
    pupils = {
        "Apprentices": [f"{each.name} (level {each.level})" for each in held.apprentices],
        "Students": [each.name for each in held.students],
    }
    entries += [(title, ", ".join(names)) for title, names in pupils.items() if names]
    for dungeon, denizens in held.dungeons:
        lairs = ", ".join(f"{figure(each.number)} × {each.name}" for each in denizens if each.standing != "waiting")
        state = f"Lairs: {lairs or 'none'}." if dungeon.finished else "Still being dug."
        bait = f" Bait: {gp(dungeon.bait)}." if dungeon.bait else ""
        entries.append((dungeon.name, f"A dungeon of {count(dungeon.rooms, 'room')}. {state}{bait}"))
    return [*parts.heading("Sanctum and creatures"), *(parts.entry(*each) for each in entries)] if entries else []


def magic(parts: Parts, sheet: Sheet) -> list[Flowable]:
    flowables = _spells(parts, sheet)
    held = sheet.holdings
    if sheet.research or held or any(getattr(sheet.character, place) for place in FACILITIES):
        flowables += [*parts.heading("Magic research", room=110), parts.boxes(_boxes(sheet), 12)]
        if held:
            flowables += [*_queue(parts, held), _stock(parts, held), *_sanctum(parts, held)]
        else:
            flowables.append(_stock(parts, held))
    return flowables
