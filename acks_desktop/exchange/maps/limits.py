"""How much a map file may hold. Each limit is checked before the thing that it limits is built."""

import math
import zlib

from acks_desktop.campaign.records.maps.drawing import LONGEST_SIDE
from acks_desktop.core.errors import Refusal

MOST_BYTES = 128 * 2**20  # on disk, and unpacked
MOST_HEXES = 1_000_000
MOST_PATH_STEPS = 500_000
FARTHEST = 999_999  # a column's or row's number
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Unreadable(Refusal):
    """What is wrong with a map file, worded to follow the file's name."""


def check_size(columns: int, rows: int) -> None:
    if columns < 1 or rows < 1:
        raise Unreadable(f"has no hexes: its size is given as {columns:,} × {rows:,}.")
    if columns * rows > MOST_HEXES or max(columns, rows) > LONGEST_SIDE:
        raise Unreadable(
            f"spans {columns:,} × {rows:,} hexes. The most that can be imported is {MOST_HEXES:,} hexes, "
            f"and {LONGEST_SIDE:,} on a side."
        )


def figure_in(text: str | None, what: str) -> float:
    try:
        number = float(text or "")
    except ValueError:
        number = math.nan
    if not abs(number) < 1e12:
        raise Unreadable(f"is damaged: {what} is {f'“{text[:40]}”' if text else 'missing'}, where a number is needed.")
    return number


def whole_in(text: str | None, what: str) -> int:
    number = figure_in(text, what)
    if not number.is_integer():
        raise Unreadable(f"is damaged: {what} is {number:g}, where a whole number is needed.")
    return int(number)


def unpack(packed: bytes, most: int = MOST_BYTES) -> bytes | None:
    """Gzip or zlib data, or None if it is more than `most`."""
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        unpacked = stream.decompress(packed, max_length=most + 1)
    except zlib.error:
        raise Unreadable("is damaged: its compressed data cannot be unpacked.") from None
    if len(unpacked) > most:
        return None
    if not stream.eof:
        raise Unreadable("is cut short: its compressed data stops before its end.")
    return unpacked
