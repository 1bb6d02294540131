"""A campaign's house rules."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class HousePack(Row, table=True):
    """A pack that has been added."""

    __table_args__ = table_args()
    __unsearched__ = "What it brings is found in the Library."

    name: str
    about: str = ""
    entries: list[list[str]] = json_column(list)  # the kind and name of each monster, item and terrain that it brought


class HouseRule(Row, table=True):
    """A difference from the book."""

    __table_args__ = table_args(value="json_valid(value)")

    key: str = Field(unique=True)  # such as domains.towns.upkeep
    value: str  # as JSON; null removes the book's
    pack_id: int | None = refers_to("housepack")
