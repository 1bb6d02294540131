import pytest

from acks_desktop.campaign.base.agenda import questions, warnings
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import decide
from acks_desktop.campaign.magic.research.actions import (
    cancel_project,
    move_project,
    pause_project,
    queue_spell,
    resume_project,
)
from acks_desktop.campaign.magic.research.plans import plan_project
from acks_desktop.campaign.magic.research.queries import queue_of
from acks_desktop.campaign.people.parties.adventuring import set_away
from acks_desktop.campaign.people.roster.actions import create_character, delete_character
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.travel import Journey
from tests.scholars import queue, rows, wait
from tests.support import ask, character, do, scores, warnings_from


@pytest.fixture
def mage(campaign):
    return do(campaign, create_character, "Quill", "mage", level=11, gold=5000_00, library=10_000_00, **scores())


def test_research_is_paid_at_the_start_and_ends_in_a_throw(campaign, mage):
    first, _ = (do(campaign, queue_spell, mage, name, level) for name, level in (("confusion", 4), ("Sleep", 1)))
    assert ask(campaign, sheet, mage).purse.value == 1000_00
    wait(campaign, 55)
    assert queue(campaign, mage) == [("Confusion", "Working", 55), ("Sleep", "Queued", 0)]
    wait(campaign, 3, [(56, first, 8)])
    shown = ask(campaign, sheet, mage)
    assert queue(campaign, mage) == [("Sleep", "Working", 2), ("Confusion", "Succeeded", 56)]
    assert ([spell.name for spell in shown.spells], shown.character.library, shown.purse.value) == (
        ["Confusion"],
        10_400_00,
        0,
    )


def test_a_failure_loses_the_gold_and_asks_whether_to_try_again(campaign, mage):
    project = do(campaign, queue_spell, mage, "Knock", 2)
    wait(campaign, 28, [(28, project, 6)])
    shown = ask(campaign, sheet, mage)
    (question,) = ask(campaign, questions)
    assert (shown.spells, shown.character.library, shown.purse.value) == ([], 10_000_00, 3000_00)
    do(campaign, decide, question.decision.id, "again")
    assert queue(campaign, mage) == [("Knock", "Working", 0), ("Knock", "Failed", 28)]


def test_an_unanswered_decision_takes_its_default_after_thirty_days(campaign, mage):
    wait(campaign, 43, [(14, do(campaign, queue_spell, mage, "Sleep", 1), 1)])
    assert len(ask(campaign, questions)) == 1
    wait(campaign, 1)
    assert (ask(campaign, questions), queue(campaign, mage)) == ([], [("Sleep", "Failed", 14)])


def test_work_that_cannot_be_paid_for_waits_and_says_so(campaign, mage):
    do(campaign, queue_spell, mage, "Disintegrate", 6)
    wait(campaign, 10)
    assert "Quill needs 1,000 gp more to begin researching Disintegrate." in [
        each.text for each in ask(campaign, warnings)
    ]
    do(campaign, enter, ask(campaign, sheet, mage).character.purse_id, 1000_00, "A loan")
    wait(campaign, 4)
    assert queue(campaign, mage) == [("Disintegrate", "Working", 4)]


def test_displaced_and_paused_work_keeps_its_days_and_is_paid_for_once(campaign, mage):
    knock, sleep = (do(campaign, queue_spell, mage, name, level) for name, level in (("Knock", 2), ("Sleep", 1)))
    wait(campaign, 5)
    do(campaign, move_project, sleep, 0)
    wait(campaign, 3)
    assert queue(campaign, mage) == [("Sleep", "Working", 3), ("Knock", "Queued", 5)]
    do(campaign, pause_project, sleep)
    wait(campaign, 2)
    do(campaign, resume_project, sleep)
    assert queue(campaign, mage) == [("Sleep", "Working", 3), ("Knock", "Queued", 7)]
    do(campaign, cancel_project, knock)
    assert ask(campaign, sheet, mage).purse.value == 2000_00


def test_half_finished_work_can_be_entered(campaign, mage):
    do(campaign, queue_spell, mage, "Knock", 2, days_done=20)
    assert (ask(campaign, queue_of, mage)[0].ends, ask(campaign, sheet, mage).purse.value) == (8, 5000_00)


def test_a_tenth_level_nightblade_researches_as_a_fifth_level_mage(campaign):
    elf = do(campaign, create_character, "Shade", "elven_nightblade", level=10, **scores())
    assert ask(campaign, plan_project, elf, "spell", name="Sleep", spell_level=1).quote.hardest.target.value == 12


def test_a_broken_rule_is_a_warning_and_nonsense_a_refusal(campaign, mage):
    novice = do(campaign, create_character, "Novice", "mage", gold=9000_00, **scores())
    assert "needs a caster of 5th level" in warnings_from(campaign, queue_spell, novice, "Fly", 3)
    assert queue(campaign, novice) == [("Fly", "Working", 0)]
    with pytest.raises(Refusal, match="from 1 to 9"):
        do(campaign, queue_spell, mage, "Nothing", 0)
    with pytest.raises(Refusal, match="not a spellcaster"):
        do(campaign, queue_spell, do(campaign, create_character, "Thug", "fighter"), "Fly", 3)


def test_a_deleted_caster_leaves_no_project_or_decision(campaign, mage):
    wait(campaign, 14, [(14, do(campaign, queue_spell, mage, "Sleep", 1), 1)])
    do(campaign, delete_character, mage)
    assert (campaign.dump()["project"], ask(campaign, questions), ask(campaign, problems)) == ([], [], [])


def test_an_invented_spell_can_be_taught_to_another_and_put_in_an_item(campaign, mage):
    project = do(campaign, queue_spell, mage, "Ink Cloud", 2, is_new=True, description="Blots out a room.")
    wait(campaign, 28, [(28, project, 8)])
    pupil = do(campaign, create_character, "Pupil", "mage", level=3, **scores())
    do(campaign, add_spell, pupil, "ink cloud")
    assert ask(campaign, sheet, pupil).spells[0][:4] == ("Ink Cloud", 2, "Blots out a room.", True)
    plan = ask(campaign, plan_project, mage, "item", form="scroll", effects=[("Ink Cloud", 2, "once")])
    assert "Knows Ink Cloud" in [each.label for each in plan.checklist if each.met]


def test_research_waits_while_the_party_travels(demo):
    mage = ask(demo, character, "Ilvane the Grey")
    (journey,) = rows(demo, Journey, party_id=mage.party_id)
    do(demo, lambda tx: set_away(tx, tx.get(Journey, journey.id), False))
    name, _, done = queue(demo, mage.id)[0]
    do(demo, lambda tx: set_away(tx, tx.get(Journey, journey.id), True))
    wait(demo, 3)
    assert queue(demo, mage.id)[0] == (name, "Travelling", done)
    do(demo, lambda tx: set_away(tx, tx.get(Journey, journey.id), False))
    wait(demo, 2)
    assert queue(demo, mage.id)[0] == (name, "Working", done + 2)
