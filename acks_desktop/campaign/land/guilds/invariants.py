"""What must be true of syndicates. Every coin that a hijink or a trial accounts for has gone through a purse."""

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.records.ledger.books import ENTRIES_MATCH, booked


def _reconciles(what: str, table: str, amount: str, *kinds: str) -> Invariant:
    recorded = f"(SELECT total({amount}) FROM {table} WHERE syndicate_id = syndicate.id)"
    return none_of(
        f"The {what} of {{}} come to {{:.0f}} cp, but {{:.0f}} cp went through the purses.",
        f"SELECT name, {recorded} AS due, {booked('syndicate', *kinds)} AS paid FROM syndicate"
        " WHERE NOT members AND due != paid",
    )


INVARIANTS: tuple[Invariant, ...] = (
    ENTRIES_MATCH,
    _reconciles("takes", "haul", "take", "take", "table"),
    _reconciles("wages", "haul", "-wages", "wages"),
    _reconciles("trials", "arrest", "damages - costs - fine", "defence", "fines", "damages"),
    none_of(
        "Members of {} went by the income table, and were paid wages too.",
        "SELECT name FROM haul JOIN syndicate ON syndicate.id = syndicate_id WHERE by_table AND wages",
    ),
    none_of(
        "{} is in custody, and no trial is to come.",
        "SELECT who FROM arrest WHERE crew_id"
        " AND syndicate_id NOT IN (SELECT subject_id FROM decision WHERE kind = 'trial')",
    ),
)
