"""What must be true of research."""

from acks_desktop.campaign.base.topic import Invariant, none_of

_TODAY = "(SELECT today FROM settings)"

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "Character {} is working on two projects at once.",
        "SELECT caster_id FROM project WHERE state IN ('working', 'held') GROUP BY 1 HAVING count(*) > 1",
    ),
    none_of(
        "The work on {} is overdue.",
        f"SELECT name FROM project WHERE due_day <= {_TODAY} OR reveal_day <= {_TODAY} OR power_day <= {_TODAY}",
    ),
    none_of("The work on {} was never paid for.", "SELECT name FROM project WHERE days_done > 0 AND NOT paid"),
    none_of(
        "{} is dead, but still at work.",
        "SELECT character.name FROM project JOIN character ON character.id = caster_id"
        " WHERE dead AND state IN ('working', 'held')",
    ),
    none_of(
        "The student {} has no sanctum, or has missed the trial.",
        (
            f"SELECT name FROM student WHERE trial_day <= {_TODAY} OR character_id NOT IN (SELECT character_id "
            "FROM sanctum)"
        ),
    ),
    none_of("The dungeon {} has missed a day.", f"SELECT name FROM sanctumdungeon WHERE due_day <= {_TODAY}"),
    none_of(
        "The {} at a dungeon's door wait for a decision that nobody is asked for.",
        "SELECT name FROM denizen WHERE standing = 'waiting'"
        " AND id NOT IN (SELECT subject_id FROM decision WHERE kind = 'dungeon_arrival')",
    ),
    none_of(
        "A question remains about project {}, which is gone.",
        "SELECT subject_id FROM decision WHERE kind = 'research_failed' AND subject_id NOT IN (SELECT id FROM project)",
    ),
)
