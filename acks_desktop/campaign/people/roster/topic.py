"""What the roster adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, owned
from acks_desktop.campaign.base.topic import (
    Invariant,
    Phases,
    Topic,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.rulebook import Rulebook


def _proficiency_name(key_and_choice: str, book: Rulebook) -> str:
    from acks_desktop.rules.roster.build import Rank
    from acks_desktop.rules.roster.influences import rank_name

    key, _, choice = key_and_choice.partition("\n")
    return rank_name(Rank(key, choice), book)


class Roster(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.roster.repertoire import FADE

        return {Stage.SPELLS_FADE: FADE}

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.roster import awaiting, queries

        return queries.notices(view) + awaiting.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.base.hierarchy import without_loops
        from acks_desktop.campaign.people.roster.invariants import INVARIANTS

        return [without_loops("character", "employer"), *INVARIANTS]

    def searches(self) -> Sequence[Search]:
        about = "iif(dead, 'dead, ', '') || 'level ' || level || iif(player = '', '', ', played by ' || player)"
        character = Search("Character", Subject.CHARACTER, "character", about, standing=Standing.FOREMOST)
        item = owned("Item", Subject.ITEM, "item", "of ")
        rank = "key || char(10) || choice"
        return [
            character,
            character.in_text("player || ' ' || description || ' ' || notes || ' ' || judge_notes"),
            item,
            item._replace(words="known_as"),
            owned("Spell", Subject.KNOWN_SPELL, "knownspell", "known to "),
            owned("Proficiency", Subject.PROFICIENCY, "learned", "of ")._replace(
                words=rank,
                name=rank,
                only="id IN (SELECT min(id) FROM learned GROUP BY character_id, key, choice)",
                spell_out=_proficiency_name,
            ),
        ]


TOPIC = Roster()
