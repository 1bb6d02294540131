"""Linking a domain to its liege, ruler and hexes when they arrive, and what is still unplaced meanwhile."""

from collections.abc import Mapping
from contextlib import suppress

from acks_desktop.campaign.base import hierarchy, naming
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold, without_title
from acks_desktop.core.numbers import count, figure
from acks_desktop.store.tables.awaited import Awaited
from acks_desktop.store.tables.ledger import Debt

_MOST_TOLD = 20  # of each kind
_ON_A_MAP = "EXISTS (SELECT 1 FROM claim WHERE claim.domain_id = domain.id)"
_UNPLACED = f"followed AND EXISTS (SELECT 1 FROM hexmap) AND unplaced_hexes > 0 AND NOT {_ON_A_MAP}"
_NAMED_RULERS = "notable CROSS JOIN domain ON domain.id = notable.domain_id WHERE ruler_id IS NULL AND class_key = ''"


def await_names(tx: Tx, role: str, names: Mapping[int, str]) -> None:
    """By the id of the domain or, for a site, of the town."""
    column = "town_id" if role == "site" else "domain_id"
    tx.execute_many(f"DELETE FROM awaited WHERE role = ? AND {column} = ?", [(role, row) for row in names])
    tx.insert_rows(Awaited, [{"role": role, column: row, "name": name} for row, name in names.items()])


def awaited(view: View, role: str) -> dict[int, str]:
    return dict(view.rows("SELECT coalesce(domain_id, town_id), name FROM awaited WHERE role = ? ORDER BY id", role))


def link_lieges(tx: Tx) -> None:
    waiting = awaited(tx, "liege")
    domains = naming.bearers(tx, "domain") if waiting else {}
    for domain_id, name in waiting.items():
        if fold(name) in domains:
            liege_id, whole = domains[fold(name)]
            with suppress(Refusal):
                hierarchy.refuse_loop(tx, "domain", "liege", domain_id, liege_id)
                tx.execute("UPDATE domain SET liege_id = ? WHERE id = ? AND liege_id IS NULL", liege_id, domain_id)
                tx.execute("DELETE FROM awaited WHERE role = 'liege' AND domain_id = ?", domain_id)
                naming.tell_if_short(tx, "liege", name, whole)


def link_rulers(tx: Tx) -> None:
    """A ruler who was only a name is now the character of that name."""
    named = tx.rows(f"SELECT domain.id, notable.name FROM {_NAMED_RULERS} ORDER BY 1")
    people = naming.bearers(tx, "character") if named else {}
    by_whole_name = {fold(whole): (ruler_id, whole) for ruler_id, whole in people.values()}
    arrived = []
    for domain_id, name in named:
        if bearer := people.get(fold(name)) or by_whole_name.get(without_title(name)):
            ruler_id, whole = bearer
            arrived.append((domain_id, ruler_id))
            naming.tell_if_short(tx, "ruler", name, whole)
    if arrived:
        tx.execute_many("UPDATE domain SET ruler_id = ?2 WHERE id = ?1", arrived)
        tx.execute_many("DELETE FROM notable WHERE domain_id = ?", [(domain_id,) for domain_id, _ in arrived])


def link_lenders(tx: Tx) -> None:
    """A debt to someone outside the campaign has a memo such as `To Maud: for the walls`."""
    owed = tx.rows("SELECT id, purse_id, memo FROM debt WHERE creditor_purse IS NULL AND memo LIKE 'To %' ORDER BY id")
    for table in ("character", "domain") if owed else ():
        lenders = naming.bearers(tx, table)
        for debt_id, debtor, memo in owed:
            name, _, purpose = memo.removeprefix("To ").partition(": ")
            lender_id, whole = lenders.get(fold(name), (None, ""))
            lender = tx.value(f"SELECT purse_id FROM {table} WHERE id = ?", lender_id)
            debt = tx.get(Debt, debt_id)
            if lender not in (None, debtor) and debt.creditor_purse is None:
                debt.sqlmodel_update({"creditor_purse": lender, "memo": purpose or "A loan"})
                naming.tell_if_short(tx, "lender", name, whole)


def notices(view: View) -> list[Notice]:
    """Today's guide to what is not yet in its place."""
    queries = {
        "{0} is a vassal of {1}, which is not in the campaign yet.": (
            Subject.DOMAIN,
            "SELECT domain.id, domain.name, awaited.name FROM awaited JOIN domain ON domain.id = domain_id"
            " WHERE role = 'liege' AND liege_id IS NULL",
        ),
        "{0} is not on the map yet. Claim its {hexes} there.": (
            Subject.DOMAIN_ON_MAP,
            f"SELECT id, name, unplaced_hexes FROM domain WHERE {_UNPLACED}",
        ),
        "{0} has {hexes} left to claim on the map.": (
            Subject.DOMAIN_ON_MAP,
            f"SELECT id, name, unplaced_hexes FROM domain WHERE followed AND unplaced_hexes >= 0.01 AND {_ON_A_MAP}",
        ),
        "The town of {0}, in {1}, is not on the map yet.": (
            Subject.TOWN,
            "SELECT town.id, town.name, domain.name FROM town JOIN domain ON domain.id = domain_id JOIN market"
            " ON market.id = market_id WHERE followed AND map_id IS NULL AND EXISTS (SELECT 1 FROM hexmap)",
        ),
        "{0}, who rules {1}, has no statistics yet.": (
            Subject.DOMAIN,
            f"SELECT domain.id, notable.name, domain.name FROM {_NAMED_RULERS} AND followed ORDER BY 1",
        ),
    }
    found = []
    for words, (subject, query) in queries.items():
        rows = view.rows(query)
        for row_id, name, detail in rows[:_MOST_TOLD]:
            hexes = count(detail, "hex", "hexes") if "{hexes}" in words else ""
            found.append(Notice(words.format(name, detail, hexes=hexes), Link(subject, row_id)))
        if len(rows) > _MOST_TOLD:
            found.append(Notice(f"So it is with {figure(len(rows) - _MOST_TOLD)} more domains.", Link(Subject.DOMAIN)))
    return found
