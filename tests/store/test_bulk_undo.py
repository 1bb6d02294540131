"""Writes that are journalled as one row, among those that the triggers journal."""

import sqlite3
from itertools import permutations

import pytest

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.store import undo
from acks_desktop.store.tables.ledger import Purse
from tests.support import do


@pytest.fixture(autouse=True)
def in_bulk(monkeypatch):
    monkeypatch.setattr(undo, "BULK_ROWS", 2)


def insert(tx):
    tx.insert_many(Purse, {"balance": [1, 2, 3]})


def double(tx):
    tx.update_many(Purse, {"balance": "balance * 2"}, "settings", rows=2)


def edit(tx):
    tx.execute("UPDATE purse SET balance = balance + 7 WHERE id % 2")


def delete(tx):
    tx.execute("DELETE FROM purse WHERE id IN (2, (SELECT max(id) FROM purse))")


def purses(campaign):
    with campaign.read() as view:
        return view.rows("SELECT * FROM purse"), view.rows("SELECT * FROM sqlite_sequence")


def test_bulk_and_single_writes_are_undone_and_redone_in_any_order(campaign):
    do(campaign, insert)
    before = purses(campaign)
    for writes in permutations((insert, double, edit, delete)):
        with campaign.step("Mixed") as tx:
            for write in (*writes, double, insert):
                write(tx)
        after = purses(campaign)
        campaign.undo()
        assert purses(campaign) == before
        campaign.redo()
        assert purses(campaign) == after
        campaign.undo()
    assert purses(campaign) == before


def test_rows_that_take_the_ids_of_deleted_ones_give_them_back(campaign):
    do(campaign, insert)
    before = purses(campaign)
    with campaign.step("Replace") as tx:
        tx.execute("DELETE FROM purse WHERE id < 3")
        tx.insert_many(Purse, {"id": [2, 1], "balance": [8, 9]})
    campaign.undo()
    assert purses(campaign) == before


def test_months_closed_in_bulk_are_one_step_that_names_its_tables(demo):
    before = demo.dump()
    with demo.step("Months") as tx:
        advance_months(tx, 2, take_defaults=True)
    assert {"domain", "purse", "statement"} <= tx.outcome.tables
    demo.undo()
    assert demo.dump() == before


def test_a_bulk_write_that_fails_or_is_forgotten_leaves_nothing_behind(campaign, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_BYTES", 1)
    with campaign.step("Fail") as tx:
        with pytest.raises(sqlite3.IntegrityError):
            tx.insert_many(Purse, {"balance": ["one", "two"]})
        assert undo.unguarded_tables(tx.db) == []
        insert(tx)
    do(campaign, double)
    with campaign.read() as view:
        assert view.rows("SELECT columns FROM undo_in_bulk") == [("balance",)]
