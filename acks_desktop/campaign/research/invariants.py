"""What must be true of research."""

from acks_desktop.campaign.invariant import Invariant, none_of

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "Character {} is working on two projects at once.",
        "SELECT caster_id FROM project WHERE state = 'working' GROUP BY 1 HAVING count(*) > 1",
    ),
    none_of("The research of {} is overdue.", "SELECT name FROM project WHERE due_day <= (SELECT today FROM settings)"),
)
