import pytest

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.settings_actions import set_title
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.core.errors import Refusal
from acks_desktop.store import backups, undo
from tests.support import do


def test_a_new_step_discards_what_was_undone_but_an_empty_one_does_not(campaign):
    do(campaign, set_title, "One")
    campaign.undo()
    do(campaign, set_title, "")
    assert campaign.history() == (None, "set_title")
    do(campaign, write_note, "Two")
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


def test_a_step_that_raises_is_rolled_back(campaign):
    before = campaign.dump()
    with pytest.raises(ZeroDivisionError), campaign.step("Bug") as tx:
        write_note(tx, "Half done")
        tx.session.flush()
        raise ZeroDivisionError
    assert (campaign.dump(), campaign.history()) == (before, (None, None))


def test_pruning_keeps_the_latest_month_and_all_that_follows_it(demo, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_BYTES", 1)
    do(demo, advance_months, 1)
    before = demo.dump()
    do(demo, advance_months, 1)
    do(demo, write_note, "Later")
    demo.undo()
    demo.undo()
    assert (demo.dump(), demo.history()[0]) == (before, None)


def test_backups_are_whole_campaigns_and_rotate(demo, monkeypatch):
    before = demo.dump()
    do(demo, write_note, "The first change is preceded by a backup")
    do(demo, write_note, "The second is too soon for another")
    (first,) = backups.backups_of(demo.path)
    with Campaign.open(first) as copy:
        assert copy.dump() == before
    monkeypatch.setattr(backups, "KEPT", 3)
    made = [demo.back_up() for _ in range(5)]
    assert backups.backups_of(demo.path)[-3:] == made[2:]
    assert len(backups.backups_of(demo.path)) <= 4  # one more, if midnight fell among them


def test_a_backup_that_cannot_be_written_is_a_warning(demo, home):
    home.write_text("in the way")
    with demo.step("Note") as tx:
        write_note(tx, "Saved all the same")
    assert "A backup could not be written" in tx.outcome.warnings[0]
    assert demo.history()[0] == "Note"
