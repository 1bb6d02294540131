"""What syndicates do when something that they refer to is deleted, or the date is reset."""

from acks_desktop.campaign.base.view import Tx


def forget_crews(tx: Tx) -> None:
    """The overridden throws of crews that have gone. SQLite reads a crew's id from the start of “12.spying”."""
    tx.execute(
        "DELETE FROM override WHERE subject = 'syndicate' AND key LIKE 'throw.%' AND NOT EXISTS (SELECT 1 FROM crew"
        " WHERE crew.id = CAST(substr(key, length('throw.') + 1) AS INTEGER) AND syndicate_id = subject_id)"
    )


def forget_character(tx: Tx, character_id: int) -> None:
    """A syndicate remembers its last boss, against whom the next is measured."""
    tx.execute(
        "UPDATE syndicate SET (boss_id, boss_name, boss_level, boss_charisma) ="
        " (SELECT NULL, name, level, charisma FROM character WHERE id = ?1) WHERE boss_id = ?1",
        character_id,
    )
    own_crew = "SELECT id FROM crew WHERE character_id = ?"
    tx.execute(f"DELETE FROM arrest WHERE crew_id IN ({own_crew})", character_id)
    tx.execute("DELETE FROM crew WHERE character_id = ?", character_id)
    forget_crews(tx)
    tx.execute(
        "DELETE FROM decision WHERE kind = 'trial'"
        " AND subject_id NOT IN (SELECT syndicate_id FROM arrest WHERE crew_id)"
    )
    tx.execute("UPDATE syndicate SET interpleader_id = NULL WHERE interpleader_id = ?", character_id)
    for table in ("crew", "arrest", "treasurelead"):
        tx.execute(f"UPDATE {table} SET patron_id = NULL WHERE patron_id = ?", character_id)


def forget_domain(tx: Tx, domain_id: int) -> None:
    tx.execute("UPDATE crew SET domain_id = NULL WHERE domain_id = ?", domain_id)


def forget_market(tx: Tx, market_id: int) -> None:
    """An untended guild goes with its town."""
    tx.execute("DELETE FROM syndicate WHERE market_id = ? AND members", market_id)
    tx.execute("UPDATE syndicate SET market_id = NULL WHERE market_id = ?", market_id)


def redate(tx: Tx, today: int) -> None:
    """The campaign's first date is about to be set anew."""
    tx.execute("UPDATE syndicate SET built_day = built_day + ? WHERE built_day > 0", today - tx.today)
    tx.execute("UPDATE booking SET period = ? WHERE book = 'syndicate'", tx.calendar.month_number(today))
