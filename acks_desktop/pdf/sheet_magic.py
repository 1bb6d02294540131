"""The sheet's spells and research."""

import re
from functools import partial

from acks_desktop.campaign.magic.research.holdings import Holdings
from acks_desktop.campaign.magic.research.kinds import task
from acks_desktop.campaign.people.roster.repertoire import SpellRow
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.money import gp
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import count, figure, ordinal
from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Box, Column, Strip, kept_together
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.pen import SOFT, WASH, WHITE, Area, Pen, ticks_width
from acks_desktop.pdf.sheet_front import shown
from acks_desktop.rules.research.work import FACILITIES

_FEW_SPELLS = 4  # which have their whole texts
_OPENING = re.compile(r".{50,}?[.!?](?= [A-Z])")
_MOST_TICKS = 12


def level_bar(level: int, daily: str, slots: int, cast: int = 0, aside: str = "") -> Strip:
    """The spells of one level that can be cast in a day, with a box for each."""
    name = f"{ordinal(level)} level"

    def draw(pen: Pen, area: Area) -> None:
        pen.box(area.inset(0, 2), 0, fill=WASH)
        ornament.hexagon(pen, area.x + 8, area.middle, 9.5, WHITE)
        pen.label(str(level), Area(area.x, area.top, 16, area.height), 9, BOLD)
        x = area.x + 21
        x += pen.text(name, x, area.middle + 2.8, 8.5, BOLD) + 8
        x += pen.text(f"{daily} a day" if daily else "", x, area.middle + 2.8, 8.5) + 5
        boxes = range(min(slots, _MOST_TICKS))
        pen.ticks(f"{name} spell", x, area.middle - 3.5, boxes, cast)
        room = area.right - x - ticks_width(len(boxes)) - 6
        pen.text(aside, area.right - 3, area.middle + 2.5, 7, align="right", room=room, grey=SOFT)

    return Strip(19, draw, lead=4, keeps=True)


def _in_a_line(spell: SpellRow) -> str:
    """The opening of a listed spell's text. An invented one is in no book, so it keeps all of its own."""
    opening = _OPENING.match(spell.gist.text) if spell.key else None
    return opening[0] if opening else spell.gist.text


def _as_cast(figures: str) -> str:
    return f"At this level: {figures}." if figures else ""


def _spell(column: Column, spell: SpellRow, *, in_full: bool) -> list[Strip]:
    gist = spell.gist
    name = spell.name + (f" ({spell.status.lower()})" if spell.status != "Ready" else "")
    signature = f" Signature: {spell.known.signature}" if spell.known and spell.known.signature else ""
    text = (gist.text if in_full else _in_a_line(spell)) + signature
    terms = " · ".join(filter(None, (gist.range, gist.duration)))
    width = partial(column.setter.width, size=column.size)
    spare = column.width - width(name, BOLD) - width(terms, REGULAR) - 8
    if spare < 0:
        return column.entry(name, " ".join(filter(None, (terms and f"({terms})", text, _as_cast(gist.figures)))))
    is_beside = width(gist.figures, REGULAR) + 6 <= spare

    def draw(pen: Pen, area: Area) -> None:
        baseline = area.top + column.size * 0.92
        used = pen.text(name, area.x, baseline, column.size, BOLD)
        pen.text(gist.figures if is_beside else "", area.x + used + 6, baseline, column.size)
        pen.text(terms, area.right, baseline, column.size - 0.6, align="right", grey=SOFT)

    below = column.prose(text if is_beside else f"{text} {_as_cast(gist.figures)}", indent=8)
    return kept_together([Strip(column.leading, draw, lead=2.2), *below])


def spells(column: Column, sheet: Sheet) -> list[Strip]:
    stats = sheet.stats
    strips = []
    for level in sorted({*(each.level for each in sheet.spells), *range(1, len(stats.spell_slots) + 1)}):
        if level <= len(stats.spell_slots):
            slots = stats.spell_slots[level - 1]
            places = f"repertoire {stats.repertoire[level - 1]}" if stats.repertoire else ""
            bar = level_bar(level, shown(slots), slots.value, sum(sheet.cast[level - 1 : level]), places)
        else:
            bar = level_bar(level, "", 0, aside="too high to cast yet")
        known = [each for each in sheet.spells if each.level == level]
        bar.keeps = bool(known)
        strips.append(bar)
        strips += [strip for each in known for strip in _spell(column, each, in_full=len(sheet.spells) <= _FEW_SPELLS)]
    rituals = sheet.holdings.rituals if sheet.holdings else ()
    texts = [(f"{each.name} ({ordinal(each.level)})", each.description) for each in rituals]
    return [
        *column.section("Spells per day", strips, "range · duration"),
        *column.section("Rituals", column.entries(texts)),
    ]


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


def projects(held: Holdings) -> list[tuple[str, str]]:
    entries = []
    for entry, components in held.queue:
        project = entry.project
        work = task(project.kind, project.name)
        name = capitalized(work) + (f", {count(project.repeats + 1, 'time')}" if project.repeats else "")
        needs = ", ".join(f"{odds.natural_needed}+" for odds in entry.quote.throws) if entry.quote else ""
        terms = (
            f"{entry.status}, {entry.progress} days" if entry.progress else entry.status,
            gp(project.cost + project.precious),
            f"throw {needs}" if needs else "",
            components,
            f"{gp(project.power)} of divine power" if project.power else "",
        )
        entries.append((name, "; ".join(filter(None, terms)) + "."))
    return entries


def _stock(held: Holdings) -> dict[str, str]:
    known = [
        f"{each.name} ({each.kind.lower()}{f': {each.components}' if each.components else ''})"
        for each in held.patterns
        if each.id
    ]
    stock = [f"{figure(each.number)} × {each.name}: {figure(each.number * each.xp_each)} XP" for each in held.parts]
    return {"Formulas and samples known": "; ".join(known), "Special components possessed": "; ".join(stock)}


def _sanctum(held: Holdings) -> list[tuple[str, str]]:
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
    return entries


def research(column: Column, sheet: Sheet) -> list[Strip]:
    held = sheet.holdings
    if not (sheet.research or held or any(getattr(sheet.character, place) for place in FACILITIES)):
        return []
    boxes = _boxes(sheet)
    across = 2 if len(boxes) == 4 else 3
    strips = kept_together([column.boxes(boxes[at : at + across], 10) for at in range(0, len(boxes), across)])
    if not held:
        return column.section("Magic research", strips)
    strips += [*column.entries(projects(held)), *column.entries(_stock(held))]
    sanctum = column.entries(_sanctum(held))
    return [*column.section("Magic research", strips), *column.section("Sanctum and creatures", sanctum)]
