"""Poisoned weapons in a fight (Use of Poison)."""

from acks_desktop.campaign.adventure.combat.field import Fighter
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.people.effects.resolving import confront
from acks_desktop.campaign.people.poisons.doses import coating_on, wear_away, wear_of
from acks_desktop.rules.combat.profile import Strike
from acks_desktop.rules.poisons import ability_of


def envenom(edit: FightEdit, who: Fighter, target: Fighter | None, weapon: Strike, die: int) -> None:
    """After an attack, with no target if it drew no blood."""
    tx = edit.tx
    rules = edit.book.further.poison
    if not (coating := who.character and coating_on(tx, who.character.id, weapon.name, weapon.missile)):
        return
    poison = rules.kinds[coating.key]
    wear = wear_of(tx, coating)
    victim = who if die == 1 else target
    if victim is who:
        edit.say(f"{who.name} is pricked by the poisoned weapon.", "note")
    if victim and victim.profile.is_creature and victim.out != "dead" and poison.injury:
        confront(edit, victim, ability_of(poison, poison.injury, wear, edit.book), who)
    if target or coating.number:
        wear_away(tx, coating)
