"""The judge's own icons and terrain pictures. Each is kept as a small square PNG, whatever it was made from."""

import re
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from acks_desktop.core.errors import Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.exchange.maps.limits import Unreadable
from acks_desktop.exchange.maps.markup import parse_xml
from acks_desktop.exchange.text import decode
from acks_desktop.ui.maps.sprites import clear_image
from acks_desktop.ui.pictures import decoded, encoded

KINDS = "Pictures (*.png *.jpg *.jpeg *.svg)"
LARGEST = 8 * 2**20
LARGEST_SVG = 2**20
_PIXELS = 256
_WITHIN = re.compile(r"#|data:image/(png|jpeg);")
_IN_A_STYLE = re.compile(r"""(?:url\(|@import)\s*['"]?\s*([^'")]*)""", re.IGNORECASE)


def _addresses(root: ElementTree.Element) -> list[str]:
    found = []
    for element in root.iter():
        found += [value.strip() for name, value in element.attrib.items() if name.endswith(("href", "src"))]
        for words in (*element.attrib.values(), element.text or ""):
            found += _IN_A_STYLE.findall(words)
    return found


def _drawn(path: Path) -> QImage:
    """It is written out afresh before Qt reads it, which drops any instruction to load a style sheet."""
    try:
        root = parse_xml(decode(read_bytes(path, LARGEST_SVG), path.name)[0])
    except Unreadable as fault:
        raise Refusal(f"{path.name} {fault}") from None
    if outside := next((each for each in _addresses(root) if not _WITHIN.match(each)), None):
        raise Refusal(
            f"{path.name} refers to “{outside[:80]}”, and an icon may load nothing from outside itself. "
            "Embed that in it, or save it as a PNG."
        )
    renderer = QSvgRenderer(QByteArray(ElementTree.tostring(root)))
    size = renderer.viewBoxF().size().scaled(QSizeF(_PIXELS, _PIXELS), Qt.AspectRatioMode.KeepAspectRatio).toSize()
    if not renderer.isValid() or size.isEmpty():
        raise Refusal(f"{path.name} cannot be read as an SVG drawing.")
    image = clear_image(size.width(), size.height())
    with QPainter(image) as painter:
        renderer.render(painter, QRectF(image.rect()))
    return image


def square_png(path: Path, *, fills: bool) -> bytes:
    """One that `fills` the square is cut to it. Otherwise the whole is shown."""
    is_drawing = path.suffix.lower() == ".svg"
    picture = _drawn(path) if is_drawing else decoded(read_bytes(path, LARGEST), path.name, 4 * _PIXELS)
    how = Qt.AspectRatioMode.KeepAspectRatioByExpanding if fills else Qt.AspectRatioMode.KeepAspectRatio
    shown = QRectF(0, 0, 0, 0)
    shown.setSize(QSizeF(picture.size()).scaled(_PIXELS, _PIXELS, how))
    square = clear_image(_PIXELS, _PIXELS)
    shown.moveCenter(QRectF(square.rect()).center())
    with QPainter(square) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(shown, picture)
    return encoded(square, "png")
