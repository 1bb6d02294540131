"""What syndicates do when something that they refer to is removed."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character


def forget_crews(tx: Tx) -> None:
    """The overridden throws of crews that have gone. SQLite reads a crew's id from the start of “12.spying”."""
    tx.execute(
        "DELETE FROM override WHERE subject = 'syndicate' AND key LIKE 'throw.%' AND NOT EXISTS (SELECT 1 FROM crew"
        " WHERE crew.id = CAST(substr(key, length('throw.') + 1) AS INTEGER) AND syndicate_id = subject_id)"
    )


def remember_boss(tx: Tx, boss: Character) -> None:
    """A syndicate remembers its last boss, against whom the next is measured."""
    for syndicate in tx.all(Syndicate, boss_id=boss.id):
        syndicate.boss_name = boss.name
        syndicate.boss_level = boss.level
        syndicate.boss_charisma = boss.charisma


def drop_empty_trials(tx: Tx) -> None:
    in_custody = "SELECT syndicate_id FROM arrest WHERE crew_id"
    tx.delete_where(Decision, f"kind = 'trial' AND subject_id NOT IN ({in_custody})")


def close_untended_guilds(tx: Tx, market: Market) -> None:
    tx.delete_where(Syndicate, "market_id = ? AND members", market.id)
