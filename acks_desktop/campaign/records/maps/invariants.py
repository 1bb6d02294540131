"""What must be true of maps."""

from acks_desktop.campaign.base.topic import Invariant, none_of

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "Hex {},{} is claimed but is not on its map.",
        "SELECT col, row FROM claim JOIN hexmap ON hexmap.id = map_id"
        ' WHERE col - first_column NOT BETWEEN 0 AND columns - 1 OR row - first_row NOT BETWEEN 0 AND "rows" - 1',
    ),
    none_of(
        "Hex {},{} is claimed on a detail map, which shows only its parent's claims.",
        "SELECT claim.col, claim.row FROM claim JOIN inset ON detail_id = claim.map_id",
    ),
)
