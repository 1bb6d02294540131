"""The morale of a combatant, as the fight has left it."""

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.rules.tables.bestiary import Circumstance


def _holds(field: Field, who: Fighter, circumstance: Circumstance) -> bool:
    kin = [each for each in field.fighters if each.side == who.side and each.profile.key == who.profile.key]
    left = sum(not each.out for each in kin)
    match circumstance:
        case "few":
            return left <= field.rules.morale.few or left * 2 <= len(kin)
        case "burned":
            return any(each.row.seared for each in kin)
        case "blood":
            return any(each.hp < each.most for each in field.fighters if each.profile.is_creature)
        case "lair":  # which is already in the score of those who are met there
            return False


def morale_score(field: Field, who: Fighter) -> int:
    changed = (score for when, score in who.profile.morale_when.items() if _holds(field, who, when))
    return next(changed, who.row.morale or 0) + who.stance.total("morale")


def leaders_of(field: Field) -> list[Fighter]:
    return [each for each in field.fighters if each.profile.rallies]


def leaders_bonus(who: Fighter, leaders: list[Fighter]) -> int:
    """A leader who is in the fight counts while it stands, and one who has stayed out of it always does."""
    own = [each for each in leaders if each.side == who.side and who.profile.is_among([each.profile.key])]
    if not own:
        return who.profile.led
    return max((each.profile.rallies for each in own if each is not who and not each.out), default=0)


def may_break(field: Field, side: str) -> list[Fighter]:
    """Those of a side who roll for morale."""
    ridden = {each.row.mount_id for each in field.fighters}
    return [
        who
        for who in field.fighters
        if who.row.side == side
        and who.row.morale is not None
        and who.is_fighting
        and morale_score(field, who) < field.rules.morale.never_breaks
        and who.id not in ridden
        and not who.mark("resolute")
    ]
