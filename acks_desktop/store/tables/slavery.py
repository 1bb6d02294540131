"""Slaves."""

from acks_desktop.store.tables.row import Row, shared_by, table_args


class Slaves(Row, table=True):
    """Laborers and soldiers may be put on a domain. Otherwise their owner keeps them."""

    __table_args__ = table_args(number="number > 0")

    owner_id: int | None = shared_by("character", other_keeper="domain_id")
    domain_id: int | None = shared_by("domain", other_keeper="owner_id")
    kind: str
    trade: str = ""  # a soldier's or a professional's key among the hirelings
    race: str = "human"
    number: int
    price: int
    morale: int
