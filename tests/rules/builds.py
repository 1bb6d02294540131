from dataclasses import replace

from acks_desktop.core.explain import STONE
from acks_desktop.rules.roster.build import ABILITIES, Build, Gear
from acks_desktop.rules.roster.phrases import read_gear, read_ranks
from acks_desktop.rules.tables.effects import Effect

AVERAGE = (10, 10, 10, 10, 10, 10)


def build(
    book,
    kind,
    level=1,
    scores=AVERAGE,
    dice=(1,),
    proficiencies="",
    *,
    armor="",
    armor_plus=0,
    shield=None,
    plus=0,
    two=False,
    ring=0,
    items=1,
    heavy=0,
    coins=0,
    also=(),
):
    """`items` counts the small things carried: a one-handed weapon that the class may use, any second one, and a
    ring.
    """

    def piece(name, place="carried", plus=0):
        return replace(read_gear(name, book), place=place, plus=plus)

    blade = "mace" if kind in ("Cleric", "Dwarven Craftpriest") else "dagger"
    small = [piece(blade, plus=plus), *[piece("short sword", "off_hand")] * two]
    small += [
        Gear("Ring", place="worn", effects=(Effect(target="ac", amount=ring), Effect(target="save", amount=ring)))
    ] * bool(ring)
    gear = [
        *small,
        *[Gear("Trinket")] * (items - len(small)),
        *[Gear("Anvil", weight=STONE)] * heavy,
        *map(piece, also),
    ]
    gear += [piece(armor, "worn", armor_plus)] if armor else []
    gear += [piece("shield", "worn", shield)] if shield is not None else []
    ranks = tuple(rank for phrase in proficiencies.split(";") if phrase for rank in read_ranks(phrase, book))
    return Build(
        book.classes.key_of(kind),
        level,
        dict(zip(ABILITIES, scores, strict=True)),
        dice,
        ranks,
        tuple(gear),
        coins=coins,
    )
