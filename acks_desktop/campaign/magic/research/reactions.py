"""What research does when a character or a domain is deleted, or the starting date is moved."""

from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.magic.research.dungeons import remove_dungeon
from acks_desktop.campaign.magic.research.queue import RETRY_KIND, start_work
from acks_desktop.store.tables.research import OPEN_STATES, Project, SanctumDungeon


def forget_caster(tx: Tx, character_id: int) -> None:
    """Assistants lose the work that they were doing for this master, and keep the record of what they had done."""
    for project in tx.all(Project, owner_id=character_id):
        withdraw(tx, RETRY_KIND, project.id)
        if project.state in OPEN_STATES:
            tx.delete(project)
        else:
            project.owner_id = project.caster_id
    for project in tx.all(Project, caster_id=character_id):
        withdraw(tx, RETRY_KIND, project.id)
        tx.delete(project)
    for table in ("component", "formula", "creature", "congregation", "sanctum", "student"):
        tx.execute(f"DELETE FROM {table} WHERE character_id = ?", character_id)
    tx.execute("UPDATE sanctumdungeon SET character_id = NULL WHERE character_id = ?", character_id)
    start_work(tx)


def forget_domain(tx: Tx, domain_id: int) -> None:
    for column in ("realm_id", "domain_id"):
        tx.execute(f"UPDATE congregation SET {column} = NULL WHERE {column} = ?", domain_id)
    for dungeon in tx.all(SanctumDungeon, domain_id=domain_id):
        remove_dungeon(tx, dungeon)


def shift_research(tx: Tx, days: int) -> None:
    """There is no project yet, or the date could not be set."""
    for table, column in (
        ("character", "away_until"),
        ("congregation", "sacrifice_day"),
        ("sanctum", "intake_day"),
        ("student", "trial_day"),
        ("sanctumdungeon", "due_day"),
    ):
        tx.execute(f"UPDATE {table} SET {column} = {column} + ?", days)
