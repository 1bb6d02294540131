"""What domains do when a map that they lie on changes."""

from itertools import islice

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.queries import MOST_NOTICES, land_warnings
from acks_desktop.campaign.records.maps.happenings import LandLifted, MapEdited
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap


def keep_size(tx: Tx, lifted: LandLifted) -> None:
    """What domains claimed there becomes land that is not yet placed."""
    rules = tx.book.domains
    grown = [
        (standard_hexes(hexes, lifted.hexmap.miles, rules), domain_id) for domain_id, hexes in lifted.hexes.items()
    ]
    tx.execute_many("UPDATE domain SET unplaced_hexes = unplaced_hexes + ? WHERE id = ?", grown)


def unplace_land(tx: Tx, hexmap: HexMap) -> None:
    claimed = tx.rows("SELECT domain_id, count(*) FROM claim WHERE map_id = ? GROUP BY 1", hexmap.id)
    keep_size(tx, LandLifted(hexmap, dict(claimed)))


def warn_of_lifted_land(tx: Tx, lifted: LandLifted) -> None:
    keep_size(tx, lifted)
    for domain_id, hexes in islice(lifted.hexes.items(), MOST_NOTICES):
        tx.warn(f"{tx.get(Domain, domain_id).name} keeps its size, with {count(hexes, 'hex', 'hexes')} to place again.")


def warn_of_new_land(tx: Tx, edit: MapEdited) -> None:
    if edit.old.miles != edit.new.miles or edit.is_reshaped:
        query = "SELECT DISTINCT domain_id FROM claim WHERE map_id = ? LIMIT ?"
        for (domain_id,) in tx.rows(query, edit.new.id, MOST_NOTICES):
            for warning in land_warnings(tx, tx.get(Domain, domain_id)):
                tx.warn(warning)
