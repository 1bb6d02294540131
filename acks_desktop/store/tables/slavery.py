"""Slaves."""

from acks_desktop.store.tables.row import Row, refers_to, table_args


class Slaves(Row, table=True):
    """Laborers and soldiers may be put on a domain. Otherwise their owner keeps them."""

    __table_args__ = table_args(number="number > 0")

    owner_id: int | None = refers_to("character", optional=True)
    domain_id: int | None = refers_to("domain", optional=True)
    kind: str
    trade: str = ""  # a soldier's or a professional's key among the hirelings
    race: str = "human"
    number: int
    price: int
    morale: int
