import pytest

from acks_desktop.campaign.base.agenda import days_to_next_event
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.listing import domain_rows
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.journal.actions import roll
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.core.errors import Cancelled, Refusal
from tests.support import ask, do


@pytest.mark.parametrize("take_defaults", [False, True])
@pytest.mark.parametrize("months", [1, 4])
def test_single_days_equal_months(demo, months, take_defaults):
    do(demo, advance_months, months, take_defaults=take_defaults)
    at_once = demo.dump()
    demo.undo()
    for _ in range(30 * months):
        do(demo, advance_days, 1, take_defaults=take_defaults)
    assert demo.dump() == at_once


def test_a_month_closes_on_reaching_the_first_of_the_next(campaign):
    do(campaign, found_domain, "Fief", families=100, land_rate=600)
    do(campaign, advance_days, 29)
    assert (ask(campaign, domain_rows)[0].treasury, ask(campaign, days_to_next_event)) == (0, 1)
    do(campaign, advance_days, 1)
    assert ask(campaign, domain_rows)[0].treasury == 805_00  # 1,200 less 200, 75 and 120


def test_a_rehearsal_changes_nothing_and_shows_what_the_step_then_does(demo):
    before = demo.dump()
    with demo.step("Month", rehearsal=True) as rehearsal:
        advance_months(rehearsal, 1)
    assert (demo.dump(), demo.history()) == (before, (None, None))
    with demo.step("Month") as tx:
        advance_months(tx, 1)
    assert len(tx.outcome.rolls) >= 14
    assert (tx.outcome.rolls, tx.outcome.events) == (rehearsal.outcome.rolls, rehearsal.outcome.events)


def test_a_new_domain_or_a_free_roll_shifts_nobody_elses_dice(demo):
    def rolls():
        with demo.step("Month", rehearsal=True) as tx:
            advance_months(tx, 1)
        return set(tx.outcome.rolls)

    alone = rolls()
    do(demo, found_domain, "Aardvark Hold")
    do(demo, roll, "5d6")
    assert alone < rolls()


def test_free_rolls_differ_and_are_logged_with_their_faces(campaign):
    assert do(campaign, roll, "20d6") != do(campaign, roll, "20d6")
    assert do(campaign, roll, "3d6+1", [4, 5, 2]) == (12, "4, 5, 2")
    latest = ask(campaign, happenings)[0]
    assert (latest.text, latest.detail) == ("3d6+1 came to 12", "Real dice: 4, 5, 2")


def test_a_cancelled_advance_changes_nothing(demo):
    def cancel_halfway(done):
        if done > 0.5:
            raise Cancelled

    before = demo.dump()
    with pytest.raises(Cancelled), demo.step("Year", progress=cancel_halfway) as tx:
        advance_months(tx, 12)
    assert demo.dump() == before


def test_play_can_start_on_any_date_until_a_month_has_closed(campaign):
    do(campaign, set_start_date, 412, 2, 20)
    do(campaign, advance_months, 1)
    assert [each.text for each in ask(campaign, happenings)] == ["Blossom, year 412 closed"]
    assert ask(campaign, lambda view: view.calendar.show(view.today)) == "20 Haymaking, year 412"
    with pytest.raises(Refusal, match="only before the first month closes"):
        do(campaign, set_start_date, 1, 0, 1)


@pytest.mark.parametrize("days", [0, -3, 10**9])
def test_the_clock_moves_only_forward_and_within_reason(campaign, days):
    with pytest.raises(Refusal, match="from 1 to 36,600"):
        do(campaign, advance_days, days)
