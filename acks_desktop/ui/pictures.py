"""Pictures in and out of bytes."""

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from acks_desktop.core.errors import Refusal

_LEAST_BYTES_A_PIXEL = 4  # as Qt counts them against its allocation limit


def decoded(content: bytes, name: str, longest: int) -> QImage:
    """Upright, and shrunk to so many pixels on its longer side. Its size is checked before it is unpacked."""
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if reader.format() != b"jpeg":  # which is shrunk as it is unpacked
        _check_size(reader, name)
    if max(size.width(), size.height()) > longest:
        reader.setScaledSize(size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    picture = reader.read()
    if picture.isNull():
        raise Refusal(f"{name} cannot be read as a picture: {reader.errorString().lower()}.")
    return picture


def _check_size(reader: QImageReader, name: str) -> None:
    size = reader.size()
    bytes_a_pixel = max(_LEAST_BYTES_A_PIXEL, QImage.toPixelFormat(reader.imageFormat()).bitsPerPixel() // 8)
    most = QImageReader.allocationLimit() * 2**20 // bytes_a_pixel
    if size.width() * size.height() > most:
        raise Refusal(
            f"{name} is {size.width():,} × {size.height():,} pixels, and the most that can be read is "
            f"{most // 10**6} million. Make it smaller, or save it as a JPEG."
        )


def encoded(image: QImage, kind: str, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(quality)
    if not writer.write(image):
        raise Refusal(f"The picture could not be made: {writer.errorString()}.")
    return bytes(buffer.data().data())
