"""What must be true of a campaign of the Qualities rules."""

from collections.abc import Iterator

from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.base.view import View
from acks_desktop.qualities.statistics import HOARD
from acks_desktop.qualities.tables import standard_rules


def _keys_are_known(view: View) -> Iterator[str]:
    for (key,) in view.rows("SELECT DISTINCT class_key FROM hero"):
        if key not in standard_rules().classes:
            yield f"A character has the unknown class “{key}”."
    for (key,) in view.rows("SELECT key FROM qualities_item UNION SELECT key FROM qualities_effect"):
        if key != HOARD and key not in standard_rules().items:
            yield f"There is an unknown magic item, “{key}”."


INVARIANTS: tuple[Invariant, ...] = (
    _keys_are_known,
    none_of(
        "The campaign has lost its time of day.",
        "SELECT 1 FROM settings WHERE system = 'qualities' AND NOT EXISTS (SELECT 1 FROM qualities_play)",
    ),
    none_of(
        "The ointment on {} belongs to someone other than its owner.",
        "SELECT w.name FROM qualities_effect e JOIN qualities_weapon w ON w.id = e.weapon_id "
        "WHERE e.hero_id IS NOT w.hero_id",
    ),
)
