"""What domains do when a map that they lie on changes."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.domains.queries import MOST_NOTICES, land_warnings
from acks_desktop.campaign.records.maps.happenings import MapEdited
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap


def unplace_land(tx: Tx, hexmap: HexMap) -> None:
    """Domains keep their size: what they claimed there becomes land that is not yet placed."""
    for domain_id, hexes in tx.rows("SELECT domain_id, count(*) FROM claim WHERE map_id = ? GROUP BY 1", hexmap.id):
        tx.get(Domain, domain_id).unplaced_hexes += standard_hexes(hexes, hexmap.miles, tx.book.domains)


def warn_of_new_land(tx: Tx, edit: MapEdited) -> None:
    if edit.old.miles != edit.new.miles or edit.is_reshaped:
        query = "SELECT DISTINCT domain_id FROM claim WHERE map_id = ? LIMIT ?"
        for (domain_id,) in tx.rows(query, edit.new.id, MOST_NOTICES):
            for warning in land_warnings(tx, tx.get(Domain, domain_id)):
                tx.warn(warning)
