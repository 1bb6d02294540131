"""What the world and the further rules do when a character, a domain or a map is deleted."""

from acks_desktop.campaign.base.view import Tx


def forget_character(tx: Tx, character_id: int) -> None:
    for table in ("lifespan", "poisonwork", "coating", "transformation"):
        tx.execute(f"DELETE FROM {table} WHERE character_id = ?", character_id)
    tx.execute("UPDATE notable SET character_id = NULL WHERE character_id = ?", character_id)
    tx.execute("DELETE FROM slaves WHERE owner_id = ? AND domain_id IS NULL", character_id)
    tx.execute("UPDATE slaves SET owner_id = NULL WHERE owner_id = ?", character_id)


def forget_domain(tx: Tx, domain_id: int) -> None:
    for table in ("seat", "notable"):
        tx.execute(f"DELETE FROM {table} WHERE domain_id = ?", domain_id)
    tx.execute("DELETE FROM slaves WHERE domain_id = ? AND owner_id IS NULL", domain_id)
    tx.execute("UPDATE slaves SET domain_id = NULL WHERE domain_id = ?", domain_id)


def forget_map(tx: Tx, map_id: int) -> None:
    """Its dungeons and sinkholes are kept, on no map."""
    for table in ("locale", "sinkhole"):
        tx.execute(f"UPDATE {table} SET map_id = NULL, col = NULL, row = NULL WHERE map_id = ?", map_id)


def shift_days(tx: Tx, days: int) -> None:
    """For a new start date."""
    for table, columns in (
        ("lifespan", ("born_day", "due_day", "save_day")),
        ("poisonwork", ("due_day",)),
        ("coating", ("day",)),
        ("sinkhole", ("check_day",)),
        ("rising", ("due_day",)),
    ):
        tx.execute(f"UPDATE {table} SET {', '.join(f'{each} = {each} + ?1' for each in columns)}", days)
