"""What an import named, and the campaign does not have yet."""

from acks_desktop.store.tables.row import Row, owned_by, table_args


class Awaited(Row, table=True):
    """It is linked up when something of that name arrives."""

    __table_args__ = table_args(role="role IN ('liege', 'employer', 'hexes', 'site')")
    __unsearched__ = "It names something that is not in the campaign."

    role: str
    name: str  # for "hexes" and "site", hex numbers with semicolons between
    domain_id: int | None = owned_by("domain", optional=True)
    character_id: int | None = owned_by("character", optional=True)
    town_id: int | None = owned_by("town", optional=True)
