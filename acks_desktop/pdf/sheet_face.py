"""The top of a sheet's front, where each figure has its fixed place. A blank sheet has the same face."""

from collections.abc import Sequence
from dataclasses import dataclass

from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Box, Strip, draw_boxes
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.ornament import HEADING
from acks_desktop.pdf.pen import INK, SOFT, WASH, Area, Pen

_TITLE = 94
_FIGURES = 240
_PORTRAIT = 80
_SCORES = 104
_SAVES = 162
_GAP = 14
_PACE_HEADINGS = ("Load, to", "Base", "Combat", "Charge or run", "Daily")
_PACE_SHARES = (1.25, 0.85, 1.05, 1.75, 1)


@dataclass(frozen=True, kw_only=True)
class Face:
    """An empty text is left to be filled in."""

    name: str = ""
    calling: str = ""
    ties: str = ""
    level: str = ""
    picture: bytes | None = None
    xp: str = ""
    needed: str = ""
    xp_bonus: str = ""
    progress: float = 0  # through the level, from 0 to 1
    scores: Sequence[Box]
    hp: str = ""
    hp_now: str = ""
    wounds: str = ""
    armor: Sequence[Box]  # as armored first
    wearing: str = ""
    fighting: Sequence[Box]
    attack_notes: str = ""
    saves: Sequence[Box]
    against_magic: str = ""
    load: str = ""
    paces: Sequence[Sequence[str]]
    pace_now: int | None = None
    creeping: Sequence[Box]


def _write_in(pen: Pen, area: Area, labels: Sequence[str], shares: Sequence[float]) -> None:
    for label, cell in zip(labels, area.split(shares, 8), strict=True):
        used = pen.text(label, cell.x, cell.bottom - 2, 7, BOLD, grey=SOFT) + 3
        pen.underline(cell, 0.5, SOFT)
        pen.changing(label, "", Area(cell.x + used, cell.top, cell.width - used, cell.height - 1), 11, "left")


def _title(pen: Pen, area: Area, face: Face) -> None:
    ornament.portrait(pen, Area(area.x, area.top, _PORTRAIT, area.height), face.picture, face.name[:1].upper())
    beside = Area(area.x + _PORTRAIT + 12, area.top, area.width - _PORTRAIT - 12, area.height)
    words = beside._replace(width=beside.width - 54)
    if face.name:
        pen.text(face.name, words.x, words.top + 23, 28, BOLD, room=words.width)
        pen.text(face.calling, words.x, words.top + 39, 11, room=words.width)
        pen.text(face.ties, words.x, words.top + 51, 8.5, room=words.width, grey=SOFT)
    else:
        _write_in(pen, words.band(2, 22), ("Name", "Player"), (2, 1))
        _write_in(pen, words.band(30, 20), ("Class", "Title", "Alignment"), (1, 1, 1))
    badge = Area(beside.right - 44, beside.top, 44, 50)
    ornament.hexagon(pen, badge.centre, badge.middle, 25, WASH)
    pen.label("Level", badge.band(9, 9), 7, BOLD, grey=SOFT)
    pen.figure("Level", face.level, badge.band(17, 23).inset(7), 21)
    ornament.flourish(pen, beside.x, beside.top + 58, beside.width)
    _experience(pen, beside.band(65, 29), face)


def _experience(pen: Pen, area: Area, face: Face) -> None:
    earned, road, needed, bonus = area.split((2.5, 3.4, 2, 1.1), 6)
    draw_boxes(pen, earned, [Box("Experience", face.xp, changes=True)], 12)
    draw_boxes(pen, needed, [Box("Needed for next level", face.needed)], 12)
    draw_boxes(pen, bonus, [Box("XP bonus", face.xp_bonus)], 12)
    steps = road.inset(2).split([1] * 10)
    pen.line(road.x - 6, road.middle, road.right + 6, road.middle, 0.5, INK)
    for place, step in enumerate(steps, 1):
        ornament.lozenge(pen, step.centre, step.middle, 4.2, SOFT if place <= face.progress * len(steps) else 1)


def _scores(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Abilities")
    each = (area.height - HEADING - 2) / len(face.scores)
    for place, score in enumerate(face.scores):
        row = area.band(HEADING + 3 + place * each, each)
        pen.text(score.label, row.x + 37, row.middle - 3, 9, BOLD)
        ornament.hexagon(pen, row.x + 16, row.middle, 17.5)
        pen.figure(score.label, score.value, Area(row.x + 4, row.middle - 9, 24, 18), 15)
        pen.text("modifier", row.x + 37, row.middle + 9, 7, grey=SOFT)
        modifier = Area(row.x + 68, row.middle, 26, 12)
        pen.figure(f"{score.label} modifier", score.note, modifier, 10.5, "left")
        if not score.note:
            pen.underline(modifier)


def _hit_points(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Hit points")
    most, now, wounds = area.band(HEADING + 4, 56).split((60, 46, area.width - 118), 6)
    ornament.heart(pen, most)
    pen.figure("Hit points", face.hp, most.band(13, 25).inset(11), 22)
    draw_boxes(pen, now, [Box("Now", "")] if not pen.fillable else [Box("Now", face.hp_now, changes=True)], 16)
    if face.wounds and not pen.fillable:
        pen.label(face.hp_now, now.band(12, 11), 9)
    ornament.tablet(pen, wounds)
    pen.label("Wounds", wounds.band(2, 9), 7, BOLD, grey=SOFT)
    pen.changing("Wounds", face.wounds, wounds.band(12, 42 if pen.fillable else 11).inset(3), 9, "left")


def _armor(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Armor Class", face.wearing)
    for place, (armor, cell) in enumerate(zip(face.armor, area.split([1] * len(face.armor)), strict=True)):
        width, height, size = (40, 45, 16) if place else (48, 54, 22)
        device = Area(cell.centre - width / 2, cell.top + HEADING + 57 - height, width, height)
        ornament.shield(pen, device, 0.9 if place else 1.5)
        pen.figure(f"AC {armor.label.lower()}", armor.value, device.band(height * 0.22, height * 0.46).inset(7), size)
        pen.label(armor.label, cell.band(HEADING + 58, 9), 7.5, BOLD)
        pen.label(armor.note, cell.band(HEADING + 66, 8), 6.5, grey=SOFT)


def _fighting(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Fighting", face.attack_notes)
    draw_boxes(pen, area.band(HEADING + 4, area.height - HEADING - 4), face.fighting, 16)


def _saves(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Saving throws")
    for place, save in enumerate(face.saves):
        row = area.band(HEADING + 3 + place * 19.5, 17.5)
        target = Area(row.right - 32, row.top, 32, row.height)
        pen.label(save.label, row._replace(width=row.width - 58), 8.8, align="left")
        ornament.tablet(pen, target)
        pen.figure(f"Save against {save.label}", save.value, target.inset(2, 1), 11.5)
        pen.label(save.note, Area(target.x - 29, row.top, 26, row.height), 6.5, align="right", grey=SOFT)
        pen.line(row.x, row.bottom + 1, target.x - 3, row.bottom + 1)
    foot = area.band(HEADING + 101, 11)
    pen.label("Modifier against spells and magic items", foot._replace(width=foot.width - 33), 7, REGULAR, "left", SOFT)
    pen.figure("Modifier against magic", face.against_magic, Area(foot.right - 32, foot.top, 32, foot.height), 9)


def _movement(pen: Pen, area: Area, face: Face) -> None:
    ornament.heading(pen, area, "Movement", face.load)
    for heading, cell in zip(_PACE_HEADINGS, area.band(HEADING, 11).split(_PACE_SHARES), strict=True):
        pen.label(heading, cell.inset(1), 6.6, BOLD, grey=SOFT)
    rows = area.band(HEADING + 11, area.height - HEADING - 26)
    each = rows.height / len(face.paces)
    for place, pace in enumerate(face.paces):
        row = rows.band(place * each, each)
        is_now = place == face.pace_now
        if is_now:
            ornament.tablet(pen, row, 0.7, WASH)
        elif place + 1 != face.pace_now:
            pen.underline(row)
        for heading, text, cell in zip(_PACE_HEADINGS, pace, row.split(_PACE_SHARES), strict=True):
            if text:
                pen.label(text, cell.inset(1), 8.5, BOLD if is_now else REGULAR)
            else:
                pen.changing(f"{heading} {place + 1}", "", cell, 8)
    for box, cell in zip(face.creeping, area.band(area.height - 12, 12).split([1, 1], 6), strict=True):
        pen.label(box.label, cell, 7, align="left", grey=SOFT)
        pen.figure(box.label, box.value, Area(cell.right - 26, cell.top, 26, cell.height), 8.5, "left")


def face_strip(face: Face) -> Strip:
    def draw(pen: Pen, area: Area) -> None:
        _title(pen, area.band(0, _TITLE), face)
        shares = (_SCORES, area.width - _SCORES - _SAVES - 2 * _GAP, _SAVES)
        left, middle, right = area.band(_TITLE + 8, _FIGURES).split(shares, _GAP)
        _scores(pen, left, face)
        _hit_points(pen, middle, face)
        _armor(pen, middle.band(83, 90), face)
        _fighting(pen, middle.band(178, _FIGURES - 178), face)
        _saves(pen, right, face)
        _movement(pen, right.band(134, _FIGURES - 134), face)

    return Strip(_TITLE + 8 + _FIGURES, draw)
