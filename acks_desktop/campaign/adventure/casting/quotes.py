"""The odds of a spell, outside any campaign."""

from acks_desktop.campaign.base.validation import whole
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import did_you_mean
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.profile import Stance
from acks_desktop.rules.combat.prospects import Casting, Prospect, prospect
from acks_desktop.rules.roster.magic import listed_form, listed_forms, ways_to_cast
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.amounts import HIGHEST_LEVEL

_NOT_ON_OTHERS = Prospect("is not something on which it is cast", None, 0.0, None)


def quote_cast(spell: str, level: int, monster: str, book: Rulebook) -> tuple[str, Prospect]:
    """With a title. Of a spell's ways, it is the first that is aimed at another."""
    whole("The caster's level", 1, HIGHEST_LEVEL)(level)
    form = listed_form(spell, book)
    if form is None:
        raise Refusal(
            f"There is no spell called “{spell}”.{did_you_mean(spell, (each.name for each in listed_forms(book)))}"
        )
    target = book.monsters[book.monsters.key_of(monster)]
    ways = ways_to_cast(book.spells[form.key], form.reversed).values()
    way = next((each for each in ways if each.aim != "self"), None)
    stance = Stance(monster_profile(target, book), (), 0, book)
    odds = prospect(way, stance, Casting(level, is_spell=True), book) if way else _NOT_ON_OTHERS
    return f"{form.name}, cast at level {level}, on {target.name.lower()}", odds
