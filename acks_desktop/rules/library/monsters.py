"""Monsters as entries to read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.bestiary.attacks import attacks_text
from acks_desktop.rules.bestiary.statistics import attack_throw, monster_saves, movement_text
from acks_desktop.rules.combat.monsters import missile_weapons
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Companion, Monster, Special, Spellcasting
from acks_desktop.rules.tables.effects import describe, nature_words
from acks_desktop.rules.tables.monster_notation import plural

HARMED_BY = {"": "Any weapon", "silver": "Silver or magic", "magic": "Magic"}
_DEFENCES = {
    "only": "Harmed only by",
    "immune": "Immune to",
    "proof": "Immune, unless magic, to",
    "halve": "Half damage from",
}
_ODDITIES = {
    "no.defence": "Attacks never miss it",
    "no.early_attack": "Cannot be attacked in the first round",
    "no.enchanted_touch": "Enchanted creatures cannot touch it",
}
_CIRCUMSTANCES = {"lair": "in its lair", "few": "when few are left", "burned": "once burned", "blood": "at blood"}
_PLACES = {"group": "", "lair": "In a lair", "settlement": "In a wilderness lair"}


def type_name(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _special_text(special: Special) -> str:
    figures = [
        str(special.damage) if special.damage and str(special.damage) not in special.text else "",
        f"save against {SAVES[special.save]}{' for half' if special.half else ''}" if special.save else "",
        f"{special.uses} a day" if special.uses else "",
        *(nature_words(nature) for nature in special.nature if nature not in special.name.lower()),
    ]
    return f"{special.text} ({', '.join(filter(None, figures))})".removesuffix(" ()").strip()


def _defences(monster: Monster, book: Rulebook) -> dict[str, str]:
    natures = defaultdict(list)
    others = []
    for effect in monster.effects:
        trait, _, nature = effect.target.partition(".")
        if trait in _DEFENCES:
            natures[trait].append(nature_words(nature))
        else:
            others.append(_ODDITIES.get(effect.target) or describe(effect))
    natures["immune"] += [nature for kind in monster.types for nature in book.combat.immunities.get(kind, ())]
    if monster.harmed_by and not natures["only"]:
        natures["only"].append(HARMED_BY[monster.harmed_by])
    lists = {title: ", ".join(dict.fromkeys(natures[trait])).capitalize() for trait, title in _DEFENCES.items()}
    resistance = f"{monster.resists_magic}+, against a caster of level {book.combat.resisted_level}"
    return lists | {"Always": "; ".join(others), "Resists magic": resistance if monster.resists_magic else ""}


def _regeneration(monster: Monster) -> str:
    but = f", but not from {' or '.join(monster.regenerates_except)}" if monster.regenerates_except else ""
    rises = ", and it rises again when felled" if monster.when_felled == "rises" else ""
    return f"{count(monster.regenerates, 'hit point')} a round{but}{rises}" if monster.regenerates else ""


def _casting(casts: Spellcasting | None, book: Rulebook) -> str:
    if casts is None:
        return ""
    spells = [
        f"{book.spells[key].name.lower()} {f'{uses} a day' if uses else 'at will'}"
        for key, uses in casts.daily.items()
        if key in book.spells
    ]
    manner = f"As a {type_name(casts.like).lower()} of level {casts.level}" if casts.like else f"At level {casts.level}"
    return f"{manner}: {', '.join(spells)}" if spells else manner


def _in_the_tracker(monster: Monster) -> dict[str, str]:
    """Which of its abilities the tracker sets off, and which are for the judge to use."""
    named = {attack.special for routine in monster.routines for attack in routine}
    by_itself = [each.name for each in monster.specials if each.when or each.rides_on or each.name in named]
    chosen = [each.name for each in monster.specials if each.action]
    return {"Set off in a fight": ", ".join(by_itself), "Used with Cast or use": ", ".join(chosen)}


def _companion_text(each: Companion, book: Rulebook) -> str:
    one = each.number.certain == 1
    if each.percent:
        words = f"{plural(each.name)}, {each.percent}% of the males" + (f" and {each.number} more" if not one else "")
    else:
        words = f"{each.number.number} {each.name if each.number.number.highest == 1 else plural(each.name)}"
        words = f"{each.number.chance}% chance of {words}" if each.number.chance < 100 else words
    calling = each.casts or (each.class_key and book.classes[each.class_key].name.lower())
    fights_as = book.monsters[book.monsters.family(each.monster)[0]].name.lower() if each.monster else each.like
    details = (
        fights_as and each.name not in fights_as and f"as {fights_as}",
        each.level and (f"{calling} of level {each.level}" if calling else f"HD {each.level}"),
        each.ac is not None and f"AC {each.ac}",
        each.hit_dice and f"HD {each.hit_dice}".replace(" (", ", ").removesuffix(")"),
        each.damage and f"damage {each.damage}",
        each.damage_bonus and f"{signed(each.damage_bonus)} damage",
        each.at_least and f"with {each.at_least} or more",
        each.at_most and f"with up to {each.at_most}",
        each.note,
    )
    if each.every:
        words += f" for every {count(each.every, each.counting) if each.counting else each.every}"
    told = ", ".join(str(detail) for detail in details if detail)
    return ("or else " if each.otherwise else "") + words + (f" ({told})" if told else "")


def _company(monster: Monster, book: Rulebook) -> dict[str, str]:
    where = defaultdict(list)
    for each in monster.company:
        place = _PLACES.get(each.per, f"With each {each.per}") or "With them"
        where[place].append(_companion_text(each, book))
    fleets = [
        f"{each.ships} {plural(each.name)} of {each.crew}{f' and {each.rowers} slaves' if each.rowers else ''} "
        f"(treasure {', '.join(each.treasure)})"
        for each in monster.vessels
    ]
    return {"A fleet is one of": "; ".join(fleets)} | {place: "; ".join(texts) for place, texts in where.items()}


def _dragon_abilities(monster: Monster, book: Rulebook) -> dict[str, str]:
    number = book.dragons.ages[monster.dragon[1]].abilities if monster.dragon else 0
    if not number:
        return {}
    limits = {"": "", "chaotic": " Chaotic dragons only.", "caster": " Spellcasting dragons only."}
    options = {f"· {each.name}": _special_text(each) + limits[each.only] for each in book.dragons.abilities}
    return {"Special abilities": f"It has {number} of these, which are rolled when it is met."} | options


def _treasure_text(monster: Monster) -> str:
    per = {"": "", "each": " each"}.get(monster.treasure_per, f" for each {monster.treasure_per}")
    letters = f"Type {', '.join(monster.treasure)}{per}, {'wherever it is met' if monster.carries else 'in its lair'}"
    spoils = [
        f"{each.name}: {each.number}" + (f", at {each.value} gp" if each.value.highest else "")
        for each in monster.spoils
    ]
    return ". ".join([letters, *spoils] if monster.treasure else spoils)


def _data(monster: Monster, book: Rulebook) -> dict[str, Any]:
    shown = {"key", "entry", "types", "alignment", "in_lair", "dungeon", "wilderness", "movement", "ac", "hit_dice"}
    return monster.model_dump(mode="json", include=shown | {"morale", "treasure", "xp"}) | {
        "attack_throw": attack_throw(monster.hit_dice, book).value,
        "attacks": attacks_text(monster.routines),
        "saves": {save: line.value for save, line in monster_saves(monster, book).items()},
        "abilities": {each.name: _special_text(each) for each in monster.specials},
    }


def monster_entry(monster: Monster, book: Rulebook) -> LibraryEntry:
    saves = monster_saves(monster, book)
    table = (
        ("Armor Class", "Hit Dice", "Attack throw", "Morale", "In lair", "XP"),
        (
            str(monster.ac),
            str(monster.hit_dice),
            attack_throw(monster.hit_dice, book).text,
            "Never rolls" if monster.morale is None else signed(monster.morale),
            f"{monster.in_lair}%" if monster.in_lair else "No lair",
            figure(monster.xp),
        ),
    )
    facts = {
        "Movement": movement_text(monster, book) or "None",
        "Attacks": attacks_text(monster.routines),
        "Shoots": attacks_text([each] for each in missile_weapons(monster, book) if monster.shoots),
        "Saves": f"{saves['spells'].why} " + ", ".join(f"{line.label} {line.text}" for line in saves.values()),
        **{each.name: _special_text(each) for each in monster.specials},
        "Casts": _casting(monster.casts, book),
        **_defences(monster, book),
        "Regenerates": _regeneration(monster),
        "Its morale is": ", ".join(
            f"{signed(score)} {_CIRCUMSTANCES[when]}" for when, score in monster.morale_when.items()
        ),
        **_in_the_tracker(monster),
        "Surprise": f"Its foes roll at {signed(monster.surprise)}" if monster.surprise else "",
        "Initiative": signed(monster.initiative) if monster.initiative else "",
        "Turned as": monster.turn_as.title(),
        "In a dungeon": str(monster.dungeon or ""),
        "In the wilderness": str(monster.wilderness or ""),
        **_company(monster, book),
        **_dragon_abilities(monster, book),
        "Treasure": _treasure_text(monster),
        "Printed XP": f"{figure(monster.printed_xp)}, which its Hit Dice do not give" if monster.printed_xp else "",
        **{type_name(key): book.monster_rules.types[key] for key in monster.types},
    }
    brief = f"HD {monster.hit_dice}, {monster.alignment}"
    return LibraryEntry(
        shelf="monsters",
        name=monster.name,
        brief=brief,
        summary=monster.summary,
        facts=facts,
        data=_data(monster, book),
        table=table,
        keys=(monster.key,),
    )


def monster_entries(book: Rulebook, monsters: Mapping[str, Monster] | None = None) -> Iterator[LibraryEntry]:
    """One for each stat block, which shows the first of its sizes."""
    blocks = defaultdict(list)
    for monster in (book.monsters if monsters is None else monsters).values():
        blocks[monster.block].append(monster)
    for name, sizes in blocks.items():
        entry = monster_entry(sizes[0], book)
        dice = sorted({each.hit_dice.dice for each in sizes})
        yield entry._replace(
            name=name,
            brief=f"HD {dice[0]} to {dice[-1]}" if len(dice) > 1 else entry.brief,
            data=entry.data | {"forms": [{"name": each.name} | _data(each, book) for each in sizes if len(sizes) > 1]},
            keys=tuple(each.key for each in sizes),
        )
