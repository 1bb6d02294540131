"""The lines of the Journal that a player knows, weightiest first."""

import re
from enum import IntEnum
from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player, addressees
from acks_desktop.campaign.records.journal.queries import NOTE
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.campaign.reference.packets.reckonings import start_for

_GRAVE = re.compile(
    r"\b(attacked|conquered|pillaged|invaded|invasion|besiege[ds]|[Ss]iege|[Bb]attle|defeated|routed|stormed"
    r"|surrendered|captured|revolt|unrest|renounced|now rules|no named ruler|died|is dead|was slain|was killed"
    r"|assault|holds the field|under attack|went to war|raiding|fell to|inherited|left the service"
    r"|lost [\d,]+ hex(es)?)\b"
)
_ROUTINE = re.compile(
    r"\b(earned|began to|waits for|found that|fully healed|lost its way)\b|^The congregation of|^Orders taken"
)
# A line of the first form is left out where a later one goes on from the same name with the second.
_OVERTAKEN = ((re.compile(r"(.+?): .+ faces .+"), ": "), (re.compile(r"(.+) died"), ", ruler of "))


class Weight(IntEnum):
    """A line is notable unless its words say otherwise, so a new kind of news needs nothing here."""

    GRAVE = 0
    WRITTEN = 1  # by the judge, for the players
    NOTABLE = 2
    ROUTINE = 3


class News(NamedTuple):
    date: str
    text: str
    body: str  # of a note. Any other line's detail has its dice and modifiers, which are the judge's
    weight: Weight
    is_common: bool


def _weight(topic: str, text: str) -> Weight:
    if topic == NOTE:
        return Weight.WRITTEN
    if _ROUTINE.search(text):
        return Weight.ROUTINE
    return Weight.GRAVE if _GRAVE.search(text) else Weight.NOTABLE


def _is_overtaken(news: News, later: list[News]) -> bool:
    openings = tuple(found[1] + sequel for form, sequel in _OVERTAKEN if (found := form.fullmatch(news.text)))
    return news.weight != Weight.WRITTEN and bool(openings) and any(each.text.startswith(openings) for each in later)


def news_for(view: View, player: Player, month: int) -> list[News]:
    """Since the month began, and oldest first within each weight.

    A line is news only if it is known: to all, or to the player of its subject.
    """
    own = set(player.own)
    calendar = view.calendar
    start = start_for(view, player, month)
    view = view.as_players_see_it()
    query = "SELECT id, day, topic, text, detail, known FROM event WHERE day >= ? AND id > ?"
    found = [
        News(
            date=calendar.show(day),
            text=without_brackets(text),
            body=without_brackets(detail),
            weight=_weight(topic, text),
            is_common=to == "all",
        )
        for row, day, topic, text, detail, to in sorted(
            view.rows(query, calendar.first_day(start.month), start.last_event)
        )
        if to == "all" or addressees(view, row) & own
    ]
    fresh = [each for after, each in enumerate(found, 1) if not _is_overtaken(each, found[after:])]
    return sorted(fresh, key=lambda each: each.weight)
