"""What to try first in the demo."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View

_DEMO = ("The Ashen Marches", 1207)  # its title and seed
_THINGS = (
    ("Press Month… above, to review a month before it happens. Undo takes anything back.", None),
    ("Click any figure in a domain’s ledger to see its arithmetic and its rule.", Subject.DOMAIN),
    ("Type a player’s orders, or print a packet whose order form comes back filled in.", Subject.ORDERS),
    ("Caldwick is at war with Harrowmark. March its host, and see the battle’s odds.", Subject.ARMY),
    ("Walk the party through a dungeon, room by room.", Subject.DELVE),
    ("Ask where a caravan should trade, and let it follow the advice.", Subject.ADVISOR),
    ("Drag things about on the map, and slide it back through the months.", Subject.MAP),
    ("Press Ctrl+K, and ask “how far can I jump”.", None),
)


def things_to_try(view: View) -> list[Notice]:
    if (view.settings.title, view.settings.seed) != _DEMO:
        return []
    return [Notice(text, Link(subject) if subject else None) for text, subject in _THINGS]
