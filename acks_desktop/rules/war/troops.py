"""Soldiers as stat blocks, so that a battle and the combat tracker know them alike."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import counted
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.statistics import attack_throw, experience_value
from acks_desktop.rules.combat.monsters import missile_weapons
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Attack, Monster
from acks_desktop.rules.tables.hirelings import HirelingKind
from acks_desktop.rules.tables.monster_notation import plural


class Band(NamedTuple):
    """So many who are alike. Its morale is in its stat block."""

    name: str
    block: Monster
    men: int
    are_archers: bool = False  # they would rather shoot than close
    are_mounted: bool = False


def troop_name(kind: HirelingKind, race: str) -> str:
    return kind.name if race == "human" else f"{race.capitalize()} {kind.name.lower()}"


def _arms(key: str, number: int, book: Rulebook) -> Iterator[Attack]:
    """A spear is kept in the hand, and javelins are thrown."""
    listed = book.equipment[key]
    if (weapon := listed.weapon) is None:
        return
    attack = Attack(name=listed.name.lower(), damage=weapon.damage or weapon.damage_two_handed)
    if weapon.ranges and (number > 1 or not weapon.melee):
        flight = {"missile": True, "ranges": weapon.ranges, "supply": number if weapon.melee else 0}
        yield attack.model_copy(update=flight | {"nature": ("plain_missile",)})
    else:
        yield attack.model_copy(update={"charge": weapon.pole, "nature": weapon.nature})


def _kit(kind: HirelingKind, book: Rulebook) -> list[Attack]:
    things = [counted(words) for words in kind.kit.split(",")]
    keys = [(book.equipment.find(name), number) for number, name in things]
    attacks = [attack for key, number in keys if key for attack in _arms(key, number, book)]
    if all(each.missile for each in attacks):
        attacks += _arms(book.war.troops.usual_weapon, 1, book)
    return attacks


def _at_bonus(attacks: Iterable[Attack], bonus: int) -> list[Attack]:
    return [each.model_copy(update={"bonus": each.bonus + bonus}) for each in attacks]


def troop_band(key: str, race: str, men: int, book: Rulebook) -> Band:
    """They fight with their kit. A rider is struck before the mount, whose attacks are added to his."""
    rules = book.war.troops
    kind = book.hirelings.kinds[key]
    name = troop_name(kind, race)
    mount = next((book.monsters[each] for words, each in rules.mounts.items() if words in kind.kit), None)
    feet = step_at(rules.feet, kind.ac)
    if race in rules.races:
        body = book.monsters[rules.races[race]]
        feet = min(feet, body.movement.get("land", feet))
    else:
        dice = rules.human_hit_dice
        xp = experience_value(dice, book).value
        body = Monster(key="", name="", entry=name, types=("humanoid",), ac=0, hit_dice=dice, save_level=0, xp=xp)
    throw = attack_throw(body.hit_dice, book).value
    own_throw = throw if body.hit_dice.dice else book.classes["normal_human"].attack[0]
    attacks = _at_bonus(_kit(kind, book), throw - own_throw)
    trampling = []
    if mount and mount.routines:
        trampling = _at_bonus(mount.routines[-1], throw - attack_throw(mount.hit_dice, book).value)
    melee = [(each, *trampling) for each in attacks if not each.missile]
    block = body.but(
        key=body.key or f"men_{key}",
        name=name,
        ac=kind.ac,
        morale=kind.morale,
        movement=mount.movement if mount else {"land": feet},
        routines=(*melee, *((each,) for each in attacks if each.missile)),
    )
    has_bow = any(each.missile and not each.supply for each in attacks)
    return Band(name, block, men, has_bow and not any(each.charge for each in attacks), mount is not None)


def monster_band(monster: Monster, men: int, book: Rulebook) -> Band:
    bows = missile_weapons(monster, book)[:1] if monster.key in book.war.troops.archers else []
    block = monster.but(routines=(*monster.routines, *((each,) for each in bows)))
    return Band(monster.name if men == 1 else plural(monster.name), block, men, are_archers=bool(bows))


def band_named(words: str, book: Rulebook) -> Band:
    """From such words as `120 heavy infantry`, `40 dwarf crossbowmen` or `200 orcs`."""
    men, name = counted(words)
    if men < 1:
        raise Refusal(f"“{words}” is nobody. Give a number of at least 1.")
    troops = [
        (spelling, (key, race))
        for key, kind in book.hirelings.kinds.items()
        if kind.role == "mercenary"
        for place, race in enumerate(kind.wages)
        for spelling in (f"{race} {kind.name}", *(() if place else (kind.name,)))
    ]
    monsters = [(each, (key, "")) for key, block in book.monsters.items() for each in (block.name, plural(block.name))]
    names = Matcher([*troops, *monsters])
    key, race = names.find(name) or (book.monsters.find(name) or "", "")
    if not key:
        raise Refusal(f"“{name}” is not a kind of mercenary or a monster.{names.hint(name)}")
    return troop_band(key, race, men, book) if race else monster_band(book.monsters[key], men, book)
