"""The throws, trials and diggings that are ahead."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.kinds import KINDS
from acks_desktop.core.numbers import count

WITH_CASTERS = "FROM project JOIN character ON character.id = caster_id"


def coming(view: View) -> list[Notice]:
    found = []
    for row, caster, name, kind, due, halfway in view.rows(
        f"SELECT caster_id, character.name, project.name, kind, due_day, reveal_day"
        f" {WITH_CASTERS} WHERE state = 'working'"
    ):
        text = f"{caster} makes the throw for {name}" if kind in KINDS else f"{caster} finishes: {name}"
        found.append(Notice(text, Link(Subject.CASTER, row), due))
        if halfway:
            found.append(Notice(f"{caster} learns the components of {name}", Link(Subject.CASTER, row), halfway))
    for row, master, day, number in view.rows(
        "SELECT character_id, character.name, min(trial_day), count(*) FROM student JOIN character"
        " ON character.id = character_id WHERE trial_day ="
        " (SELECT min(trial_day) FROM student AS other WHERE other.character_id = character.id) GROUP BY 1"
    ):
        found.append(Notice(f"The trial of {count(number, 'student')} of {master}", Link(Subject.SANCTUM, row), day))
    for name, character_id, domain_id, day in view.rows(
        "SELECT name, character_id, domain_id, due_day FROM sanctumdungeon WHERE NOT finished ORDER BY id"
    ):
        found.append(Notice(f"{name} is dug", dungeon_link(character_id, domain_id), day))
    return found


def dungeon_link(character_id: int | None, domain_id: int | None) -> Link:
    return Link(Subject.SANCTUM_DUNGEON, character_id) if character_id else Link(Subject.DOMAIN, domain_id)
