"""The clock, the Journal, money and overrides."""

from acks_desktop.campaign.base import clock
from acks_desktop.campaign.base.decisions import ask
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.settings_actions import set_title
from acks_desktop.campaign.magic.research.queue import RETRY_KIND
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.journal import actions as journal
from acks_desktop.campaign.records.ledger import actions as ledger
from acks_desktop.campaign.records.overrides import actions as overrides
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.research import Project
from tests.campaign.scenarios import scenario
from tests.support import character, domain

scenario(clock.advance_days, days=13)
scenario(clock.advance_months, months=4)
scenario(set_title, title="Another age")
scenario(set_start_date, template="empty", year=7, month=4, day=12)
scenario(journal.roll, expression="3d6+1")
scenario(journal.write_note, text="A comet.\nIt hung over [[Vigil]] and [[0102]] for nine nights.", known="all")
scenario(journal.edit_note, lambda tx: {"event_id": journal.write_note(tx, "[[Vigil]]"), "text": "[[Caldwick]]"})
scenario(journal.delete_note, lambda tx: {"event_id": journal.write_note(tx, "[[Vigil]]")})
scenario(journal.make_known, event_ids=[1, 2], known="all")
scenario(ledger.enter, lambda tx: {"purse_id": domain(tx, "Vigil").purse_id, "amount": -500, "memo": "Bells"})


@scenario(clock.decide)
def _(tx):
    ask(tx, RETRY_KIND, tx.first(Project).id, "Again?")
    return {"decision_id": tx.first(Decision, kind=RETRY_KIND).id, "option": "again"}


@scenario(ledger.transfer)
def _(tx):
    return {"from_purse": domain(tx, "Vigil").purse_id, "to_purse": character(tx, "Saelith").purse_id, "amount": 90}


@scenario(overrides.set_override)
def _(tx):
    return {
        "link": Link(Subject.DOMAIN, domain(tx, "Vigil").id),
        "key": "upkeep",
        "value": 0,
        "reason": "Monks' labour",
    }


@scenario(overrides.clear_override)
def _(tx):
    link = Link(Subject.CHARACTER, character(tx, "Saelith").id)
    overrides.set_override(tx, link, "ac", 9, "A boon")
    return {"link": link, "key": "ac"}
