"""The styles of names and the colours and arms of domains, to and from their columns."""

import json
from typing import Any

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.drawing import PLAIN, Arms, Icon, Livery, Look


def look_of(stored: dict[str, Any] | str | None) -> Look:
    """From a row's column, or its JSON text."""
    given = json.loads(stored) if isinstance(stored, str) else stored
    if not given:
        return PLAIN
    shift = given.get("shift")
    return Look(**given)._replace(shift=tuple(shift) if shift else None)


def stored_look(look: Look) -> dict[str, Any] | None:
    return {name: value for name, value in look._asdict().items() if value} or None


def liveries(view: View) -> dict[int, Livery]:
    return {
        domain_id: Livery(colour, Arms(**listed) if (listed := json.loads(arms)) else None)
        for domain_id, colour, arms in view.rows("SELECT domain_id, colour, arms FROM heraldry")
    }


def icons(view: View) -> dict[int, Icon]:
    """An icon's name is the judge's own word for it."""
    rows = view.rows("SELECT id, name, picture FROM mapicon ORDER BY id")
    return {icon_id: Icon(icon_id, "" if view.for_players else name, picture) for icon_id, name, picture in rows}
