"""Decoding a text file that does not say how it is encoded."""

from acks_desktop.core.errors import Refusal

# What spreadsheets and editors save. Given every encoding, a short sheet with one accent is taken for a rare one.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ALPHABETS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r", "mac-roman")
_EAST_ASIAN = ("cp932", "cp949", "gb18030", "big5")
_ENCODINGS = (*_UNICODE, *_ALPHABETS, *_EAST_ASIAN)
_DOS_END_OF_FILE = b"\x1a"
_CONTROL_CHARACTERS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1B))]


def decode(raw: bytes, name: str) -> tuple[str, str | None]:
    """The text with plain line ends, and a warning if it is not Unicode."""
    import chardet

    raw = raw.removesuffix(_DOS_END_OF_FILE)
    encoding = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal(f"{name} is not a text file.")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(f"{name} is cut short, or is not a text file.") from None
    if any(each in text for each in _CONTROL_CHARACTERS):
        raise Refusal(f"{name} is not a text file.")
    warning = None
    if not (raw.isascii() or encoding.lower().startswith("utf")):
        warning = f"{name} is not in UTF-8, and was read as {encoding}. Check the accented letters."
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""), warning
