"""Every topic's invariants, for `acks check`."""

from collections.abc import Iterator

from acks_desktop.campaign.base.topic import MOST_TOLD
from acks_desktop.campaign.base.topics import topics
from acks_desktop.campaign.base.view import View
from acks_desktop.store import schema


def _file_is_sound(view: View) -> Iterator[str]:
    yield from (
        f"The file is damaged: {text}" for (text,) in view.rows(f"PRAGMA integrity_check({MOST_TOLD})") if text != "ok"
    )
    for table, row, parent, _ in view.rows("PRAGMA foreign_key_check")[:MOST_TOLD]:
        yield f"Row {row} of {table} refers to a missing {parent}."
    yield from schema.id_faults(view.db)


def _clock_is_in_its_month(view: View) -> Iterator[str]:
    if view.calendar.month_number(view.today) != view.settings.open_month:
        yield "A month has passed without being closed."


def problems(view: View) -> list[str]:
    declared = [invariant for topic in topics() for invariant in topic.invariants()]
    return [problem for invariant in (_file_is_sound, _clock_is_in_its_month, *declared) for problem in invariant(view)]
