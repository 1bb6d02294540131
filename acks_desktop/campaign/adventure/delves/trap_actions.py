"""Springing a trap."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.casting.staging import befall
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.people.effects.resolving import Use
from acks_desktop.campaign.people.health.actions import MODIFIER
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.tables.amounts import HIGHEST_LEVEL
from acks_desktop.rules.world.traps import trap_ability


def spring_trap(
    tx: Tx, trap: str, level: int, character_ids: Sequence[int], modifier: int = 0, real: Sequence[int] = ()
) -> None:
    """`trap` is its name, and `modifier` is to the saves."""
    traps = {each.name: each for each in tx.book.dungeons.traps}
    checks = {"trap": one_of("a trap", traps), "level": whole("The level", 1, HIGHEST_LEVEL), "modifier": MODIFIER}
    checked({"trap": trap, "level": level, "modifier": modifier}, checks)
    if not character_ids:
        raise Refusal("Tick whoever it catches.")
    ability = trap_ability(traps[trap], level, tx.book)
    if ability.aim == "one" and len(character_ids) > 1:
        tx.warn(f"{trap} catches only one (Placing Traps).")
    befall(tx, f"A trap springs: {trap.lower()}.", ability, character_ids, Use(level=level, modifier=modifier), real)
