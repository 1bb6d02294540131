"""A large picture as a PNG.

Qt's writer tries every row filter. On a map's flat colours, using none is twice as fast and gives a smaller file.
"""

import struct
import zlib

import numpy as np
from PySide6.QtGui import QImage

_LEVEL = 3
_ROWS = 256  # converted at a time, so that the picture is never held twice


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(content, zlib.crc32(kind)))


def opaque_png(image: QImage) -> bytes:
    (width, height) = (image.width(), image.height())
    packer = zlib.compressobj(_LEVEL)
    packed = []
    for top in range(0, height, _ROWS):
        band = image.copy(0, top, width, min(_ROWS, height - top)).convertToFormat(QImage.Format.Format_RGB888)
        rows = np.zeros((band.height(), 1 + 3 * width), np.uint8)  # each starts with its filter: none
        rows[:, 1:] = np.frombuffer(band.constBits(), np.uint8).reshape(band.height(), -1)[:, : 3 * width]
        packed.append(packer.compress(rows.data))
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", b"".join(packed) + packer.flush()) + _chunk(b"IEND", b"")
