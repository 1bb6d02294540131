"""Characters and monsters as books, forums and generators write them in text, turned into sheets."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.core.names import fold, slug
from acks_desktop.core.numbers import count, plain_signs
from acks_desktop.exchange.sheets.entries import Entry, sheet_from
from acks_desktop.exchange.sheets.grids import check_size
from acks_desktop.exchange.sheets.table import RawSheet
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.roster.phrases import split_outside_brackets
from acks_desktop.rules.rulebook import standard_rulebook

_LONGEST_ENTRY = 20_000
_FIGURES: dict[str, str] = {  # a figure follows each of these labels
    **{str(key): f"{key}|{name}" for key, name in ABILITIES.items()},
    "ac": "ac|armou?r class",
    "hit_dice": "hd|hit dice",
    "hp": "hp|hit points",
    "xp": "xp|experience",
    "level": "level(?=:)",
    "age": "age",
    "gold": "gold|purse",
    "attacks": r"#? ?at|#? ?att|no\. of attacks",
    "damage": "d(?=[ :])|dmg|dam",
    "movement": "mv|move",
    "morale": "ml|mor",
    "in_lair": "% in lair",
    "worked_out": "sp|ini|init|pp|pd|bb|sw|s(?=[ :])|thac0|attack throw|throw",
}
_WORDS = {  # anything follows these, and they need no colon
    "alignment": "al|alignment",
    "save": "sv|saves?(?: as)?",
    "treasure": "tt",
    "attacks": "attacks?",
    "damage": "damage",
    "movement": "movement",
    "morale": "morale",
}
_LISTS = {  # these need a colon
    "name": "name",
    "class": "class",
    "player": "player",
    "proficiencies": "(?:gen(?:eral)?|class)? ?prof(?:iciencie)?s",
    "equipment": "equipment|gear|items|possessions|inventory|carries",
    "weapons": "weapons?",
    "armor": "armou?r",
    "magic_items": "magic(?:al)? items",
    "spells": "(?:arcane |divine |known )?spells(?: known)?|repertoire",
    "languages": "languages",
    "appearance": "description|appearance|features|style",
    "judge_notes": "personality|notes|secrets?|special|possible magical items",
    "treasure": "treasure(?: type)?",
    "dungeon": "dungeon enc|(?:no\\.|number) appearing",
    "wilderness": "wilderness enc",
    "other_speed": "fly|swim|burrow",
    "worked_out": "class abilities",
}
_LABELS = [
    *((key, rf"(?:{labels})\.?:? ?(?=[+-]?\d|d\d|½|NA\b|by weapon)") for key, labels in _FIGURES.items()),
    *((key, rf"(?:{labels}) ?:") for key, labels in _LISTS.items()),
    *((key, rf"(?:{labels})(?::| )") for key, labels in _WORDS.items()),
]
_LABEL = re.compile(
    r"(?<![\w'’/-])(?:" + "|".join(f"({pattern})" for _, pattern in _LABELS) + r"|(?<=\n)([a-z][a-z ]{2,24}:))", re.I
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SCORES = re.compile(r"\[ ?((?:\d\d?[, ]+){5}\d\d?) ?\]")
_SEX = re.compile(r" ?\((m|f|male|female)\)", re.IGNORECASE)
_CLASS = r"(?P<class>[^\W\d][\w' -]*?)"
_BETWEEN = r" ?(?:[:,(]| [-–—] )[ ,]*"
_LEVEL_FIRST = r"(?:(?:level |lvl?\.? ?|l)(?P<level>\d\d?)|(?P<nth>\d\d?)(?:st|nd|rd|th)?[- ]level) " + _CLASS
_LEVEL_LAST = _CLASS + r"(?:,? (?:level |lvl?\.? ?|l)?|(?<=\b[a-z]))(?P<level>\d\d?)"
_HEADS = [
    re.compile(pattern + r"\)?", re.IGNORECASE)
    for pattern in (
        rf"(?:(?P<name>.+?)(?:{_BETWEEN}| ))??{_LEVEL_FIRST}",
        rf"(?P<name>.+?){_BETWEEN}{_LEVEL_LAST}",
    )
]
_NAMELESS = re.compile(rf"{_LEVEL_LAST}", re.IGNORECASE)
_CLASS_LETTERS = {"f": "Fighter", "m": "Mage", "c": "Cleric", "t": "Thief"}
_SPELL_LEVEL = re.compile(r"(?:\bL)?(\d)(?:st|nd|rd|th)?(?: level)?(?: \(x?\d+\))? ?[:-] ", re.IGNORECASE)
_OF_A_MONSTER = ("hit_dice", "attacks", "damage", "movement", "other_speed", "save", "morale", "treasure", "in_lair")
_LISTED_FIGURES = ("attacks", "damage", "movement")  # whose own parts have commas between
_END_OF_A_LIST = re.compile(r"; (?!or |and |fly|swim)|\. (?=[A-Z])")
_END_OF_A_FIGURE = re.compile(r"[,;] |\. (?=[A-Z])")
_LOOSE = "loose"
_PROSE = ("appearance", "judge_notes")
_ALIGNED = re.compile(r"\b(lawful|neutral|chaotic) (?=[a-z\d])", re.IGNORECASE)
_LETTERED_SCORES = re.compile(r"\bS:? ?(\d+),? I:? ?(\d+),? W:? ?(\d+),? D:? ?(\d+),? Co?n?:? ?(\d+),? Ch:? ?(\d+)")
_FEWEST_IN_PROSE = 6  # words


class _Parts(NamedTuple):
    head: str
    fields: list[tuple[str, str, str]]  # each one's key, label and value. An unknown label has no key


def _plain(text: str) -> str:
    text = re.sub(r"(?i)<br ?/?>|</p>", "\n", text)
    text = html.unescape(re.sub(r"(?i)</?[a-z][^<>]{0,200}>|\[/?(?:b|i|u|code|quote)\]|__|^```.*", "", text))
    text = _LETTERED_SCORES.sub(r"Str \1, Int \2, Wis \3, Dex \4, Con \5, Cha \6", text)
    text = re.sub(r"(?<![\d*])\*\*([^*\n]{1,200})\*\*", r"\1", text)
    return "\n".join(re.sub(r"^(?:[-*•>]|#+|\d{1,3}[.)]) ", "", plain_signs(line)) for line in text.splitlines())


def _untabled(block: str) -> list[str]:
    """A book's table has a column for each kind of a monster."""
    rows = [[cell.strip() for cell in re.split(r"[|\t]", line.strip("| "))] for line in block.splitlines()]
    rows = [row for row in rows if not re.fullmatch(r":?-{3,}:?", row[0])]
    if len(rows) < 3 or min(map(len, rows[1:])) < 2 or not 2 <= len(rows[0]) <= 20:
        return [block]
    top = [] if rows[0][0].endswith(":") else rows.pop(0)
    names = [" ".join(part for part in (top[0], kind) if part.strip("-")) for kind in top[1:]] or [""]
    return [
        "\n".join([name, *(f"{row[0].removesuffix(':')}: {row[min(place, len(row) - 1)]}" for row in rows)]).strip()
        for place, name in enumerate(names, 1)
    ]


def _with_loose_words(key: str, label: str, text: str) -> list[tuple[str, str, str]]:
    """Gear or remarks may follow a figure with no label of their own."""
    if key in _LISTS and key not in _PROSE and text.lstrip(" ").startswith("\n"):  # one to a line
        text = ", ".join(filter(None, (line.strip(" ,;") for line in text.splitlines())))
    value = " ".join(text.split()).strip(" ,;.")
    if key in _LISTS or not key:
        return [(key, label, value)]
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), value)
    end = (_END_OF_A_LIST if key in _LISTED_FIGURES else _END_OF_A_FIGURE).search(masked)
    if not end:
        return [(key, label, value)]
    return [(key, label, value[: end.start()]), (_LOOSE, "", value[end.end() :])]


def _parts(text: str) -> _Parts:
    """A label counts only outside brackets; and within a list, only after a mark of punctuation."""
    masked = _BRACKETS.sub(lambda found: "(" + "_" * (len(found[0]) - 2) + ")", f"\n{text}")
    labels: list[tuple[str, re.Match[str]]] = []
    for found in _LABEL.finditer(masked):
        index = (found.lastindex or 0) - 1
        key = _LABELS[index][0] if index < len(_LABELS) else ""
        before = masked[: found.start()].rstrip(" ")[-1:]
        is_in_words = labels and (labels[-1][0] in _LISTS or not labels[-1][0])
        needs_a_mark = is_in_words or key in _WORDS or len(found[0].strip(" :.")) == 1
        if (key or labels) and (
            before in ",;.:\n" or not needs_a_mark or (key in _WORDS and labels and not is_in_words)
        ):
            labels.append((key, found))
    whole = f"\n{text}"
    ends = [found.start() for _, found in labels[1:]] + [len(whole)]
    fields = [
        field
        for (key, found), end in zip(labels, ends, strict=False)
        for field in _with_loose_words(key, found[0].strip(" :"), whole[found.end() : end])
    ]
    return _Parts(" ".join(whole[: labels[0][1].start() if labels else None].split()).strip(" ,;:.-"), fields)


def _person(head: str) -> Entry:
    """Nothing, unless it has a class and a level."""
    entry = Entry()
    if len(head) > 300:
        return entry
    if scores := _SCORES.search(head):
        entry |= dict(zip(ABILITIES, re.findall(r"\d+", scores[1]), strict=True))
    if sex := _SEX.search(head):
        entry["sex"] = "Male" if sex[1][0] in "mM" else "Female"
    if (aligned := _ALIGNED.search(head)) and aligned.start():
        entry["alignment"] = aligned[1]
        head = head[: aligned.start()] + head[aligned.end() :]
    head = _SEX.sub("", _SCORES.sub("", head)).strip(" ,;:")
    found = next(filter(None, (pattern.fullmatch(head) for pattern in _HEADS)), None)
    if found is None and (bare := _NAMELESS.fullmatch(head)) and standard_rulebook().classes.find(bare["class"]):
        found = bare
    if found is None:
        return Entry()
    parts = found.groupdict()
    level = parts["level"] or parts["nth"]
    kind = _CLASS_LETTERS.get(parts["class"].lower(), parts["class"])
    return entry | {"name": (parts.get("name") or f"{kind} {level}").strip(" ,:"), "class": kind, "level": level}


def _entries(text: str) -> Iterator[_Parts]:
    """A blank line parts two; so does a line that starts as one does. A heading names what follows it."""
    heading = ""
    for block in (each for part in re.split(r"\n\s*\n", _plain(text)) for each in _untabled(part.strip())):
        texts = list[str]()
        seen = set[str]()
        for line in block.splitlines():
            head, fields = _parts(line[:_LONGEST_ENTRY])
            keys = {key for key, _, _ in fields} & {"name", "hp", "hit_dice", "ac"}
            if not texts or (seen and (keys & seen or _person(head))):
                texts.append("")
                seen = set()
            seen |= keys | ({"head"} if _person(head) else set())
            if len(texts[-1]) < _LONGEST_ENTRY:
                texts[-1] += f"{line}\n"
        for each in (_parts(each[:_LONGEST_ENTRY]) for each in texts):
            is_heading = not each.fields and len(each.head) < 80 and not _person(each.head)
            if heading and (each.head or is_heading) and fold(heading) not in fold(each.head):
                yield _Parts(heading, [])
            if not is_heading:
                yield each._replace(head=each.head or heading)
            heading = each.head if is_heading else ""
    if heading:
        yield _Parts(heading, [])


def _spells(text: str) -> str:
    """Their levels may run together, as in `1: Sleep, Light2: Web`."""
    _, *levelled = parts = _SPELL_LEVEL.split(text)
    lists = [("", parts[0]), *zip(levelled[::2], levelled[1::2], strict=True)]
    return "; ".join(
        f"{name} [level {level}]" if level and not standard_rulebook().spells.find(name) else name
        for level, names in lists
        for name in split_outside_brackets(names.strip(" ;,[]").replace(", Sustained", " Sustained"), ",;")
    )


def _score_for(modifier: int) -> int:
    """The one nearest to the average that gives it."""
    rules = standard_rulebook().characters
    return min(range(3, 19), key=lambda score: (abs(levels.modifier(score, rules) - modifier), abs(score - 10)))


def _join(entry: Entry, key: str, value: str) -> None:
    between = "\n" if key in ("judge_notes", "notes") else ". " if key == "appearance" else ", "
    entry[key] = f"{entry[key]}{between}{value}" if key in entry else value


class _Reader:
    def __init__(self) -> None:
        self.people = list[Entry]()
        self.monsters = list[Entry]()
        self.unread = list[str]()
        self.worked_out = dict[str, None]()
        self.unknown: Counter[str] = Counter()
        self.has_modifiers = False
        self._last: tuple[Entry, str] | None = None  # and where a paragraph that follows it is kept
        self._items = ItemReader(standard_rulebook())

    def read(self, parts: _Parts) -> None:
        keys = {key for key, _, _ in parts.fields}
        if (person := _person(parts.head)) or "class" in keys:
            self.people.append(self._read_person(person or {"name": parts.head}, parts))
            self._last = (self.people[-1], "judge_notes")
        elif "hit_dice" in keys:
            self.monsters.append(self._read_monster(parts))
            self._last = (self.monsters[-1], "notes")
        elif len(keys & {"hp", "ac", *ABILITIES}) > 1:
            self.people.append(self._read_person({"name": parts.head, "class": ""}, parts))
            self._last = (self.people[-1], "judge_notes")
        elif self._last and not keys and len(parts.head.split()) >= _FEWEST_IN_PROSE:
            _join(*self._last, f"{parts.head}.")
            self.unknown[f"“{parts.head[:40]}”"] += 1
        else:
            self._last = None
            self.unread.append(parts.head or parts.fields[0][1])

    def _read_person(self, entry: Entry, parts: _Parts) -> Entry:
        named = []  # in brackets, after the Armor Class or the damage
        for key, label, value in parts.fields:
            if key in ("ac", "damage", "attacks") and (
                key != "attacks" or re.fullmatch(r"\d+ \([a-zA-Z +]+\d?\)", value)
            ):
                named += re.findall(r"\(([^()]*)\)", value)
            if key in ("worked_out", "dungeon", "wilderness", *_OF_A_MONSTER):
                self.worked_out[label] = None
            elif not key:
                self.unknown[label] += 1
                _join(entry, "judge_notes", f"{label}: {value}")
            elif key == "judge_notes":
                _join(entry, key, f"{label}: {value}")
            elif key == _LOOSE:
                self._place_loose_words(entry, value)
            elif key in ("name", "class"):
                entry[key] = value
            elif key == "ac":
                entry[key] = re.split(r"[ (/]", value)[0]
            elif key in _FIGURES:
                entry[key] = value
            else:
                _join(entry, key, _spells(value) if key == "spells" else re.sub(r"\.? \(\d+ st\b[^()]*\)", "", value))
        listed = slug(" ".join(entry.get(key, "") for key in ("weapons", "armor", "equipment", "magic_items")))
        for name in (each for names in named for each in re.split(r", ?| and | & | or ", names)):
            if slug(name) not in listed and not re.match(
                r"(?i)(dex|str|at throw|no armou?r|unarmou?red|[\d+-]+$)", name
            ):
                _join(entry, "equipment", name)
        self._scores_from_modifiers(entry)
        return entry

    def _place_loose_words(self, entry: Entry, words: str) -> None:
        book = standard_rulebook()
        for sentence in re.split(r"\. (?=[A-Z])|; ", words):
            names = split_outside_brackets(sentence, ",")
            if any(map(self._items.is_known, names)):
                _join(entry, "equipment", sentence)
            elif names and all(book.proficiencies.find(name) for name in names):
                _join(entry, "proficiencies", sentence)
            elif names:
                self.unknown[f"“{sentence[:40]}”"] += 1
                _join(entry, "judge_notes", sentence)

    def _scores_from_modifiers(self, entry: Entry) -> None:
        if modifiers := {key: int(entry[key]) for key in ABILITIES if re.fullmatch(r"[+-]\d", entry.get(key, ""))}:
            self.has_modifiers = True
            for key in ABILITIES:
                if key in modifiers or entry.get(key, "0") == "0":
                    entry[key] = str(_score_for(modifiers.get(key, 0)))

    def _read_monster(self, parts: _Parts) -> Entry:
        numbered = re.fullmatch(r"(?:\d+ )?(.*?)(?: ?\((\d*d\d+(?:[+-]\d+)?|\d+)\))?", parts.head)
        entry = {"name": numbered[1] if numbered else parts.head}
        if numbered and numbered[2]:
            entry["dungeon"] = numbered[2]
        for key, label, value in parts.fields:
            if (
                key in ("name", "ac", "xp", "alignment", "dungeon", "wilderness", *_OF_A_MONSTER)
                and key != "other_speed"
            ):
                entry[key] = value
            elif key == "other_speed":
                _join(entry, "movement", f"{label} {value}")
            elif key in ("hp", "worked_out"):
                self.worked_out[f"a monster's {label}" if key == "hp" else label] = None
            else:
                _join(entry, "notes", f"{label}: {value}" if label else value)
        return entry

    def warnings(self) -> list[str]:
        told = [f"“{text[:60]}” is not a stat line, and was left out." for text in self.unread[:20]]
        if len(self.unread) > 20:
            told.append(f"In all, {count(len(self.unread), 'passage')} were left out.")
        if self.worked_out:
            told.append(f"The rules work these out, so they were left out: {', '.join(list(self.worked_out)[:40])}.")
        if self.unknown:
            told.append(f"These were kept as notes, for the judge: {', '.join(list(self.unknown)[:40])}.")
        if self.has_modifiers:
            told.append("Each ability modifier was converted to the score nearest 10 that gives it.")
        return told


def stat_sheets(text: str, name: str) -> dict[str, RawSheet]:
    """A sheet of characters, of monsters, or one of each. Other text gives none."""
    check_size(name, text.count("\n"), 0)
    if not any(parts.fields or _person(parts.head) for parts in _entries(text[:_LONGEST_ENTRY])):
        return {}
    reader = _Reader()
    for parts in _entries(text):
        reader.read(parts)
    return sheet_from(name, reader.people, reader.monsters, reader.warnings())
