"""Arrivals of armies, the end of their food, the weeks of sieges, and battles that wait."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View

_MOST_BATTLES = 10
_OF_ARMIES = (
    "SELECT army_id, name || ' ends its march', max(day) FROM marchstep JOIN army ON army.id = army_id GROUP BY 1"
    " UNION ALL SELECT army_id, 'Troops join ' || name, joins_day FROM unit JOIN army ON army.id = army_id"
    " WHERE joins_day > ? GROUP BY 1, 3"
    " UNION ALL SELECT id, name || ' comes to the end of its food', fed_until FROM army"
    " WHERE is_abroad AND fed_until IS NOT NULL AND NOT hungry_weeks"
)
_OF_SIEGES = (
    "SELECT siege.id, 'Another week of the siege of ' || name, next_day FROM siege"
    " CROSS JOIN domain ON domain.id = domain_id WHERE next_day IS NOT NULL"
)


def coming(view: View) -> list[Notice]:
    return [
        *(Notice(text, Link(Subject.ARMY, row), day) for row, text, day in view.rows(_OF_ARMIES, view.today)),
        *(Notice(text, Link(Subject.SIEGE, row), day) for row, text, day in view.rows(_OF_SIEGES)),
    ]


def to_fight(view: View) -> list[Notice]:
    waiting = view.rows("SELECT id, name FROM battle WHERE is_over = 0 LIMIT ?", _MOST_BATTLES)
    return [Notice(f"{name} is yet to be fought. See its odds.", Link(Subject.BATTLE, row)) for row, name in waiting]
