"""The sheet's front: all that play needs."""

from collections.abc import Sequence
from functools import partial

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.explain import Line
from acks_desktop.core.line_search import lines_in
from acks_desktop.core.numbers import figure, signed
from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Box, Column, Strip, draw_boxes
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.pen import INK, SOFT, WASH, Area, Pen
from acks_desktop.pdf.sheet_face import Face
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.roster.combat import Attack, natural_needed
from acks_desktop.rules.roster.levels import xp_for_level
from acks_desktop.rules.tables.effects import target_name

ADVENTURING = ("open_doors", "secret_doors", "hear_noise", "find_traps")
ARMOR = ("Armored", "Without shield", "Surprised")
FIGHTING = ("Attack throw", "Initiative", "Surprise", "Cleaves")
CREEPING = ("Climb, a round", "Stealth, a round")
WEAPONS = "Weapons and attacks"
_ARMOR_CLASSES = range(11)
_THROW_WIDTH = 23
_DAMAGE_WIDTH = 54


def shown(line: Line) -> str:
    return line.text + _marks(line)


def _marks(line: Line) -> str:
    return ("*" if line.is_overridden else "") + ("†" if line.house_rules else "")


def footnotes(column: Column, *numbers: object) -> list[Strip]:
    """What the marks on these numbers mean. The reason for an override is the judge's own, and is left out."""
    lines = list(lines_in(numbers))
    notes = {
        "* Set by the judge": ", ".join(dict.fromkeys(line.label for line in lines if line.is_overridden)),
        "† House rules": " ".join(dict.fromkeys(mark for line in lines for mark in line.house_rules)),
    }
    return column.entries(notes)


def damage_of(attack: Attack) -> str:
    return attack.damage + (_marks(attack.bonus) or _marks(attack.rolled))


def _ties(sheet: Sheet) -> str:
    who = sheet.character
    ties = [f"Ruler of {domain.name}" for domain in sheet.domains[:1]]
    if who.dead:
        ties.insert(0, "Dead")
    if sheet.employer:
        ties.append(f"In the service of {sheet.employer.name}")
    if who.player:
        ties.append(f"Played by {who.player[:120]}")
    return " · ".join(ties)


def _progress(sheet: Sheet) -> float:
    start = xp_for_level(sheet.stats.kind, sheet.character.level) or 0
    goal = sheet.next_xp
    return (sheet.character.xp - start) / (goal - start) if goal and goal > start else 1


def _paces(sheet: Sheet) -> tuple[list[list[str]], int | None]:
    """The row for the present load has the figures as they stand, with any override."""
    move = sheet.stats.movement
    rows = [
        [each.load.text, each.exploration.text, each.combat.text, each.exploration.text, f"{each.miles.text} mi"]
        for each in sheet.paces
    ]
    now = [shown(move.exploration), shown(move.combat), shown(move.running), f"{shown(move.miles)} mi"]
    place = next((at for at, each in enumerate(sheet.paces) if each.is_present), len(rows))
    rows[place : place + 1] = [[rows[place][0] if place < len(rows) else "More", *now]]
    return rows, place


def face_of(sheet: Sheet, picture: bytes | None) -> Face:
    who = sheet.character
    stats = sheet.stats
    move = stats.movement
    paces, pace_now = _paces(sheet)

    def changes(save: Line) -> str:
        return f"with {signed(-total)}" if (total := sum(part.value for part in save.parts[1:])) else ""

    backstab = f"backstab ×{shown(stats.backstab)}" if stats.backstab.value else ""
    fighting = (stats.attack, stats.initiative, stats.surprise, stats.cleaves)
    return Face(
        name=who.name,
        calling=" · ".join(
            filter(None, (f"{stats.kind.name}, level {who.level}", stats.title, ALIGNMENTS[who.alignment]))
        ),
        ties=_ties(sheet),
        level=str(who.level),
        picture=picture,
        xp=figure(who.xp),
        needed=figure(sheet.next_xp) if sheet.next_xp else "top level",
        xp_bonus=shown(stats.xp_adjustment),
        progress=_progress(sheet),
        scores=[Box(line.label, shown(line), signed(stats.modifiers[key])) for key, line in stats.scores.items()],
        hp=shown(stats.hp),
        hp_now=figure(stats.hp.value - who.damage),
        wounds=str(who.damage or ""),
        armor=[
            Box(ARMOR[0], shown(stats.ac)),
            Box(ARMOR[1], sheet.ac_without_shield.text),
            Box(ARMOR[2], sheet.ac_surprised.text, sheet.ac_surprised.why),
        ],
        wearing=stats.ac.parts[0].label if stats.ac.parts else "",
        fighting=[Box(label, shown(line)) for label, line in zip(FIGHTING, fighting, strict=True)],
        attack_notes=", ".join(filter(None, (f"melee {stats.melee.text}", f"missile {stats.missile.text}", backstab))),
        saves=[Box(line.label, shown(line), changes(line)) for line in stats.saves.values()],
        against_magic=stats.against_magic.text,
        load=f"carrying {move.load.text}",
        paces=paces,
        pace_now=pace_now,
        creeping=[Box(CREEPING[0], shown(move.climbing)), Box(CREEPING[1], shown(move.stealth))],
    )


def _weapon_cells(area: Area) -> list[Area]:
    throws = [_THROW_WIDTH] * len(_ARMOR_CLASSES)
    return area.split([area.width - _DAMAGE_WIDTH - sum(throws), _DAMAGE_WIDTH, *throws])


def _weapon_headings(pen: Pen, area: Area) -> None:
    name, damage, *throws = _weapon_cells(area)
    pen.label("Weapon", name.inset(2), 7, BOLD, "left", SOFT)
    pen.label("Damage", damage, 7, BOLD, grey=SOFT)
    for ac, cell in zip(_ARMOR_CLASSES, throws, strict=True):
        pen.box(cell.inset(0.4, 0.5), 0, fill=INK if not ac else SOFT)
        pen.label(str(ac) if ac else "AC 0", cell, 7.5, BOLD, grey=1)


def _weapon_grid(pen: Pen, area: Area) -> list[Area]:
    cells = _weapon_cells(area)
    for cell in cells[2::2]:
        pen.box(cell.band(0.3, cell.height), 0, fill=WASH)
    pen.underline(area, 0.4, SOFT)
    return cells


def _weapon(column: Column, attack: Attack) -> Strip:
    room = _weapon_cells(Area(0, 0, column.width, 0))[0].width - 4
    about = "; ".join(filter(None, (attack.use, *attack.notes)))
    *above, last = column.setter.wrap(attack.weapon, BOLD, 9, room)
    used = column.setter.width(last, BOLD, 9) + 5
    first, *below = column.setter.wrap(about, REGULAR, 7.5, room, used)

    def draw(pen: Pen, area: Area) -> None:
        name, damage, *throws = _weapon_grid(pen, area)
        for place, line in enumerate((*above, last)):
            pen.text(line, name.x + 2, area.top + 10.7 + place * 9.5, 9, BOLD)
        for place, line in enumerate((first, *below), len(above)):
            indent = used if place == len(above) else 0
            pen.text(line, name.x + 2 + indent, area.top + 10.7 + place * 9.5, 7.5, grey=SOFT)
        pen.label(damage_of(attack), damage.inset(2), 9.5, BOLD)
        for ac, cell in zip(_ARMOR_CLASSES, throws, strict=True):
            needed = f"{natural_needed(attack.throw, ac)}+"
            pen.label(needed if ac else needed + _marks(attack.throw), cell, 8.5, REGULAR if ac else BOLD)

    return Strip(15.5 + 9.5 * (len(above) + len(below)), draw)


def _blank_weapon(number: int, pen: Pen, area: Area) -> None:
    name, damage, *throws = _weapon_grid(pen, area)
    pen.changing(f"Weapon {number}", "", name, 9, "left")
    pen.changing(f"Weapon {number} damage", "", damage, 9)
    for ac, cell in zip(_ARMOR_CLASSES, throws, strict=True):
        pen.changing(f"Weapon {number} against AC {ac}", "", cell, 8)


def weapons(column: Column, attacks: Sequence[Attack], blank_rows: int, title: str = WEAPONS) -> list[Strip]:
    rows = [_weapon(column, each) for each in attacks]
    rows += [Strip(15.5, partial(_blank_weapon, len(attacks) + at + 1)) for at in range(blank_rows)]
    for each in rows:
        each.again = (Strip(12, _weapon_headings),)
    aside = "Throw needed on a d20, by the target's Armor Class"
    return column.section(title, [Strip(12, _weapon_headings, keeps=True), *rows], aside) if rows else []


def turning_boxes(sheet: Sheet) -> list[Box]:
    if not (turns := sheet.stats.turning):
        return []
    return [Box(line.label.removeprefix(f"{turns.verb} ").capitalize(), shown(line)) for line in turns.lines]


def turning(column: Column, sheet: Sheet) -> list[Strip]:
    turns = sheet.stats.turning
    if not (turns and turns.lines):
        return []
    boxes = turning_boxes(sheet)

    def draw(pen: Pen, area: Area) -> None:
        draw_boxes(pen, area._replace(width=min(area.width, 76 * len(boxes))), boxes, 10.5)

    return column.section(f"{turns.verb} undead", [Strip(27, draw, lead=3)], f"as a cleric of level {turns.level}")


def throws(column: Column, sheet: Sheet) -> list[list[Strip]]:
    """Two sections: everyone's, and the character's own."""
    found = sheet.stats.throws
    common = [(found[key].label, shown(found[key])) for key in ADVENTURING if key in found]
    own = [(line.label, shown(line)) for key, line in found.items() if key not in ADVENTURING]
    return [
        column.section("Adventuring", column.pairs(common)),
        column.section("Class and proficiency throws", column.pairs(own)),
    ]


def modifiers(column: Column, sheet: Sheet) -> list[Strip]:
    stats = sheet.stats
    sometimes = "; ".join(f"{target_name(target)} {line.text} {line.why}" for target, line in stats.situational)
    move = stats.movement
    too_heavy = f"{move.load.text} is more than the {move.most_load.text} that can be moved."
    others = {
        "Conditions": sheet.afflictions,
        **sheet.harms,
        "Overloaded": too_heavy if move.load.value > move.most_load.value else "",
        "Sometimes": sometimes,
    }
    strips = [*column.entries(others), *footnotes(column, stats, sheet.research)]
    return column.section("Conditions and modifiers", strips)


def running_head(name: str, aside: str) -> Strip:
    def draw(pen: Pen, area: Area) -> None:
        used = pen.text(name, area.x, area.top + 13, 15, BOLD, room=area.width * 0.6)
        taken = pen.text(aside, area.right, area.top + 13, 8.5, align="right", room=area.width * 0.25, grey=SOFT)
        ornament.flourish(pen, area.x + used + 10, area.top + 9.5, area.width - used - taken - 20)

    return Strip(16, draw)
