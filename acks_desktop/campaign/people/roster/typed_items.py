"""A possession as a judge writes it in a list, such as `Wand of Fear (7 charges) [stored]`, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from acks_desktop.campaign.people.roster.kit import outfit, stored_effects
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import gp, parse_money
from acks_desktop.core.names import Fit, fold
from acks_desktop.core.numbers import count, figure, parse_decimal, plain_signs
from acks_desktop.rules.roster import phrases
from acks_desktop.rules.roster.build import PLACES, Gear
from acks_desktop.rules.roster.magic import spell_names
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.effects import TARGET_NAMES
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import HeldSpell, specimen, table_of
from acks_desktop.store.tables.roster import Item

Columns = dict[str, Any]

_PLACE_WORDS = {fold(name): key for key, name in PLACES.items()} | {
    **dict.fromkeys(("equipped", "wearing"), "worn"),
    **dict.fromkeys(("off-hand", "offhand"), "off_hand"),
    **dict.fromkeys(("backpack", "in backpack", "in pack", "wielded", "in hand", "on belt"), "carried"),
    **dict.fromkeys(("mount", "on mount", "on horse", "on mule", "saddlebags", "in saddlebags"), "mount"),
    **dict.fromkeys(("storage", "in storage", "home", "at home", "vault", "in vault", "stashed"), "stored"),
}
_FLAGS = ("magic", "cursed", "used", "made")
_CHARGES = r"(\d{1,6})(?: ?/ ?\d+)? ?(?:charges?|chgs?|ch|uses?|doses?)\.?(?: left| remaining)?"
_TRAILING_CHARGES = re.compile(rf"(.+?),? (?:with |- )?({_CHARGES})", re.IGNORECASE)
_BRACKETED = re.compile(r" ?\(([^()]*)\)")
_ARMS = re.compile(r"(.+?),? ?([+-]\d)(?!\d)(.*)")
_SCROLL = re.compile(r"(?:spell |arcane |divine )?scroll(?: of spells)?(?: of|:)? ?\(?(.+?)\)?", re.IGNORECASE)
_LONGEST = 500


class TypedItem(NamedTuple):
    columns: Columns  # of an `Item`. There is a `place` only if one was given
    fit: Fit = Fit.EXACT
    suggestions: tuple[str, ...] = ()


def _of_gear(gear: Gear) -> Columns:
    columns = {"key": gear.key, "name": gear.name, "quantity": gear.quantity, "plus": gear.plus}
    return columns | {"weight": gear.weight, "magic": bool(gear.plus)}


class ItemReader:
    def __init__(self, book: Rulebook, magic_items: Catalogue[MagicItem] | None = None) -> None:
        self._book = book
        self._magic = magic_items or book.magic_items
        self._read: dict[str, TypedItem] = {}
        self._sure: dict[str, TypedItem | None] = {}

    def is_known(self, text: str) -> bool:
        phrase = phrases.read_phrase(text)
        return bool(phrase.quoted or self.surely(self._peeled(phrase.name)[0]))

    def read(self, text: str) -> TypedItem:
        if text not in self._read:
            self._read[text] = self._read_afresh(text)
        return self._read[text]

    def _read_afresh(self, text: str) -> TypedItem:
        name, details, quoted = phrases.read_phrase(text)
        if quoted:
            typed = TypedItem({"name": name, "quantity": quoted})
        else:
            name, bracketed = self._peeled(name)
            details = (*bracketed, *details)
            typed = self.surely(name) or self._loosely(name)
        columns = dict(typed.columns)
        unread = []
        for detail in details:
            if (told := self._detail(detail, columns)) is None:
                unread.append(detail)
            else:
                columns |= told
        if unread:
            columns["notes"] = "; ".join(filter(None, (columns.get("notes"), *unread)))
        if quoted:
            columns |= typed.columns
            return TypedItem(columns, Fit.EXACT if columns.get("key") or columns.get("magic_key") else Fit.CUSTOM)
        return typed._replace(columns=columns, fit=typed.fit or (Fit.LOOSE if unread else Fit.EXACT))

    def _peeled(self, name: str) -> tuple[str, list[str]]:
        """Without the charges and places that follow it."""
        name = plain_signs(name[:_LONGEST]).removesuffix(".")
        details = list[str]()

        def taken(bracket: re.Match[str]) -> str:
            parts = [part.strip() for part in bracket[1].split(",")]
            if all(fold(part) in _PLACE_WORDS or re.fullmatch(_CHARGES, part, re.IGNORECASE) for part in parts):
                details.extend(parts)
                return ""
            return bracket[0]

        name = _BRACKETED.sub(taken, name) or name
        if charged := _TRAILING_CHARGES.fullmatch(name):
            return charged[1], [charged[2], *details]
        return name, details

    def _detail(self, detail: str, so_far: Columns) -> Columns | None:
        folded = fold(plain_signs(detail))
        label, _, rest = detail.partition(" ")
        label = label.lower().removesuffix(":")
        if folded in _PLACE_WORDS:
            return {"place": _PLACE_WORDS[folded]}
        if charges := re.fullmatch(_CHARGES, folded):
            return {"charges": int(charges[1]), "magic": True}
        if folded.removeprefix("not ") in _FLAGS:
            return {folded.removeprefix("not "): not folded.startswith("not ")}
        if re.fullmatch(r"[+-]\d", folded):
            return {"plus": int(folded), "magic": True}
        if label in ("seems", "note"):
            return {"known_as" if label == "seems" else "notes": rest}
        if label == "as" and (key := self._book.equipment.find(rest)):
            return {"key": key}
        if label == "magic" and (key := self._magic.find(rest)):
            return self._of_magic(key, so_far.get("key", ""))
        if label == "spells" and (spells := self._held_spells(rest)):
            return {"lore": {"spells": spells}}
        if (effect := re.fullmatch(r"(\S+) ([+-]\d{1,3})", folded)) and effect[1] in TARGET_NAMES:
            others = [each for each in so_far.get("effects", ()) if each["target"] != effect[1]]
            return {"effects": [*others, {"target": effect[1], "amount": int(effect[2])}]}
        with suppress(Refusal):
            if label == "worth":
                return {"value": parse_money(rest)}
            if folded.endswith(" stone"):
                return {"weight": round(parse_decimal(folded.removesuffix(" stone")) * STONE)}
        return None

    def _held_spells(self, text: str) -> list[Columns]:
        """None, unless every one is known."""
        forms = [spell_names(self._book).match(name).key for name in re.split(r" ?(?:/|,(?! Sus)) ?", text)]
        held = [HeldSpell(name=form.name, level=form.level) for form in forms if form]
        return [each.model_dump(exclude_defaults=True) for each in held] if len(held) == len(forms) else []

    def _of_magic(self, key: str, equipment: str = "") -> Columns:
        """Where the book rolls for which kind it is, the first."""
        if variants := table_of(key, self._book):
            key = variants[min(variants)]
        listed = self._magic[key]
        find = specimen(key, listed, self._book, equipment)
        return {
            "name": find.name,
            "key": find.equipment or equipment,
            "magic": True,
            "magic_key": key,
            "category": find.category,
            "plus": find.plus,
            "cursed": find.cursed,
            "effects": stored_effects(find.effects),
            "weight": find.weight,
            "charges": listed.doses or None,
            "lore": find.lore.model_dump(mode="json", exclude_defaults=True),
        }

    def _magic_named(self, key: str | None, name: str, quantity: int) -> TypedItem | None:
        if key is None or self._magic[key].parts:
            return None
        columns: Columns = self._of_magic(key) | {"quantity": quantity}
        return TypedItem(columns, phrases.fit_of(name, columns["name"]))

    def surely(self, text: str) -> TypedItem | None:
        """What has that name, whatever its count, bonus, plurals and order of words."""
        if text not in self._sure:
            quantity, name = phrases.counted(text)
            self._sure[text] = (
                self._magic_named(self._magic.find(text), text, 1)
                or self._magic_named(self._magic.find(name), name, quantity)
                or self._listed(phrases.read_gear(text, self._book), text)
                or self._scroll(name, quantity)
            )
        return self._sure[text]

    def _listed(self, gear: Gear, text: str) -> TypedItem | None:
        if gear.listed is None and gear.weight is None:
            return None
        quantity, name = (1, text) if fold(text) == fold(gear.name) else phrases.counted(text)
        is_ammunition = (
            key
            for key, each in self._magic.items()
            if each.ammunition and (each.equipment, each.plus) == (gear.key, gear.plus)
        )
        if gear.plus and phrases.counts_pieces(name, gear.name) and (key := next(is_ammunition, None)):
            return self._magic_named(key, name, quantity)
        return TypedItem(
            _of_gear(gear),
            phrases.fit_of(name, gear.name)
            if quantity == gear.quantity or not phrases.bundle_size(gear.name)
            else Fit.CONVERTED,
        )

    def _scroll(self, name: str, quantity: int) -> TypedItem | None:
        listed = _SCROLL.fullmatch(name)
        spells = self._held_spells(listed[1]) if listed else []
        key = self._magic.find(f"Scroll of Spells ({len(spells)})") if spells else None
        if key is None:
            return None
        return TypedItem(self._of_magic(key) | {"quantity": quantity, "lore": {"spells": spells}}, Fit.LOOSE)

    def _loosely(self, text: str) -> TypedItem:
        quantity, name = phrases.counted(text)
        equipment = self._book.equipment.names
        shorter = (" ".join(name.split()[dropped:]) for dropped in (1, 2) if "scroll" in name.lower())  # its language
        magic_key = self._magic.names.match(name).key or next(filter(None, map(self._magic.find, shorter)), None)
        typed = (
            self._magic_named(magic_key, name, quantity)
            or self._listed(phrases.read_gear(text, self._book, lambda each: equipment.match(each).key), text)
            or self._described(name, quantity)
        )
        if typed:
            return typed._replace(fit=typed.fit or Fit.LOOSE)
        nearest = [
            matcher.name_of(key)
            for matcher in (equipment, self._magic.names)
            for key in matcher.match(name).suggestions
        ]
        return TypedItem({"name": name, "quantity": quantity}, Fit.CUSTOM, tuple(nearest))

    def _described(self, name: str, quantity: int) -> TypedItem | None:
        """Such as `Father's sword +1` or `Cloak (green)`, which keeps its name and counts as the plain thing."""
        arms = _ARMS.fullmatch(name)
        noun, plus, powers = (arms[1], int(arms[2]), arms[3]) if arms else (name, 0, "")
        plain = re.split(r" ?[(,]", noun)[0]
        key = self._book.equipment.find(plain) or self._arms_in(plain)
        if key is None:
            return None
        columns = {"key": key, "plus": plus, "magic": bool(plus)}
        for kind in ("Sword", self._book.equipment[key].name) if powers else ():
            if (magic_key := self._magic.find(f"{kind} {plus:+}{powers}")) and self._magic[magic_key].takes_any_arms:
                columns = self._of_magic(magic_key, key)
        return TypedItem(columns | {"name": name, "quantity": quantity}, Fit.LOOSE)

    def _arms_in(self, name: str) -> str | None:
        words = re.split(r" (?:of|named|called) ", name)[0].split()
        for start in range(len(words)):
            noun = " ".join(words[start:])
            listed = self._book.equipment.get(key := self._book.equipment.find(noun) or "")
            if listed and (listed.weapon or listed.shield or (listed.armor and re.search(r"(?i)armou?r|mail", noun))):
                return key
        return None

    def phrase(self, item: Mapping[str, Any]) -> str:
        """As `read` reads it. A sentient sword's mind, and an effect that is more than a number, have no words."""
        number = f"{item['quantity']} x " if item["quantity"] > 1 else ""
        text = number + item["name"]
        identity = ("name", "quantity", "key", "magic_key")
        read = _BLANK | self.read(text).columns
        if any(read[field] != item[field] for field in identity) or phrases.split_list(text, self.is_known) != [text]:
            listed = self._book.equipment.get(item["key"])
            magic = self._magic.get(item["magic_key"])
            text = phrases.write_phrase(
                number + phrases.in_quotes(item["name"]),
                f"as {listed.name}" if listed else "",
                f"magic {magic.name}" if magic else "",
            )
            read = _BLANK | self.read(text).columns
        differing = {field: item[field] for field in read if field in item and read[field] != item[field]}
        is_worn_anyway = item["effects"] or (
            item["key"] and not self._book.equipment[item["key"]].weapon and _is_placed(item, self._book)
        )
        place = PLACES[item["place"]].lower() if item["place"] != "carried" or is_worn_anyway else ""
        return phrases.write_phrase(text, place, *_details(differing, is_magic=item["magic"]))


_BLANK = Item.defaults()


def _is_placed(item: Mapping[str, Any], book: Rulebook) -> bool:
    (placed,) = outfit([Gear(item["name"], item["key"], book.equipment[item["key"]])])
    return placed.place != "carried"


def _details(differing: Columns, *, is_magic: bool) -> list[str]:
    details = []
    if "plus" in differing:
        details.append(f"{differing['plus']:+}")
    if differing.get("charges") is not None:
        details.append(count(differing["charges"], "charge").replace(",", ""))
    if differing.get("charges") is not None or "plus" in differing:  # which would make it magic
        differing = differing | ({} if is_magic else {"magic": False})
    details += [flag if differing[flag] else f"not {flag}" for flag in _FLAGS if flag in differing]
    details += [
        f"{each['target']} {each['amount']:+}"
        for each in differing.get("effects", ())
        if each.keys() == {"target", "amount"}
    ]
    if spells := differing.get("lore", {}).get("spells"):
        details.append(f"spells {'/'.join(each['name'] for each in spells if not each.get('spent'))}")
    if differing.get("weight") is not None:
        details.append(f"{figure(differing['weight'] / STONE, 5)} stone")
    if "value" in differing:
        details.append(f"worth {gp(differing['value'])}")
    return details + [
        f"{label} {differing[field]}"
        for label, field in (("seems", "known_as"), ("note", "notes"))
        if field in differing
    ]
