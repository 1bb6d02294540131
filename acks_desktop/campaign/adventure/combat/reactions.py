"""Letting go of fights, and of the characters and parties in them."""

from acks_desktop.campaign.base.view import Tx
from acks_desktop.store.tables.aftermath import Reserve


def clear_fight(tx: Tx, fight_id: int) -> None:
    for table in ("moment", "combatant", "squad"):
        tx.execute(f"DELETE FROM {table} WHERE fight_id = ?", fight_id)
    tx.execute("DELETE FROM fight WHERE id = ?", fight_id)


def forget_fighter(tx: Tx, character_id: int) -> None:
    """If it was the character's turn, the turn goes to the highest number that is left."""
    own = "SELECT id FROM combatant WHERE character_id = ?1"
    tx.execute(
        "UPDATE fight SET acting_id = (SELECT id FROM combatant WHERE fight_id = fight.id AND character_id IS NOT ?1"
        f" ORDER BY acted, initiative DESC) WHERE acting_id IN ({own})",
        character_id,
    )
    tx.execute(f"UPDATE combatant SET mount_id = NULL WHERE mount_id IN ({own})", character_id)
    for table in ("combatant", "share"):
        tx.execute(f"DELETE FROM {table} WHERE character_id = ?", character_id)


def rename_reserve(tx: Tx, player: str, name: str) -> None:
    """If the new name has a reserve of its own, the two are joined."""
    reserve = tx.first(Reserve, player=player)
    other = tx.first(Reserve, player=name)
    if reserve and other and other is not reserve:
        other.xp += reserve.xp
        tx.delete(reserve)
    elif reserve:
        reserve.player = name


def release_fights(tx: Tx, party_id: int) -> None:
    """A disbanded party's fight and spoils are kept, for whichever party is next looked at."""
    for table in ("fight", "spoil"):
        tx.execute(f"UPDATE {table} SET party_id = NULL WHERE party_id = ?", party_id)
    tx.execute("DELETE FROM share WHERE party_id = ?", party_id)
