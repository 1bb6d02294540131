"""Whether an ability names only what the rules have."""

from collections.abc import Mapping

from acks_desktop.core.constraints import require, require_in
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.roster.magic import ways_to_cast
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import CHOSEN, DEATH, DRAIN, Ability
from acks_desktop.rules.tables.treasure import ItemUse


def require_sense(ability: Ability, book: Rulebook, *key: object) -> None:
    """Raises `Misfit`, with the key of the value at fault."""
    conditions = {"", DEATH, DRAIN, *combat_conditions(book)}
    for inner, part in ability.walk(key):
        require_in(part.inflicts, conditions, "combat.conditions", *inner, "inflicts")
        if part.form not in ("", CHOSEN):
            require_in(part.form, book.monsters, "the monsters", *inner, "form")
        if part.summons:
            require_in(part.summons.monster, book.monsters, "the monsters", *inner, "summons", "monster")


def require_sound_uses(uses: Mapping[str, ItemUse], book: Rulebook, *key: object) -> None:
    """Raises `Misfit`, with the key of the value at fault."""
    for word, use in uses.items():
        require_sense(use, book, *key, "does", word)
        if use.spell:
            require_in(use.spell, book.spells, "the spells", *key, "does", word, "spell")
            ways = ways_to_cast(book.spells[use.spell], False)
            require(not use.way or use.way in ways, "the spell has no such way", *key, "does", word, "way")
