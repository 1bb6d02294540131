"""What must be true of every journey."""

from collections.abc import Iterator
from itertools import pairwise

from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.travel import Journey


def _routes_are_unbroken(view: View) -> Iterator[str]:
    for journey in view.all(Journey):
        hexmap = view.find(HexMap, journey.map_id)
        party = view.find(Party, journey.party_id)
        if hexmap is None or party is None:
            continue  # which the check of the file's foreign keys reports
        cells = [journey.believed, *journey.ahead]
        if not all(map(hexmap.holds, (journey.cell, journey.believed))):
            yield f"{party.name} is off its map."
        if any(hexmap.grid.distance(*step) != 1 for step in pairwise(cells)):
            yield f"The route of {party.name} has a gap."


INVARIANTS = (_routes_are_unbroken,)
