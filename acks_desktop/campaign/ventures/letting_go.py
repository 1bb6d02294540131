"""What ventures do when something that they refer to is deleted."""

from acks_desktop.campaign.view import Tx


def forget_visit(tx: Tx, visit_id: int) -> None:
    for table in ("merchant", "shipment"):
        tx.execute(f"DELETE FROM {table} WHERE visit_id = ?", visit_id)
    tx.execute("DELETE FROM visit WHERE id = ?", visit_id)


def forget_market(tx: Tx, market_id: int) -> None:
    for (visit_id,) in tx.rows("SELECT id FROM visit WHERE market_id = ?", market_id):
        forget_visit(tx, visit_id)
    for table, column in (("venture", "market_id"), ("venture", "bound_id"), ("shipment", "destination_id")):
        tx.execute(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", market_id)
