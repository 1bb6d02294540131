"""Moving what domains are waiting for, when the campaign's first date is set."""

from acks_desktop.campaign.base.view import Tx


def shift(tx: Tx, days: int, months: int) -> None:
    tx.execute("UPDATE works SET since_day = since_day + ?", days)
    for table in ("wave", "decision"):
        tx.execute(f"UPDATE {table} SET due_day = due_day + ?", days)
    for table in ("bond", "entry"):
        tx.execute(f"UPDATE {table} SET month = month + ?", months)
    for table in ("bond", "domaineffect"):
        tx.execute(f"UPDATE {table} SET last_month = last_month + ?", months)
