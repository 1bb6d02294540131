"""The map through time: who held what when each month closed, and where the parties went.

Borders and lieges are kept only for the months in which they have changed.
"""

import json
import zlib
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import HexMap, PastBorders, PastRealms

_HOLDER = np.dtype("<i4")
_FAST = 1  # zlib's level


class PastDomain(NamedTuple):
    name: str
    liege_id: int | None
    classification: str


class Track(NamedTuple):
    """Hexes that a party went through without a break."""

    party_id: int
    name: str
    cells: list[Cell]
    is_recent: bool  # made in the month that is shown


def _record_borders(tx: Tx, month: int, map_id: int) -> None:
    listed = tx.rows(
        "SELECT group_concat(col), group_concat(row), group_concat(domain_id) FROM claim WHERE map_id = ?", map_id
    )
    cols, rows, ids = (np.fromstring(each or "", np.int64, sep=",") for each in listed[0])
    left, top = (int(each.min()) if len(each) else 0 for each in (cols, rows))
    holders = np.zeros((cols.max(initial=left) - left + 1, rows.max(initial=top) - top + 1), _HOLDER)
    holders[cols - left, rows - top] = ids
    wide, high = holders.shape
    packed = zlib.compress(holders.tobytes(), _FAST)
    query = 'SELECT col, row, columns, "rows", holders FROM pastborders WHERE map_id = ? ORDER BY month DESC LIMIT 1'
    latest = tx.rows(query, map_id)
    if latest != [(left, top, wide, high, packed)] and (latest or len(ids)):
        tx.add(PastBorders(map_id=map_id, month=month, col=left, row=top, columns=wide, rows=high, holders=packed))


def record_month(tx: Tx, month: int) -> None:
    if not tx.value("SELECT EXISTS (SELECT 1 FROM claim) OR EXISTS (SELECT 1 FROM pastborders)"):
        return
    for (map_id,) in tx.rows("SELECT id FROM hexmap ORDER BY id"):
        _record_borders(tx, month, map_id)
    listed = tx.value(
        "SELECT json_group_array(json_array(id, name, liege_id, classification)) FROM domain"
        " WHERE id IN (SELECT domain_id FROM claim) OR id IN (SELECT liege_id FROM domain)"
    )
    domains = zlib.compress(listed.encode(), _FAST)
    if domains != tx.value("SELECT domains FROM pastrealms ORDER BY month DESC LIMIT 1"):
        tx.add(PastRealms(month=month, domains=domains))


def recorded_months(view: View) -> range:
    """From the first that closed with land on a map."""
    first = view.value("SELECT min(month) FROM pastrealms")
    return range(view.settings.open_month if first is None else first, view.settings.open_month)


def past_holders(view: View, hexmap: HexMap, month: int) -> NDArray[np.int32]:
    holders = np.zeros((hexmap.columns, hexmap.rows), np.int32)
    query = 'SELECT col, row, "rows", holders FROM pastborders WHERE map_id = ? AND month <= ? ORDER BY month DESC'
    for col, row, rows, packed in view.rows(f"{query} LIMIT 1", hexmap.id, month):
        kept = np.frombuffer(zlib.decompress(packed), _HOLDER).reshape(-1, rows)
        left = col - hexmap.first_column
        top = row - hexmap.first_row
        part = kept[max(-left, 0) : max(hexmap.columns - left, 0), max(-top, 0) : max(hexmap.rows - top, 0)]
        holders[max(left, 0) :, max(top, 0) :][: len(part), : part.shape[1]] = part
    return holders


def past_domains(view: View, month: int) -> dict[int, PastDomain]:
    packed = view.value("SELECT domains FROM pastrealms WHERE month <= ? ORDER BY month DESC LIMIT 1", month)
    return {row[0]: PastDomain(*row[1:]) for row in json.loads(zlib.decompress(packed))} if packed else {}


def tracks(view: View, map_id: int, month: int) -> list[Track]:
    """Where each party had truly been by the end of a month."""
    calendar = view.calendar
    first_day = calendar.first_day(month)
    steps = view.rows(
        "SELECT party_id, name, col, row, day, is_start FROM footstep JOIN party ON party.id = party_id"
        " WHERE map_id = ? AND day < ? ORDER BY party_id, footstep.id",
        map_id,
        calendar.first_day(month + 1),
    )
    found: list[Track] = []
    for (party_id, name), own in groupby(steps, lambda step: step[:2]):
        track = None
        for _, _, col, row, day, is_start in own:
            is_recent = day >= first_day
            if track is None or is_start or track.is_recent != is_recent:
                track = Track(party_id, name, track.cells[-1:] if track and not is_start else [], is_recent)
                found.append(track)
            track.cells.append((col, row))
    return found
