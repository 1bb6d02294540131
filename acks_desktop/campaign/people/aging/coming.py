"""When age next tells on each character."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View

_UNRECKONED = "(lifespan.born_day, lifespan.class_key) IS NOT (character.born_day, character.class_key)"
DUE_DAYS = (
    f"SELECT character.id, CASE WHEN {_UNRECKONED} THEN 0"
    " ELSE min(coalesce(due_day, save_day), coalesce(save_day, due_day)) END AS day"
    " FROM character LEFT JOIN lifespan ON character_id = character.id"
    " WHERE NOT dead AND character.born_day IS NOT NULL AND NOT EXISTS (SELECT 1 FROM furtheroptions WHERE NOT aging)"
    " AND character.id NOT IN (SELECT character_id FROM condition"
    " WHERE key = 'transformed' AND instr(effects, '\"no.aging\"'))"
)


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT character.id, name, save_day FROM lifespan JOIN character ON character.id = character_id"
        f" WHERE save_day >= ?1 AND NOT {_UNRECKONED} AND character.id IN (SELECT id FROM ({DUE_DAYS}))",
        view.today,
    )
    return [Notice(f"{name} must save against old age", Link(Subject.CHARACTER, each), day) for each, name, day in rows]
