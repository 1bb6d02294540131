"""Giving a character the XP of a campaign activity."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.actions import MOST_XP, edit_character
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.queries import is_played, level_earned_by
from acks_desktop.core.explain import Line, Unit
from acks_desktop.rules.roster.earning import RULE, campaign_xp
from acks_desktop.rules.roster.experience import most_xp
from acks_desktop.rules.roster.statistics import xp_adjustment
from acks_desktop.store.tables.roster import Character


@marks_house_rules
def award_for(view: View, character: Character, base: Line, *, henchman_half: bool = True) -> Line:
    if character.dead:
        return Line("XP", 0, Unit.PLAIN, f"{character.name} is dead.", RULE, "xp")
    who = influences_on(view, character)
    level = level_earned_by(view, character)
    serves = bool(character.employer_id or character.leader_id or not level)
    most = most_xp(who.kind, level, view.book)
    room = None if most is None else most - character.xp
    return campaign_xp(base, serves and henchman_half, xp_adjustment(who).value, room, view.book)


def gain_xp(tx: Tx, character: Character, xp: int) -> None:
    """One of the judge's own takes each level as it is earned. Leaving level 0 is a choice of class, so that waits."""
    character.xp = min(MOST_XP, character.xp + xp)
    gained = level_earned_by(tx, character) - character.level
    if gained and character.level and not character.dead and not is_played(tx, character):
        edit_character(tx, character.id, level=character.level + gained)
        if character.employer_id:
            character.levels_in_service += gained


def grant(tx: Tx, character: Character, award: Line, reason: str) -> None:
    if award.value > 0:
        told = f"{character.name} earned {award.text} XP: {reason}"
        tx.tell("roster", told, Link(Subject.CHARACTER, character.id), award.account())
        gain_xp(tx, character, award.value)


def earn(tx: Tx, character_id: int, base: Line, reason: str, *, henchman_half: bool = True) -> int:
    """`base` is in whole XP, with any threshold already taken off. Gives what was earned."""
    if base.value <= 0:
        return 0
    character = tx.get(Character, character_id)
    award = award_for(tx, character, base, henchman_half=henchman_half)
    grant(tx, character, award, reason)
    return award.value
