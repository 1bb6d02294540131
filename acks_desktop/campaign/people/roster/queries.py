"""The roster."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.rules.combat.forms import TRANSFORMED
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.experience import level_earned, most_xp, xp_award, xp_shares
from acks_desktop.store.tables.roster import Character

MOST_NOTICES = 200


class RosterRow(NamedTuple):
    id: int
    name: str
    class_key: str
    level: int
    xp: int
    player: str
    employer: str | None
    party: str | None
    purse: int
    dead: bool


def roster_rows(view: View) -> list[RosterRow]:
    rows = view.rows(
        "SELECT c.id, c.name, c.class_key, c.level, c.xp, c.player, employer.name, party.name, balance, c.dead"
        " FROM character c JOIN purse ON purse.id = c.purse_id LEFT JOIN party ON party.id = c.party_id"
        " LEFT JOIN character employer ON employer.id = c.employer_id ORDER BY c.name_key"
    )
    return list(map(RosterRow._make, rows))


def players(view: View) -> list[str]:
    return [name for (name,) in view.rows("SELECT DISTINCT player FROM character WHERE player != '' ORDER BY 1")]


def party_members(view: View, party_id: int) -> list[int]:
    return [row for (row,) in view.rows("SELECT id FROM character WHERE party_id = ? ORDER BY name_key", party_id)]


def level_earned_by(view: View, character: Character) -> int:
    return level_earned(view.book.classes[character.class_key], character.level, character.xp, view.book)


def is_played(view: View, character: Character) -> bool:
    """By a player, or as one of those who serve a player's character."""
    seen = {character.id}
    while not character.player.strip():
        master_id = character.employer_id or character.leader_id
        if not master_id or master_id in seen:
            return False
        seen.add(master_id)
        character = view.get(Character, master_id)
    return True


@marks_house_rules
def xp_awards(
    view: View, character_ids: Sequence[int], pool: int, shares: Sequence[Fraction] = ()
) -> list[tuple[Character, Line]]:
    characters = [view.get(Character, each) for each in dict.fromkeys(character_ids)]
    shares = shares or [xp_shares(each.employer_id is not None, each.dead, view.book) for each in characters]
    awards = []
    for character, own in zip(characters, shares, strict=True):
        stats = statistics_of(view, character)
        most = most_xp(stats.kind, level_earned_by(view, character), view.book)
        award = xp_award(
            pool, own, sum(shares, Fraction()), stats.xp_adjustment.value, None if most is None else most - character.xp
        )
        if stats.is_hampered:
            award = Line("XP", 0, Unit.PLAIN, "No XP is earned in forbidden armor.", "Purchasing Equipment")
        awards.append((character, award))
    return awards


def notices(view: View) -> list[Notice]:
    found = []
    monsters = {each for (each,) in view.rows("SELECT character_id FROM condition WHERE key = ?", TRANSFORMED)}
    for row in sorted(roster_rows(view), key=lambda row: not row.player):
        needed = levels.xp_for_next_level(view.book.classes[row.class_key], row.level, view.book.characters)
        if not row.dead and row.id not in monsters and needed is not None and row.xp >= needed:
            level = levels.level_for_xp(view.book.classes[row.class_key], row.xp) if row.level else 1
            found.append(Notice(f"{row.name} has the XP for level {level}.", Link(Subject.CHARACTER, row.id)))
        if not row.dead and row.purse < 0:
            found.append(Notice(f"{row.name} is {gp(-row.purse)} in debt.", Link(Subject.CHARACTER, row.id)))
    for row_id, name, day in view.rows(
        "SELECT id, name, fade_day FROM character WHERE fade_day IS NOT NULL AND NOT dead"
    ):
        found.append(
            Notice(
                f"{name} has no spell book, and forgets a spell on {view.calendar.show(day)}.",
                Link(Subject.CHARACTER, row_id),
            )
        )
    return found[:MOST_NOTICES]
