"""What research does when a caster leaves the roster."""

from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.research.queue import RETRY_KIND
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character


def leave_records_to_assistants(tx: Tx, master: Character) -> None:
    """They lose the work that they were doing for this master, and keep the record of what they had done."""
    for project in tx.all(Project, owner_id=master.id):
        if project.state not in OPEN_STATES:
            withdraw(tx, RETRY_KIND, project.id)
            project.owner_id = project.caster_id
