"""Light and dark, from one set of colour tokens."""

from functools import cache
from string import Template

import font_source_serif_pro
import rtoml
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QCompleter, QWidget

from acks_desktop.core.paths import bundled

THEMES = {"system": "Match the system", "light": "Light", "dark": "Dark"}
TEXT_PIXELS = 13
_Role = QPalette.ColorRole
_PALETTE = {
    "paper": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "muted": (_Role.PlaceholderText,),
    "selected": (_Role.Highlight,),
    "accent": (_Role.Link, _Role.Accent),
    "table_top": (_Role.Dark,),
}
_tokens: dict[str, str] = {}


@cache
def _themes() -> dict[str, dict[str, str]]:
    return rtoml.loads(bundled("resources", "style", "colours.toml").read_text(encoding="utf-8"))


@cache
def serif() -> str:
    """The family for headings. It needs the application to exist."""
    faces = ("SourceSerifPro", "SourceSerifProSemibold", "SourceSerifProIt")
    ids = [QFontDatabase.addApplicationFont(font_source_serif_pro.font_files_ttf[face]) for face in faces]
    return next(iter(QFontDatabase.applicationFontFamilies(ids[0])), "serif")


def colour(token: str) -> QColor:
    return QColor((_tokens or _themes()["light"])[token])


def apply_theme(name: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if name not in _themes():
        name = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    if _tokens == _themes()[name]:
        return
    if not _tokens:
        app.setStyle("Fusion")
        font = app.font()
        font.setPixelSize(TEXT_PIXELS)
        app.setFont(font)
    _tokens.update(_themes()[name])
    palette = QPalette(colour("surface"), colour("paper"))
    for token, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(token))
    app.setPalette(palette)
    for window in app.topLevelWidgets():
        if window.property("dressed"):
            dress(window)


def dress(window: QWidget) -> None:
    """Give the style sheet to a window that has no parent, and so to all that it will hold.

    If the application had it, each widget would be styled again for every layout that it is put in while a screen is
    built, which doubles the time that takes.
    """
    if _tokens:
        folder = bundled("resources", "style")
        sheet = Template((folder / "window.qss").read_text(encoding="utf-8"))
        window.setStyleSheet(
            sheet.substitute(_tokens, serif=serif(), text_pixels=TEXT_PIXELS, images=folder.as_posix())
        )
    window.setProperty("dressed", True)


def dress_list_of(completer: QCompleter) -> None:
    """Qt gives it no parent."""
    popup = completer.popup()
    assert popup
    dress(popup)
