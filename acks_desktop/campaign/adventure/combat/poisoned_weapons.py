"""Poisoned weapons in a fight (Use of Poison)."""

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.people.effects.resolving import confront
from acks_desktop.campaign.people.poisons.doses import coating_on, wear_away, wear_of
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.profile import Strike
from acks_desktop.rules.poisons import effect_of, strength_of
from acks_desktop.rules.tables.abilities import DEATH, Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.poisons import Poison, Poisons


def _ability(poison: Poison, wear: int, rules: Poisons) -> Ability:
    """A weakened poison rolls half of its dice."""
    damage = poison.damage and parse_amount(
        "+".join(f"{max(1, number * rules.strengths[wear] // 100)}d{sides}" for number, sides in poison.damage.dice)
    )
    return Ability(
        name=poison.name,
        nature=("poison",),
        save="poison_death",
        save_bonus=poison.save + (rules.deadly_bonuses[wear] if poison.deadly else 0),
        damage=damage,
        inflicts=DEATH if poison.deadly else poison.inflicts,
    )


def envenom(edit: FightEdit, who: Fighter, target: Fighter | None, weapon: Strike, die: int) -> None:
    """After an attack, with no target if it drew no blood. A poison that takes turns to work outlasts the fight."""
    tx = edit.tx
    rules = edit.book.further.poison
    if not (coating := who.character and coating_on(tx, who.character.id, weapon.name, weapon.missile)):
        return
    poison = rules.kinds[coating.poison]
    wear = wear_of(tx, coating)
    victim = who if die == 1 else target
    if victim is who:
        edit.say(f"{who.name} is pricked by the poisoned weapon.", "note")
    if victim and victim.profile.is_creature and victim.out != "dead" and poison.injury:
        if poison.injury.unit in ("", "round"):
            confront(edit, victim, _ability(poison, wear, rules), who)
        else:
            save = f"a save against Poison at {signed(poison.save)}"
            effect = f"{effect_of(poison).lower()} ({strength_of(poison, wear, rules).lower()})"
            edit.say(
                f"{poison.name}: in {poison.injury.text}, {victim.name} needs {save}, or suffers {effect}.", "note"
            )
    if target or coating.missiles:
        wear_away(tx, coating)
