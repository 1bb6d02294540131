"""When drill, building and lessons end."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT character_id, until_day,"
        " name || CASE kind WHEN 'drill' THEN ' finishes drilling troops' ELSE ' finishes a war machine' END"
        " FROM occupation JOIN character ON character.id = character_id WHERE until_day IS NOT NULL"
        " UNION ALL SELECT character_id, until_day,"
        " name || CASE WHEN is_tame THEN ' learns a trick: ' || lesson ELSE ' is tamed' END"
        " FROM trainedanimal WHERE until_day IS NOT NULL"
    )
    return [Notice(text, Link(Subject.CHARACTER, character_id), day) for character_id, day, text in rows]
