"""The typefaces, and the one place where users' text is escaped for reportlab."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import font_source_serif_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

REGULAR = "SourceSerifPro"
BOLD = "SourceSerifProSemibold"
ITALIC = "SourceSerifProIt"
MISSING = "?"
_MOST_SYSTEM_FONTS = 400
_LIKELY_FIRST = ("dejavusans.", "notosans", "arial", "segoe", "droid", "wqy", "msyh", "msgothic", "malgun", "free")
_SHIFTS = {"left": 0.0, "centre": 0.5, "right": 1.0}
_BETWEEN_WORDS = re.compile(r" (?!(?:gp|XP)\b)")  # an amount keeps its unit
_STAND_INS = str.maketrans({"′": "’", "\t": " "})


@cache
def register() -> frozenset[int]:
    """Gives the characters of the upright faces.

    The italic lacks Greek and Cyrillic, so users' text is never set in it.
    """
    fonts = [TTFont(name, font_source_serif_pro.font_files_ttf[name]) for name in (REGULAR, BOLD, ITALIC)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD)
    return frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in fonts[:2]))


def _font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"]


@cache
def _system_font_files() -> list[Path]:
    def likelihood(path: Path) -> tuple[bool, int, str]:
        name = path.name.lower()
        styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin", "black"))
        return styled, next((i for i, start in enumerate(_LIKELY_FIRST) if name.startswith(start)), 99), name

    found = [path for folder in _font_folders() for path in folder.rglob("*.[tT][tT][fFcC]")]
    return sorted(found, key=likelihood)[:_MOST_SYSTEM_FONTS]


@cache
def _characters_of(path: Path) -> frozenset[int]:
    with suppress(Exception):  # reportlab cannot embed every font, and says so in many ways
        return frozenset(code for code, glyph in TTFont("trial", str(path)).face.charToGlyph.items() if glyph)
    return frozenset()


@cache
def _registered(path: Path) -> str:
    name = f"System{_system_font_files().index(path)}"
    pdfmetrics.registerFont(TTFont(name, str(path)))
    pdfmetrics.registerFontFamily(name, normal=name, bold=name, italic=name, boldItalic=name)
    return name


@cache
def _font_for(letter: str) -> str | None:
    """Empty for our own faces, a system font's name, or None if no font has the letter."""
    if ord(letter) in register() or letter.isspace():
        return ""
    return next((_registered(path) for path in _system_font_files() if ord(letter) in _characters_of(path)), None)


@lru_cache(maxsize=50_000)
def _width(run: str, font: str) -> float:
    """At a size of one point."""
    return pdfmetrics.stringWidth(run, font, 1)


def _is_plain(text: str) -> bool:
    """Our own faces can set it just as it stands."""
    return register().issuperset(map(ord, text)) and "′" not in text and unicodedata.is_normalized("NFC", text)


class Typesetter:
    """Prepares text for one document, and remembers the letters that could not be printed."""

    def __init__(self) -> None:
        register()
        self.unprintable: set[str] = set()
        self._encoded: dict[tuple[Canvas, str, str], list[tuple[str, str]]] = {}

    def runs(self, text: str) -> Iterator[tuple[str, str]]:
        """Stretches of text, each with the system font that it needs, or an empty name."""
        if text.isprintable() and (text.isascii() or _is_plain(text)):
            if text:
                yield "", text
            return
        text = unicodedata.normalize("NFC", text).translate(_STAND_INS)
        visible = (
            letter for letter in text if letter == "\n" or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
        )
        for font, group in groupby(visible, _font_for):
            letters = "".join(group)
            if font is None:
                self.unprintable.update(letters)
            yield font or "", letters if font is not None else MISSING * len(letters)

    def width(self, text: str, font: str, size: float) -> float:
        if text.isascii() or _is_plain(text):
            return size * _width(text, font)
        return size * sum(_width(run, name or font) for name, run in self.runs(text))

    def wrap(self, text: str, font: str, size: float, room: float, indent: float = 0) -> list[str]:
        """The first line is shorter by the indent. A word that is longer than a line is broken."""
        space = self.width(" ", font, size)
        lines = []
        left = room - indent
        for paragraph in text.split("\n"):
            words: list[str] = []
            for word in filter(None, _BETWEEN_WORDS.split(paragraph)):
                width = self.width(word, font, size)
                for piece in [word] if width <= room else self._pieces(word, font, size, room):
                    needed = width if piece is word else self.width(piece, font, size)
                    if needed > left and left < room:
                        lines.append(" ".join(words))
                        words = []
                        left = room
                    words.append(piece)
                    left -= needed + space
            lines.append(" ".join(words))
            left = room
        return lines

    def _pieces(self, word: str, font: str, size: float, room: float) -> Iterator[str]:
        start = 0
        used = 0.0
        for place, letter in enumerate(word):
            width = self.width(letter, font, size)
            if used + width > room and place > start:
                yield word[start:place]
                start = place
                used = 0
            used += width
        yield word[start:]

    def draw(
        self, canvas: Canvas, text: str, x: float, y: float, room: float, font: str, size: float, align: str = "left"
    ) -> float:
        """One line, made smaller if it must be, so that it is never cut off. Gives its width."""
        runs = [(name or font, run) for name, run in self.runs(text.replace("\n", " "))]
        if not runs:
            return 0
        width = size * sum(_width(run, name) for name, run in runs)
        if width > room:
            size *= max(room, 1) / width
            width = room
        shown = ""
        for name, run in runs:
            for subset, codes in self._encode(canvas, run, name):
                shown += f"{subset} {size:.2f} Tf <{codes}> Tj "
        canvas.addLiteral(f"BT 1 0 0 1 {x - width * _SHIFTS[align]:.2f} {y:.2f} Tm {shown}ET")
        return width

    def _encode(self, canvas: Any, run: str, name: str) -> list[tuple[str, str]]:
        """Font subsets and their codes. reportlab's text objects take far longer, and a sheet has hundreds."""
        if (canvas, run, name) not in self._encoded:
            font: Any = pdfmetrics.getFont(name)
            self._encoded[canvas, run, name] = [
                (font.getSubsetInternalName(subset, canvas._doc), codes.hex())
                for subset, codes in font.splitString(run, canvas._doc)
            ]
        return self._encoded[canvas, run, name]

    def markup(self, text: str) -> str:
        """Text for a Paragraph. Unescaped, `<b>` would raise and `<img>` would open a file."""
        if text.isascii() and text.isprintable():
            return escape(text)
        marked = (f'<font name="{font}">{escape(run)}</font>' if font else escape(run) for font, run in self.runs(text))
        return "".join(marked).replace("\n", "<br/>")

    @property
    def warnings(self) -> list[str]:
        if not self.unprintable:
            return []
        named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in sorted(self.unprintable)[:40])
        return [f"No font on this computer can print these characters, which appear as “{MISSING}”: {named}."]
