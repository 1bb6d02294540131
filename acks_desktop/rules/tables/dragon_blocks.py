"""The plain stat block of a dragon of each kind and age."""

from collections.abc import Iterator

from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.bestiary import Attack, DragonKind, DragonRules, Monster, Special
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.monster_notation import Band, Numbers


def claws_and_bite(dice: int, rules: DragonRules) -> tuple[Attack, ...]:
    claw, bite = step_at(rules.damage, dice)
    return Attack(name="claw", damage=claw, times=2), Attack(name="bite", damage=bite)


def breath(kind: DragonKind, dice: int, rules: DragonRules) -> Special:
    damage = parse_amount(f"{dice}d{rules.breath_die}")
    haze = rules.haze if kind.obscures else None
    return Special(
        name="Breath",
        text=kind.breath,
        save="blast_breath",
        damage=damage,
        half=True,
        action=True,
        uses=rules.breaths,
        nature=kind.nature,
        rider=kind.rider or haze,
        on_a_save=haze,
    )


def _immunities(kind: DragonKind) -> tuple[Effect, ...]:
    """Its own element does it no harm, or half if that is magic."""
    return tuple(Effect(target=f"{trait}.{own}") for own in kind.nature[:1] for trait in ("proof", "halve"))


def plain_dragons(rules: DragonRules) -> Iterator[Monster]:
    for kind_key, kind in rules.kinds.items():
        for age_key, age in rules.ages.items():
            numbers = Numbers(Band("flight", age.number), Band("lair", age.number))
            chances = (
                f"It is {age.years} years old. On the ground it is asleep {age.asleep}% of the time, and "
                f"{age.speech}% speak and cast spells ({'/'.join(map(str, age.spells))} a day)."
            )
            yield Monster(
                key=f"dragon_{kind_key}_{age_key}",
                name=f"{age.name} {kind.name}",
                entry="Dragon",
                block="Dragon",
                summary=" ".join(filter(None, (kind.habitat, kind.hide, kind.summary, chances, rules.summary))),
                types=("fantastic",),
                alignment=kind.alignment or "neutral",
                in_lair=age.in_lair,
                dungeon=numbers,
                wilderness=numbers,
                movement=kind.movement or rules.movement,
                ac=age.ac,
                hit_dice=age.hit_dice,
                routines=(claws_and_bite(age.hit_dice.dice, rules),),
                save_level=age.hit_dice.dice,
                morale=age.morale,
                xp=age.xp,
                printed_xp=age.printed_xp,
                treasure=age.treasure,
                treasure_per="each",
                specials=(breath(kind, age.hit_dice.dice, rules),),
                effects=_immunities(kind),
                dragon=(kind_key, age_key),
            )
