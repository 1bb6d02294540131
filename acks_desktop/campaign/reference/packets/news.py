"""The lines of the Journal that a player knows."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player, addressees
from acks_desktop.campaign.records.journal.queries import NOTE
from acks_desktop.campaign.records.maps.links import without_brackets


class News(NamedTuple):
    date: str
    text: str
    body: str  # of a note. Any other line's detail has its dice and modifiers, which are the judge's
    is_note: bool
    is_common: bool


def news_for(view: View, player: Player, since: int) -> list[News]:
    """Oldest first. A line is news only if it is marked as known: to all, or to the player of its subject."""
    own = set(player.own)
    show = view.calendar.show
    view = view.as_players_see_it()
    rows = view.rows("SELECT id, day, topic, text, detail, known FROM event WHERE day >= ?", since)
    return [
        News(
            date=show(day),
            text=without_brackets(text),
            body=without_brackets(detail),
            is_note=topic == NOTE,
            is_common=to == "all",
        )
        for row, day, topic, text, detail, to in sorted(rows)
        if to == "all" or addressees(view, row) & own
    ]
