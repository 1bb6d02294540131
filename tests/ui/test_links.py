import pytest

from acks_desktop.campaign.base.links import Link, Subject, stored_link
from acks_desktop.campaign.records.journal.players import addressees
from acks_desktop.campaign.records.journal.queries import happenings, links_of
from acks_desktop.ui.screens import RAILS


def test_every_subject_leads_to_a_screen():
    shown = {subject for rail in RAILS.values() for entry in rail for subject in (entry.subject, *entry.also_shows)}
    assert shown == set(Subject)


@pytest.mark.parametrize("system", RAILS)
def test_no_subject_leads_to_two_screens(system):
    shown = [subject for entry in RAILS[system] for subject in (entry.subject, *entry.also_shows)]
    assert len(shown) == len(set(shown))


def test_a_saved_subject_keeps_its_meaning():
    assert stored_link("dungeon", 3) == Link(Subject.DELVE, 3)
    assert stored_link("delving", 3) == Link(Subject.DUNGEON, 3)


@pytest.mark.parametrize("subject", ["", "party"])
def test_a_line_whose_subject_is_empty_or_unknown_is_read_and_leads_nowhere(campaign, subject):
    with campaign.step("Write") as tx:
        written = tx.note("money", "The company spent 5 gp")
        tx.execute("UPDATE event SET subject = ?, subject_id = 1 WHERE id = ?", subject, written)
        tx.execute("INSERT INTO mention (event_id, words, subject, subject_id) VALUES (?, '', ?, 1)", written, subject)
    with campaign.read() as view:
        [line] = happenings(view, 1)
        assert (line.text, line.link) == ("The company spent 5 gp", None)
        assert links_of(view, line) == {}
        assert addressees(view, written) == set()
