"""The characters, monsters and equipment of the ACKS system for Foundry VTT, turned into sheets."""

import html
import re
from collections import Counter, defaultdict
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import COIN_NAMES
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.exchange.sheets.entries import Entry, sheet_from
from acks_desktop.exchange.sheets.equipment import GRIP
from acks_desktop.exchange.sheets.table import RawSheet
from acks_desktop.rules.roster.build import ABILITIES, SAVES
from acks_desktop.rules.roster.phrases import read_rank, write_phrase
from acks_desktop.rules.rulebook import standard_rulebook

Document = dict[str, Any]

_SAVES = dict(zip(SAVES, ("paralysis", "death", "breath", "wand", "spell"), strict=True))
_GOODS = ("weapon", "armor", "item")
_NEEDS_AN_ACTOR = {"spell": ("spell", ""), "ability": ("ability", "abilities")}
_WEIGHT_A_STONE = 1000
_COINS = {
    name: coin
    for coin, metal in COIN_NAMES.items()
    for name in (coin, fold(metal), f"{fold(metal)} pieces", f"{fold(metal)} coins")
}


def is_foundry(documents: list[Document]) -> bool:
    return any("Actor" in each or ("type" in each and ("data" in each or "system" in each)) for each in documents)


def _at(document: object, path: str) -> Any:
    """Later versions of Foundry keep under `system` what earlier ones keep under `data`."""
    value = (document.get("system") or document.get("data")) if isinstance(document, dict) else None
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    words = re.sub(
        r"\[\[/\w+ ([^#\[\]]*)[^\[\]]*\]\]", r"\1", f"{value:.15g}" if isinstance(value, float) else str(value)
    )
    return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</p>\s*|<br ?/?>", "\n", words))).strip()


def _field(document: Document, path: str) -> str:
    return _text(_at(document, path))


def _items(actor: Document, *kinds: str) -> list[Document]:
    items = actor.get("items")
    return (
        [each for each in items if isinstance(each, dict) and each.get("type") in kinds]
        if isinstance(items, list)
        else []
    )


def _name(document: Document) -> str:
    return " ".join(_text(document.get("name")).split())


def _gear(actor: Document) -> list[str]:
    """A weapon is there once for each grip."""
    phrases = []
    grips: Counter[str] = Counter()
    for item in _items(actor, *_GOODS):
        name = _name(item).replace(";", ",") or f"Unnamed {item['type']}"
        grips[name] += 1
        plain = GRIP.sub("", name)
        if not plain or (
            grips[name] <= max(grips[f"{plain}, 1H"] if name.endswith("2H") else grips[f"{plain}, 2H"], 0)
            and plain != name
        ):
            continue
        number = _field(item, "quantity.value") or "1"
        bonus = _field(item, "bonus")
        if fold(plain) in _COINS:
            phrases.append(f"{number} {_COINS[fold(plain)]}")
        elif number != "0":
            plus = f" +{bonus}" if bonus in ("1", "2", "3", "4", "5") and "+" not in plain else ""
            place = "" if item["type"] != "armor" else "worn" if _at(item, "equipped") else "carried"
            phrases.append(write_phrase(f"{'' if number == '1' else f'{number} x '}{plain}{plus}", place))
    return phrases


def _character(actor: Document) -> Entry:
    book = standard_rulebook()
    abilities = [_name(each) for each in _items(actor, "ability")]
    powers = [name for name in abilities if read_rank(name, book).rank.key not in book.proficiencies]
    spells = (
        write_phrase(_name(each), "" if book.spells.find(_name(each)) else f"level {_field(each, 'lvl') or 1}")
        for each in _items(actor, "spell")
    )
    languages = _at(actor, "languages.value")
    entry = {key: score for key in ABILITIES if (score := _field(actor, f"scores.{key}.value")) != "0"}
    notes = (_field(actor, "details.notes"), f"Abilities: {', '.join(powers)}" if powers else "")
    return entry | {
        "name": _name(actor),
        "class": _field(actor, "details.class"),
        "level": _field(actor, "details.level"),
        "xp": _field(actor, "details.xp.value"),
        "alignment": _field(actor, "details.alignment"),
        "hp": _field(actor, "hp.max"),
        "current_hp": _field(actor, "hp.value"),
        "ac": _field(actor, "aac.value").removeprefix("0"),
        "proficiencies": "; ".join(name for name in abilities if name not in powers),
        "equipment": "; ".join(_gear(actor)),
        "spells": "; ".join(spells),
        "languages": ", ".join(map(_text, languages)) if isinstance(languages, list) else "",
        "wage": _field(actor, "retainer.wage"),
        "appearance": _field(actor, "details.biography"),
        "judge_notes": "\n".join(filter(None, notes)),
    }


def _routines(actor: Document) -> str:
    """Attacks of one colour are made together. Those with none are each a choice."""
    routines = defaultdict(list)
    for place, item in enumerate(_items(actor, "weapon")):
        name = " ".join(re.sub(r"[^a-z -]|\bor\b", "", GRIP.sub("", _name(item)).lower()).split()) or "attack"
        times = _field(item, "counter.max")
        damage = _field(item, "damage")
        words = (
            times if times.isdigit() and times not in ("0", "1") else "",
            name,
            "" if damage == "0" else damage,
            "(missile)" if _at(item, "missile") and not _at(item, "melee") else "",
        )
        colour = _field(item, "pattern")
        routines[str(place) if colour in ("", "white", "transparent") else colour].append(" ".join(filter(None, words)))
    return ", or ".join(dict.fromkeys(", ".join(routine) for routine in routines.values()))


def _save(actor: Document) -> str:
    """The class and level whose saving throws are nearest."""
    given = {
        save: int(number)
        for save, key in _SAVES.items()
        if re.fullmatch(r"\d\d?", number := _field(actor, f"saves.{key}.value"), re.ASCII)
    }
    if not any(given.values()):
        return ""
    gaps = {
        f"{kind.name} {level}": sum(
            abs(kind.saves[save][level - kind.first_level] - number) for save, number in given.items()
        )
        for kind in standard_rulebook().classes.values()
        for level in range(kind.first_level, kind.top_level + 1)
    }
    dice = re.match(r"\d*", _field(actor, "hp.hd"))
    return min(gaps, key=lambda name: (gaps[name], not dice or name != f"Fighter {dice[0]}"))


def _monster(actor: Document) -> Entry:
    dice = _field(actor, "hp.hd")
    other_speeds = _field(actor, "movement.value")
    powers = {_name(each): _field(each, "description") for each in _items(actor, "ability", "spell", "weapon")}
    words = (f"{name}: {told}" for name, told in powers.items() if told)
    entry = {
        "name": _name(actor),
        "hit_dice": f"{dice} hp" if dice.isdigit() and dice == _field(actor, "hp.max") else dice,
        "ac": _field(actor, "aac.value"),
        "attacks": _routines(actor),
        "movement": _field(actor, "movement.base") + (f", {other_speeds}" if other_speeds[:1].isalpha() else ""),
        "save": _save(actor),
        "morale": _field(actor, "details.morale"),
        "alignment": _field(actor, "details.alignment"),
        "xp": _field(actor, "details.xp"),
        "treasure": _field(actor, "details.treasure.type"),
        "notes": "\n".join(filter(None, (_field(actor, "details.biography"), *words))),
    }
    numbers = {key: _field(actor, f"details.appearing.{key[0]}") for key in ("dungeon", "wilderness")}
    return entry | {key: number for key, number in numbers.items() if number != "0"}


def _equipment(item: Document) -> Entry:
    weight = _field(item, "weight")
    is_weighed = re.fullmatch(r"\d{1,9}(\.\d+)?", weight, re.ASCII)
    ranges = "/".join(_field(item, f"range.{band}") for band in ("short", "medium", "long"))
    return {
        "name": _name(item),
        "kind": "shield" if _field(item, "type") == "shield" else item["type"],
        "price": _field(item, "cost"),
        "stone": f"{float(weight) / _WEIGHT_A_STONE:.2f}" if is_weighed else "",
        "ac": _field(item, "aac.value"),
        "damage": _field(item, "damage").removeprefix("0"),
        "ranges": ranges if _at(item, "missile") else "",
        "melee": "no" if _at(item, "missile") and not _at(item, "melee") else "",
        "notes": _field(item, "description"),
    }


def foundry_sheets(documents: list[Document], name: str) -> dict[str, RawSheet]:
    """A pack keeps each edit as a further line, so the last with an id is the one that stands."""
    latest = {str(each.get("_id") or place): each for place, each in enumerate(documents)}
    kinds = defaultdict(list)
    for document in latest.values():
        kinds[str(document.get("type"))].append(document)
    others = ", ".join(count(len(kinds[kind]), *nouns) for kind, nouns in _NEEDS_AN_ACTOR.items() if kinds[kind])
    goods = [_equipment(each) for kind in _GOODS for each in kinds[kind]]
    if not kinds["character"] and not kinds["monster"] and not goods:
        what = f"a Foundry pack of {others}" if others else "a Foundry file"
        raise Refusal(f"{name} is {what}, with no characters, monsters or equipment. Export the actors that hold them.")
    warnings = [f"Left out, since no actor holds them: {others}."] if others else []
    warnings.append("Pictures and tokens were left out.")
    if kinds["character"] or kinds["monster"]:
        warnings.append("Attack throws, saving throws and the weights of what is carried follow the rules.")
    if kinds["monster"]:
        warnings.append("A monster's powers were kept as its description, which nothing works out.")
    people = list(map(_character, kinds["character"]))
    return sheet_from(name, people, list(map(_monster, kinds["monster"])), warnings, goods)
