"""What a fight does when a character in it leaves the roster."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.roster import Character


def drop_fighter(tx: Tx, character: Character) -> None:
    """If it was the character's turn, the turn goes to the highest number that is left."""
    own = "SELECT id FROM combatant WHERE character_id = ?1"
    tx.execute(
        "UPDATE fight SET acting_id = (SELECT id FROM combatant WHERE fight_id = fight.id AND character_id IS NOT ?1"
        f" ORDER BY acted, initiative DESC) WHERE acting_id IN ({own})",
        character.id,
    )
    tx.execute(f"UPDATE combatant SET mount_id = NULL WHERE mount_id IN ({own})", character.id)
