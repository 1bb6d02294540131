"""What must be true of purses."""

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.records.ledger.queries import OWNERS

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "Purse {} holds {} cp, but its entries add up to {} cp.",
        "SELECT purse.id, balance, coalesce(entered, 0) + coalesce(earned, 0) AS total FROM purse"
        " LEFT JOIN (SELECT purse_id, sum(amount) AS entered FROM entry GROUP BY 1) e ON e.purse_id = purse.id"
        " LEFT JOIN domain ON domain.purse_id = purse.id"
        " LEFT JOIN (SELECT domain_id, sum(cash) AS earned FROM statement GROUP BY 1) s ON s.domain_id = domain.id"
        " WHERE balance != total",
    ),
    none_of(
        "Purse {} belongs to nobody.",
        "SELECT id FROM purse" + "".join(f" EXCEPT SELECT purse_id FROM {table}" for table in OWNERS),
    ),
)
