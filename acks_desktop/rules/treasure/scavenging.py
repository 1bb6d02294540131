"""The state of gear that is picked up from a battlefield or a corpse (Scavenging Treasure)."""

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import WHOLE, share
from acks_desktop.rules.roster.build import Gear
from acks_desktop.rules.roster.load import weight_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.treasure import Flaw, Scavenging, row_at
from acks_desktop.rules.treasure.finds import Find, HiddenTraits
from acks_desktop.rules.treasure.hoards import Lot

DIE = 20


def _flaws(table: dict[int, Flaw], cup: Cup, rules: Scavenging) -> list[Flaw]:
    """The further rolls cannot call for more (ruling M12)."""
    faces = [cup.roll(DIE)]
    if faces[0] >= rules.again_from:
        faces = []
        while len(faces) < rules.further_rolls:
            if (face := cup.roll(DIE)) < rules.again_from:
                faces.append(face)
    return [flaw for face in faces if (flaw := row_at(table, face)).name]


def scavenge(key: str, cup: Cup, book: Rulebook) -> Lot:
    """Rot costs armor a point of AC, and makes anything else break."""
    listed = book.equipment[key]
    rules = book.treasure.scavenging
    table = "gear" if not listed.weapon else "blunt" if key in rules.blunt else "bladed"
    flaws = _flaws(rules.tables[table], cup, rules)
    protects = bool(listed.armor or listed.shield)
    breaks = any(flaw.breaks and not (protects and flaw.effects) for flaw in flaws)
    name = listed.name + (f" ({', '.join(flaw.name.lower() for flaw in flaws)})" if flaws else "")
    weight = weight_of(Gear(name, key, listed), book.characters.load) + sum(flaw.stone for flaw in flaws) * STONE
    find = Find(
        name=name,
        equipment=key,
        weight=weight,
        effects=tuple(each for flaw in flaws for each in flaw.effects if protects or each.target != "ac"),
        lore=HiddenTraits(note="It breaks on a natural 1." if breaks else ""),
    )
    value = share(listed.price, max(0, WHOLE - rules.loses * len(flaws)))
    return Lot(kind="gear", name=name, value=value, weight=weight, find=find)
