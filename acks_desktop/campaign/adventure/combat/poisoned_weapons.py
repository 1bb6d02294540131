"""Poisoned weapons in a fight (Use of Poison)."""

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.saves import threaten
from acks_desktop.campaign.people.poisons.doses import coating_on, wear_away, wear_of
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.profile import Hazard, Strike
from acks_desktop.rules.poisons import effect_of, strength_of
from acks_desktop.rules.tables.poisons import Poison, Poisons


def _hazard(poison: Poison, wear: int, rules: Poisons) -> Hazard:
    """A weakened poison rolls half of its dice."""
    damage = poison.damage and parse_dice(
        "+".join(f"{max(1, number * rules.strengths[wear] // 100)}d{sides}" for number, sides in poison.damage.dice)
    )
    return Hazard(
        poison.name,
        "poison_death",
        poison.save + (rules.deadly_bonuses[wear] if poison.deadly else 0),
        damage=damage,
        inflicts="death" if poison.deadly else poison.inflicts,
        text=effect_of(poison),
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
            threaten(edit, victim, _hazard(poison, wear, rules), who.id)
        else:
            save = f"a save against Poison at {signed(poison.save)}"
            effect = f"{effect_of(poison).lower()} ({strength_of(poison, wear, rules).lower()})"
            edit.say(
                f"{poison.name}: in {poison.injury.text}, {victim.name} needs {save}, or suffers {effect}.", "note"
            )
    if target or coating.missiles:
        wear_away(tx, coating)
