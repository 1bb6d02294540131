"""What is running on a party and its members, and the light that it gives."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.roster import Character, Condition

_OF_A_PARTY = "(party_id = ?1 OR character_id IN (SELECT id FROM character WHERE party_id = ?1 AND NOT dead))"


class Running(NamedTuple):
    """Those that were laid on several at once are one."""

    ids: tuple[int, ...]
    name: str
    bearers: tuple[str, ...]  # none, if it is the party's own
    rounds: int | None
    light_feet: int
    is_darkness: bool


def running_on(view: View, party_id: int) -> list[Running]:
    """The soonest to end comes first."""
    found: dict[object, Running] = {}
    ids = view.rows(
        f"SELECT id FROM condition WHERE {_OF_A_PARTY} AND (rounds_left IS NOT NULL OR kind IN ('spell', 'potion'))"
        " ORDER BY rounds_left IS NULL, rounds_left, id",
        party_id,
    )
    conditions = view.many(Condition, (row_id for (row_id,) in ids))
    for each in (conditions[row_id] for (row_id,) in ids):
        bearers = (view.get(Character, each.character_id).name,) if each.character_id else ()
        targets = {effect["target"]: effect.get("amount", 0) for effect in each.effects}
        alike = (each.label, each.rounds_left, each.source) if bearers else each.id
        known = found.get(
            alike, Running((), each.label, (), each.rounds_left, targets.get("light", 0), "no.light" in targets)
        )
        found[alike] = known._replace(ids=(*known.ids, each.id), bearers=(*known.bearers, *bearers))
    return sorted(found.values(), key=lambda each: (each.rounds is None, each.rounds, each.ids))


def lights_of(view: View, party_id: int) -> list[Running]:
    """Magical darkness overpowers them all."""
    running = running_on(view, party_id)
    return [] if any(each.is_darkness for each in running) else [each for each in running if each.light_feet]
