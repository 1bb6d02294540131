"""The judge's own monsters."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack, get_args

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, one_of, optional, text, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.abilities import AbilityFields, changed_ability, unless_blank
from acks_desktop.campaign.people.bestiary.queries import OWN, bestiary, own_id
from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, did_you_mean, fold
from acks_desktop.rules.bestiary.attacks import attacks_text, retyped
from acks_desktop.rules.bestiary.groups import most_met
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.bestiary import Mode, Monster, Special, Spellcasting
from acks_desktop.rules.tables.effects import Effect, Nature
from acks_desktop.rules.tables.monster_notation import Numbers, parse_hit_dice, parse_numbers
from acks_desktop.rules.treasure.hoards import type_letters
from acks_desktop.store.tables.bestiary import Invention

MOST_MET = 20_000
DEFENCES = ("immune", "halve")
_BLANK = {"name": "", "entry": "", "key": "", "ac": 0, "hit_dice": "1", "save_level": 1, "xp": 0, "morale": 0}


class MonsterFields(TypedDict, total=False):
    summary: str
    types: Sequence[str]
    alignment: str
    in_lair: int
    dungeon: str
    wilderness: str
    land: int | None
    fly: int | None
    swim: int | None
    burrow: int | None
    web: int | None
    ac: int
    hit_dice: str
    attacks: str
    save_class: str
    save_level: int | None
    morale: int | None
    xp: int | None
    treasure: str
    surprise: int
    initiative: int
    harmed_by: str
    regenerates: int
    turn_as: str
    immune: str
    halve: str
    resists_magic: int | None
    casts_as: str
    caster_level: int | None


class MonsterChanges(MonsterFields, total=False):
    name: str


class SpecialFields(AbilityFields, total=False):
    text: str
    uses: int
    action: bool


def own_row(view: View, key: str, kind: str) -> Invention:
    row = view.find(Invention, own_id(key) or 0)
    if row is None or row.kind != kind:
        raise Refusal("The book’s own entries cannot be changed. Make a copy first.")
    return row


def _natures(typed: str) -> list[str]:
    known = {each.replace("_", " "): each for each in get_args(Nature)}
    words = [word for word in (" ".join(part.lower().split()) for part in typed.split(",")) if word]
    for word in words:
        if word not in known:
            raise Refusal(f"“{word[:40]}” is no kind of harm. Try fire, cold, poison.{did_you_mean(word, known)}")
    return [known[word] for word in words]


def typed_natures(monster: Monster, trait: str) -> str:
    """As the form shows one of DEFENCES."""
    targets = (each.target.partition(".") for each in monster.effects)
    return ", ".join(nature.replace("_", " ") for kind, _, nature in targets if kind == trait)


def _with_powers(monster: Monster, values: dict[str, Any]) -> Monster:
    """Takes from `values` those that are no plain field of a monster."""
    for trait in (each for each in DEFENCES if each in values):
        kept = [each for each in monster.effects if not each.target.startswith(f"{trait}.")]
        monster = monster.but(effects=(*kept, *(Effect(target=f"{trait}.{each}") for each in values.pop(trait))))
    if "casts_as" not in values and "caster_level" not in values:
        return monster
    old = monster.casts or Spellcasting(level=1)
    like = values.pop("casts_as", old.like)
    level = values.pop("caster_level", None) or max(1, min(99, values.get("hit_dice", monster.hit_dice).dice))
    casts = old.model_copy(update={"like": like, "level": level})
    return monster.but(casts=casts if casts.like or casts.daily or casts.known else None)


def _checks(tx: Tx) -> dict[str, Check]:
    kind = one_of("a type of monster", tx.book.monster_rules.types)
    casters = [key for key, each in tx.book.classes.items() if each.magic]
    return {
        "name": clean_name,
        "summary": text,
        "types": lambda types: tuple(dict.fromkeys(map(kind, filter(None, types)))),
        "alignment": one_of("an alignment", ALIGNMENTS),
        "in_lair": whole("The chance of a lair", 0, 100),
        "dungeon": unless_blank(parse_numbers),
        "wilderness": unless_blank(parse_numbers),
        **dict.fromkeys(get_args(Mode), optional(whole("A speed", 0, 10_000))),
        "ac": whole("Armor Class", -20, 99),
        "hit_dice": parse_hit_dice,
        "attacks": line,
        "save_class": tx.book.classes.key_of,
        "save_level": optional(whole("The level", 0, 99)),
        "morale": optional(whole("Morale", -6, 4)),
        "xp": optional(whole("XP", 0, 10**7)),
        "treasure": lambda typed: type_letters(typed, tx.book.treasure),
        "surprise": whole("The surprise modifier", -6, 6),
        "initiative": whole("The initiative modifier", -10, 10),
        "harmed_by": one_of("a kind of weapon", ("", "silver", "magic")),
        "regenerates": whole("Regeneration", 0, 100),
        **dict.fromkeys(DEFENCES, _natures),
        "resists_magic": lambda throw: whole("Magic resistance", 0, 40)(throw or 0),
        "casts_as": one_of("a class that casts spells", ("", *casters)),
        "caster_level": optional(whole("The caster's level", 1, 99)),
        "turn_as": one_of("a row of the turning table", ("", *tx.book.powers.turning)),
    }


def check_numbers(monster: Monster, view: View) -> None:
    for setting in ("dungeon", "wilderness"):
        numbers: Numbers | None = getattr(monster, setting)
        try:
            most = max(most_met(monster, band, view.book) for band in numbers.bands) if numbers else 0
        except Refusal as refusal:
            raise Refusal(str(refusal), field=setting) from None
        if most > MOST_MET:
            raise Refusal(f"That could come to more than {MOST_MET:,} creatures.", field=setting)


def _changed(tx: Tx, monster: Monster, fields: Mapping[str, Any]) -> Monster:
    """XP and the saving level follow the Hit Dice when they are given as None."""
    values = checked(fields, _checks(tx))
    name = values.get("name", monster.name)
    if any(fold(each.name) == fold(name) and key != monster.key for key, each in bestiary(tx).items()):
        raise Refusal(f"There is already a monster called {name}.", field="name")
    monster = _with_powers(monster, values)
    speeds = monster.movement | {mode: values.pop(mode) for mode in get_args(Mode) if mode in values}
    attacks = values.pop("attacks", None)
    if attacks is not None and attacks != attacks_text(monster.routines):
        values["routines"] = retyped(attacks, monster.routines)
    monster = monster.but(**values, entry=name, block=name, movement={m: feet for m, feet in speeds.items() if feet})
    check_numbers(monster, tx)
    by_dice = {"xp": experience_value(monster.hit_dice, tx.book).value, "save_level": monster.hit_dice.dice}
    return monster.but(**{key: value for key, value in by_dice.items() if getattr(monster, key) is None})


def _keep(row: Invention, monster: Monster) -> None:
    row.fields = monster.model_dump(mode="json", exclude_defaults=True)


def add_own_monster(tx: Tx, name: str, like: str = "", **fields: Unpack[MonsterFields]) -> str:
    """Gives its key. It starts as a copy of the monster named by `like`, with that one's abilities and company."""
    monsters = bestiary(tx)
    model = monsters[monsters.key_of(like, "like")] if like else Monster.model_validate(_BLANK)
    row = tx.add(Invention(kind="monster", fields=_BLANK))
    fresh = model.but(key=f"{OWN}{row.id}", dragon=None, offshoot=False, printed_xp=None)
    _keep(row, _changed(tx, fresh, ({} if like else {"xp": None, "save_level": None}) | fields | {"name": name}))
    return fresh.key


def edit_own_monster(tx: Tx, key: str, **fields: Unpack[MonsterChanges]) -> None:
    _keep(own_row(tx, key, "monster"), _changed(tx, bestiary(tx)[key], fields))


def some_dice(typed: str | int | Expression | None) -> Expression | None:
    return parse_dice(str(typed)) if typed and str(typed).strip() else None


_SPECIAL: dict[str, Check] = {
    "name": clean_name,
    "text": text,
    "uses": whole("The number of uses", 0, 1000),
    "action": bool,
}


def set_ability(tx: Tx, key: str, name: str, replacing: str = "", **fields: Unpack[SpecialFields]) -> None:
    """Add a special ability, or change the one named by `replacing`. An attack brings it in with “+ its name”."""
    row = own_row(tx, key, "monster")
    monster = bestiary(tx)[key]
    given: dict[str, Any] = {"name": name, **fields}
    values = checked({key: given.pop(key) for key in _SPECIAL if key in given}, _SPECIAL)
    if any(fold(each.name) == fold(values["name"]) and each.name != replacing for each in monster.specials):
        raise Refusal(f"{monster.name} already has an ability of that name.", field="name")
    specials = {each.name: each for each in monster.specials}
    old = specials.get(replacing, Special(name="", text=""))
    specials[replacing] = changed_ability(old.but(**values), given, tx.book)
    routines = tuple(
        tuple(
            each.model_copy(update={"special": values["name"]})
            if each.special and fold(each.special) in (fold(replacing), fold(values["name"]))
            else each
            for each in routine
        )
        for routine in monster.routines
    )
    _keep(row, monster.but(specials=tuple(specials.values()), routines=routines))


def remove_ability(tx: Tx, key: str, name: str) -> None:
    row = own_row(tx, key, "monster")
    monster = bestiary(tx)[key]
    _keep(row, monster.but(specials=tuple(each for each in monster.specials if each.name != name)))


def retire_own_monster(tx: Tx, key: str) -> None:
    own_row(tx, key, "monster").retired = True
