"""What the actions of a journey share."""

from acks_desktop.campaign.research.queue import start_work
from acks_desktop.campaign.view import Tx
from acks_desktop.store.tables.travel import Journey


def set_away(tx: Tx, journey: Journey, away: bool) -> None:
    """The one place where a party leaves civilization or comes back to it."""
    if journey.away == away:
        return
    journey.away = away
    start_work(tx)
