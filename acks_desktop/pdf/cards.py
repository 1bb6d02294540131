"""A whole character on a card, for a henchman or a crowd."""

from itertools import count

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.numbers import figure, ordinal
from acks_desktop.pdf.column import Box, Column, Strip
from acks_desktop.pdf.fonts import BOLD
from acks_desktop.pdf.pen import INK, SOFT, WASH, Area, Pen
from acks_desktop.pdf.sheet_front import damage_of, footnotes, shown, turning_boxes

_LEVELS_A_ROW = 3
_MOST_TICKS = 7


def _figures(pairs: list[tuple[str, str]]) -> Strip:
    def draw(pen: Pen, area: Area) -> None:
        pen.box(area, 0, fill=WASH)
        for (label, value), cell in zip(pairs, area.split([1] * len(pairs)), strict=True):
            pen.label(label, cell.band(1, 8).inset(1), 6.3, grey=SOFT)
            pen.label(value, cell.band(8.5, 10), 9, BOLD)

    return Strip(20, draw, lead=3)


def _title(sheet: Sheet) -> Strip:
    who = sheet.character
    calling = f"{sheet.stats.kind.name}, level {who.level}" + (", dead" if who.dead else "")

    def draw(pen: Pen, area: Area) -> None:
        used = pen.text(who.name, area.x, area.top + 11, 12.5, BOLD, room=area.width * 0.58)
        pen.text(calling, area.right, area.top + 11, 8, align="right", room=area.width - used - 6, grey=SOFT)
        pen.underline(area, 0.8, INK)

    return Strip(15, draw)


def _spell_ticks(caster: str, slots: list[tuple[int, int]], start: int) -> Strip:
    """`slots` has the spells a day of each level, and how many are cast."""

    def draw(pen: Pen, area: Area) -> None:
        cells = area.split([1] * _LEVELS_A_ROW)
        for level, cell, (daily, cast) in zip(count(start + 1), cells, slots[start:], strict=False):
            pen.text(ordinal(level), cell.x, cell.top + 6.3, 7, grey=SOFT)
            pen.ticks(
                f"{caster}, {ordinal(level)}-level spell", cell.x + 14, cell.top, range(min(daily, _MOST_TICKS)), cast
            )

    return Strip(8, draw, lead=3)


def character_card(column: Column, sheet: Sheet, terms: str = "") -> list[Strip]:
    who = sheet.character
    stats = sheet.stats
    inside = column.inside_a_card
    boxes = [
        Box("HP", shown(stats.hp)),
        Box("Wounds", str(who.damage or ""), changes=True),
        Box("AC", shown(stats.ac)),
        Box("Attack", shown(stats.attack)),
        Box("Initiative", shown(stats.initiative)),
        Box("Move", shown(stats.movement.exploration)),
    ]
    needed = f" of {figure(sheet.next_xp)}" if sheet.next_xp else ""
    queue = sheet.holdings.queue if sheet.holdings else []
    entries = {
        "Attacks": "; ".join(
            f"{each.weapon}, {each.use}, {shown(each.throw)} for {damage_of(each)}" for each in stats.attacks
        ),
        "Throws": "; ".join(f"{line.label} {shown(line)}" for line in stats.throws.values()),
        "Undead": ", ".join(f"{box.label} {box.value}" for box in turning_boxes(sheet)),
        "Proficiencies": ", ".join(
            each.name + (f" × {each.ranks}" if each.ranks > 1 else "") for each in stats.proficiencies
        ),
        "Powers": ", ".join(each.name for each in stats.powers),
        "Equipment": ", ".join(
            each.item.name + (f" × {each.item.quantity}" if each.item.quantity > 1 else "")
            for each in sheet.possessions
        ),
        "Conditions": sheet.afflictions,
        "Research": "; ".join(f"{entry.title}, {entry.status.lower()}" for entry, _ in queue),
        "XP": f"{figure(who.xp)}{needed}",
        "Serves": terms,
        "Loyalty": sheet.morale.text if sheet.morale else "",
        f"Spells ({'/'.join(map(shown, stats.spell_slots))} a day)": ", ".join(
            each.name for each in sheet.spells if each.can_cast
        ),
    }
    strips = [
        _title(sheet),
        inside.boxes(boxes, 11),
        _figures([(key.upper(), line.text) for key, line in stats.scores.items()]),
        _figures([(line.label.partition(" &")[0], shown(line)) for line in stats.saves.values()]),
        *inside.entries(entries),
    ]
    slots = list(zip(stats.spells_per_day, sheet.cast, strict=False))
    strips += [_spell_ticks(who.name, slots, start) for start in range(0, len(slots), _LEVELS_A_ROW)]
    return column.card([*strips, *footnotes(inside, stats)])
