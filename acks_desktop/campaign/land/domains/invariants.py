"""What must be true of statements."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from acks_desktop.campaign.base.columns import read_columns, rows_of
from acks_desktop.campaign.base.topic import MOST_TOLD, Invariant, none_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.core.columns import summed
from acks_desktop.core.errors import DamagedFile
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE


def _faults_in(view: View, month: int) -> Iterator[str]:
    try:
        past = Figures(view, month)
        past.unpack_all()
        Figures(view, month, of_towns=True).unpack_all()
    except DamagedFile as damage:
        yield str(damage)
        return
    ids, cash = read_columns(view, ("domain_id", "cash"), "statement WHERE month = ?", month)
    if not np.array_equal(ids, past.ids):
        yield f"The statements of month {month} and their figures are not of the same domains."
        return
    for domain_id in ids[cash != sum(past[key] for key in REVENUE) - sum(past[key] for key in EXPENSES)]:
        yield f"The lines of domain {domain_id}'s statement for month {month} do not add up."
    lieges = rows_of(ids, past["liege_id"])
    for domain_id in ids[past["vassals"] != summed(past["liege_tax"][lieges >= 0], lieges[lieges >= 0], len(ids))]:
        yield f"Domain {domain_id}'s vassal revenue for month {month} is not what its vassals paid."


def _statements_add_up(view: View) -> Iterator[str]:
    months = view.rows("SELECT number FROM closedmonth ORDER BY 1")
    return islice((fault for (month,) in months for fault in _faults_in(view, month)), MOST_TOLD)


INVARIANTS: tuple[Invariant, ...] = (
    _statements_add_up,
    none_of(
        "{} has favors or duties, but no liege.",
        "SELECT name FROM bond JOIN domain ON domain.id = domain_id WHERE liege_id IS NULL",
    ),
    none_of(
        "Work on {} has gone on unpaid, or past its end.",
        "SELECT name FROM works, settings WHERE today - since_day + days_done NOT BETWEEN 0 AND paid_days - 1",
    ),
)
