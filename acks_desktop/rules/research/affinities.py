"""Which monsters' parts suit a piece of work. The book leaves it to the judge (Special Components; ruling R44)."""

import re
from functools import lru_cache

from acks_desktop.rules.rulebook import Rulebook


@lru_cache(maxsize=512)
def suitable_monsters(book: Rulebook, work: str, xp: int, abilities: int, is_lawful: bool) -> list[str]:
    """Those of the first affinity that has a word of the work, of which a fair number would do, or else the greatest.

    A lawful caster is never sent after lawful creatures.
    """
    rules = book.research
    able = {
        key: each.xp
        for key, each in book.monsters.items()
        if each.hit_dice.stars >= abilities and not (is_lawful and each.alignment == "lawful")
    }
    words = set(re.findall(r"\w+", work.lower()))
    for affinity in rules.affinities.values():
        kinds = {key: able[key] for key in affinity.monsters if key in able}
        if kinds and (not affinity.words or words.intersection(affinity.words)):
            fair = [key for key, each in kinds.items() if each <= xp <= each * rules.most_monsters]
            nearest = min if xp < min(kinds.values()) else max
            return fair or [nearest(kinds, key=kinds.__getitem__)]
    return list(able)
