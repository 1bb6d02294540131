"""What must be true of generated worlds and dungeons."""

from acks_desktop.campaign.base.topic import Invariant, none_of

_OFF_THE_MAP = (
    "JOIN hexmap ON hexmap.id = map_id WHERE col - first_column NOT BETWEEN 0 AND columns - 1"
    ' OR row - first_row NOT BETWEEN 0 AND "rows" - 1'
)

INVARIANTS: tuple[Invariant, ...] = (
    none_of("The seat of domain {} is not on its map.", f"SELECT domain_id FROM seat {_OFF_THE_MAP}"),
    none_of("{} is not on its map.", f"SELECT locale.name FROM locale {_OFF_THE_MAP}"),
    none_of("The sinkhole {} is not on its map.", f"SELECT sinkhole.name FROM sinkhole {_OFF_THE_MAP}"),
    none_of(
        "Dungeon {} has two rooms numbered {} on level {}.",
        "SELECT locale_id, number, level FROM room GROUP BY 1, 2, 3 HAVING count(*) > 1",
    ),
    none_of(
        "{} belongs to no domain and no settlement.",
        "SELECT name FROM notable WHERE domain_id IS NULL AND locale_id IS NULL",
    ),
    none_of(
        "The slaves of row {} have no keeper.", "SELECT id FROM slaves WHERE owner_id IS NULL AND domain_id IS NULL"
    ),
)
