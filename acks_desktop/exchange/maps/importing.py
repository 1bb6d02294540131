"""Reading a map file into a campaign."""

from pathlib import Path

from acks_desktop.campaign.maps.actions import add_drawing
from acks_desktop.campaign.view import Tx
from acks_desktop.core.files import read_bytes
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.maps.textmapper import read_text_mapper
from acks_desktop.exchange.text import decode

MOST_BYTES = 64 * 2**20


def read_map(path: Path) -> MapReading:
    text, warning = decode(read_bytes(path, MOST_BYTES), path.name)
    reading = read_text_mapper(text, path.name)
    reading.warnings += filter(None, [warning])
    return reading


def import_map(tx: Tx, reading: MapReading, name: str = "", miles: float = 6) -> int:
    """As a new map, beside any that the campaign has."""
    for warning in reading.warnings:
        tx.warn(warning)
    if reading.unmapped:
        words = ", ".join(word for word, _ in reading.unmapped.most_common(12))
        tx.warn(
            f"These words are not known: {words}. On a hex they are kept as a note; such a path is drawn as a trail."
        )
    return add_drawing(tx, name or f"Map {tx.value('SELECT count(*) FROM hexmap') + 1}", reading.drawing, miles)
