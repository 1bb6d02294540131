"""Decoding a text file that does not say how it is encoded."""

import codecs
import re

from acks_desktop.core.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "mac_roman"]


def decode(raw: bytes, name: str) -> tuple[str, str | None]:
    """The text with plain line ends, and a warning if its encoding had to be guessed."""
    encoding = next((encoding for mark, encoding in _MARKS if raw.startswith(mark)), None) or _unmarked(raw[:4096])
    warning = None
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(f"{name} is cut short, or is not a text file.") from None
        encoding = _guess(raw)
        text = raw.decode(encoding, errors="replace")
        warning = f"{name} is not in UTF-8, and was read as {encoding}. Check the accented letters."
    text = text.removesuffix("\x1a")  # an old mark for the end of a file
    if re.search(r"[\0-\x08\x0e-\x1a]", text):
        raise Refusal(f"{name} is not a text file.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""), warning


def _unmarked(start: bytes) -> str:
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4 and not start[1 - offset :: 2].count(0):
            return encoding
    return "utf-8"


def _guess(raw: bytes) -> str:
    """A few accents among plain letters are too little to guess from, and are nearly always Western Windows."""
    from charset_normalizer import from_bytes

    if not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]|[A-Za-z][\xb3\xb9\xbf][a-z]", raw):
        return "cp1252"
    best = from_bytes(raw, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"
