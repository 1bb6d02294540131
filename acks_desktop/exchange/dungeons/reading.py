"""Telling which tool made a dungeon file, and reading it."""

import json
from pathlib import Path

from pydantic import ValidationError

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.dungeons import donjon, universal_vtt, watabou
from acks_desktop.exchange.dungeons.level import MOST_BYTES, MOST_ROOMS, Level, Unusable

FILTER = "Dungeons (*.json *.dd2vtt *.uvtt *.df2vtt)"
_READERS = {"rects": watabou.read, "cell_bit": donjon.read, "resolution": universal_vtt.read}  # by a key of theirs
_KINDS = "Watabou's One Page Dungeon, donjon and Universal VTT files can be imported."


def read_dungeon(path: Path) -> Level:
    try:
        if not path.is_file():
            raise Unusable("does not exist, or is not a file.")
        if path.stat().st_size > MOST_BYTES:
            raise Unusable(f"is larger than {MOST_BYTES // 2**20} MB, the most that can be imported.")
        level = level_in(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except Unusable as fault:
        raise Refusal(f"{path.name} {fault}") from None
    level.name = level.name.strip() or path.stem
    return level


def level_in(content: bytes) -> Level:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        is_json = error.doc.lstrip().startswith("{")
        raise Unusable(
            f"is damaged or cut short, at line {error.lineno}." if is_json else f"is not JSON. {_KINDS}"
        ) from None
    except (ValueError, RecursionError):
        raise Unusable(f"is not JSON in Unicode. {_KINDS}") from None
    read = next((read for key, read in _READERS.items() if isinstance(data, dict) and key in data), None)
    if read is None:
        raise Unusable(f"is JSON of another kind. {_KINDS}")
    try:
        level = read(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Unusable(f"is damaged at {'.'.join(map(str, fault['loc']))[:80]}: {fault['msg'].lower()}.") from None
    if not level.plan.areas:
        raise Unusable("has no floor.")
    if len(level.rooms) > MOST_ROOMS:
        raise Unusable(f"has {len(level.rooms):,} rooms, and a level can have at most {MOST_ROOMS:,}.")
    return level
