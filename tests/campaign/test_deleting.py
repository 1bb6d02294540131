"""Whatever refers to a row lets go of it when it is deleted, as the reference declares."""

import pytest

from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import delete_domain, found_domain
from acks_desktop.campaign.land.markets.actions import delete_market
from acks_desktop.campaign.people.roster.actions import create_character, delete_character
from acks_desktop.campaign.records.maps.actions import delete_map
from acks_desktop.campaign.records.overrides.actions import set_override
from acks_desktop.core.errors import Refusal
from acks_desktop.store.removal import references
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.ledger import Entry, Purse
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.row import Fate
from tests.support import ask, do

DELETIONS = {"character": delete_character, "domain": delete_domain, "hexmap": delete_map, "market": delete_market}


@pytest.mark.parametrize("table", DELETIONS)
def test_everything_of_a_kind_can_be_deleted_and_play_goes_on(demo, table):
    before = demo.dump()
    assert before[table]
    with demo.step("Delete them all") as tx:
        while row_id := tx.value(f"SELECT min(id) FROM {table}"):
            DELETIONS[table](tx, row_id)
    assert ask(demo, problems) == []
    do(demo, advance_months, 2)
    assert ask(demo, problems) == []
    demo.undo()
    demo.undo()
    assert demo.dump() == before


def test_the_rows_of_any_table_can_be_removed_from_a_played_campaign(played):
    held = {each.target for each in references() if each.policy.fate is Fate.REFUSED}
    tables = {each.target for each in references()} - held
    assert len(tables) > 20
    for table in tables:
        with played.step("Remove", rehearsal=True) as tx:
            tx.delete_where(table, "true")
            assert tx.all(table) == []
            assert tx.rows("PRAGMA foreign_key_check") == [], table


def test_a_purse_goes_with_its_owner_and_in_no_other_way(tx):
    owner = tx.get(Character, create_character(tx, "Osric", "fighter", gold=500))
    with pytest.raises(Refusal, match="purse cannot be removed while a character has it"):
        tx.delete(tx.get(Purse, owner.purse_id))
    tx.delete(owner)
    assert (tx.all(Purse), tx.all(Entry)) == ([], [])


def test_what_has_two_keepers_stays_until_both_have_gone(tx):
    owner = create_character(tx, "Osric", "fighter")
    land = found_domain(tx, "Eastfold", families=100)
    troops = Hireling(employer_id=owner, domain_id=land, kind="light_infantry", quantity=5, wage=600, away=True)
    tx.add(troops)
    delete_domain(tx, land)
    assert (troops.employer_id, troops.domain_id, troops.away) == (owner, None, False)
    delete_character(tx, owner)
    assert tx.all(Hireling) == []


def test_decisions_and_overrides_go_with_their_subject(tx):
    ruler = create_character(tx, "Osric", "fighter")
    land = found_domain(tx, "Eastfold", families=100, ruler_id=ruler)
    set_override(tx, Link(Subject.DOMAIN, land), "limit", 900, "Terraces")
    decisions.ask(tx, "vacant seat", land, "Who is to rule?")
    assert (len(tx.all(Decision)), len(tx.all(Override))) == (1, 1)
    delete_domain(tx, land)
    assert (tx.all(Decision), tx.all(Override)) == ([], [])


def test_every_foreign_key_in_the_file_has_a_policy(tx):
    query = "SELECT name, [from], [table] FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = 'table'"
    declared = {(each.table.__tablename__, each.column, each.target.__tablename__) for each in references()}
    assert set(tx.rows(query)) == declared
