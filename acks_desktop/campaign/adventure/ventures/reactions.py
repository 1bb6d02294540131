"""What ventures do when something that they refer to is deleted or renumbered."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.store.tables.ventures import Venture


def forget_visit(tx: Tx, visit_id: int) -> None:
    for table in ("merchant", "shipment"):
        tx.execute(f"DELETE FROM {table} WHERE visit_id = ?", visit_id)
    tx.execute("DELETE FROM visit WHERE id = ?", visit_id)


def forget_market(tx: Tx, market_id: int) -> None:
    for (visit_id,) in tx.rows("SELECT id FROM visit WHERE market_id = ?", market_id):
        forget_visit(tx, visit_id)
    for table, column in (("venture", "market_id"), ("venture", "bound_id"), ("shipment", "destination_id")):
        tx.execute(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", market_id)


def shift_routes(tx: Tx, map_id: int, right: int, down: int) -> None:
    """The map was renumbered."""
    for (venture_id,) in tx.rows(
        "SELECT v.id FROM venture v JOIN market m ON m.id = market_id WHERE map_id = ?", map_id
    ):
        venture = tx.get(Venture, venture_id)
        venture.route = [[col + right, row + down] for col, row in venture.route]
