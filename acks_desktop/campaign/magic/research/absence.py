"""Who cannot work today (ruling R46)."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import AWAY

_REASONS = {
    "Dead": "SELECT id FROM character WHERE dead",
    "Travelling": AWAY,
    "In bed": "SELECT character_id FROM condition WHERE kind = 'rest'",
    "Away": "SELECT id FROM character WHERE away_until > (SELECT today FROM settings)",
}
ABSENT = " UNION ALL ".join(_REASONS.values())


def absence_of(view: View, character_id: int) -> str:
    """Why a character is not at work, or nothing."""
    return next((reason for reason, sql in _REASONS.items() if view.value(f"SELECT ? IN ({sql})", character_id)), "")
