"""Searching for hirelings, and those who are hired."""

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, json_column, owned_by, secret, shared_by, table_args


class Search(Row, table=True):
    """A market's pool of one kind of hireling in one month, and the weeks that have been paid to find it."""

    __table_args__ = table_args(UniqueConstraint("market_id", "month", "kind"), gone="gone BETWEEN 0 AND pool")

    market_id: int = owned_by("market")
    month: int
    kind: str
    employer_id: int = owned_by("character")
    pool: int
    weeks: int = 0
    gone: int = 0  # hired, or lost to a refusal
    gone_candidates: list[int] = json_column(list)  # which of them, if they are henchmen
    next_week: int  # the day on which another week can begin
    continuing: bool = True


class Slander(Row, table=True):
    __table_args__ = table_args()

    market_id: int = owned_by("market")
    character_id: int = owned_by("character")


class Hireling(Row, table=True):
    """Mercenaries or specialists of one kind. Troops that garrison a domain are paid by it, and not by the employer."""

    __table_args__ = table_args(
        size="quantity > 0 AND wage >= 0", kept="employer_id IS NOT NULL OR domain_id IS NOT NULL"
    )
    __secrets__ = (secret("morale"),)

    employer_id: int | None = shared_by("character", other_keeper="domain_id")
    domain_id: int | None = shared_by("domain", other_keeper="employer_id", resets={"away": False})
    kind: str
    race: str = "human"
    name: str = ""
    quantity: int
    wage: int  # each, a month
    paid: bool = True  # unpaid followers still count toward a garrison (ruling R11)
    morale: int = 0
    dismissed: bool = False
    away: bool = False  # from the domain that they garrison


class Service(Row, table=True):
    """A stretch of days for which a line stood on a payroll. One that has ended is kept until its month is paid."""

    __table_args__ = table_args()

    purse_id: int = owned_by("purse")
    kind: str  # "wages", or in a domain's garrison "paid" or "unpaid"
    memo: str
    monthly: int
    since_day: int
    until_day: int | None = None
