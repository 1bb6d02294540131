"""What a magic weapon does to those whom it strikes, beyond its bonus."""

from dataclasses import dataclass, replace

from acks_desktop.core.dice import parse_dice
from acks_desktop.rules.combat.blows import Blow, is_meant
from acks_desktop.rules.combat.defences import immunity_to
from acks_desktop.rules.combat.profile import Profile, Stance, Strike
from acks_desktop.rules.tables.combat import CombatRules
from acks_desktop.rules.tables.effects import Nature
from acks_desktop.rules.treasure.sentience import Mind


@dataclass(frozen=True, slots=True)
class WeaponMagic:
    beheads: bool = False
    slays: str = ""  # a kind of creature
    mind: Mind | None = None
    nature: tuple[Nature, ...] = ()


def kindled(strike: Strike, magic: WeaponMagic | None, target: Stance) -> Strike:
    """A blade that flames on command does so unless that would help the target."""
    if not (magic and magic.nature) or immunity_to(magic.nature, target):
        return strike
    return replace(strike, nature=(*strike.nature, *magic.nature))


def _is_its_foe(mind: Mind, target: Profile, rules: CombatRules) -> bool:
    if mind.motive == rules.situations.opposed:
        return target.alignment not in ("", "neutral", mind.alignment)
    return is_meant(f"against {mind.motive}", target, rules)


def enchanted(blow: Blow, magic: WeaponMagic, target: Profile, rules: CombatRules) -> Blow:
    """A sentient weapon's power over its chosen foe is a die, or a level, for each point of its bonus."""
    if not target.is_creature or blow.harmless or blow.maneuver:
        return blow
    blow = replace(
        blow,
        beheads=blow.beheads or magic.beheads,
        slays=blow.slays or is_meant(f"against {magic.slays}", target, rules),
    )
    mind = magic.mind
    plus = blow.strike.plus
    if mind and plus > 0 and _is_its_foe(mind, target, rules):
        if mind.alignment == "chaotic":
            return replace(blow, drains=plus)
        if mind.alignment == "lawful" and blow.dice and blow.dice.dice:
            return replace(blow, dice=parse_dice(f"{blow.dice}+{plus}d{blow.dice.dice[0][1]}"))
    return blow
