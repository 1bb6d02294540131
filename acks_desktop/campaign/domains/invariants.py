"""What must be true of statements."""

from acks_desktop.campaign.invariant import Invariant, none_of
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "The lines of domain {}'s statement for month {} do not add up.",
        f"SELECT domain_id, month FROM statement WHERE cash != {' + '.join(REVENUE)} - {' - '.join(EXPENSES)}",
    ),
    none_of(
        "Domain {}'s vassal revenue for month {} is not what its vassals paid.",
        "SELECT s.domain_id, s.month FROM statement s LEFT JOIN (SELECT month, liege_id, sum(liege_tax) AS paid"
        " FROM statement GROUP BY 1, 2) v ON v.month = s.month AND v.liege_id = s.domain_id"
        " WHERE s.vassals != coalesce(paid, 0)",
    ),
    none_of(
        "{} has favors or duties, but no liege.",
        "SELECT name FROM bond JOIN domain ON domain.id = domain_id WHERE liege_id IS NULL",
    ),
    none_of(
        "Work on {} has gone on unpaid, or past its end.",
        "SELECT name FROM works, settings WHERE today - since_day + days_done NOT BETWEEN 0 AND paid_days - 1",
    ),
)
