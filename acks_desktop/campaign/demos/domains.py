"""The domains' part of the demo campaign, from data/demo_domains.toml."""

from typing import Any

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.demos.maps import cells_in
from acks_desktop.campaign.land.domains.realm_actions import add_bond
from acks_desktop.campaign.land.domains.stronghold_actions import begin_works, draw_plan
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.records.ledger.debt_actions import add_line, borrow
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.domains import Domain


def add_demo_towns(tx: Tx, map_id: int) -> None:
    for town in read_table("demo_domains")["towns"]:
        add_town(tx, _named(tx, town["domain"]).id, town["name"], town["families"], (map_id, cells_in(town["hex"])[0]))


def play_demo_month(tx: Tx, month: int) -> None:
    def due(kind: str) -> list[tuple[Domain, dict[str, Any]]]:
        return [
            (_named(tx, each["domain"]), each) for each in read_table("demo_domains")[kind] if each["month"] == month
        ]

    tx.execute("UPDATE domain SET spared = 1")  # the demo's favors and duties are written, not rolled
    for domain, bond in due("bonds"):
        add_bond(tx, domain.id, bond["kind"], bond.get("months"))
    for domain, line in due("lines"):
        add_line(tx, domain.purse_id, in_statement=True, memo=line["memo"], amount=parse_money(line["amount"]))
    for domain, loan in due("loans"):
        sums: dict[str, Any] = {key: parse_money(loan[key]) for key in ("owed", "payment")}
        borrow(tx, domain.purse_id, _named(tx, loan["creditor"]).purse_id, memo=loan["memo"], **sums)
    for domain, works in due("works"):
        works_id = draw_plan(tx, domain.id, works["name"], parts=works["parts"])
        if works["begun"]:
            begin_works(tx, works_id)


def end_demo_months(tx: Tx) -> None:
    tx.execute("UPDATE domain SET spared = 0")


def _named(tx: Tx, name: str) -> Domain:
    return tx.get(Domain, ids_named(tx, "domain", [name])[0])
