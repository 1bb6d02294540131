"""Making characters, and their weapons."""

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.naming import free_key
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, one_of, text, whole
from acks_desktop.campaign.qualities.game_in_play import MOST, MOST_SILVER, game_of, record
from acks_desktop.campaign.qualities.queries import broken_rules
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.qualities import creation
from acks_desktop.qualities.advancement import COMBAT, POOLS, lasting_combat
from acks_desktop.qualities.game import MOST_POINTS
from acks_desktop.qualities.statistics import damage_dice
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Hero, Weapon

_WEAPON_CHECKS: dict[str, Check] = {
    "name": clean_name,
    "damage": lambda typed: damage_dice(typed).text,
    **dict.fromkeys(("ranged", "warriors_only", "unfamiliar"), bool),
}


class HeroFields(TypedDict, total=False):
    player: str
    former_class: str
    level: int
    points: int
    courage: int
    intelligence: int
    charisma: int
    agility: int
    strength: int
    vitality: int
    astral: int
    attack: int
    defence: int
    max_vitality: int
    max_astral: int
    agility_to: str
    protection: int
    armour: str
    armour_penalty: int
    knightly_armour: bool
    silver: int
    wand_level: int
    wand_tried: bool
    in_party: bool
    notes: str


class HeroChanges(HeroFields, total=False):
    name: str
    class_key: str


class WeaponTraits(TypedDict, total=False):
    ranged: bool
    warriors_only: bool
    unfamiliar: bool


class WeaponChanges(WeaponTraits, total=False):
    name: str
    damage: str


def _checks() -> dict[str, Check]:
    rules = standard_rules()
    return {
        "name": clean_name,
        "class_key": one_of("a class", rules.classes),
        "former_class": one_of("a former class", ["", *(key for key, kind in rules.classes.items() if kind.becomes)]),
        "level": whole("The level", 1, rules.levels.highest),
        "points": whole("Adventure Points", 0, MOST_POINTS),
        **{key: whole(name, 1, rules.scores.highest) for key, name in rules.scores.names.items()},
        **{key: whole(name, 0, MOST) for key, name in (POOLS | COMBAT).items()},
        "max_vitality": whole("Maximum Vitality", 1, MOST),
        "max_astral": whole("Maximum Astral Energy", 0, MOST),
        "agility_to": one_of("Attack or Defence", COMBAT),
        "protection": whole("Protection", 0, MOST),
        "armour_penalty": whole("The Agility penalty", 0, rules.scores.highest),
        "silver": whole("Silver", 0, MOST_SILVER),
        "wand_level": whole("The wand's level", 1, len(rules.guild.wand_powers)),
        **dict.fromkeys(("player", "armour"), line),
        **dict.fromkeys(("knightly_armour", "wand_tried", "in_party"), bool),
        "notes": text,
    }


def _settled(values: dict[str, Any], changed: dict[str, Any]) -> dict[str, Any]:
    """Check the numbers against each other. What was not typed gives way to what was."""
    rules = standard_rules()
    values = values | changed
    if not rules.classes[values["class_key"]].astral:
        if changed.get("max_astral") or changed.get("astral"):
            raise Refusal("Only Magicians and Elves have Astral Energy.", field="max_astral")
        values["max_astral"] = 0
    if values["former_class"] and rules.classes[values["former_class"]].becomes != values["class_key"]:
        if changed.get("former_class"):
            raise Refusal("Only a Warrior can have had another class.", field="former_class")
        values["former_class"] = ""
    for pool, name in POOLS.items():
        most = values[f"max_{pool}"]
        if changed.get(pool, 0) > most:
            raise Refusal(f"{name} cannot be over its maximum of {most}.", field=pool)
        values[pool] = min(values.get(pool, most), most)
    for key, cap in rules.scores.combat_caps.items():
        if (total := lasting_combat(values, key, rules)) > cap:
            counted = ", with Agility's part," if total != values[key] else ""
            raise Refusal(f"{COMBAT[key]}{counted} can be at most {cap}, not {total}.", field=key)
    return values


def _warn(tx: Tx, hero: Hero) -> None:
    for warning in broken_rules(tx, hero):
        tx.warn(warning)


def roll_up(tx: Tx, real: Sequence[int] = ()) -> dict[str, int]:
    """The Qualities of a character who is yet to be made."""
    cup = tx.free_cup(real)
    rolled = creation.roll_qualities(cup, game_of(tx))
    record(tx, f"Qualities were rolled for a new character: {', '.join(map(str, rolled.values()))}", None, cup)
    return rolled


def create_hero(tx: Tx, name: str, class_key: str, *, armed: bool = False, **given: Unpack[HeroFields]) -> int:
    """Whatever is not given, but for the Qualities, starts as usual for the class and the level."""
    game = game_of(tx)
    values = checked({"name": name, "class_key": class_key, "level": 1} | given, _checks())
    usual = {
        "points": game.points_for(values["level"]).value,
        "agility_to": "attack",
        "former_class": "",
        "attack": game.figure("attack"),
        "defence": game.figure("defence"),
        "protection": creation.protection_of(values.get("armour", ""), game),
        "max_vitality": game.starting_vitality(class_key).value,
        "max_astral": game.starting_astral_energy(class_key).value,
    }
    for key, title in game.rules.scores.names.items():
        if key not in values:
            raise Refusal(f"Type the {title}, or roll the character up.", field=key)
    hero = tx.add(Hero(name_key=free_key(tx, "hero", values["name"], 0), **_settled(usual, values)))
    record(tx, f"{hero.name} joined the roster", hero)
    if armed:
        tx.add(Weapon(hero_id=hero.id, name="Weapon", damage=damage_dice(f"1d6+{game.figure('weapon_add')}").text))
    if class_key not in creation.open_classes(values, game):
        kind = game.rules.classes[class_key]
        needs = " and ".join(game.rules.scores.names[each] for each in kind.found_needs)
        least = game.number("class_needs")
        tx.warn(f"The class {kind.name} needs {least.value} in {needs}{least.mark}.")
    _warn(tx, hero)
    return hero.id


def edit_hero(tx: Tx, hero_id: int, **changes: Unpack[HeroChanges]) -> None:
    hero = tx.get(Hero, hero_id)
    values = checked(changes, _checks())
    if "name" in values:
        values["name_key"] = free_key(tx, "hero", values["name"], hero_id)
    hero.sqlmodel_update(_settled(hero.model_dump(), values))
    if changes.keys() & {"class_key", "knightly_armour"}:
        _warn(tx, hero)


def delete_hero(tx: Tx, hero_id: int) -> None:
    """Their magic items stay in the campaign, with no holder."""
    hero = tx.get(Hero, hero_id)
    record(tx, f"{hero.name} left the roster")
    tx.delete(hero)


def add_weapon(tx: Tx, hero_id: int, name: str, damage: str, **traits: Unpack[WeaponTraits]) -> int:
    hero = tx.get(Hero, hero_id)
    weapon = tx.add(Weapon(hero_id=hero_id, **checked({"name": name, "damage": damage, **traits}, _WEAPON_CHECKS)))
    _warn(tx, hero)
    return weapon.id


def edit_weapon(tx: Tx, weapon_id: int, **changes: Unpack[WeaponChanges]) -> None:
    weapon = tx.get(Weapon, weapon_id)
    weapon.sqlmodel_update(checked(changes, _WEAPON_CHECKS))
    _warn(tx, tx.get(Hero, weapon.hero_id))


def remove_weapon(tx: Tx, weapon_id: int) -> None:
    tx.delete(tx.get(Weapon, weapon_id))
