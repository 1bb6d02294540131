"""What happens to a party's adventures when its map changes, or the party is no more."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.parties.adventuring import catch_breath, set_away
from acks_desktop.store.tables.travel import Journey


def forget_party(tx: Tx, party_id: int) -> None:
    end_journeys(tx, party_id=party_id)
    catch_breath(tx, party_id)
    tx.execute("DELETE FROM timer WHERE delve_id IN (SELECT id FROM delve WHERE party_id = ?)", party_id)
    for table in ("delve", "encounter"):
        tx.execute(f"DELETE FROM {table} WHERE party_id = ?", party_id)


def forget_map(tx: Tx, map_id: int) -> None:
    end_journeys(tx, map_id=map_id)
    tx.execute("UPDATE encounter SET map_id = NULL, pinned = 0 WHERE map_id = ?", map_id)


def end_journeys(tx: Tx, **equal: int) -> None:
    for journey in tx.all(Journey, **equal):
        set_away(tx, journey, False)
        tx.delete(journey)


def shift_journeys(tx: Tx, map_id: int, right: int, down: int, *, reshaped: bool) -> None:
    """The map was renumbered. If other hexes now touch, routes are dropped."""
    tx.execute("UPDATE encounter SET col = col + ?, row = row + ? WHERE map_id = ?", right, down, map_id)
    for journey in tx.all(Journey, map_id=map_id):
        journey.col = journey.col + right
        journey.believed_col = journey.believed_col + right
        journey.row = journey.row + down
        journey.believed_row = journey.believed_row + down
        journey.unmapped = [[col + right, row + down] for col, row in journey.unmapped]
        journey.route = [] if reshaped else [[col + right, row + down] for col, row in journey.route]


def shift_days(tx: Tx, days: int) -> None:
    """The campaign's first date was set anew."""
    tx.execute("UPDATE journey SET day = day + ?1, toiled_day = toiled_day + ?1", days)
    tx.execute("UPDATE encounter SET day = day + ?", days)
