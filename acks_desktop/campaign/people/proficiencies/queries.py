"""What some characters can throw for, and what each needs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.explain import Line
from acks_desktop.rules.roster import trying
from acks_desktop.store.tables.roster import Character


class Attempt(NamedTuple):
    character_id: int
    name: str
    needs: Line
    circumstances: list[Line]
    objection: str


def throws_open_to(view: View, character_ids: Sequence[int]) -> dict[str, str]:
    """Those that any of them has, by key."""
    return {
        key: f"Save: {line.label}" if key.startswith("save.") else line.label
        for each in character_ids
        for key, line in trying.every_throw(influences_on(view, view.get(Character, each))).items()
    }


@marks_house_rules
def attempts(
    view: View, character_ids: Sequence[int], key: str, situations: Collection[str] = (), modifier: int = 0
) -> list[Attempt]:
    """Of those who have the throw."""
    found = []
    for character in (view.get(Character, each) for each in character_ids):
        who = influences_on(view, character)
        if throw := trying.every_throw(who).get(key):
            attempt = Attempt(
                character_id=character.id,
                name=character.name,
                needs=trying.needed(who, throw, situations, modifier),
                circumstances=trying.circumstances(who, key),
                objection=trying.objection(who, key),
            )
            found.append(attempt)
    return found


def living_members(view: View, party_id: int | None) -> list[int]:
    return [each for (each,) in view.rows("SELECT id FROM character WHERE party_id = ? AND NOT dead", party_id)]
