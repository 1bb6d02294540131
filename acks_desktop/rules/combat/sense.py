"""Whether an ability names only what the rules have."""

from acks_desktop.core.constraints import require_in
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import CHOSEN, DEATH, DRAIN, Ability


def require_sense(ability: Ability, book: Rulebook, *key: object) -> None:
    """Raises `Misfit`, with the key of the value at fault."""
    conditions = {"", DEATH, DRAIN, *combat_conditions(book)}
    for inner, part in ability.walk(key):
        require_in(part.inflicts, conditions, "combat.conditions", *inner, "inflicts")
        if part.form not in ("", CHOSEN):
            require_in(part.form, book.monsters, "the monsters", *inner, "form")
        if part.summons:
            require_in(part.summons.monster, book.monsters, "the monsters", *inner, "summons", "monster")
