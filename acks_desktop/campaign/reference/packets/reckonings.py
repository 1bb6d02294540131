"""Where a month begins. Its first day holds both the close of the last month and the orders for this one."""

from typing import NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player
from acks_desktop.core.names import fold

_PLAYED = "NOT dead AND (trim(player) != '' OR employer_id OR leader_id)"


class Start(NamedTuple):
    """The entries and the lines of the Journal with higher ids belong to this month, or to later ones."""

    month: int
    last_entry: int
    last_event: int


def _last_id(view: View, table: str, month: int, through_day: int) -> int:
    if not view.value("SELECT count(*) FROM closedmonth WHERE number = ?", month - 1):
        return 0
    return view.value(f"SELECT id FROM {table} WHERE day <= ? ORDER BY id DESC LIMIT 1", through_day) or 0


def reckon(tx: Tx) -> None:
    """Once for each month, as soon as the work of its first morning is done."""
    month = tx.settings.open_month
    if tx.rows_again("SELECT 1 FROM reckoning WHERE month = ?", month):
        return
    day = tx.calendar.first_day(month)
    lasts = (_last_id(tx, table, month, day) for table in ("entry", "event"))
    tx.execute("INSERT INTO reckoning (month, last_entry, last_event) VALUES (?, ?, ?)", month, *lasts)
    note_experience(tx)
    _note_people(tx)


def note_experience(tx: Tx) -> None:
    """Of each who has a player or serves, and has not been noted this month."""
    tx.execute(
        f"INSERT INTO pastxp (month, character_id, xp) SELECT ?1, id, xp FROM character WHERE {_PLAYED}"
        " AND id NOT IN (SELECT character_id FROM pastxp WHERE month = ?1) ORDER BY id",
        tx.settings.open_month,
    )


def _note_people(tx: Tx) -> None:
    tx.execute(
        "INSERT INTO pastpeople (month, domain_id, ruler_id, families, morale)"
        " SELECT ?1, id, ruler_id, families, morale FROM domain"
        f" WHERE ruler_id IN (SELECT id FROM character WHERE {_PLAYED})"
        " AND id NOT IN (SELECT domain_id FROM pastpeople WHERE month = ?1) ORDER BY id",
        tx.settings.open_month,
    )


def experience_at(view: View, character_id: int, month: int) -> int | None:
    """As the month began, or on arriving later. None if a month has closed since then with no reckoning."""
    unreckoned = "SELECT count(*) FROM closedmonth WHERE number >= ? AND number NOT IN (SELECT month FROM reckoning)"
    if view.value(unreckoned, month):
        return None
    query = "SELECT xp FROM pastxp WHERE month >= ? AND character_id = ? ORDER BY month LIMIT 1"
    xp: int | None = view.value(query, month, character_id)
    return xp


def start_of(view: View, month: int) -> Start:
    """For a month with no reckoning, its first day's money counts as the close's, and that day's news as its own."""
    for row in view.rows("SELECT last_entry, last_event FROM reckoning WHERE month = ?", month):
        return Start(month, *row)
    return Start(month, _last_id(view, "entry", month, view.calendar.first_day(month)), 0)


def start_for(view: View, player: Player, month: int) -> Start:
    """A packet goes on from the one that the player was handed as that month began."""
    query = "SELECT last_entry, last_event FROM letter WHERE month = ? AND player = ?"
    handed = view.rows(query, month, fold(player.name)) if month < view.settings.open_month else []
    return Start(month, *handed[0]) if handed else start_of(view, month)
