"""What a step costs, in statements."""

from contextlib import contextmanager

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.settings_actions import set_title
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.store.tables.ledger import Purse
from acks_desktop.store.tables.roster import Character
from tests.fights import Fray, recruit
from tests.support import ask, character, do


@contextmanager
def traced(db):
    statements = []
    db.set_trace_callback(statements.append)
    yield statements
    db.set_trace_callback(None)


def test_a_small_step_costs_a_handful_of_statements(campaign):
    do(campaign, set_title, "The first step makes a backup")
    with traced(ask(campaign, lambda view: view.db)) as statements:
        do(campaign, set_title, "One")
    assert len(statements) < 35, statements


def test_a_blow_costs_as_many_statements_among_a_hundred_as_among_two(campaign):
    def statements_among(foes, friends):
        with campaign.step("Fight", rehearsal=True) as tx:
            recruit(tx, "Ada", equipment=["Sword"])
            for number in range(friends):
                recruit(tx, f"Friend {number}")
            fray = Fray(tx, Foe("ogre", foes, hp=(60,)))
            fray.begin(Ada=6)
            ogre = fray.field.fighters[-1].name
            with traced(tx.db) as statements:
                fray.attack(ogre, 1)
            return len(statements)

    assert statements_among(foes=88, friends=11) == statements_among(foes=1, friends=0)


def test_a_write_has_only_the_rows_of_its_own_table_read_again(campaign):
    with campaign.step("Pay") as tx:
        recruit(tx, "Ada")
        ada = character(tx, "Ada")
        purse = tx.get(Purse, ada.purse_id)
        before = purse.balance
        purses.post_many(tx, [(purse.id, 7, "Found")])
        with traced(tx.db) as statements:
            assert (ada.name, tx.today, purse.balance) == ("Ada", 0, before + 7)
        assert len(statements) == 1, statements


def test_a_half_edited_row_is_saved_only_by_a_query_of_its_table(campaign):
    with campaign.step("Edit") as tx:
        recruit(tx, "Ada")
        ada = character(tx, "Ada")
        ada.employer_id = ada.id  # which a CHECK forbids
        purses.balance(tx, ada.purse_id)
        tx.all(Purse)
        ada.employer_id = None
        ada.xp = 123
        assert tx.value("SELECT xp FROM character") == 123
        ada.xp = 456
        assert tx.all(Character, xp=456, employer_id=None) == [ada]


def test_a_repeated_query_is_run_again_only_after_its_table_changes(campaign):
    def balances(view):
        with traced(view.db) as statements:
            return view.rows_again("SELECT balance FROM purse"), len(statements)

    purse_id = do(campaign, lambda tx: tx.add(Purse(balance=1)).id)
    assert ask(campaign, balances) == ([(1,)], 1)
    do(campaign, set_title, "Another table")
    assert ask(campaign, balances) == ([(1,)], 0)
    with campaign.step("Try", rehearsal=True) as tx:
        assert balances(tx) == ([(1,)], 0)
        tx.get(Purse, purse_id).balance = 2
        assert balances(tx)[0] == [(2,)]
    assert ask(campaign, balances)[0] == [(1,)]
    do(campaign, lambda tx: tx.execute("UPDATE purse SET balance = 3"))
    assert ask(campaign, balances)[0] == [(3,)]
    campaign.undo()
    assert ask(campaign, balances)[0] == [(1,)]
    with Campaign.open(campaign.path) as other:
        other.redo()
    assert ask(campaign, balances)[0] == [(3,)]


def test_a_write_that_the_connection_cannot_account_for_is_still_seen_and_undone(campaign):
    purse_id = do(campaign, lambda tx: tx.add(Purse(balance=1)).id)
    with campaign.step("Behind its back") as tx:
        assert tx.rows_again("SELECT balance FROM purse") == [(1,)]
        tx.db.cursor().execute("UPDATE purse SET balance = 5")
        assert tx.rows_again("SELECT balance FROM purse") == [(5,)]
    assert tx.outcome.tables == {"purse"}
    campaign.undo()
    assert ask(campaign, lambda view: view.get(Purse, purse_id).balance) == 1


def test_what_follows_a_blow_is_handed_its_objects_until_their_table_changes(campaign):
    def shown(view):
        with traced(view.db) as statements:
            return view.get(Character, ada_id).name, len(statements)

    with campaign.step("Fight") as tx:
        recruit(tx, "Ada", equipment=["Sword"])
        ada_id = character(tx, "Ada").id
        fray = Fray(tx, Foe("ogre", 1, hp=(60,)))
        fray.begin(Ada=6)
        fray.attack(fray.field.fighters[-1].name, 1)
    assert ask(campaign, shown) == ("Ada", 0)
    on_screen = ask(campaign, lambda view: view.get(Character, ada_id))
    with campaign.step("Try", rehearsal=True) as tx:
        assert shown(tx) == ("Ada", 0)
        tx.get(Character, ada_id).name = "Eda"
        assert tx.value("SELECT name FROM character") == "Eda"
    assert on_screen.name == "Ada"
    assert ask(campaign, shown)[0] == "Ada"
    do(campaign, lambda tx: tx.execute("UPDATE character SET name = 'Ida'"))
    assert ask(campaign, shown)[0] == "Ida"


def test_a_change_by_id_reaches_an_object_that_is_held_and_keeps_its_other_edits(campaign):
    with campaign.step("Edit") as tx:
        recruit(tx, "Ada")
        ada = character(tx, "Ada")
        ada.xp = 7
        tx.change(Character, {ada.id: {"player": "Jo", "dead": True}})
        assert (ada.xp, ada.player, ada.dead) == (7, "Jo", True)
    assert ask(campaign, lambda view: view.rows("SELECT xp, player, dead FROM character")) == [(7, "Jo", 1)]
