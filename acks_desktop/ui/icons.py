"""Icons from the Material Design font that qtawesome ships, in the theme's colours.

The font is read directly: importing qtawesome loads all of its fonts, which adds a third to the start-up time.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from acks_desktop.ui.theme import colour


@cache
def _font() -> tuple[str, dict[str, str]]:
    spec = find_spec("qtawesome")
    assert spec and spec.submodule_search_locations
    folder = Path(spec.submodule_search_locations[0], "fonts")  # the built app has this folder, and none of the code
    font_id = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-webfont*.ttf"))))
    letters = json.loads(next(folder.glob("materialdesignicons6-webfont-charmap*.json")).read_text(encoding="utf-8"))
    return QFontDatabase.applicationFontFamilies(font_id)[0], letters


class _Glyph(QIconEngine):
    def __init__(self, name: str, token: str) -> None:
        super().__init__()
        self._name = name
        self._token = token

    def clone(self) -> QIconEngine:
        return _Glyph(self._name, self._token)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        family, letters = _font()
        font = QFont(family)
        font.setPixelSize(max(1, rect.height()))
        painter.save()
        painter.setFont(font)
        painter.setPen(colour("line" if mode == QIcon.Mode.Disabled else self._token))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chr(int(letters[self._name], 16)))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


@cache
def icon(name: str, token: str = "ink") -> QIcon:
    return QIcon(_Glyph(name, token))
