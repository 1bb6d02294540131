"""What must be true of fights."""

from acks_desktop.campaign.base.topic import Invariant, none_of

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "In the fight “{}”, it is the turn of someone who is not there.",
        "SELECT title FROM fight WHERE acting_id NOT IN (SELECT id FROM combatant WHERE fight_id = fight.id)"
        " AND acting_id IS NOT NULL",
    ),
    none_of(
        "{} rides something that is not in the fight.",
        "SELECT name FROM combatant c WHERE mount_id IS NOT NULL"
        " AND mount_id NOT IN (SELECT id FROM combatant WHERE fight_id = c.fight_id)",
    ),
)
