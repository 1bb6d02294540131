"""Words as haloed pictures, straight or on an arc. Nothing here knows of hexes."""

from functools import lru_cache
from math import ceil, cos, degrees, pi, radians, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath

from acks_desktop.core.figures import Face, Point, Words, turned
from acks_desktop.ui.maps.sprites import PAPER, clear_image
from acks_desktop.ui.theme import serif

_BELOW_MIDDLE = 0.29  # of the size, to the baseline
_SPREAD = 0.12  # of the size, between letters on an arc


class Setting(NamedTuple):
    """Lines of text about their middle. `curve` is how far they turn from end to end, arching upward."""

    text: str
    face: Face
    size: int
    angle: float = 0
    curve: float = 0


@lru_cache(256)
def _font(face: Face, size: int) -> QFont:
    font = QFont(serif())
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setItalic(face == Face.ITALIC)
    font.setWeight(QFont.Weight.DemiBold if face in (Face.BOLD, Face.CAPITALS) else QFont.Weight.Normal)
    if face == Face.CAPITALS:
        font.setCapitalization(QFont.Capitalization.SmallCaps)
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 108)
    return font


@lru_cache(8192)
def width_of(line: str, face: Face, size: int) -> float:
    return QFontMetricsF(_font(face, size)).horizontalAdvance(line)


def _on_an_arc(setting: Setting) -> list[tuple[str, Point, float]]:
    text, face, size, _, curve = setting
    widths = [width_of(letter, face, size) + _SPREAD * size for letter in text]
    radius = sum(widths) / radians(curve)
    rise = radius * (1 - cos(radians(curve) / 2)) / 2
    along = -sum(widths) / 2
    letters = []
    for letter, width in zip(text, widths, strict=True):
        turn = (along + width / 2) / radius
        letters.append((letter, (radius * sin(turn), radius * (1 - cos(turn)) - rise), degrees(turn)))
        along += width
    return letters


@lru_cache(4096)
def pieces(setting: Setting) -> list[tuple[str, Point, float]]:
    """Each line, or on an arc each letter, with its middle and its angle."""
    lines = setting.text.split("\n")
    if abs(setting.curve) >= 1:
        upright = _on_an_arc(setting)
    else:
        upright = [(line, (0.0, (at - (len(lines) - 1) / 2) * setting.size), 0.0) for at, line in enumerate(lines)]
    return [(text, turned(middle, setting.angle), angle + setting.angle) for text, middle, angle in upright]


@lru_cache(4096)
def boxes(setting: Setting) -> list[QRectF]:
    """What it covers. Slanting words are a chain of squares."""
    size = setting.size
    found = []
    for text, (x, y), angle in pieces(setting):
        width = width_of(text, setting.face, size)
        if not angle:
            found.append(QRectF(x - width / 2 - 1, y - size * 0.52, width + 2, size * 1.04))
            continue
        links = ceil(width / size)
        for link in range(links):
            right, down = turned(((link + 0.5) * width / links - width / 2, 0), angle)
            found.append(QRectF(x + right - size * 0.55, y + down - size * 0.55, size * 1.1, size * 1.1))
    return found


@lru_cache(4096)
def bounds(setting: Setting) -> QRectF:
    whole = QRectF()
    for box in boxes(setting):
        whole |= box
    return whole


def words(setting: Setting, at: Point, colour: str) -> list[Words]:
    found = []
    for text, (x, y), angle in pieces(setting):
        right, down = turned((0, _BELOW_MIDDLE * setting.size), angle)
        baseline = at[0] + x + right, at[1] + y + down
        found.append(Words(baseline, text=text, size=setting.size, colour=colour, face=setting.face, angle=angle))
    return found


@lru_cache(1500)
def lettered(setting: Setting, colour: str, halo: float) -> tuple[QImage, QPointF]:
    """With where its corner is from its middle.

    The halo is the letters stamped in a ring, which is several times faster than stroking their outlines.
    """
    edge = ceil(halo)
    spare = edge + setting.size // 5
    box = bounds(setting).toAlignedRect().adjusted(-spare, -spare, spare, spare)
    letters = clear_image(box.width(), box.height())
    with QPainter(letters) as painter:
        painter.setFont(_font(setting.face, setting.size))
        painter.setPen(QColor(colour))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in words(setting, (-box.left(), -box.top()), colour):
            painter.resetTransform()
            painter.translate(*each.at)
            painter.rotate(each.angle)
            start = QPointF(-width_of(each.text, each.face, setting.size) / 2, 0)
            if setting.angle or setting.curve:  # as outlines, since Qt would put each letter on a whole pixel
                outlines = QPainterPath()
                outlines.setFillRule(Qt.FillRule.WindingFill)
                outlines.addText(start, painter.font(), each.text)
                painter.fillPath(outlines, QColor(colour))
            else:
                painter.drawText(start, each.text)
    image = clear_image(box.width(), box.height())
    with QPainter(image) as painter:
        stamps = 4 * edge
        for turn in range(stamps):
            angle = 2 * pi * turn / stamps
            painter.drawImage(round(halo * cos(angle)), round(halo * sin(angle)), letters)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(f"#e0{PAPER[1:]}"))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, letters)
    return image, QPointF(box.topLeft())
